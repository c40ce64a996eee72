/* tfpb's typed API for the workloads' types. */
#ifndef BENCH_SCHEMA_H
#define BENCH_SCHEMA_H

#include <tensorflow/core/example/example.tfpb.h>
#include <tensorflow/core/framework/cost_graph.tfpb.h>
#include <tensorflow/core/framework/graph.tfpb.h>
#include <tensorflow/core/framework/step_stats.tfpb.h>
#include <tensorflow/core/grappler/costs/op_performance_data.tfpb.h>

#endif
