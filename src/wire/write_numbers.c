/* Writing long varints and lists of numbers. */
#include "wire/varints.h"
#include "wire/writer.h"

uint8_t *tfpb_step_put_long_varint(uint8_t *front, uint64_t value) {
    return tfpb_put_long_varint(front, value);
}

static uint8_t *write_packed(tfpb_writer *writer, uint8_t *front, const char *values, size_t length,
                             ProtobufCType kind) {
    if (tfpb_wire_type_of(kind) == TFPB_WIRE_VARINT) {
        front = TFPB_FASTEST(tfpb_encode, kind)(writer->begin, front, values, length, kind);
        return front ? front : tfpb_writer_fail(writer, TFPB_ERROR_SIZE);
    }
    size_t size = length * tfpb_kind_size(kind);
    front = tfpb_step_write_bytes(writer, front, values, size);
    tfpb_swap_fixed(front, writer->walk.failure ? 0 : size, kind);
    return front;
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
