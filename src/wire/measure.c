#include <tfpb/internal/measure.h>
#include <tfpb/wire.h>

#include "core/string.h"
#include "message/visit.h"
#include "wire/varints.h"

size_t tfpb_step_measure_string(const char *string) {
    return tfpb_string_decoded_size(string, strlen(string));
}

TFPB_INLINE uint64_t measure_values(const char *values, size_t length, ProtobufCType kind) {
    if (tfpb_wire_type_of(kind) != TFPB_WIRE_VARINT) {
        return (uint64_t)length * tfpb_kind_size(kind);
    }
    uint64_t size = 0;
    for (size_t i = 0; i < length; i++) {
        size += tfpb_varint_size(tfpb_load_for_wire(values + i * tfpb_kind_size(kind), kind));
    }
    return size;
}

uint64_t tfpb_step_measure_numbers(const void *message, const tfpb_field *field) {
    size_t length = *tfpb_length(message, field);
    uint64_t tag_size = tfpb_varint_size(tfpb_field_tag(field));
    uint64_t size = TFPB_BY_KIND(measure_values, field->kind, tfpb_array(message, field), length);
    return size + (field->is_packed ? tag_size + tfpb_varint_size(size) : tag_size * length);
}

uint64_t tfpb_step_measure_unknown(const void *message) {
    const ProtobufCMessage *base = message;
    uint64_t size = 0;
    for (size_t i = 0; i < base->n_unknown_fields; i++) {
        const ProtobufCMessageUnknownField *field = &base->unknown_fields[i];
        size += tfpb_varint_size(tfpb_tag(field->tag, TFPB_WIRE_VARINT)) + (uint64_t)field->len;
    }
    return size;
}

size_t tfpb_size(const tfpb_type *type, const void *message, const tfpb_walk_options *options,
                 tfpb_error *error) {
    if (!tfpb_check_message(type, message, error)) {
        return SIZE_MAX;
    }
    tfpb_walk walk = {0};
    uint64_t size = type->steps->measure(&walk, message, tfpb_walk_depth(options), type);
    if (size > TFPB_MAX_SIZE || walk.failure == TFPB_ERROR_SIZE) {
        tfpb_error_set(error, TFPB_ERROR_SIZE, "the message is larger than the limit of 2 GiB - 1");
        return SIZE_MAX;
    }
    return tfpb_walk_end_on(&walk, type, message, NULL, error) ? (size_t)size : SIZE_MAX;
}
