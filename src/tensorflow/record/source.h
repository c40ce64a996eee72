/* The input beneath a record reader, which may be a pipe or a file that is still growing. */
#ifndef TFPB_TENSORFLOW_RECORD_SOURCE_H
#define TFPB_TENSORFLOW_RECORD_SOURCE_H

#include <tfpb/io.h>

typedef struct tfpb_source {
    tfpb_input input;
    FILE *file;     /* or NULL, for a callback */
    int64_t start;  /* of the stream in the file, or -1 if the input cannot seek */
    uint64_t total; /* of the bytes read */
} tfpb_source;

tfpb_source tfpb_source_of(tfpb_input input);

/* Reads up to `size` bytes, and waits for no more than `needed` of them. Gives their number, or 0
 * with TFPB_END or a failure in the error, which must not be NULL. More may come after an end. */
size_t tfpb_source_read(tfpb_source *source, uint8_t *buffer, size_t size, size_t needed,
                        tfpb_error *error);

static inline bool tfpb_source_can_seek(const tfpb_source *source) {
    return source->start >= 0;
}

/* Moves to `offset` bytes from the start of the stream. */
bool tfpb_source_seek(tfpb_source *source, uint64_t offset, tfpb_error *error);

#endif
