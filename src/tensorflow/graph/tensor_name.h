/* The parts of "node", "node:1", "^node" and, in a function's body, "node:output:1". */
#ifndef TFPB_TENSORFLOW_GRAPH_TENSOR_NAME_H
#define TFPB_TENSORFLOW_GRAPH_TENSOR_NAME_H

#include <tfpb/graph.h>

typedef struct tfpb_tensor_name {
    const char *node;
    size_t node_length;
    size_t output_length; /* of the ":output" that follows the node, or 0 */
    int64_t index;        /* or TFPB_CONTROL; any number past INT_MAX may stand for another */
} tfpb_tensor_name;

/* Text of any other form is all the node's name, as it is for TensorFlow. */
tfpb_tensor_name tfpb_tensor_name_of(const char *text);

#endif
