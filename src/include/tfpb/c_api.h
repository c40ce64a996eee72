/* The bridge to TensorFlow's C API. It is header-only, so only a program that includes it needs
 * libtensorflow. Errors may be NULL; a NULL in any other place is TFPB_ERROR_ARGUMENT.
 *
 * A TF_ object that a function returns by pointer is the caller's, to release with its TF_Delete
 * function, and does not depend on the arena or the message. */
#ifndef TFPB_C_API_H
#define TFPB_C_API_H

#include <stdlib.h>
#include <tensorflow/c/c_api.h>
#include <tensorflow/core/protobuf/config.tfpb.h>
#include <tfpb/node.h>
#include <tfpb/signature.h>

TFPB_BEGIN_DECLS

/* Whether the status is TF_OK. Otherwise the error gets its message. */
static inline bool tfpb_tf_ok(const TF_Status *status, tfpb_error *error);

/* The message's bytes, in the arena: there is nothing to delete. `.data` is NULL only on failure.
 * Pass the arena that the message was built in, as to tfpb_serialize. */
TFPB_MUST_USE static inline TF_Buffer tfpb_to_tf_buffer(tfpb_arena *arena, const tfpb_type *type,
                                                        const void *message, tfpb_error *error);

/* The message in a buffer that TensorFlow filled, in the arena. NULL on failure. */
TFPB_MUST_USE static inline void *tfpb_from_tf_buffer(tfpb_arena *arena, const tfpb_type *type,
                                                      const TF_Buffer *buffer, tfpb_error *error);

/* TF_SetConfig on existing options, or on new ones. The latter gives NULL on failure. */
TFPB_MUST_USE static inline bool tfpb_tf_set_config(tfpb_arena *arena, TF_SessionOptions *options,
                                                    const Tensorflow__ConfigProto *config,
                                                    tfpb_error *error);
TFPB_MUST_USE static inline TF_SessionOptions *
tfpb_to_tf_session_options(tfpb_arena *arena, const Tensorflow__ConfigProto *config,
                           tfpb_error *error);

/* A new graph with the nodes and functions of `graph_def`. NULL on failure, with TensorFlow's
 * reason where it refused them. */
TFPB_MUST_USE static inline TF_Graph *
tfpb_to_tf_graph(tfpb_arena *arena, const Tensorflow__GraphDef *graph_def, tfpb_error *error);

/* Stores where a signature's input or output is in the graph. Fails with TFPB_ERROR_TYPE for one
 * that is not dense, and with TFPB_ERROR_NOT_FOUND if the graph lacks it. */
TFPB_MUST_USE static inline bool tfpb_to_tf_output(TF_Graph *graph, const tfpb_port *port,
                                                   TF_Output *output, tfpb_error *error);

/* A new tensor with the message's values, or NULL, as tfpb_tensor_to_array and its _with form. */
TFPB_MUST_USE static inline TF_Tensor *tfpb_to_tf_tensor(const Tensorflow__TensorProto *proto,
                                                         tfpb_error *error);
TFPB_MUST_USE static inline TF_Tensor *tfpb_to_tf_tensor_with(const Tensorflow__TensorProto *proto,
                                                              const tfpb_tensor_options *options,
                                                              tfpb_error *error);

/* A copy of the tensor in the arena, or NULL, as tfpb_tensor_from_array. */
TFPB_MUST_USE static inline Tensorflow__TensorProto *
tfpb_from_tf_tensor(tfpb_arena *arena, const TF_Tensor *tensor, tfpb_error *error);

/* The definitions. Names that end in an underscore are private. */

static inline bool tfpb_tf_given_(const void *pointer, const char *what, tfpb_error *error) {
    if (!pointer) {
        tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "%s is NULL", what);
    }
    return pointer != NULL;
}

static inline bool tfpb_tf_allocated_(const void *pointer, tfpb_error *error) {
    if (!pointer) {
        tfpb_error_set(error, TFPB_ERROR_MEMORY, "%s", tfpb_code_text(TFPB_ERROR_MEMORY));
    }
    return pointer != NULL;
}

static inline bool tfpb_tf_ok(const TF_Status *status, tfpb_error *error) {
    if (!tfpb_tf_given_(status, "the status", error)) {
        return false;
    }
    tfpb_code code = TFPB_ERROR_ARGUMENT;
    switch (TF_GetCode(status)) {
    case TF_OK:
        return tfpb_error_clear(error);
    case TF_NOT_FOUND:
        code = TFPB_ERROR_NOT_FOUND;
        break;
    case TF_RESOURCE_EXHAUSTED:
        code = TFPB_ERROR_MEMORY;
        break;
    default:
        break;
    }
    return tfpb_error_set(error, code, "TensorFlow: %s", TF_Message(status));
}

static inline TF_Buffer tfpb_to_tf_buffer(tfpb_arena *arena, const tfpb_type *type,
                                          const void *message, tfpb_error *error) {
    ProtobufCBinaryData bytes = tfpb_serialize(arena, type, message, NULL, error);
    TF_Buffer buffer = {bytes.data, bytes.len, NULL};
    return buffer;
}

static inline void *tfpb_from_tf_buffer(tfpb_arena *arena, const tfpb_type *type,
                                        const TF_Buffer *buffer, tfpb_error *error) {
    return tfpb_tf_given_(buffer, "the buffer", error)
               ? tfpb_parse(arena, type, buffer->data, buffer->length, NULL, error)
               : NULL;
}

static inline bool tfpb_tf_set_config(tfpb_arena *arena, TF_SessionOptions *options,
                                      const Tensorflow__ConfigProto *config, tfpb_error *error) {
    TF_Buffer bytes = tfpb_to_tf_buffer(arena, &tensorflow__config_proto__type, config, error);
    if (!bytes.data || !tfpb_tf_given_(options, "the TF_SessionOptions", error)) {
        return false;
    }
    TF_Status *status = TF_NewStatus();
    TF_SetConfig(options, bytes.data, bytes.length, status);
    bool is_set = tfpb_tf_ok(status, error);
    TF_DeleteStatus(status);
    return is_set;
}

static inline TF_SessionOptions *tfpb_to_tf_session_options(tfpb_arena *arena,
                                                            const Tensorflow__ConfigProto *config,
                                                            tfpb_error *error) {
    TF_SessionOptions *options = TF_NewSessionOptions();
    if (!tfpb_tf_set_config(arena, options, config, error)) {
        TF_DeleteSessionOptions(options);
        return NULL;
    }
    return options;
}

static inline TF_Graph *tfpb_to_tf_graph(tfpb_arena *arena, const Tensorflow__GraphDef *graph_def,
                                         tfpb_error *error) {
    TF_Buffer bytes = tfpb_to_tf_buffer(arena, &tensorflow__graph_def__type, graph_def, error);
    if (!bytes.data) {
        return NULL;
    }
    TF_Graph *graph = TF_NewGraph();
    TF_ImportGraphDefOptions *options = TF_NewImportGraphDefOptions();
    TF_Status *status = TF_NewStatus();
    TF_GraphImportGraphDef(graph, &bytes, options, status);
    if (!tfpb_tf_ok(status, error)) {
        TF_DeleteGraph(graph);
        graph = NULL;
    }
    TF_DeleteStatus(status);
    TF_DeleteImportGraphDefOptions(options);
    return graph;
}

static inline bool tfpb_to_tf_output(TF_Graph *graph, const tfpb_port *port, TF_Output *output,
                                     tfpb_error *error) {
    if (!tfpb_tf_given_(graph, "the graph", error) ||
        !tfpb_tf_given_(port, "the input or output", error) ||
        !tfpb_tf_given_(output, "the result", error)) {
        return false;
    }
    if (port->encoding != TFPB_DENSE) {
        return tfpb_error_set(error, TFPB_ERROR_TYPE, "\"%s\" is %s: use its components", port->key,
                              port->encoding == TFPB_SPARSE ? "sparse" : "composite");
    }
    TF_Operation *found = port->operation ? TF_GraphOperationByName(graph, port->operation) : NULL;
    if (!found || port->index < 0 || port->index >= TF_OperationNumOutputs(found)) {
        return tfpb_error_set(error, TFPB_ERROR_NOT_FOUND,
                              "the graph has no tensor \"%s\" for \"%s\"",
                              port->name ? port->name : "", port->key);
    }
    output->oper = found;
    output->index = port->index;
    return tfpb_error_clear(error);
}

static inline void tfpb_tf_free_numbers_(void *data, size_t size, void *unused) {
    (void)size;
    (void)unused;
    free(data);
}

static inline void tfpb_tf_free_strings_(void *data, size_t size, void *unused) {
    for (size_t i = 0; i < size / sizeof(TF_TString); i++) {
        TF_StringDealloc((TF_TString *)data + i);
    }
    tfpb_tf_free_numbers_(data, size, unused);
}

/* Memory that TensorFlow adopts without a copy. TF_AllocateTensor would leak long strings. */
static inline void *tfpb_tf_allocate_(size_t count, size_t size, tfpb_error *error) {
    size_t alignment = TF_TensorDefaultAlignment();
    void *data = count <= (size_t)PTRDIFF_MAX / size
                     ? aligned_alloc(alignment, (count * size / alignment + 1) * alignment)
                     : NULL;
    return tfpb_tf_allocated_(data, error) ? data : NULL;
}

static inline bool tfpb_tf_decode_strings_(const Tensorflow__TensorProto *proto,
                                           TF_TString *strings, size_t count, tfpb_error *error) {
    ProtobufCBinaryData *views =
        (ProtobufCBinaryData *)tfpb_tf_allocate_(count, sizeof *views, error);
    bool is_decoded = views && tfpb_tensor_to_buffer(proto, TFPB_DT(STRING), views,
                                                     count * sizeof *views, NULL, error);
    for (size_t i = 0; is_decoded && i < count; i++) {
        TF_StringInit(&strings[i]);
        TF_StringCopy(&strings[i], (const char *)views[i].data, views[i].len);
    }
    free(views);
    return is_decoded;
}

static inline TF_Tensor *tfpb_to_tf_tensor_with(const Tensorflow__TensorProto *proto,
                                                const tfpb_tensor_options *options,
                                                tfpb_error *error) {
    size_t count = 0;
    if (!tfpb_tensor_measure(proto, &count, NULL, options, error)) {
        return NULL;
    }
    tfpb_dtype dtype = tensorflow__tensor_proto__get_dtype(proto);
    bool is_string = dtype == TFPB_DT(STRING);
    size_t each = is_string ? sizeof(TF_TString) : tfpb_dtype_size(dtype);
    void *data = tfpb_tf_allocate_(count, each, error);
    if (!data ||
        !(is_string ? tfpb_tf_decode_strings_(proto, (TF_TString *)data, count, error)
                    : tfpb_tensor_to_buffer(proto, dtype, data, count * each, NULL, error))) {
        free(data);
        return NULL;
    }
    const Tensorflow__TensorShapeProto *shape = tensorflow__tensor_proto__get_tensor_shape(proto);
    int64_t dims[TFPB_MAX_RANK] = {0};
    for (size_t i = 0; i < shape->n_dim; i++) {
        dims[i] = tensorflow__tensor_shape_proto__dim__get_size(shape->dim[i]);
    }
    TF_Tensor *tensor =
        TF_NewTensor((TF_DataType)dtype, dims, (int)shape->n_dim, data, count * each,
                     is_string ? tfpb_tf_free_strings_ : tfpb_tf_free_numbers_, NULL);
    return tfpb_tf_allocated_(tensor, error) ? tensor : NULL;
}

static inline TF_Tensor *tfpb_to_tf_tensor(const Tensorflow__TensorProto *proto,
                                           tfpb_error *error) {
    return tfpb_to_tf_tensor_with(proto, NULL, error);
}

static inline Tensorflow__TensorProto *
tfpb_from_tf_tensor(tfpb_arena *arena, const TF_Tensor *tensor, tfpb_error *error) {
    if (!tfpb_tf_given_(tensor, "the tensor", error)) {
        return NULL;
    }
    int64_t dims[TFPB_MAX_RANK] = {0};
    tfpb_shape shape = tfpb_shape_of(dims, TF_NumDims(tensor));
    for (int i = 0; i < shape.rank && i < TFPB_MAX_RANK; i++) {
        dims[i] = TF_Dim(tensor, i);
    }
    tfpb_dtype dtype = (tfpb_dtype)TF_TensorType(tensor);
    size_t count = (size_t)TF_TensorElementCount(tensor);
    /* An empty tensor may have no buffer, and TF_TensorData then crashes. */
    const void *data = count ? TF_TensorData(tensor) : NULL;
    if (dtype != TFPB_DT(STRING)) {
        return tfpb_tensor_from_array(arena, dtype, shape, data, count * tfpb_dtype_size(dtype),
                                      error);
    }
    ProtobufCBinaryData *views =
        (ProtobufCBinaryData *)tfpb_tf_allocate_(count, sizeof *views, error);
    if (!views) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        views[i].data = (uint8_t *)TF_StringGetDataPointer((const TF_TString *)data + i);
        views[i].len = TF_StringGetSize((const TF_TString *)data + i);
    }
    Tensorflow__TensorProto *proto =
        tfpb_tensor_from_array(arena, dtype, shape, views, count * sizeof *views, error);
    free(views);
    return proto;
}

TFPB_END_DECLS

#endif
