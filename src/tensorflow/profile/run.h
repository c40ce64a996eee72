/* The one form that every kind of run is read into: tasks that may wait for each other, the times
 * of its steps, and its allocators' peaks. It lives in a scratch arena and borrows from the
 * message. Here, false and NULL mean that the arena ran out. */
#ifndef TFPB_TENSORFLOW_PROFILE_RUN_H
#define TFPB_TENSORFLOW_PROFILE_RUN_H

#include "tensorflow/profile/figures.h"
#include "tensorflow/profile/table.h"

#include <tfpb/dtype.h>

/* What makes a node the same node, as the parts of a key. */
enum {
    TFPB_NAME,
    TFPB_OP,
    TFPB_DEVICE,
    TFPB_CALLER,
};

typedef struct tfpb_wait {
    struct tfpb_task *task;
    struct tfpb_wait *next;
} tfpb_wait;

/* One execution of a node, or the sum of several. With no calls, it only joins other tasks. */
typedef struct tfpb_task {
    struct tfpb_task *next;
    tfpb_key node;
    tfpb_figures figures;
    tfpb_wait *waits; /* the tasks that had to end first */
    /* For finding the critical path. */
    struct tfpb_task *visitor;     /* the task that the search came from */
    struct tfpb_task *predecessor; /* on the longest path that ends here */
    uint64_t path_nanos;
    enum {
        TFPB_UNSEEN,
        TFPB_OPEN,
        TFPB_MEASURED
    } state;
} tfpb_task;

typedef struct tfpb_block {
    struct tfpb_block *next;
    tfpb_span caller;
    tfpb_span name;
    tfpb_span shape;
    tfpb_dtype dtype;
    uint64_t bytes;
} tfpb_block;

typedef struct tfpb_allocator_peak {
    uint64_t bytes; /* as the allocator reported it */
    uint64_t traced_bytes;
    tfpb_block *blocks;
} tfpb_allocator_peak;

typedef struct tfpb_run {
    tfpb_arena *scratch;
    bool wants_path; /* so waits are needed, and peaks are not */
    bool has_waits;  /* the message says what depends on what */
    bool is_maxima;
    tfpb_task *first;
    tfpb_task *last;
    tfpb_step_tally steps;
    tfpb_table peaks; /* allocator -> tfpb_allocator_peak */
} tfpb_run;

static inline tfpb_run tfpb_run_in(tfpb_arena *scratch, bool wants_path) {
    return (tfpb_run){.scratch = scratch,
                      .wants_path = wants_path,
                      .peaks = TFPB_TABLE(scratch, tfpb_allocator_peak)};
}

/* A new last task, with no figures yet. */
tfpb_task *tfpb_run_add_task(tfpb_run *run, tfpb_span name, tfpb_span op, tfpb_span device);

/* Does nothing unless the run wants its path. */
bool tfpb_run_add_wait(tfpb_run *run, tfpb_task *waiting, tfpb_task *awaited);

/* Adds a copy of a block that was alive at the peak. */
bool tfpb_run_add_block(tfpb_run *run, tfpb_allocator_peak *peak, tfpb_block block);

/* Leaves the run only the tasks of its critical path, in order. */
void tfpb_run_keep_critical_path(tfpb_run *run);

#endif
