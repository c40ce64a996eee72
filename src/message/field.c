#include <tfpb/field.h>
#include <tfpb/message.h>

#include "message/value.h"

static bool is_singular_in(const void *message, const tfpb_field *field) {
    return tfpb_field_is_in(message, field) && !tfpb_is_list_or_map(field);
}

static tfpb_value default_of(const tfpb_field *field) {
    const void *empty = field->owner->default_instance;
    const void *declared =
        tfpb_has_layout(field->owner, empty) ? tfpb_declared_default(empty, field) : NULL;
    tfpb_value value = tfpb_bytes_value(NULL, 0);
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        value.string = declared;
    } else if (declared) {
        tfpb_move_value(&value, declared, field);
    } else if (field->enum_type) {
        value.int32 = field->enum_type->default_number;
    }
    return tfpb_load_value(&value, field);
}

bool tfpb_has(const void *message, const tfpb_field *field) {
    return tfpb_field_is_in(message, field) && tfpb_is_set(message, field);
}

tfpb_value tfpb_get(const void *message, const tfpb_field *field) {
    if (!field || tfpb_is_list_or_map(field)) {
        return tfpb_bytes_value(NULL, 0);
    }
    return tfpb_has(message, field) ? tfpb_load_value(tfpb_slot(message, field), field)
                                    : default_of(field);
}

bool tfpb_set(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value value) {
    if (!is_singular_in(message, field)) {
        return tfpb_mark(message, field, TFPB_BAD_FIELD);
    }
    return tfpb_take_value(arena, message, field, field, &value) &&
           (tfpb_build_set(arena, message, field, value) ||
            tfpb_mark(message, field, TFPB_ERROR_MEMORY));
}

void *tfpb_mut(tfpb_arena *arena, void *message, const tfpb_field *field) {
    if (!is_singular_in(message, field) || !field->message_type) {
        tfpb_mark(message, field, TFPB_BAD_FIELD);
        return NULL;
    }
    return tfpb_built(message, field,
                      tfpb_build_mut(arena, message, field, field->message_type->size));
}

bool tfpb_merge_field(tfpb_arena *arena, void *message, const tfpb_field *field,
                      const void *source) {
    if (!tfpb_has(message, field)) {
        return tfpb_set(arena, message, field, tfpb_message_value(source));
    }
    void *child = tfpb_mut(arena, message, field);
    return child && tfpb_merge(arena, field->message_type, child, source, NULL, NULL);
}

tfpb_value tfpb_take(void *message, const tfpb_field *field) {
    tfpb_value value = tfpb_get(message, field);
    if (field && field->message_type && value.message == field->message_type->default_instance) {
        value.message = NULL;
    }
    if (is_singular_in(message, field)) {
        tfpb_clear_field(message, field);
    }
    return value;
}

void tfpb_clear_field(void *message, const tfpb_field *field) {
    if (!tfpb_field_is_in(message, field)) {
        return;
    }
    if (tfpb_is_list_or_map(field)) {
        tfpb_set_array(message, field, NULL, 0);
    } else if (!field->oneof) {
        const void *string = tfpb_declared_default(message, field);
        const void *unset = tfpb_slot(field->owner->default_instance, field);
        tfpb_move_value(tfpb_slot(message, field),
                        field->kind == PROTOBUF_C_TYPE_STRING ? &string : unset, field);
        if (field->state_offset) {
            *tfpb_state(message, field) = 0;
        }
    } else if (tfpb_is_flagged(message, field)) {
        tfpb_clear_oneof(message, field->oneof);
    }
}

const tfpb_field *tfpb_which_oneof(const void *message, const tfpb_oneof *oneof) {
    if (!oneof || !tfpb_is_a(oneof->owner, message)) {
        return NULL;
    }
    const tfpb_field *field = tfpb_find_field_by_number(oneof->owner, *tfpb_case(message, oneof));
    return field && field->oneof == oneof ? field : NULL;
}

const char *tfpb_oneof_case_name(const void *message, const tfpb_oneof *oneof) {
    const tfpb_field *field = tfpb_which_oneof(message, oneof);
    return field ? field->name : NULL;
}

void tfpb_clear_oneof(void *message, const tfpb_oneof *oneof) {
    if (oneof && tfpb_is_a(oneof->owner, message)) {
        *tfpb_case(message, oneof) = 0;
        memset((char *)message + oneof->union_offset, 0, oneof->union_size);
    }
}

const tfpb_field *tfpb_next_set_field(const tfpb_type *type, const void *message,
                                      const tfpb_field *previous) {
    if (!tfpb_is_a(type, message) || (previous && previous->owner != type)) {
        return NULL;
    }
    for (size_t i = previous ? previous->index + 1 : 0; i < type->field_count; i++) {
        if (tfpb_is_set(message, &type->fields[i])) {
            return &type->fields[i];
        }
    }
    return NULL;
}
