#include <inttypes.h>
#include <tfpb/stream.h>

#include "core/checks.h"
#include "core/encoded.h"
#include "core/io.h"

/* The input is in scratch memory, so nothing may point into it. */
static void *parse_and_end(tfpb_arena *arena, tfpb_arena *scratch, const tfpb_type *type,
                           ProtobufCBinaryData bytes, const tfpb_parse_options *options,
                           tfpb_error *error) {
    tfpb_parse_options copying = {.max_depth = options ? options->max_depth : 0};
    void *message =
        bytes.data ? tfpb_parse(arena, type, bytes.data, bytes.len, &copying, error) : NULL;
    tfpb_scratch_end(scratch, arena);
    return message;
}

void *tfpb_read(tfpb_arena *arena, const tfpb_type *type, tfpb_input input,
                const tfpb_parse_options *options, tfpb_error *error) {
    if (!tfpb_check_input(arena, type, NULL, 0, error)) {
        return NULL;
    }
    tfpb_scratch memory;
    tfpb_arena *scratch = tfpb_scratch_begin(&memory, arena);
    return parse_and_end(arena, scratch, type, tfpb_input_read_all(scratch, input, error), options,
                         error);
}

/* A byte at a time, so as to take nothing that belongs to the next reader. */
static bool read_length(tfpb_input input, size_t *length, tfpb_error *error) {
    uint8_t bytes[TFPB_MAX_VARINT_SIZE];
    size_t size = 0;
    size_t count;
    do {
        if (!tfpb_input_read(input, &bytes[size], 1, &count, error)) {
            return false;
        }
        size += count;
    } while (count > 0 && size < sizeof bytes && bytes[size - 1] >= 0x80);
    if (size == 0) {
        return tfpb_fail(error, TFPB_END);
    }
    tfpb_reader reader = tfpb_reader_of(bytes, size);
    uint64_t value;
    if (!tfpb_read_varint(&reader, &value)) {
        return tfpb_error_set(error, reader.failure, "the record's length: %s", reader.reason);
    }
    *length = (size_t)value;
    return value <= TFPB_MAX_SIZE ||
           tfpb_error_set(error, TFPB_ERROR_SIZE,
                          "the record claims %" PRIu64 " bytes, and the limit is 2 GiB - 1", value);
}

void *tfpb_read_delimited(tfpb_arena *arena, const tfpb_type *type, tfpb_input input,
                          const tfpb_parse_options *options, tfpb_error *error) {
    enum {
        TRUSTED_LENGTH = 1 << 20
    };
    size_t length = 0;
    if (!tfpb_check_input(arena, type, NULL, 0, error) || !read_length(input, &length, error)) {
        return NULL;
    }
    tfpb_scratch memory;
    tfpb_arena *scratch = tfpb_scratch_begin(&memory, arena);
    ProtobufCBinaryData bytes =
        tfpb_input_read_up_to(scratch, input, length, TRUSTED_LENGTH, error);
    if (bytes.data && bytes.len < length) {
        tfpb_error_set(error, TFPB_ERROR_TRUNCATED, "the record ends after %zu of its %zu bytes",
                       bytes.len, length);
        if (error) {
            error->offset = bytes.len;
        }
        bytes.data = NULL;
    }
    return parse_and_end(arena, scratch, type, bytes, options, error);
}

static bool write_message(tfpb_arena *arena, const tfpb_type *type, const void *message,
                          tfpb_output output, bool is_delimited,
                          const tfpb_serialize_options *options, tfpb_error *error) {
    if (!tfpb_check_whole(arena, type, message, error)) {
        return false;
    }
    tfpb_scratch memory;
    tfpb_arena *scratch = tfpb_scratch_begin(&memory, arena);
    ProtobufCBinaryData bytes = tfpb_serialize(scratch, type, message, options, error);
    uint8_t length[TFPB_MAX_VARINT_SIZE];
    size_t length_size =
        is_delimited ? (size_t)(tfpb_encode_varint(length, bytes.len) - length) : 0;
    bool is_written = bytes.data && tfpb_output_write(output, length, length_size, error) &&
                      tfpb_output_write(output, bytes.data, bytes.len, error);
    tfpb_arena_free(scratch);
    return is_written;
}

bool tfpb_write(tfpb_arena *arena, const tfpb_type *type, const void *message, tfpb_output output,
                const tfpb_serialize_options *options, tfpb_error *error) {
    return write_message(arena, type, message, output, false, options, error);
}

bool tfpb_write_delimited(tfpb_arena *arena, const tfpb_type *type, const void *message,
                          tfpb_output output, const tfpb_serialize_options *options,
                          tfpb_error *error) {
    return write_message(arena, type, message, output, true, options, error);
}
