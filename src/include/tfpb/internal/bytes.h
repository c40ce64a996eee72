/* Copying the short runs of bytes that messages are full of, where a call would cost the most. */
#ifndef TFPB_INTERNAL_BYTES_H
#define TFPB_INTERNAL_BYTES_H

#include <tfpb/internal/encoding.h>

typedef int8_t tfpb_chunk __attribute__((vector_size(16)));
typedef uint64_t tfpb_chunk_halves __attribute__((vector_size(16)));

#define TFPB_CHUNK sizeof(tfpb_chunk)

/* Those that copy give marks, with a top bit set if any byte is outside ASCII or, with `finds_nul`,
 * is NUL. A vector goes by address, since 32-bit x86 has no way to return one. */
TFPB_INLINE void tfpb_copy_chunk(uint8_t *to, const uint8_t *from, size_t at, bool finds_nul,
                                 tfpb_chunk *marks) {
    tfpb_chunk chunk;
    memcpy(&chunk, from + at, sizeof chunk);
    memcpy(to + at, &chunk, sizeof chunk);
    *marks |= finds_nul ? (tfpb_chunk)(chunk <= 0) : chunk;
}

TFPB_INLINE uint64_t tfpb_join_marks(const tfpb_chunk *marks) {
    return (((tfpb_chunk_halves)*marks)[0] | ((tfpb_chunk_halves)*marks)[1]) &
           TFPB_CONTINUATION_BITS;
}

/* For a chunk or more. Four chunks that may overlap cover any size up to 64 without a branch. */
TFPB_INLINE uint64_t tfpb_copy_chunks(uint8_t *to, const uint8_t *from, size_t size,
                                      bool finds_nul) {
    tfpb_chunk marks = {0};
    for (size_t at = 0; size - at > 4 * TFPB_CHUNK; at += 4 * TFPB_CHUNK) {
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            tfpb_copy_chunk(to, from, at + i * TFPB_CHUNK, finds_nul, &marks);
        }
    }
#pragma GCC unroll 4
    for (size_t back = 4 * TFPB_CHUNK; back > 0; back -= TFPB_CHUNK) {
        tfpb_copy_chunk(to, from, (size - back) & (0 - (size_t)(size > back)), finds_nul, &marks);
    }
    return tfpb_join_marks(&marks);
}

/* For 1 to 16 bytes, again without a branch: below 4, the words go from a spare one to itself. */
TFPB_INLINE uint64_t tfpb_copy_short(uint8_t *to, const uint8_t *from, size_t size) {
    uint32_t marks =
        (to[0] = from[0]) | (to[size / 2] = from[size / 2]) | (to[size - 1] = from[size - 1]);
    uint8_t spare[sizeof marks] = {0};
    const uint8_t *const sources[] = {spare, from};
    uint8_t *const targets[] = {spare, to};
    size_t last = (size - sizeof marks) & (0 - (size_t)(size >= sizeof marks));
    const size_t places[] = {0, size / 8 * 4, last - size / 8 * 4, last};
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) {
        uint32_t word;
        memcpy(&word, sources[size >= sizeof word] + places[i], sizeof word);
        memcpy(targets[size >= sizeof word] + places[i], &word, sizeof word);
        marks |= word;
    }
    return marks & TFPB_CONTINUATION_BITS;
}

/* Copies exactly `size` bytes, and says whether all were ASCII. */
TFPB_INLINE bool tfpb_copy_ascii(uint8_t *to, const uint8_t *from, size_t size) {
    return size - 1 < TFPB_CHUNK ? !tfpb_copy_short(to, from, size)
                                 : size == 0 || !tfpb_copy_chunks(to, from, size, false);
}

/* memcpy, but `from` may be NULL where size is 0. */
TFPB_INLINE void tfpb_copy(void *to, const void *from, size_t size) {
    if (size > 8 * TFPB_CHUNK) {
        memcpy(to, from, size);
    } else {
        tfpb_copy_ascii(to, from, size);
    }
}

/* Copies `size` bytes, fewer than a chunk, and then zeros. Both sides have a whole chunk. */
TFPB_INLINE uint64_t tfpb_copy_padded(void *to, const uint8_t *from, size_t size) {
    static const int8_t kept[2 * TFPB_CHUNK] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                -1, -1, -1, -1, -1, -1, -1, -1};
    tfpb_chunk chunk;
    tfpb_chunk mask;
    memcpy(&chunk, from, sizeof chunk);
    memcpy(&mask, kept + TFPB_CHUNK - size, sizeof mask);
    tfpb_chunk marks = (tfpb_chunk)(chunk <= 0) & mask;
    chunk &= mask;
    memcpy(to, &chunk, sizeof chunk);
    return tfpb_join_marks(&marks);
}

/* Turns fixed-width numbers from the machine's byte order to the wire's, or back. */
TFPB_INLINE void tfpb_swap_fixed(void *numbers, size_t size, ProtobufCType kind) {
    for (size_t i = 0; !TFPB_IS_LITTLE_ENDIAN && i < size; i += tfpb_kind_size(kind)) {
        uint8_t *number = (uint8_t *)numbers + i;
        tfpb_store_bits(number, kind, tfpb_load_fixed(number, tfpb_kind_size(kind)));
    }
}

#endif
