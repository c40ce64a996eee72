#include "tensorflow/profile/read/graph_ops.h"

#include "tensorflow/profile/input.h"

typedef bool node_visitor(const Tensorflow__NodeDef *node, void *context);

static bool each_node(const Tensorflow__RunMetadata *metadata, node_visitor *visit, void *context) {
    bool ok = true;
    for (size_t i = 0; ok && i < tensorflow__run_metadata__count_partition_graphs(metadata); i++) {
        const Tensorflow__GraphDef *graph =
            tensorflow__run_metadata__get_partition_graphs(metadata, i);
        for (size_t j = 0; ok && j < graph->n_node; j++) {
            ok = visit(tensorflow__graph_def__get_node(graph, j), context);
        }
    }
    return ok;
}

static bool check_op(const Tensorflow__NodeDef *node, void *error) {
    return tfpb_check_shared_name("an op", tensorflow__node_def__get_op(node), error);
}

bool tfpb_check_graph_ops(const tfpb_graph_ops *ops, tfpb_error *error) {
    return each_node(ops->metadata, check_op, error);
}

/* A key that the partitions give two ops has none. */
static bool note_op(tfpb_table *by_name, const tfpb_key *key, const char *op) {
    const char **known = tfpb_table_mut(by_name, key);
    if (known) {
        *known = !*known || strcmp(*known, op) == 0 ? op : "";
    }
    return known != NULL;
}

static bool note_node(const Tensorflow__NodeDef *node, void *by_name) {
    tfpb_span name = tfpb_span_of(node->name);
    const char *op = tensorflow__node_def__get_op(node);
    return note_op(by_name, TFPB_KEY(name, tfpb_span_of(node->device)), op) &&
           note_op(by_name, TFPB_KEY(name), op);
}

tfpb_span tfpb_graph_op(tfpb_graph_ops *ops, tfpb_span name, tfpb_span device) {
    if (!ops->is_indexed) {
        ops->is_indexed = true;
        each_node(ops->metadata, note_node, &ops->by_name);
    }
    const char **op = tfpb_table_find(&ops->by_name, TFPB_KEY(name, device));
    op = op ? op : tfpb_table_find(&ops->by_name, TFPB_KEY(name));
    return tfpb_span_of(op ? *op : "");
}
