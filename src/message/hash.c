#include <tfpb/steps/hash.h>

#include "core/few_keys.h"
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

/* Every bit of the result depends on every bit of the hash. */
static uint64_t finish(uint64_t hash) {
    hash = tfpb_mix(0, 1, hash ^ hash >> 32);
    return hash ^ hash >> 32;
}

static uint64_t hash_key(const tfpb_field *field, tfpb_value key) {
    return field->kind == PROTOBUF_C_TYPE_STRING ? tfpb_step_hash_string(key.string)
                                                 : finish(key.uint64);
}

TFPB_INLINE uint64_t hash_entry(tfpb_walk *walk, const void *entry, uint64_t key_hash,
                                const tfpb_field *map, int depth) {
    const tfpb_field *value = tfpb_value_field(map);
    if (!tfpb_walk_enter(walk, map, entry, depth)) {
        return 0;
    }
    return finish(key_hash + tfpb_hash_content(walk, tfpb_slot(entry, value), value, depth - 1));
}

/* Going backwards, a key that has been seen is a shadowed one. */
static uint64_t sum_few(tfpb_walk *walk, const tfpb_entries *entries, const tfpb_field *map,
                        int depth) {
    tfpb_few_keys later;
    tfpb_few_keys_init(&later, entries->key);
    uint64_t sum = 0;
    for (size_t i = entries->length; i-- > 0;) {
        const void *entry = tfpb_load_message(&entries->items[i], map);
        tfpb_value key = tfpb_entry_key(entries->key, entry);
        uint64_t key_hash = hash_key(entries->key, key);
        if (tfpb_few_keys_find(&later, key, (uint32_t)(key_hash >> 32)) == TFPB_NOWHERE) {
            tfpb_few_keys_add(&later, entry, (uint32_t)(key_hash >> 32));
            sum += hash_entry(walk, entry, key_hash, map, depth);
        }
    }
    return sum;
}

static uint64_t sum_indexed(tfpb_walk *walk, const tfpb_map_index *index, int depth) {
    const tfpb_entries *entries = &index->entries;
    uint64_t sum = 0;
    for (size_t i = 0; i < entries->length; i++) {
        if (!tfpb_map_index_is_shadowed(index, i)) {
            sum += hash_entry(walk, tfpb_load_message(&entries->items[i], index->field),
                              hash_key(entries->key, tfpb_key_at(entries, i)), index->field, depth);
        }
    }
    return sum;
}

/* A sum ignores the order of the entries. */
uint64_t tfpb_step_hash_map(tfpb_walk *walk, const void *message, const tfpb_field *field,
                            int depth) {
    tfpb_entries entries = tfpb_entries_of(message, field);
    if (entries.length <= TFPB_FEW_KEYS) {
        return sum_few(walk, &entries, field, depth);
    }
    tfpb_arena *scratch = tfpb_walk_scratch(walk);
    tfpb_arena_space mark = scratch->space;
    tfpb_map_index index;
    if (!tfpb_map_index_init(scratch, &index, message, field)) {
        return tfpb_walk_fail(walk, TFPB_ERROR_MEMORY);
    }
    uint64_t sum = sum_indexed(walk, &index, depth);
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
    return tfpb_walk_end(&walk, error) ? finish(hash) : 0;
}
