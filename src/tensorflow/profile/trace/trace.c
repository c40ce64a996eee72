#include "tensorflow/failure.h"
#include "tensorflow/profile/input.h"
#include "tensorflow/profile/trace/parts.h"

#include <tfpb/trace.h>

static bool check_run(const void *run, tfpb_error *error) {
    if (!run) {
        return fail_null(error, "the run");
    }
    const Tensorflow__StepStats *stats = tfpb_step_stats_of(run);
    if (!stats && !tfpb_is_a(&tensorflow__profiler__xspace__type, run)) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT,
                              "a trace needs the start times of a RunMetadata, StepStats or "
                              "XSpace, which a %s does not have",
                              type_name_of(run));
    }
    return tfpb_check_shared_names(stats, error);
}

static void write_run(tfpb_trace *trace, const void *run) {
    const Tensorflow__StepStats *stats = tfpb_step_stats_of(run);
    if (stats) {
        tfpb_trace_step_stats(trace, stats);
    } else {
        tfpb_trace_xspace(trace, run);
    }
    if (tfpb_trace_ok(trace) && !trace->has_events) {
        tfpb_fail_no_nodes(run, &trace->failure);
    }
    tfpb_trace_put(trace, "\n]}\n");
}

bool(tfpb_write_trace)(tfpb_arena *arena, const void *run, tfpb_output output, tfpb_error *error) {
    if (!check_run(run, error)) {
        return false;
    }
    if (arena && !tfpb_arena_ok(arena)) {
        return fail_memory(error);
    }
    tfpb_trace trace = {
        .scratch = tfpb_arena_new_scratch(arena),
        .text = tfpb_arena_new_scratch(arena),
        .output = output,
    };
    write_run(&trace, run);
    bool written = tfpb_trace_flush(&trace);
    tfpb_arena_free(trace.scratch);
    tfpb_arena_free(trace.text);
    if (error) {
        *error = trace.failure;
    }
    return written;
}
