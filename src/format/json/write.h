/* What the JSON writer shares with the part that writes the well-known types. */
#ifndef TFPB_FORMAT_JSON_WRITE_H
#define TFPB_FORMAT_JSON_WRITE_H

#include <tfpb/json.h>

#include "format/lexical/escape.h"

typedef struct tfpb_json_printer {
    tfpb_printer base;
    tfpb_json_write_options options;
    bool is_usual; /* on one line, by JSON names, and without defaults */
} tfpb_json_printer;

/* Every value starts where slack has been reserved. Every item ends in a comma, which the closing
 * bracket takes back: only a reservation flushes the buffer, so it is still there. */
TFPB_INLINE char *tfpb_json_open(tfpb_json_printer *printer, char *out, char bracket) {
    if (TFPB_UNLIKELY(printer->base.indent_step)) {
        printer->base.indent += printer->base.indent_step;
    }
    *out = bracket;
    return out + 1;
}

/* Starts a member of any name that needs no escapes, in any layout. */
char *tfpb_json_begin_member(tfpb_json_printer *printer, char *out, const char *name,
                             size_t length);

/* These two pass on NULL. */
TFPB_INLINE char *tfpb_json_end_item(char *out) {
    return TFPB_LIKELY(out) ? TFPB_PUT_LITERAL(out, ",") : NULL;
}

char *tfpb_json_close(tfpb_json_printer *printer, char *out, char bracket);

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
