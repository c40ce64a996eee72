/* A profile's rows as lists: picked by device, grouped and sorted. */
#include "tensorflow/profile/profile.h"

#include <stdlib.h>

#include "tensorflow/choices.h"

typedef struct group {
    tfpb_figures figures;
    uint64_t nodes;
} group;

typedef struct listing {
    tfpb_arena *arena;
    tfpb_cost_options options;
    tfpb_table copies; /* for tfpb_intern */
    tfpb_table groups; /* op or scope -> group */
    tfpb_cost *items;
    size_t count;
    group total;
} listing;

static bool is_separator(char character) {
    return character == '/' || character == ':';
}

static bool is_on_device(const tfpb_entry *row, const char *wanted) {
    tfpb_span device = row->key.parts[TFPB_DEVICE];
    wanted += *wanted == '/';
    size_t size = strlen(wanted);
    for (size_t i = 0; i + size <= device.size; i++) {
        if ((i == 0 || is_separator(device.data[i - 1])) &&
            (i + size == device.size || is_separator(device.data[i + size])) &&
            tfpb_span_starts_folded(tfpb_span_from(device, i), wanted)) {
            return true;
        }
    }
    return false;
}

static bool fail_no_device(listing *list, const tfpb_profile *profile, tfpb_error *error) {
    tfpb_choices choices = {0};
    tfpb_table seen = TFPB_TABLE(list->groups.arena, bool);
    for (const tfpb_entry *row = profile->rows.first; row; row = row->next) {
        tfpb_span device = row->key.parts[TFPB_DEVICE];
        bool *is_listed = tfpb_table_mut(&seen, TFPB_KEY(device));
        if (is_listed && !*is_listed && device.size > 0) {
            tfpb_choices_add(&choices, device.data);
            *is_listed = true;
        }
    }
    return tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "no device \"%.100s\"; found %s",
                          list->options.device, tfpb_choices_text(&choices));
}

static tfpb_span scope_of(tfpb_span name, size_t depth) {
    size_t end = 0;
    for (size_t i = 0, parts = 0; i < name.size && (depth == 0 || parts < depth); i++) {
        if (name.data[i] == '/') {
            end = i;
            parts++;
        }
    }
    return tfpb_span_head(name, end);
}

static bool add_item(listing *list, tfpb_key node, const tfpb_figures *figures, uint64_t nodes) {
    if (!tfpb_copy_node(&list->copies, list->arena, &node)) {
        return false;
    }
    tfpb_cost *cost = &list->items[list->count++];
    *cost = tfpb_cost_of(figures, nodes);
    cost->name = node.parts[TFPB_NAME].data;
    cost->op = node.parts[TFPB_OP].data;
    cost->device = node.parts[TFPB_DEVICE].data;
    cost->caller = node.parts[TFPB_CALLER].data;
    return true;
}

static void add_to_group(group *sum, const tfpb_entry *row) {
    tfpb_figures_add(&sum->figures, tfpb_value_of(row));
    sum->nodes++;
}

static bool add_row(listing *list, const tfpb_entry *row) {
    add_to_group(&list->total, row);
    if (list->options.group == TFPB_GROUP_NODE) {
        return add_item(list, row->key, tfpb_value_of(row), 1);
    }
    tfpb_key key = {0};
    if (list->options.group == TFPB_GROUP_OP) {
        key.parts[TFPB_OP] = row->key.parts[TFPB_OP];
    } else {
        key.parts[TFPB_NAME] = scope_of(row->key.parts[TFPB_NAME], list->options.scope_depth);
    }
    group *sum = tfpb_table_mut(&list->groups, &key);
    if (sum) {
        add_to_group(sum, row);
    }
    return sum != NULL;
}

static bool make_items(listing *list, size_t count) {
    list->items = tfpb_arena_alloc_array(list->arena, count, sizeof *list->items);
    return list->items != NULL;
}

/* False if memory ran out. */
static bool list_rows(listing *list, const tfpb_profile *profile) {
    bool is_grouped = list->options.group != TFPB_GROUP_NODE;
    bool ok = is_grouped || make_items(list, profile->rows.count);
    for (const tfpb_entry *row = profile->rows.first; ok && row; row = row->next) {
        if (!list->options.device || is_on_device(row, list->options.device)) {
            ok = add_row(list, row);
        }
    }
    ok = ok && (!is_grouped || make_items(list, list->groups.count));
    for (const tfpb_entry *entry = list->groups.first; ok && entry; entry = entry->next) {
        const group *sum = tfpb_value_of(entry);
        ok = add_item(list, entry->key, &sum->figures, sum->nodes);
    }
    return ok;
}

static int compare_names(const tfpb_cost *left, const tfpb_cost *right) {
    int order = strcmp(left->name, right->name);
    order = order ? order : strcmp(left->op, right->op);
    order = order ? order : strcmp(left->device, right->device);
    return order ? order : strcmp(left->caller, right->caller);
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

static const tfpb_costs *list_costs(listing *list, const tfpb_profile *profile, tfpb_error *error) {
    tfpb_costs *costs = tfpb_arena_alloc(list->arena, sizeof *costs);
    if (!costs || !list_rows(list, profile)) {
        fail_memory(error);
        return NULL;
    }
    if (list->options.device && list->count == 0) {
        fail_no_device(list, profile, error);
        return NULL;
    }
    if (list->options.order != TFPB_BY_APPEARANCE) {
        qsort(list->items, list->count, sizeof *list->items,
              list->options.order == TFPB_BY_TIME ? compare_time : compare_memory);
    }
    *costs = (tfpb_costs){
        .items = list->items,
        .count = list->count,
        .runs = profile->runs,
        .total = tfpb_cost_of(&list->total.figures, list->total.nodes),
        .steps = tfpb_steps_of(&profile->steps),
        .is_maxima = profile->is_maxima,
        .cost_graphs_left_out = profile->cost_graphs_left_out,
    };
    costs->total.inclusive_nanos = costs->total.nanos;
    tfpb_error_clear(error);
    return costs;
}

static bool check_options(const tfpb_cost_options *options, tfpb_error *error) {
    if ((unsigned)options->order > TFPB_BY_APPEARANCE) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "%d is no order of costs",
                              (int)options->order);
    }
    return (unsigned)options->group <= TFPB_GROUP_SCOPE ||
           tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "%d is no group of costs",
                          (int)options->group);
}

const tfpb_costs *tfpb_profile_costs(tfpb_arena *arena, const tfpb_profile *profile,
                                     const tfpb_cost_options *options, tfpb_error *error) {
    listing list = {.arena = arena, .options = options ? *options : (tfpb_cost_options){0}};
    if (!tfpb_check_profile(profile, error) || !check_options(&list.options, error)) {
        return NULL;
    }
    tfpb_arena *scratch = tfpb_arena_new_scratch(arena);
    list.copies = TFPB_TABLE(scratch, char *);
    list.groups = TFPB_TABLE(scratch, group);
    const tfpb_costs *costs = list_costs(&list, profile, error);
    tfpb_arena_free(scratch);
    return costs;
}
