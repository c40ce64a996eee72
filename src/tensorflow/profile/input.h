/* What profiles and traces find out about their arguments before they start. */
#ifndef TFPB_TENSORFLOW_PROFILE_INPUT_H
#define TFPB_TENSORFLOW_PROFILE_INPUT_H

#include <tfpb/profile.h>

/* The StepStats that a message is or holds, or NULL if it is no StepStats or RunMetadata. */
const Tensorflow__StepStats *tfpb_step_stats_of(const void *run);
size_t tfpb_count_executions(const Tensorflow__StepStats *stats);

/* For a name that the input states once and that the result repeats for each node or sample, so
 * that a long one would cost their product. `what` is for the error, such as "a device". */
bool tfpb_check_shared_name(const char *what, const char *name, tfpb_error *error);

/* The same for each device and allocator. `stats` may be NULL. */
bool tfpb_check_shared_names(const Tensorflow__StepStats *stats, tfpb_error *error);

/* For an order that has to name a figure: time or memory. */
bool tfpb_check_measure(tfpb_cost_order measure, tfpb_error *error);

/* For a run that holds no node. Returns false. */
bool tfpb_fail_no_nodes(const void *run, tfpb_error *error);

#endif
