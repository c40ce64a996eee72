/* A StepStats on its way into a run. Each function is false if memory ran out. */
#ifndef TFPB_TENSORFLOW_PROFILE_READ_STEP_H
#define TFPB_TENSORFLOW_PROFILE_READ_STEP_H

#include "tensorflow/profile/run.h"
#include "tensorflow/profile/steps.h"

/* An execution that counts. */
typedef struct tfpb_step_item {
    tfpb_execution execution;
    const tfpb_device *device;
    tfpb_task *task;          /* NULL for a GPU's kernel, unless it turns out to be no node's */
    struct tfpb_frame *frame; /* the function body that it ran in, where that was worked out */
    struct tfpb_frame *body;  /* of a call */
} tfpb_step_item;

typedef struct tfpb_step {
    tfpb_run *run;
    tfpb_step_item *items;
    size_t count;
    bool has_gpu;
    size_t record_count; /* of the allocations and releases by the items that have tasks */
} tfpb_step;

static inline bool tfpb_is_gpu_work(const tfpb_device *device) {
    return device->role != TFPB_ROLE_EXECUTOR && device->role != TFPB_ROLE_HOST;
}

/* Gives an item's task its bytes, and counts its records. */
void tfpb_step_count_bytes(tfpb_step *step, const tfpb_step_item *item);

/* A new task for one call of the item's node. A large trace is not in the processor's cache, so all
 * that can be is read at once. */
static inline bool tfpb_add_item_task(tfpb_step *step, tfpb_step_item *item) {
    item->task =
        tfpb_run_add_task(step->run, item->execution.name, item->execution.op, item->device->name);
    if (item->task) {
        tfpb_figures_set_call(&item->task->figures, item->execution.nanos);
        tfpb_step_count_bytes(step, item);
    }
    return item->task != NULL;
}

/* Gives the tasks their callers and their waits, and each call its self time. */
bool tfpb_step_follow_calls(tfpb_step *step);

/* Gives each kernel's time to the node that launched it, and the rest of a GPU's work tasks. */
bool tfpb_step_assign_kernels(tfpb_step *step);

/* Gives the run its peaks. */
bool tfpb_step_find_peaks(tfpb_step *step);

#endif
