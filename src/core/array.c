#include "core/array.h"

#include "core/addresses.h"

enum {
    /* Up to this length, copying an array that has to grow costs less than recording it. */
    SHORT_ARRAY = 8
};

/* In a record's size: the array was reserved, and has held nothing yet. */
#define UNUSED (UINT64_C(1) << 63)

/* Any other array of an empty list may have been moved to another by hand, so it is left alone. */
TFPB_INLINE tfpb_address *find(tfpb_arena *arena, const void *member, size_t length) {
    tfpb_address *record = tfpb_addresses_find(arena->arrays, member);
    bool holds = record && record->data && record->data == tfpb_load_pointer(member);
    return holds && (length > 0 || record->size & UNUSED) ? record : NULL;
}

/* The old array is left as it is: a copy of the struct may still point to it. */
static char *move_array(tfpb_arena *arena, void *member, size_t element_size, size_t length,
                        size_t capacity) {
    size_t size;
    if (__builtin_mul_overflow(capacity, element_size, &size)) {
        return tfpb_arena_fail(arena);
    }
    char *data = tfpb_allocate(arena, size);
    if (data) {
        tfpb_copy(data, tfpb_load_pointer(member), length * element_size);
        tfpb_store_pointer(member, data);
    }
    return data;
}

/* `record` is the array's own, or NULL. */
TFPB_INLINE tfpb_address *ensure(tfpb_arena *arena, tfpb_address *record, void *member,
                                 size_t element_size, size_t length, size_t needed,
                                 size_t capacity) {
    if (record && (record->size &= ~UNUSED) >= needed) {
        return record;
    }
    record = record ? record : tfpb_addresses_add(arena, &arena->arrays, member);
    char *data = record ? move_array(arena, member, element_size, length, capacity) : NULL;
    if (!data) {
        return NULL;
    }
    *record = (tfpb_address){member, data, capacity};
    return record;
}

bool tfpb_array_reserve(tfpb_arena *arena, void *member, size_t element_size, size_t length,
                        size_t capacity) {
    tfpb_address *record = ensure(arena, find(arena, member, length), member, element_size, length,
                                  capacity, capacity);
    if (record && length == 0) {
        record->size |= UNUSED;
    }
    return record != NULL;
}

void *tfpb_array_grow(tfpb_arena *arena, void *member, size_t element_size, size_t length,
                      size_t extra) {
    size_t needed;
    if (__builtin_add_overflow(length, extra, &needed)) {
        return tfpb_arena_fail(arena);
    }
    tfpb_address *record = find(arena, member, length);
    if (!record && (length == 0 || needed <= SHORT_ARRAY)) {
        char *data = move_array(arena, member, element_size, length, needed);
        return data ? data + length * element_size : NULL;
    }
    record = ensure(arena, record, member, element_size, length, needed,
                    needed > 2 * length ? needed : 2 * length);
    return record ? (char *)record->data + length * element_size : NULL;
}

void *tfpb_step_grow_by_one(tfpb_arena *arena, void *member, size_t element_size, size_t length) {
    tfpb_address *record = find(arena, member, length);
    tfpb_address unrecorded = {member, NULL,
                               length < TFPB_FIRST_CAPACITY ? TFPB_FIRST_CAPACITY : SHORT_ARRAY};
    if (!record && length < SHORT_ARRAY) {
        unrecorded.data = move_array(arena, member, element_size, length, (size_t)unrecorded.size);
        record = unrecorded.data ? &unrecorded : NULL;
    } else {
        record = ensure(arena, record, member, element_size, length, length + 1, 2 * length);
    }
    if (!record) {
        return NULL;
    }
    arena->latest_array = *record;
    return (char *)record->data + length * element_size;
}

bool tfpb_list_adopt(tfpb_arena *arena, void *message, const tfpb_field *field,
                     const void *elements, size_t count) {
    if (count == 0) {
        return true;
    }
    size_t width = tfpb_kind_size(field->kind);
    void *slots = tfpb_array_grow(arena, tfpb_slot(message, field), width,
                                  *tfpb_length(message, field), count);
    if (!slots) {
        return false;
    }
    *tfpb_length(message, field) += count;
    memmove(slots, elements, count * width);
    return true;
}
