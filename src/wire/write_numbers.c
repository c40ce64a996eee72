/* Writing varints and lists of numbers, without a branch on each varint's length. */
#include "wire/writer.h"

/* Writes a value below 2^56 as one word whose last byte comes just before the front. */
TFPB_INLINE uint8_t *put_short_varint(uint8_t *front, uint64_t value) {
    size_t size = tfpb_varint_size(value);
    uint64_t septets = tfpb_spread_septets(value) << (64 - 8 * size);
    tfpb_store_le64(front - 8, septets | TFPB_CONTINUATION_BITS >> 8);
    return front - size;
}

/* Any value: its top byte or two, if it has them, and then its first eight or fewer. */
TFPB_INLINE uint8_t *put_any_varint(uint8_t *front, uint64_t value) {
    size_t size = tfpb_varint_size(value);
    size_t top_size = size > 8 ? size - 8 : 0;
    uint8_t top = (uint8_t)(value >> 56);
    front[-1] = top < 0x80 ? top : 1;
    front[-2] = top;
    uint64_t septets = tfpb_spread_septets(value) << (64 - 8 * (size - top_size));
    tfpb_store_le64(front - top_size - 8,
                    septets | TFPB_CONTINUATION_BITS >> 8 | (uint64_t)(top != 0) << 63);
    return front - size;
}

uint8_t *tfpb_step_put_long_varint(uint8_t *front, uint64_t value) {
    return value >> 56 ? put_any_varint(front, value) : put_short_varint(front, value);
}

enum {
    GROUP = 16,
    GROUP_ROOM = (GROUP + 1) * TFPB_MAX_VARINT_SIZE,
};

/* Writes the last `count` values before `end`, into room that the caller has checked. */
TFPB_INLINE uint8_t *put_group(uint8_t *front, const char *end, size_t count, ProtobufCType kind) {
    size_t width = tfpb_kind_size(kind);
    uint64_t all_bits = 0;
    for (size_t i = 1; i <= count; i++) {
        all_bits |= tfpb_load_for_wire(end - i * width, kind);
    }
    if (all_bits < 0x80) {
        for (size_t i = 1; i <= count; i++) {
            *--front = (uint8_t)tfpb_load_for_wire(end - i * width, kind);
        }
    } else if (all_bits >> 56 == 0) {
        for (size_t i = 1; i <= count; i++) {
            front = put_short_varint(front, tfpb_load_for_wire(end - i * width, kind));
        }
    } else {
        for (size_t i = 1; i <= count; i++) {
            front = put_any_varint(front, tfpb_load_for_wire(end - i * width, kind));
        }
    }
    return front;
}

/* Near the start of the buffer, a group goes by way of the stack. */
static __attribute__((noinline)) uint8_t *write_group_exactly(tfpb_writer *writer, uint8_t *front,
                                                              const char *end, size_t count,
                                                              ProtobufCType kind) {
    uint8_t spare[GROUP_ROOM];
    uint8_t *start = put_group(spare + sizeof spare, end, count, kind);
    return tfpb_write_raw(writer, front, start, (size_t)(spare + sizeof spare - start));
}

TFPB_INLINE uint8_t *write_varints(tfpb_writer *writer, uint8_t *front, const char *values,
                                   size_t length, ProtobufCType kind) {
    while (length > 0 && !writer->walk.failure) {
        size_t count = length < GROUP ? length : GROUP;
        const char *end = values + length * tfpb_kind_size(kind);
        front = tfpb_write_room(writer, front) >= GROUP_ROOM
                    ? put_group(front, end, count, kind)
                    : write_group_exactly(writer, front, end, count, kind);
        length -= count;
    }
    return front;
}

static uint8_t *write_fixed(tfpb_writer *writer, uint8_t *front, const char *values, size_t length,
                            ProtobufCType kind) {
    size_t width = tfpb_kind_size(kind);
    if (TFPB_IS_LITTLE_ENDIAN) {
        return tfpb_write_raw(writer, front, values, length * width);
    }
    while (length > 0) {
        uint8_t bytes[sizeof(uint64_t)];
        tfpb_store_le64(bytes, tfpb_load_bits(values + --length * width, kind));
        front = tfpb_write_raw(writer, front, bytes, width);
    }
    return front;
}

/* Each case gets a loop of its own, with the kind as a constant. */
static uint8_t *write_packed(tfpb_writer *writer, uint8_t *front, const char *values, size_t length,
                             ProtobufCType kind) {
    switch (kind) {
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_ENUM:
        return write_varints(writer, front, values, length, PROTOBUF_C_TYPE_INT32);
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_UINT64:
        return write_varints(writer, front, values, length, PROTOBUF_C_TYPE_UINT64);
    case PROTOBUF_C_TYPE_UINT32:
        return write_varints(writer, front, values, length, PROTOBUF_C_TYPE_UINT32);
    case PROTOBUF_C_TYPE_BOOL:
        return write_varints(writer, front, values, length, PROTOBUF_C_TYPE_BOOL);
    case PROTOBUF_C_TYPE_SINT32:
    case PROTOBUF_C_TYPE_SINT64:
        return write_varints(writer, front, values, length, kind);
    default:
        return write_fixed(writer, front, values, length, kind);
    }
}

uint8_t *tfpb_step_write_numbers(tfpb_writer *writer, uint8_t *front, const void *message,
                                 const tfpb_field *field) {
    size_t length = *tfpb_length(message, field);
    if (field->is_packed) {
        uint8_t *start =
            write_packed(writer, front, tfpb_array(message, field), length, field->kind);
        return tfpb_write_length(writer, start, tfpb_tag(field->number, TFPB_WIRE_BYTES),
                                 (size_t)(front - start));
    }
    while (length > 0) {
        uint64_t number = tfpb_load_for_wire(tfpb_element(message, field, --length), field->kind);
        front = tfpb_write_tagged(writer, front, tfpb_field_tag(field), number);
    }
    return front;
}
