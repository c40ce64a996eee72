/* An array that grows in an arena. It starts as all zero. */
#ifndef TFPB_CONTAINERS_VECTOR_H
#define TFPB_CONTAINERS_VECTOR_H

#include <string.h>
#include <tfpb/arena.h>

typedef struct tfpb_vector {
    void *data;
    size_t count;
    size_t capacity;
} tfpb_vector;

/* The capacity to grow to for `more` elements. It is no power of two, since arrays of such a size
 * that fill side by side would compete for the same lines of the cache. */
static inline size_t tfpb_vector_next_capacity(const tfpb_vector *vector, size_t more) {
    size_t doubled = 2 * vector->capacity + 20;
    if (more > SIZE_MAX - vector->count) {
        return SIZE_MAX;
    }
    return vector->count + more > doubled ? vector->count + more : doubled;
}

/* Makes room for `more` elements of `size` bytes. False if the arena ran out. */
static inline bool tfpb_vector_reserve(tfpb_arena *arena, tfpb_vector *vector, size_t more,
                                       size_t size) {
    if (vector->capacity - vector->count >= more) {
        return true;
    }
    size_t capacity = tfpb_vector_next_capacity(vector, more);
    void *data = tfpb_arena_alloc_array(arena, capacity, size);
    if (!data) {
        return false;
    }
    if (vector->count > 0) {
        memcpy(data, vector->data, vector->count * size);
    }
    vector->data = data;
    vector->capacity = capacity;
    return true;
}

/* Appends a copy of an element. False if the arena ran out. */
static inline bool tfpb_vector_append(tfpb_arena *arena, tfpb_vector *vector, const void *element,
                                      size_t size) {
    if (!tfpb_vector_reserve(arena, vector, 1, size)) {
        return false;
    }
    memcpy((char *)vector->data + vector->count++ * size, element, size);
    return true;
}

#endif
