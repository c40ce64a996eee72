#include <tfpb/internal/equal.h>
#include <tfpb/unknown.h>

#include "core/keys.h"
#include "message/unknown_order.h"
#include "message/visit.h"

/* The pairs up to the first that differed are not compared again: in nested maps, that would double
 * the time at each level. */
static bool equal_by_key(tfpb_walk *walk, const tfpb_key_index *left, const tfpb_key_index *right,
                         const tfpb_field *field, int depth, size_t equal_pairs) {
    bool were_paired = left->entries.length == right->entries.length;
    size_t unmatched = 0;
    for (size_t j = 0; j < right->entries.length; j++) {
        unmatched += !tfpb_key_is_shadowed(right, j);
    }
    for (size_t i = 0; i < left->entries.length; i++) {
        if (tfpb_key_is_shadowed(left, i)) {
            continue;
        }
        size_t j = tfpb_keys_find(right, tfpb_key_at(&left->entries, i)).position;
        bool was_compared = were_paired && i == j && i <= equal_pairs;
        if (j == TFPB_NOWHERE ||
            (was_compared ? i == equal_pairs
                          : !tfpb_equal_content(walk, &left->entries.items[i],
                                                &right->entries.items[j], field, depth))) {
            return false;
        }
        unmatched--;
    }
    return unmatched == 0;
}

bool tfpb_step_equal_maps(tfpb_walk *walk, const void *left, const void *right,
                          const tfpb_field *field, int depth, size_t equal_pairs) {
    tfpb_key_index indexes[2];
    tfpb_arena_space mark = tfpb_walk_scratch(walk)->space;
    bool is_equal = tfpb_walk_index(walk, &indexes[0], left, field) &&
                    tfpb_walk_index(walk, &indexes[1], right, field) &&
                    equal_by_key(walk, &indexes[0], &indexes[1], field, depth, equal_pairs);
    tfpb_scratch_rewind(tfpb_walk_scratch(walk), mark);
    return is_equal;
}

static bool equal_in_order(tfpb_unknown_order left, tfpb_unknown_order right) {
    tfpb_walk *walk = left.walk;
    tfpb_unknown_field a;
    tfpb_unknown_field b;
    bool is_equal = left.left == right.left;
    while (is_equal && tfpb_unknown_order_next(&left, &a) && tfpb_unknown_order_next(&right, &b)) {
        is_equal = a.number == b.number && a.wire_type == b.wire_type && a.value == b.value &&
                   (a.wire_type == TFPB_WIRE_GROUP
                        ? equal_in_order(tfpb_unknown_order_of(walk, NULL, &a),
                                         tfpb_unknown_order_of(walk, NULL, &b))
                        : a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0));
    }
    return is_equal && !walk->failure;
}

bool tfpb_step_equal_unknown(tfpb_walk *walk, const void *left, const void *right) {
    tfpb_arena_space mark = tfpb_walk_scratch(walk)->space;
    bool is_equal = equal_in_order(tfpb_unknown_order_of(walk, left, NULL),
                                   tfpb_unknown_order_of(walk, right, NULL));
    tfpb_scratch_rewind(tfpb_walk_scratch(walk), mark);
    return is_equal;
}

bool tfpb_equal(const tfpb_type *type, const void *left, const void *right,
                const tfpb_walk_options *options, tfpb_error *error) {
    if (left == right && (!left || tfpb_is_a(type, left))) {
        return tfpb_error_clear(error);
    }
    if (!tfpb_check_message(type, left, error) || !tfpb_check_message(type, right, error)) {
        return false;
    }
    tfpb_scratch scratch;
    tfpb_walk walk = {.scratch = &scratch};
    bool is_equal = type->steps->equal(&walk, left, right, tfpb_walk_depth(options), type);
    bool left_is_unfit =
        walk.failure == TFPB_ERROR_ARGUMENT && !tfpb_visit(type, left, NULL, TFPB_MAX_DEPTH, NULL);
    return tfpb_walk_end_on(&walk, type, left_is_unfit ? left : right, NULL, error) && is_equal;
}
