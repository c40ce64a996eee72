/* A hash table that numbers names in the order in which they are added. It borrows them. */
#ifndef TFPB_CONTAINERS_NAMES_H
#define TFPB_CONTAINERS_NAMES_H

#include <string.h>
#include <tfpb/arena.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define TFPB_NO_NAME SIZE_MAX

typedef struct tfpb_name_slot {
    uint32_t hash;
    uint32_t number; /* from 1; 0 marks a free slot */
} tfpb_name_slot;

typedef struct tfpb_names {
    const char **items;
    size_t count;
    tfpb_name_slot *slots;
    size_t mask;
} tfpb_names;

/* An empty table that takes up to `capacity` names. False if the arena ran out. */
static inline bool tfpb_names_init(tfpb_arena *arena, tfpb_names *names, size_t capacity) {
    if (capacity > UINT32_MAX / 4) {
        return false;
    }
    size_t size = 2;
    while (size < capacity + capacity / 2 + 1) {
        size *= 2;
    }
    *names = (tfpb_names){.items = tfpb_arena_alloc_array(arena, capacity, sizeof *names->items),
                          .slots = tfpb_arena_alloc_array(arena, size, sizeof *names->slots),
                          .mask = size - 1};
    return names->items && names->slots && memset(names->slots, 0, size * sizeof *names->slots);
}

/* The seed is an address, so that a file cannot be made of names that collide. */
static inline uint32_t tfpb_names_hash(const tfpb_names *names, const char *name, size_t length) {
    return (uint32_t)XXH3_64bits_withSeed(name, length, (uintptr_t)names->slots);
}

/* The name's slot, or the free one where it belongs. */
static inline tfpb_name_slot *tfpb_names_probe(const tfpb_names *names, const char *name,
                                               size_t length, uint32_t hash) {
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

/* The name's number, which is the next one if it is new. */
static inline size_t tfpb_names_intern(tfpb_names *names, const char *name) {
    size_t length = strlen(name);
    uint32_t hash = tfpb_names_hash(names, name, length);
    tfpb_name_slot *slot = tfpb_names_probe(names, name, length, hash);
    if (!slot->number) {
        names->items[names->count++] = name;
        *slot = (tfpb_name_slot){hash, (uint32_t)names->count};
    }
    return slot->number - 1;
}

/* Gives the name the next number. False if it has one already, which look-ups go on giving. */
static inline bool tfpb_names_append(tfpb_names *names, const char *name) {
    size_t next = names->count;
    if (tfpb_names_intern(names, name) == next) {
        return true;
    }
    names->items[names->count++] = name;
    return false;
}

/* Starts to fetch the memory that adding the name will need. Inlined, since GCC drops a call that
 * does nothing else. */
__attribute__((always_inline)) static inline void tfpb_names_expect(const tfpb_names *names,
                                                                    const char *name) {
    __builtin_prefetch(&names->slots[tfpb_names_hash(names, name, strlen(name)) & names->mask]);
}

/* The number of a name that needs no NUL, or TFPB_NO_NAME. */
static inline size_t tfpb_names_find(const tfpb_names *names, const char *name, size_t length) {
    uint32_t number =
        tfpb_names_probe(names, name, length, tfpb_names_hash(names, name, length))->number;
    return number ? number - 1 : TFPB_NO_NAME;
}

#endif
