#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/encoded.h"
#include "message/unknown_order.h"
#include "message/visit.h"

static uint64_t hash_message(tfpb_walk *walk, const tfpb_type *type, const void *message,
                             int depth);

/* The odd multipliers are the fractions of the golden ratio and of the square root of 3. */
static uint64_t mix(uint64_t hash, uint32_t number, uint64_t value) {
    hash += number + value * UINT64_C(0x9e3779b97f4a7c15);
    return (hash << 31 | hash >> 33) * UINT64_C(0xbb67ae8584caa73b);
}

/* Every bit of the result depends on every bit of the hash. */
static uint64_t finish(uint64_t hash) {
    hash = mix(0, 1, hash ^ hash >> 32);
    return hash ^ hash >> 32;
}

TFPB_INLINE uint64_t hash_value(tfpb_walk *walk, const void *slot, const tfpb_field *field,
                                int depth) {
    if (tfpb_kind_is_number(field->kind)) {
        return tfpb_load_bits(slot, field->kind);
    }
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        return XXH3_64bits(tfpb_load_string(slot), strlen(tfpb_load_string(slot)));
    }
    if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        const ProtobufCBinaryData *bytes = slot;
        return XXH3_64bits(bytes->data, bytes->len);
    }
    const void *child = tfpb_load_message(slot, field);
    return tfpb_walk_enter(walk, field, child, depth)
               ? hash_message(walk, field->message_type, child, depth - 1)
               : 0;
}

/* A sum ignores the entries' order. */
static uint64_t hash_map(tfpb_walk *walk, const void *message, const tfpb_field *field, int depth) {
    tfpb_arena_space mark = tfpb_walk_scratch(walk)->space;
    tfpb_key_index index;
    size_t length = tfpb_walk_index(walk, &index, message, field) ? index.entries.length : 0;
    uint64_t sum = 0;
    for (size_t i = 0; i < length; i++) {
        if (!tfpb_key_is_shadowed(&index, i)) {
            sum += finish(hash_value(walk, &index.entries.items[i], field, depth));
        }
    }
    tfpb_scratch_rewind(tfpb_walk_scratch(walk), mark);
    return sum;
}

static uint64_t hash_unknown(tfpb_walk *walk, const void *message,
                             const tfpb_unknown_field *group) {
    tfpb_arena_space mark = tfpb_walk_scratch(walk)->space;
    tfpb_unknown_order order = tfpb_unknown_order_of(walk, message, group);
    uint64_t hash = 0;
    for (tfpb_unknown_field field; tfpb_unknown_order_next(&order, &field);) {
        uint64_t content = field.wire_type == TFPB_WIRE_GROUP
                               ? hash_unknown(walk, NULL, &field)
                               : field.value + XXH3_64bits(field.data, field.size);
        hash = mix(hash, tfpb_tag(field.number, field.wire_type), content);
    }
    tfpb_scratch_rewind(tfpb_walk_scratch(walk), mark);
    return hash;
}

static uint64_t hash_field(tfpb_walk *walk, const void *message, const tfpb_field *field,
                           size_t count, int depth) {
    if (field->form == TFPB_MAP) {
        return hash_map(walk, message, field, depth);
    }
    /* True has many spellings, so bools go one by one. */
    if (count > 1 && tfpb_kind_is_number(field->kind) && field->kind != PROTOBUF_C_TYPE_BOOL) {
        return XXH3_64bits(tfpb_array(message, field), count * tfpb_kind_size(field->kind));
    }
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash = mix(hash, 1, hash_value(walk, tfpb_value_slot(message, field, i), field, depth));
    }
    return hash;
}

static uint64_t hash_message(tfpb_walk *walk, const tfpb_type *type, const void *message,
                             int depth) {
    uint64_t hash = tfpb_keeps_unknown(message, type) ? hash_unknown(walk, message, NULL) : 0;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const tfpb_field *field = &type->fields[i];
        size_t count = tfpb_value_count(message, field);
        if (count > 0) {
            hash = mix(hash, field->number, hash_field(walk, message, field, count, depth));
        }
    }
    return hash;
}

uint64_t tfpb_hash(const tfpb_type *type, const void *message, const tfpb_walk_options *options,
                   tfpb_error *error) {
    if (!tfpb_check_message(type, message, error)) {
        return 0;
    }
    tfpb_scratch scratch;
    tfpb_walk walk = {.scratch = &scratch};
    uint64_t hash = hash_message(&walk, type, message, tfpb_walk_depth(options));
    return tfpb_walk_end_on(&walk, type, message, NULL, error) ? finish(hash) : 0;
}
