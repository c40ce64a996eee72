/* What a SavedModel can be called with: its tags, its signatures, and their inputs and outputs.
 *
 * A description is in the arena and borrows from the message that it describes. Its lists of tags,
 * signatures, inputs and outputs are sorted by name, bytewise. Errors may be NULL. */
#ifndef TFPB_SIGNATURE_H
#define TFPB_SIGNATURE_H

#include <tensorflow/core/protobuf/saved_model.tfpb.h>
#include <tfpb/dtype.h>
#include <tfpb/shape.h>

TFPB_BEGIN_DECLS

typedef enum tfpb_encoding {
    TFPB_DENSE,
    TFPB_SPARSE,    /* its components are "indices", "values" and "dense_shape" */
    TFPB_COMPOSITE, /* such as a ragged tensor; its components are "0", "1" and so on */
} tfpb_encoding;

/* An input or output of a signature, or a component of one. */
typedef struct tfpb_port {
    const char *key; /* what the signature calls it */
    tfpb_encoding encoding;
    /* Where it is in the graph. Both strings are NULL unless it is dense and has a name. */
    const char *name;      /* such as "StatefulPartitionedCall:1" */
    const char *operation; /* for TF_GraphOperationByName */
    int index;             /* for TF_Output */
    tfpb_dtype dtype;      /* DT_INVALID, with an unknown rank, for a composite that has none */
    tfpb_shape shape;
    const struct tfpb_port *components;
    size_t component_count;
    const Tensorflow__TensorInfo *proto;          /* NULL for the components of a sparse tensor */
    const Tensorflow__TensorProto *default_value; /* of an input that may be left out, or NULL */
    TFPB_SPARE(2);
} tfpb_port;

typedef struct tfpb_signature {
    const char *name;        /* such as "serving_default" */
    const char *method_name; /* never NULL */
    const tfpb_port *inputs;
    size_t input_count;
    const tfpb_port *outputs;
    size_t output_count;
    const Tensorflow__SignatureDef *proto;
    /* False for "__saved_model_init_op" and "__saved_model_train_op", which only name an operation:
     * the one output's. */
    bool is_callable;
    TFPB_SPARE(2);
} tfpb_signature;

typedef struct tfpb_meta_graph {
    const char *const *tags; /* for TF_LoadSessionFromSavedModel */
    size_t tag_count;
    const tfpb_signature *signatures; /* those that are not callable too */
    size_t signature_count;
    const Tensorflow__MetaGraphDef *proto;
    TFPB_SPARE(2);
} tfpb_meta_graph;

typedef struct tfpb_model {
    const tfpb_meta_graph *meta_graphs; /* in the file's order */
    size_t meta_graph_count;
    const Tensorflow__SavedModel *proto;
    TFPB_SPARE(2);
} tfpb_model;

/* For a directory, the path of its saved_model.pb or, without that, its saved_model.pbtxt, in the
 * arena. For anything else, `path` itself. NULL on failure: TFPB_ERROR_NOT_FOUND for a directory
 * that has neither. */
TFPB_MUST_USE const char *tfpb_model_file(tfpb_arena *arena, const char *path, tfpb_error *error);

/* Reads and describes that file. NULL on failure, with the path in the error: TFPB_ERROR_NOT_FOUND
 * if there is none, and TFPB_ERROR_MALFORMED if it holds no meta graph or another type. */
TFPB_MUST_USE const tfpb_model *tfpb_model_load(tfpb_arena *arena, const char *path,
                                                tfpb_error *error);

/* The same without the graphs, which it skips unread in a binary file, so that its time and memory
 * do not follow the model's size. The `proto` of the model and of each meta graph is NULL. */
TFPB_MUST_USE const tfpb_model *tfpb_model_load_signatures(tfpb_arena *arena, const char *path,
                                                           tfpb_error *error);

/* Each describes a message. NULL on failure: for NULL, or for a bad tensor name or shape. */
TFPB_MUST_USE const tfpb_model *
tfpb_model_describe(tfpb_arena *arena, const Tensorflow__SavedModel *proto, tfpb_error *error);
TFPB_MUST_USE const tfpb_meta_graph *tfpb_meta_graph_describe(tfpb_arena *arena,
                                                              const Tensorflow__MetaGraphDef *proto,
                                                              tfpb_error *error);

/* Each look-up gives a part of its first argument. Otherwise it gives NULL, with
 * TFPB_ERROR_NOT_FOUND and a message that lists what there is, or TFPB_ERROR_ARGUMENT for NULL. */

/* The first meta graph with exactly this set of tags, as TensorFlow's loader chooses. */
const tfpb_meta_graph *tfpb_model_find_meta_graph(const tfpb_model *model, const char *const *tags,
                                                  size_t tag_count, tfpb_error *error);
const tfpb_signature *tfpb_meta_graph_find_signature(const tfpb_meta_graph *meta_graph,
                                                     const char *name, tfpb_error *error);
const tfpb_port *tfpb_signature_find_input(const tfpb_signature *signature, const char *key,
                                           tfpb_error *error);
const tfpb_port *tfpb_signature_find_output(const tfpb_signature *signature, const char *key,
                                            tfpb_error *error);

/* tfpb_model_load_signatures, then the look-ups of a meta graph and of one of its signatures. */
TFPB_MUST_USE const tfpb_signature *tfpb_signature_load(tfpb_arena *arena, const char *path,
                                                        const char *const *tags, size_t tag_count,
                                                        const char *name, tfpb_error *error);

/* The signature with only dense inputs and outputs: each of the others gives way to its components,
 * with keys such as "words/indices" and "rows/0", which may be out of order. NULL on failure. */
TFPB_MUST_USE const tfpb_signature *
tfpb_signature_flatten(tfpb_arena *arena, const tfpb_signature *signature, tfpb_error *error);

/* Whether a tensor suits an input. Otherwise TFPB_ERROR_TYPE for its dtype, or TFPB_ERROR_ARGUMENT
 * for its shape and for a NULL port; the message has what is given and what is wanted. */
TFPB_MUST_USE bool tfpb_port_check(const tfpb_port *port, tfpb_dtype dtype, tfpb_shape shape,
                                   tfpb_error *error);

TFPB_END_DECLS

#endif
