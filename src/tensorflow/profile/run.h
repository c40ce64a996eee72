/* A profile's rows, and one run on its way into them. */
#ifndef TFPB_TENSORFLOW_PROFILE_RUN_H
#define TFPB_TENSORFLOW_PROFILE_RUN_H

#include "tensorflow/profile/steps.h"

#include <tfpb/profile.h>

#pragma GCC visibility push(hidden)

struct tfpb_profile {
    tfpb_table nodes; /* name, op, device -> tfpb_cost, whose own strings are unset */
    uint64_t runs;
    bool is_incomplete; /* memory ran out in the middle of a run */
};

typedef struct tfpb_run {
    tfpb_profile *profile;
    tfpb_arena *scratch;
    tfpb_table graph_ops; /* name, device -> const char *; with no device, of any partition */
} tfpb_run;

/* A node's row. An empty op is sought in the run's graphs. NULL if the arena ran out. */
tfpb_cost *tfpb_run_node(tfpb_run *run, tfpb_span name, tfpb_span op, tfpb_span device);

/* False if memory ran out. */
bool tfpb_run_add_step_stats(tfpb_run *run, const Tensorflow__StepStats *stats);

/* Adds each number of `cost` to `sum`. */
void tfpb_cost_add(tfpb_cost *sum, const tfpb_cost *cost);

#pragma GCC visibility pop

#endif
