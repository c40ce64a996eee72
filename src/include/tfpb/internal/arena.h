/* How the arena hands out memory.
 *
 * The headers in this folder are for generated code and the library, not for programs. A generated
 * function lists a message's fields and hands each to a step here. The steps are always inlined,
 * so a field's constant table entry leaves only the code that the field needs. */
#ifndef TFPB_INTERNAL_ARENA_H
#define TFPB_INTERNAL_ARENA_H

#include <string.h>
#include <tfpb/arena.h>

#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) /* where it takes minutes to compile   \
                                                             */
#define TFPB_INLINE static inline __attribute__((always_inline))
#else
#define TFPB_INLINE static inline
#endif
#define TFPB_STEP __attribute__((visibility("default")))
#define TFPB_NOINLINE __attribute__((noinline))
#define TFPB_COLD __attribute__((cold))
#define TFPB_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TFPB_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* The free part of an arena's current block, and the arena's first member. Both ends are aligned
 * to TFPB_GRAIN. */
typedef struct tfpb_arena_space {
    char *next;
    char *end;
} tfpb_arena_space;

/* What is known of the memory at an address. The arena's second member is one of these, for the
 * array that last got a single element. */
typedef struct tfpb_address {
    const void *key;
    void *data;
    uint64_t size;
} tfpb_address;

enum {
    TFPB_GRAIN = 8
};

TFPB_STEP void *tfpb_step_allocate_block(tfpb_arena *arena, size_t size);

TFPB_INLINE tfpb_arena_space *tfpb_space(tfpb_arena *arena) {
    return (tfpb_arena_space *)(void *)arena;
}

TFPB_INLINE size_t tfpb_room(tfpb_arena *arena) {
    return (size_t)(tfpb_space(arena)->end - tfpb_space(arena)->next);
}

TFPB_INLINE size_t tfpb_round_to_grain(size_t size) {
    return (size + TFPB_GRAIN - 1) & ~(size_t)(TFPB_GRAIN - 1);
}

/* Lets the compiler drop its caller's test. */
TFPB_INLINE char *tfpb_not_null(char *pointer) {
    return pointer ? pointer : (__builtin_unreachable(), pointer);
}

/* The caller has seen that there is room. */
TFPB_INLINE void *tfpb_bump(tfpb_arena *arena, size_t size) {
    char *start = tfpb_not_null(tfpb_space(arena)->next);
    tfpb_space(arena)->next = start + tfpb_round_to_grain(size);
    return start;
}

/* NULL if the arena, which is not NULL, ran out. */
TFPB_INLINE void *tfpb_allocate(tfpb_arena *arena, size_t size) {
    if (TFPB_UNLIKELY(size > tfpb_room(arena))) {
        return tfpb_step_allocate_block(arena, size);
    }
    return tfpb_bump(arena, size);
}

TFPB_INLINE void *tfpb_allocate_copy(tfpb_arena *arena, const void *data, size_t size) {
    void *copy = tfpb_allocate(arena, size);
    if (TFPB_LIKELY(copy)) {
        memcpy(copy, data, size);
    }
    return copy;
}

TFPB_INLINE void *tfpb_load_pointer(const void *slot) {
    void *pointer;
    memcpy(&pointer, slot, sizeof pointer);
    return pointer;
}

TFPB_INLINE void tfpb_store_pointer(void *slot, const void *pointer) {
    memcpy(slot, &pointer, sizeof pointer);
}

#endif
