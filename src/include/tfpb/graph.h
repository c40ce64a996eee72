/* A graph's structure: walking it, and changing it. Errors may be NULL.
 *
 * A `graph` is a GraphDef, a MetaGraphDef, or a FunctionDef for the nodes of its body; a pointer to
 * another type does not compile. To edit a SavedModel, pass its meta graph and not the GraphDef in
 * that, so that its signatures, saver, assets and collections follow.
 *
 * Each function takes time in proportion to the graph's size. Each fails with TFPB_ERROR_MALFORMED
 * if two nodes have one name, and with TFPB_ERROR_ARGUMENT for a NULL. */
#ifndef TFPB_GRAPH_H
#define TFPB_GRAPH_H

#include <tensorflow/core/protobuf/meta_graph.tfpb.h>
#include <tfpb/node.h>
#include <tfpb/one_of.h>

TFPB_BEGIN_DECLS

/* As an edge's output. */
#define TFPB_CONTROL (-1)

typedef struct tfpb_node tfpb_node;

/* One input of one node. Its text is consumer->proto->input[input]. */
typedef struct tfpb_edge {
    const tfpb_node *producer; /* NULL for a function's argument, and for a node that is missing */
    const tfpb_node *consumer;
    int output; /* of the producer, as tfpb_split_tensor_name gives it, or TFPB_CONTROL */
    int input;
} tfpb_edge;

struct tfpb_node {
    Tensorflow__NodeDef *proto; /* the graph's own */
    const tfpb_edge *inputs;    /* in the order of proto->input */
    size_t input_count;
    const tfpb_edge *consumers; /* in the graph's order; a function's results are not among them */
    size_t consumer_count;
};

typedef struct tfpb_graph_index {
    const tfpb_node *nodes; /* in the graph's order */
    size_t node_count;
    TFPB_SPARE(4);
} tfpb_graph_index;

/* The graph as it is now, in the arena and borrowing its nodes and their names. It does not follow
 * later changes. Many threads may read it. NULL on failure. */
TFPB_MUST_USE const tfpb_graph_index *tfpb_graph_index_new(tfpb_arena *arena, const void *graph,
                                                           tfpb_error *error);

/* The node with a name, or that an input such as "split:1" or "^init" names, in O(1). Otherwise
 * NULL, with TFPB_ERROR_NOT_FOUND. */
const tfpb_node *tfpb_graph_index_find(const tfpb_graph_index *index, const char *name,
                                       tfpb_error *error);

/* An array of all index->node_count nodes, in the arena, with each after its producers. A graph
 * that is in such an order keeps it. Edges from NextIteration, which close TensorFlow 1's loops, do
 * not count. NULL on failure: TFPB_ERROR_MALFORMED names a node on any other cycle. */
TFPB_MUST_USE const tfpb_node *const *
tfpb_graph_order(tfpb_arena *arena, const tfpb_graph_index *index, tfpb_error *error);

/* The functions below change the graph in place. They fail with TFPB_ERROR_NOT_FOUND for a name
 * that it lacks. A failure marks the graph as incomplete (see tfpb/failure.h) and, unless the arena
 * ran out, leaves its nodes as they were. */

/* Keeps only the nodes that the outputs need, through inputs, control inputs and colocation, as
 * tf.compat.v1.graph_util.extract_sub_graph does. An output is a node or one of its tensors. The
 * library stays whole. A function's results count as outputs, and so does all that a meta graph
 * names: to drop a signature's or a collection's nodes, remove that first. */
bool tfpb_graph_prune(tfpb_arena *arena, void *graph, const char *const *outputs, size_t count,
                      tfpb_error *error);

/* Renames a node, and all that refers to it: inputs, control inputs, colocation attrs, a function's
 * results and the rest of a meta graph. A name that is taken or that TensorFlow forbids is
 * TFPB_ERROR_ARGUMENT. */
bool tfpb_graph_rename(tfpb_arena *arena, void *graph, const char *name, const char *new_name,
                       tfpb_error *error);

/* The same for `count` nodes at once, in one pass. They may swap names. */
bool tfpb_graph_rename_many(tfpb_arena *arena, void *graph, const char *const *names,
                            const char *const *new_names, size_t count, tfpb_error *error);

/* Makes what reads the tensor `from` read `to` instead, a function's results and a signature's
 * outputs included. Both may instead be control inputs, such as "^init". The node of `to`, and
 * those that it needs, stay as they are, so that no cycle arises: to insert a node, add it and
 * redirect its input to it. Stores the number of changes in `count`, which may be NULL. */
bool tfpb_graph_redirect(tfpb_arena *arena, void *graph, const char *from, const char *to,
                         size_t *count, tfpb_error *error);

/* The rest checks the type of each `graph`. */
#define TFPB_GRAPHS_(X)                                                                            \
    X(Tensorflow__GraphDef) X(Tensorflow__MetaGraphDef) X(Tensorflow__FunctionDef)
#define TFPB_GRAPH_(graph, ...) TFPB_ONE_OF(graph, TFPB_GRAPHS_), __VA_ARGS__

#define tfpb_graph_index_new(arena, ...) tfpb_graph_index_new(arena, TFPB_GRAPH_(__VA_ARGS__))
#define tfpb_graph_prune(arena, ...) tfpb_graph_prune(arena, TFPB_GRAPH_(__VA_ARGS__))
#define tfpb_graph_rename(arena, ...) tfpb_graph_rename(arena, TFPB_GRAPH_(__VA_ARGS__))
#define tfpb_graph_rename_many(arena, ...) tfpb_graph_rename_many(arena, TFPB_GRAPH_(__VA_ARGS__))
#define tfpb_graph_redirect(arena, ...) tfpb_graph_redirect(arena, TFPB_GRAPH_(__VA_ARGS__))

TFPB_END_DECLS

#endif
