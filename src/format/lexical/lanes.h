/* Looking at 8 or 16 bytes at once, with the compiler's portable vectors. A lane is one byte of a
 * vector. */
#ifndef TFPB_FORMAT_LEXICAL_LANES_H
#define TFPB_FORMAT_LEXICAL_LANES_H

#include <tfpb/internal/bytes.h>

#include "core/utf8.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    TFPB_LANES = TFPB_CHUNK
};

/* Signed, so that one comparison finds both control characters and bytes past ASCII. Vectors go
 * by address, since 32-bit x86 has no way to pass them. */
typedef tfpb_chunk tfpb_lanes;
typedef uint8_t tfpb_byte_lanes __attribute__((vector_size(TFPB_LANES)));

/* The results of a macro for numbers from n, to initialise a table. */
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
    *lanes = (tfpb_lanes)(TFPB_IS_LITTLE_ENDIAN ? (tfpb_chunk_halves){low, high}
                                                : (tfpb_chunk_halves){__builtin_bswap64(low),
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

/* Short text is padded, since only longer text is checked with no branch for each character. */
TFPB_INLINE bool tfpb_is_utf8(const char *text, size_t size) {
    uint8_t padded[TFPB_LANES + 4] = {0};
    if (size >= sizeof padded) {
        return tfpb_utf8_valid_length((const uint8_t *)text, size) == size;
    }
    return tfpb_copy_ascii(padded, (const uint8_t *)text, size) ||
           tfpb_utf8_valid_length(padded, sizeof padded) == sizeof padded;
}

#endif
