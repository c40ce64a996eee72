/* What the serializer's files share. */
#ifndef TFPB_WIRE_WRITER_H
#define TFPB_WIRE_WRITER_H

#include <tfpb/internal/write.h>

#include "core/bytes.h"
#include "message/walk.h"

#pragma GCC visibility push(hidden)

/* Fails the writer and returns a front before which nothing more fits. */
static inline uint8_t *tfpb_writer_fail(tfpb_writer *writer, tfpb_code failure) {
    tfpb_walk_fail(&writer->walk, failure);
    return writer->begin;
}

/* Copies bytes in before the front, or fails the writer. */
static inline uint8_t *tfpb_write_raw(tfpb_writer *writer, uint8_t *front, const void *data,
                                      size_t size) {
    if (TFPB_UNLIKELY(size > tfpb_write_room(writer, front))) {
        return tfpb_writer_fail(writer, TFPB_ERROR_SIZE);
    }
    tfpb_copy(front - size, data, size);
    return front - size;
}

/* The two forms of tfpb_step_write_string. */
uint8_t *tfpb_write_string_portable(tfpb_writer *writer, uint8_t *front, uint32_t tag,
                                    const char *string, bool checks_utf8);
uint8_t *tfpb_write_string_avx512(tfpb_writer *writer, uint8_t *front, uint32_t tag,
                                  const char *string, bool checks_utf8);

#pragma GCC visibility pop

#endif
