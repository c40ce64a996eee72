/* Finding a key among a map's entries: by a scan, or through a hash table of positions.
 *
 * Here a key is a tfpb_value in normal form: a string that is not NULL, or a number widened to
 * uint64 with its sign. */
#ifndef TFPB_CORE_KEYS_H
#define TFPB_CORE_KEYS_H

#include <tfpb/map.h>

#include "core/arena.h"

#pragma GCC visibility push(hidden)

#define TFPB_NOWHERE SIZE_MAX

/* A map's array, with the field that its keys are in. */
typedef struct tfpb_entries {
    const tfpb_field *key;
    const void **items;
    size_t length;
} tfpb_entries;

typedef struct tfpb_key_slot {
    uint32_t hash;
    uint32_t position; /* from 1; 0 marks a free slot */
} tfpb_key_slot;

typedef struct tfpb_key_table {
    tfpb_key_slot *slots; /* at most half are taken */
    size_t size;          /* a power of two, or 0 */
    size_t count;
    uint64_t seed;
    const void *last_entry; /* with count, it shows whether the array was changed by hand */
    bool has_served_user;   /* until then, only a reader or a merge has used it */
} tfpb_key_table;

struct tfpb_map_index {
    const tfpb_field *field;
    tfpb_entries entries;
    tfpb_key_table table; /* empty for a short map */
};

static inline bool tfpb_kind_is_signed(ProtobufCType kind) {
    return kind <= PROTOBUF_C_TYPE_SFIXED64;
}

static inline tfpb_entries tfpb_entries_of(const void *message, const tfpb_field *field) {
    return (tfpb_entries){tfpb_key_field(field), tfpb_load_pointer(tfpb_slot(message, field)),
                          *tfpb_length(message, field)};
}

/* `slot` may be the address of a caller's tfpb_value. */
static inline tfpb_value tfpb_load_key(const tfpb_field *key, const void *slot) {
    if (key->kind == PROTOBUF_C_TYPE_STRING) {
        return tfpb_string_value(tfpb_load_string(slot));
    }
    uint64_t bits = tfpb_load_bits(slot, key->kind);
    bool extends = tfpb_kind_is_signed(key->kind) && tfpb_kind_size(key->kind) == sizeof(int32_t);
    return tfpb_uint64_value(extends ? (uint64_t)(int64_t)(int32_t)bits : bits);
}

/* A NULL entry is an empty one. */
static inline tfpb_value tfpb_entry_key(const tfpb_field *key, const void *entry) {
    return tfpb_load_key(key, tfpb_slot(entry ? entry : key->owner->default_instance, key));
}

static inline tfpb_value tfpb_key_at(const tfpb_entries *entries, size_t position) {
    return tfpb_entry_key(entries->key, entries->items[position]);
}

static inline bool tfpb_key_is_at(const tfpb_entries *entries, size_t position, tfpb_value key) {
    tfpb_value found = tfpb_key_at(entries, position);
    if (entries->key->kind == PROTOBUF_C_TYPE_STRING) {
        return found.string[0] == key.string[0] && strcmp(found.string, key.string) == 0;
    }
    return found.uint64 == key.uint64;
}

/* The position of the last entry with the key, or TFPB_NOWHERE. */
static inline size_t tfpb_keys_scan(const tfpb_entries *entries, tfpb_value key) {
    for (size_t position = entries->length; position-- > 0;) {
        if (tfpb_key_is_at(entries, position, key)) {
            return position;
        }
    }
    return TFPB_NOWHERE;
}

/* Makes room for `count` keys in a table, which starts as all zero. False if the arena ran out. */
bool tfpb_key_table_reserve(tfpb_arena *arena, tfpb_key_table *table, size_t count);

uint32_t tfpb_key_hash(const tfpb_key_table *table, const tfpb_field *field, tfpb_value key);

/* The key's slot, or the free one where it belongs. NULL if entries have moved behind the table's
 * back. */
tfpb_key_slot *tfpb_key_table_probe(const tfpb_key_table *table, const tfpb_entries *entries,
                                    tfpb_value key, uint32_t hash);

void tfpb_key_table_erase(tfpb_key_table *table, tfpb_key_slot *slot);

/* Indexes a map without changing it. False if the arena ran out. */
bool tfpb_map_index_init(tfpb_arena *arena, tfpb_map_index *index, const void *message,
                         const tfpb_field *field);

/* The position of the last entry with the key, or TFPB_NOWHERE. */
size_t tfpb_map_index_position(const tfpb_map_index *index, tfpb_value key);

/* Whether a later entry has the same key. */
bool tfpb_map_index_is_shadowed(const tfpb_map_index *index, size_t position);

size_t tfpb_map_index_count(const tfpb_map_index *index);

#pragma GCC visibility pop

#endif
