/* A StepStats as a run. Each piece of work counts once, however many devices report it. */
#include "tensorflow/profile/input.h"
#include "tensorflow/profile/read/read.h"
#include "tensorflow/profile/read/step.h"

typedef struct gatherer {
    tfpb_step step;
    tfpb_graph_ops *ops;
    tfpb_table names;   /* node_name, GPU, task: what is under /stream:all and /memcpy */
    tfpb_table kernels; /* start, node_name, GPU -> nanos: the events under /stream:all */
} gatherer;

/* A single stream repeats whatever /stream:all or /memcpy has by that name. Those two may share
 * a name, for a node with kernels and copies, so there only the same times make a repeat. */
static bool is_repeat(gatherer *state, const tfpb_step_item *item) {
    const tfpb_device *device = item->device;
    const tfpb_execution *execution = &item->execution;
    tfpb_span name = tfpb_span_of(execution->stats->node_name);
    const tfpb_key *by_name = TFPB_KEY(name, device->gpu, device->task);
    const tfpb_key *by_start = TFPB_NUMBERED_KEY(execution->start_nanos, name, device->gpu);
    if (device->role != TFPB_ROLE_ALL_STREAMS && device->role != TFPB_ROLE_COPIES) {
        return device->role == TFPB_ROLE_ONE_STREAM && tfpb_table_find(&state->names, by_name);
    }
    tfpb_table_mut(&state->names, by_name);
    if (device->role == TFPB_ROLE_COPIES) {
        const uint64_t *nanos = tfpb_table_find(&state->kernels, by_start);
        return nanos && *nanos == execution->nanos;
    }
    uint64_t *nanos = tfpb_table_mut(&state->kernels, by_start);
    if (nanos) {
        *nanos = execution->nanos;
    }
    return false;
}

static bool add_item(gatherer *state, tfpb_step_item item) {
    tfpb_execution *execution = &item.execution;
    bool is_gpu_work = tfpb_is_gpu_work(item.device);
    if (is_gpu_work && is_repeat(state, &item)) {
        return true;
    }
    if (execution->op.size == 0) {
        execution->op = tfpb_graph_op(state->ops, execution->name, item.device->name);
    }
    bool is_kernel = is_gpu_work && tfpb_copied_node(execution->name).size == 0;
    if (!is_kernel && !tfpb_add_item_task(&state->step, &item)) {
        return false;
    }
    state->step.items[state->step.count++] = item;
    return true;
}

static bool add_role(gatherer *state, const Tensorflow__StepStats *stats,
                     const tfpb_device *devices, tfpb_device_role role) {
    bool ok = true;
    for (size_t i = 0; i < stats->n_dev_stats; i++) {
        const Tensorflow__DeviceStepStats *nodes = tensorflow__step_stats__get_dev_stats(stats, i);
        for (size_t j = 0; ok && devices[i].role == role && j < nodes->n_node_stats; j++) {
            ok = add_item(state, (tfpb_step_item){.execution = tfpb_execution_of(nodes, j, role),
                                                  .device = &devices[i]});
        }
    }
    return ok;
}

static bool gather(gatherer *state, const Tensorflow__StepStats *stats) {
    tfpb_arena *scratch = state->step.run->scratch;
    tfpb_device *devices = tfpb_arena_alloc_array(scratch, stats->n_dev_stats, sizeof *devices);
    state->step.items =
        tfpb_arena_alloc_array(scratch, tfpb_count_executions(stats), sizeof(tfpb_step_item));
    bool ok = devices && state->step.items;
    for (size_t i = 0; ok && i < stats->n_dev_stats; i++) {
        devices[i] = tfpb_device_of(tensorflow__step_stats__get_dev_stats(stats, i));
        state->step.has_gpu |= devices[i].gpu.size > 0 || tfpb_is_gpu_work(&devices[i]);
    }
    for (tfpb_device_role role = TFPB_ROLE_EXECUTOR; ok && role < TFPB_ROLE_HOST; role++) {
        ok = add_role(state, stats, devices, role);
    }
    return ok && (state->step.count > 0 || add_role(state, stats, devices, TFPB_ROLE_HOST));
}

/* If every start is 0, the trace has no start times. */
static void time_step(const tfpb_step *step) {
    uint64_t first_start = UINT64_MAX;
    uint64_t last_start = 0;
    uint64_t end = 0;
    for (const tfpb_step_item *item = step->items; item < step->items + step->count; item++) {
        first_start = tfpb_smaller(first_start, item->execution.start_nanos);
        last_start = tfpb_larger(last_start, item->execution.start_nanos);
        end = tfpb_larger(end, tfpb_end_nanos(&item->execution));
    }
    if (last_start > 0) {
        tfpb_tally_step(&step->run->steps, end - first_start);
    }
}

bool tfpb_read_step_stats(tfpb_run *run, const Tensorflow__StepStats *stats, tfpb_graph_ops *ops) {
    gatherer state = {
        .step = {.run = run},
        .ops = ops,
        .names = {.arena = run->scratch},
        .kernels = TFPB_TABLE(run->scratch, uint64_t),
    };
    if (!gather(&state, stats)) {
        return false;
    }
    time_step(&state.step);
    return tfpb_step_follow_calls(&state.step) && tfpb_step_assign_kernels(&state.step) &&
           (run->wants_path || tfpb_step_find_peaks(&state.step));
}
