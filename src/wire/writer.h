/* What the serializer's files share. */
#ifndef TFPB_WIRE_WRITER_H
#define TFPB_WIRE_WRITER_H

#include <tfpb/steps/write.h>

#include "message/walk.h"

#pragma GCC visibility push(hidden)

/* Fails the writer and returns a front before which nothing more fits. */
static inline uint8_t *tfpb_writer_fail(tfpb_writer *writer, tfpb_code failure) {
    tfpb_walk_fail(&writer->walk, failure);
    return writer->begin;
}

/* Copies bytes in before the front, or fails the writer. */
uint8_t *tfpb_write_raw(tfpb_writer *writer, uint8_t *front, const void *data, size_t size);

#pragma GCC visibility pop

#endif
