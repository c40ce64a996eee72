#include <tfpb/node.h>

#include "tensorflow/failure.h"

#include <string.h>

static bool check_node(const Tensorflow__GraphDef *graph, const char *name, const char *op,
                       tfpb_error *error) {
    if (!check_message(&tensorflow__graph_def__type, graph, "the graph", error)) {
        return false;
    }
    if (!name || !*name) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "a node needs a name");
    }
    if (!op || !*op) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "node \"%s\" needs an op", name);
    }
    return true;
}

/* Builds a node apart from the graph, so that the graph never holds half of one. */
static Tensorflow__NodeDef *new_node(tfpb_arena *arena, const char *name, const char *op,
                                     const char *const *inputs, tfpb_error *error) {
    size_t count = 0;
    while (inputs && inputs[count]) {
        count++;
    }
    Tensorflow__NodeDef *node = tensorflow__node_def__new(arena);
    bool built = tensorflow__node_def__set_name(arena, node, name) &&
                 tensorflow__node_def__set_op(arena, node, op) &&
                 tensorflow__node_def__add_many_input(arena, node, inputs, count);
    return built || fail_memory(error) ? node : NULL;
}

static bool set_first_version(tfpb_arena *arena, Tensorflow__GraphDef *graph) {
    return graph->n_node > 0 || graph->versions ||
           tensorflow__version_def__set_producer(tensorflow__graph_def__mut_versions(arena, graph),
                                                 TFPB_GRAPH_VERSION);
}

/* Ends each call. `node` is NULL after a failure, which `cause` then has. */
static Tensorflow__NodeDef *append(tfpb_arena *arena, Tensorflow__GraphDef *graph,
                                   Tensorflow__NodeDef *node, tfpb_error *cause,
                                   tfpb_error *error) {
    if (node && set_first_version(arena, graph) && tensorflow__graph_def__add_node(arena, graph)) {
        graph->node[graph->n_node - 1] = node;
        tfpb_error_clear(error);
        return node;
    }
    if (node) {
        fail_memory(cause);
    }
    fail_to_build(arena, graph, cause, error);
    return NULL;
}

Tensorflow__NodeDef *tfpb_graph_add_node(tfpb_arena *arena, Tensorflow__GraphDef *graph,
                                         const char *name, const char *op,
                                         const char *const *inputs, tfpb_error *error) {
    tfpb_error cause;
    Tensorflow__NodeDef *node =
        check_node(graph, name, op, &cause) ? new_node(arena, name, op, inputs, &cause) : NULL;
    return append(arena, graph, node, &cause, error);
}

/* A node that has a dtype and one more attr. It adopts what `value` points to, which is in the
 * arena, to spare a second copy of a large tensor. */
static Tensorflow__NodeDef *new_source(tfpb_arena *arena, const char *name, const char *op,
                                       tfpb_dtype dtype, const char *key,
                                       Tensorflow__AttrValue value, tfpb_error *error) {
    Tensorflow__NodeDef *node = new_node(arena, name, op, NULL, error);
    Tensorflow__AttrValue *attr = tfpb_attr_set_type(arena, node, "dtype", dtype, NULL)
                                      ? tensorflow__node_def__mut_attr(arena, node, key)
                                      : NULL;
    if (!attr) {
        fail_memory(error);
        return NULL;
    }
    *attr = value;
    return node;
}

static Tensorflow__NodeDef *blame(const char *name, tfpb_error *error) {
    tfpb_error_prefix(error, "node \"%s\": ", name);
    return NULL;
}

static Tensorflow__NodeDef *new_placeholder(tfpb_arena *arena, const char *name, tfpb_dtype dtype,
                                            tfpb_shape shape, tfpb_error *error) {
    if (dtype == TFPB_DT(INVALID) || !tensorflow__data_type__name(dtype)) {
        tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "%d is not a dtype", (int)dtype);
        return blame(name, error);
    }
    Tensorflow__AttrValue value = *tensorflow__attr_value__default();
    value.value_case = TENSORFLOW__ATTR_VALUE__VALUE_SHAPE;
    value.shape = tfpb_shape_to_proto(arena, shape, error);
    return value.shape ? new_source(arena, name, "Placeholder", dtype, "shape", value, error)
                       : blame(name, error);
}

Tensorflow__NodeDef *tfpb_graph_add_placeholder(tfpb_arena *arena, Tensorflow__GraphDef *graph,
                                                const char *name, tfpb_dtype dtype,
                                                tfpb_shape shape, tfpb_error *error) {
    tfpb_error cause;
    Tensorflow__NodeDef *node = check_node(graph, name, "Placeholder", &cause)
                                    ? new_placeholder(arena, name, dtype, shape, &cause)
                                    : NULL;
    return append(arena, graph, node, &cause, error);
}

Tensorflow__NodeDef *tfpb_graph_add_constant(tfpb_arena *arena, Tensorflow__GraphDef *graph,
                                             const char *name, tfpb_dtype dtype, tfpb_shape shape,
                                             const void *values, size_t size, tfpb_error *error) {
    tfpb_error cause;
    Tensorflow__NodeDef *node = NULL;
    if (check_node(graph, name, "Const", &cause)) {
        Tensorflow__AttrValue value = *tensorflow__attr_value__default();
        value.value_case = TENSORFLOW__ATTR_VALUE__VALUE_TENSOR;
        value.tensor = tfpb_tensor_from_array(arena, dtype, shape, values, size, &cause);
        node = value.tensor ? new_source(arena, name, "Const", dtype, "value", value, &cause)
                            : blame(name, &cause);
    }
    return append(arena, graph, node, &cause, error);
}

Tensorflow__NodeDef *tfpb_graph_find_node(const Tensorflow__GraphDef *graph, const char *name,
                                          tfpb_error *error) {
    if (!check_message(&tensorflow__graph_def__type, graph, "the graph", error) ||
        !(name || fail_null(error, "the node's name"))) {
        return NULL;
    }
    for (size_t i = 0; i < graph->n_node; i++) {
        const Tensorflow__NodeDef *node = graph->node[i];
        if (node && strcmp(node->name ? node->name : "", name) == 0) {
            tfpb_error_clear(error);
            return graph->node[i];
        }
    }
    tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "none of the graph's %zu nodes is named \"%s\"",
                   graph->n_node, name);
    return NULL;
}
