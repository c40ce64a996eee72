/* Counts each piece of work in a StepStats once, however many devices report it. */
#include "tensorflow/profile/run.h"

/* The time that a GPU's executor spent on a node. It stands in for kernels that were not traced. */
typedef struct launch {
    tfpb_cost *cost;
    uint64_t nanos;
    bool has_kernels;
} launch;

typedef struct launch_match {
    launch *first;
    bool is_ambiguous;
} launch_match;

typedef struct step_tally {
    tfpb_run *run;
    tfpb_table launches; /* name, op, device -> launch */
    tfpb_table matches;  /* name, GPU, task, and each shorter key -> launch_match */
    tfpb_table gathered; /* node_name, GPU, task: the names under /stream:all and /memcpy */
    tfpb_table kernels;  /* node_name, GPU, times: the events under /stream:all */
    bool has_work;
} step_tally;

static tfpb_cost memory_of(const Tensorflow__NodeExecStats *stats) {
    const Tensorflow__MemoryStats *memory = tensorflow__node_exec_stats__get_memory_stats(stats);
    tfpb_cost cost = {
        .temporary_bytes = tfpb_amount(memory->temp_memory_size),
        .persistent_bytes = tfpb_amount(memory->persistent_memory_size),
    };
    for (size_t i = 0; i < stats->n_memory; i++) {
        tfpb_add_amount(&cost.allocated_bytes,
                        tensorflow__node_exec_stats__get_memory(stats, i)->total_bytes);
    }
    for (size_t i = 0; i < stats->n_output; i++) {
        tfpb_add_amount(
            &cost.output_bytes,
            tfpb_buffer_of(tensorflow__node_exec_stats__get_output(stats, i))->requested_bytes);
    }
    return cost;
}

/* Adds an execution to its own node, all but its time, which the caller gives. */
static tfpb_cost *add_call(step_tally *step, const tfpb_device *device,
                           const tfpb_execution *execution, uint64_t nanos) {
    tfpb_cost *cost = tfpb_run_node(step->run, execution->name, execution->op, device->name);
    if (cost) {
        tfpb_cost call = memory_of(execution->stats);
        call.calls = 1;
        call.nanos = nanos;
        tfpb_cost_add(cost, &call);
    }
    step->has_work = true;
    return cost;
}

/* The key for a match on the name and, by `parts`, the GPU and the task too. */
static tfpb_table_key match_key(tfpb_span name, const tfpb_device *device, int parts) {
    const tfpb_span none = {0};
    return (tfpb_table_key){
        {name, parts > 1 ? device->gpu : none, parts > 2 ? device->task : none}};
}

static bool add_launch(step_tally *step, const tfpb_device *device,
                       const tfpb_execution *execution) {
    tfpb_table_key key = {{execution->name, execution->op, device->name}};
    launch *own = tfpb_table_mut(&step->launches, key);
    if (!own) {
        return false;
    }
    own->cost = add_call(step, device, execution, 0);
    own->nanos = tfpb_saturating_add(own->nanos, execution->nanos);
    for (int parts = 1; parts <= TFPB_KEY_PARTS; parts++) {
        launch_match *match =
            tfpb_table_mut(&step->matches, match_key(execution->name, device, parts));
        if (!match) {
            return false;
        }
        match->first = match->first ? match->first : own;
        match->is_ambiguous = match->is_ambiguous || match->first != own;
    }
    return own->cost != NULL;
}

/* A tracer may omit the task, and numbers GPUs as the driver does and not as the session does. */
static launch *find_launch(step_tally *step, const tfpb_device *device, tfpb_span name) {
    for (int parts = TFPB_KEY_PARTS; parts > 0; parts--) {
        const launch_match *match = tfpb_table_find(&step->matches, match_key(name, device, parts));
        if (match) {
            return match->is_ambiguous ? NULL : match->first;
        }
    }
    return NULL;
}

static bool add_kernel(step_tally *step, const tfpb_device *device,
                       const tfpb_execution *execution) {
    launch *owner = find_launch(step, device, execution->name);
    if (!owner) {
        return add_call(step, device, execution, execution->nanos) != NULL;
    }
    owner->has_kernels = true;
    owner->cost->nanos = tfpb_saturating_add(owner->cost->nanos, execution->nanos);
    return true;
}

/* A single stream repeats whatever /stream:all or /memcpy has by that name. Those two may share
 * a name, for a node with kernels and copies, so there only the same times make a repeat. */
static bool add_gpu_work(step_tally *step, const tfpb_device *device,
                         const tfpb_execution *execution) {
    tfpb_span name = tfpb_span_of(tensorflow__node_exec_stats__get_node_name(execution->stats));
    const uint64_t times[] = {execution->start_nanos, execution->nanos};
    tfpb_table_key by_name = {{name, device->gpu, device->task}};
    tfpb_table_key by_times = {{name, device->gpu, {(const char *)times, sizeof times}}};
    switch (device->role) {
    case TFPB_ROLE_ALL_STREAMS:
        return tfpb_table_mut(&step->gathered, by_name) &&
               tfpb_table_mut(&step->kernels, by_times) && add_kernel(step, device, execution);
    case TFPB_ROLE_COPIES:
        return tfpb_table_mut(&step->gathered, by_name) &&
               (tfpb_table_find(&step->kernels, by_times) || add_kernel(step, device, execution));
    case TFPB_ROLE_ONE_STREAM:
        return tfpb_table_find(&step->gathered, by_name) || add_kernel(step, device, execution);
    default:
        return add_kernel(step, device, execution);
    }
}

static bool add_execution(step_tally *step, const tfpb_device *device,
                          const tfpb_execution *execution) {
    if (device->role != TFPB_ROLE_EXECUTOR && device->role != TFPB_ROLE_HOST) {
        return add_gpu_work(step, device, execution);
    }
    return device->gpu.size > 0 ? add_launch(step, device, execution)
                                : add_call(step, device, execution, execution->nanos) != NULL;
}

static bool add_role(step_tally *step, const Tensorflow__StepStats *stats, tfpb_device_role role) {
    for (size_t i = 0; i < stats->n_dev_stats; i++) {
        const Tensorflow__DeviceStepStats *nodes = tensorflow__step_stats__get_dev_stats(stats, i);
        tfpb_device device = tfpb_device_of(nodes);
        for (size_t j = 0; device.role == role && j < nodes->n_node_stats; j++) {
            tfpb_execution execution = tfpb_execution_of(nodes, j, role);
            if (!add_execution(step, &device, &execution)) {
                return false;
            }
        }
    }
    return true;
}

bool tfpb_run_add_step_stats(tfpb_run *run, const Tensorflow__StepStats *stats) {
    step_tally step = {
        .run = run,
        .launches = {.arena = run->scratch, .value_size = sizeof(launch)},
        .matches = {.arena = run->scratch, .value_size = sizeof(launch_match)},
        .gathered = {.arena = run->scratch},
        .kernels = {.arena = run->scratch},
    };
    for (tfpb_device_role role = TFPB_ROLE_EXECUTOR; role < TFPB_ROLE_HOST; role++) {
        if (!add_role(&step, stats, role)) {
            return false;
        }
    }
    if (!step.has_work && !add_role(&step, stats, TFPB_ROLE_HOST)) {
        return false;
    }
    for (const tfpb_table_entry *entry = step.launches.last; entry; entry = entry->previous) {
        const launch *own = entry->value;
        uint64_t *sum = own->has_kernels ? &own->cost->launch_nanos : &own->cost->nanos;
        *sum = tfpb_saturating_add(*sum, own->nanos);
    }
    return true;
}
