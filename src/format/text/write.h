/* The parts of the text format writer that unknown fields, paths and diff use. */
#ifndef TFPB_FORMAT_TEXT_WRITE_H
#define TFPB_FORMAT_TEXT_WRITE_H

#include <tfpb/text.h>
#include <tfpb/unknown.h>

#include "format/lexical/escape.h"

typedef struct tfpb_text_printer {
    tfpb_printer base;
    char line_end; /* a space, to stay on one line */
    bool expand_any;
    bool check_utf8;
    bool utf8;
    size_t max_value_size;
    size_t max_list_size;
    int depth; /* the levels that the top message has */
} tfpb_text_printer;

/* Sets up all but the destination. `options` may be NULL. Release it with tfpb_printer_end. */
void tfpb_text_printer_begin(tfpb_text_printer *printer, const tfpb_arena *arena,
                             const tfpb_type *root, const tfpb_text_write_options *options,
                             tfpb_error *error);

/* A string or bytes with its quotes, as `utf8` and `max_value_size` have it. */
char *tfpb_text_print_readable(tfpb_text_printer *printer, char *out, const uint8_t *data,
                               size_t size, bool is_string);

TFPB_INLINE bool tfpb_text_is_for_people(const tfpb_text_printer *printer) {
    return TFPB_UNLIKELY(printer->utf8 || printer->max_value_size);
}

TFPB_INLINE char *tfpb_text_print_bytes(tfpb_text_printer *printer, char *out, const uint8_t *data,
                                        size_t size) {
    return tfpb_text_is_for_people(printer)
               ? tfpb_text_print_readable(printer, out, data, size, false)
               : tfpb_print_text_bytes(&printer->base, out, data, size);
}

/* Indents a new line, with room for `size` bytes on it. */
TFPB_INLINE char *tfpb_text_begin_line(tfpb_text_printer *printer, char *out, size_t size) {
    size_t indent = printer->base.indent;
    out = tfpb_print_reserve(&printer->base, out, indent + size);
    return TFPB_LIKELY(out) ? tfpb_put_indent(out, indent) : NULL;
}

TFPB_INLINE char *tfpb_text_end_line(const tfpb_text_printer *printer, char *out) {
    if (TFPB_LIKELY(out)) {
        *out++ = printer->line_end;
    }
    return out;
}

TFPB_INLINE char *tfpb_text_open(tfpb_text_printer *printer, char *out) {
    printer->base.indent += printer->base.indent_step;
    *out++ = '{';
    return tfpb_text_end_line(printer, out);
}

/* Passes on NULL. */
TFPB_INLINE char *tfpb_text_close(tfpb_text_printer *printer, char *out) {
    printer->base.indent -= printer->base.indent_step;
    out = TFPB_LIKELY(out) ? tfpb_text_begin_line(printer, out, 0) : NULL;
    return TFPB_LIKELY(out) ? TFPB_PUT_LITERAL(out, "}") : NULL;
}

/* One value without its field's name, in a message that has `depth` levels left. */
char *tfpb_text_print_value(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                            const void *slot, int depth);
char *tfpb_text_print_unknown_value(tfpb_text_printer *printer, char *out, const void *message,
                                    size_t index, int depth);

/* Lines, each with its end: a list's or a map's, all of a message's, or its unknown fields'. */
char *tfpb_text_print_list_or_map(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                                  const void *message, int depth);
char *tfpb_text_print_fields(tfpb_text_printer *printer, char *out, const tfpb_type *type,
                             const void *message, int depth);
char *tfpb_text_print_unknown_fields(tfpb_text_printer *printer, char *out, const void *message,
                                     int depth);

#endif
