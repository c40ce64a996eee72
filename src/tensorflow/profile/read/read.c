#include "tensorflow/profile/read/read.h"

#include "tensorflow/failure.h"
#include "tensorflow/profile/input.h"

static bool check_planes(const Tensorflow__Profiler__XSpace *space, tfpb_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < space->n_planes; i++) {
        const char *name = tensorflow__profiler__xplane__get_name(
            tensorflow__profiler__xspace__get_planes(space, i));
        ok = tfpb_check_shared_name("a device", name, error);
    }
    return ok;
}

static bool read_message(tfpb_run *run, const void *message, tfpb_error *error) {
    tfpb_graph_ops ops = {.by_name = TFPB_TABLE(run->scratch, const char *)};
    const Tensorflow__StepStats *stats = tfpb_step_stats_of(message);
    const Tensorflow__CostGraphDef *graph = NULL;
    if (is_a(message, &tensorflow__run_metadata__descriptor)) {
        ops.metadata = message;
        graph = tensorflow__run_metadata__get_cost_graph(message);
    } else if (is_a(message, &tensorflow__cost_graph_def__descriptor)) {
        graph = message;
    } else if (is_a(message, &tensorflow__op_performance_list__descriptor)) {
        return tfpb_read_op_performance(run, message);
    } else if (is_a(message, &tensorflow__profiler__xspace__descriptor)) {
        return check_planes(message, error) && tfpb_read_xspace(run, message);
    } else if (!stats) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT,
                              "a profile takes a RunMetadata, StepStats, XSpace, CostGraphDef or "
                              "OpPerformanceList, not a %s",
                              type_name_of(message));
    }
    if (!tfpb_check_graph_ops(&ops, error) || !tfpb_check_shared_names(stats, error)) {
        return false;
    }
    return graph && tfpb_count_executions(stats) == 0 ? tfpb_read_cost_graph(run, graph, &ops)
                                                      : tfpb_read_step_stats(run, stats, &ops);
}

bool tfpb_read_run(tfpb_run *run, const void *message, tfpb_error *error) {
    if (!message) {
        return fail_null(error, "the run");
    }
    bool is_read = read_message(run, message, error);
    if (!tfpb_arena_ok(run->scratch)) {
        return fail_memory(error);
    }
    if (!is_read || !run->first) {
        return is_read && tfpb_fail_no_nodes(message, error);
    }
    return !run->wants_path || run->has_waits ||
           tfpb_error_set(error, TFPB_ERROR_NOT_FOUND,
                          "the %s does not say what its nodes depend on; a critical path needs a "
                          "session's trace or a cost graph",
                          ((const ProtobufCMessage *)message)->descriptor->short_name);
}
