/* Base64 for up to 24 bytes at a time. */
#include "format/lexical/base64.h"

#ifdef TFPB_HAS_AVX2

#include <immintrin.h>

#include "format/lexical/lanes.h"

#define WITH_AVX2 __attribute__((target("avx2")))
#define IN_BOTH_HALVES(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)
#define EACH_BYTE(value) _mm256_set1_epi8(value)
#define EACH_GROUP(value) _mm256_set1_epi32(value)

/* GCC 12 spends three instructions on each call to build a constant that it can see. */
WITH_AVX2 TFPB_INLINE __m256i in_each_group(const uint32_t *group) {
    return _mm256_castps_si256(_mm256_broadcast_ss((const void *)group));
}

/* Writes 32 characters for 8 groups, which each have their three bytes in the order 1, 0, 2, 1. */
WITH_AVX2 TFPB_INLINE void encode_groups(char *out, __m256i groups) {
    static const uint32_t masks[] = {0x0fc0fc00, 0x003f03f0};
    static const uint32_t last_letters[] = {25 * 0x01010101, 51 * 0x01010101};
    /* What to add to a sextet, for capitals, small letters, each digit, + and /. */
    const __m256i offsets = IN_BOTH_HALVES('A', 'a' - 26, -4, -4, -4, -4, -4, -4, -4, -4, -4, -4,
                                           '+' - 62, '/' - 63, 0, 0);
    /* The multiplications shift each sextet into a byte of its own. */
    __m256i sextets =
        _mm256_mulhi_epu16(groups & in_each_group(&masks[0]), EACH_GROUP(0x04000040)) |
        _mm256_mullo_epi16(groups & in_each_group(&masks[1]), EACH_GROUP(0x01000010));
    __m256i classes = _mm256_sub_epi8(_mm256_subs_epu8(sextets, in_each_group(&last_letters[1])),
                                      _mm256_cmpgt_epi8(sextets, in_each_group(&last_letters[0])));
    _mm256_storeu_si256((void *)out,
                        _mm256_add_epi8(sextets, _mm256_shuffle_epi8(offsets, classes)));
}

/* For each size below 16, where each of the 32 bytes of the groups is in the vector that is loaded
 * below. A negative place gives zero. */
#define BYTE_FOR(lane) ((lane) / 4 * 3 + (0x1201 >> (lane) % 4 * 4 & 3))
#define PLACE_OF(byte, size)                                                                       \
    ((byte) >= (size) ? -1 : (byte) < (size) / 4 * 4 ? (byte) : 11 + (size) - (byte))
#define PLACE(n) PLACE_OF(BYTE_FOR((n) % 32), (n) / 32)

WITH_AVX2 char *tfpb_base64_encode_short_avx2(char *out, const uint8_t *data, size_t size) {
    static const int8_t places[] = {TFPB_EACH_OF_256(PLACE, 0), TFPB_EACH_OF_256(PLACE, 256)};
    static const int32_t word_masks[] = {-1, -1, -1, 0, 0, 0, 0};
    static const uint8_t unpadded[] = {0, 2, 3, 4, 6, 7, 8, 10, 11, 12, 14, 15, 16, 18, 19, 20};
    /* The whole words, and then the last three bytes, from the last. Nothing else is read. */
    __m128i bytes = _mm_maskload_epi32((const void *)data,
                                       _mm_loadu_si128((const void *)(word_masks + 3 - size / 4)));
    size_t last = size - 1;
    bytes = _mm_insert_epi8(bytes, data[last], 12);
    bytes = _mm_insert_epi8(bytes, data[last - (last > 0)], 13);
    bytes = _mm_insert_epi8(bytes, data[last & 12], 14);
    encode_groups(out, _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bytes),
                                           _mm256_loadu_si256((const void *)(places + 32 * size))));
    size_t length = unpadded[size];
    memset(out + length, '=', 2);
    return out + ((length + 3) & ~(size_t)3);
}

WITH_AVX2 size_t tfpb_base64_encode_avx2(char *out, const uint8_t *data, size_t size) {
    const __m256i spread = IN_BOTH_HALVES(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10);
    size_t done = 0;
    for (; size - done >= 28; done += 24, out += 32) {
        __m256i bytes =
            _mm256_loadu2_m128i((const void *)(data + done + 12), (const void *)(data + done));
        encode_groups(out, _mm256_shuffle_epi8(bytes, spread));
    }
    return done;
}

/* Writes 24 bytes and 4 spare ones for 32 characters, and returns a bit for each that is not in the
 * standard alphabet. */
WITH_AVX2 TFPB_INLINE uint32_t decode_block(uint8_t *out, const char *text) {
    /* For each low half of a character, a bit for each high half with which it is in the alphabet.
     */
    const __m256i allowed = IN_BOTH_HALVES(0x2a, 0x3e, 0x3e, 0x3e, 0x3e, 0x3e, 0x3e, 0x3e, 0x3e,
                                           0x3e, 0x3c, 0x15, 0x14, 0x14, 0x14, 0x15);
    const __m256i bits = IN_BOTH_HALVES(0, 0, 1, 2, 4, 8, 16, 32, 0, 0, 0, 0, 0, 0, 0, 0);
    /* What to add, by the high half. That takes / past 63, to which it is cut back. */
    const __m256i offsets = IN_BOTH_HALVES(0, 0, 62 - '+', 52 - '0', -'A', -'A', 26 - 'a', 26 - 'a',
                                           0, 0, 0, 0, 0, 0, 0, 0);
    const __m256i gather = IN_BOTH_HALVES(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0);
    __m256i c = _mm256_loadu_si256((const void *)text);
    __m256i high = _mm256_srli_epi16(c, 4) & EACH_BYTE(15);
    __m256i sextets =
        _mm256_min_epu8(_mm256_add_epi8(c, _mm256_shuffle_epi8(offsets, high)), EACH_BYTE(63));
    __m256i pairs = _mm256_maddubs_epi16(sextets, EACH_GROUP(0x01400140));
    __m256i bytes = _mm256_shuffle_epi8(_mm256_madd_epi16(pairs, EACH_GROUP(0x00011000)), gather);
    _mm_storeu_si128((void *)out, _mm256_castsi256_si128(bytes));
    _mm_storeu_si128((void *)(out + 12), _mm256_extracti128_si256(bytes, 1));
    __m256i found = _mm256_shuffle_epi8(allowed, c) & _mm256_shuffle_epi8(bits, high);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(found, _mm256_setzero_si256()));
}

WITH_AVX2 size_t tfpb_base64_decode_avx2(uint8_t *out, const char *text, size_t length) {
    size_t done = 0;
    for (; length - done >= 32 && !decode_block(out, text + done); out += 24) {
        done += 32;
    }
    return done;
}

WITH_AVX2 size_t tfpb_base64_decode_short_avx2(uint8_t *out, const char *text, size_t length) {
    length = tfpb_base64_unpadded(text, length);
    uint32_t faults = decode_block(out, text) & ((1U << length) - 1);
    return faults || length % 4 == 1 ? SIZE_MAX : length * 3 / 4;
}

#endif
