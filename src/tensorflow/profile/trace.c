#include "tensorflow/failure.h"
#include "tensorflow/profile/input.h"
#include "tensorflow/profile/trace_writer.h"

#include <inttypes.h>
#include <stdlib.h>

static int compare_executions(const void *left, const void *right) {
    const tfpb_execution *a = left;
    const tfpb_execution *b = right;
    int order = tfpb_compare_amounts(a->start_nanos, b->start_nanos);
    order = order ? order : tfpb_compare_amounts(a->nanos, b->nanos);
    return order ? order : strcmp(a->name.data, b->name.data);
}

/* Lists the executions device by device, each device's in order of time, and sets the origin. */
static void gather(tfpb_trace *trace, const Tensorflow__StepStats *stats, tfpb_execution *next) {
    uint64_t earliest = UINT64_MAX;
    for (size_t i = 0; i < stats->n_dev_stats; i++) {
        const Tensorflow__DeviceStepStats *device = tensorflow__step_stats__get_dev_stats(stats, i);
        tfpb_device_role role = tfpb_device_of(device).role;
        for (size_t j = 0; j < device->n_node_stats; j++) {
            next[j] = tfpb_execution_of(device, j, role);
            earliest = next[j].start_nanos < earliest ? next[j].start_nanos : earliest;
        }
        qsort(next, device->n_node_stats, sizeof *next, compare_executions);
        next += device->n_node_stats;
    }
    trace->origin_micros = earliest / 1000;
}

/* Times count from the origin because viewers read them as doubles, in which microseconds since
 * 1970 have no room for nanoseconds. */
static void write_step(tfpb_trace *trace, const Tensorflow__StepStats *stats, size_t count) {
    tfpb_execution *executions = tfpb_arena_alloc_array(trace->scratch, count, sizeof *executions);
    if (!tfpb_trace_require(trace, executions)) {
        return;
    }
    gather(trace, stats, executions);
    tfpb_trace_print(trace, "{\"otherData\":{\"origin_micros\":%" PRIu64 "},\"traceEvents\":[",
                     trace->origin_micros);
    const tfpb_execution *next = executions;
    for (size_t i = 0; i < stats->n_dev_stats; i++) {
        const Tensorflow__DeviceStepStats *device = tensorflow__step_stats__get_dev_stats(stats, i);
        tfpb_trace_write_lanes(trace, device, next, device->n_node_stats);
        next += device->n_node_stats;
    }
    qsort(executions, count, sizeof *executions, compare_executions);
    tfpb_trace_write_counters(trace, executions, count);
    tfpb_trace_print(trace, "\n]}\n");
}

bool tfpb_write_trace(tfpb_arena *arena, const void *run, tfpb_output output, tfpb_error *error) {
    if (!run) {
        return fail_null(error, "the run");
    }
    if (arena && !tfpb_arena_ok(arena)) {
        return fail_memory(error);
    }
    const Tensorflow__StepStats *stats = tfpb_step_stats_of(run);
    if (!stats) {
        return tfpb_error_set(error, TFPB_ERROR_TYPE,
                              "a trace needs the start times of a RunMetadata or StepStats, which "
                              "a %s does not have",
                              type_name_of(run));
    }
    size_t count = tfpb_count_executions(stats);
    if (count == 0) {
        return tfpb_fail_no_nodes(run, error);
    }
    if (!tfpb_check_shared_names(stats, error)) {
        return false;
    }
    tfpb_trace trace = {
        .scratch = tfpb_arena_new_scratch(arena),
        .text = tfpb_arena_new_scratch(arena),
        .output = output,
    };
    write_step(&trace, stats, count);
    bool written = tfpb_trace_flush(&trace);
    tfpb_arena_free(trace.scratch);
    tfpb_arena_free(trace.text);
    if (error) {
        *error = trace.failure;
    }
    return written;
}
