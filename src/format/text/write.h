/* The parts of the text format writer that unknown fields and diff use. */
#ifndef TFPB_FORMAT_TEXT_WRITE_H
#define TFPB_FORMAT_TEXT_WRITE_H

#include <tfpb/unknown.h>

#include "format/lexical/printer.h"

#pragma GCC visibility push(hidden)

typedef struct tfpb_text_printer {
    tfpb_printer base;
    char line_end; /* a space, to stay on one line */
    bool expand_any;
    bool check_utf8;
} tfpb_text_printer;

/* Indents a new line, with room for `size` bytes on it. */
TFPB_INLINE char *tfpb_text_begin_line(tfpb_text_printer *printer, char *out, size_t size) {
    out = tfpb_print_reserve(&printer->base, out, printer->base.indent + size);
    return out ? tfpb_put_indent(out, printer->base.indent) : NULL;
}

TFPB_INLINE char *tfpb_text_end_line(const tfpb_text_printer *printer, char *out) {
    if (out) {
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
    out = out ? tfpb_text_begin_line(printer, out, 0) : NULL;
    return out ? TFPB_PUT_LITERAL(out, "}") : NULL;
}

/* One value without its field's name, in a message that has `depth` levels left. */
char *tfpb_text_print_value(tfpb_text_printer *printer, char *out, const tfpb_field *field,
                            const void *slot, int depth);
char *tfpb_text_print_unknown_value(tfpb_text_printer *printer, char *out, const void *message,
                                    size_t index, int depth);

char *tfpb_text_print_unknown_fields(tfpb_text_printer *printer, char *out, const void *message,
                                     int depth);

#pragma GCC visibility pop

#endif
