/* The messages that tfpb and upb both build through their accessors, copying every string. */
#ifndef BENCH_BUILDING_H
#define BENCH_BUILDING_H

#include "side.h"

#define BUILT_NODES 2000
#define BUILT_DEVICE "/job:localhost/replica:0/task:0/device:CPU:0"
#define BUILT_START_MICROS INT64_C(1700000000000000)

/* Each is a step. Its session's `input` holds BUILT_NODES names, and it leaves `message`. */
typedef char node_name[48];
bool upb_build_step_stats(void *context);
bool upb_build_graph(void *context);

static inline const char *built_name(const session *state, int node) {
    return state->input.data + (size_t)(node % BUILT_NODES) * sizeof(node_name);
}

#endif
