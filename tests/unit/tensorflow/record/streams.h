/* Record streams in memory, and the files that TensorFlow wrote (see tf_data.py). */
#ifndef TESTS_UNIT_TENSORFLOW_RECORD_STREAMS_H
#define TESTS_UNIT_TENSORFLOW_RECORD_STREAMS_H

#include "support/memory_stream.h"
#include "support/test.h"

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
    {TFPB_COMPRESSION_NONE, "tests/data/records/examples.tfrecord"},
    {TFPB_COMPRESSION_GZIP, "tests/data/records/examples.gz"},
    {TFPB_COMPRESSION_ZLIB, "tests/data/records/examples.zlib"},
};

static inline ProtobufCBinaryData fixture(int format) {
    return read_test_file(FORMATS[format].path);
}

static inline tfpb_input input_of(ProtobufCBinaryData bytes) {
    memory_source source = {bytes.data, bytes.len, 0};
    return memory_source_input(tfpb_arena_copy(arena, &source, sizeof source));
}

static inline tfpb_record_reader *reader_of(ProtobufCBinaryData bytes) {
    return tfpb_record_reader_new(arena, input_of(bytes), NULL, NULL);
}

/* Reads to the end or the first failure, and returns the number of records. */
static inline uint64_t read_all(tfpb_record_reader *reader, tfpb_error *error) {
    uint64_t count = 0;
    while (tfpb_record_read(reader, error).data) {
        count++;
    }
    return count;
}

static inline memory_sink new_sink(size_t capacity) {
    return (memory_sink){.data = tfpb_arena_alloc(arena, capacity), .capacity = capacity};
}

static inline ProtobufCBinaryData bytes_in(memory_sink sink) {
    return (ProtobufCBinaryData){sink.size, sink.data};
}

static inline tfpb_record_writer *writer_to(memory_sink *to, int format) {
    const tfpb_record_write_options options = {.compression = FORMATS[format].compression};
    return tfpb_record_writer_new(arena, memory_sink_output(to), &options, NULL);
}

/* A finished stream of one record that holds `size` zeros. */
static inline ProtobufCBinaryData record_of_zeros(size_t size, int format) {
    memory_sink to = new_sink(size + 100);
    tfpb_record_writer *writer = writer_to(&to, format);
    ck_assert(
        tfpb_record_write(writer, memset(tfpb_arena_alloc(arena, size), 0, size), size, NULL));
    ck_assert(tfpb_record_finish(writer, NULL));
    return bytes_in(to);
}

/* A gzip file of one record: `count` copies of some bytes, inside fields with the numbers of the
 * digits in `nesting`. Each length is padded to five bytes. */
static inline ProtobufCBinaryData compressed_repeats(const char *nesting, const char *bytes,
                                                     size_t size, size_t count) {
    size_t total = 6 * strlen(nesting) + size * count;
    uint8_t *record = tfpb_arena_alloc(arena, total);
    size_t at = 0;
    for (; *nesting; nesting++, at += 6) {
        record[at] = (uint8_t)((*nesting - '0') << 3 | 2);
        for (int i = 0; i < 5; i++) {
            record[at + 1 + i] = (uint8_t)(((total - at - 6) >> (7 * i) & 0x7f) | (i < 4) << 7);
        }
    }
    for (; at < total; at += size) {
        memcpy(record + at, bytes, size);
    }
    memory_sink to = new_sink(1 << 20);
    const tfpb_record_write_options fastest = {.compression = TFPB_COMPRESSION_GZIP, .level = 1};
    tfpb_record_writer *writer =
        tfpb_record_writer_new(arena, memory_sink_output(&to), &fastest, NULL);
    ck_assert(tfpb_record_write(writer, record, total, NULL) && tfpb_record_finish(writer, NULL));
    return bytes_in(to);
}

#endif
