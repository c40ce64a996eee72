/* Text format's numbers and strings in all their spellings. Each stores into `slot`. */
#ifndef TFPB_FORMAT_TEXT_SCAN_H
#define TFPB_FORMAT_TEXT_SCAN_H

#include "format/lexical/fill.h"

TFPB_INLINE bool tfpb_text_is_quote(char c) {
    return c == '"' || c == '\'';
}

/* In TensorFlow's api_def files, <<END starts a string that lasts until a line starts with END. */
TFPB_INLINE bool tfpb_text_is_multiline(const tfpb_scanner *scanner, const char *next) {
    return memcmp(tfpb_window(scanner, next), "<<", 2) == 0;
}

/* `what` names what is expected, for the error. */
const char *tfpb_text_scan_integer(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                   void *slot, const char *what);
const char *tfpb_text_scan_real(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                void *slot);
const char *tfpb_text_scan_bool(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                void *slot);
const char *tfpb_text_scan_enum(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                void *slot);

/* One string, or several that follow each other. */
const char *tfpb_text_scan_string(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                  void *slot);

/* The type URL between the brackets at `next`. With a NULL field, it is only passed over. */
const char *tfpb_text_scan_url(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                               void *slot);

/* Passes over a string, a number or a name. */
const char *tfpb_text_skip_scalar(tfpb_scanner *scanner, const char *next);

#endif
