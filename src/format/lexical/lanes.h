/* Looking at 8 or 16 bytes at once, with the compiler's portable vectors. */
#ifndef TFPB_FORMAT_LEXICAL_LANES_H
#define TFPB_FORMAT_LEXICAL_LANES_H

#include <endian.h>

#include "core/bytes.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    TFPB_LANES = 16
};

/* Signed, so that one comparison finds both control characters and bytes past ASCII. Vectors go
 * by address, since 32-bit x86 has no way to pass them. */
typedef signed char tfpb_lanes __attribute__((vector_size(TFPB_LANES)));
typedef uint64_t tfpb_lane_halves __attribute__((vector_size(TFPB_LANES)));

/* The 256 results of a macro, to initialise a table that is indexed by a byte. */
#define TFPB_EACH_OF_4(f, n) f(n), f((n) + 1), f((n) + 2), f((n) + 3)
#define TFPB_EACH_OF_16(f, n)                                                                      \
    TFPB_EACH_OF_4(f, n), TFPB_EACH_OF_4(f, (n) + 4), TFPB_EACH_OF_4(f, (n) + 8),                  \
        TFPB_EACH_OF_4(f, (n) + 12)
#define TFPB_EACH_OF_64(f, n)                                                                      \
    TFPB_EACH_OF_16(f, n), TFPB_EACH_OF_16(f, (n) + 16), TFPB_EACH_OF_16(f, (n) + 32),             \
        TFPB_EACH_OF_16(f, (n) + 48)
#define TFPB_EACH_BYTE(f)                                                                          \
    TFPB_EACH_OF_64(f, 0), TFPB_EACH_OF_64(f, 64), TFPB_EACH_OF_64(f, 128), TFPB_EACH_OF_64(f, 192)

/* Words of text, with the first character in the low bits. */
TFPB_INLINE uint64_t tfpb_get_8_chars(const char *text) {
    return tfpb_load_le64((const uint8_t *)text);
}

TFPB_INLINE uint32_t tfpb_get_4_chars(const char *text) {
    return tfpb_load_le32((const uint8_t *)text);
}

TFPB_INLINE void tfpb_put_8_chars(char *out, uint64_t word) {
    tfpb_store_le64((uint8_t *)out, word);
}

TFPB_INLINE void tfpb_put_4_chars(char *out, uint32_t word) {
    word = htole32(word);
    memcpy(out, &word, sizeof word);
}

/* One bit for each lane whose top bit is set. */
TFPB_INLINE unsigned tfpb_lane_bits_portable(const tfpb_lanes *flags) {
    const uint64_t tops = 0x8080808080808080;
    const uint64_t gather = 0x0002040810204081;
    uint64_t low = (tfpb_get_8_chars((const char *)flags) & tops) * gather;
    uint64_t high = (tfpb_get_8_chars((const char *)flags + 8) & tops) * gather;
    return (unsigned)(low >> 56 | high >> 56 << 8);
}

TFPB_INLINE unsigned tfpb_lane_bits(const tfpb_lanes *flags) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_epi8((__m128i)*flags);
#else
    return tfpb_lane_bits_portable(flags);
#endif
}

/* The lanes that a string cannot hold as they are: all but printable ASCII, the backslash, the
 * double quote and `quote`. */
TFPB_INLINE unsigned tfpb_special_lanes(const void *text, char quote) {
    tfpb_lanes c;
    memcpy(&c, text, sizeof c);
    tfpb_lanes flags = (tfpb_lanes)((c < ' ') | (c == 0x7f) | (c == '\\') | (c == '"') |
                                    (c == (signed char)quote));
    return tfpb_lane_bits(&flags);
}

/* The lanes of valid UTF-8 that JSON output may have to escape: see put_json_character. */
TFPB_INLINE unsigned tfpb_json_special_lanes(const void *text) {
    tfpb_lanes c;
    memcpy(&c, text, sizeof c);
    tfpb_lanes flags = (tfpb_lanes)(((c & ~0x1f) == 0) | (c == '\\') | (c == '"') | (c == 0x7f) |
                                    ((c & ~2) == (signed char)0xc0) | (c == (signed char)0xe2));
    return tfpb_lane_bits(&flags);
}

/* Each of these counts how many of 16 bytes, from the first, are of one class. */
TFPB_INLINE size_t tfpb_count_plain(const char *text, char quote) {
    return (size_t)__builtin_ctz(tfpb_special_lanes(text, quote) | 1U << TFPB_LANES);
}

/* What a JSON string may hold as it is, if it is valid UTF-8. */
TFPB_INLINE size_t tfpb_count_unescaped(const char *text) {
    tfpb_lanes c;
    memcpy(&c, text, sizeof c);
    tfpb_lanes flags = (tfpb_lanes)(((c & ~0x1f) == 0) | (c == '\\') | (c == '"'));
    return (size_t)__builtin_ctz(tfpb_lane_bits(&flags) | 1U << TFPB_LANES);
}

TFPB_INLINE size_t tfpb_count_blanks(const char *text) {
    tfpb_lanes c;
    memcpy(&c, text, sizeof c);
    tfpb_lanes flags = (tfpb_lanes)((c == ' ') | (c == '\n'));
    return (size_t)__builtin_ctz(~tfpb_lane_bits(&flags));
}

TFPB_INLINE size_t tfpb_count_word(const char *text) {
    tfpb_lanes c;
    memcpy(&c, text, sizeof c);
    tfpb_lanes lower = c | 0x20;
    tfpb_lanes flags =
        (tfpb_lanes)(((lower >= 'a') & (lower <= 'z')) | ((c >= '0') & (c <= '9')) | (c == '_'));
    return (size_t)__builtin_ctz(~tfpb_lane_bits(&flags));
}

TFPB_INLINE char *tfpb_put_name(char *out, const char *name, size_t length) {
    tfpb_copy(out, name, length);
    return out + length;
}

/* Names are too short to be worth a call to memcmp. `length` is not 0. */
TFPB_INLINE bool tfpb_same_name(const char *a, const char *b, size_t length) {
    if (length >= 8) {
        for (size_t i = 8; i < length; i += 8) {
            if (memcmp(a + i - 8, b + i - 8, 8) != 0) {
                return false;
            }
        }
        return memcmp(a + length - 8, b + length - 8, 8) == 0;
    }
    if (length >= 4) {
        return memcmp(a, b, 4) == 0 && memcmp(a + length - 4, b + length - 4, 4) == 0;
    }
    return a[0] == b[0] && a[length / 2] == b[length / 2] && a[length - 1] == b[length - 1];
}

typedef enum tfpb_style {
    TFPB_AS_TEXT,
    TFPB_AS_JSON,
    TFPB_AS_CHECKED_JSON, /* known to be valid UTF-8 */
} tfpb_style;

TFPB_INLINE unsigned tfpb_lanes_to_escape(const void *text, tfpb_style style) {
    return style == TFPB_AS_CHECKED_JSON
               ? tfpb_json_special_lanes(text)
               : tfpb_special_lanes(text, style == TFPB_AS_TEXT ? '\'' : '"');
}

/* Copies `size` bytes, and says whether none of them is special. The last block overlaps the one
 * before it, so that nothing past the text is read. */
TFPB_INLINE bool tfpb_copy_plain(char *out, const char *text, size_t size, tfpb_style style) {
    if (size >= TFPB_LANES) {
        size_t last = size - TFPB_LANES;
        for (size_t i = 0; i < last; i += TFPB_LANES) {
            if (tfpb_lanes_to_escape(text + i, style)) {
                return false;
            }
            memcpy(out + i, text + i, TFPB_LANES);
        }
        memcpy(out + last, text + last, TFPB_LANES);
        return !tfpb_lanes_to_escape(text + last, style);
    }
    tfpb_lane_halves all;
    if (size >= 8) {
        all = (tfpb_lane_halves){tfpb_get_8_chars(text), tfpb_get_8_chars(text + size - 8)};
    } else if (size >= 4) {
        uint64_t word = tfpb_get_4_chars(text) | (uint64_t)tfpb_get_4_chars(text + size - 4) << 32;
        all = (tfpb_lane_halves){word, word};
    } else if (size > 0) {
        const uint8_t *bytes = (const uint8_t *)text;
        uint64_t word = 0x2020202020000000 | (uint64_t)bytes[0] | (uint64_t)bytes[size / 2] << 8 |
                        (uint64_t)bytes[size - 1] << 16;
        all = (tfpb_lane_halves){word, word};
    } else {
        return true;
    }
    tfpb_put_name(out, text, size);
    return !tfpb_lanes_to_escape(&all, style);
}

#endif
