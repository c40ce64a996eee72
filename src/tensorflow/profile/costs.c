/* A profile's rows as sorted lists. */
#include "tensorflow/failure.h"
#include "tensorflow/profile/input.h"
#include "tensorflow/profile/run.h"

#include <stdlib.h>

typedef const tfpb_costs *summarize_function(tfpb_arena *arena, const tfpb_profile *profile,
                                             tfpb_cost_order order, tfpb_error *error);

void tfpb_cost_add(tfpb_cost *sum, const tfpb_cost *cost) {
    sum->nodes = tfpb_saturating_add(sum->nodes, cost->nodes);
    sum->calls = tfpb_saturating_add(sum->calls, cost->calls);
    sum->nanos = tfpb_saturating_add(sum->nanos, cost->nanos);
    sum->launch_nanos = tfpb_saturating_add(sum->launch_nanos, cost->launch_nanos);
    sum->allocated_bytes = tfpb_saturating_add(sum->allocated_bytes, cost->allocated_bytes);
    sum->output_bytes = tfpb_saturating_add(sum->output_bytes, cost->output_bytes);
    sum->temporary_bytes = tfpb_saturating_add(sum->temporary_bytes, cost->temporary_bytes);
    sum->persistent_bytes = tfpb_saturating_add(sum->persistent_bytes, cost->persistent_bytes);
}

static int compare_names(const tfpb_cost *left, const tfpb_cost *right) {
    int order = strcmp(left->name, right->name);
    order = order ? order : strcmp(left->op, right->op);
    return order ? order : strcmp(left->device, right->device);
}

static int compare_time(const void *left, const void *right) {
    const tfpb_cost *a = left;
    const tfpb_cost *b = right;
    int order = tfpb_compare_amounts(b->nanos, a->nanos);
    return order ? order : compare_names(a, b);
}

static int compare_memory(const void *left, const void *right) {
    const tfpb_cost *a = left;
    const tfpb_cost *b = right;
    int order = tfpb_compare_amounts(b->allocated_bytes, a->allocated_bytes);
    return order ? order : compare_names(a, b);
}

static bool check_arguments(const tfpb_profile *profile, tfpb_cost_order order, tfpb_error *error) {
    if (!profile) {
        return fail_null(error, "the profile");
    }
    if (order != TFPB_BY_TIME && order != TFPB_BY_MEMORY) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "%d is no order of costs", (int)order);
    }
    return !profile->is_incomplete || fail_memory(error);
}

static bool copy_row(tfpb_arena *arena, const tfpb_table_entry *entry, tfpb_cost *cost) {
    const tfpb_span *parts = entry->key.parts;
    *cost = *(const tfpb_cost *)entry->value;
    cost->name = tfpb_arena_copy(arena, parts[0].data, parts[0].size);
    cost->op = tfpb_arena_copy(arena, parts[1].data, parts[1].size);
    cost->device = tfpb_arena_copy(arena, parts[2].data, parts[2].size);
    return cost->name && cost->op && cost->device;
}

static const tfpb_costs *list_rows(tfpb_arena *arena, const tfpb_table *rows, uint64_t runs,
                                   tfpb_cost_order order, tfpb_error *error) {
    tfpb_costs *costs = tfpb_arena_alloc(arena, sizeof *costs);
    tfpb_cost *items = tfpb_arena_alloc_array(arena, rows->count, sizeof *items);
    if (!costs || !items) {
        fail_memory(error);
        return NULL;
    }
    *costs =
        (tfpb_costs){.items = items, .runs = runs, .total = {.name = "", .op = "", .device = ""}};
    for (const tfpb_table_entry *entry = rows->last; entry; entry = entry->previous) {
        if (!copy_row(arena, entry, &items[costs->count++])) {
            fail_memory(error);
            return NULL;
        }
        tfpb_cost_add(&costs->total, entry->value);
    }
    qsort(items, costs->count, sizeof *items,
          order == TFPB_BY_TIME ? compare_time : compare_memory);
    tfpb_error_clear(error);
    return costs;
}

const tfpb_costs *tfpb_profile_nodes(tfpb_arena *arena, const tfpb_profile *profile,
                                     tfpb_cost_order order, tfpb_error *error) {
    if (!check_arguments(profile, order, error)) {
        return NULL;
    }
    return list_rows(arena, &profile->nodes, profile->runs, order, error);
}

const tfpb_costs *tfpb_profile_ops(tfpb_arena *arena, const tfpb_profile *profile,
                                   tfpb_cost_order order, tfpb_error *error) {
    if (!check_arguments(profile, order, error)) {
        return NULL;
    }
    tfpb_table ops = {.arena = arena, .value_size = sizeof(tfpb_cost)};
    for (const tfpb_table_entry *entry = profile->nodes.last; entry; entry = entry->previous) {
        tfpb_cost *sum = tfpb_table_mut(&ops, (tfpb_table_key){{[1] = entry->key.parts[1]}});
        if (!sum) {
            fail_memory(error);
            return NULL;
        }
        tfpb_cost_add(sum, entry->value);
    }
    return list_rows(arena, &ops, profile->runs, order, error);
}

static const tfpb_costs *summarize_run(tfpb_arena *arena, const void *run,
                                       summarize_function *summarize, tfpb_error *error) {
    tfpb_arena *scratch = tfpb_arena_new_scratch(arena);
    tfpb_profile *profile = tfpb_profile_new(scratch);
    bool added = profile ? tfpb_profile_add(profile, run, error) : fail_memory(error);
    const tfpb_costs *costs = added ? summarize(arena, profile, TFPB_BY_TIME, error) : NULL;
    tfpb_arena_free(scratch);
    return costs;
}

const tfpb_costs *tfpb_slowest_nodes(tfpb_arena *arena, const void *run, tfpb_error *error) {
    return summarize_run(arena, run, tfpb_profile_nodes, error);
}

const tfpb_costs *tfpb_slowest_ops(tfpb_arena *arena, const void *run, tfpb_error *error) {
    return summarize_run(arena, run, tfpb_profile_ops, error);
}
