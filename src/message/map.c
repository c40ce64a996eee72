#include <tfpb/field.h>
#include <tfpb/map.h>

#include "core/keys.h"
#include "core/map.h"
#include "message/value.h"

static bool is_map_in(const void *message, const tfpb_field *field) {
    return tfpb_field_is_in(message, field) && field->form == TFPB_MAP;
}

size_t tfpb_map_count(const void *message, const tfpb_field *field) {
    if (!is_map_in(message, field)) {
        return 0;
    }
    tfpb_scratch scratch;
    tfpb_arena *arena = tfpb_scratch_begin(&scratch, NULL);
    tfpb_map_index index;
    bool is_indexed = tfpb_map_index_init(arena, &index, message, field);
    size_t count = is_indexed ? tfpb_map_index_count(&index) : 0;
    tfpb_arena_free(arena);
    return count;
}

bool tfpb_map_get(const void *message, const tfpb_field *field, tfpb_value key, tfpb_value *value) {
    if (!is_map_in(message, field)) {
        return false;
    }
    tfpb_entries entries = tfpb_entries_of(message, field);
    size_t position = tfpb_keys_scan(&entries, tfpb_load_key(entries.key, &key));
    if (position != TFPB_NOWHERE && value) {
        const void *entry = tfpb_load_message(&entries.items[position], field);
        *value =
            tfpb_load_value(tfpb_slot(entry, tfpb_value_field(field)), tfpb_value_field(field));
    }
    return position != TFPB_NOWHERE;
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

bool tfpb_map_put(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key,
                  tfpb_value value) {
    return arena && is_map_in(message, field) &&
           tfpb_own_value(arena, tfpb_value_field(field), &value) &&
           tfpb_map_update(arena, message, field, key, &value);
}

bool tfpb_map_put_all(tfpb_arena *arena, void *message, const tfpb_field *field,
                      const void *source) {
    if (!arena || !is_map_in(message, field) || !is_map_in(source, field)) {
        return false;
    }
    const tfpb_entries entries = tfpb_entries_of(source, field);
    for (size_t i = 0; source != message && i < entries.length; i++) {
        const void *entry = tfpb_load_message(&entries.items[i], field);
        if (!tfpb_map_put(arena, message, field, tfpb_get(entry, entries.key),
                          tfpb_get(entry, tfpb_value_field(field)))) {
            return false;
        }
    }
    return true;
}

void *tfpb_map_mut(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key) {
    void *entry = arena && is_map_in(message, field)
                      ? tfpb_map_update(arena, message, field, key, NULL)
                      : NULL;
    if (!entry) {
        return NULL;
    }
    void *slot = tfpb_slot(entry, tfpb_value_field(field));
    return tfpb_value_field(field)->message_type ? tfpb_load_pointer(slot) : slot;
}

bool tfpb_map_remove(tfpb_arena *arena, void *message, const tfpb_field *field, tfpb_value key) {
    return is_map_in(message, field) && tfpb_map_drop(arena, message, field, key);
}

const tfpb_map_index *tfpb_map_index_new(tfpb_arena *arena, const void *message,
                                         const tfpb_field *field) {
    if (!arena || !is_map_in(message, field)) {
        return NULL;
    }
    tfpb_map_index *index = tfpb_allocate(arena, sizeof *index);
    return index && tfpb_map_index_init(arena, index, message, field) ? index : NULL;
}

const void *tfpb_map_index_find(const tfpb_map_index *index, const tfpb_field *field,
                                tfpb_value key) {
    if (!index || index->field != field) {
        return NULL;
    }
    size_t position = tfpb_map_index_position(index, tfpb_load_key(index->entries.key, &key));
    return position == TFPB_NOWHERE ? NULL
                                    : tfpb_load_message(&index->entries.items[position], field);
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
