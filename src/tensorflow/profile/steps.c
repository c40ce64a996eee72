#include "tensorflow/profile/steps.h"
#include "containers/prefetch.h"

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
static void find_gpu(tfpb_span name, tfpb_device *device) {
    size_t slash = 0;
    for (size_t i = 0; i < name.size; i++) {
        slash = name.data[i] == '/' ? i : slash;
        if (tfpb_span_starts_folded(tfpb_span_from(name, i), "gpu:")) {
            device->gpu = tfpb_span_digits(tfpb_span_from(name, i + strlen("gpu:")));
            device->task = tfpb_span_head(name, slash);
            return;
        }
    }
}

tfpb_device tfpb_device_of(const Tensorflow__DeviceStepStats *stats) {
    const char *name = tensorflow__device_step_stats__get_device(stats);
    tfpb_device device = {
        .role = strstr(name, "/host:CPU") ? TFPB_ROLE_HOST : TFPB_ROLE_EXECUTOR,
        .name = tfpb_span_of(name),
    };
    find_gpu(device.name, &device);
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

/* "name:Op", "name:Op:MEMCPYHtoD", "name::MemcpyHtoD" or "name:Op#metadata#", as the node's name or
 * between "@@" and "#" in its label. A kernel that belongs to no node has its C++ name, which may
 * hold "::", and such a copy has only its kind. */
static void read_annotation(const char *label, tfpb_execution *execution) {
    const char *marker = strstr(label, "@@");
    const char *marker_end = marker ? strchr(marker, '#') : NULL;
    if (marker_end && marker_end > marker + 2) {
        execution->name = tfpb_span_between(marker + 2, marker_end);
    }
    size_t colon = tfpb_span_find(execution->name, ':');
    tfpb_span op = tfpb_span_from(execution->name, colon + 1);
    if (tfpb_span_starts(op, ":") && tfpb_is_copy(tfpb_span_from(op, 1))) {
        op = tfpb_span_from(op, 1);
    }
    op = tfpb_span_head(op, tfpb_smaller(tfpb_span_find(op, ':'), tfpb_span_find(op, '#')));
    if (op.size > 0) {
        execution->name = tfpb_span_head(execution->name, colon);
        execution->op = op;
    } else if (tfpb_is_copy(execution->name)) {
        execution->op = execution->name;
    }
}

static uint64_t finest(int64_t nanos, int64_t micros) {
    return nanos > 0 ? (uint64_t)nanos : tfpb_nanos_of_micros(micros);
}

tfpb_execution tfpb_execution_of(const Tensorflow__DeviceStepStats *stats, size_t index,
                                 tfpb_device_role role) {
    const Tensorflow__NodeExecStats *node =
        tensorflow__device_step_stats__get_node_stats(stats, index);
    prefetch_node(index + LOOK_AHEAD < stats->n_node_stats ? stats->node_stats[index + LOOK_AHEAD]
                                                           : NULL);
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
    *input = tfpb_span_head(*inputs, tfpb_span_find(*inputs, ','));
    *inputs = tfpb_span_from(*inputs, input->size + strlen(", "));
    return true;
}

tfpb_span tfpb_sender_of(tfpb_span name) {
    size_t slash = tfpb_span_find_last(name, '/');
    tfpb_span last = tfpb_span_from(name, slash);
    bool is_numbered = tfpb_span_starts(last, "/_") &&
                       tfpb_span_digits(tfpb_span_from(last, 2)).size == last.size - 2;
    return tfpb_span_head(name, is_numbered ? slash : 0);
}

tfpb_span tfpb_copied_node(tfpb_span name) {
    tfpb_span rest = tfpb_span_from(name, strlen("edge_"));
    size_t digits = tfpb_span_starts(name, "edge_") ? tfpb_span_digits(rest).size : 0;
    return digits > 0 ? tfpb_span_from(rest, digits + 1) : (tfpb_span){0};
}

const Tensorflow__AllocationDescription *tfpb_buffer_of(const Tensorflow__NodeOutput *output) {
    return tensorflow__tensor_description__get_allocation_description(
        tensorflow__node_output__get_tensor_description(output));
}
