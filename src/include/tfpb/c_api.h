/* The bridge to TensorFlow's C API. It is header-only, so only a program that includes it needs
 * libtensorflow. Errors may be NULL; a NULL in any other place is TFPB_ERROR_ARGUMENT.
 *
 * A TF_ object that a function returns by pointer is the caller's, to release with its TF_Delete
 * function, and does not depend on the arena or the message.
 *
 * Messages on this side have their tensor_content little-endian, as files do, and TensorFlow has it
 * in the machine's order. On a big-endian machine, the functions here convert it. */
#ifndef TFPB_C_API_H
#define TFPB_C_API_H

#include <stdlib.h>
#include <string.h>
#include <tensorflow/c/c_api.h>
#include <tensorflow/core/protobuf/config.tfpb.h>
#include <tfpb/node.h>
#include <tfpb/signature.h>
#include <xla/tsl/protobuf/error_codes.tfpb.h>

TFPB_BEGIN_DECLS

/* Whether the status is TF_OK. Otherwise the error gets its code's name and its message, as in
 * "TensorFlow: DEADLINE_EXCEEDED: Timed out". error->code is the nearest of tfpb's, and
 * TFPB_ERROR_TENSORFLOW where none is near. */
static inline bool tfpb_tf_ok(const TF_Status *status, tfpb_error *error);

/* TensorFlow's own code for an error from any function here. It is TF_OK for success, for NULL and
 * for a failure that was not TensorFlow's. */
static inline TF_Code tfpb_tf_code(const tfpb_error *error);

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

/* Stores where a signature's input or output is in the graph; `output` may be NULL. Fails with
 * TFPB_ERROR_TYPE for one that is not dense, and with TFPB_ERROR_NOT_FOUND if the graph lacks it.
 */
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

/* A new tensor with a copy of an array such as tfpb_tensor_from_array takes. NULL on failure. */
TFPB_MUST_USE static inline TF_Tensor *tfpb_array_to_tf_tensor(tfpb_dtype dtype, tfpb_shape shape,
                                                               const void *values, size_t size,
                                                               tfpb_error *error);

/* A SavedModel, ready to run. Many threads may run it at once. */
typedef struct tfpb_tf_model {
    TF_Session *session;
    TF_Graph *graph;
    const tfpb_meta_graph *meta_graph; /* as from tfpb_model_load_signatures */
    tfpb_arena *arena_;
} tfpb_tf_model;

typedef struct tfpb_tf_load_options {
    const char *const *tags; /* NULL for the one tag "serve" */
    size_t tag_count;
    const Tensorflow__ConfigProto *config; /* or NULL */
} tfpb_tf_load_options;

/* Loads the model in a directory; `options` may be NULL. NULL on failure. Release it with
 * tfpb_tf_model_free, which ignores NULL. */
TFPB_MUST_USE static inline tfpb_tf_model *
tfpb_tf_model_load(const char *directory, const tfpb_tf_load_options *options, tfpb_error *error);
static inline void tfpb_tf_model_free(tfpb_tf_model *model);

/* One input of a call, by its key in tfpb_signature_flatten. It borrows all that it is given. */
typedef struct tfpb_tf_input {
    const char *key;
    TF_Tensor *tensor; /* or NULL, and then the rest is an array */
    tfpb_dtype dtype;
    tfpb_shape shape;
    const void *values;
    size_t size;
} tfpb_tf_input;

/* An array such as tfpb_tensor_from_array takes. It is copied once, since a model may keep it. */
static inline tfpb_tf_input tfpb_tf_array_input(const char *key, tfpb_dtype dtype, tfpb_shape shape,
                                                const void *values, size_t size);

/* A tensor, which is not copied and stays the caller's. */
static inline tfpb_tf_input tfpb_tf_tensor_input(const char *key, TF_Tensor *tensor);

/* Zero in any member means its default. */
typedef struct tfpb_tf_run_options {
    const char *const *outputs; /* the keys of those to compute; NULL for all */
    size_t output_count;
    const Tensorflow__RunOptions *run_options; /* such as a timeout or a trace level */
    TF_Buffer *run_metadata;                   /* an empty one, for TensorFlow to fill */
} tfpb_tf_run_options;

/* The outputs of a call. They may outlive the model. */
typedef struct tfpb_tf_results {
    size_t count;
    const char **keys;
    TF_Tensor **tensors; /* to keep one, put NULL in its place */
    tfpb_arena *arena_;
} tfpb_tf_results;

/* Calls a signature, such as "serving_default"; `options` may be NULL. Before it runs anything, it
 * fails for an input that is unknown, given twice, left out though it has no default, or refused by
 * tfpb_port_check. NULL on failure. Release the results with tfpb_tf_results_free, which ignores
 * NULL. */
TFPB_MUST_USE static inline tfpb_tf_results *
tfpb_tf_run(const tfpb_tf_model *model, const char *signature, const tfpb_tf_input *inputs,
            size_t input_count, const tfpb_tf_run_options *options, tfpb_error *error);
static inline void tfpb_tf_results_free(tfpb_tf_results *results);

/* An output's elements, as tfpb/tensor.h has them, with no copy: they live as long as the results,
 * and strings need have no NUL after them. Stores its shape and their number; either place may be
 * NULL. NULL on failure: TFPB_ERROR_NOT_FOUND, or TFPB_ERROR_TYPE if its dtype is not `dtype`. */
TFPB_MUST_USE static inline const void *tfpb_tf_result(tfpb_tf_results *results, const char *key,
                                                       tfpb_dtype dtype, tfpb_shape *shape,
                                                       size_t *count, tfpb_error *error);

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
    tfpb_code code = TFPB_ERROR_TENSORFLOW;
    switch (TF_GetCode(status)) {
    case TF_OK:
        return tfpb_error_clear(error);
    case TF_INVALID_ARGUMENT:
    case TF_OUT_OF_RANGE:
        code = TFPB_ERROR_ARGUMENT;
        break;
    case TF_NOT_FOUND:
        code = TFPB_ERROR_NOT_FOUND;
        break;
    case TF_RESOURCE_EXHAUSTED:
        code = TFPB_ERROR_MEMORY;
        break;
    case TF_DATA_LOSS:
        code = TFPB_ERROR_MALFORMED;
        break;
    default:
        break;
    }
    const char *name = tfpb_enum_name(&tensorflow__error__code__enum, (int32_t)TF_GetCode(status));
    tfpb_error_set(error, code, "TensorFlow: %s: %s", name ? name : "UNKNOWN", TF_Message(status));
    if (error) {
        error->tensorflow_code = (int32_t)TF_GetCode(status);
    }
    return false;
}

static inline TF_Code tfpb_tf_code(const tfpb_error *error) {
    return error ? (TF_Code)error->tensorflow_code : TF_OK;
}

/* Deletes the status too. */
static inline bool tfpb_tf_take_status_(TF_Status *status, tfpb_error *error) {
    bool is_ok = tfpb_tf_ok(status, error);
    TF_DeleteStatus(status);
    return is_ok;
}

/* A test may define it, to see on any machine what a big-endian one does. */
#ifndef TFPB_TF_SWAPS_
#define TFPB_TF_SWAPS_ TFPB_BIG_ENDIAN
#endif

static inline TF_Buffer tfpb_to_tf_buffer(tfpb_arena *arena, const tfpb_type *type,
                                          const void *message, tfpb_error *error) {
    TF_Buffer buffer = {NULL, 0, NULL};
    if (TFPB_TF_SWAPS_) {
        message = tfpb_swap_tensors(arena, type, message, error);
        if (!message) {
            return buffer;
        }
    }
    ProtobufCBinaryData bytes = tfpb_serialize(arena, type, message, NULL, error);
    buffer.data = bytes.data;
    buffer.length = bytes.len;
    return buffer;
}

static inline void *tfpb_from_tf_buffer(tfpb_arena *arena, const tfpb_type *type,
                                        const TF_Buffer *buffer, tfpb_error *error) {
    void *message = tfpb_tf_given_(buffer, "the buffer", error)
                        ? tfpb_parse(arena, type, buffer->data, buffer->length, NULL, error)
                        : NULL;
    return message && TFPB_TF_SWAPS_ ? tfpb_swap_tensors(arena, type, message, error) : message;
}

static inline bool tfpb_tf_set_config(tfpb_arena *arena, TF_SessionOptions *options,
                                      const Tensorflow__ConfigProto *config, tfpb_error *error) {
    TF_Buffer bytes = tfpb_to_tf_buffer(arena, &tensorflow__config_proto__type, config, error);
    if (!bytes.data || !tfpb_tf_given_(options, "the TF_SessionOptions", error)) {
        return false;
    }
    TF_Status *status = TF_NewStatus();
    TF_SetConfig(options, bytes.data, bytes.length, status);
    return tfpb_tf_take_status_(status, error);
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
    if (!tfpb_tf_take_status_(status, error)) {
        TF_DeleteGraph(graph);
        graph = NULL;
    }
    TF_DeleteImportGraphDefOptions(options);
    return graph;
}

static inline bool tfpb_to_tf_output(TF_Graph *graph, const tfpb_port *port, TF_Output *output,
                                     tfpb_error *error) {
    if (!tfpb_tf_given_(graph, "the graph", error) ||
        !tfpb_tf_given_(port, "the input or output", error)) {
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
    if (output) {
        output->oper = found;
        output->index = port->index;
    }
    return tfpb_error_clear(error);
}

static inline void tfpb_tf_free_numbers_(void *data, size_t size, void *block) {
    (void)data;
    (void)size;
    free(block);
}

static inline void tfpb_tf_free_strings_(void *data, size_t size, void *block) {
    for (size_t i = 0; i < size / sizeof(TF_TString); i++) {
        TF_StringDealloc((TF_TString *)data + i);
    }
    free(block);
}

/* A tensor of a valid shape, and where to put its elements; strings start as empty. TensorFlow
 * adopts aligned memory without a copy. TF_AllocateTensor would leak long strings. */
static inline TF_Tensor *tfpb_tf_new_tensor_(tfpb_dtype dtype, tfpb_shape shape, size_t count,
                                             void **data, tfpb_error *error) {
    bool is_string = dtype == TFPB_DT(STRING);
    size_t each = is_string ? sizeof(TF_TString) : tfpb_dtype_size(dtype);
    size_t alignment = TF_TensorDefaultAlignment();
    void *block = count <= (size_t)PTRDIFF_MAX / each ? malloc(count * each + alignment) : NULL;
    if (!block) {
        tfpb_tf_allocated_(NULL, error);
        return NULL;
    }
    *data = (char *)block + (alignment - (uintptr_t)block % alignment) % alignment;
    for (size_t i = 0; is_string && i < count; i++) {
        TF_StringInit((TF_TString *)*data + i);
    }
    TF_Tensor *tensor =
        TF_NewTensor((TF_DataType)dtype, shape.dims, shape.rank, *data, count * each,
                     is_string ? tfpb_tf_free_strings_ : tfpb_tf_free_numbers_, block);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): TensorFlow frees the block, even on failure */
    return tfpb_tf_allocated_(tensor, error) ? tensor : NULL;
}

static inline TF_Tensor *tfpb_array_to_tf_tensor(tfpb_dtype dtype, tfpb_shape shape,
                                                 const void *values, size_t size,
                                                 tfpb_error *error) {
    int64_t count = 0;
    if (!tfpb_array_check(dtype, shape, values, size, error) ||
        !tfpb_shape_count(shape, &count, error)) {
        return NULL;
    }
    void *data = NULL;
    TF_Tensor *tensor = tfpb_tf_new_tensor_(dtype, shape, (size_t)count, &data, error);
    if (tensor && dtype == TFPB_DT(STRING)) {
        const ProtobufCBinaryData *strings = (const ProtobufCBinaryData *)values;
        for (int64_t i = 0; i < count; i++) {
            TF_StringCopy((TF_TString *)data + i, (const char *)strings[i].data, strings[i].len);
        }
    } else if (tensor && size > 0) {
        memcpy(data, values, size);
    }
    return tensor;
}

/* `size` is what tfpb_tensor_measure gave, for the same tensor. */
static inline TF_Tensor *tfpb_tf_decode_(tfpb_arena *scratch, const Tensorflow__TensorProto *proto,
                                         size_t count, size_t size, tfpb_error *error) {
    tfpb_dtype dtype = tensorflow__tensor_proto__get_dtype(proto);
    tfpb_shape shape;
    if (!tfpb_shape_from_proto(scratch, tensorflow__tensor_proto__get_tensor_shape(proto), &shape,
                               error)) {
        return NULL;
    }
    if (dtype == TFPB_DT(STRING)) {
        void *views = tfpb_arena_alloc(scratch, size);
        return tfpb_tf_allocated_(views, error) &&
                       tfpb_tensor_to_buffer(proto, dtype, views, size, NULL, error)
                   ? tfpb_array_to_tf_tensor(dtype, shape, views, size, error)
                   : NULL;
    }
    void *data = NULL;
    TF_Tensor *tensor = tfpb_tf_new_tensor_(dtype, shape, count, &data, error);
    if (tensor && !tfpb_tensor_to_buffer(proto, dtype, data, size, NULL, error)) {
        TF_DeleteTensor(tensor);
        return NULL;
    }
    return tensor;
}

static inline TF_Tensor *tfpb_to_tf_tensor_with(const Tensorflow__TensorProto *proto,
                                                const tfpb_tensor_options *options,
                                                tfpb_error *error) {
    size_t count = 0;
    size_t size = 0;
    if (!tfpb_tensor_measure(proto, &count, &size, options, error)) {
        return NULL;
    }
    tfpb_arena *scratch = tfpb_arena_new();
    TF_Tensor *tensor = tfpb_tf_decode_(scratch, proto, count, size, error);
    tfpb_arena_free(scratch);
    return tensor;
}

static inline TF_Tensor *tfpb_to_tf_tensor(const Tensorflow__TensorProto *proto,
                                           tfpb_error *error) {
    return tfpb_to_tf_tensor_with(proto, NULL, error);
}

static inline void *tfpb_tf_new_zeros_(tfpb_arena *arena, size_t count, size_t size,
                                       tfpb_error *error) {
    void *array = tfpb_arena_alloc_array(arena, count, size);
    return tfpb_tf_allocated_(array, error) ? memset(array, 0, count * size) : NULL;
}

static inline bool tfpb_tf_get_shape_(tfpb_arena *arena, const TF_Tensor *tensor, tfpb_shape *shape,
                                      tfpb_error *error) {
    int rank = TF_NumDims(tensor);
    int64_t *dims = (int64_t *)tfpb_tf_new_zeros_(arena, (size_t)rank, sizeof *dims, error);
    for (int i = 0; dims && i < rank; i++) {
        dims[i] = TF_Dim(tensor, i);
    }
    *shape = tfpb_shape_of(dims, rank);
    return dims != NULL;
}

/* The tensor's elements as an array that borrows them, or NULL. */
static inline const void *tfpb_tf_view_(tfpb_arena *arena, const TF_Tensor *tensor,
                                        tfpb_error *error) {
    size_t count = (size_t)TF_TensorElementCount(tensor);
    /* An empty tensor may have no buffer, and TF_TensorData then crashes. */
    if (count > 0 && TF_TensorType(tensor) != TF_STRING) {
        return TF_TensorData(tensor);
    }
    ProtobufCBinaryData *views =
        (ProtobufCBinaryData *)tfpb_tf_new_zeros_(arena, count, sizeof *views, error);
    for (size_t i = 0; views && i < count; i++) {
        const TF_TString *string = (const TF_TString *)TF_TensorData(tensor) + i;
        /* protobuf-c's bytes are not const, and a cast would trouble -Wcast-qual. */
        const char *data = TF_StringGetDataPointer(string);
        memcpy(&views[i].data, &data, sizeof data);
        views[i].len = TF_StringGetSize(string);
    }
    return views;
}

static inline Tensorflow__TensorProto *
tfpb_from_tf_tensor(tfpb_arena *arena, const TF_Tensor *tensor, tfpb_error *error) {
    tfpb_shape shape;
    if (!tfpb_tf_given_(tensor, "the tensor", error) ||
        !tfpb_tf_get_shape_(arena, tensor, &shape, error)) {
        return NULL;
    }
    tfpb_dtype dtype = (tfpb_dtype)TF_TensorType(tensor);
    size_t each = dtype == TFPB_DT(STRING) ? sizeof(ProtobufCBinaryData) : tfpb_dtype_size(dtype);
    const void *values = tfpb_tf_view_(arena, tensor, error);
    return values ? tfpb_tensor_from_array(arena, dtype, shape, values,
                                           (size_t)TF_TensorElementCount(tensor) * each, error)
                  : NULL;
}

static inline bool tfpb_tf_load_(tfpb_tf_model *model, const char *directory,
                                 const tfpb_tf_load_options *options, tfpb_error *error) {
    static const char *const serve[] = {"serve"};
    bool has_tags = options && options->tags;
    const tfpb_model *described = tfpb_model_load_signatures(model->arena_, directory, error);
    if (!described) {
        return false;
    }
    model->meta_graph = tfpb_model_find_meta_graph(described, has_tags ? options->tags : serve,
                                                   has_tags ? options->tag_count : 1, error);
    if (!model->meta_graph) {
        return tfpb_error_prefix(error, "%s: ", directory);
    }
    TF_SessionOptions *settings = tfpb_to_tf_session_options(
        model->arena_,
        options && options->config ? options->config : tensorflow__config_proto__default(), error);
    if (!settings) {
        return false;
    }
    TF_Status *status = TF_NewStatus();
    model->graph = TF_NewGraph();
    model->session =
        TF_LoadSessionFromSavedModel(settings, NULL, directory, model->meta_graph->tags,
                                     (int)model->meta_graph->tag_count, model->graph, NULL, status);
    TF_DeleteSessionOptions(settings);
    return tfpb_tf_take_status_(status, error);
}

static inline tfpb_tf_model *
tfpb_tf_model_load(const char *directory, const tfpb_tf_load_options *options, tfpb_error *error) {
    tfpb_arena *arena = tfpb_arena_new();
    tfpb_tf_model *model = (tfpb_tf_model *)tfpb_tf_new_zeros_(arena, 1, sizeof *model, error);
    if (!model) {
        tfpb_arena_free(arena);
        return NULL;
    }
    model->arena_ = arena;
    if (!tfpb_tf_load_(model, directory, options, error)) {
        tfpb_tf_model_free(model);
        return NULL;
    }
    return model;
}

static inline void tfpb_tf_model_free(tfpb_tf_model *model) {
    if (model) {
        TF_Status *status = TF_NewStatus();
        TF_DeleteSession(model->session, status);
        TF_DeleteStatus(status);
        TF_DeleteGraph(model->graph);
        tfpb_arena_free(model->arena_);
    }
}

static inline tfpb_tf_input tfpb_tf_array_input(const char *key, tfpb_dtype dtype, tfpb_shape shape,
                                                const void *values, size_t size) {
    tfpb_tf_input input = {key, NULL, dtype, shape, values, size};
    return input;
}

static inline tfpb_tf_input tfpb_tf_tensor_input(const char *key, TF_Tensor *tensor) {
    tfpb_tf_input input = {key, tensor, TFPB_DT(INVALID), TFPB_SCALAR, NULL, 0};
    return input;
}

/* The arrays of inputs are in the order of the signature's. */
typedef struct tfpb_tf_call_ {
    const tfpb_tf_model *model;
    const tfpb_signature *signature;
    tfpb_tf_results *results;
    TF_Output *feeds;
    TF_Tensor **tensors;
    TF_Tensor **made; /* those to delete afterwards */
    TF_Output *fetches;
} tfpb_tf_call_;

static inline bool tfpb_tf_feed_(const tfpb_tf_call_ *call, tfpb_tf_input input,
                                 tfpb_error *error) {
    const tfpb_port *port = tfpb_signature_find_input(call->signature, input.key, error);
    if (!port) {
        return false;
    }
    ptrdiff_t place = port - call->signature->inputs;
    if (call->tensors[place]) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "input \"%s\" is given twice", port->key);
    }
    if (input.tensor) {
        call->tensors[place] = input.tensor;
        return tfpb_tf_get_shape_(call->results->arena_, input.tensor, &input.shape, error) &&
               tfpb_port_check(port, (tfpb_dtype)TF_TensorType(input.tensor), input.shape, error);
    }
    if (!tfpb_port_check(port, input.dtype, input.shape, error)) {
        return false;
    }
    call->tensors[place] = call->made[place] =
        tfpb_array_to_tf_tensor(input.dtype, input.shape, input.values, input.size, error);
    return call->made[place] || tfpb_error_prefix(error, "input \"%s\": ", port->key);
}

static inline bool tfpb_tf_feed_all_(tfpb_tf_call_ *call, const tfpb_tf_input *inputs, size_t count,
                                     tfpb_error *error) {
    tfpb_arena *arena = call->results->arena_;
    size_t wanted = call->signature->input_count;
    call->feeds = (TF_Output *)tfpb_tf_new_zeros_(arena, wanted, sizeof(TF_Output), error);
    call->tensors = (TF_Tensor **)tfpb_tf_new_zeros_(arena, wanted, sizeof(void *), error);
    call->made = (TF_Tensor **)tfpb_tf_new_zeros_(arena, wanted, sizeof(void *), error);
    bool is_fed = call->feeds && call->tensors && call->made &&
                  (count == 0 || tfpb_tf_given_(inputs, "the array of inputs", error));
    for (size_t i = 0; is_fed && i < count; i++) {
        is_fed = tfpb_tf_feed_(call, inputs[i], error);
    }
    for (size_t i = 0; is_fed && i < wanted; i++) {
        const tfpb_port *port = &call->signature->inputs[i];
        if (!call->tensors[i] && !port->default_value) {
            return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "input \"%s\" is missing", port->key);
        }
        if (!call->tensors[i]) {
            call->tensors[i] = call->made[i] = tfpb_to_tf_tensor(port->default_value, error);
        }
        is_fed =
            call->tensors[i] && tfpb_to_tf_output(call->model->graph, port, &call->feeds[i], error);
    }
    return is_fed;
}

static inline bool tfpb_tf_choose_outputs_(tfpb_tf_call_ *call, const tfpb_tf_run_options *options,
                                           tfpb_error *error) {
    tfpb_tf_results *results = call->results;
    tfpb_arena *arena = results->arena_;
    size_t count = options->outputs ? options->output_count : call->signature->output_count;
    call->fetches = (TF_Output *)tfpb_tf_new_zeros_(arena, count, sizeof(TF_Output), error);
    results->keys = (const char **)tfpb_tf_new_zeros_(arena, count, sizeof(void *), error);
    results->tensors = (TF_Tensor **)tfpb_tf_new_zeros_(arena, count, sizeof(void *), error);
    if (!call->fetches || !results->keys || !results->tensors) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const tfpb_port *port =
            options->outputs
                ? tfpb_signature_find_output(call->signature, options->outputs[i], error)
                : &call->signature->outputs[i];
        if (!port || !tfpb_to_tf_output(call->model->graph, port, &call->fetches[i], error)) {
            return false;
        }
        results->keys[i] = (const char *)tfpb_arena_copy(arena, port->key, strlen(port->key));
        if (!tfpb_tf_allocated_(results->keys[i], error)) {
            return false;
        }
    }
    results->count = count;
    return true;
}

static inline bool tfpb_tf_run_session_(const tfpb_tf_call_ *call,
                                        const tfpb_tf_run_options *options, tfpb_error *error) {
    tfpb_tf_results *results = call->results;
    TF_Buffer bytes = {NULL, 0, NULL};
    if (options->run_options) {
        bytes = tfpb_to_tf_buffer(results->arena_, &tensorflow__run_options__type,
                                  options->run_options, error);
        if (!bytes.data) {
            return false;
        }
    }
    TF_Status *status = TF_NewStatus();
    TF_SessionRun(call->model->session, bytes.data ? &bytes : NULL, call->feeds, call->tensors,
                  (int)call->signature->input_count, call->fetches, results->tensors,
                  (int)results->count, NULL, 0, options->run_metadata, status);
    return tfpb_tf_take_status_(status, error);
}

static inline const tfpb_signature *tfpb_tf_find_callable_(tfpb_arena *arena,
                                                           const tfpb_tf_model *model,
                                                           const char *name, tfpb_error *error) {
    const tfpb_signature *found =
        tfpb_tf_given_(model, "the model", error)
            ? tfpb_meta_graph_find_signature(model->meta_graph, name, error)
            : NULL;
    if (found && !found->is_callable) {
        tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "\"%s\" cannot be called", name);
        return NULL;
    }
    return found ? tfpb_signature_flatten(arena, found, error) : NULL;
}

static inline tfpb_tf_results *tfpb_tf_run(const tfpb_tf_model *model, const char *signature,
                                           const tfpb_tf_input *inputs, size_t input_count,
                                           const tfpb_tf_run_options *options, tfpb_error *error) {
    static const tfpb_tf_run_options defaults = {NULL, 0, NULL, NULL};
    options = options ? options : &defaults;
    tfpb_arena *arena = tfpb_arena_new();
    tfpb_tf_call_ call = {
        model, tfpb_tf_find_callable_(arena, model, signature, error), NULL, NULL, NULL, NULL,
        NULL};
    if (call.signature) {
        call.results = (tfpb_tf_results *)tfpb_tf_new_zeros_(arena, 1, sizeof *call.results, error);
    }
    if (!call.results) {
        tfpb_arena_free(arena);
        return NULL;
    }
    call.results->arena_ = arena;
    bool has_run = tfpb_tf_feed_all_(&call, inputs, input_count, error) &&
                   tfpb_tf_choose_outputs_(&call, options, error) &&
                   tfpb_tf_run_session_(&call, options, error);
    for (size_t i = 0; call.made && i < call.signature->input_count; i++) {
        TF_DeleteTensor(call.made[i]);
    }
    if (!has_run) {
        tfpb_error_prefix(error, "signature \"%s\": ", signature);
        tfpb_tf_results_free(call.results);
        return NULL;
    }
    return call.results;
}

static inline void tfpb_tf_results_free(tfpb_tf_results *results) {
    if (results) {
        for (size_t i = 0; i < results->count; i++) {
            TF_DeleteTensor(results->tensors[i]);
        }
        tfpb_arena_free(results->arena_);
    }
}

static inline const TF_Tensor *tfpb_tf_find_result_(const tfpb_tf_results *results, const char *key,
                                                    tfpb_error *error) {
    if (!tfpb_tf_given_(results, "the results", error) || !tfpb_tf_given_(key, "the key", error)) {
        return NULL;
    }
    for (size_t i = 0; i < results->count; i++) {
        if (results->tensors[i] && strcmp(results->keys[i], key) == 0) {
            return results->tensors[i];
        }
    }
    tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "no output \"%s\"; found%s", key,
                   results->count ? "" : " none");
    for (size_t i = 0; error && i < results->count; i++) {
        tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "%s%s \"%s\"", error->message, i ? "," : "",
                       results->keys[i]);
    }
    return NULL;
}

static inline const void *tfpb_tf_result(tfpb_tf_results *results, const char *key,
                                         tfpb_dtype dtype, tfpb_shape *shape, size_t *count,
                                         tfpb_error *error) {
    if (count) {
        *count = 0;
    }
    const TF_Tensor *tensor = tfpb_tf_find_result_(results, key, error);
    if (!tensor) {
        return NULL;
    }
    tfpb_dtype found = (tfpb_dtype)TF_TensorType(tensor);
    if (found != dtype || (dtype != TFPB_DT(STRING) && tfpb_dtype_size(dtype) == 0)) {
        tfpb_error_set(error, TFPB_ERROR_TYPE, "output \"%s\" is %s, not an array of %s", key,
                       tfpb_dtype_name(found), tfpb_dtype_name(dtype));
        return NULL;
    }
    const void *values = tfpb_tf_view_(results->arena_, tensor, error);
    if (!values || (shape && !tfpb_tf_get_shape_(results->arena_, tensor, shape, error))) {
        return NULL;
    }
    if (count) {
        *count = (size_t)TF_TensorElementCount(tensor);
    }
    tfpb_error_clear(error);
    return values;
}

TFPB_END_DECLS

#endif
