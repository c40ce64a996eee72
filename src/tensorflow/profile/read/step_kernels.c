/* A GPU's executor reports only the launching of a node's kernels, and its streams their running.
 */
#include "tensorflow/profile/read/step.h"

/* All executions of one node on a GPU. */
typedef struct launch {
    const tfpb_device *device;
    uint64_t count;
    uint64_t kernel_nanos;
    bool has_kernels;
} launch;

typedef struct launch_match {
    launch *first;
    bool is_ambiguous;
} launch_match;

typedef struct matcher {
    tfpb_step *step;
    tfpb_table launches; /* a task's node -> launch */
    tfpb_table matches;  /* name, GPU, task, and each shorter key -> launch_match */
    tfpb_table devices;  /* GPU, task -> tfpb_span: the one name for it */
} matcher;

enum {
    MATCH_PARTS = 3
};

/* The key for a match on the name and, by `parts`, the GPU and the task too. */
static tfpb_key match_key(tfpb_span name, const tfpb_device *device, int parts) {
    const tfpb_span none = {0};
    return *TFPB_NUMBERED_KEY((uint64_t)parts, name, parts > 1 ? device->gpu : none,
                              parts > 2 ? device->task : none);
}

static bool is_launch(const tfpb_step_item *item) {
    return !tfpb_is_gpu_work(item->device) && item->device->gpu.size > 0;
}

static bool name_gpu(matcher *state, const tfpb_key *gpu, tfpb_span name) {
    tfpb_span *known = tfpb_table_mut(&state->devices, gpu);
    if (known) {
        *known = name;
    }
    return known != NULL;
}

static bool add_launch(matcher *state, const tfpb_step_item *item) {
    const tfpb_device *device = item->device;
    launch *own = tfpb_table_mut(&state->launches, &item->task->node);
    if (!own || own->count++ > 0) {
        return own != NULL;
    }
    own->device = device;
    for (int parts = 1; parts <= MATCH_PARTS; parts++) {
        tfpb_key key = match_key(item->execution.name, device, parts);
        launch_match *match = tfpb_table_mut(&state->matches, &key);
        if (!match) {
            return false;
        }
        match->is_ambiguous = match->first != NULL;
        match->first = own;
    }
    return name_gpu(state, TFPB_KEY(device->gpu, device->task), device->name) &&
           name_gpu(state, TFPB_KEY(device->gpu), device->name);
}

/* A tracer may omit the task, and numbers GPUs as the driver does and not as the session does. */
static launch *find_launch(const matcher *state, const tfpb_step_item *kernel) {
    for (int parts = MATCH_PARTS; parts > 0; parts--) {
        tfpb_key key = match_key(kernel->execution.name, kernel->device, parts);
        const launch_match *match = tfpb_table_find(&state->matches, &key);
        if (match) {
            return match->is_ambiguous ? NULL : match->first;
        }
    }
    return NULL;
}

/* A kernel's launch also tells what the session calls the kernel's GPU. */
static bool add_kernel(matcher *state, tfpb_step_item *kernel) {
    launch *owner = find_launch(state, kernel);
    if (!owner) {
        return tfpb_add_item_task(state->step, kernel);
    }
    owner->has_kernels = true;
    owner->kernel_nanos = tfpb_saturating_add(owner->kernel_nanos, kernel->execution.nanos);
    return name_gpu(state, TFPB_KEY(kernel->device->gpu, kernel->device->task),
                    owner->device->name);
}

/* The trace does not say which turn of a loop a kernel belongs to, so each gets an equal share. */
static void take_kernel_time(const matcher *state, tfpb_task *task) {
    launch *own = tfpb_table_find(&state->launches, &task->node);
    if (own->has_kernels) {
        uint64_t share = own->kernel_nanos / own->count--;
        own->kernel_nanos -= share;
        task->figures.amounts[TFPB_LAUNCH_NANOS] = task->figures.amounts[TFPB_NANOS];
        tfpb_figures_set_call(&task->figures, share);
    }
}

static bool rename_device(matcher *state, const tfpb_step_item *item) {
    const tfpb_device *device = item->device;
    tfpb_span *name = tfpb_table_mut(&state->devices, TFPB_KEY(device->gpu, device->task));
    if (name && !name->data) {
        *name = tfpb_span_of(tfpb_arena_printf(state->step->run->scratch, "%.*s/device:GPU:%.*s",
                                               (int)device->task.size, device->task.data,
                                               (int)device->gpu.size, device->gpu.data));
    }
    if (name) {
        item->task->node.parts[TFPB_DEVICE] = *name;
    }
    return name && name->data;
}

bool tfpb_step_assign_kernels(tfpb_step *step) {
    if (!step->has_gpu) {
        return true;
    }
    tfpb_arena *scratch = step->run->scratch;
    matcher state = {
        .step = step,
        .launches = TFPB_TABLE(scratch, launch),
        .matches = TFPB_TABLE(scratch, launch_match),
        .devices = TFPB_TABLE(scratch, tfpb_span),
    };
    tfpb_step_item *end = step->items + step->count;
    bool ok = true;
    /* The executors' items come first. */
    for (tfpb_step_item *item = step->items; ok && item < end; item++) {
        ok = is_launch(item) ? add_launch(&state, item) : item->task || add_kernel(&state, item);
    }
    for (tfpb_step_item *item = step->items; ok && item < end; item++) {
        if (is_launch(item)) {
            take_kernel_time(&state, item->task);
        } else if (item->task && item->device->gpu.size > 0) {
            ok = rename_device(&state, item);
        }
    }
    return ok;
}
