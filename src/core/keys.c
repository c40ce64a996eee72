#include "core/keys.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    SMALLEST_TABLE = 64,
    LARGEST_TABLE = 1 << 28,
};

size_t tfpb_keys_scan(const tfpb_entries *entries, tfpb_value key) {
    /* With copies, the loop need not read them again after each call of strcmp. */
    const tfpb_field field = *entries->key;
    const tfpb_entries own = {&field, entries->items, entries->length, NULL};
    size_t position = own.length;
    while (position-- > 0 && !tfpb_key_is_at(&own, position, key)) {
    }
    return position;
}

/* Starts an empty table for `count` keys and at least one more. */
static bool new_table(tfpb_arena *arena, tfpb_key_index *index, size_t count) {
    size_t size = SMALLEST_TABLE;
    while (size / 2 <= count && size < LARGEST_TABLE) {
        size *= 2;
    }
    size_t bytes = size * sizeof *index->slots;
    index->slots = count < size / 2 ? tfpb_allocate(arena, bytes) : tfpb_arena_fail(arena);
    index->size = size;
    return index->slots && memset(index->slots, 0, bytes);
}

static uint32_t hash_of(const tfpb_key_index *index, tfpb_value key) {
    if (index->entries.key->kind == PROTOBUF_C_TYPE_STRING) {
        return (uint32_t)XXH3_64bits_withSeed(key.string, strlen(key.string), index->seed);
    }
    return (uint32_t)XXH3_64bits_withSeed(&key.uint64, sizeof key.uint64, index->seed);
}

TFPB_INLINE tfpb_key_place probe(const tfpb_key_index *index, tfpb_value key) {
    uint32_t hash = hash_of(index, key);
    for (size_t place = hash;; place++) {
        tfpb_key_slot *slot = &index->slots[place & (index->size - 1)];
        size_t position = (size_t)slot->position - 1;
        if (!slot->position ||
            (slot->hash == hash && tfpb_key_is_at(&index->entries, position, key))) {
            return (tfpb_key_place){position, slot, hash};
        }
        /* The entries have been put in another order since. */
        if (slot->hash == hash && hash_of(index, tfpb_key_at(&index->entries, position)) != hash) {
            return (tfpb_key_place){.position = tfpb_keys_scan(&index->entries, key)};
        }
    }
}

tfpb_key_place tfpb_keys_find(const tfpb_key_index *index, tfpb_value key) {
    return index->slots ? probe(index, key)
                        : (tfpb_key_place){.position = tfpb_keys_scan(&index->entries, key)};
}

bool tfpb_keys_index(tfpb_arena *arena, tfpb_key_index *index, tfpb_entries entries) {
    *index =
        (tfpb_key_index){.entries = entries, .has_repeats = !tfpb_keys_clearly_differ(&entries)};
    if (entries.length <= TFPB_FEW_KEYS || !new_table(arena, index, entries.length)) {
        return entries.length <= TFPB_FEW_KEYS;
    }
    /* Addresses differ from run to run, so no file can hold keys that are sure to collide. */
    index->seed = (uintptr_t)index->slots * UINT64_C(0x9e3779b97f4a7c15) + (uintptr_t)&entries;
    index->has_repeats = false;
    for (size_t position = 0; position < entries.length; position++) {
        tfpb_key_place place = probe(index, tfpb_key_at(&entries, position));
        index->has_repeats |= place.position != TFPB_NOWHERE;
        *place.slot = (tfpb_key_slot){place.hash, (uint32_t)position + 1};
    }
    return true;
}

void tfpb_keys_erase(tfpb_key_index *index, tfpb_key_slot *slot) {
    slot->position = 0;
    /* The slots after it may have been pushed along by it. */
    for (size_t place = (size_t)(slot - index->slots) + 1;; place++) {
        tfpb_key_slot *follower = &index->slots[place & (index->size - 1)];
        tfpb_key_slot moved = *follower;
        if (!moved.position) {
            return;
        }
        follower->position = 0;
        size_t home = moved.hash;
        while (index->slots[home & (index->size - 1)].position) {
            home++;
        }
        index->slots[home & (index->size - 1)] = moved;
    }
}

size_t tfpb_keys_drop_shadowed(const tfpb_key_index *index) {
    const tfpb_entries *entries = &index->entries;
    if (!index->has_repeats) {
        return entries->length;
    }
    size_t kept = 0;
    for (size_t i = 0; i < entries->length; i++) {
        if (!tfpb_key_is_shadowed(index, i)) {
            entries->items[kept++] = entries->items[i];
        }
    }
    return kept;
}
