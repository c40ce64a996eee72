#include "core/array.h"

#include <tfpb/internal/build.h>

#include "core/bytes.h"

/* Open addressing, at most half full. Records are never removed. */
typedef struct tfpb_array_table {
    size_t mask;
    size_t count;
    tfpb_array_record records[];
} tfpb_array_table;

enum {
    FIRST_TABLE_SIZE = 8
};

/* The member's record, or the empty place where it belongs. */
static tfpb_array_record *probe(tfpb_array_table *table, const void *member) {
    size_t place = (size_t)((uintptr_t)member * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    for (;; place++) {
        tfpb_array_record *record = &table->records[place & table->mask];
        if (record->array.member == member || !record->array.member) {
            return record;
        }
    }
}

static bool make_room_for_record(tfpb_arena *arena) {
    tfpb_array_table *old = arena->arrays;
    size_t old_size = old ? old->mask + 1 : 0;
    if (old && old->count < old_size / 2) {
        return true;
    }
    size_t size = old ? old_size * 2 : FIRST_TABLE_SIZE;
    tfpb_array_table *table = tfpb_allocate(arena, sizeof *table + size * sizeof table->records[0]);
    if (!table) {
        return false;
    }
    table->mask = size - 1;
    table->count = old ? old->count : 0;
    memset(table->records, 0, size * sizeof table->records[0]);
    for (size_t i = 0; i < old_size; i++) {
        if (old->records[i].array.member) {
            *probe(table, old->records[i].array.member) = old->records[i];
        }
    }
    arena->arrays = table;
    return true;
}

static inline tfpb_array_record *find(tfpb_arena *arena, const void *member) {
    void *data = tfpb_load_pointer(member);
    if (!data || !arena->arrays) {
        return NULL;
    }
    tfpb_array_record *record = probe(arena->arrays, member);
    return record->array.data == data ? record : NULL;
}

static tfpb_array_record *start_record(tfpb_arena *arena, const void *member) {
    if (!make_room_for_record(arena)) {
        return NULL;
    }
    tfpb_array_record *record = probe(arena->arrays, member);
    arena->arrays->count += !record->array.member;
    *record = (tfpb_array_record){.array.member = member};
    return record;
}

/* The old array is left as it is: a copy of the struct may still point to it. */
TFPB_INLINE char *move_array(tfpb_arena *arena, void *member, size_t element_size, size_t length,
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

tfpb_array_record *tfpb_array_reserve(tfpb_arena *arena, void *member, size_t element_size,
                                      size_t length, size_t capacity) {
    tfpb_array_record *record = find(arena, member);
    if (record && record->array.capacity >= capacity) {
        return record;
    }
    record = record ? record : start_record(arena, member);
    char *data = record ? move_array(arena, member, element_size, length, capacity) : NULL;
    if (!data) {
        return NULL;
    }
    record->array.data = data;
    record->array.capacity = capacity;
    return record;
}

void *tfpb_array_grow(tfpb_arena *arena, void *member, size_t element_size, size_t length,
                      size_t extra) {
    size_t needed;
    if (__builtin_add_overflow(length, extra, &needed)) {
        return tfpb_arena_fail(arena);
    }
    tfpb_array_record *record = find(arena, member);
    if (!record && (length == 0 || needed <= TFPB_SHORT_ARRAY)) {
        char *data = move_array(arena, member, element_size, length, needed);
        return data ? data + length * element_size : NULL;
    }
    if (!record || record->array.capacity < needed) {
        size_t capacity = needed > 2 * length ? needed : 2 * length;
        record = tfpb_array_reserve(arena, member, element_size, length, capacity);
    }
    return record ? (char *)record->array.data + length * element_size : NULL;
}

bool tfpb_step_make_latest(tfpb_arena *arena, void *member, size_t element_size, size_t length) {
    tfpb_array_record *record = find(arena, member);
    if (!record && length < TFPB_SHORT_ARRAY) {
        size_t capacity = length < TFPB_FIRST_CAPACITY ? TFPB_FIRST_CAPACITY : TFPB_SHORT_ARRAY;
        char *data = move_array(arena, member, element_size, length, capacity);
        if (data) {
            arena->latest_array = (tfpb_grown_array){member, data, capacity};
        }
        return data != NULL;
    }
    if (!record || record->array.capacity <= length) {
        record = tfpb_array_reserve(arena, member, element_size, length, 2 * length);
    }
    if (record) {
        arena->latest_array = record->array;
    }
    return record != NULL;
}

static __attribute__((noinline, flatten)) bool append(tfpb_arena *arena, void *message,
                                                      const tfpb_field *field, const void *elements,
                                                      size_t count) {
    size_t width = tfpb_kind_size(field->kind);
    size_t *length = tfpb_length(message, field);
    const void *old_array = tfpb_array(message, field);
    void *slots = tfpb_array_grow(arena, tfpb_slot(message, field), width, *length, count);
    if (!slots) {
        return false;
    }
    *length += count;
    /* Only an array that has stayed put can overlap the elements. */
    if (tfpb_array(message, field) == old_array) {
        memmove(slots, elements, count * width);
    } else {
        tfpb_copy(slots, elements, count * width);
    }
    return true;
}

bool tfpb_list_adopt(tfpb_arena *arena, void *message, const tfpb_field *field,
                     const void *elements, size_t count) {
    if (count == 0) {
        return true;
    }
    if (!tfpb_list_starts_in_room(arena, message, field, count)) {
        return append(arena, message, field, elements, count);
    }
    size_t size = count * tfpb_kind_size(field->kind);
    void *array = tfpb_bump(arena, size);
    tfpb_set_array(message, field, array, count);
    tfpb_copy(array, elements, size);
    return true;
}
