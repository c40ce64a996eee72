/* Finding a key among a map's entries: by a scan, or through a hash table of positions.
 *
 * Here a key is a tfpb_value in normal form: a string that is not NULL, or a number widened to
 * uint64 with its sign. */
#ifndef TFPB_CORE_KEYS_H
#define TFPB_CORE_KEYS_H

#include <tfpb/value.h>

#include "core/arena.h"

#define TFPB_NOWHERE SIZE_MAX

/* A map's array, with the field that its keys are in. */
typedef struct tfpb_entries {
    const tfpb_field *key;
    const void **items;
    size_t length;
    const void *last;
} tfpb_entries;

typedef struct tfpb_key_slot {
    uint32_t hash;
    uint32_t position; /* from 1; 0 marks a free slot */
} tfpb_key_slot;

typedef struct tfpb_key_index {
    tfpb_entries entries;
    tfpb_key_slot *slots; /* at most half are taken; NULL to scan instead */
    size_t size;          /* a power of two */
    uint64_t seed;
    bool has_repeats; /* or may have */
} tfpb_key_index;

/* Where a key is, or where it would go. */
typedef struct tfpb_key_place {
    size_t position;
    tfpb_key_slot *slot; /* NULL after a scan */
    uint32_t hash;
} tfpb_key_place;

static inline bool tfpb_kind_is_signed(ProtobufCType kind) {
    return kind <= PROTOBUF_C_TYPE_SFIXED64;
}

static inline tfpb_entries tfpb_entries_of(const void *message, const tfpb_field *field) {
    const void **items = tfpb_load_pointer(tfpb_slot(message, field));
    size_t length = *tfpb_length(message, field);
    return (tfpb_entries){tfpb_key_field(field), items, length, length ? items[length - 1] : NULL};
}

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
size_t tfpb_keys_scan(const tfpb_entries *entries, tfpb_value key);

/* Indexes entries without changing them. If the arena ran out it gives false, and an index that
 * still works, by scanning. */
bool tfpb_keys_index(tfpb_arena *arena, tfpb_key_index *index, tfpb_entries entries);

/* Finds the last entry with the key. */
tfpb_key_place tfpb_keys_find(const tfpb_key_index *index, tfpb_value key);

void tfpb_keys_erase(tfpb_key_index *index, tfpb_key_slot *slot);

/* Whether a later entry has the same key. */
static inline bool tfpb_key_is_shadowed(const tfpb_key_index *index, size_t position) {
    return index->has_repeats &&
           tfpb_keys_find(index, tfpb_key_at(&index->entries, position)).position != position;
}

/* Drops such entries from the array, and gives how many are left. The index is then outdated. */
size_t tfpb_keys_drop_shadowed(const tfpb_key_index *index);

/* True only if no key comes twice. */
static inline bool tfpb_keys_clearly_differ(const tfpb_entries *entries) {
    uint64_t repeated = entries->length > TFPB_FEW_KEYS;
    for (uint64_t seen = 0, i = 0; !repeated && i < entries->length; i++) {
        repeated = seen & tfpb_key_bit(entries->key, entries->items[i]);
        seen |= tfpb_key_bit(entries->key, entries->items[i]);
    }
    return !repeated;
}

#endif
