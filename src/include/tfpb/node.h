/* Adding nodes to a GraphDef, and finding them. Errors may be NULL. */
#ifndef TFPB_NODE_H
#define TFPB_NODE_H

#include <tensorflow/core/framework/graph.tfpb.h>
#include <tfpb/attr.h>
#include <tfpb/tensor.h>

TFPB_BEGIN_DECLS

/* The GraphDef version of the TensorFlow whose schema this is. */
#define TFPB_GRAPH_VERSION 2129

/* TFPB_INPUTS("x", "split:1", "^init"), in C only. */
#define TFPB_INPUTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Each appends a node, made of copies, and returns it for more changes. On failure, which a NULL
 * graph and a NULL or empty name or op are, it returns NULL, and the graph gains no node and is
 * marked as incomplete (see tfpb/failure.h). Whether names are unique and ops and inputs exist is
 * for TensorFlow to say, when it imports the graph.
 *
 * The first node of a graph without `versions` sets them to TFPB_GRAPH_VERSION. TensorFlow would
 * otherwise apply its oldest rules, under which a scalar placeholder has an unknown shape. */

/* `inputs` ends with NULL, or is NULL for none. */
Tensorflow__NodeDef *tfpb_graph_add_node(tfpb_arena *arena, Tensorflow__GraphDef *graph,
                                         const char *name, const char *op,
                                         const char *const *inputs, tfpb_error *error);

Tensorflow__NodeDef *tfpb_graph_add_placeholder(tfpb_arena *arena, Tensorflow__GraphDef *graph,
                                                const char *name, tfpb_dtype dtype,
                                                tfpb_shape shape, tfpb_error *error);

/* Takes its value as tfpb_tensor_from_array does. */
Tensorflow__NodeDef *tfpb_graph_add_constant(tfpb_arena *arena, Tensorflow__GraphDef *graph,
                                             const char *name, tfpb_dtype dtype, tfpb_shape shape,
                                             const void *values, size_t size, tfpb_error *error);

/* The graph's own first node with this name, by a scan, or NULL with TFPB_ERROR_NOT_FOUND. */
Tensorflow__NodeDef *tfpb_graph_find_node(const Tensorflow__GraphDef *graph, const char *name,
                                          tfpb_error *error);

/* Splits a name such as "split:1" into the operation's name, in the arena, and the output's index.
 * A name without a number is output 0, and the control input "^init" has index -1. In a function's
 * body, "top:indices:0" is of the operation "top", and its index counts within the output that is
 * called "indices". `index` may be NULL. NULL on failure: TFPB_ERROR_MALFORMED for an empty name or
 * an index past INT_MAX. */
TFPB_MUST_USE char *tfpb_split_tensor_name(tfpb_arena *arena, const char *name, int *index,
                                           tfpb_error *error);

TFPB_END_DECLS

#endif
