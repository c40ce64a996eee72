/* Base64, as JSON holds bytes. */
#ifndef TFPB_FORMAT_LEXICAL_BASE64_H
#define TFPB_FORMAT_LEXICAL_BASE64_H

#include <tfpb/base.h>

/* Writes the standard alphabet with padding, and returns the end. It may overwrite 32 more bytes.
 */
char *tfpb_base64_encode(char *out, const uint8_t *data, size_t size);

/* What decoding `length` characters may overwrite. */
static inline size_t tfpb_base64_room(size_t length) {
    return length / 4 * 3 + 4;
}

/* Reads the standard or the URL-safe alphabet, padded or not. Returns the number of bytes, or
 * SIZE_MAX if the text is not base64. */
size_t tfpb_base64_decode(uint8_t *out, const char *text, size_t length);

/* The length of base64 without its padding. */
static inline size_t tfpb_base64_unpadded(const char *text, size_t length) {
    if (length >= 4 && length % 4 == 0) {
        size_t is_padded = text[length - 1] == '=';
        length -= is_padded + (is_padded & (text[length - 2] == '='));
    }
    return length;
}

/* Encoding and decoding without vector code. */
char *tfpb_base64_encode_portable(char *out, const uint8_t *data, size_t size);
size_t tfpb_base64_decode_portable(uint8_t *out, const char *text, size_t length);

/* On Windows, GCC does not align the stack for AVX2, and without optimising it keeps vectors there.
 */
#if defined(__x86_64__) && (defined(__OPTIMIZE__) || !defined(_WIN32))
#define TFPB_HAS_AVX2
#define TFPB_AVX2_OR(vector, portable) (__builtin_cpu_supports("avx2") ? (vector) : (portable))
/* Each converts whole blocks in the standard alphabet, and returns how much input that took. */
size_t tfpb_base64_encode_avx2(char *out, const uint8_t *data, size_t size);
size_t tfpb_base64_decode_avx2(uint8_t *out, const char *text, size_t length);

char *tfpb_base64_encode_short_avx2(char *out, const uint8_t *data, size_t size);
size_t tfpb_base64_decode_short_avx2(uint8_t *out, const char *text, size_t length);
#else
#define TFPB_AVX2_OR(vector, portable) (portable)
#endif

/* Encodes 1 to 15 bytes. */
static inline char *tfpb_base64_encode_short(char *out, const uint8_t *data, size_t size) {
    return TFPB_AVX2_OR(tfpb_base64_encode_short_avx2(out, data, size),
                        tfpb_base64_encode_portable(out, data, size));
}

/* Decodes fewer than 32 characters, where both sides have 32 bytes. It may refuse the URL-safe
 * alphabet. */
static inline size_t tfpb_base64_decode_short(uint8_t *out, const char *text, size_t length) {
    return TFPB_AVX2_OR(tfpb_base64_decode_short_avx2(out, text, length),
                        tfpb_base64_decode_portable(out, text, length));
}

#endif
