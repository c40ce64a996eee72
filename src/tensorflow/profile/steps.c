#include "tensorflow/profile/steps.h"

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

const Tensorflow__AllocationDescription *tfpb_buffer_of(const Tensorflow__NodeOutput *output) {
    return tensorflow__tensor_description__get_allocation_description(
        tensorflow__node_output__get_tensor_description(output));
}
