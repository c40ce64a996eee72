#include "system/fuzz/profile_checks.h"

static const tfpb_type *type_at(size_t index) {
    static const tfpb_type *const types[] = {
        &tensorflow__run_metadata__type,   &tensorflow__step_stats__type,
        &tensorflow__cost_graph_def__type, &tensorflow__op_performance_list__type,
        &tensorflow__event__type,          NULL};
    return types[index];
}

static const char *const DEVICES[] = {"/cpu:0",        "/job:a/gpu:0",    "/gpu:0/stream:all",
                                      "/gpu:1/memcpy", "/gpu:0/stream:3", "/host:CPU"};
static const char *const NAMES[] = {
    "_SOURCE", "a", "b", "a/_1", "edge_1_a::Memcpy", "a:Add", "w/b", "w/Exit", "w/NextIteration"};
static const char *const LABELS[] = {" = PartitionedCall(a)", " = While(b)", " = Add(a:1, ^b)",
                                     " = Add(a/_1)", " = NoOp()"};

/* Times are made small too, so that they overlap and tie. */
static void make_steps_likely(Tensorflow__StepStats *stats) {
    for (size_t i = 0; i < stats->n_dev_stats; i++) {
        PICK_WORD(stats->dev_stats[i]->device, DEVICES);
        for (size_t j = 0; j < stats->dev_stats[i]->n_node_stats; j++) {
            Tensorflow__NodeExecStats *node = stats->dev_stats[i]->node_stats[j];
            PICK_WORD(node->node_name, NAMES);
            PICK_WORD(node->timeline_label, LABELS);
            node->all_start_nanos &= 15;
            node->all_end_rel_nanos &= 15;
            node->all_start_micros = node->all_end_rel_micros = 0;
        }
    }
}

static void run(fuzz_case *input) {
    void *message = parse_input(input);
    if (message && input->type == &tensorflow__event__type) {
        ProtobufCBinaryData bytes = tfpb_event_run_metadata(message);
        message = tensorflow__run_metadata__parse(input->arena, bytes.data, bytes.len, NULL);
    }
    if (!message) {
        return;
    }
    if (input->flags & 8 && input->type == &tensorflow__step_stats__type) {
        make_steps_likely(message);
    }
    if (input->flags & 8 && input->type == &tensorflow__cost_graph_def__type) {
        Tensorflow__CostGraphDef *graph = message;
        for (size_t i = 0; i < graph->n_node; i++) {
            PICK_WORD(graph->node[i]->name, NAMES);
            graph->node[i]->device = tfpb_arena_printf(input->arena, "%zu", i);
        }
    }
    require_profile(input, message);
    require_trace(input, message);
}

const fuzz_target target = {type_at, ONE_MESSAGE, run};
