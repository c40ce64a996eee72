/* Strings and bytes between quotes, as each format writes them. Each starts where slack has been
 * reserved, and leaves room for a little punctuation. */
#ifndef TFPB_FORMAT_LEXICAL_ESCAPE_H
#define TFPB_FORMAT_LEXICAL_ESCAPE_H

#include "format/lexical/base64.h"
#include "format/lexical/printer.h"

/* Bytes as text format has them, without the quotes. Passes on NULL. */
char *tfpb_print_text_escaped(tfpb_printer *printer, char *out, const uint8_t *data, size_t size);

/* For whatever the inline functions below cannot do at once. */
char *tfpb_print_any_text_bytes(tfpb_printer *printer, char *out, const uint8_t *data, size_t size);
char *tfpb_print_any_text_string(tfpb_printer *printer, char *out, const char *string,
                                 size_t length, bool check_utf8);
char *tfpb_print_any_json_bytes(tfpb_printer *printer, char *out, const uint8_t *data, size_t size);
char *tfpb_print_any_json_string(tfpb_printer *printer, char *out, const char *string,
                                 size_t length, bool check_utf8);

/* Writes the usual string, for which there is room and which has nothing to escape. */
TFPB_INLINE bool tfpb_try_plain(const tfpb_printer *printer, char *out, const char *text,
                                size_t size, tfpb_style style) {
    if (TFPB_UNLIKELY(!tfpb_print_has_room(printer, out, size) ||
                      !tfpb_copy_plain(out + 1, text, size, style))) {
        return false;
    }
    out[0] = '"';
    out[size + 1] = '"';
    return true;
}

TFPB_INLINE char *tfpb_print_text_bytes(tfpb_printer *printer, char *out, const uint8_t *data,
                                        size_t size) {
    return size - 1 < TFPB_LANES - 1 &&
                   tfpb_try_plain(printer, out, (const char *)data, size, TFPB_AS_TEXT)
               ? out + size + 2
               : tfpb_print_any_text_bytes(printer, out, data, size);
}

TFPB_INLINE char *tfpb_print_text_string(tfpb_printer *printer, char *out, const char *string,
                                         bool check_utf8) {
    size_t length = strlen(string);
    return tfpb_try_plain(printer, out, string, length, TFPB_AS_TEXT)
               ? out + length + 2
               : tfpb_print_any_text_string(printer, out, string, length, check_utf8);
}

TFPB_INLINE char *tfpb_print_json_bytes(tfpb_printer *printer, char *out, const uint8_t *data,
                                        size_t size) {
    if (size - 1 >= TFPB_LANES - 1) {
        return tfpb_print_any_json_bytes(printer, out, data, size);
    }
    out = tfpb_base64_encode_short(TFPB_PUT_LITERAL(out, "\""), data, size);
    return TFPB_PUT_LITERAL(out, "\"");
}

/* Invalid UTF-8 is an error or, without `check_utf8`, becomes U+FFFD. */
TFPB_INLINE char *tfpb_print_json_string(tfpb_printer *printer, char *out, const char *string,
                                         bool check_utf8) {
    size_t length = strlen(string);
    return tfpb_try_plain(printer, out, string, length, TFPB_AS_JSON)
               ? out + length + 2
               : tfpb_print_any_json_string(printer, out, string, length, check_utf8);
}

#endif
