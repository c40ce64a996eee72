#include "tensorflow/failure.h"
#include "tensorflow/record/compression.h"
#include "tensorflow/record/format.h"

#include <inttypes.h>

enum {
    PAGE = 4 << 10,
    /* Large enough to make system calls rare, and small enough to stay in the CPU's cache. */
    FIRST_CAPACITY = 64 << 10,
};

struct tfpb_record_reader {
    ProtobufCBinaryData buffer;
    uint8_t *next; /* the bytes not yet given, in the buffer */
    size_t pending;
    uint64_t count;
    uint64_t offset;
    size_t max_record_size;
    tfpb_compression compression;
    bool has_started;
    tfpb_arena *arena;
    tfpb_input input;
    tfpb_inflater *inflater; /* NULL for a plain stream */
    tfpb_error ending;       /* TFPB_OK until the stream ends or fails */
    tfpb_crc32c crc;
};

/* Moves the pending bytes to a new buffer, for records of up to `capacity` bytes. */
static bool replace_buffer(tfpb_record_reader *reader, size_t capacity) {
    size_t size = capacity + TFPB_RECORD_FRAME_SIZE;
    uint8_t *data = tfpb_arena_alloc(reader->arena, size);
    if (!data) {
        return fail_memory(&reader->ending);
    }
    if (reader->pending > 0) {
        memcpy(data, reader->next, reader->pending);
    }
    reader->buffer = (ProtobufCBinaryData){.len = size, .data = data};
    reader->next = data;
    return true;
}

/* The buffer grows only once real data has filled it, so that a length alone costs nothing. */
static bool make_room(tfpb_record_reader *reader) {
    if (reader->pending == reader->buffer.len) {
        size_t doubled = 2 * (reader->buffer.len - TFPB_RECORD_FRAME_SIZE);
        size_t limit = reader->max_record_size;
        return replace_buffer(reader, doubled < limit ? doubled : limit);
    }
    if (reader->next != reader->buffer.data) {
        reader->next = memmove(reader->buffer.data, reader->next, reader->pending);
    }
    return true;
}

/* Reads until `size` bytes are pending. */
static bool fill(tfpb_record_reader *reader, size_t size) {
    while (reader->pending < size) {
        if (!make_room(reader)) {
            return false;
        }
        uint8_t *end = reader->next + reader->pending;
        size_t room = reader->buffer.len - reader->pending;
        /* Whole pages let stdio read straight into the buffer, with one system call. */
        room -= room > PAGE ? room % PAGE : 0;
        size_t count = reader->inflater
                           ? tfpb_inflater_read(reader->inflater, end, room, &reader->ending)
                           : tfpb_input_read_some(reader->input, end, room, &reader->ending);
        if (count == 0) {
            return false;
        }
        reader->pending += count;
    }
    return true;
}

static bool has_valid_header(const tfpb_record_reader *reader) {
    return reader->pending >= TFPB_RECORD_HEADER_SIZE &&
           tfpb_record_verify(&reader->crc, reader->next, TFPB_RECORD_LENGTH_SIZE);
}

/* Settles the compression. A plain length can look like the start of gzip or zlib, so the length's
 * checksum has the first say. An empty input is an empty stream in every compression. */
static bool start(tfpb_record_reader *reader) {
    reader->has_started = true;
    if (!fill(reader, TFPB_RECORD_HEADER_SIZE) &&
        (reader->ending.code != TFPB_END || reader->pending == 0)) {
        return false;
    }
    tfpb_error_clear(&reader->ending);
    tfpb_compression compression = reader->compression;
    if (compression == TFPB_COMPRESSION_DEFAULT && !has_valid_header(reader)) {
        compression = tfpb_compression_of(reader->next, reader->pending);
    }
    if (compression != TFPB_COMPRESSION_GZIP && compression != TFPB_COMPRESSION_ZLIB) {
        return true;
    }
    reader->inflater = tfpb_inflater_new(reader->arena, reader->input, compression, reader->buffer,
                                         reader->pending);
    reader->pending = 0;
    return reader->inflater ? replace_buffer(reader, FIRST_CAPACITY) : fail_memory(&reader->ending);
}

/* As fill, but inside a record the input's end is a failure. */
static inline bool require(tfpb_record_reader *reader, size_t size, const char *part) {
    if (reader->pending >= size || fill(reader, size)) {
        return true;
    }
    if (reader->ending.code == TFPB_END && reader->pending > 0) {
        tfpb_error_set(&reader->ending, TFPB_ERROR_TRUNCATED, "cut off after %zu of %s %zu bytes",
                       reader->pending, part, size);
    }
    return false;
}

/* Makes the whole of the next record pending and verifies it. */
static bool load_record(tfpb_record_reader *reader, size_t *size) {
    if (!require(reader, TFPB_RECORD_HEADER_SIZE, "its header's")) {
        return false;
    }
    if (!has_valid_header(reader)) {
        return tfpb_error_set(&reader->ending, TFPB_ERROR_CHECKSUM,
                              "the length does not match its checksum%s",
                              reader->count == 0 ? "; this may not be a TFRecord file" : "");
    }
    uint64_t length;
    memcpy(&length, reader->next, sizeof length);
    length = le64toh(length);
    if (length > reader->max_record_size) {
        return tfpb_error_set(&reader->ending, TFPB_ERROR_SIZE,
                              "its %" PRIu64 " bytes are past the limit of %zu for a record",
                              length, reader->max_record_size);
    }
    *size = (size_t)length;
    if (!require(reader, *size + TFPB_RECORD_FRAME_SIZE, "its")) {
        return false;
    }
    return tfpb_record_verify(&reader->crc, reader->next + TFPB_RECORD_HEADER_SIZE, *size) ||
           tfpb_error_set(&reader->ending, TFPB_ERROR_CHECKSUM,
                          "the data does not match its checksum");
}

static void name_record(const tfpb_record_reader *reader, uint64_t number, uint64_t offset,
                        tfpb_error *error) {
    tfpb_error_prefix(error, "record %" PRIu64 " at %sbyte %" PRIu64 ": ", number,
                      reader->inflater ? "uncompressed " : "", offset);
}

static bool advance(tfpb_record_reader *reader, ProtobufCBinaryData *record) {
    size_t size = 0;
    if (!(reader->has_started || start(reader)) || !load_record(reader, &size)) {
        reader->ending.offset = reader->offset;
        if (reader->ending.code != TFPB_END) {
            name_record(reader, reader->count + 1, reader->offset, &reader->ending);
        }
        return false;
    }
    *record = (ProtobufCBinaryData){.len = size, .data = reader->next + TFPB_RECORD_HEADER_SIZE};
    size += TFPB_RECORD_FRAME_SIZE;
    reader->next += size;
    reader->pending -= size;
    reader->offset += size;
    reader->count++;
    return true;
}

tfpb_record_reader *tfpb_record_reader_new(tfpb_arena *arena, tfpb_input input,
                                           const tfpb_record_read_options *options,
                                           tfpb_error *error) {
    tfpb_record_read_options given = options ? *options : (tfpb_record_read_options){0};
    if (!tfpb_compression_check(given.compression, error)) {
        return NULL;
    }
    if (!input.read) {
        fail_null(error, "the input");
        return NULL;
    }
    size_t limit = given.max_record_size ? given.max_record_size : TFPB_DEFAULT_RECORD_SIZE;
    tfpb_record_reader *reader = tfpb_arena_alloc(arena, sizeof *reader);
    if (reader) {
        *reader = (tfpb_record_reader){
            .max_record_size = limit < TFPB_MAX_SIZE ? limit : TFPB_MAX_SIZE,
            .compression = given.compression,
            .arena = arena,
            .input = input,
        };
        tfpb_crc32c_init(&reader->crc);
    }
    if (!reader || !replace_buffer(reader, FIRST_CAPACITY)) {
        fail_memory(error);
        return NULL;
    }
    tfpb_error_clear(error);
    return reader;
}

ProtobufCBinaryData tfpb_record_read(tfpb_record_reader *reader, tfpb_error *error) {
    ProtobufCBinaryData record = {0};
    if (!reader) {
        fail_null(error, "the record reader");
    } else if (reader->ending.code == TFPB_OK && advance(reader, &record)) {
        tfpb_error_clear(error);
    } else if (error) {
        *error = reader->ending;
    }
    return record;
}

void *tfpb_record_read_message(tfpb_arena *arena, const tfpb_type *type, tfpb_record_reader *reader,
                               const tfpb_parse_options *options, tfpb_error *error) {
    uint64_t offset = tfpb_record_offset(reader);
    ProtobufCBinaryData record = tfpb_record_read(reader, error);
    if (!record.data) {
        return NULL;
    }
    void *message = tfpb_parse(arena, type, record.data, record.len, options, error);
    if (!message && error) {
        name_record(reader, reader->count, offset, error);
        error->offset += offset + TFPB_RECORD_HEADER_SIZE;
    }
    return message;
}

uint64_t tfpb_record_count(const tfpb_record_reader *reader) {
    return reader ? reader->count : 0;
}

uint64_t tfpb_record_offset(const tfpb_record_reader *reader) {
    return reader ? reader->offset : 0;
}
