#include "format/lexical/stack.h"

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
    char *base = tfpb_allocate(stack->scratch, capacity + TFPB_STACK_SLACK);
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
