/* A device's events. Viewers need those of one thread not to overlap, which asynchronous nodes do
 * even on their real thread, so each goes in the first lane that is free. */
#include "tensorflow/profile/trace_writer.h"

#include <inttypes.h>

/* A binary tree in an array, from index 1. Each leaf is the time from which a lane is free, and
 * every other element is the earliest below it. */
typedef struct lane_tree {
    uint64_t *free_from;
    size_t capacity;
} lane_tree;

static bool make_lanes(tfpb_trace *trace, size_t count, lane_tree *lanes) {
    lanes->capacity = 1;
    while (lanes->capacity < count) {
        lanes->capacity *= 2;
    }
    const size_t pair_size = 2 * sizeof *lanes->free_from;
    lanes->free_from = tfpb_arena_alloc_array(trace->scratch, lanes->capacity, pair_size);
    if (!tfpb_trace_require(trace, lanes->free_from)) {
        return false;
    }
    memset(lanes->free_from, 0, lanes->capacity * pair_size);
    return true;
}

static size_t take_lane(lane_tree *lanes, const tfpb_execution *execution) {
    uint64_t *tree = lanes->free_from;
    size_t leaf = 1;
    while (leaf < lanes->capacity) {
        leaf = tree[2 * leaf] <= execution->start_nanos ? 2 * leaf : 2 * leaf + 1;
    }
    tree[leaf] = tfpb_saturating_add(execution->start_nanos, execution->nanos);
    for (size_t i = leaf / 2; i > 0; i /= 2) {
        tree[i] = tree[2 * i] < tree[2 * i + 1] ? tree[2 * i] : tree[2 * i + 1];
    }
    return leaf - lanes->capacity;
}

/* The telling part comes first: viewers cut a long title, and Perfetto cuts one that starts as a
 * path does to its last part, which is the same for every GPU. */
static size_t add_device(tfpb_trace *trace, const char *name) {
    if (name[0] == '/') {
        const char *type = strstr(name, "/device:");
        const char *brief = type ? type + strlen("/device:") : name + 1;
        char *title = tfpb_arena_printf(trace->scratch, "%s (%s)", brief, name);
        name = tfpb_trace_require(trace, title) ? title : name;
    }
    return tfpb_trace_add_process(trace, name);
}

static void add_lane(tfpb_trace *trace, size_t process) {
    size_t thread = ++trace->last_id;
    tfpb_trace_begin_event(trace, 'M', process);
    tfpb_trace_print(trace, ",\"tid\":%zu,\"name\":\"thread_name\",\"args\":{\"name\":\"lane\"}}",
                     thread);
    tfpb_trace_begin_event(trace, 'M', process);
    tfpb_trace_print(trace,
                     ",\"tid\":%zu,\"name\":\"thread_sort_index\",\"args\":{\"sort_index\":%zu}}",
                     thread, thread);
}

static void write_arguments(tfpb_trace *trace, const tfpb_execution *execution) {
    bool has_op = execution->op.size > 0;
    tfpb_trace_string(trace, ",\"name\":", has_op ? execution->op : execution->name);
    tfpb_trace_string(trace, ",\"args\":{\"name\":", execution->name);
    tfpb_trace_string(trace, ",\"op\":", has_op ? execution->op : tfpb_span_of("unknown"));
    tfpb_span inputs = execution->inputs;
    tfpb_span input;
    for (size_t i = 0; tfpb_next_input(&inputs, &input); i++) {
        tfpb_trace_print(trace, ",\"input%zu\"", i);
        tfpb_trace_string(trace, ":", input);
    }
    /* Any label but an executor's says more, such as a kernel's name or the size of a copy. */
    const char *label = tensorflow__node_exec_stats__get_timeline_label(execution->stats);
    if (!execution->inputs.data && label[0] != '\0') {
        tfpb_trace_string(trace, ",\"label\":", tfpb_span_of(label));
    }
    tfpb_trace_print(trace, "}");
}

static void write_event(tfpb_trace *trace, size_t process, size_t thread,
                        const tfpb_execution *execution) {
    tfpb_trace_begin_event(trace, 'X', process);
    tfpb_trace_print(trace,
                     ",\"tid\":%zu,\"cat\":\"Op\",\"ts\":%" PRIu64 ".%03u,\"dur\":%" PRIu64 ".%03u",
                     thread, execution->start_nanos / 1000 - trace->origin_micros,
                     (unsigned)(execution->start_nanos % 1000), execution->nanos / 1000,
                     (unsigned)(execution->nanos % 1000));
    write_arguments(trace, execution);
    tfpb_trace_print(trace, "}");
}

void tfpb_trace_write_lanes(tfpb_trace *trace, const Tensorflow__DeviceStepStats *device,
                            const tfpb_execution *executions, size_t count) {
    lane_tree lanes;
    if (count == 0 || !make_lanes(trace, count, &lanes)) {
        return;
    }
    size_t process = add_device(trace, tensorflow__device_step_stats__get_device(device));
    for (size_t i = 0; i < count && trace->failure.code == TFPB_OK; i++) {
        size_t thread = process + 1 + take_lane(&lanes, &executions[i]);
        if (thread > trace->last_id) {
            add_lane(trace, process);
        }
        write_event(trace, process, thread, &executions[i]);
    }
}
