#include "core/map.h"

#include <tfpb/internal/build.h>

#include "core/array.h"
#include "core/bytes.h"
#include "core/few_keys.h"

typedef enum caller {
    READER_OR_MERGE,
    USER,
} caller;

/* Where a key is, or where it would go. */
typedef struct key_place {
    size_t position;
    tfpb_key_table *table; /* NULL for a short map */
    tfpb_key_slot *slot;
    uint32_t hash;
} key_place;

static bool is_in_step(const tfpb_key_table *table, const tfpb_entries *entries) {
    return table->count == entries->length && table->last_entry == entries->items[table->count - 1];
}

/* Indexes the entries afresh, and drops the shadowed ones from the array. */
static bool rebuild(tfpb_arena *arena, tfpb_key_table *table, void *message,
                    const tfpb_field *field) {
    tfpb_entries entries = tfpb_entries_of(message, field);
    /* A table far too large for a map that was cut short would take too long to wipe. */
    if (table->size / 8 > entries.length) {
        *table = (tfpb_key_table){0};
    } else if (table->size > 0) {
        memset(table->slots, 0, table->size * sizeof *table->slots);
    }
    table->count = 0;
    if (!tfpb_key_table_reserve(arena, table, entries.length + 1)) {
        return false;
    }
    for (size_t i = 0; i < entries.length; i++) {
        tfpb_value key = tfpb_key_at(&entries, i);
        uint32_t hash = tfpb_key_hash(table, entries.key, key);
        tfpb_key_slot *slot = tfpb_key_table_probe(table, &entries, key, hash);
        if (!slot->position) {
            *slot = (tfpb_key_slot){hash, (uint32_t)++table->count};
        }
        entries.items[slot->position - 1] = entries.items[i];
    }
    *tfpb_length(message, field) = table->count;
    table->last_entry = entries.items[table->count - 1];
    return true;
}

/* The arena's index of a long map, in step with it and with room for one more key. One that a
 * reader left is rebuilt once for the user, who may have changed the keys since. */
static tfpb_key_table *table_of(tfpb_arena *arena, void *message, const tfpb_field *field,
                                caller who) {
    size_t length = *tfpb_length(message, field);
    tfpb_array_record *record =
        tfpb_array_reserve(arena, tfpb_slot(message, field), sizeof(void *), length, length);
    if (!record) {
        return NULL;
    }
    if (!record->keys) {
        record->keys = tfpb_allocate_copy(arena, &(tfpb_key_table){0}, sizeof(tfpb_key_table));
    }
    tfpb_key_table *table = record->keys;
    if (!table) {
        return NULL;
    }
    tfpb_entries entries = tfpb_entries_of(message, field);
    bool is_current = (who != USER || table->has_served_user) && is_in_step(table, &entries);
    bool is_ready = is_current ? tfpb_key_table_reserve(arena, table, length + 1)
                               : rebuild(arena, table, message, field);
    table->has_served_user |= who == USER;
    return is_ready ? table : NULL;
}

static bool locate_by_table(tfpb_arena *arena, void *message, const tfpb_field *field,
                            tfpb_value key, caller who, key_place *place) {
    tfpb_key_table *table = table_of(arena, message, field, who);
    while (table) {
        tfpb_entries entries = tfpb_entries_of(message, field);
        uint32_t hash = tfpb_key_hash(table, entries.key, key);
        tfpb_key_slot *slot = tfpb_key_table_probe(table, &entries, key, hash);
        if (slot) {
            size_t position = slot->position ? slot->position - 1 : TFPB_NOWHERE;
            *place = (key_place){.position = position, .table = table, .slot = slot, .hash = hash};
            return true;
        }
        table = rebuild(arena, table, message, field) ? table : NULL;
    }
    return false;
}

/* False if the arena ran out. */
TFPB_INLINE bool locate(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key,
                        caller who, key_place *place) {
    tfpb_entries entries = tfpb_entries_of(message, field);
    if (entries.length > TFPB_SHORT_ARRAY) {
        return locate_by_table(arena, message, field, key, who, place);
    }
    *place = (key_place){.position = tfpb_keys_scan(&entries, key)};
    return true;
}

TFPB_INLINE bool put_at(tfpb_arena *arena, void *message, const tfpb_field *field,
                        const key_place *place, const void *entry) {
    if (place->position != TFPB_NOWHERE) {
        tfpb_store_pointer(tfpb_element(message, field, place->position), entry);
    } else if (!tfpb_build_add_pointer(arena, message, field->offset, field->state_offset,
                                       (void *)entry)) {
        return false;
    } else if (place->table) {
        *place->slot = (tfpb_key_slot){place->hash, (uint32_t)++place->table->count};
    }
    if (place->table) {
        place->table->last_entry = tfpb_entries_of(message, field).items[place->table->count - 1];
    }
    return true;
}

/* Most short maps pass this test, which reads only the first two bytes of each key. */
static bool have_distinct_beginnings(const tfpb_entries *entries) {
    uint64_t seen = 0;
    uint64_t repeated = 0;
    for (size_t i = 0; i < entries->length; i++) {
        const uint8_t *key =
            (const uint8_t *)tfpb_load_string(tfpb_slot(entries->items[i], entries->key));
        uint64_t bit = UINT64_C(1) << ((key[0] * 5U + key[key[0] != 0]) & 63);
        repeated |= seen & bit;
        seen |= bit;
    }
    return !repeated;
}

static inline uint32_t fingerprint(const tfpb_field *field, tfpb_value key) {
    uint64_t bits = key.uint64;
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        const uint8_t *text = (const uint8_t *)key.string;
        size_t length = strlen(key.string);
        size_t last = length - (length > 0);
        bits = (uint64_t)length << 32 | (uint32_t)text[length / 2] << 24 | (uint32_t)text[0] << 16 |
               (uint32_t)text[last - (last > 0)] << 8 | text[last];
    }
    return (uint32_t)(bits * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

static bool adopt_few(tfpb_arena *arena, void *message, const tfpb_field *field,
                      const tfpb_entries *incoming) {
    tfpb_entries own = tfpb_entries_of(message, field);
    tfpb_few_keys all;
    tfpb_few_keys_init(&all, own.key);
    for (size_t i = 0; i < own.length; i++) {
        tfpb_few_keys_add(&all, own.items[i], fingerprint(own.key, tfpb_key_at(&own, i)));
    }
    for (size_t i = 0; i < incoming->length; i++) {
        tfpb_value key = tfpb_key_at(incoming, i);
        uint32_t print = fingerprint(own.key, key);
        size_t position = tfpb_few_keys_find(&all, key, print);
        if (position == TFPB_NOWHERE) {
            tfpb_few_keys_add(&all, incoming->items[i], print);
        } else {
            (position < own.length ? own.items : all.items)[position] = incoming->items[i];
        }
    }
    return tfpb_list_adopt(arena, message, field, all.items + own.length,
                           all.entries.length - own.length);
}

/* Two maps of the same origin list their keys alike. */
static bool have_same_names(const tfpb_entries *own, const tfpb_entries *incoming) {
    const tfpb_field key = *own->key;
    if (own->length != incoming->length || key.kind != PROTOBUF_C_TYPE_STRING) {
        return false;
    }
    for (size_t i = 0; i < own->length; i++) {
        if (!own->items[i] || strcmp(tfpb_load_string(tfpb_slot(own->items[i], &key)),
                                     tfpb_load_string(tfpb_slot(incoming->items[i], &key))) != 0) {
            return false;
        }
    }
    return true;
}

static __attribute__((noinline)) bool adopt_by_key(tfpb_arena *arena, void *message,
                                                   const tfpb_field *field,
                                                   const tfpb_entries *incoming) {
    tfpb_entries own = tfpb_entries_of(message, field);
    if (have_same_names(&own, incoming)) {
        tfpb_copy(own.items, incoming->items, own.length * sizeof *own.items);
        return true;
    }
    if (own.length + incoming->length <= TFPB_FEW_KEYS && own.length <= 4 * incoming->length) {
        return adopt_few(arena, message, field, incoming);
    }
    for (size_t i = 0; i < incoming->length; i++) {
        key_place place;
        if (!locate(arena, message, field, tfpb_key_at(incoming, i), READER_OR_MERGE, &place) ||
            !put_at(arena, message, field, &place, incoming->items[i])) {
            return false;
        }
    }
    return true;
}

bool tfpb_map_adopt(tfpb_arena *arena, void *message, const tfpb_field *field, void *const *entries,
                    size_t count) {
    tfpb_entries incoming = {tfpb_key_field(field), (const void **)entries, count};
    if (*tfpb_length(message, field) == 0 && count <= TFPB_SHORT_ARRAY &&
        incoming.key->kind == PROTOBUF_C_TYPE_STRING && have_distinct_beginnings(&incoming)) {
        return tfpb_list_adopt(arena, message, field, entries, count);
    }
    return adopt_by_key(arena, message, field, &incoming);
}

static bool drop_by_scan(void *message, const tfpb_field *field, tfpb_value key) {
    tfpb_entries entries = tfpb_entries_of(message, field);
    size_t kept = 0;
    for (size_t i = 0; i < entries.length; i++) {
        if (!tfpb_key_is_at(&entries, i, key)) {
            entries.items[kept++] = entries.items[i];
        }
    }
    *tfpb_length(message, field) = kept;
    return kept != entries.length;
}

bool tfpb_map_drop(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key) {
    key = tfpb_load_key(tfpb_key_field(field), &key);
    key_place place;
    if (!arena || !locate(arena, message, field, key, USER, &place) || !place.table) {
        return drop_by_scan(message, field, key);
    }
    if (place.position == TFPB_NOWHERE) {
        return false;
    }
    /* The last entry fills the gap. If the table has lost it, the next use rebuilds the table. */
    tfpb_entries entries = tfpb_entries_of(message, field);
    size_t last = entries.length - 1;
    tfpb_value last_key = tfpb_key_at(&entries, last);
    tfpb_key_slot *moved = tfpb_key_table_probe(place.table, &entries, last_key,
                                                tfpb_key_hash(place.table, entries.key, last_key));
    entries.items[place.position] = entries.items[last];
    *tfpb_length(message, field) = last;
    if (moved && moved->position == last + 1) {
        moved->position = place.slot->position;
        tfpb_key_table_erase(place.table, place.slot);
        place.table->last_entry = last > 0 ? entries.items[last - 1] : NULL;
    } else {
        place.table->count = 0;
    }
    return true;
}

TFPB_INLINE bool complete_part(tfpb_arena *arena, void *entry, const tfpb_field *part) {
    void *slot = tfpb_claim(entry, part);
    if (part->kind == PROTOBUF_C_TYPE_STRING && !tfpb_load_pointer(slot)) {
        tfpb_store_pointer(slot, protobuf_c_empty_string);
    }
    if (part->kind == PROTOBUF_C_TYPE_MESSAGE && !tfpb_load_pointer(slot)) {
        tfpb_store_pointer(slot, tfpb_allocate_message(arena, part->message_type));
        return tfpb_load_pointer(slot) != NULL;
    }
    return true;
}

bool tfpb_map_complete_entry(tfpb_arena *arena, const tfpb_type *entry_type, void *entry) {
    ProtobufCMessage *base = entry;
    base->n_unknown_fields = 0;
    base->unknown_fields = NULL;
    return complete_part(arena, entry, &entry_type->fields[0]) &&
           complete_part(arena, entry, &entry_type->fields[1]);
}

TFPB_INLINE void *new_entry(tfpb_arena *arena, const tfpb_field *key_field, tfpb_value key) {
    void *entry = tfpb_allocate_message(arena, key_field->owner);
    if (!entry) {
        return NULL;
    }
    if (key_field->kind == PROTOBUF_C_TYPE_STRING) {
        return tfpb_build_set_string(arena, entry, key_field->offset, key.string) ? entry : NULL;
    }
    tfpb_store_bits(tfpb_claim(entry, key_field), key_field->kind, key.uint64);
    return entry;
}

void *tfpb_map_update(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key,
                      const tfpb_value *value) {
    key = tfpb_load_key(tfpb_key_field(field), &key);
    key_place place;
    if (!locate(arena, message, field, key, USER, &place)) {
        return NULL;
    }
    void *found = place.position == TFPB_NOWHERE
                      ? NULL
                      : tfpb_load_pointer(tfpb_element(message, field, place.position));
    void *entry = found ? found : new_entry(arena, tfpb_key_field(field), key);
    const tfpb_field *value_field = tfpb_value_field(field);
    if (entry && value) {
        memcpy(tfpb_slot(entry, value_field), value, tfpb_kind_size(value_field->kind));
    }
    bool is_done = entry && complete_part(arena, entry, value_field) &&
                   (found || put_at(arena, message, field, &place, entry));
    return is_done ? entry : NULL;
}
