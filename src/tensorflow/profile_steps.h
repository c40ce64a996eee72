/* What TensorFlow's tracers mean by the names, labels and times in a StepStats. */
#ifndef TFPB_TENSORFLOW_PROFILE_STEPS_H
#define TFPB_TENSORFLOW_PROFILE_STEPS_H

#include "tensorflow/profile_table.h"

#include <tensorflow/core/framework/step_stats.tfpb.h>

#pragma GCC visibility push(hidden)

/* What a DeviceStepStats holds. Where two report the same work, the earlier role here counts. */
typedef enum tfpb_device_role {
    TFPB_ROLE_EXECUTOR,    /* nodes; on a GPU, the launching of their kernels */
    TFPB_ROLE_ALL_STREAMS, /* /stream:all */
    TFPB_ROLE_COPIES,      /* /memcpy */
    TFPB_ROLE_ONE_STREAM,  /* /stream:7, /stream:7<MemcpyH2D> or /context#0/stream#1 */
    TFPB_ROLE_OTHER_WORK,  /* /stream: without a number, for what is neither kernel nor copy */
    TFPB_ROLE_HOST,        /* /host:CPU, the host's own view of all of the above */
    TFPB_ROLE_WAITING,     /* /sync */
} tfpb_device_role;

typedef struct tfpb_device {
    tfpb_device_role role;
    tfpb_span name; /* without a pseudo-device's suffix */
    tfpb_span task; /* of a GPU, such as /job:worker/replica:0/task:1; a tracer may omit it */
    tfpb_span gpu;  /* its number, or empty for another device */
} tfpb_device;

/* One execution of a node. Each span is empty where the trace does not say. */
typedef struct tfpb_execution {
    const Tensorflow__NodeExecStats *stats;
    tfpb_span name;
    tfpb_span op;
    tfpb_span inputs; /* see tfpb_next_input */
    uint64_t start_nanos;
    uint64_t nanos;
} tfpb_execution;

tfpb_device tfpb_device_of(const Tensorflow__DeviceStepStats *stats);
tfpb_execution tfpb_execution_of(const Tensorflow__DeviceStepStats *stats, size_t index,
                                 tfpb_device_role role);

/* Moves the first of `inputs` to `input`. False if there is none. */
bool tfpb_next_input(tfpb_span *inputs, tfpb_span *input);

/* The StepStats that a message is or holds, or NULL if it is no StepStats or RunMetadata. */
const Tensorflow__StepStats *tfpb_step_stats_of(const void *run);
size_t tfpb_count_executions(const Tensorflow__StepStats *stats);

/* For a name that the input states once and that the result repeats for each node or sample, so
 * that a long one would cost their product. `what` is for the error, such as "a device". */
bool tfpb_check_shared_name(const char *what, const char *name, tfpb_error *error);

/* The same for each device and allocator. `stats` may be NULL. */
bool tfpb_check_shared_names(const Tensorflow__StepStats *stats, tfpb_error *error);

/* For a run that holds no node. Returns false. */
bool tfpb_fail_no_nodes(const void *run, tfpb_error *error);

/* The buffer behind a node's output. Never NULL. */
const Tensorflow__AllocationDescription *tfpb_buffer_of(const Tensorflow__NodeOutput *output);

/* A temporary arena, held to what the limit of `arena` leaves. NULL if there is no room. */
tfpb_arena *tfpb_scratch_for(const tfpb_arena *arena);

static inline uint64_t tfpb_amount(int64_t value) {
    return value > 0 ? (uint64_t)value : 0;
}

static inline uint64_t tfpb_saturating_add(uint64_t left, uint64_t right) {
    return left > UINT64_MAX - right ? UINT64_MAX : left + right;
}

static inline uint64_t tfpb_nanos_of_micros(int64_t micros) {
    return tfpb_amount(micros) > UINT64_MAX / 1000 ? UINT64_MAX : tfpb_amount(micros) * 1000;
}

static inline int tfpb_compare_amounts(uint64_t left, uint64_t right) {
    return (left > right) - (left < right);
}

#pragma GCC visibility pop

#endif
