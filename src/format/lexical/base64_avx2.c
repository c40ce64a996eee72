/* Base64 for 24 bytes at a time. */
#include "format/lexical/base64.h"

#if TFPB_BASE64_HAS_AVX2

#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2")))
#define IN_BOTH_HALVES(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)
#define EACH_BYTE(value) _mm256_set1_epi8(value)
#define EACH_GROUP(value) _mm256_set1_epi32(value)

WITH_AVX2 size_t tfpb_base64_encode_avx2(char *out, const uint8_t *data, size_t size) {
    const __m256i spread = IN_BOTH_HALVES(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10);
    /* What to add to a sextet, for capitals, small letters, each digit, + and /. */
    const __m256i offsets = IN_BOTH_HALVES('A', 'a' - 26, -4, -4, -4, -4, -4, -4, -4, -4, -4, -4,
                                           '+' - 62, '/' - 63, 0, 0);
    size_t done = 0;
    for (; size - done >= 28; done += 24, out += 32) {
        __m256i bytes =
            _mm256_loadu2_m128i((const void *)(data + done + 12), (const void *)(data + done));
        __m256i groups = _mm256_shuffle_epi8(bytes, spread);
        /* The multiplications shift each sextet into a byte of its own. */
        __m256i sextets =
            _mm256_mulhi_epu16(groups & EACH_GROUP(0x0fc0fc00), EACH_GROUP(0x04000040)) |
            _mm256_mullo_epi16(groups & EACH_GROUP(0x003f03f0), EACH_GROUP(0x01000010));
        __m256i classes = _mm256_sub_epi8(_mm256_subs_epu8(sextets, EACH_BYTE(51)),
                                          _mm256_cmpgt_epi8(sextets, EACH_BYTE(25)));
        _mm256_storeu_si256((void *)out,
                            _mm256_add_epi8(sextets, _mm256_shuffle_epi8(offsets, classes)));
    }
    return done;
}

WITH_AVX2 static __m256i is_between(__m256i c, char first, char last) {
    return _mm256_cmpgt_epi8(c, EACH_BYTE((char)(first - 1))) &
           _mm256_cmpgt_epi8(EACH_BYTE((char)(last + 1)), c);
}

WITH_AVX2 size_t tfpb_base64_decode_avx2(uint8_t *out, const char *text, size_t length) {
    const __m256i gather = IN_BOTH_HALVES(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0);
    size_t done = 0;
    for (; length - done >= 32; done += 32, out += 24) {
        __m256i c = _mm256_loadu_si256((const void *)(text + done));
        /* What to add to each character, which is 0 only for one outside the alphabet. */
        __m256i offsets = (is_between(c, 'A', 'Z') & EACH_BYTE(-'A')) |
                          (is_between(c, 'a', 'z') & EACH_BYTE(26 - 'a')) |
                          (is_between(c, '0', '9') & EACH_BYTE(52 - '0')) |
                          (_mm256_cmpeq_epi8(c, EACH_BYTE('+')) & EACH_BYTE(62 - '+')) |
                          (_mm256_cmpeq_epi8(c, EACH_BYTE('/')) & EACH_BYTE(63 - '/'));
        if (_mm256_movemask_epi8(_mm256_cmpeq_epi8(offsets, EACH_BYTE(0)))) {
            break;
        }
        __m256i pairs = _mm256_maddubs_epi16(_mm256_add_epi8(c, offsets), EACH_GROUP(0x01400140));
        __m256i bytes =
            _mm256_shuffle_epi8(_mm256_madd_epi16(pairs, EACH_GROUP(0x00011000)), gather);
        _mm_storeu_si128((void *)out, _mm256_castsi256_si128(bytes));
        _mm_storeu_si128((void *)(out + 12), _mm256_extracti128_si256(bytes, 1));
    }
    return done;
}

#endif
