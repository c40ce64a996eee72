/* A stack of bytes that grows in a scratch arena. */
#ifndef TFPB_FORMAT_LEXICAL_STACK_H
#define TFPB_FORMAT_LEXICAL_STACK_H

#include "core/arena.h"

enum {
    TFPB_STACK_SLACK = 64 /* bytes past a stack's top that may be read */
};

/* Growing moves it, but what it held stays readable at the old address too. */
typedef struct tfpb_stack {
    tfpb_arena *scratch;
    char *base;
    size_t used;
    size_t capacity;
} tfpb_stack;

bool tfpb_stack_grow(tfpb_stack *stack, size_t extra);

/* Room for `size` bytes, which is not 0, above the top. NULL if the scratch arena ran out. */
TFPB_INLINE void *tfpb_stack_reserve(tfpb_stack *stack, size_t size) {
    if (TFPB_UNLIKELY(size > stack->capacity - stack->used) && !tfpb_stack_grow(stack, size)) {
        return NULL;
    }
    return stack->base + stack->used;
}

TFPB_INLINE void *tfpb_stack_push(tfpb_stack *stack, size_t size) {
    void *top = tfpb_stack_reserve(stack, size);
    if (TFPB_LIKELY(top)) {
        stack->used += size;
    }
    return top;
}

/* The slots of a map's entries, by key and with only the last of equal keys, pushed if there are
 * several. Stores their number; if that is not 0, NULL means that the scratch arena ran out. */
const char *tfpb_stack_push_sorted(tfpb_stack *stack, const void *message, const tfpb_field *field,
                                   size_t *count);

#endif
