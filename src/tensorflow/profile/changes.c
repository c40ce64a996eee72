/* What differs between two lists of costs. */
#include "tensorflow/failure.h"
#include "tensorflow/profile/amount.h"
#include "tensorflow/profile/input.h"
#include "tensorflow/profile/table.h"

#include <stdlib.h>
#include <tfpb/profile.h>

static double per_step(const tfpb_costs *costs, uint64_t amount) {
    uint64_t steps = costs->is_maxima ? 1 : tfpb_larger(costs->steps.count, costs->runs);
    return steps ? (double)amount / (double)steps : 0;
}

static void set_before(tfpb_change *change, const tfpb_costs *costs, const tfpb_cost *cost) {
    change->before = cost;
    change->before_nanos = per_step(costs, cost->nanos);
    change->before_bytes = per_step(costs, cost->allocated_bytes);
}

static void set_after(tfpb_change *change, const tfpb_costs *costs, const tfpb_cost *cost) {
    change->after = cost;
    change->after_nanos = per_step(costs, cost->nanos);
    change->after_bytes = per_step(costs, cost->allocated_bytes);
}

static bool pair_rows(tfpb_table *pairs, const tfpb_costs *costs,
                      void (*set)(tfpb_change *, const tfpb_costs *, const tfpb_cost *)) {
    for (size_t i = 0; i < costs->count; i++) {
        const tfpb_cost *cost = &costs->items[i];
        tfpb_change *change =
            tfpb_table_mut(pairs, TFPB_KEY(tfpb_span_of(cost->name), tfpb_span_of(cost->op),
                                           tfpb_span_of(cost->device), tfpb_span_of(cost->caller)));
        if (!change) {
            return false;
        }
        set(change, costs, cost);
    }
    return true;
}

/* Ties keep the order of the new list, and then of the baseline. */
static int compare_differences(const tfpb_change *a, double of_a, const tfpb_change *b,
                               double of_b) {
    if (of_a != of_b) {
        return of_a > of_b ? -1 : 1;
    }
    if (!a->after != !b->after) {
        return a->after ? -1 : 1;
    }
    return a->after ? (a->after > b->after) - (a->after < b->after)
                    : (a->before > b->before) - (a->before < b->before);
}

static int compare_time(const void *left, const void *right) {
    const tfpb_change *a = left;
    const tfpb_change *b = right;
    return compare_differences(a, a->after_nanos - a->before_nanos, b,
                               b->after_nanos - b->before_nanos);
}

static int compare_memory(const void *left, const void *right) {
    const tfpb_change *a = left;
    const tfpb_change *b = right;
    return compare_differences(a, a->after_bytes - a->before_bytes, b,
                               b->after_bytes - b->before_bytes);
}

static tfpb_changes *list_pairs(tfpb_arena *arena, const tfpb_table *pairs, tfpb_cost_order order) {
    tfpb_changes *changes = tfpb_arena_alloc(arena, sizeof *changes);
    tfpb_change *items = tfpb_arena_alloc_array(arena, pairs->count, sizeof *items);
    if (!changes || !items) {
        return NULL;
    }
    *changes = (tfpb_changes){.items = items};
    for (const tfpb_entry *entry = pairs->first; entry; entry = entry->next) {
        items[changes->count++] = *(const tfpb_change *)tfpb_value_of(entry);
    }
    qsort(items, changes->count, sizeof *items,
          order == TFPB_BY_TIME ? compare_time : compare_memory);
    return changes;
}

static bool check_lists(const tfpb_costs *before, const tfpb_costs *after, tfpb_error *error) {
    if (!before || !after) {
        return fail_null(error, "a list of costs");
    }
    return before->is_maxima == after->is_maxima ||
           tfpb_error_set(error, TFPB_ERROR_ARGUMENT,
                          "a cost graph holds maxima, and compares only with another cost graph");
}

const tfpb_changes *tfpb_compare_costs(tfpb_arena *arena, const tfpb_costs *before,
                                       const tfpb_costs *after, tfpb_cost_order order,
                                       tfpb_error *error) {
    if (!check_lists(before, after, error) || !tfpb_check_measure(order, error)) {
        return NULL;
    }
    tfpb_table pairs = TFPB_TABLE(tfpb_arena_new_scratch(arena), tfpb_change);
    bool is_paired = pair_rows(&pairs, after, set_after) && pair_rows(&pairs, before, set_before);
    tfpb_changes *changes = is_paired ? list_pairs(arena, &pairs, order) : NULL;
    tfpb_arena_free(pairs.arena);
    if (!changes) {
        fail_memory(error);
        return NULL;
    }
    set_before(&changes->total, before, &before->total);
    set_after(&changes->total, after, &after->total);
    tfpb_error_clear(error);
    return changes;
}
