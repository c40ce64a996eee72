/* The steps of hashing. Each takes the hash so far and returns it with one more field mixed in. */
#ifndef TFPB_INTERNAL_HASH_H
#define TFPB_INTERNAL_HASH_H

#include <tfpb/internal/walk.h>

uint64_t tfpb_step_hash_string(const char *string);
uint64_t tfpb_step_hash_bytes(const void *data, size_t size);
uint64_t tfpb_step_hash_numbers(const void *message, const tfpb_field *field);
bool tfpb_step_is_shadowed(const void *message, const tfpb_field *map, size_t position);
uint64_t tfpb_step_hash_long_map(tfpb_walk *walk, const void *message, const tfpb_field *field,
                                 int depth);
uint64_t tfpb_step_hash_unknown(tfpb_walk *walk, const void *message);

/* The odd multipliers are the fractions of the golden ratio and of the square root of 3. */
TFPB_INLINE uint64_t tfpb_mix(uint64_t hash, uint32_t number, uint64_t value) {
    hash += number + value * UINT64_C(0x9e3779b97f4a7c15);
    return (hash << 31 | hash >> 33) * UINT64_C(0xbb67ae8584caa73b);
}

/* One value of any kind. */
TFPB_INLINE uint64_t tfpb_hash_content(tfpb_walk *walk, const void *slot, const tfpb_field *field,
                                       int depth) {
    if (tfpb_kind_is_number(field->kind)) {
        return tfpb_load_bits(slot, field->kind);
    }
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        return tfpb_step_hash_string(tfpb_load_string(slot));
    }
    if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        const ProtobufCBinaryData *bytes = slot;
        return tfpb_step_hash_bytes(bytes->data, bytes->len);
    }
    const void *child = tfpb_load_message(slot, field);
    if (!tfpb_walk_enter(walk, field, child, depth)) {
        return 0;
    }
    return field->message_type->steps.hash(walk, child, depth - 1);
}

/* Every bit of the result depends on every bit of the hash. */
TFPB_INLINE uint64_t tfpb_hash_finish(uint64_t hash) {
    hash = tfpb_mix(0, 1, hash ^ hash >> 32);
    return hash ^ hash >> 32;
}

TFPB_INLINE uint64_t tfpb_hash_key(const void *entry, const tfpb_field *map) {
    const tfpb_field *key = tfpb_key_field(map);
    const void *slot = tfpb_slot(entry, key);
    return key->kind == PROTOBUF_C_TYPE_STRING ? tfpb_step_hash_string(tfpb_load_string(slot))
                                               : tfpb_hash_finish(tfpb_load_bits(slot, key->kind));
}

/* A map's hash is the sum of these, which ignores their order. */
TFPB_INLINE uint64_t tfpb_hash_entry(tfpb_walk *walk, const void *entry, uint64_t key_hash,
                                     const tfpb_field *map, int depth) {
    const tfpb_field *value = tfpb_value_field(map);
    if (!tfpb_walk_enter(walk, map, entry, depth)) {
        return 0;
    }
    return tfpb_hash_finish(key_hash +
                            tfpb_hash_content(walk, tfpb_slot(entry, value), value, depth - 1));
}

/* Going backwards, only a key whose hash has been seen can be a shadowed one. */
TFPB_INLINE uint64_t tfpb_hash_map(tfpb_walk *walk, const void *message, const tfpb_field *map,
                                   int depth) {
    size_t length = *tfpb_length(message, map);
    if (length > 48) {
        return tfpb_step_hash_long_map(walk, message, map, depth);
    }
    uint64_t seen[8] = {0};
    uint64_t sum = 0;
    while (length > 0) {
        const void *entry = tfpb_load_message(tfpb_element(message, map, --length), map);
        uint64_t key_hash = tfpb_hash_key(entry, map);
        uint64_t *word = &seen[key_hash >> 61];
        uint64_t bit = UINT64_C(1) << (key_hash & 63);
        if (TFPB_LIKELY(!(*word & bit)) || !tfpb_step_is_shadowed(message, map, length)) {
            *word |= bit;
            sum += tfpb_hash_entry(walk, entry, key_hash, map, depth);
        }
    }
    return sum;
}

TFPB_INLINE uint64_t tfpb_hash_number(uint64_t hash, const void *message, const tfpb_field *field) {
    if (!tfpb_has_number(message, field)) {
        return hash;
    }
    return tfpb_mix(hash, field->number, tfpb_load_bits(tfpb_slot(message, field), field->kind));
}

TFPB_INLINE uint64_t tfpb_hash_delimited(tfpb_walk *walk, uint64_t hash, const void *message,
                                         const tfpb_field *field, int depth) {
    if (!tfpb_has_delimited(message, field)) {
        return hash;
    }
    return tfpb_mix(hash, field->number,
                    tfpb_hash_content(walk, tfpb_slot(message, field), field, depth));
}

TFPB_INLINE uint64_t tfpb_hash_number_list(uint64_t hash, const void *message,
                                           const tfpb_field *field) {
    if (*tfpb_length(message, field) == 0) {
        return hash;
    }
    return tfpb_mix(hash, field->number, tfpb_step_hash_numbers(message, field));
}

TFPB_INLINE uint64_t tfpb_hash_delimited_list(tfpb_walk *walk, uint64_t hash, const void *message,
                                              const tfpb_field *field, int depth) {
    size_t length = *tfpb_length(message, field);
    if (field->form == TFPB_MAP) {
        return length ? tfpb_mix(hash, field->number, tfpb_hash_map(walk, message, field, depth))
                      : hash;
    }
    for (size_t i = 0; i < length; i++) {
        hash = tfpb_mix(hash, field->number,
                        tfpb_hash_content(walk, tfpb_element(message, field, i), field, depth));
    }
    return hash;
}

TFPB_INLINE uint64_t tfpb_hash_unknown(tfpb_walk *walk, uint64_t hash, const void *message,
                                       const tfpb_type *type) {
    if (!tfpb_keeps_unknown(message, type)) {
        return hash;
    }
    return tfpb_mix(hash, 0, tfpb_step_hash_unknown(walk, message));
}

#endif
