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

/* Whether `index`, which may be one `beyond` the last, is in the list. Marks the message if not. */
static inline bool check_place(void *message, const tfpb_field *field, size_t index, bool beyond) {
    if (!is_list_in(message, field)) {
        return tfpb_mark(message, field, TFPB_BAD_FIELD);
    }
    return index < *tfpb_length(message, field) + beyond ||
           tfpb_mark(message, field, TFPB_BAD_INDEX);
}

static inline bool check_holds_messages(void *message, const tfpb_field *field) {
    return field->message_type || tfpb_mark(message, field, TFPB_BAD_FIELD);
}

void *tfpb_list_mut(tfpb_arena *arena, void *message, const tfpb_field *field, size_t index) {
    if (!check_place(message, field, index, false) || !check_holds_messages(message, field)) {
        return NULL;
    }
    void *slot = tfpb_element(message, field, index);
    if (!tfpb_load_pointer(slot)) {
        tfpb_store_pointer(slot, tfpb_new(arena, field->message_type));
    }
    return tfpb_built(message, field, tfpb_load_pointer(slot));
}

static bool store_copy(tfpb_arena *arena, void *message, const tfpb_field *field, size_t index,
                       tfpb_value value) {
    if (!tfpb_take_value(arena, message, field, field, &value) ||
        !tfpb_build_copy(arena, field, &value)) {
        return tfpb_mark(message, field, TFPB_ERROR_MEMORY);
    }
    tfpb_move_value(tfpb_element(message, field, index), &value, field);
    return true;
}

bool tfpb_list_set(tfpb_arena *arena, void *message, const tfpb_field *field, size_t index,
                   tfpb_value value) {
    return check_place(message, field, index, false) &&
           store_copy(arena, message, field, index, value);
}

bool tfpb_list_add(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value value) {
    return check_place(message, field, 0, true) &&
           tfpb_take_value(arena, message, field, field, &value) &&
           (tfpb_build_add(arena, message, field, value) ||
            tfpb_mark(message, field, TFPB_ERROR_MEMORY));
}

void *tfpb_list_add_new(tfpb_arena *arena, void *message, const tfpb_field *field) {
    if (!check_place(message, field, 0, true) || !check_holds_messages(message, field)) {
        return NULL;
    }
    void *child = tfpb_build_new(arena, field->message_type, field->message_type->size);
    return tfpb_built(message, field, tfpb_build_append(arena, message, field, child));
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
    if (!check_place(message, field, index, true) || !tfpb_list_add(arena, message, field, value)) {
        return false;
    }
    move_last_to(message, field, index);
    return true;
}

void *tfpb_list_insert_new(tfpb_arena *arena, void *message, const tfpb_field *field,
                           size_t index) {
    void *child =
        check_place(message, field, index, true) ? tfpb_list_add_new(arena, message, field) : NULL;
    if (child) {
        move_last_to(message, field, index);
    }
    return child;
}

bool tfpb_list_add_many(tfpb_arena *arena, void *message, const tfpb_field *field,
                        const void *elements, size_t count) {
    if (!check_place(message, field, 0, true)) {
        return false;
    }
    if (!elements && count > 0) {
        return tfpb_mark(message, field, TFPB_NULL_DATA);
    }
    size_t first = *tfpb_length(message, field);
    if (!arena || !tfpb_list_adopt(arena, message, field, elements, count)) {
        return tfpb_mark(message, field, TFPB_ERROR_MEMORY);
    }
    /* The new elements stay out of the list until each has its own content. */
    *tfpb_length(message, field) = first;
    for (size_t i = first; !tfpb_kind_is_number(field->kind) && i < first + count; i++) {
        tfpb_value value = {.held = tfpb_kind_of(field->kind)->held};
        tfpb_move_value(&value, tfpb_element(message, field, i), field);
        if (!store_copy(arena, message, field, i, value)) {
            return false;
        }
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
    if (!check_place(message, field, 0, true)) {
        return false;
    }
    size_t length = *tfpb_length(message, field);
    return capacity <= length ||
           (arena && tfpb_array_reserve(arena, tfpb_slot(message, field),
                                        tfpb_kind_size(field->kind), length, capacity));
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
