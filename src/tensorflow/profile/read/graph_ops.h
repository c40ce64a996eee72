/* The op types in a RunMetadata's partition graphs, for the nodes that name none themselves. */
#ifndef TFPB_TENSORFLOW_PROFILE_READ_GRAPH_OPS_H
#define TFPB_TENSORFLOW_PROFILE_READ_GRAPH_OPS_H

#include "tensorflow/profile/table.h"

#include <tensorflow/core/protobuf/config.tfpb.h>

typedef struct tfpb_graph_ops {
    const Tensorflow__RunMetadata *metadata; /* or NULL */
    tfpb_table by_name; /* name, device -> const char *; with no device, of any partition */
    bool is_indexed;
} tfpb_graph_ops;

/* Refuses an op past TFPB_MAX_SHARED_NAME. */
bool tfpb_check_graph_ops(const tfpb_graph_ops *ops, tfpb_error *error);

/* Empty if the graphs do not say, or if the table's arena ran out. */
tfpb_span tfpb_graph_op(tfpb_graph_ops *ops, tfpb_span name, tfpb_span device);

#endif
