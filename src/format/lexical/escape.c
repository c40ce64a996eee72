#include "format/lexical/escape.h"

#include <tfpb/json.h>

#include "core/string.h"
#include "core/utf8.h"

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
    if (tfpb_is_utf8(string, length)) {
        return tfpb_print_any_text_bytes(printer, out, (const uint8_t *)string, length);
    }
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

/* What JSON has for each byte of valid text: the characters, first in the low bits, and in the top
 * byte how many. It is 0 for a byte that may start a character that put_json_character escapes. */
#define JSON_LETTER(c) ((c) == '\b' ? 'b' : (c) == '\f' ? 'f' : (c) == '\'' ? 0 : ESCAPE_LETTER(c))
#define HEX_DIGIT(n) (uint64_t)((n) < 10 ? '0' + (n) : 'a' - 10 + (n))
#define JSON_NUMBERED(c)                                                                           \
    (0x3030755c | HEX_DIGIT((c) / 16) << 32 | HEX_DIGIT((c) % 16) << 40 | 6ULL << 56)
#define JSON_ESCAPE(c)                                                                             \
    (JSON_LETTER(c)                              ? '\\' | JSON_LETTER(c) << 8 | 2ULL << 56         \
     : (c) < ' ' || (c) == 0x7f                  ? JSON_NUMBERED(c)                                \
     : (c) == 0xc0 || (c) == 0xc2 || (c) == 0xe2 ? 0                                               \
                                                 : (c) | 1ULL << 56)
static const uint64_t json_escapes[256] = {TFPB_EACH_BYTE(JSON_ESCAPE)};

TFPB_INLINE char *put_json_escape(char *out, uint64_t escape) {
    tfpb_put_8_chars(out, escape);
    return out + (escape >> 56);
}

/* Writes what starts with the byte past ASCII at *next, and moves past it. JSON would allow DEL,
 * the C1 controls and the line and paragraph separators as they are, but terminals and scripts act
 * on them. */
static char *put_json_character(char *out, const uint8_t **next, const uint8_t *end) {
    const uint8_t *text = *next;
    size_t length = tfpb_utf8_character_length(text, (size_t)(end - text));
    if (length == 0) {
        bool is_nul = strncmp((const char *)text, stored_nul, 2) == 0;
        *next += 1 + is_nul;
        return is_nul ? put_json_escape(out, json_escapes[0])
                      : TFPB_PUT_LITERAL(out, "\xef\xbf\xbd");
    }
    *next += length;
    if (text[0] == 0xc2 && text[1] < 0xa0) {
        return put_json_escape(out, JSON_NUMBERED(text[1]));
    }
    if (text[0] == 0xe2 && text[1] == 0x80 && (text[2] | 1) == 0xa9) {
        return text[2] == 0xa8 ? TFPB_PUT_LITERAL(out, "\\u2028")
                               : TFPB_PUT_LITERAL(out, "\\u2029");
    }
    return tfpb_put_name(out, (const char *)text, length);
}

TFPB_INLINE char *print_json_escaped(tfpb_printer *printer, char *out, const uint8_t *next,
                                     const uint8_t *end, bool is_valid) {
    while (next < end && (out = tfpb_print_reserve(printer, out, (size_t)6 * TFPB_LANES))) {
        size_t size = end - next < TFPB_LANES ? (size_t)(end - next) : TFPB_LANES;
        const uint8_t *stop = next + size;
        if (is_valid && size == TFPB_LANES) {
            tfpb_lanes flags = {0};
            tfpb_flag_special(&flags, next, TFPB_AS_CHECKED_JSON);
            if (!tfpb_lane_bits(&flags)) {
                out = tfpb_put_name(out, (const char *)next, TFPB_LANES);
                next = stop;
            }
        }
        while (next < stop) {
            uint64_t escape = json_escapes[*next];
            if (TFPB_LIKELY(escape && (is_valid || *next < 0x80))) {
                out = put_json_escape(out, escape);
                next++;
            } else {
                const uint8_t *after = next;
                out = put_json_character(out, &after, end);
                next = after;
            }
        }
    }
    return out;
}

char *tfpb_print_any_json_string(tfpb_printer *printer, char *out, const char *string,
                                 size_t length, bool check_utf8) {
    const uint8_t *text = (const uint8_t *)string;
    if (TFPB_LIKELY(tfpb_is_utf8(string, length))) {
        return tfpb_try_plain(printer, out, string, length, TFPB_AS_CHECKED_JSON)
                   ? out + length + 2
                   : put_quote(
                         print_json_escaped(printer, put_quote(out), text, text + length, true));
    }
    if (check_utf8 && !tfpb_string_is_utf8(string, length)) {
        return tfpb_print_fail(printer, TFPB_ERROR_UTF8);
    }
    return put_quote(print_json_escaped(printer, put_quote(out), text, text + length, false));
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
