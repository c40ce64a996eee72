#include "core/map.h"

#include "core/array.h"
#include "core/keys.h"

bool tfpb_map_settle(tfpb_arena *arena, void *message, const tfpb_field *field) {
    tfpb_entries entries = tfpb_entries_of(message, field);
    if (tfpb_keys_clearly_differ(&entries)) {
        return true;
    }
    tfpb_scratch memory;
    tfpb_arena *scratch = tfpb_scratch_begin(&memory, arena);
    tfpb_key_index index;
    bool is_indexed = tfpb_keys_index(scratch, &index, entries);
    if (is_indexed) {
        *tfpb_length(message, field) = tfpb_keys_drop_shadowed(&index);
    }
    tfpb_scratch_end(scratch, arena);
    return is_indexed;
}

/* Two maps of the same origin list their keys alike. */
static bool have_same_keys(const tfpb_entries *own, const tfpb_entries *incoming) {
    bool are_same = own->length == incoming->length;
    for (size_t i = 0; are_same && i < own->length; i++) {
        are_same = tfpb_key_is_at(own, i, tfpb_key_at(incoming, i));
    }
    return are_same;
}

bool tfpb_map_adopt(tfpb_arena *arena, void *message, const tfpb_field *field, const void **entries,
                    size_t count) {
    tfpb_key_index own = {.entries = tfpb_entries_of(message, field)};
    tfpb_entries incoming = {own.entries.key, entries, count, NULL};
    if (have_same_keys(&own.entries, &incoming)) {
        tfpb_copy(own.entries.items, entries, count * sizeof *entries);
        return true;
    }
    tfpb_scratch memory;
    tfpb_arena *scratch = tfpb_scratch_begin(&memory, arena);
    bool is_ready = count <= TFPB_FEW_KEYS || tfpb_keys_index(scratch, &own, own.entries);
    size_t new_count = 0;
    for (size_t i = 0; is_ready && i < count; i++) {
        size_t position = tfpb_keys_find(&own, tfpb_key_at(&incoming, i)).position;
        *(position == TFPB_NOWHERE ? &entries[new_count++] : &own.entries.items[position]) =
            entries[i];
    }
    tfpb_scratch_end(scratch, arena);
    return is_ready && tfpb_list_adopt(arena, message, field, entries, new_count);
}

static bool complete_part(tfpb_arena *arena, void *entry, const tfpb_field *part) {
    void *slot = tfpb_claim(entry, part);
    if (part->kind == PROTOBUF_C_TYPE_STRING && !tfpb_load_pointer(slot)) {
        tfpb_store_pointer(slot, protobuf_c_empty_string);
    }
    return !part->message_type || tfpb_build_mut(arena, entry, part, part->message_type->size);
}

bool tfpb_map_complete_entry(tfpb_arena *arena, const tfpb_type *entry_type, void *entry) {
    ProtobufCMessage *base = entry;
    base->n_unknown_fields = 0;
    base->unknown_fields = NULL;
    return complete_part(arena, entry, &entry_type->fields[0]) &&
           complete_part(arena, entry, &entry_type->fields[1]);
}
