/* How tfpb's time grows from 100,000 entries to 1,000,000, in a list and in a map. */
#include "schema.h"
#include "suite.h"
#include "timer.h"

#include <stdlib.h>

#define SMALL_COUNT 100000
#define LARGE_COUNT 1000000
#define SCANNED_COUNT 10000
#define SCAN_LIMIT_MILLISECONDS 200
#define KEY_SIZE 16

static const table scaling_table = {
    .name = "scaling",
    .caption = "Milliseconds for a list of nodes and a map of features. Linear time gives a ratio "
               "of 10, and more once the data outgrows the cache; quadratic time gives 100.",
    .columns = {"1,000,000", "100,000"},
    .cell_target = 30,
    .lower_is_better = true,
};

typedef struct collection {
    type_id type; /* GraphDef for the list, Example for the map */
    size_t count;
    char (*keys)[KEY_SIZE];
    tfpb_arena *home;
    tfpb_arena *arena;
    void *source;
    void *twin; /* a map's is in the opposite order */
    ProtobufCBinaryData wire;
    void *message; /* the last step's result */
} collection;

static void *build_list(tfpb_arena *arena, const collection *state) {
    Tensorflow__GraphDef *graph = tensorflow__graph_def__new(arena);
    for (size_t i = 0; i < state->count; i++) {
        tensorflow__node_def__set_name(arena, tensorflow__graph_def__add_node(arena, graph),
                                       state->keys[i]);
    }
    return graph;
}

static void *build_map(tfpb_arena *arena, const collection *state, bool reversed) {
    Tensorflow__Example *example = tensorflow__example__new(arena);
    Tensorflow__Features *features = tensorflow__example__mut_features(arena, example);
    tfpb_map_index *index = tensorflow__features__index_feature(arena, features);
    for (size_t i = 0; i < state->count; i++) {
        tensorflow__features__indexed_mut_feature(arena, features, index,
                                                  state->keys[reversed ? state->count - 1 - i : i]);
    }
    return example;
}

static void *build_in(tfpb_arena *arena, const collection *state, bool reversed) {
    return state->type == TYPE_GraphDef ? build_list(arena, state)
                                        : build_map(arena, state, reversed);
}

static size_t count_entries(const collection *state) {
    return state->type == TYPE_GraphDef ? tensorflow__graph_def__count_node(state->message)
                                        : tensorflow__features__count_feature(
                                              tensorflow__example__get_features(state->message));
}

static bool build(void *context) {
    collection *state = context;
    tfpb_arena_reset(state->arena);
    state->message = build_in(state->arena, state, false);
    return count_entries(state) == state->count;
}

static bool parse(void *context) {
    collection *state = context;
    tfpb_arena_reset(state->arena);
    state->message = tfpb_parse(state->arena, type_table(state->type), state->wire.data,
                                state->wire.len, NULL, NULL);
    return count_entries(state) == state->count;
}

static void prepare_merge(void *context, size_t steps) {
    REQUIRE(steps == 1 && parse(context), "tfpb cannot parse a merge's target");
}

static bool merge(void *context) {
    collection *state = context;
    return tfpb_merge(state->arena, type_table(state->type), state->message, state->twin, NULL,
                      NULL) &&
           count_entries(state) == state->count * (state->type == TYPE_GraphDef ? 2 : 1);
}

static bool equal(void *context) {
    collection *state = context;
    return tfpb_equal(type_table(state->type), state->source, state->twin, NULL, NULL);
}

static void open_collection(collection *state) {
    state->keys = allocate(state->count * sizeof *state->keys);
    for (size_t i = 0; i < state->count; i++) {
        /* An odd factor scatters the keys and repeats none. */
        snprintf(state->keys[i], KEY_SIZE, "key_%08x", (unsigned)i * 2654435761U);
    }
    state->home = tfpb_arena_new();
    state->arena = tfpb_arena_new();
    state->source = build_in(state->home, state, false);
    state->twin = build_in(state->home, state, true);
    tfpb_error error;
    state->wire = tfpb_serialize(state->home, type_table(state->type), state->source, NULL, &error);
    REQUIRE(state->wire.data, "%s", error.message);
}

static void close_collection(collection *state) {
    tfpb_arena_free(state->home);
    tfpb_arena_free(state->arena);
    free(state->keys);
}

static void run_cell(const settings *run, const char *name, step_function *step,
                     collection sizes[2]) {
    contender entries[2];
    for (size_t i = 0; i < LENGTH(entries); i++) {
        if (!sizes[i].keys) {
            open_collection(&sizes[i]);
        }
        entries[i] = (contender){.name = name,
                                 .step = step,
                                 .context = &sizes[i],
                                 .prepare = step == merge ? prepare_merge : NULL,
                                 .group_size = 1};
    }
    race(entries, LENGTH(entries), run->seconds);
    cell result = {.name = name, .values = {entries[0].seconds * 1e3, entries[1].seconds * 1e3}};
    result.ratio = ratio_to_best(result.values, 1);
    print_cell(&scaling_table, &result);
}

static void run_collection(const settings *run, const char *kind, type_id type) {
    static const struct {
        const char *name;
        step_function *step;
    } jobs[] = {{"build", build}, {"parse", parse}, {"merge", merge}, {"equal", equal}};
    collection sizes[] = {{.type = type, .count = LARGE_COUNT},
                          {.type = type, .count = SMALL_COUNT}};
    for (size_t i = 0; i < LENGTH(jobs); i++) {
        char *name = format_string("%s_%s", kind, jobs[i].name);
        if (wants_cell(run, &scaling_table, name) && wants_side(run, "tfpb")) {
            run_cell(run, name, jobs[i].step, sizes);
        }
        free(name);
    }
    close_collection(&sizes[0]);
    close_collection(&sizes[1]);
}

static const table scan_table = {
    .name = "scan",
    .caption = "Milliseconds for 10,000 puts into one map, by the plain accessor, which scans.",
    .columns = {"tfpb", "limit"},
    .cell_target = 1,
    .lower_is_better = true,
};

static bool put_by_scanning(void *context) {
    collection *state = context;
    tfpb_arena_reset(state->arena);
    Tensorflow__Features *features = tensorflow__features__new(state->arena);
    for (size_t i = 0; i < state->count; i++) {
        tensorflow__features__put_feature(state->arena, features, state->keys[i],
                                          tensorflow__feature__default());
    }
    return features->n_feature == state->count;
}

static void run_scan(const settings *run) {
    collection state = {.type = TYPE_Example, .count = SCANNED_COUNT};
    open_collection(&state);
    contender entry = {.name = "scan", .step = put_by_scanning, .context = &state};
    race(&entry, 1, run->seconds);
    cell result = {.name = "map_puts", .values = {entry.seconds * 1e3, SCAN_LIMIT_MILLISECONDS}};
    result.ratio = ratio_to_best(result.values, 1);
    print_cell(&scan_table, &result);
    close_collection(&state);
}

void run_scaling(const settings *run) {
    if (wants_cell(run, &scan_table, "map_puts")) {
        run_scan(run);
    }
    run_collection(run, "list", TYPE_GraphDef);
    run_collection(run, "map", TYPE_Example);
}
