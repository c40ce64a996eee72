/* Look-ups within one type or enum. */
#include <tfpb/internal/storage.h>

const tfpb_field *tfpb_find_field(const tfpb_type *type, const char *name) {
    for (uint32_t i = 0; type && name && i < type->field_count; i++) {
        if (strcmp(type->fields[i].name, name) == 0) {
            return &type->fields[i];
        }
    }
    return NULL;
}

const tfpb_field *tfpb_find_field_by_number(const tfpb_type *type, uint32_t number) {
    uint32_t low = 0;
    uint32_t high = type ? type->field_count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (type->fields[middle].number == number) {
            return &type->fields[middle];
        }
        if (type->fields[middle].number < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

const tfpb_oneof *tfpb_find_oneof(const tfpb_type *type, const char *name) {
    for (uint32_t i = 0; type && name && i < type->oneof_count; i++) {
        if (strcmp(type->oneofs[i].name, name) == 0) {
            return &type->oneofs[i];
        }
    }
    return NULL;
}

const tfpb_enum_value *tfpb_find_enum_value(const tfpb_enum *type, const char *name,
                                            size_t length) {
    for (uint32_t i = 0; type && name && i < type->value_count; i++) {
        const tfpb_enum_value *value = &type->values[i];
        if (value->name_length == length && memcmp(value->name, name, length) == 0) {
            return value;
        }
    }
    return NULL;
}

const tfpb_enum_value *tfpb_find_enum_value_by_number(const tfpb_enum *type, int32_t number) {
    for (uint32_t i = 0; type && i < type->value_count; i++) {
        if (type->values[i].number == number) {
            return &type->values[i];
        }
    }
    return NULL;
}

const char *tfpb_enum_name(const tfpb_enum *type, int32_t number) {
    const tfpb_enum_value *value = tfpb_find_enum_value_by_number(type, number);
    return value ? value->name : NULL;
}

bool tfpb_enum_number(const tfpb_enum *type, const char *name, void *number) {
    const tfpb_enum_value *value = name ? tfpb_find_enum_value(type, name, strlen(name)) : NULL;
    if (value && number) {
        memcpy(number, &value->number, sizeof value->number);
    }
    return value != NULL;
}

const char *tfpb_kind_name(ProtobufCType kind) {
    return (unsigned)kind <= PROTOBUF_C_TYPE_MESSAGE ? tfpb_kind_of(kind)->name : "unknown";
}
