/* What a graph, or any other message, holds, in brief. Errors may be NULL.
 *
 * A summary is in the arena and borrows from the message. Making one reads no tensor's content, so
 * parse a large model with `alias_bytes`. */
#ifndef TFPB_SUMMARY_H
#define TFPB_SUMMARY_H

#include <tfpb/graph.h>

TFPB_BEGIN_DECLS

/* Lists of these are sorted by count, the largest first, and then by name. */
typedef struct tfpb_tally {
    const char *name;
    size_t count;
} tfpb_tally;

/* An input or a likely output. Its dtype is DT_INVALID, and its shape unknown, unless the node's
 * own attrs give them. */
typedef struct tfpb_graph_end {
    const char *name;
    const char *op;
    tfpb_dtype dtype;
    tfpb_shape shape;
    const Tensorflow__NodeDef *proto;
    TFPB_SPARE(2);
} tfpb_graph_end;

/* Sums stop at UINT64_MAX. A shape that is not fully known adds no elements, and strings add no
 * bytes. */
typedef struct tfpb_tensor_totals {
    size_t tensors;
    uint64_t elements;
    uint64_t bytes;
} tfpb_tensor_totals;

typedef struct tfpb_graph_summary {
    size_t node_count; /* this and the next three lists leave out the functions' nodes */
    const tfpb_tally *ops;
    size_t op_count;
    const tfpb_graph_end *inputs; /* the placeholders, in the graph's order */
    size_t input_count;
    /* The nodes that nothing uses, but for constants, variables, assignments and the like. */
    const tfpb_graph_end *outputs;
    size_t output_count;

    const tfpb_tally *functions; /* each with its number of nodes */
    size_t function_count;
    size_t function_node_count;
    const tfpb_tally *function_ops;
    size_t function_op_count;

    /* The parameters, of the functions too. */
    tfpb_tensor_totals constants;
    tfpb_tensor_totals variables;

    /* Why TensorFlow would refuse the graph: the first of each, or NULL. */
    const char *duplicate_name;
    const char *missing_input;
    TFPB_SPARE(8);
} tfpb_graph_summary;

/* NULL on failure, which only a bad argument and a lack of memory are. */
TFPB_MUST_USE const tfpb_graph_summary *
tfpb_graph_summarize(tfpb_arena *arena, const Tensorflow__GraphDef *graph, tfpb_error *error);

/* Adds one tensor to totals that start as all zero. NULL is ignored. */
void tfpb_tensor_totals_add(tfpb_tensor_totals *totals, tfpb_dtype dtype, tfpb_shape shape);

#define TFPB_OUTLINE_SAMPLES 4

/* All the values that one field has at one path, such as `node.op` in every node of a graph. A
 * map's values are its entries. */
typedef struct tfpb_outline {
    const tfpb_field *field;
    size_t count;
    uint64_t size; /* in bytes, of messages as serialized, and of strings; 0 for numbers */
    tfpb_value samples[TFPB_OUTLINE_SAMPLES]; /* the first that differ; none for messages */
    size_t sample_count;
    bool has_other_values;
    const struct tfpb_outline *inner; /* the first of the fields that are set in these values */
    const struct tfpb_outline *next;  /* by number */
    TFPB_SPARE(2);
} tfpb_outline;

/* The outline of a message, from 1 to TFPB_DEFAULT_DEPTH `levels` deep. The result stands for the
 * message itself, with a NULL field. Time grows with the levels. NULL on failure, as tfpb_size. */
TFPB_MUST_USE const tfpb_outline *tfpb_outline_of(tfpb_arena *arena, const tfpb_type *type,
                                                  const void *message, int levels,
                                                  tfpb_error *error);

TFPB_END_DECLS

#endif
