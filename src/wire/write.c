/* The writing steps that are too long to inline, other than for strings and numbers. */
#include "core/encoded.h"
#include "core/map.h"
#include "wire/writer.h"

uint8_t *tfpb_step_write_exactly(tfpb_writer *writer, uint8_t *front, uint32_t tag,
                                 uint64_t number) {
    uint8_t bytes[TFPB_WRITE_SLACK];
    uint8_t *end = bytes + sizeof bytes;
    uint8_t *start = tfpb_put_tagged(end, tag, number);
    return tfpb_write_raw(writer, front, start, (size_t)(end - start));
}

uint8_t *tfpb_step_write_bytes(tfpb_writer *writer, uint8_t *front, uint32_t tag,
                               const ProtobufCBinaryData *bytes) {
    front = tfpb_write_raw(writer, front, bytes->data, bytes->len);
    return tfpb_write_length(writer, front, tag, bytes->len);
}

uint8_t *tfpb_step_write_sorted_map(tfpb_writer *writer, uint8_t *front, const void *message,
                                    const tfpb_field *field, int depth) {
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

uint8_t *tfpb_step_write_unknown(tfpb_writer *writer, uint8_t *front, const void *message) {
    const ProtobufCMessage *base = message;
    for (size_t i = base->n_unknown_fields; i-- > 0;) {
        const ProtobufCMessageUnknownField *field = &base->unknown_fields[i];
        uint32_t tag = tfpb_tag(field->tag, (tfpb_wire_type)field->wire_type);
        size_t size = tfpb_varint_size(tag);
        front = tfpb_write_raw(writer, front, field->data, field->len);
        if (size > tfpb_write_room(writer, front)) {
            return tfpb_writer_fail(writer, TFPB_ERROR_SIZE);
        }
        front -= size;
        tfpb_encode_varint(front, tag);
    }
    return front;
}
