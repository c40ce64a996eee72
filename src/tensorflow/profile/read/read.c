#include "tensorflow/profile/read/read.h"

#include "tensorflow/failure.h"
#include "tensorflow/profile/input.h"

static bool read_xsource(tfpb_run *run, tfpb_xsource *source, tfpb_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < source->space->n_planes; i++) {
        const char *name = tensorflow__profiler__xplane__get_name(
            tensorflow__profiler__xspace__get_planes(source->space, i));
        ok = tfpb_check_shared_name("a device", name, error);
    }
    return ok && tfpb_read_xspace(run, source);
}

static bool read_message(tfpb_run *run, const void *message, tfpb_error *error) {
    tfpb_graph_ops ops = {.by_name = TFPB_TABLE(run->scratch, const char *)};
    const Tensorflow__StepStats *stats = tfpb_step_stats_of(message);
    const Tensorflow__CostGraphDef *graph = NULL;
    if (tfpb_is_a(&tensorflow__run_metadata__type, message)) {
        ops.metadata = message;
        graph = tensorflow__run_metadata__get_cost_graph(message);
    } else if (tfpb_is_a(&tensorflow__cost_graph_def__type, message)) {
        graph = message;
    } else if (tfpb_is_a(&tensorflow__op_performance_list__type, message)) {
        return tfpb_read_op_performance(run, message);
    } else if (tfpb_is_a(&tensorflow__profiler__xspace__type, message)) {
        return read_xsource(run, &(tfpb_xsource){.space = message}, error);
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

static bool check_result(const tfpb_run *run, const void *message, bool is_read,
                         tfpb_error *error) {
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

bool tfpb_read_run(tfpb_run *run, const void *message, tfpb_error *error) {
    return message ? check_result(run, message, read_message(run, message, error), error)
                   : fail_null(error, "the run");
}

bool tfpb_read_serialized_xspace(tfpb_run *run, const void *data, size_t size, tfpb_error *error) {
    tfpb_xsource source;
    bool is_read = tfpb_xsource_of_bytes(run->scratch, data, size, &source, error) &&
                   !source.is_irregular && read_xsource(run, &source, error);
    if (!source.is_irregular) {
        return check_result(run, source.space, is_read, error);
    }
    *run = tfpb_run_in(run->scratch, run->wants_path);
    const xspace *space = tensorflow__profiler__xspace__parse(run->scratch, data, size, error);
    return space && tfpb_read_run(run, space, error);
}
