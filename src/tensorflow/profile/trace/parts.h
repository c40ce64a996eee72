/* What a trace is made of, for each kind of run. */
#ifndef TFPB_TENSORFLOW_PROFILE_TRACE_PARTS_H
#define TFPB_TENSORFLOW_PROFILE_TRACE_PARTS_H

#include "tensorflow/profile/steps.h"
#include "tensorflow/profile/trace/writer.h"
#include "tensorflow/profile/xplane.h"

/* Each begins the trace and writes its events, unless the run has none. */
void tfpb_trace_step_stats(tfpb_trace *trace, const Tensorflow__StepStats *stats);
void tfpb_trace_xspace(tfpb_trace *trace, const xspace *space);

/* The processes with the counters of all devices, whose executions are sorted together. */
void tfpb_trace_write_counters(tfpb_trace *trace, const tfpb_execution *executions, size_t count);

#endif
