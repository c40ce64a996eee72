#include "tensorflow/profile_steps.h"

#include "tensorflow/failure.h"

#include <tensorflow/core/protobuf/config.tfpb.h>
#include <tfpb/profile.h>

/* The first row that matches decides. */
static const struct {
    const char *text;
    bool ends_name;
    tfpb_device_role role;
} SUFFIXES[] = {
    {"/context#", false, TFPB_ROLE_ONE_STREAM}, {"/stream:all", false, TFPB_ROLE_ALL_STREAMS},
    {"/stream:", true, TFPB_ROLE_OTHER_WORK},   {"/stream:", false, TFPB_ROLE_ONE_STREAM},
    {"/memcpy", false, TFPB_ROLE_COPIES},       {"/sync", true, TFPB_ROLE_WAITING},
};

/* Both /device:GPU:0 and /gpu:0 occur. */
static void find_gpu(const char *name, tfpb_device *device) {
    const char *type = strcasestr(name, "gpu:");
    if (type) {
        const char *number = type + strlen("gpu:");
        const char *slash = memrchr(name, '/', (size_t)(type - name));
        device->gpu = (tfpb_span){number, strspn(number, "0123456789")};
        device->task = tfpb_span_between(name, slash ? slash : name);
    }
}

tfpb_device tfpb_device_of(const Tensorflow__DeviceStepStats *stats) {
    const char *name = tensorflow__device_step_stats__get_device(stats);
    tfpb_device device = {
        .role = strstr(name, "/host:CPU") ? TFPB_ROLE_HOST : TFPB_ROLE_EXECUTOR,
        .name = tfpb_span_of(name),
    };
    find_gpu(name, &device);
    for (size_t i = 0; i < sizeof SUFFIXES / sizeof SUFFIXES[0]; i++) {
        const char *suffix = strstr(name, SUFFIXES[i].text);
        if (suffix && (!SUFFIXES[i].ends_name || strcmp(suffix, SUFFIXES[i].text) == 0)) {
            device.role = SUFFIXES[i].role;
            device.name = tfpb_span_between(name, suffix);
            break;
        }
    }
    return device;
}

/* "[cpu 0.4MB 0.4MB] name = Op(input, input)", at times without the last parenthesis. */
static void read_executor_label(const char *label, tfpb_execution *execution) {
    const char *equals = strstr(label, " = ");
    const char *open = equals ? strchr(equals, '(') : NULL;
    if (strcmp(execution->name.data, "RecvTensor") == 0) {
        execution->op = execution->name; /* a transfer between tasks, with a label of its own */
    } else if (open) {
        const char *close = strrchr(open, ')');
        execution->op = tfpb_span_between(equals + strlen(" = "), open);
        execution->inputs = tfpb_span_between(open + 1, close ? close : open + 1);
    }
}

/* "name:Op", "name:Op:MEMCPYHtoD" or "name:Op#metadata#", as the node's name or between "@@" and
 * "#" in its label. A kernel that belongs to no node has its C++ name, which may hold "::". */
static void read_annotation(const char *label, tfpb_execution *execution) {
    const char *marker = strstr(label, "@@");
    const char *marker_end = marker ? strchr(marker, '#') : NULL;
    if (marker_end && marker_end > marker + 2) {
        execution->name = tfpb_span_between(marker + 2, marker_end);
    }
    const char *colon = memchr(execution->name.data, ':', execution->name.size);
    if (colon && colon[1] != ':') {
        execution->name = tfpb_span_between(execution->name.data, colon);
        execution->op = (tfpb_span){colon + 1, strcspn(colon + 1, ":#")};
    }
}

static uint64_t finest(int64_t nanos, int64_t micros) {
    return nanos > 0 ? (uint64_t)nanos : tfpb_nanos_of_micros(micros);
}

tfpb_execution tfpb_execution_of(const Tensorflow__DeviceStepStats *stats, size_t index,
                                 tfpb_device_role role) {
    const Tensorflow__NodeExecStats *node =
        tensorflow__device_step_stats__get_node_stats(stats, index);
    tfpb_execution execution = {
        .stats = node,
        .name = tfpb_span_of(tensorflow__node_exec_stats__get_node_name(node)),
        .start_nanos = finest(node->all_start_nanos, node->all_start_micros),
        .nanos = finest(node->all_end_rel_nanos, node->all_end_rel_micros),
    };
    const char *label = tensorflow__node_exec_stats__get_timeline_label(node);
    if (role == TFPB_ROLE_EXECUTOR) {
        read_executor_label(label, &execution);
    } else {
        read_annotation(label, &execution);
    }
    return execution;
}

bool tfpb_next_input(tfpb_span *inputs, tfpb_span *input) {
    if (inputs->size == 0) {
        return false;
    }
    const char *end = inputs->data + inputs->size;
    const char *comma = memmem(inputs->data, inputs->size, ", ", 2);
    *input = tfpb_span_between(inputs->data, comma ? comma : end);
    *inputs = tfpb_span_between(comma ? comma + 2 : end, end);
    return true;
}

const Tensorflow__StepStats *tfpb_step_stats_of(const void *run) {
    if (is_a(run, &tensorflow__run_metadata__descriptor)) {
        return tensorflow__run_metadata__get_step_stats(run);
    }
    return is_a(run, &tensorflow__step_stats__descriptor) ? run : NULL;
}

size_t tfpb_count_executions(const Tensorflow__StepStats *stats) {
    size_t count = 0;
    for (size_t i = 0; i < tensorflow__step_stats__count_dev_stats(stats); i++) {
        count += tensorflow__step_stats__get_dev_stats(stats, i)->n_node_stats;
    }
    return count;
}

bool tfpb_check_shared_name(const char *what, const char *name, tfpb_error *error) {
    return strnlen(name, TFPB_MAX_SHARED_NAME + 1) <= TFPB_MAX_SHARED_NAME ||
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
            ok = check_allocators(tensorflow__device_step_stats__get_node_stats(device, j), error);
        }
    }
    return ok;
}

bool tfpb_fail_no_nodes(const void *run, tfpb_error *error) {
    bool is_metadata = is_a(run, &tensorflow__run_metadata__descriptor);
    return tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "the %s has no timed node%s",
                          ((const ProtobufCMessage *)run)->descriptor->short_name,
                          is_metadata ? "; RunOptions.trace_level asks for a trace" : "");
}

const Tensorflow__AllocationDescription *tfpb_buffer_of(const Tensorflow__NodeOutput *output) {
    return tensorflow__tensor_description__get_allocation_description(
        tensorflow__node_output__get_tensor_description(output));
}

tfpb_arena *tfpb_scratch_for(const tfpb_arena *arena) {
    size_t limit = tfpb_arena_limit(arena);
    size_t used = tfpb_arena_used(arena);
    if (limit == 0) {
        return tfpb_arena_new();
    }
    return used < limit ? tfpb_arena_new_with(&(tfpb_arena_options){.limit = limit - used}) : NULL;
}
