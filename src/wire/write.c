/* The writing steps that are too long to inline, other than for strings and numbers. */
#include "core/encoded.h"
#include "core/map_order.h"
#include "core/mark.h"
#include "message/unknown_order.h"
#include "wire/writer.h"

enum {
    SMALLEST_GAP = 1 << 15
};

uint8_t *tfpb_step_write_exactly(tfpb_writer *writer, uint8_t *front, uint32_t tag,
                                 uint64_t number) {
    uint8_t bytes[TFPB_WRITE_SLACK];
    uint8_t *end = bytes + sizeof bytes;
    uint8_t *start = tfpb_put_tagged(end, tag, number);
    return tfpb_step_write_bytes(writer, front, start, (size_t)(end - start));
}

uint8_t *tfpb_step_write_bytes(tfpb_writer *writer, uint8_t *front, const void *data, size_t size) {
    if (TFPB_UNLIKELY(size > tfpb_write_room(writer, front))) {
        return tfpb_writer_fail(writer, TFPB_ERROR_SIZE);
    }
    /* A big-endian machine puts numbers in the wire's byte order where they were copied to. */
    if (TFPB_UNLIKELY(size >= SMALLEST_GAP) && writer->first_gap && TFPB_IS_LITTLE_ENDIAN) {
        *writer->first_gap =
            memcpy(front - size, &(tfpb_gap){*writer->first_gap, data, size}, sizeof(tfpb_gap));
    } else {
        tfpb_copy(front - size, data, size);
    }
    return front - size;
}

uint8_t *tfpb_step_write_sorted_map(tfpb_writer *writer, uint8_t *front, const void *message,
                                    const tfpb_field *field, int depth) {
    if (!tfpb_walk_enter_all(&writer->walk, message, field)) {
        return front;
    }
    tfpb_arena *scratch = tfpb_walk_scratch(&writer->walk);
    tfpb_arena_space mark = scratch->space;
    size_t count;
    const void **entries = tfpb_map_sorted_copy(scratch, message, field, &count);
    if (!entries) {
        return tfpb_writer_fail(writer, TFPB_ERROR_MEMORY);
    }
    while (count > 0) {
        front = tfpb_write_content(writer, front, &entries[--count], field, depth);
    }
    tfpb_scratch_rewind(scratch, mark);
    return front;
}

static uint8_t *write_tag(tfpb_writer *writer, uint8_t *front, uint32_t tag) {
    uint8_t bytes[TFPB_MAX_TAG_SIZE];
    return tfpb_step_write_bytes(writer, front, bytes,
                                 (size_t)(tfpb_encode_varint(bytes, tag) - bytes));
}

static uint8_t *write_in_order(tfpb_writer *writer, uint8_t *front, tfpb_unknown_order order) {
    if (!order.ranks) {
        return tfpb_writer_fail(writer, TFPB_ERROR_MEMORY);
    }
    for (tfpb_unknown_field field; tfpb_unknown_order_next(&order, &field);) {
        uint32_t tag = tfpb_tag(field.number, field.wire_type);
        if (field.wire_type == TFPB_WIRE_GROUP) {
            front = write_tag(writer, front, tfpb_tag(field.number, TFPB_WIRE_GROUP_END));
            front = write_in_order(writer, front, tfpb_unknown_order_of(order.walk, NULL, &field));
            front = write_tag(writer, front, tag);
        } else {
            front = tfpb_step_write_bytes(writer, front, field.data, field.size);
            front = tfpb_step_write_exactly(writer, front, tag, field.value + field.size);
        }
    }
    return front;
}

uint8_t *tfpb_step_write_extras(tfpb_writer *writer, uint8_t *front, const void *message,
                                const tfpb_type *type) {
    if (tfpb_get_mark(message)) {
        return tfpb_writer_fail(writer, TFPB_ERROR_ARGUMENT);
    }
    if (!tfpb_keeps_unknown(message, type)) {
        return front;
    }
    if (writer->canonical) {
        tfpb_arena_space mark = tfpb_walk_scratch(&writer->walk)->space;
        front = write_in_order(writer, front, tfpb_unknown_order_of(&writer->walk, message, NULL));
        tfpb_scratch_rewind(tfpb_walk_scratch(&writer->walk), mark);
        return front;
    }
    const ProtobufCMessage *base = message;
    for (size_t i = base->n_unknown_fields; i-- > 0;) {
        const ProtobufCMessageUnknownField *field = &base->unknown_fields[i];
        front = tfpb_step_write_bytes(writer, front, field->data, field->len);
        front = write_tag(writer, front, tfpb_tag(field->tag, (tfpb_wire_type)field->wire_type));
    }
    return front;
}
