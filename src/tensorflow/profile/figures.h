/* The numbers of a task or a row, and of a run's steps, and how two sets of them combine. */
#ifndef TFPB_TENSORFLOW_PROFILE_FIGURES_H
#define TFPB_TENSORFLOW_PROFILE_FIGURES_H

#include "tensorflow/profile/amount.h"

#include <tfpb/profile.h>

/* As in tfpb_cost. */
enum {
    TFPB_CALLS,
    TFPB_NANOS,
    TFPB_INCLUSIVE_NANOS,
    TFPB_LAUNCH_NANOS,
    TFPB_COMPUTE_NANOS,
    TFPB_MEMORY_NANOS,
    TFPB_ALLOCATED_BYTES,
    TFPB_OUTPUT_BYTES,
    TFPB_TEMPORARY_BYTES,
    TFPB_PERSISTENT_BYTES,
    TFPB_AMOUNT_COUNT
};

typedef struct tfpb_mean {
    double value;
    double weight; /* 0 where nothing is known */
} tfpb_mean;

typedef struct tfpb_figures {
    uint64_t amounts[TFPB_AMOUNT_COUNT];
    tfpb_mean compute_efficiency;
    tfpb_mean memory_efficiency;
} tfpb_figures;

/* One call of a node that called nothing. */
static inline void tfpb_figures_set_call(tfpb_figures *figures, uint64_t nanos) {
    figures->amounts[TFPB_CALLS] = 1;
    figures->amounts[TFPB_NANOS] = figures->amounts[TFPB_INCLUSIVE_NANOS] = nanos;
}

void tfpb_figures_add(tfpb_figures *sum, const tfpb_figures *more);
void tfpb_figures_raise(tfpb_figures *maxima, const tfpb_figures *more);

/* Its strings are "". */
tfpb_cost tfpb_cost_of(const tfpb_figures *figures, uint64_t nodes);

typedef struct tfpb_step_tally {
    uint64_t count;
    uint64_t shortest;
    uint64_t longest;
    double mean;
    double squares; /* of the differences from the mean */
} tfpb_step_tally;

void tfpb_tally_step(tfpb_step_tally *tally, uint64_t nanos);
void tfpb_tally_merge(tfpb_step_tally *tally, const tfpb_step_tally *more);
tfpb_steps tfpb_steps_of(const tfpb_step_tally *tally);

#endif
