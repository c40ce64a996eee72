#include "tensorflow/failure.h"
#include "tensorflow/record/compression.h"
#include "tensorflow/record/format.h"

#include <errno.h>
#include <string.h>

enum {
    MAX_LEVEL = 9,
    FIRST_CAPACITY = 4 << 10,
};

struct tfpb_record_writer {
    tfpb_arena *arena;
    tfpb_output output;
    tfpb_deflater *deflater;    /* NULL for a plain stream */
    ProtobufCBinaryData buffer; /* for serializing messages */
    bool is_finished;
    tfpb_error failure; /* of the output */
    tfpb_crc32c crc;
};

/* Whether the writer is there and its output has never failed. */
static bool report(const tfpb_record_writer *writer, tfpb_error *error) {
    if (!writer) {
        return fail_null(error, "the record writer");
    }
    if (writer->failure.code == TFPB_OK) {
        return tfpb_error_clear(error);
    }
    if (error) {
        *error = writer->failure;
    }
    return false;
}

static bool check_open(const tfpb_record_writer *writer, tfpb_error *error) {
    return report(writer, error) &&
           (!writer->is_finished ||
            tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the record writer is finished"));
}

static bool put(tfpb_record_writer *writer, const void *data, size_t size) {
    if (size == 0) {
        return true;
    }
    return writer->deflater ? tfpb_deflater_write(writer->deflater, data, size, &writer->failure)
                            : tfpb_output_write(writer->output, data, size, &writer->failure);
}

static bool grow_buffer(tfpb_record_writer *writer, size_t size) {
    size_t doubled = writer->buffer.len <= TFPB_MAX_SIZE / 2 ? 2 * writer->buffer.len : 0;
    size = size > doubled ? size : doubled;
    uint8_t *data = tfpb_arena_alloc(writer->arena, size);
    if (data) {
        writer->buffer = (ProtobufCBinaryData){.len = size, .data = data};
    }
    return data != NULL;
}

static bool check_options(tfpb_output output, tfpb_record_write_options options,
                          tfpb_error *error) {
    if (!output.write) {
        return fail_null(error, "the output");
    }
    if (options.level < 0 || options.level > MAX_LEVEL) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT,
                              "the compression level is %d, not 1 to %d", options.level, MAX_LEVEL);
    }
    return tfpb_compression_check(options.compression, error);
}

static bool set_up(tfpb_record_writer *writer, tfpb_record_write_options options) {
    tfpb_crc32c_init(&writer->crc);
    if (options.compression == TFPB_COMPRESSION_GZIP ||
        options.compression == TFPB_COMPRESSION_ZLIB) {
        writer->deflater =
            tfpb_deflater_new(writer->arena, writer->output, options.compression, options.level);
        if (!writer->deflater) {
            return false;
        }
    }
    return grow_buffer(writer, FIRST_CAPACITY);
}

tfpb_record_writer *tfpb_record_writer_new(tfpb_arena *arena, tfpb_output output,
                                           const tfpb_record_write_options *options,
                                           tfpb_error *error) {
    tfpb_record_write_options given = options ? *options : (tfpb_record_write_options){0};
    if (!check_options(output, given, error)) {
        return NULL;
    }
    tfpb_record_writer *writer = tfpb_arena_alloc(arena, sizeof *writer);
    if (writer) {
        *writer = (tfpb_record_writer){.arena = arena, .output = output};
    }
    if (!writer || !set_up(writer, given)) {
        fail_memory(error);
        return NULL;
    }
    tfpb_error_clear(error);
    return writer;
}

bool tfpb_record_write(tfpb_record_writer *writer, const void *data, size_t size,
                       tfpb_error *error) {
    if (!check_open(writer, error)) {
        return false;
    }
    if (!data && size > 0) {
        return fail_null(error, "the record's data");
    }
    if (size > TFPB_MAX_SIZE) {
        return tfpb_error_set(error, TFPB_ERROR_SIZE,
                              "%zu bytes are past the limit of %zu for a record", size,
                              TFPB_MAX_SIZE);
    }
    uint8_t header[TFPB_RECORD_HEADER_SIZE] = {0};
    uint8_t footer[TFPB_RECORD_CHECKSUM_SIZE];
    store_le32(header, (uint32_t)size);
    store_le32(header + TFPB_RECORD_LENGTH_SIZE,
               tfpb_record_checksum(&writer->crc, header, TFPB_RECORD_LENGTH_SIZE));
    store_le32(footer, tfpb_record_checksum(&writer->crc, data, size));
    bool written = put(writer, header, sizeof header) && put(writer, data, size) &&
                   put(writer, footer, sizeof footer);
    return written || report(writer, error);
}

bool tfpb_record_write_message(tfpb_arena *arena, const tfpb_type *type, const void *message,
                               tfpb_record_writer *writer, const tfpb_serialize_options *options,
                               tfpb_error *error) {
    if (!check_open(writer, error)) {
        return false;
    }
    size_t size = 0;
    while (!tfpb_serialize_to(arena, type, message, writer->buffer.data, writer->buffer.len, &size,
                              options, error)) {
        if (size <= writer->buffer.len || size > TFPB_MAX_SIZE) {
            return false;
        }
        if (!grow_buffer(writer, size)) {
            return fail_memory(error);
        }
    }
    return tfpb_record_write(writer, writer->buffer.data, size, error);
}

/* Empties the deflater with `drain`, and then stdio's buffer. */
static bool push_out(tfpb_record_writer *writer, bool (*drain)(tfpb_deflater *, tfpb_error *),
                     tfpb_error *error) {
    if (report(writer, error) && !writer->is_finished &&
        (!writer->deflater || drain(writer->deflater, &writer->failure))) {
        FILE *file = tfpb_output_file(writer->output);
        if (file && fflush(file) != 0) {
            tfpb_error_set(&writer->failure, TFPB_ERROR_IO, "cannot write: %s", strerror(errno));
        }
    }
    return report(writer, error);
}

bool tfpb_record_flush(tfpb_record_writer *writer, tfpb_error *error) {
    return push_out(writer, tfpb_deflater_flush, error);
}

bool tfpb_record_finish(tfpb_record_writer *writer, tfpb_error *error) {
    if (!push_out(writer, tfpb_deflater_finish, error)) {
        return false;
    }
    writer->is_finished = true;
    return true;
}
