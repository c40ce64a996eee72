/* The longest path through a run's tasks, by one depth-first search. */
#include "tensorflow/profile/run.h"

/* The tasks are their own stack, since the input sets its depth. A wait for an open task would
 * close a cycle, and is passed over. */
static void measure(tfpb_task *task) {
    while (task) {
        task->state = TFPB_OPEN;
        tfpb_task *awaited = task->waits ? task->waits->task : NULL;
        tfpb_task *best = task->predecessor;
        if (!awaited) {
            task->path_nanos =
                tfpb_saturating_add(best ? best->path_nanos : 0, task->figures.amounts[TFPB_NANOS]);
            task->state = TFPB_MEASURED;
            task = task->visitor;
        } else if (awaited->state == TFPB_UNSEEN) {
            awaited->visitor = task;
            task = awaited;
        } else {
            if (awaited->state == TFPB_MEASURED &&
                (!best || awaited->path_nanos >= best->path_nanos)) {
                task->predecessor = awaited;
            }
            task->waits = task->waits->next;
        }
    }
}

void tfpb_run_keep_critical_path(tfpb_run *run) {
    run->last = run->first;
    for (tfpb_task *task = run->first; task; task = task->next) {
        if (task->state == TFPB_UNSEEN) {
            measure(task);
        }
        if (task->path_nanos > run->last->path_nanos) {
            run->last = task;
        }
    }
    run->first = NULL;
    for (tfpb_task *task = run->last; task; task = task->predecessor) {
        task->next = run->first;
        run->first = task;
    }
}
