/* Copying the short runs of bytes that messages are full of, where a call would cost the most. */
#ifndef TFPB_CORE_BYTES_H
#define TFPB_CORE_BYTES_H

#include <tfpb/internal/encoding.h>

typedef int8_t tfpb_chunk __attribute__((vector_size(16)));
typedef uint64_t tfpb_chunk_halves __attribute__((vector_size(16)));

/* These copy one piece, and give marks with a top bit set if any byte is outside ASCII or, with
 * `finds_nul`, is NUL. A vector goes by address, since 32-bit x86 has no way to return one. */
TFPB_INLINE void tfpb_copy_chunk(uint8_t *to, const uint8_t *from, bool finds_nul,
                                 tfpb_chunk *marks) {
    tfpb_chunk chunk;
    memcpy(&chunk, from, sizeof chunk);
    memcpy(to, &chunk, sizeof chunk);
    *marks |= finds_nul ? (tfpb_chunk)(chunk <= 0) : chunk;
}

TFPB_INLINE uint64_t tfpb_copy_word(uint8_t *to, const uint8_t *from, size_t size, bool finds_nul) {
    uint64_t word = *from;
    if (size > 1) {
        word = tfpb_load_fixed(from, size);
    }
    memcpy(to, from, size);
    return finds_nul ? word | (word - (UINT64_C(0x0101010101010101) >> (64 - 8 * size))) : word;
}

/* Copies exactly `size` bytes, in pieces that may overlap, and says whether all were ASCII and,
 * with `finds_nul`, none was NUL. */
TFPB_INLINE bool tfpb_copy_checked(uint8_t *to, const uint8_t *from, size_t size, bool finds_nul) {
    uint64_t marks = 0;
    if (size >= 16) {
        tfpb_chunk chunks = {0};
        tfpb_copy_chunk(to, from, finds_nul, &chunks);
        for (size_t done = 16; done + 32 < size; done += 32) {
            tfpb_copy_chunk(to + done, from + done, finds_nul, &chunks);
            tfpb_copy_chunk(to + done + 16, from + done + 16, finds_nul, &chunks);
        }
        size_t before_last = size > 32 ? size - 32 : 0;
        tfpb_copy_chunk(to + before_last, from + before_last, finds_nul, &chunks);
        tfpb_copy_chunk(to + size - 16, from + size - 16, finds_nul, &chunks);
        marks = ((tfpb_chunk_halves)chunks)[0] | ((tfpb_chunk_halves)chunks)[1];
    } else if (size >= 8) {
        marks = tfpb_copy_word(to, from, 8, finds_nul) |
                tfpb_copy_word(to + size - 8, from + size - 8, 8, finds_nul);
    } else if (size >= 4) {
        marks = tfpb_copy_word(to, from, 4, finds_nul) |
                tfpb_copy_word(to + size - 4, from + size - 4, 4, finds_nul);
    } else if (size > 0) {
        marks = tfpb_copy_word(to, from, 1, finds_nul) |
                tfpb_copy_word(to + size / 2, from + size / 2, 1, finds_nul) |
                tfpb_copy_word(to + size - 1, from + size - 1, 1, finds_nul);
    }
    return !(marks & TFPB_CONTINUATION_BITS);
}

/* Copies exactly `size` bytes, and says whether all were ASCII other than NUL. */
TFPB_INLINE bool tfpb_copy_ascii(uint8_t *to, const uint8_t *from, size_t size) {
    return tfpb_copy_checked(to, from, size, true);
}

/* memcpy, but `from` may be NULL where size is 0. */
TFPB_INLINE void tfpb_copy(void *to, const void *from, size_t size) {
    if (size > 112) {
        memcpy(to, from, size);
    } else {
        tfpb_copy_checked(to, from, size, false);
    }
}

/* Turns fixed-width numbers from the machine's byte order to the wire's, or back. */
TFPB_INLINE void tfpb_swap_fixed(void *numbers, size_t size, ProtobufCType kind) {
    for (size_t i = 0; !TFPB_IS_LITTLE_ENDIAN && i < size; i += tfpb_kind_size(kind)) {
        uint8_t *number = (uint8_t *)numbers + i;
        tfpb_store_bits(number, kind, tfpb_load_fixed(number, tfpb_kind_size(kind)));
    }
}

#endif
