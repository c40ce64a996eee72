/* Looking at 8 or 16 bytes at once, with the compiler's portable vectors. */
#ifndef TFPB_FORMAT_LEXICAL_LANES_H
#define TFPB_FORMAT_LEXICAL_LANES_H

#include "core/utf8.h"
#include <tfpb/internal/bytes.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    TFPB_LANES = 16
};

/* Signed, so that one comparison finds both control characters and bytes past ASCII. Vectors go
 * by address, since 32-bit x86 has no way to pass them. */
typedef signed char tfpb_lanes __attribute__((vector_size(TFPB_LANES)));
typedef uint8_t tfpb_byte_lanes __attribute__((vector_size(TFPB_LANES)));
typedef uint64_t tfpb_lane_halves __attribute__((vector_size(TFPB_LANES)));

/* The 256 results of a macro, to initialise a table that is indexed by a byte. */
#define TFPB_EACH_OF_4(f, n) f(n), f((n) + 1), f((n) + 2), f((n) + 3)
#define TFPB_EACH_OF_16(f, n)                                                                      \
    TFPB_EACH_OF_4(f, n), TFPB_EACH_OF_4(f, (n) + 4), TFPB_EACH_OF_4(f, (n) + 8),                  \
        TFPB_EACH_OF_4(f, (n) + 12)
#define TFPB_EACH_OF_64(f, n)                                                                      \
    TFPB_EACH_OF_16(f, n), TFPB_EACH_OF_16(f, (n) + 16), TFPB_EACH_OF_16(f, (n) + 32),             \
        TFPB_EACH_OF_16(f, (n) + 48)
#define TFPB_EACH_OF_256(f, n)                                                                     \
    TFPB_EACH_OF_64(f, n), TFPB_EACH_OF_64(f, (n) + 64), TFPB_EACH_OF_64(f, (n) + 128),            \
        TFPB_EACH_OF_64(f, (n) + 192)
#define TFPB_EACH_BYTE(f) TFPB_EACH_OF_256(f, 0)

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
    word = TFPB_IS_LITTLE_ENDIAN ? word : __builtin_bswap32(word);
    memcpy(out, &word, sizeof word);
}

/* `from` if the condition holds, and otherwise the address of 8 zeros. The empty statement hides
 * both from the compiler, which would otherwise make a branch of the choice. */
TFPB_INLINE const char *tfpb_or_zeros(bool condition, const char *from) {
    const char *zeros = "\0\0\0\0\0\0\0";
    __asm__("" : "+r"(from), "+r"(zeros));
    return condition ? from : zeros;
}

/* Gets 1 to 15 bytes, and zeros after them. It reads a piece for each bit of `size`, so that no
 * branch depends on it. */
TFPB_INLINE void tfpb_get_short(tfpb_lanes *lanes, const char *text, size_t size) {
    const uint8_t *two = (const uint8_t *)tfpb_or_zeros(size & 2, text + (size & 12));
    uint64_t rest = ((uint32_t)(uint8_t)text[size - 1] << 8 * ((size - 1) & 3)) & 0xffffff;
    rest |= (uint16_t)(two[0] | two[1] << 8);
    rest = rest << 8 * (size & 4) | tfpb_get_4_chars(tfpb_or_zeros(size & 4, text + (size & 8)));
    uint64_t high = rest & -(uint64_t)(size >> 3);
    uint64_t low = tfpb_get_8_chars(tfpb_or_zeros(size & 8, text)) | (rest ^ high);
    *lanes = (tfpb_lanes)(TFPB_IS_LITTLE_ENDIAN ? (tfpb_lane_halves){low, high}
                                                : (tfpb_lane_halves){__builtin_bswap64(low),
                                                                     __builtin_bswap64(high)});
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

/* The lanes at which a reader must stop copying a string: `quote`, the backslash, control
 * characters and all past ASCII. */
TFPB_INLINE uint32_t tfpb_stop_lanes(const void *text, char quote) {
    tfpb_lanes c;
    memcpy(&c, text, sizeof c);
    tfpb_lanes flags = (tfpb_lanes)((tfpb_byte_lanes)c - ' ') | c;
    flags |= (tfpb_lanes)(c == '\\') | (tfpb_lanes)(c == (signed char)quote);
    return tfpb_lane_bits(&flags);
}

TFPB_INLINE uint32_t tfpb_equal_lanes(const void *text, char wanted) {
    tfpb_lanes c;
    memcpy(&c, text, sizeof c);
    tfpb_lanes flags = (tfpb_lanes)(c == (signed char)wanted);
    return tfpb_lane_bits(&flags);
}

/* Each of these counts how many of 16 bytes, from the first, are of one class. */

/* What a JSON string may hold as it is, if it is valid UTF-8. */
TFPB_INLINE size_t tfpb_count_unescaped(const char *text) {
    tfpb_lanes c;
    memcpy(&c, text, sizeof c);
    tfpb_lanes flags = (tfpb_lanes)(((c & ~0x1f) == 0) | (c == '\\') | (c == '"'));
    return (size_t)__builtin_ctz(tfpb_lane_bits(&flags) | 1U << TFPB_LANES);
}

/* By words, since a vector's answer takes twice as long to arrive. */
TFPB_INLINE size_t tfpb_count_spaces(const char *text) {
    const uint64_t spaces = 0x2020202020202020;
    uint64_t others = tfpb_get_8_chars(text) ^ spaces;
    if (others) {
        return (unsigned)__builtin_ctzll(others) / 8;
    }
    others = tfpb_get_8_chars(text + 8) ^ spaces;
    return others ? 8 + (unsigned)__builtin_ctzll(others) / 8 : TFPB_LANES;
}

TFPB_INLINE size_t tfpb_count_word(const char *text) {
    tfpb_lanes c;
    memcpy(&c, text, sizeof c);
    tfpb_lanes lower = c | 0x20;
    tfpb_lanes flags =
        (tfpb_lanes)(((lower >= 'a') & (lower <= 'z')) | ((c >= '0') & (c <= '9')) | (c == '_'));
    return (size_t)__builtin_ctz(~tfpb_lane_bits(&flags));
}

/* Whether all of the text is valid. The check goes by whole blocks only in longer text, so short
 * text is padded. */
TFPB_INLINE bool tfpb_is_utf8(const char *text, size_t size) {
    uint8_t padded[TFPB_LANES + 4] = {0};
    if (size >= sizeof padded) {
        return tfpb_utf8_valid_length((const uint8_t *)text, size) == size;
    }
    return tfpb_copy_ascii(padded, (const uint8_t *)text, size) ||
           tfpb_utf8_valid_length(padded, sizeof padded) == sizeof padded;
}

/* Copies the first and the last `piece` bytes. */
TFPB_INLINE void tfpb_put_ends(char *out, const char *name, size_t length, size_t piece) {
    memcpy(out, name, piece);
    memcpy(out + length - piece, name + length - piece, piece);
}

/* A processor foresees a name's length along with its field, so here branches are the cheapest. */
TFPB_INLINE char *tfpb_put_name(char *out, const char *name, size_t length) {
    if (length - 4 < 4) {
        tfpb_put_ends(out, name, length, 4);
    } else if (length - 8 < 8) {
        tfpb_put_ends(out, name, length, 8);
    } else if (length >= 16) {
        for (size_t i = 16; i < length; i += 16) {
            memcpy(out + i - 16, name + i - 16, 16);
        }
        memcpy(out + length - 16, name + length - 16, 16);
    } else if (length) {
        tfpb_put_ends(out, name, length, 1);
        out[length / 2] = name[length / 2];
    }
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

#endif
