#include "core/map.h"

#include "core/array.h"
#include "core/keys.h"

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

/* The arena's index of a long map, in step with it and with room for one more key. */
static tfpb_key_table *table_of(tfpb_arena *arena, void *message, const tfpb_field *field) {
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
    tfpb_entries entries = tfpb_entries_of(message, field);
    bool is_ready =
        table && (is_in_step(table, &entries) ? tfpb_key_table_reserve(arena, table, length + 1)
                                              : rebuild(arena, table, message, field));
    return is_ready ? table : NULL;
}

/* False if the arena ran out. */
static bool locate(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key,
                   tfpb_map_place *place) {
    tfpb_entries entries = tfpb_entries_of(message, field);
    if (entries.length <= TFPB_SHORT_ARRAY) {
        *place = (tfpb_map_place){.position = tfpb_keys_scan(&entries, key)};
        return true;
    }
    tfpb_key_table *table = table_of(arena, message, field);
    while (table) {
        entries = tfpb_entries_of(message, field);
        uint32_t hash = tfpb_key_hash(table, entries.key, key);
        tfpb_key_slot *slot = tfpb_key_table_probe(table, &entries, key, hash);
        if (slot) {
            size_t position = slot->position ? slot->position - 1 : TFPB_NOWHERE;
            *place =
                (tfpb_map_place){.position = position, .table = table, .slot = slot, .hash = hash};
            return true;
        }
        table = rebuild(arena, table, message, field) ? table : NULL;
    }
    return false;
}

bool tfpb_map_put_at(tfpb_arena *arena, void *message, const tfpb_field *field,
                     const tfpb_map_place *place, const void *entry) {
    if (place->position != TFPB_NOWHERE) {
        tfpb_store_pointer(tfpb_element(message, field, place->position), entry);
    } else if (!tfpb_list_adopt(arena, message, field, &entry, 1)) {
        return false;
    } else if (place->table) {
        *place->slot = (tfpb_key_slot){place->hash, (uint32_t)++place->table->count};
    }
    if (place->table) {
        place->table->last_entry = tfpb_entries_of(message, field).items[place->table->count - 1];
    }
    return true;
}

bool tfpb_map_adopt(tfpb_arena *arena, void *message, const tfpb_field *field, void *const *entries,
                    size_t count) {
    tfpb_entries incoming = {tfpb_key_field(field), (const void **)entries, count};
    if (*tfpb_length(message, field) == 0 && tfpb_keys_are_distinct(&incoming)) {
        return tfpb_list_adopt(arena, message, field, entries, count);
    }
    for (size_t i = 0; i < count; i++) {
        tfpb_map_place place;
        if (!locate(arena, message, field, tfpb_key_at(&incoming, i), &place) ||
            !tfpb_map_put_at(arena, message, field, &place, entries[i])) {
            return false;
        }
    }
    return true;
}

bool tfpb_map_locate(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key,
                     tfpb_map_place *place) {
    if (!locate(arena, message, field, tfpb_load_key(tfpb_key_field(field), &key), place)) {
        return false;
    }
    if (place->position != TFPB_NOWHERE) {
        place->entry = tfpb_load_pointer(tfpb_element(message, field, place->position));
    }
    return true;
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
    tfpb_map_place place;
    if (!arena || !locate(arena, message, field, key, &place) || !place.table) {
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

static bool complete_part(tfpb_arena *arena, void *entry, const tfpb_field *part) {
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
