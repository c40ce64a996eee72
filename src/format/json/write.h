/* What the JSON writer shares with the part that writes the well-known types. */
#ifndef TFPB_FORMAT_JSON_WRITE_H
#define TFPB_FORMAT_JSON_WRITE_H

#include <tfpb/json.h>

#include "format/lexical/printer.h"

typedef struct tfpb_json_printer {
    tfpb_printer base;
    tfpb_json_write_options options;
} tfpb_json_printer;

/* Every value starts where slack has been reserved, and a reservation comes before any item. So
 * an opening bracket is still in the buffer for as long as nothing has followed it. */
TFPB_INLINE char *tfpb_json_open(tfpb_json_printer *printer, char *out, char bracket) {
    printer->base.indent += printer->base.indent_step;
    *out = bracket;
    return out + 1;
}

/* Starts a member or an element, with room for `size` bytes. */
TFPB_INLINE char *tfpb_json_begin_item(tfpb_json_printer *printer, char *out, size_t size) {
    bool is_first = out[-1] == '{' || out[-1] == '[';
    size_t indent = printer->base.indent;
    if (!(out = tfpb_print_reserve(&printer->base, out, indent + size))) {
        return NULL;
    }
    *out = ',';
    out += !is_first;
    return indent ? tfpb_put_indent(TFPB_PUT_LITERAL(out, "\n"), indent) : out;
}

TFPB_INLINE char *tfpb_json_put_colon(const tfpb_json_printer *printer, char *out) {
    return TFPB_PUT_LITERAL(out, ": ") - !printer->base.indent;
}

/* Starts a member whose name needs no escapes. */
TFPB_INLINE char *tfpb_json_begin_member(tfpb_json_printer *printer, char *out, const char *name,
                                         size_t length) {
    if (!(out = tfpb_json_begin_item(printer, out, length))) {
        return NULL;
    }
    out = tfpb_put_name(TFPB_PUT_LITERAL(out, "\""), name, length);
    return tfpb_json_put_colon(printer, TFPB_PUT_LITERAL(out, "\""));
}

/* Passes on NULL. */
TFPB_INLINE char *tfpb_json_close(tfpb_json_printer *printer, char *out, char bracket) {
    if (!out) {
        return NULL;
    }
    bool breaks_line = printer->base.indent && out[-1] != '{' && out[-1] != '[';
    size_t indent = printer->base.indent -= printer->base.indent_step;
    if (!(out = tfpb_print_reserve(&printer->base, out, indent))) {
        return NULL;
    }
    if (breaks_line) {
        out = tfpb_put_indent(TFPB_PUT_LITERAL(out, "\n"), indent);
    }
    *out = bracket;
    return out + 1;
}

/* `depth` is the number of levels that `message` has left. */

/* A field's value, array or object, without its name. */
char *tfpb_json_print_field(tfpb_json_printer *printer, char *out, const tfpb_field *field,
                            const void *message, int depth);

/* An ordinary message's members and the closing brace. */
char *tfpb_json_print_members(tfpb_json_printer *printer, char *out, const tfpb_type *type,
                              const void *message, int depth);

char *tfpb_json_print_well_known(tfpb_json_printer *printer, char *out, const tfpb_type *type,
                                 const void *message, int depth);

/* False, with the error set, if the message has unknown fields that may not be dropped. */
bool tfpb_json_can_hold(tfpb_json_printer *printer, const tfpb_type *type, const void *message);

#endif
