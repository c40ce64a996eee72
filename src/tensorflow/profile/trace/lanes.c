#include "tensorflow/profile/trace/lanes.h"

#include "tensorflow/profile/amount.h"

static bool make_tree(tfpb_trace *trace, tfpb_lanes *lanes) {
    lanes->first_thread = trace->last_id + 1;
    lanes->capacity = 1;
    while (lanes->capacity < lanes->most) {
        lanes->capacity *= 2;
    }
    const size_t pair_size = 2 * sizeof *lanes->free_from;
    lanes->free_from = tfpb_arena_alloc_array(trace->scratch, lanes->capacity, pair_size);
    if (!tfpb_trace_require(trace, lanes->free_from)) {
        return false;
    }
    memset(lanes->free_from, 0, lanes->capacity * pair_size);
    return true;
}

size_t tfpb_take_lane(tfpb_trace *trace, tfpb_lanes *lanes, uint64_t start, uint64_t end) {
    if (!lanes->free_from && !make_tree(trace, lanes)) {
        return 0;
    }
    uint64_t *tree = lanes->free_from;
    size_t leaf = 1;
    while (leaf < lanes->capacity) {
        leaf = tree[2 * leaf] <= start ? 2 * leaf : 2 * leaf + 1;
    }
    tree[leaf] = end;
    for (size_t i = leaf / 2; i > 0; i /= 2) {
        tree[i] = tfpb_smaller(tree[2 * i], tree[2 * i + 1]);
    }
    size_t thread = lanes->first_thread + leaf - lanes->capacity;
    return thread > trace->last_id ? tfpb_trace_add_thread(trace, lanes->process, lanes->name)
                                   : thread;
}
