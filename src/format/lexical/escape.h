/* Strings and bytes between quotes, as each format writes them. Each starts where slack has been
 * reserved, and leaves room for a little punctuation. */
#ifndef TFPB_FORMAT_LEXICAL_ESCAPE_H
#define TFPB_FORMAT_LEXICAL_ESCAPE_H

#include "format/lexical/base64.h"
#include "format/lexical/printer.h"

typedef enum tfpb_style {
    TFPB_AS_TEXT,
    TFPB_AS_JSON,
    TFPB_AS_CHECKED_JSON, /* known to be valid UTF-8 */
} tfpb_style;

/* Sets in `flags` the top bit of the lanes that a writer cannot copy as they are. Those are all but
 * printable ASCII without backslashes and quotes or, in checked JSON, what put_json_character looks
 * at. */
TFPB_INLINE void tfpb_flag_special(tfpb_lanes *flags, const void *text, tfpb_style style) {
    typedef tfpb_byte_lanes bytes;
    bytes c;
    memcpy(&c, text, sizeof c);
    bytes special = (bytes)(c == '\\') | (bytes)(c == '"');
    if (style == TFPB_AS_CHECKED_JSON) {
        special |= (bytes)((c < ' ') | (c == 0x7f) | ((c | 2) == 0xc2) | (c == 0xe2));
    } else {
        /* Only top bits count: these two set it from DEL up and below the space. */
        special |= (c + 1) | (c - ' ');
    }
    if (style == TFPB_AS_TEXT) {
        special |= (bytes)(c == '\'');
    }
    *flags |= (tfpb_lanes)special;
}

/* Copies `size` bytes, and says whether none of them is special. It may overwrite 16 bytes more,
 * but reads none past the text: the last blocks overlap, and so do not depend on its exact size. */
TFPB_INLINE bool tfpb_copy_plain(char *out, const char *text, size_t size, tfpb_style style) {
    tfpb_lanes flags = {0};
    tfpb_lanes c;
    if (size < TFPB_LANES) {
        if (TFPB_UNLIKELY(size == 0)) {
            return true;
        }
        tfpb_get_short(&c, text, size);
        memcpy(out, &c, sizeof c);
        tfpb_flag_special(&flags, &c, style);
        return (unsigned)__builtin_ctz(tfpb_lane_bits(&flags)) == size;
    }
    size_t last = size - TFPB_LANES;
    size_t next = 0;
    do {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++, next += TFPB_LANES) {
            size_t at = next < last ? next : last;
            memcpy(&c, text + at, sizeof c);
            memcpy(out + at, &c, sizeof c);
            tfpb_flag_special(&flags, &c, style);
        }
        if (tfpb_lane_bits(&flags)) {
            return false;
        }
    } while (next < size);
    return true;
}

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
