/* What the serializer's files share. */
#ifndef TFPB_WIRE_WRITER_H
#define TFPB_WIRE_WRITER_H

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

/* tfpb_serialize with gaps, of which it stores the first, or NULL. */
ProtobufCBinaryData tfpb_serialize_with_gaps(tfpb_arena *arena, const tfpb_type *type,
                                             const void *message,
                                             const tfpb_serialize_options *options,
                                             uint8_t **first_gap, tfpb_error *error);

#endif
