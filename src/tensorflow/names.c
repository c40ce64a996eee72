#include "tensorflow/names.h"

#include "tensorflow/failure.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

bool tfpb_names_init(tfpb_arena *arena, tfpb_names *names, size_t capacity, tfpb_error *error) {
    if (capacity > UINT32_MAX / 4) {
        return fail_memory(error);
    }
    size_t size = 2;
    while (size < capacity + capacity / 2 + 1) {
        size *= 2;
    }
    *names = (tfpb_names){.items = new_array(arena, capacity, sizeof *names->items, error),
                          .slots = new_zeros(arena, size, sizeof *names->slots, error),
                          .mask = size - 1};
    return names->items && names->slots;
}

/* The seed is an address, so that a file cannot be made of names that collide. */
static uint32_t hash_of(const tfpb_names *names, const char *name, size_t length) {
    return (uint32_t)XXH3_64bits_withSeed(name, length, (uintptr_t)names->slots);
}

/* The name's slot, or the free one where it belongs. */
static tfpb_name_slot *probe(const tfpb_names *names, const char *name, size_t length,
                             uint32_t hash) {
    for (size_t i = hash;; i++) {
        tfpb_name_slot *slot = &names->slots[i & names->mask];
        if (!slot->number) {
            return slot;
        }
        if (slot->hash == hash) {
            const char *item = names->items[slot->number - 1];
            if (strnlen(item, length + 1) == length && memcmp(item, name, length) == 0) {
                return slot;
            }
        }
    }
}

size_t tfpb_names_intern(tfpb_names *names, const char *name) {
    size_t length = strlen(name);
    uint32_t hash = hash_of(names, name, length);
    tfpb_name_slot *slot = probe(names, name, length, hash);
    if (!slot->number) {
        names->items[names->count++] = name;
        *slot = (tfpb_name_slot){hash, (uint32_t)names->count};
    }
    return slot->number - 1;
}

bool tfpb_names_append(tfpb_names *names, const char *name) {
    size_t next = names->count;
    if (tfpb_names_intern(names, name) == next) {
        return true;
    }
    names->items[names->count++] = name;
    return false;
}

void tfpb_names_expect(const tfpb_names *names, const char *name) {
    __builtin_prefetch(&names->slots[hash_of(names, name, strlen(name)) & names->mask]);
}

size_t tfpb_names_find(const tfpb_names *names, const char *name, size_t length) {
    uint32_t number = probe(names, name, length, hash_of(names, name, length))->number;
    return number ? number - 1 : TFPB_NO_NAME;
}
