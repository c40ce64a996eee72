#include "core/keys.h"

#include "core/array.h"
#include "core/xxh3.h"

enum {
    SMALLEST_TABLE = 32,
    LARGEST_TABLE = 1 << 28,
};

static void put_slot(tfpb_key_table *table, tfpb_key_slot slot) {
    size_t place = slot.hash & (table->size - 1);
    while (table->slots[place].position) {
        place = (place + 1) & (table->size - 1);
    }
    table->slots[place] = slot;
}

bool tfpb_key_table_reserve(tfpb_arena *arena, tfpb_key_table *table, size_t count) {
    if (count <= table->size / 2) {
        return true;
    }
    size_t size = SMALLEST_TABLE;
    while (size / 2 < count && size < LARGEST_TABLE) {
        size *= 2;
    }
    tfpb_key_slot *slots =
        count <= size / 2 ? tfpb_allocate(arena, size * sizeof *slots) : tfpb_arena_fail(arena);
    if (!slots) {
        return false;
    }
    tfpb_key_table old = *table;
    table->slots = memset(slots, 0, size * sizeof *slots);
    table->size = size;
    if (old.size == 0) {
        /* Addresses differ from run to run, so no file can hold keys that are sure to collide. */
        table->seed = (uintptr_t)slots * UINT64_C(0x9e3779b97f4a7c15) + (uintptr_t)&old;
    }
    for (size_t i = 0; i < old.size; i++) {
        if (old.slots[i].position) {
            put_slot(table, old.slots[i]);
        }
    }
    return true;
}

uint32_t tfpb_key_hash(const tfpb_key_table *table, const tfpb_field *field, tfpb_value key) {
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        return (uint32_t)tfpb_xxh3(key.string, strlen(key.string), table->seed);
    }
    return (uint32_t)tfpb_xxh3(&key.uint64, sizeof key.uint64, table->seed);
}

tfpb_key_slot *tfpb_key_table_probe(const tfpb_key_table *table, const tfpb_entries *entries,
                                    tfpb_value key, uint32_t hash) {
    for (size_t place = hash;; place++) {
        tfpb_key_slot *slot = &table->slots[place & (table->size - 1)];
        if (!slot->position) {
            return slot;
        }
        if (slot->hash == hash) {
            size_t position = slot->position - 1;
            if (tfpb_key_is_at(entries, position, key)) {
                return slot;
            }
            if (tfpb_key_hash(table, entries->key, tfpb_key_at(entries, position)) != hash) {
                return NULL;
            }
        }
    }
}

void tfpb_key_table_erase(tfpb_key_table *table, tfpb_key_slot *slot) {
    slot->position = 0;
    table->count--;
    /* The slots after it may have been pushed along by it. */
    for (size_t place = (size_t)(slot - table->slots) + 1;; place++) {
        tfpb_key_slot *follower = &table->slots[place & (table->size - 1)];
        tfpb_key_slot moved = *follower;
        if (!moved.position) {
            return;
        }
        follower->position = 0;
        put_slot(table, moved);
    }
}

bool tfpb_map_index_init(tfpb_arena *arena, tfpb_map_index *index, const void *message,
                         const tfpb_field *field) {
    *index = (tfpb_map_index){.field = field, .entries = tfpb_entries_of(message, field)};
    const tfpb_entries *entries = &index->entries;
    if (entries->length <= TFPB_SHORT_ARRAY) {
        return true;
    }
    if (!tfpb_key_table_reserve(arena, &index->table, entries->length)) {
        return false;
    }
    for (size_t position = 0; position < entries->length; position++) {
        tfpb_value key = tfpb_key_at(entries, position);
        uint32_t hash = tfpb_key_hash(&index->table, entries->key, key);
        tfpb_key_slot *slot = tfpb_key_table_probe(&index->table, entries, key, hash);
        index->table.count += !slot->position;
        *slot = (tfpb_key_slot){hash, (uint32_t)position + 1};
    }
    return true;
}

size_t tfpb_map_index_position(const tfpb_map_index *index, tfpb_value key) {
    if (index->table.size == 0) {
        return tfpb_keys_scan(&index->entries, key);
    }
    uint32_t hash = tfpb_key_hash(&index->table, index->entries.key, key);
    const tfpb_key_slot *slot = tfpb_key_table_probe(&index->table, &index->entries, key, hash);
    return slot && slot->position ? slot->position - 1 : TFPB_NOWHERE;
}

bool tfpb_map_index_is_shadowed(const tfpb_map_index *index, size_t position) {
    return index->table.count != index->entries.length &&
           tfpb_map_index_position(index, tfpb_key_at(&index->entries, position)) != position;
}

size_t tfpb_map_index_count(const tfpb_map_index *index) {
    if (index->table.size > 0) {
        return index->table.count;
    }
    size_t count = 0;
    for (size_t position = 0; position < index->entries.length; position++) {
        count += !tfpb_map_index_is_shadowed(index, position);
    }
    return count;
}
