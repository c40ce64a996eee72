#include <tfpb/internal/equal.h>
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

/* Going backwards, an entry whose partner is already taken is a shadowed one. The pairs up to the
 * first that differed are not compared again: in nested maps, that would double the time at each
 * level. */
static bool equal_by_key(tfpb_walk *walk, const tfpb_entries *left, const tfpb_map_index *right,
                         bool *is_taken, int depth, size_t equal_pairs) {
    bool were_paired = left->length == right->entries.length;
    size_t taken = 0;
    for (size_t i = left->length; i-- > 0;) {
        size_t j = tfpb_map_index_position(right, tfpb_key_at(left, i));
        if (j == TFPB_NOWHERE) {
            return false;
        }
        if (is_taken[j]) {
            continue;
        }
        is_taken[j] = true;
        taken++;
        bool was_compared = were_paired && i == j && i <= equal_pairs;
        if (was_compared ? i == equal_pairs
                         : !tfpb_equal_content(walk, &left->items[i], &right->entries.items[j],
                                               right->field, depth)) {
            return false;
        }
    }
    return taken == tfpb_map_index_count(right);
}

bool tfpb_step_equal_maps(tfpb_walk *walk, const void *left, const void *right,
                          const tfpb_field *field, int depth, size_t equal_pairs) {
    if (walk->failure) {
        return false;
    }
    tfpb_arena *scratch = tfpb_walk_scratch(walk);
    tfpb_arena_space mark = scratch->space;
    size_t length = *tfpb_length(right, field);
    bool *is_taken = tfpb_allocate(scratch, length * sizeof *is_taken);
    tfpb_map_index index;
    if (!is_taken || !tfpb_map_index_init(scratch, &index, right, field)) {
        return tfpb_walk_fail(walk, TFPB_ERROR_MEMORY);
    }
    memset(is_taken, 0, length * sizeof *is_taken);
    tfpb_entries entries = tfpb_entries_of(left, field);
    bool is_equal = equal_by_key(walk, &entries, &index, is_taken, depth, equal_pairs);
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
