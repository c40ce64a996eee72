/* The arena memory that a parsed message takes, and what aliasing saves on a large frozen graph. */
#include "schema.h"
#include "suite.h"
#include "verify.h"

#include <stdlib.h>
#include <string.h>

#define LAYER_COUNT 400
#define LAYER_BYTES 250000

static const table memory_table = {
    .name = "memory",
    .caption = "Bytes taken from the arena by one parse.",
    .columns = {"tfpb", "upb"},
    .mean_target = 1,
    .lower_is_better = true,
};

static const table alias_table = {
    .name = "alias",
    .caption = "A 100 MB frozen graph, parsed as usual and with `alias_bytes`; the ratio is of "
               "those two. upb's option aliases names as well as weights.",
    .columns = {"copied", "aliased", "upb alias"},
    .cell_target = 10,
};

static double parsed_bytes(const side *owner, const workload *work) {
    session *state = open_session(owner, work);
    REQUIRE(owner->step(work->type, OP_PARSE)(state), "%s cannot parse %s", owner->name,
            work->name);
    size_t used = owner->arena_used(state);
    close_session(state);
    return (double)used;
}

void run_memory(const settings *run) {
    for (size_t i = 0; i < run->workloads.count; i++) {
        const workload *work = &run->workloads.items[i];
        if (wants_cell(run, &memory_table, work->name)) {
            cell result = {
                .name = work->name,
                .is_hard = work->is_hard,
                .values = {parsed_bytes(&tfpb_side, work), parsed_bytes(&upb_side, work)}};
            result.ratio = ratio_to_best(result.values, 1);
            print_cell(&memory_table, &result);
        }
    }
}

static span frozen_graph(void) {
    tfpb_arena *arena = tfpb_arena_new();
    Tensorflow__GraphDef *graph = tensorflow__graph_def__new(arena);
    char *weights = allocate(LAYER_BYTES);
    for (int i = 0; i < LAYER_COUNT; i++) {
        Tensorflow__NodeDef *node = tensorflow__graph_def__add_node(arena, graph);
        tensorflow__node_def__set_name(arena, node, tfpb_arena_printf(arena, "dense_%d/kernel", i));
        tensorflow__node_def__set_op(arena, node, "Const");
        Tensorflow__TensorProto *tensor = tensorflow__attr_value__mut_tensor(
            arena, tensorflow__node_def__mut_attr(arena, node, "value"));
        tensorflow__tensor_proto__set_dtype(tensor, TENSORFLOW__DATA_TYPE__DT_FLOAT);
        tensorflow__tensor_proto__set_tensor_content(arena, tensor, memset(weights, i, LAYER_BYTES),
                                                     LAYER_BYTES);
    }
    free(weights);
    return finish_message(arena, TYPE_GraphDef, graph);
}

void run_aliasing(const settings *run) {
    static const struct {
        const side *owner;
        operation op;
    } columns[] = {
        {&tfpb_side, OP_PARSE}, {&tfpb_side, OP_ALIAS_PARSE}, {&upb_side, OP_ALIAS_PARSE}};
    cell time = {.name = "microseconds"};
    cell memory = {.name = "arena bytes"};
    if (!wants_cell(run, &alias_table, "frozen_100mb")) {
        return;
    }
    workload work = {.name = "frozen_100mb", .type = TYPE_GraphDef, .wire = frozen_graph()};
    span expected = canonical_bytes(&work);
    for (size_t i = 0; i < LENGTH(columns); i++) {
        const side *owner = columns[i].owner;
        if (wants_side(run, owner->name)) {
            session *state = open_session(owner, &work);
            contender entry = {.name = alias_table.columns[i],
                               .step = owner->step(work.type, columns[i].op),
                               .context = state};
            race(&entry, 1, run->seconds);
            verify_message(entry.name, state, expected);
            time.values[i] = entry.seconds * 1e6;
            memory.values[i] = (double)owner->arena_used(state);
            close_session(state);
        }
    }
    time.ratio = ratio_to_best(time.values, 1);
    memory.ratio = ratio_to_best(memory.values, 1);
    print_cell(&alias_table, &time);
    print_cell(&alias_table, &memory);
    span_free(expected);
    span_free(work.wire);
}
