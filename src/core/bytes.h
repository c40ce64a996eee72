/* Copying the short runs of bytes that messages are full of, where a call would cost the most. */
#ifndef TFPB_CORE_BYTES_H
#define TFPB_CORE_BYTES_H

#include <tfpb/steps/encoding.h>

#pragma GCC visibility push(hidden)

#define TFPB_COPY_ENDS(type, lane, to, from, size, bits)                                           \
    do {                                                                                           \
        type head;                                                                                 \
        type tail;                                                                                 \
        const type ones = (type){0} + (lane)0x0101010101010101;                                    \
        memcpy(&head, (from), sizeof head);                                                        \
        memcpy(&tail, (from) + (size) - sizeof tail, sizeof tail);                                 \
        memcpy((to), &head, sizeof head);                                                          \
        memcpy((to) + (size) - sizeof tail, &tail, sizeof tail);                                   \
        (bits) |= head | tail | (type)(head - ones) | (type)(tail - ones);                         \
    } while (0)

typedef uint64_t tfpb_chunk __attribute__((vector_size(16)));

/* Copies exactly `size` bytes, as two pieces that may overlap, and says if all were ASCII
 * other than NUL. */
TFPB_INLINE bool tfpb_copy_ascii(uint8_t *to, const uint8_t *from, size_t size) {
    uint64_t bits = 0;
    if (size >= sizeof(tfpb_chunk)) {
        tfpb_chunk chunks = {0};
        size_t done = 0;
        for (; size - done > 2 * sizeof chunks; done += sizeof chunks) {
            TFPB_COPY_ENDS(tfpb_chunk, uint64_t, to + done, from + done, sizeof chunks, chunks);
        }
        TFPB_COPY_ENDS(tfpb_chunk, uint64_t, to + done, from + done, size - done, chunks);
        bits = chunks[0] | chunks[1];
    } else if (size >= sizeof(uint64_t)) {
        TFPB_COPY_ENDS(uint64_t, uint64_t, to, from, size, bits);
    } else if (size >= sizeof(uint32_t)) {
        TFPB_COPY_ENDS(uint32_t, uint32_t, to, from, size, bits);
    } else if (size > 0) {
        TFPB_COPY_ENDS(uint8_t, uint8_t, to, from, size, bits);
        TFPB_COPY_ENDS(uint8_t, uint8_t, to + size / 2, from + size / 2, 1, bits);
    }
    return !(bits & TFPB_CONTINUATION_BITS);
}

/* memcpy, but `from` may be NULL where size is 0. */
TFPB_INLINE void tfpb_copy(void *to, const void *from, size_t size) {
    if (size > 2 * sizeof(tfpb_chunk)) {
        memcpy(to, from, size);
    } else {
        tfpb_copy_ascii(to, from, size);
    }
}

#pragma GCC visibility pop

#endif
