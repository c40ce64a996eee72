#include "tensorflow/profile/table.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t hash_key(const tfpb_table *table, const tfpb_key *key) {
    uint64_t hash = XXH3_64bits_withSeed(&key->number, sizeof key->number, table->seed);
    for (int i = 0; i < TFPB_KEY_PARTS; i++) {
        if (key->parts[i].size > 0) {
            hash = XXH3_64bits_withSeed(key->parts[i].data, key->parts[i].size, hash + (unsigned)i);
        }
    }
    return hash;
}

static bool same_key(const tfpb_key *left, const tfpb_key *right) {
    bool is_same = left->number == right->number;
    for (int i = 0; is_same && i < TFPB_KEY_PARTS; i++) {
        is_same = tfpb_span_equals(left->parts[i], right->parts[i]);
    }
    return is_same;
}

/* The key's slot, or the empty one where it belongs. */
static tfpb_entry **find_slot(const tfpb_table *table, const tfpb_key *key, uint64_t hash) {
    for (size_t i = (size_t)hash;; i++) {
        tfpb_entry **slot = &table->slots[i & (table->capacity - 1)];
        if (!*slot || ((*slot)->hash == hash && same_key(&(*slot)->key, key))) {
            return slot;
        }
    }
}

static bool grow(tfpb_table *table) {
    size_t capacity = table->capacity ? 4 * table->capacity : 16;
    tfpb_entry **slots = tfpb_arena_alloc_array(table->arena, capacity, sizeof(tfpb_entry *));
    if (!slots) {
        return false;
    }
    if (!table->slots) {
        /* Addresses differ from one process to the next, so a file cannot choose collisions. */
        table->seed = (uintptr_t)slots * UINT64_C(0x9e3779b97f4a7c15) + (uintptr_t)&capacity;
    }
    table->slots = memset(slots, 0, capacity * sizeof(tfpb_entry *));
    table->capacity = capacity;
    for (tfpb_entry *entry = table->first; entry; entry = entry->next) {
        *find_slot(table, &entry->key, entry->hash) = entry;
    }
    return true;
}

void *tfpb_table_find(const tfpb_table *table, const tfpb_key *key) {
    const tfpb_entry *entry = table->count ? *find_slot(table, key, hash_key(table, key)) : NULL;
    return entry ? tfpb_value_of(entry) : NULL;
}

void *tfpb_table_mut(tfpb_table *table, const tfpb_key *key) {
    if (table->count >= table->capacity / 2 && !grow(table)) {
        return NULL;
    }
    uint64_t hash = hash_key(table, key);
    tfpb_entry **slot = find_slot(table, key, hash);
    if (!*slot) {
        tfpb_entry *entry = tfpb_arena_alloc(table->arena, sizeof *entry + table->value_size);
        if (!entry) {
            return NULL;
        }
        *entry = (tfpb_entry){.hash = hash, .key = *key};
        memset(entry->value, 0, table->value_size);
        *(table->last ? &table->last->next : &table->first) = entry;
        *slot = table->last = entry;
        table->count++;
    }
    return tfpb_value_of(*slot);
}

bool tfpb_intern(tfpb_table *copies, tfpb_arena *home, tfpb_span *text) {
    if (text->size == 0) {
        text->data = "";
        return true;
    }
    char **copy = tfpb_table_mut(copies, TFPB_KEY(*text));
    if (copy && !*copy) {
        *copy = tfpb_arena_copy(home, text->data, text->size);
        copies->last->key.parts[0].data = *copy ? *copy : text->data;
    }
    if (!copy || !*copy) {
        return false;
    }
    text->data = *copy;
    return true;
}
