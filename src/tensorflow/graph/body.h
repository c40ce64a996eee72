/* The nodes of a GraphDef or of a FunctionDef, by name, and the places that refer to them. */
#ifndef TFPB_TENSORFLOW_GRAPH_BODY_H
#define TFPB_TENSORFLOW_GRAPH_BODY_H

#include "containers/basics.h"
#include "containers/names.h"
#include "containers/prefetch.h"
#include "tensorflow/graph/tensor_name.h"

typedef struct tfpb_body {
    Tensorflow__GraphDef *graph; /* one of these two is NULL */
    Tensorflow__FunctionDef *function;
    Tensorflow__MetaGraphDef *meta; /* that holds the graph, or NULL */
    Tensorflow__NodeDef **nodes;
    size_t count;
    tfpb_names names;      /* the nodes by position, and after them a function's arguments */
    const char *duplicate; /* a name that two of them have, or NULL */
} tfpb_body;

typedef enum tfpb_reference_kind {
    TFPB_INPUT,
    TFPB_COLOCATION,
    TFPB_RESULT,
    TFPB_CONTROL_RESULT,
} tfpb_reference_kind;

/* A cursor over what one node, or else one function's results, refer to. Start it with only one
 * of its first two members set. */
typedef struct tfpb_reference {
    Tensorflow__NodeDef *node;
    Tensorflow__FunctionDef *function;
    tfpb_reference_kind kind;
    size_t passed; /* how many of this kind, the current one included */
    const Tensorflow__AttrValue__ListValue *colocations;
    tfpb_tensor_name name;
} tfpb_reference;

/* The cursor for a node's position, or for the results at body->count. */
static inline tfpb_reference references_of(const tfpb_body *body, size_t position) {
    return position < body->count
               ? (tfpb_reference){.node = body->nodes[position]}
               : (tfpb_reference){.function = body->function, .kind = TFPB_RESULT};
}

static inline size_t position_of(const tfpb_body *body, tfpb_tensor_name name) {
    return tfpb_names_find(&body->names, name.node, name.node_length);
}

/* The first fails for a name that stands twice, and the second only notes it. */
bool tfpb_body_open(tfpb_arena *arena, const void *graph, tfpb_body *body, tfpb_error *error);
bool tfpb_body_read(tfpb_arena *arena, const void *graph, tfpb_body *body, tfpb_error *error);

/* Stores the position of the node or argument of a tensor that the caller named. */
bool tfpb_body_find(const tfpb_body *body, const char *tensor, size_t *position, tfpb_error *error);

/* The same where it must be a node. */
bool tfpb_body_find_node(const tfpb_body *body, const char *tensor, size_t *position,
                         tfpb_error *error);

/* For a pass that adds each node's name, and that would otherwise wait for memory at each. */
void tfpb_prefetch_nodes(const tfpb_names *names, Tensorflow__NodeDef *const *nodes,
                         size_t position, size_t count);

/* Whether the node's outputs go back to the start of a TensorFlow 1 loop. */
bool tfpb_closes_loop(const Tensorflow__NodeDef *node);

bool tfpb_next_reference(tfpb_reference *reference);

/* Makes the current reference name another node, followed by `suffix`, such as ":1". */
bool tfpb_set_reference(tfpb_arena *arena, const tfpb_reference *reference, const char *node,
                        const char *suffix, tfpb_error *error);

#endif
