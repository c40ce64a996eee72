#include "format/lexical/base64.h"

#include "format/lexical/lanes.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* -1 sets the high bits of any group that it is shifted into. */
#define SEXTET(c)                                                                                  \
    (int8_t)((c) >= 'A' && (c) <= 'Z'   ? (c) - 'A'                                                \
             : (c) >= 'a' && (c) <= 'z' ? (c) - 'a' + 26                                           \
             : (c) >= '0' && (c) <= '9' ? (c) - '0' + 52                                           \
             : (c) == '+' || (c) == '-' ? 62                                                       \
             : (c) == '/' || (c) == '_' ? 63                                                       \
                                        : -1)
static const int8_t sextets[256] = {TFPB_EACH_BYTE(SEXTET)};

TFPB_INLINE void encode_group(char *out, uint32_t group) {
    out[0] = alphabet[group >> 18];
    out[1] = alphabet[group >> 12 & 63];
    out[2] = alphabet[group >> 6 & 63];
    out[3] = alphabet[group & 63];
}

char *tfpb_base64_encode_portable(char *out, const uint8_t *data, size_t size) {
    if (size == 0) {
        return out;
    }
    for (; size > 3; size -= 3, data += 3, out += 4) {
        encode_group(out, (uint32_t)data[0] << 16 | (uint32_t)data[1] << 8 | data[2]);
    }
    /* No branch depends on whether the last group has one byte, two or three. */
    uint32_t group = (uint32_t)data[0] << 16 | (uint32_t)data[size / 2] << 8 | data[size - 1];
    encode_group(out, group & ~(0xffffffU >> 8 * size));
    memset(out + size + 1, '=', 2);
    return out + 4;
}

TFPB_INLINE uint32_t sextet(char c) {
    return (uint32_t)(int32_t)sextets[(uint8_t)c];
}

/* Writes three bytes and a spare one. The result is past 24 bits if a character was bad. */
TFPB_INLINE uint32_t decode_group(uint8_t *out, char a, char b, char c, char d) {
    uint32_t group = sextet(a) << 18 | sextet(b) << 12 | sextet(c) << 6 | sextet(d);
    tfpb_put_4_chars((char *)out, __builtin_bswap32(group << 8));
    return group;
}

size_t tfpb_base64_decode_portable(uint8_t *out, const char *text, size_t length) {
    length = tfpb_base64_unpadded(text, length);
    if (length == 0) {
        return 0;
    }
    uint8_t *start = out;
    uint32_t seen = 0;
    for (; length > 4; length -= 4, text += 4, out += 3) {
        seen |= decode_group(out, text[0], text[1], text[2], text[3]);
    }
    /* A short last group is filled with its own characters, which change only the spare bytes. */
    seen |=
        decode_group(out, text[0], text[length > 1], text[length > 2 ? 2 : 0], text[length - 1]);
    return seen >> 24 || length == 1 ? SIZE_MAX : (size_t)(out - start) + length - 1;
}

char *tfpb_base64_encode(char *out, const uint8_t *data, size_t size) {
    size_t done = TFPB_AVX2_OR(tfpb_base64_encode_avx2(out, data, size), 0);
    for (out += done / 3 * 4; size - done > 15; done += 15) {
        out = tfpb_base64_encode_short(out, data + done, 15);
    }
    return done < size ? tfpb_base64_encode_short(out, data + done, size - done) : out;
}

size_t tfpb_base64_decode(uint8_t *out, const char *text, size_t length) {
    size_t groups = TFPB_AVX2_OR(tfpb_base64_decode_avx2(out, text, length), 0) / 4;
    size_t rest =
        tfpb_base64_decode_portable(out + 3 * groups, text + 4 * groups, length - 4 * groups);
    return rest == SIZE_MAX ? rest : 3 * groups + rest;
}
