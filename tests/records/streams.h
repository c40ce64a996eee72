/* Record streams in memory, and the files that TensorFlow wrote (see tf_data.py). */
#ifndef TFPB_TESTS_RECORDS_STREAMS_H
#define TFPB_TESTS_RECORDS_STREAMS_H

#include "support/test.h"

#include <errno.h>
#include <tfpb/record.h>

enum {
    FORMAT_COUNT = 3,
    FIXTURE_RECORDS = 5,
    FRAME_SIZE = 16,
};

static const struct {
    tfpb_compression compression;
    const char *path;
} FORMATS[FORMAT_COUNT] = {
    {TFPB_COMPRESSION_NONE, "tests/records/examples.tfrecord"},
    {TFPB_COMPRESSION_GZIP, "tests/records/examples.gz"},
    {TFPB_COMPRESSION_ZLIB, "tests/records/examples.zlib"},
};

static inline ProtobufCBinaryData fixture(int format) {
    return read_test_file(FORMATS[format].path);
}

typedef struct source {
    ProtobufCBinaryData rest;
    size_t step;       /* the most bytes for one call, or 0 for any number */
    bool fails_at_end; /* with EIO */
} source;

static inline ptrdiff_t read_source(void *context, void *buffer, size_t size) {
    source *from = context;
    if (from->rest.len == 0 && from->fails_at_end) {
        errno = EIO;
        return -1;
    }
    size = from->step > 0 && from->step < size ? from->step : size;
    size = from->rest.len < size ? from->rest.len : size;
    memcpy(buffer, from->rest.data, size);
    from->rest.data += size;
    from->rest.len -= size;
    return (ptrdiff_t)size;
}

static inline tfpb_input input_of(source from) {
    return (tfpb_input){read_source, tfpb_arena_copy(arena, &from, sizeof from)};
}

static inline tfpb_record_reader *reader_of(ProtobufCBinaryData bytes) {
    return tfpb_record_reader_new(arena, input_of((source){.rest = bytes}), NULL, NULL);
}

/* Reads to the end or the first failure, and returns the number of records. */
static inline uint64_t read_all(tfpb_record_reader *reader, tfpb_error *error) {
    uint64_t count = 0;
    while (tfpb_record_read(reader, error).data) {
        count++;
    }
    return count;
}

typedef struct sink {
    ProtobufCBinaryData bytes;
    size_t capacity; /* past it, a write fails with ENOSPC */
} sink;

static inline bool write_sink(void *context, const void *data, size_t size) {
    sink *to = context;
    if (size > to->capacity - to->bytes.len) {
        errno = ENOSPC;
        return false;
    }
    memcpy(to->bytes.data + to->bytes.len, data, size);
    to->bytes.len += size;
    return true;
}

static inline sink new_sink(size_t capacity) {
    return (sink){.bytes = {.data = tfpb_arena_alloc(arena, capacity)}, .capacity = capacity};
}

static inline tfpb_record_writer *writer_to(sink *to, int format) {
    const tfpb_record_write_options options = {.compression = FORMATS[format].compression};
    return tfpb_record_writer_new(arena, (tfpb_output){write_sink, to}, &options, NULL);
}

/* A finished stream of one record that holds `size` zeros. */
static inline ProtobufCBinaryData record_of_zeros(size_t size, int format) {
    sink to = new_sink(size + 100);
    tfpb_record_writer *writer = writer_to(&to, format);
    ck_assert(
        tfpb_record_write(writer, memset(tfpb_arena_alloc(arena, size), 0, size), size, NULL));
    ck_assert(tfpb_record_finish(writer, NULL));
    return to.bytes;
}

#endif
