/* Packed runs of varints. Their lengths follow no pattern that a processor could predict, so both
 * codecs work without a branch on them. */
#ifndef TFPB_WIRE_VARINTS_H
#define TFPB_WIRE_VARINTS_H

#include <tfpb/internal/encoding.h>

#include "core/avx512.h"

/* Fills an array from bytes whose last one ends a varint. Gives the array's end, or NULL if one is
 * over ten bytes. */
typedef char *tfpb_decoder(const uint8_t *next, const uint8_t *end, char *slots,
                           ProtobufCType kind);
tfpb_decoder tfpb_decode_portable, tfpb_decode_avx512;

/* Writes an array before `front` and returns the new front, or NULL if that would be before
 * `begin`. It may scribble on the bytes between the two. */
typedef uint8_t *tfpb_encoder(const uint8_t *begin, uint8_t *front, const char *values,
                              size_t length, ProtobufCType kind);
tfpb_encoder tfpb_encode_portable, tfpb_encode_avx512;

/* The fastest of two such functions that this processor has for a kind. */
#define TFPB_FASTEST(name, kind)                                                                   \
    ((kind) == PROTOBUF_C_TYPE_SINT32 || (kind) == PROTOBUF_C_TYPE_SINT64 ||                       \
             (kind) == PROTOBUF_C_TYPE_BOOL                                                        \
         ? name##_portable                                                                         \
         : TFPB_AVX512_OR(name##_avx512, name##_portable))

/* Calls an inline function whose last argument is a kind, as a constant for the common ones. */
#define TFPB_BY_KIND(function, kind, ...)                                                          \
    ((kind) == PROTOBUF_C_TYPE_INT64 || (kind) == PROTOBUF_C_TYPE_UINT64                           \
         ? function(__VA_ARGS__, PROTOBUF_C_TYPE_INT64)                                            \
     : (kind) == PROTOBUF_C_TYPE_INT32 || (kind) == PROTOBUF_C_TYPE_ENUM                           \
         ? function(__VA_ARGS__, PROTOBUF_C_TYPE_INT32)                                            \
     : (kind) == PROTOBUF_C_TYPE_BOOL ? function(__VA_ARGS__, PROTOBUF_C_TYPE_BOOL)                \
                                      : function(__VA_ARGS__, kind))

/* Whether the processor has BMI2's instructions for the next two, and not in slow microcode. */
extern bool tfpb_has_fast_bmi2;
#ifdef __x86_64__
#define TFPB_RETURN_BY_BMI2(instruction, bits)                                                     \
    if (TFPB_LIKELY(tfpb_has_fast_bmi2)) {                                                         \
        __asm__ volatile(instruction " %1, %0, %0" : "+r"(bits) : "r"(~TFPB_CONTINUATION_BITS));   \
        return bits;                                                                               \
    }
#else
#define TFPB_RETURN_BY_BMI2(instruction, bits)
#endif

/* Joins the low seven bits of each of eight bytes. */
TFPB_INLINE uint64_t tfpb_gather_septets(uint64_t word) {
    TFPB_RETURN_BY_BMI2("pext", word)
    word = (word & 0x007f007f007f007f) | (word & 0x7f007f007f007f00) >> 1;
    word = (word & 0x00003fff00003fff) | (word & 0x3fff00003fff0000) >> 2;
    return (word & 0x000000000fffffff) | (word & 0x0fffffff00000000) >> 4;
}

/* The inverse, for the low 56 bits. */
TFPB_INLINE uint64_t tfpb_spread_septets(uint64_t value) {
    TFPB_RETURN_BY_BMI2("pdep", value)
    value = (value & 0x000000000fffffff) | (value & 0x00fffffff0000000) << 4;
    value = (value & 0x00003fff00003fff) | (value & 0x0fffc0000fffc000) << 2;
    return (value & 0x007f007f007f007f) | (value & 0x3f803f803f803f80) << 1;
}

/* Where a mask has eight bits in a row. */
static inline uint64_t tfpb_runs_of_eight(uint64_t mask) {
    mask &= mask >> 1;
    mask &= mask >> 2;
    return mask & mask >> 4;
}

/* Whether ten bytes in a row have their continuation bit. */
static inline bool tfpb_has_overlong_varint(uint64_t continuations) {
    uint64_t runs = tfpb_runs_of_eight(continuations);
    return (runs & runs >> 2) != 0;
}

/* The last two bytes of a varint of nine or ten, in their places. */
static inline uint64_t tfpb_top_septets(const uint8_t *varint) {
    return (uint64_t)(varint[8] & 0x7f) << 56 | (uint64_t)(varint[8] >> 7 & varint[9]) << 63;
}

/* Writes whole words before the front, which needs 10 bytes of room. */
TFPB_INLINE uint8_t *tfpb_put_long_varint(uint8_t *front, uint64_t value) {
    uint64_t continuations = TFPB_CONTINUATION_BITS >> 8;
    size_t size = tfpb_varint_size(value);
    if (TFPB_UNLIKELY(size > 8)) {
        front[-1] = 1;
        front -= size - 8;
        *front = (uint8_t)(value >> 56);
        continuations = TFPB_CONTINUATION_BITS;
        size = 8;
    }
    tfpb_store_le64(front - 8, tfpb_spread_septets(value) << (64 - 8 * size) | continuations);
    return front - size;
}

#endif
