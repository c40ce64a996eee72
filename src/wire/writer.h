/* What the serializer's files share. */
#ifndef TFPB_WIRE_WRITER_H
#define TFPB_WIRE_WRITER_H

#include <tfpb/internal/bytes.h>
#include <tfpb/internal/write.h>
#include <tfpb/wire.h>

#include "message/walk.h"

/* Fails the writer and returns a front before which nothing more fits. */
static inline uint8_t *tfpb_writer_fail(tfpb_writer *writer, tfpb_code failure) {
    tfpb_walk_fail(&writer->walk, failure);
    return writer->begin;
}

/* What a gap holds in place of its bytes. The rest is never touched, so it takes no memory. */
typedef struct tfpb_gap {
    uint8_t *next_gap;
    const void *data;
    size_t size;
} tfpb_gap;

enum {
    TFPB_SMALLEST_GAP = 1 << 15
};

/* Copies bytes in before the front, or fails the writer. */
static inline uint8_t *tfpb_write_raw(tfpb_writer *writer, uint8_t *front, const void *data,
                                      size_t size) {
    if (TFPB_UNLIKELY(size > tfpb_write_room(writer, front))) {
        return tfpb_writer_fail(writer, TFPB_ERROR_SIZE);
    }
    /* A big-endian machine puts numbers in the wire's byte order where they were copied to. */
    if (TFPB_UNLIKELY(size >= TFPB_SMALLEST_GAP) && writer->first_gap && TFPB_IS_LITTLE_ENDIAN) {
        *writer->first_gap =
            memcpy(front - size, &(tfpb_gap){*writer->first_gap, data, size}, sizeof(tfpb_gap));
    } else {
        tfpb_copy(front - size, data, size);
    }
    return front - size;
}

/* tfpb_serialize with gaps, of which it stores the first, or NULL. */
ProtobufCBinaryData tfpb_serialize_with_gaps(tfpb_arena *arena, const tfpb_type *type,
                                             const void *message,
                                             const tfpb_serialize_options *options,
                                             uint8_t **first_gap, tfpb_error *error);

#endif
