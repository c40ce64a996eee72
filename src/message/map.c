#include <tfpb/map.h>

#include "core/array.h"
#include "core/keys.h"
#include "core/map.h"
#include "core/map_order.h"
#include "message/value.h"

struct tfpb_map_index {
    tfpb_key_index keys;
    tfpb_arena *arena;
    const void *message;
    const tfpb_field *field;
};

static bool is_map_in(const void *message, const tfpb_field *field) {
    return tfpb_field_is_in(message, field) && field->form == TFPB_MAP;
}

/* Puts a caller's key in normal form. False for one that no entry could have. */
static inline bool fit_key(tfpb_value *key, const tfpb_field *field) {
    bool fits = tfpb_fit_value(key, tfpb_key_field(field));
    *key = tfpb_load_key(tfpb_key_field(field), key);
    return fits;
}

/* Any accessor that adds or removes an entry changes the length or the last entry. */
static bool is_up_to_date(const tfpb_map_index *index) {
    tfpb_entries now = tfpb_entries_of(index->message, index->field);
    const tfpb_entries *then = &index->keys.entries;
    return now.items == then->items && now.length == then->length && now.last == then->last;
}

/* The last entry with the key, or NULL. `index` may be NULL. */
static const void *find_entry(const void *message, const tfpb_field *field,
                              const tfpb_map_index *index, tfpb_value key) {
    if (!fit_key(&key, field)) {
        return NULL;
    }
    tfpb_entries entries = tfpb_entries_of(message, field);
    size_t position = index && is_up_to_date(index) ? tfpb_keys_find(&index->keys, key).position
                                                    : tfpb_keys_scan(&entries, key);
    return position == TFPB_NOWHERE ? NULL : tfpb_load_message(&entries.items[position], field);
}

size_t tfpb_map_count(const void *message, const tfpb_field *field) {
    return is_map_in(message, field) ? *tfpb_length(message, field) : 0;
}

bool tfpb_map_get(const void *message, const tfpb_field *field, tfpb_value key, tfpb_value *value) {
    const void *entry = is_map_in(message, field) ? find_entry(message, field, NULL, key) : NULL;
    if (entry && value) {
        *value =
            tfpb_load_value(tfpb_slot(entry, tfpb_value_field(field)), tfpb_value_field(field));
    }
    return entry != NULL;
}

const void *tfpb_map_get_pointer(const void *message, const tfpb_field *field, tfpb_value key) {
    tfpb_value value;
    bool is_found = tfpb_map_get(message, field, key, &value);
    return is_found && tfpb_kind_is_pointer(tfpb_value_field(field)->kind) ? value.message : NULL;
}

bool tfpb_map_get_element(const void *message, const tfpb_field *field, tfpb_value key,
                          void *element) {
    tfpb_value value;
    bool is_found = tfpb_map_get(message, field, key, &value);
    if (is_found && element) {
        tfpb_move_value(element, &value, tfpb_value_field(field));
    }
    return is_found;
}

tfpb_map_index *tfpb_map_index_new(tfpb_arena *arena, const void *message,
                                   const tfpb_field *field) {
    tfpb_map_index *index =
        arena && is_map_in(message, field) ? tfpb_allocate(arena, sizeof *index) : NULL;
    if (!index) {
        return NULL;
    }
    *index = (tfpb_map_index){.arena = arena, .message = message, .field = field};
    return tfpb_keys_index(arena, &index->keys, tfpb_entries_of(message, field)) ? index : NULL;
}

const void *tfpb_map_index_find(const tfpb_map_index *index, const tfpb_field *field,
                                tfpb_value key) {
    return index && index->field == field ? find_entry(index->message, field, index, key) : NULL;
}

/* The index's keys, made ready for a change: each key once, and room for another. NULL to scan. */
static tfpb_key_index *keys_to_change(tfpb_map_index *index, void *message,
                                      const tfpb_field *field) {
    if (index->message != message || index->field != field) {
        return NULL;
    }
    tfpb_key_index *keys = &index->keys;
    if (!is_up_to_date(index) || !keys->slots || keys->entries.length >= keys->size / 2) {
        tfpb_keys_index(index->arena, keys, tfpb_entries_of(message, field));
    }
    if (keys->slots && keys->has_repeats) {
        *tfpb_length(message, field) = tfpb_keys_drop_shadowed(keys);
        tfpb_keys_index(index->arena, keys, tfpb_entries_of(message, field));
    }
    return keys->slots ? keys : NULL;
}

/* Stores the value in an entry, and gives what mut does. Without a value, it keeps any there is. */
TFPB_INLINE void *fill(tfpb_arena *arena, void *entry, const tfpb_field *part,
                       const tfpb_value *value) {
    if (value) {
        return tfpb_build_set(arena, entry, part, *value) ? entry : NULL;
    }
    return part->message_type ? tfpb_build_mut(arena, entry, part, part->message_type->size)
                              : tfpb_claim(entry, part);
}

/* Fills the key's entry, which is added if need be. */
TFPB_INLINE void *update(tfpb_arena *arena, void *message, const tfpb_field *field,
                         tfpb_map_index *index, tfpb_value *key, tfpb_value *value) {
    if (!(is_map_in(message, field) || tfpb_mark(message, field, TFPB_BAD_FIELD)) ||
        !tfpb_take_value(arena, message, field, tfpb_key_field(field), key) ||
        (value && !tfpb_take_value(arena, message, field, tfpb_value_field(field), value))) {
        return NULL;
    }
    tfpb_value normal = tfpb_load_key(tfpb_key_field(field), key);
    tfpb_key_index *keys = index ? keys_to_change(index, message, field) : NULL;
    tfpb_entries entries = tfpb_entries_of(message, field);
    tfpb_key_place place = keys ? tfpb_keys_find(keys, normal)
                                : (tfpb_key_place){.position = tfpb_keys_scan(&entries, normal)};
    bool is_new = place.position == TFPB_NOWHERE;
    void *entry = is_new ? NULL : (void *)entries.items[place.position];
    entry = entry ? entry : tfpb_build_new(arena, field->message_type, field->message_type->size);
    void *filled = entry && (!is_new || tfpb_build_set(arena, entry, entries.key, *key))
                       ? fill(arena, entry, tfpb_value_field(field), value)
                       : NULL;
    if (!filled || (is_new && !tfpb_build_append(arena, message, field, entry))) {
        return tfpb_built(message, field, NULL);
    }
    if (!is_new) {
        entries.items[place.position] = entry;
    } else if (place.slot) {
        keys->entries = tfpb_entries_of(message, field);
        *place.slot = (tfpb_key_slot){place.hash, (uint32_t)keys->entries.length};
    }
    return filled;
}

bool tfpb_map_index_put(tfpb_arena *arena, void *message, const tfpb_field *field,
                        tfpb_map_index *index, tfpb_value key, tfpb_value value) {
    return update(arena, message, field, index, &key, &value) != NULL;
}

void *tfpb_map_index_mut(tfpb_arena *arena, void *message, const tfpb_field *field,
                         tfpb_map_index *index, tfpb_value key) {
    return update(arena, message, field, index, &key, NULL);
}

bool tfpb_map_index_remove(void *message, const tfpb_field *field, tfpb_map_index *index,
                           tfpb_value key) {
    if (!is_map_in(message, field) || !fit_key(&key, field)) {
        return false;
    }
    tfpb_key_index *keys = index ? keys_to_change(index, message, field) : NULL;
    tfpb_entries entries = tfpb_entries_of(message, field);
    if (keys) {
        tfpb_key_place place = tfpb_keys_find(keys, key);
        if (place.position == TFPB_NOWHERE) {
            return false;
        }
        tfpb_key_place last = tfpb_keys_find(keys, tfpb_key_at(&entries, entries.length - 1));
        if (place.slot && last.position == entries.length - 1 && last.slot) {
            entries.items[place.position] = entries.items[last.position];
            last.slot->position = place.slot->position;
            tfpb_keys_erase(keys, place.slot);
            --*tfpb_length(message, field);
            keys->entries = tfpb_entries_of(message, field);
            return true;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < entries.length; i++) {
        if (!tfpb_key_is_at(&entries, i, key)) {
            entries.items[kept++] = entries.items[i];
        }
    }
    *tfpb_length(message, field) = kept;
    return kept != entries.length;
}

bool tfpb_map_put(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key,
                  tfpb_value value) {
    return tfpb_map_index_put(arena, message, field, NULL, key, value);
}

void *tfpb_map_mut(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key) {
    return tfpb_map_index_mut(arena, message, field, NULL, key);
}

bool tfpb_map_remove(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key) {
    (void)arena;
    return tfpb_map_index_remove(message, field, NULL, key);
}

bool tfpb_map_put_all(tfpb_arena *arena, void *message, const tfpb_field *field,
                      const void *source) {
    if (!is_map_in(message, field) || !is_map_in(source, field)) {
        return tfpb_mark(message, field, source ? TFPB_BAD_FIELD : TFPB_NULL_DATA);
    }
    tfpb_error cause;
    if (!tfpb_check_unmarked(source, &cause)) {
        return tfpb_mark_with_error(arena, message, field, &cause);
    }
    size_t count = *tfpb_length(source, field);
    const void **copies = tfpb_arena_alloc_array(arena, count, sizeof *copies);
    for (size_t i = 0; copies && i < count; i++) {
        tfpb_value entry = tfpb_load_value(tfpb_element(source, field, i), field);
        if (!tfpb_own_message(arena, message, field, field->message_type, &entry)) {
            return false;
        }
        copies[i] = entry.message;
    }
    return (copies && tfpb_map_adopt(arena, message, field, copies, count) &&
            tfpb_map_settle(arena, message, field)) ||
           tfpb_mark(message, field, TFPB_ERROR_MEMORY);
}

const void *const *tfpb_map_sorted(tfpb_arena *arena, const void *message, const tfpb_field *field,
                                   size_t *count) {
    size_t length = 0;
    const void **entries = NULL;
    if (arena && is_map_in(message, field)) {
        entries = tfpb_map_sorted_copy(arena, message, field, &length);
    }
    if (count) {
        *count = entries ? length : 0;
    }
    return entries;
}
