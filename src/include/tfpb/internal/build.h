/* The steps of the accessors that building a message calls most. The typed accessors give them
 * offsets and sizes as constants, and the generic ones give them from the tables. Each accepts a
 * NULL arena or message, and returns NULL or false on failure. */
#ifndef TFPB_INTERNAL_BUILD_H
#define TFPB_INTERNAL_BUILD_H

#include <tfpb/internal/arena.h>
#include <tfpb/type.h>
#include <tfpb/value.h>

TFPB_BEGIN_DECLS

enum {
    TFPB_FIRST_CAPACITY = 4
};

/* Makes a member's array the arena's latest, with room for one more. */
bool tfpb_step_make_latest(tfpb_arena *arena, void *member, size_t element_size, size_t length);

TFPB_INLINE void *tfpb_build_new(tfpb_arena *arena, const tfpb_type *type, size_t size) {
    return arena ? tfpb_allocate_copy(arena, type->default_instance, size) : NULL;
}

TFPB_INLINE char *tfpb_build_string(tfpb_arena *arena, const char *string) {
    string = string ? string : "";
    return arena ? (char *)tfpb_allocate_copy(arena, string, strlen(string) + 1) : NULL;
}

/* For a string whose pointer alone says whether it is set. */
TFPB_INLINE bool tfpb_build_set_string(tfpb_arena *arena, void *message, size_t offset,
                                       const char *string) {
    char *copy = message ? tfpb_build_string(arena, string) : NULL;
    if (copy) {
        tfpb_store_pointer((char *)message + offset, copy);
    }
    return copy != NULL;
}

/* The message that a member points to, made first if that is NULL. */
TFPB_INLINE void *tfpb_build_mut(tfpb_arena *arena, void *message, size_t offset,
                                 const tfpb_type *type, size_t size) {
    void *child = message ? tfpb_load_pointer((char *)message + offset) : NULL;
    if (message && !child) {
        child = tfpb_build_new(arena, type, size);
        tfpb_store_pointer((char *)message + offset, child);
    }
    return child;
}

/* Appends the first `size` bytes of a value, as they are. */
TFPB_INLINE bool tfpb_build_add(tfpb_arena *arena, void *message, size_t offset,
                                size_t length_offset, size_t size, tfpb_value value) {
    if (!arena || !message) {
        return false;
    }
    void *member = (char *)message + offset;
    size_t *length = (size_t *)(void *)((char *)message + length_offset);
    size_t index = *length;
    void *array = tfpb_load_pointer(member);
    tfpb_grown_array *latest = tfpb_latest_array(arena);
    if (!array && TFPB_LIKELY(tfpb_room(arena) >= TFPB_FIRST_CAPACITY * size)) {
        array = tfpb_bump(arena, TFPB_FIRST_CAPACITY * size);
        tfpb_store_pointer(member, array);
        latest->member = member;
        latest->data = array;
        latest->capacity = TFPB_FIRST_CAPACITY;
    } else if (!array || latest->member != member || latest->data != array ||
               index >= latest->capacity) {
        if (!tfpb_step_make_latest(arena, member, size, index)) {
            return false;
        }
        array = latest->data;
    }
    memcpy((char *)array + index * size, &value, size);
    *length = index + 1;
    return true;
}

/* Appends a string or a message that is already in the arena, unless it is NULL, and returns it. */
TFPB_INLINE void *tfpb_build_add_pointer(tfpb_arena *arena, void *message, size_t offset,
                                         size_t length_offset, void *pointer) {
    bool is_added = pointer && tfpb_build_add(arena, message, offset, length_offset, sizeof pointer,
                                              tfpb_message_value(pointer));
    return is_added ? pointer : NULL;
}

TFPB_END_DECLS

#endif
