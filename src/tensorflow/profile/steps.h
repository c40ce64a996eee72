/* What TensorFlow's tracers mean by the names, labels and times in a StepStats. */
#ifndef TFPB_TENSORFLOW_PROFILE_STEPS_H
#define TFPB_TENSORFLOW_PROFILE_STEPS_H

#include "tensorflow/profile/amount.h"
#include "tensorflow/profile/span.h"

#include <tensorflow/core/framework/step_stats.tfpb.h>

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

/* For "node/_3", which receives in one partition what "node" made in another, "node". Otherwise
 * it is empty. */
tfpb_span tfpb_sender_of(tfpb_span name);

/* For a copy between devices, such as "edge_4_node", "node". Otherwise it is empty. */
tfpb_span tfpb_copied_node(tfpb_span name);

/* Whether a name is the driver's for a copy or a fill, such as "MemcpyHtoD". */
static inline bool tfpb_is_copy(tfpb_span name) {
    return tfpb_span_starts_folded(name, "memcpy") || tfpb_span_starts_folded(name, "memset");
}

static inline uint64_t tfpb_end_nanos(const tfpb_execution *execution) {
    return tfpb_saturating_add(execution->start_nanos, execution->nanos);
}

/* The buffer behind a node's output. Never NULL. */
const Tensorflow__AllocationDescription *tfpb_buffer_of(const Tensorflow__NodeOutput *output);

#endif
