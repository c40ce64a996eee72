#include "format/lexical/stack.h"

#include "core/map_order.h"

enum {
    FIRST_CAPACITY = 512
};

bool tfpb_stack_grow(tfpb_stack *stack, size_t extra) {
    if (extra > SIZE_MAX / 2 - stack->used) {
        return false;
    }
    size_t capacity = stack->capacity ? 2 * stack->capacity : FIRST_CAPACITY;
    if (capacity < stack->used + extra) {
        capacity = stack->used + extra;
    }
    char *base = tfpb_allocate(stack->scratch, capacity);
    if (!base) {
        return false;
    }
    if (stack->used) {
        memcpy(base, stack->base, stack->used);
    }
    stack->base = base;
    stack->capacity = capacity;
    return true;
}

const char *tfpb_stack_push_sorted(tfpb_stack *stack, const void *message, const tfpb_field *field,
                                   size_t *count) {
    *count = *tfpb_length(message, field);
    const char *array = tfpb_array(message, field);
    if (*count <= 1) {
        return array;
    }
    const void **entries = tfpb_stack_push(stack, *count * sizeof *entries);
    if (!entries) {
        return NULL;
    }
    for (size_t i = 0; i < *count; i++) {
        entries[i] = tfpb_load_message(array + i * sizeof *entries, field);
    }
    return tfpb_map_sort(stack->scratch, field, entries, count) ? (const char *)entries : NULL;
}
