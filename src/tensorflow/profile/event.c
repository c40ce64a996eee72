/* The run metadata in a tfevents file. */
#include <string.h>
#include <tfpb/profile.h>

/* TensorFlow 2 logs it as a summary. Its "graph_run_metadata_graph" has only the graphs. */
static bool is_run_metadata(const Tensorflow__Summary__Value *value) {
    const char *plugin = tensorflow__summary_metadata__plugin_data__get_plugin_name(
        tensorflow__summary_metadata__get_plugin_data(
            tensorflow__summary__value__get_metadata(value)));
    return strcmp(plugin, "graph_run_metadata") == 0;
}

ProtobufCBinaryData tfpb_event_run_metadata(const Tensorflow__Event *event) {
    ProtobufCBinaryData bytes = tensorflow__tagged_run_metadata__get_run_metadata(
        tensorflow__event__get_tagged_run_metadata(event));
    const Tensorflow__Summary *summary = tensorflow__event__get_summary(event);
    for (size_t i = 0; bytes.len == 0 && i < summary->n_value; i++) {
        const Tensorflow__Summary__Value *value = tensorflow__summary__get_value(summary, i);
        const Tensorflow__TensorProto *tensor = tensorflow__summary__value__get_tensor(value);
        if (tensor->n_string_val > 0 && is_run_metadata(value)) {
            bytes = tensor->string_val[0];
        }
    }
    return bytes.len > 0 ? bytes : (ProtobufCBinaryData){0};
}
