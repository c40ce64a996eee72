#include "tensorflow/profile/input.h"

#include "containers/prefetch.h"
#include "tensorflow/failure.h"

#include <string.h>

const Tensorflow__StepStats *tfpb_step_stats_of(const void *run) {
    if (tfpb_is_a(&tensorflow__run_metadata__type, run)) {
        return tensorflow__run_metadata__get_step_stats(run);
    }
    return tfpb_is_a(&tensorflow__step_stats__type, run) ? run : NULL;
}

size_t tfpb_count_executions(const Tensorflow__StepStats *stats) {
    size_t count = 0;
    for (size_t i = 0; i < tensorflow__step_stats__count_dev_stats(stats); i++) {
        count += tensorflow__step_stats__get_dev_stats(stats, i)->n_node_stats;
    }
    return count;
}

bool tfpb_check_shared_name(const char *what, const char *name, tfpb_error *error) {
    return strlen(name) <= TFPB_MAX_SHARED_NAME ||
           tfpb_error_set(error, TFPB_ERROR_SIZE,
                          "%s's name is past the limit of %d bytes: %.60s...", what,
                          TFPB_MAX_SHARED_NAME, name);
}

static bool check_allocators(const Tensorflow__NodeExecStats *node, tfpb_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < node->n_memory; i++) {
        const char *name = tensorflow__allocator_memory_used__get_allocator_name(
            tensorflow__node_exec_stats__get_memory(node, i));
        ok = tfpb_check_shared_name("an allocator", name, error);
    }
    return ok;
}

bool tfpb_check_shared_names(const Tensorflow__StepStats *stats, tfpb_error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < tensorflow__step_stats__count_dev_stats(stats); i++) {
        const Tensorflow__DeviceStepStats *device = tensorflow__step_stats__get_dev_stats(stats, i);
        ok = tfpb_check_shared_name("a device", tensorflow__device_step_stats__get_device(device),
                                    error);
        for (size_t j = 0; ok && j < device->n_node_stats; j++) {
            prefetch_node(j + LOOK_AHEAD < device->n_node_stats ? device->node_stats[j + LOOK_AHEAD]
                                                                : NULL);
            ok = check_allocators(tensorflow__device_step_stats__get_node_stats(device, j), error);
        }
    }
    return ok;
}

bool tfpb_check_measure(tfpb_cost_order measure, tfpb_error *error) {
    return measure == TFPB_BY_TIME || measure == TFPB_BY_MEMORY ||
           tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "%d is neither by time nor by memory",
                          (int)measure);
}

bool tfpb_fail_no_nodes(const void *run, tfpb_error *error) {
    bool is_metadata = tfpb_is_a(&tensorflow__run_metadata__type, run);
    return tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "the %s has no timed node%s",
                          ((const ProtobufCMessage *)run)->descriptor->short_name,
                          is_metadata ? "; RunOptions.trace_level asks for a trace" : "");
}
