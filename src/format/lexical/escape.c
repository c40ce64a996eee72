#include "format/lexical/escape.h"

#include <tfpb/json.h>

#include "core/string.h"
#include "core/utf8.h"

const char tfpb_zeros[8];
static const char stored_nul[] = "\xc0\x80";

/* What protoc writes for each byte: the characters, first in the low bits, and how many. */
#define ESCAPE_LETTER(c)                                                                           \
    ((c) == '\n'                                ? 'n'                                              \
     : (c) == '\r'                              ? 'r'                                              \
     : (c) == '\t'                              ? 't'                                              \
     : (c) == '"' || (c) == '\'' || (c) == '\\' ? (c)                                              \
                                                : 0)
#define IS_PRINTABLE(c) ((c) >= ' ' && (c) <= '~')
#define OCTAL(c) (0x3030305c | ((c) >> 6) << 8 | ((c) >> 3 & 7) << 16 | ((c) % 8) << 24)
#define ESCAPE(c)                                                                                  \
    (ESCAPE_LETTER(c) ? '\\' | ESCAPE_LETTER(c) << 8 : IS_PRINTABLE(c) ? (c) : OCTAL(c))
#define ESCAPE_LENGTH(c) (ESCAPE_LETTER(c) ? 2 : IS_PRINTABLE(c) ? 1 : 4)
#define ESCAPE_AND_LENGTH(c) (ESCAPE(c) | (uint64_t)ESCAPE_LENGTH(c) << 32)
static const uint64_t escapes[256] = {TFPB_EACH_BYTE(ESCAPE_AND_LENGTH)};

static size_t piece_size(size_t size) {
    return size < TFPB_PRINT_PIECE ? size : TFPB_PRINT_PIECE;
}

/* Every value starts where slack has been reserved, which holds the opening quote. */
static char *put_quote(char *out) {
    if (out) {
        *out++ = '"';
    }
    return out;
}

/* Writes 16 bytes if all are escaped in octal, as zeros and the letters of most scripts are. */
TFPB_INLINE bool try_octal_lanes(char *restrict out, const uint8_t *restrict data) {
    tfpb_lanes c;
    memcpy(&c, data, sizeof c);
    tfpb_lanes others = (tfpb_lanes)(c >= '\t');
    if (tfpb_lane_bits(&others)) {
        return false;
    }
    for (size_t i = 0; i < TFPB_LANES; i++) {
        out[4 * i] = '\\';
        out[4 * i + 1] = (char)('0' | data[i] >> 6);
        out[4 * i + 2] = (char)('0' | (data[i] >> 3 & 7));
        out[4 * i + 3] = (char)('0' | (data[i] & 7));
    }
    return true;
}

static char *put_escaped(char *out, const uint8_t *data, size_t size) {
    if (tfpb_copy_plain(out, (const char *)data, size, TFPB_AS_TEXT)) {
        return out + size;
    }
    size_t i = 0;
    for (; size - i >= TFPB_LANES && try_octal_lanes(out, data + i); i += TFPB_LANES) {
        out += (size_t)4 * TFPB_LANES;
    }
#pragma GCC unroll 8
    for (; i < size; i++) {
        uint64_t escape = escapes[data[i]];
        tfpb_put_4_chars(out, (uint32_t)escape);
        out += escape >> 32;
    }
    return out;
}

char *tfpb_print_text_escaped(tfpb_printer *printer, char *out, const uint8_t *data, size_t size) {
    for (size_t done = 0; out && done < size; done += TFPB_PRINT_PIECE) {
        size_t piece = piece_size(size - done);
        out = tfpb_print_reserve(printer, out, 4 * piece);
        out = out ? put_escaped(out, data + done, piece) : NULL;
    }
    return out;
}

char *tfpb_print_any_text_bytes(tfpb_printer *printer, char *out, const uint8_t *data,
                                size_t size) {
    return put_quote(tfpb_print_text_escaped(printer, put_quote(out), data, size));
}

char *tfpb_print_any_text_string(tfpb_printer *printer, char *out, const char *string,
                                 size_t length, bool check_utf8) {
    if (check_utf8 && !tfpb_string_is_utf8(string, length)) {
        return tfpb_print_fail(printer, TFPB_ERROR_UTF8);
    }
    out = put_quote(out);
    const char *end_of_string = string + length;
    for (const char *lead = string; (lead = strchr(lead, stored_nul[0])); lead++) {
        if (lead[1] == stored_nul[1]) {
            out = tfpb_print_text_escaped(printer, out, (const uint8_t *)string,
                                          (size_t)(lead - string));
            out = tfpb_print_text_escaped(printer, out, (const uint8_t *)"", 1);
            string = lead + 2;
        }
    }
    return put_quote(tfpb_print_text_escaped(printer, out, (const uint8_t *)string,
                                             (size_t)(end_of_string - string)));
}

char *tfpb_print_any_json_bytes(tfpb_printer *printer, char *out, const uint8_t *data,
                                size_t size) {
    _Static_assert(TFPB_PRINT_PIECE % 3 == 0, "only the last piece may need padding");
    out = put_quote(out);
    for (size_t done = 0; out && done < size; done += TFPB_PRINT_PIECE) {
        size_t piece = piece_size(size - done);
        out = tfpb_print_reserve(printer, out, piece / 3 * 4);
        out = out ? tfpb_base64_encode(out, data + done, piece) : NULL;
    }
    return put_quote(out);
}

static char *put_json_escape(char *out, unsigned character) {
    static const char letters[] = {['\b'] = 'b', ['\f'] = 'f', ['\n'] = 'n', ['\r'] = 'r',
                                   ['\t'] = 't', ['"'] = '"',  ['\\'] = '\\'};
    *out++ = '\\';
    if (character < sizeof letters && letters[character]) {
        *out++ = letters[character];
        return out;
    }
    *out++ = 'u';
    for (int shift = 12; shift >= 0; shift -= 4) {
        *out++ = "0123456789abcdef"[character >> shift & 15];
    }
    return out;
}

/* Writes a valid character. JSON would allow DEL, the C1 controls and the line and paragraph
 * separators as they are, but terminals and scripts act on them. */
static char *put_json_character(char *out, const uint8_t *text, size_t length) {
    if (length == 1 && (!IS_PRINTABLE(text[0]) || text[0] == '"' || text[0] == '\\')) {
        return put_json_escape(out, text[0]);
    }
    if (text[0] == 0xc2 && text[1] < 0xa0) {
        return put_json_escape(out, text[1]);
    }
    if (text[0] == 0xe2 && text[1] == 0x80 && (text[2] | 1) == 0xa9) {
        return put_json_escape(out, 0x2028 + text[2] % 2);
    }
    return tfpb_put_name(out, (const char *)text, length);
}

/* Copies the start of valid text, up to 16 bytes, that has nothing to escape. */
static size_t copy_unescaped(char *out, const char *text, size_t left) {
    tfpb_lanes c;
    if (left < TFPB_LANES) {
        tfpb_get_short(&c, text, left);
    } else {
        memcpy(&c, text, sizeof c);
    }
    memcpy(out, &c, sizeof c);
    tfpb_lanes flags = {0};
    tfpb_flag_special(&flags, &c, TFPB_AS_CHECKED_JSON);
    return (size_t)__builtin_ctz(tfpb_lane_bits(&flags) | 1U << TFPB_LANES);
}

static char *print_json_escaped(tfpb_printer *printer, char *out, const char *next, const char *end,
                                bool is_valid) {
    while (next < end) {
        if (!(out = tfpb_print_reserve(printer, out, 0))) {
            return NULL;
        }
        size_t left = (size_t)(end - next);
        size_t length = is_valid ? copy_unescaped(out, next, left) : 0;
        if (length) {
            out += length;
        } else if ((length = tfpb_utf8_character_length((const uint8_t *)next, left))) {
            out = put_json_character(out, (const uint8_t *)next, length);
        } else if (strncmp(next, stored_nul, 2) == 0) {
            out = put_json_escape(out, 0);
            length = 2;
        } else {
            out = TFPB_PUT_LITERAL(out, "\xef\xbf\xbd");
            length = 1;
        }
        next += length;
    }
    return out;
}

char *tfpb_print_any_json_string(tfpb_printer *printer, char *out, const char *string,
                                 size_t length, bool check_utf8) {
    bool is_valid = tfpb_string_is_utf8(string, length);
    if (is_valid && tfpb_try_plain(printer, out, string, length, TFPB_AS_CHECKED_JSON)) {
        return out + length + 2;
    }
    if (!is_valid && check_utf8) {
        return tfpb_print_fail(printer, TFPB_ERROR_UTF8);
    }
    return put_quote(
        print_json_escaped(printer, put_quote(out), string, string + length, is_valid));
}

char *tfpb_json_quote(tfpb_arena *arena, const char *string) {
    tfpb_printer printer;
    tfpb_printer_begin(&printer, arena, NULL, NULL, 0, NULL);
    char *out = tfpb_print_to_arena(&printer, arena);
    out = out ? tfpb_print_json_string(&printer, out, string ? string : "", false) : NULL;
    char *quoted = tfpb_print_keep(&printer, out);
    tfpb_printer_end(&printer, quoted);
    return quoted;
}
