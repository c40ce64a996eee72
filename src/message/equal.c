#include <tfpb/steps/equal.h>
#include <tfpb/unknown.h>

#include "core/keys.h"
#include "message/unknown_order.h"

bool tfpb_step_equal_bools(const void *left, const void *right, size_t length) {
    const protobuf_c_boolean *a = left;
    const protobuf_c_boolean *b = right;
    if (memcmp(a, b, length * sizeof *a) == 0) {
        return true;
    }
    for (size_t i = 0; i < length; i++) {
        if (!a[i] != !b[i]) {
            return false;
        }
    }
    return true;
}

/* The pairs up to the first that differed are not compared again: in nested maps, that would
 * double the time at each level. */
static bool equal_by_key(tfpb_walk *walk, const tfpb_map_index *left, const tfpb_map_index *right,
                         int depth, size_t equal_pairs) {
    if (tfpb_map_index_count(left) != tfpb_map_index_count(right)) {
        return false;
    }
    bool were_paired = left->entries.length == right->entries.length;
    for (size_t i = 0; i < left->entries.length; i++) {
        if (tfpb_map_index_is_shadowed(left, i)) {
            continue;
        }
        size_t j = tfpb_map_index_position(right, tfpb_key_at(&left->entries, i));
        if (were_paired && i == j && i <= equal_pairs) {
            if (i == equal_pairs) {
                return false;
            }
        } else if (j == TFPB_NOWHERE ||
                   !tfpb_equal_content(walk, &left->entries.items[i], &right->entries.items[j],
                                       left->field, depth)) {
            return false;
        }
    }
    return true;
}

bool tfpb_step_equal_maps(tfpb_walk *walk, const void *left, const void *right,
                          const tfpb_field *field, int depth, size_t equal_pairs) {
    if (walk->failure) {
        return false;
    }
    tfpb_arena *scratch = tfpb_walk_scratch(walk);
    tfpb_arena_space mark = scratch->space;
    tfpb_map_index a;
    tfpb_map_index b;
    if (!tfpb_map_index_init(scratch, &a, left, field) ||
        !tfpb_map_index_init(scratch, &b, right, field)) {
        return tfpb_walk_fail(walk, TFPB_ERROR_MEMORY);
    }
    bool is_equal = equal_by_key(walk, &a, &b, depth, equal_pairs);
    tfpb_scratch_rewind(scratch, mark);
    return is_equal;
}

static bool are_stored_alike(const ProtobufCMessage *left, const ProtobufCMessage *right) {
    for (size_t i = 0; i < left->n_unknown_fields; i++) {
        const ProtobufCMessageUnknownField *a = &left->unknown_fields[i];
        const ProtobufCMessageUnknownField *b = &right->unknown_fields[i];
        if (a->tag != b->tag || a->wire_type != b->wire_type || a->len != b->len ||
            (a->len > 0 && memcmp(a->data, b->data, a->len) != 0)) {
            return false;
        }
    }
    return true;
}

bool tfpb_step_equal_unknown(tfpb_walk *walk, const void *left, const void *right) {
    if (tfpb_unknown_count(left) != tfpb_unknown_count(right)) {
        return false;
    }
    if (are_stored_alike(left, right)) {
        return true;
    }
    tfpb_arena *scratch = tfpb_walk_scratch(walk);
    tfpb_arena_space mark = scratch->space;
    ProtobufCBinaryData a = tfpb_unknown_in_order(walk, left);
    ProtobufCBinaryData b = tfpb_unknown_in_order(walk, right);
    bool is_equal = a.data && b.data && a.len == b.len && memcmp(a.data, b.data, a.len) == 0;
    tfpb_scratch_rewind(scratch, mark);
    return is_equal;
}

bool tfpb_equal(const tfpb_type *type, const void *left, const void *right,
                const tfpb_walk_options *options, tfpb_error *error) {
    if (!left && !right) {
        return tfpb_error_clear(error);
    }
    if (!tfpb_check_message(type, left, error) || !tfpb_check_message(type, right, error)) {
        return false;
    }
    tfpb_scratch scratch;
    tfpb_walk walk = {.scratch = &scratch};
    bool is_equal = type->steps.equal(&walk, left, right, tfpb_walk_depth(options));
    return tfpb_walk_end(&walk, error) && is_equal;
}
