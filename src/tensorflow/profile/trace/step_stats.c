/* A process for each device of a StepStats, with an event for each execution. */
#include "tensorflow/profile/input.h"
#include "tensorflow/profile/trace/lanes.h"
#include "tensorflow/profile/trace/parts.h"

#include <stdlib.h>

static int compare_executions(const void *left, const void *right) {
    const tfpb_execution *a = left;
    const tfpb_execution *b = right;
    int order = tfpb_compare_amounts(a->start_nanos, b->start_nanos);
    order = order ? order : tfpb_compare_amounts(a->nanos, b->nanos);
    return order ? order : strcmp(a->name.data, b->name.data);
}

/* Lists the executions device by device, each device's in order of time. Returns the first start.
 */
static uint64_t gather(const Tensorflow__StepStats *stats, tfpb_execution *next) {
    uint64_t earliest = UINT64_MAX;
    for (size_t i = 0; i < stats->n_dev_stats; i++) {
        const Tensorflow__DeviceStepStats *device = tensorflow__step_stats__get_dev_stats(stats, i);
        tfpb_device_role role = tfpb_device_of(device).role;
        for (size_t j = 0; j < device->n_node_stats; j++) {
            next[j] = tfpb_execution_of(device, j, role);
            earliest = tfpb_smaller(earliest, next[j].start_nanos);
        }
        qsort(next, device->n_node_stats, sizeof *next, compare_executions);
        next += device->n_node_stats;
    }
    return earliest;
}

static void write_arguments(tfpb_trace *trace, const tfpb_execution *execution) {
    bool has_op = execution->op.size > 0;
    tfpb_trace_string(trace, ",\"name\":", has_op ? execution->op : execution->name);
    tfpb_trace_string(trace, ",\"args\":{\"name\":", execution->name);
    tfpb_trace_string(trace, ",\"op\":", has_op ? execution->op : tfpb_span_of("unknown"));
    tfpb_span inputs = execution->inputs;
    tfpb_span input;
    for (size_t i = 0; tfpb_next_input(&inputs, &input); i++) {
        tfpb_trace_number(trace, ",\"input", i);
        tfpb_trace_string(trace, "\":", input);
    }
    /* Any label but an executor's says more, such as a kernel's name or the size of a copy. */
    const char *label = tensorflow__node_exec_stats__get_timeline_label(execution->stats);
    if (!execution->inputs.data && label[0] != '\0') {
        tfpb_trace_string(trace, ",\"label\":", tfpb_span_of(label));
    }
    tfpb_trace_put(trace, "}}");
}

static void write_device(tfpb_trace *trace, const Tensorflow__DeviceStepStats *device,
                         const tfpb_execution *executions) {
    tfpb_lanes lanes = {
        .process = tfpb_trace_add_device(trace, tensorflow__device_step_stats__get_device(device)),
        .name = "lane",
        .most = device->n_node_stats,
    };
    for (size_t i = 0; i < device->n_node_stats && tfpb_trace_ok(trace); i++) {
        const tfpb_execution *each = &executions[i];
        size_t thread = tfpb_take_lane(trace, &lanes, each->start_nanos, tfpb_end_nanos(each));
        tfpb_trace_begin_slice(trace, lanes.process, thread, each->start_nanos, each->nanos, false);
        write_arguments(trace, each);
    }
}

void tfpb_trace_step_stats(tfpb_trace *trace, const Tensorflow__StepStats *stats) {
    size_t count = tfpb_count_executions(stats);
    tfpb_execution *executions = tfpb_arena_alloc_array(trace->scratch, count, sizeof *executions);
    if (count == 0 || !tfpb_trace_require(trace, executions)) {
        return;
    }
    tfpb_trace_begin(trace, gather(stats, executions) / 1000);
    const tfpb_execution *next = executions;
    for (size_t i = 0; i < stats->n_dev_stats; i++) {
        const Tensorflow__DeviceStepStats *device = tensorflow__step_stats__get_dev_stats(stats, i);
        if (device->n_node_stats > 0) {
            write_device(trace, device, next);
        }
        next += device->n_node_stats;
    }
    qsort(executions, count, sizeof *executions, compare_executions);
    tfpb_trace_write_counters(trace, executions, count);
}
