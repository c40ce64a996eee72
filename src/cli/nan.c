#include "cli/nan.h"

#include <math.h>

static bool is_unusual_nan(ProtobufCType kind, const void *values, size_t index) {
    if (kind == PROTOBUF_C_TYPE_FLOAT) {
        tfpb_value value = tfpb_float32_value(((const float *)values)[index]);
        return isnan(value.float32) && value.uint32 != tfpb_float32_value(NAN).uint32;
    }
    tfpb_value value = tfpb_float64_value(((const double *)values)[index]);
    return isnan(value.float64) && value.uint64 != tfpb_float64_value(NAN).uint64;
}

static const tfpb_field *search_values(const tfpb_field *field, const void *values, size_t count) {
    const tfpb_field *found = NULL;
    for (size_t i = 0; i < count && !found; i++) {
        if (field->message_type) {
            found = find_unusual_nan(field->message_type, ((const void *const *)values)[i]);
        } else if (is_unusual_nan(field->kind, values, i)) {
            found = field;
        }
    }
    return found;
}

static const tfpb_field *search_field(const tfpb_field *field, const char *message) {
    const void *values = message + field->offset;
    if (field->form == TFPB_REPEATED || field->form == TFPB_MAP) {
        return search_values(field, *(const void *const *)values,
                             *(const size_t *)(message + field->state_offset));
    }
    /* Any other field that is not set holds its default, or NULL. */
    bool is_other_member = field->form == TFPB_ONEOF_MEMBER &&
                           *(const uint32_t *)(message + field->state_offset) != field->number;
    return is_other_member ? NULL : search_values(field, values, 1);
}

const tfpb_field *find_unusual_nan(const tfpb_type *type, const void *message) {
    const tfpb_field *found = NULL;
    for (uint32_t i = 0; message && i < type->field_count && !found; i++) {
        const tfpb_field *field = &type->fields[i];
        if (field->message_type || field->kind == PROTOBUF_C_TYPE_FLOAT ||
            field->kind == PROTOBUF_C_TYPE_DOUBLE) {
            found = search_field(field, message);
        }
    }
    return found;
}
