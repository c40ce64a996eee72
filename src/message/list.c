#include <tfpb/list.h>

#include "core/array.h"
#include "message/value.h"

static bool is_list_in(const void *message, const tfpb_field *field) {
    return tfpb_field_is_in(message, field) && field->form == TFPB_REPEATED;
}

size_t tfpb_list_count(const void *message, const tfpb_field *field) {
    return is_list_in(message, field) ? *tfpb_length(message, field) : 0;
}

bool tfpb_list_get(const void *message, const tfpb_field *field, size_t index, tfpb_value *value) {
    if (index >= tfpb_list_count(message, field)) {
        return false;
    }
    if (value) {
        *value = tfpb_load_value(tfpb_element(message, field, index), field);
    }
    return true;
}

const void *tfpb_list_get_pointer(const void *message, const tfpb_field *field, size_t index) {
    tfpb_value value;
    bool is_found = tfpb_list_get(message, field, index, &value);
    return is_found && tfpb_kind_is_pointer(field->kind) ? value.message : NULL;
}

bool tfpb_list_get_element(const void *message, const tfpb_field *field, size_t index,
                           void *element) {
    tfpb_value value;
    bool is_found = tfpb_list_get(message, field, index, &value);
    if (is_found && element) {
        tfpb_move_value(element, &value, field);
    }
    return is_found;
}

void *tfpb_list_mut(tfpb_arena *arena, void *message, const tfpb_field *field, size_t index) {
    if (index >= tfpb_list_count(message, field) || !field->message_type) {
        return NULL;
    }
    return tfpb_message_in(arena, tfpb_element(message, field, index), field);
}

bool tfpb_list_set(tfpb_arena *arena, void *message, const tfpb_field *field, size_t index,
                   tfpb_value value) {
    if (index >= tfpb_list_count(message, field) || !tfpb_own_value(arena, field, &value)) {
        return false;
    }
    tfpb_move_value(tfpb_element(message, field, index), &value, field);
    return true;
}

static bool may_insert(const tfpb_arena *arena, const void *message, const tfpb_field *field,
                       size_t index) {
    return arena && is_list_in(message, field) && index <= *tfpb_length(message, field);
}

bool tfpb_list_add(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value value) {
    return may_insert(arena, message, field, 0) && tfpb_own_value(arena, field, &value) &&
           tfpb_build_add(arena, message, field->offset, field->state_offset,
                          tfpb_kind_size(field->kind), value);
}

void *tfpb_list_add_new(tfpb_arena *arena, void *message, const tfpb_field *field) {
    if (!may_insert(arena, message, field, 0) || !field->message_type) {
        return NULL;
    }
    return tfpb_build_add_pointer(arena, message, field->offset, field->state_offset,
                                  tfpb_allocate_message(arena, field->message_type));
}

static void move_last_to(void *message, const tfpb_field *field, size_t index) {
    char *last = tfpb_element(message, field, *tfpb_length(message, field) - 1);
    char *slot = tfpb_element(message, field, index);
    tfpb_value value = tfpb_bytes_value(NULL, 0);
    tfpb_move_value(&value, last, field);
    memmove(slot + tfpb_kind_size(field->kind), slot, (size_t)(last - slot));
    tfpb_move_value(slot, &value, field);
}

bool tfpb_list_insert(tfpb_arena *arena, void *message, const tfpb_field *field, size_t index,
                      tfpb_value value) {
    if (!may_insert(arena, message, field, index) || !tfpb_list_add(arena, message, field, value)) {
        return false;
    }
    move_last_to(message, field, index);
    return true;
}

void *tfpb_list_insert_new(tfpb_arena *arena, void *message, const tfpb_field *field,
                           size_t index) {
    void *child =
        may_insert(arena, message, field, index) ? tfpb_list_add_new(arena, message, field) : NULL;
    if (child) {
        move_last_to(message, field, index);
    }
    return child;
}

bool tfpb_list_add_many(tfpb_arena *arena, void *message, const tfpb_field *field,
                        const void *elements, size_t count) {
    if (!may_insert(arena, message, field, 0) || (!elements && count > 0)) {
        return false;
    }
    size_t first = *tfpb_length(message, field);
    if (!tfpb_list_adopt(arena, message, field, elements, count)) {
        return false;
    }
    /* The new elements stay out of the list until each has its own content. */
    *tfpb_length(message, field) = first;
    for (size_t i = first; !tfpb_kind_is_number(field->kind) && i < first + count; i++) {
        tfpb_value value = tfpb_bytes_value(NULL, 0);
        tfpb_move_value(&value, tfpb_element(message, field, i), field);
        if (!tfpb_own_value(arena, field, &value)) {
            return false;
        }
        tfpb_move_value(tfpb_element(message, field, i), &value, field);
    }
    *tfpb_length(message, field) = first + count;
    return true;
}

bool tfpb_list_remove(void *message, const tfpb_field *field, size_t index) {
    if (index >= tfpb_list_count(message, field)) {
        return false;
    }
    size_t after = --*tfpb_length(message, field) - index;
    memmove(tfpb_element(message, field, index), tfpb_element(message, field, index + 1),
            after * tfpb_kind_size(field->kind));
    return true;
}

bool tfpb_list_reserve(tfpb_arena *arena, void *message, const tfpb_field *field, size_t capacity) {
    if (!may_insert(arena, message, field, 0)) {
        return false;
    }
    size_t length = *tfpb_length(message, field);
    return capacity <= length || tfpb_array_reserve(arena, tfpb_slot(message, field),
                                                    tfpb_kind_size(field->kind), length, capacity);
}

void *tfpb_list_take(void *message, const tfpb_field *field, size_t *count) {
    if (count) {
        *count = tfpb_list_count(message, field);
    }
    if (!is_list_in(message, field)) {
        return NULL;
    }
    void *array = tfpb_array(message, field);
    tfpb_set_array(message, field, NULL, 0);
    return array;
}
