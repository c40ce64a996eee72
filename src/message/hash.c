#include <tfpb/internal/hash.h>

#include "core/keys.h"
#include "message/unknown_order.h"

uint64_t tfpb_step_hash_numbers(const void *message, const tfpb_field *field) {
    size_t length = *tfpb_length(message, field);
    if (field->kind != PROTOBUF_C_TYPE_BOOL) {
        return tfpb_step_hash_bytes(tfpb_array(message, field),
                                    length * tfpb_kind_size(field->kind));
    }
    /* True has many spellings, so bools go in by their truth, 64 to a word. */
    const protobuf_c_boolean *bools = tfpb_load_pointer(tfpb_slot(message, field));
    uint64_t hash = length;
    for (size_t start = 0; start < length; start += 64) {
        uint64_t word = 0;
        for (size_t i = start; i < length && i < start + 64; i++) {
            word = word << 1 | (bools[i] != 0);
        }
        hash = tfpb_mix(hash, 0, word);
    }
    return hash;
}

bool tfpb_step_is_shadowed(const void *message, const tfpb_field *map, size_t position) {
    tfpb_entries entries = tfpb_entries_of(message, map);
    return tfpb_keys_scan(&entries, tfpb_key_at(&entries, position)) != position;
}

uint64_t tfpb_step_hash_long_map(tfpb_walk *walk, const void *message, const tfpb_field *field,
                                 int depth) {
    tfpb_arena *scratch = tfpb_walk_scratch(walk);
    tfpb_arena_space mark = scratch->space;
    tfpb_map_index index;
    if (!tfpb_map_index_init(scratch, &index, message, field)) {
        return tfpb_walk_fail(walk, TFPB_ERROR_MEMORY);
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < index.entries.length; i++) {
        if (!tfpb_map_index_is_shadowed(&index, i)) {
            const void *entry = tfpb_load_message(&index.entries.items[i], field);
            sum += tfpb_hash_entry(walk, entry, tfpb_hash_key(entry, field), field, depth);
        }
    }
    tfpb_scratch_rewind(scratch, mark);
    return sum;
}

uint64_t tfpb_step_hash_unknown(tfpb_walk *walk, const void *message) {
    tfpb_arena *scratch = tfpb_walk_scratch(walk);
    tfpb_arena_space mark = scratch->space;
    ProtobufCBinaryData bytes = tfpb_unknown_in_order(walk, message);
    uint64_t hash = tfpb_step_hash_bytes(bytes.data, bytes.len);
    tfpb_scratch_rewind(scratch, mark);
    return hash;
}

uint64_t tfpb_hash(const tfpb_type *type, const void *message, const tfpb_walk_options *options,
                   tfpb_error *error) {
    if (!tfpb_check_message(type, message, error)) {
        return 0;
    }
    tfpb_scratch scratch;
    tfpb_walk walk = {.scratch = &scratch};
    uint64_t hash = type->steps.hash(&walk, message, tfpb_walk_depth(options));
    return tfpb_walk_end(&walk, error) ? tfpb_hash_finish(hash) : 0;
}
