#include <inttypes.h>
#include <tfpb/stream.h>

#include "core/checks.h"
#include "core/encoded.h"
#include "core/io.h"
#include "wire/writer.h"

/* The input is in scratch memory, so nothing may point into it. */
static void *parse_and_end(tfpb_arena *arena, tfpb_arena *scratch, const tfpb_type *type,
                           ProtobufCBinaryData bytes, const tfpb_parse_options *options,
                           tfpb_error *error) {
    tfpb_parse_options copying = options ? *options : (tfpb_parse_options){0};
    copying.alias_bytes = false;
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

static bool write_with_gaps(tfpb_output output, ProtobufCBinaryData bytes, const uint8_t *place,
                            tfpb_error *error) {
    const uint8_t *next = bytes.data;
    for (tfpb_gap gap; place; place = gap.next_gap) {
        memcpy(&gap, place, sizeof gap);
        if (!tfpb_output_write(output, next, (size_t)(place - next), error) ||
            !tfpb_output_write(output, gap.data, gap.size, error)) {
            return false;
        }
        next = place + gap.size;
    }
    return tfpb_output_write(output, next, (size_t)(bytes.data + bytes.len - next), error);
}

static bool write_message(tfpb_arena *arena, const tfpb_type *type, const void *message,
                          tfpb_output output, bool is_delimited,
                          const tfpb_serialize_options *options, tfpb_error *error) {
    if (!tfpb_check_whole(arena, type, message, error)) {
        return false;
    }
    tfpb_scratch memory;
    tfpb_arena *scratch = tfpb_scratch_begin(&memory, arena);
    uint8_t *first_gap;
    ProtobufCBinaryData bytes =
        tfpb_serialize_with_gaps(scratch, type, message, options, &first_gap, error);
    uint8_t length[TFPB_MAX_VARINT_SIZE];
    size_t length_size =
        is_delimited ? (size_t)(tfpb_encode_varint(length, bytes.len) - length) : 0;
    bool is_written = bytes.data && tfpb_output_write(output, length, length_size, error) &&
                      write_with_gaps(output, bytes, first_gap, error);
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
