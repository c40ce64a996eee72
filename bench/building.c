#include "building.h"

#include "schema.h"
#include "suite.h"
#include "verify.h"

#include <stdlib.h>

static const table build_table = {
    .name = "build",
    .caption = "Thousands of nodes a second, built through the accessors.",
    .columns = {"tfpb", "upb"},
    .cell_target = 1,
};

static void add_output(tfpb_arena *arena, Tensorflow__NodeExecStats *node, int index) {
    Tensorflow__TensorDescription *tensor = tensorflow__node_output__mut_tensor_description(
        arena, tensorflow__node_exec_stats__add_output(arena, node));
    tensorflow__tensor_description__set_dtype(tensor, TENSORFLOW__DATA_TYPE__DT_FLOAT);
    Tensorflow__TensorShapeProto *shape = tensorflow__tensor_description__mut_shape(arena, tensor);
    for (int i = 1; i <= 4; i++) {
        tensorflow__tensor_shape_proto__dim__set_size(
            tensorflow__tensor_shape_proto__add_dim(arena, shape), index + i);
    }
}

static bool build_step_stats(void *context) {
    session *state = context;
    tfpb_arena *arena = state->arena;
    tfpb_arena_reset(arena);
    Tensorflow__StepStats *stats = tensorflow__step_stats__new(arena);
    Tensorflow__DeviceStepStats *device = tensorflow__step_stats__add_dev_stats(arena, stats);
    tensorflow__device_step_stats__set_device(arena, device, BUILT_DEVICE);
    for (int i = 0; i < BUILT_NODES; i++) {
        Tensorflow__NodeExecStats *node =
            tensorflow__device_step_stats__add_node_stats(arena, device);
        tensorflow__node_exec_stats__set_node_name(arena, node, built_name(state, i));
        tensorflow__node_exec_stats__set_all_start_micros(node, BUILT_START_MICROS + i);
        tensorflow__node_exec_stats__set_all_end_rel_micros(node, i);
        Tensorflow__AllocatorMemoryUsed *memory =
            tensorflow__node_exec_stats__add_memory(arena, node);
        tensorflow__allocator_memory_used__set_allocator_name(arena, memory, "cpu");
        tensorflow__allocator_memory_used__set_total_bytes(memory, i);
        add_output(arena, node, i);
    }
    state->message = stats;
    return tfpb_arena_ok(arena);
}

static void add_attrs(tfpb_arena *arena, Tensorflow__NodeDef *node) {
    tensorflow__attr_value__set_type(tensorflow__node_def__mut_attr(arena, node, "T"),
                                     TENSORFLOW__DATA_TYPE__DT_FLOAT);
    tensorflow__attr_value__set_s(arena, tensorflow__node_def__mut_attr(arena, node, "padding"),
                                  "SAME", 4);
    Tensorflow__AttrValue__ListValue *strides = tensorflow__attr_value__mut_list(
        arena, tensorflow__node_def__mut_attr(arena, node, "strides"));
    for (int i = 1; i <= 4; i++) {
        tensorflow__attr_value__list_value__add_i(arena, strides, i);
    }
}

static bool build_graph(void *context) {
    session *state = context;
    tfpb_arena *arena = state->arena;
    tfpb_arena_reset(arena);
    Tensorflow__GraphDef *graph = tensorflow__graph_def__new(arena);
    for (int i = 0; i < BUILT_NODES; i++) {
        Tensorflow__NodeDef *node = tensorflow__graph_def__add_node(arena, graph);
        tensorflow__node_def__set_name(arena, node, built_name(state, i));
        tensorflow__node_def__set_op(arena, node, "Conv2D");
        tensorflow__node_def__add_input(arena, node, built_name(state, i + 1));
        tensorflow__node_def__add_input(arena, node, built_name(state, i + 2));
        add_attrs(arena, node);
    }
    state->message = graph;
    return tfpb_arena_ok(arena);
}

static void run_cell(const settings *run, const workload *empty, step_function *ours,
                     step_function *theirs) {
    if (!wants_cell(run, &build_table, empty->name)) {
        return;
    }
    node_name *names = allocate(BUILT_NODES * sizeof *names);
    for (int i = 0; i < BUILT_NODES; i++) {
        snprintf(names[i], sizeof *names, "model/block%d/conv_%d/Conv2D", i / 16, i);
    }
    session *states[] = {open_session(&tfpb_side, empty), open_session(&upb_side, empty)};
    step_function *steps[] = {ours, theirs};
    contender entries[LENGTH(steps)];
    for (size_t i = 0; i < LENGTH(steps); i++) {
        const char *name = states[i]->side->name;
        states[i]->input = (span){names[0], BUILT_NODES * sizeof *names};
        REQUIRE(steps[i](states[i]), "%s cannot build %s", name, empty->name);
        entries[i] = (contender){
            .name = name, .step = wants_side(run, name) ? steps[i] : NULL, .context = states[i]};
    }
    race(entries, LENGTH(entries), run->seconds);

    workload built = {.name = empty->name, .type = empty->type, .wire = upb_side.save(states[1])};
    span expected = canonical_bytes(&built);
    verify_message("building with tfpb", states[0], expected);
    cell result = {.name = empty->name};
    for (size_t i = 0; i < LENGTH(steps); i++) {
        result.values[i] = rate(BUILT_NODES / 1e3, entries[i].seconds);
        close_session(states[i]);
    }
    result.ratio = ratio_to_best(result.values, 1);
    print_cell(&build_table, &result);
    span_free(expected);
    span_free(built.wire);
    free(names);
}

void run_building(const settings *run) {
    run_cell(run, &(workload){.name = "step_stats", .type = TYPE_StepStats, .wire = {"", 0}},
             build_step_stats, upb_build_step_stats);
    run_cell(run, &(workload){.name = "graph", .type = TYPE_GraphDef, .wire = {"", 0}}, build_graph,
             upb_build_graph);
}
