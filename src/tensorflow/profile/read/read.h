/* From each kind of message to a run. */
#ifndef TFPB_TENSORFLOW_PROFILE_READ_READ_H
#define TFPB_TENSORFLOW_PROFILE_READ_READ_H

#include "tensorflow/profile/read/graph_ops.h"
#include "tensorflow/profile/read/xevents.h"
#include "tensorflow/profile/run.h"

/* Each fills an empty run with at least one task, or fails as tfpb_profile_add does. */
bool tfpb_read_run(tfpb_run *run, const void *message, tfpb_error *error);
bool tfpb_read_serialized_xspace(tfpb_run *run, const void *data, size_t size, tfpb_error *error);

/* Their parts, each false if memory ran out. */
bool tfpb_read_step_stats(tfpb_run *run, const Tensorflow__StepStats *stats, tfpb_graph_ops *ops);
bool tfpb_read_cost_graph(tfpb_run *run, const Tensorflow__CostGraphDef *graph,
                          tfpb_graph_ops *ops);
bool tfpb_read_op_performance(tfpb_run *run, const Tensorflow__OpPerformanceList *list);
bool tfpb_read_xspace(tfpb_run *run, tfpb_xsource *source);

#endif
