/* The steps of working out a message's size on the wire. Each returns a field's share. */
#ifndef TFPB_INTERNAL_MEASURE_H
#define TFPB_INTERNAL_MEASURE_H

#include <tfpb/internal/encoding.h>
#include <tfpb/internal/walk.h>

TFPB_STEP size_t tfpb_step_measure_string(const char *string);
TFPB_STEP uint64_t tfpb_step_measure_numbers(const void *message, const tfpb_field *field);
TFPB_STEP uint64_t tfpb_step_measure_unknown(const void *message);

TFPB_INLINE uint64_t tfpb_measure_number(const void *message, const tfpb_field *field) {
    if (!tfpb_has_number(message, field)) {
        return 0;
    }
    size_t size = tfpb_kind_size(field->kind);
    if (tfpb_wire_type_of(field->kind) == TFPB_WIRE_VARINT) {
        size = tfpb_varint_size(tfpb_load_for_wire(tfpb_slot(message, field), field->kind));
    }
    return tfpb_varint_size(tfpb_field_tag(field)) + size;
}

TFPB_INLINE uint64_t tfpb_measure_content(tfpb_walk *walk, const void *slot,
                                          const tfpb_field *field, int depth) {
    uint64_t size = 0;
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        size = tfpb_step_measure_string(tfpb_load_string(slot));
    } else if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        size = ((const ProtobufCBinaryData *)slot)->len;
    } else if (tfpb_walk_enter(walk, field, tfpb_load_message(slot, field), depth)) {
        size = field->message_type->steps->measure(walk, tfpb_load_message(slot, field), depth - 1,
                                                   field->message_type);
    }
    /* Stopping here bounds the time for a message that shares its parts many times over. */
    if (TFPB_UNLIKELY(size > TFPB_MAX_SIZE)) {
        walk->failure = TFPB_ERROR_SIZE;
    }
    return tfpb_varint_size(tfpb_field_tag(field)) + tfpb_varint_size(size) + size;
}

TFPB_INLINE uint64_t tfpb_measure_delimited(tfpb_walk *walk, const void *message,
                                            const tfpb_field *field, int depth) {
    if (!tfpb_has_delimited(message, field)) {
        return 0;
    }
    return tfpb_measure_content(walk, tfpb_slot(message, field), field, depth);
}

TFPB_INLINE uint64_t tfpb_measure_number_list(const void *message, const tfpb_field *field) {
    return *tfpb_length(message, field)
               ? tfpb_step_measure_numbers(message, tfpb_table_entry(field))
               : 0;
}

TFPB_INLINE uint64_t tfpb_measure_delimited_list(tfpb_walk *walk, const void *message,
                                                 const tfpb_field *field, int depth) {
    uint64_t size = 0;
    for (size_t i = 0; i < *tfpb_length(message, field) && size <= TFPB_MAX_SIZE; i++) {
        size += tfpb_measure_content(walk, tfpb_element(message, field, i), field, depth);
    }
    return size;
}

TFPB_INLINE uint64_t tfpb_measure_unknown(const void *message, const tfpb_type *type) {
    return tfpb_keeps_unknown(message, type) ? tfpb_step_measure_unknown(message) : 0;
}

#endif
