/* Base64, as JSON holds bytes. */
#ifndef TFPB_FORMAT_LEXICAL_BASE64_H
#define TFPB_FORMAT_LEXICAL_BASE64_H

#include <tfpb/base.h>

/* Writes the standard alphabet with padding, and returns the end. It may overwrite two more bytes.
 */
char *tfpb_base64_encode(char *out, const uint8_t *data, size_t size);

/* What decoding `length` characters may overwrite. */
static inline size_t tfpb_base64_room(size_t length) {
    return length / 4 * 3 + 4;
}

/* Reads the standard or the URL-safe alphabet, padded or not. Returns the number of bytes, or
 * SIZE_MAX if the text is not base64. */
size_t tfpb_base64_decode(uint8_t *out, const char *text, size_t length);

/* The same without vector code. */
char *tfpb_base64_encode_portable(char *out, const uint8_t *data, size_t size);
size_t tfpb_base64_decode_portable(uint8_t *out, const char *text, size_t length);

#ifdef __x86_64__
#define TFPB_BASE64_HAS_AVX2 1
/* Each converts whole blocks in the standard alphabet, and returns how much input that took. */
size_t tfpb_base64_encode_avx2(char *out, const uint8_t *data, size_t size);
size_t tfpb_base64_decode_avx2(uint8_t *out, const char *text, size_t length);
#else
#define TFPB_BASE64_HAS_AVX2 0
#endif

#endif
