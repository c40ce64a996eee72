#include "tensorflow/model/signature_port.h"

#include "tensorflow/failure.h"

#include <tfpb/node.h>

static bool describe(tfpb_arena *arena, const char *key, const Tensorflow__TensorInfo *info,
                     int depth, tfpb_port *port, tfpb_error *error);

static bool set_name(tfpb_arena *arena, tfpb_port *port, const char *name, tfpb_error *error) {
    if (!*name) {
        return true;
    }
    port->name = name;
    port->operation = tfpb_split_tensor_name(arena, name, &port->index, error);
    return port->operation != NULL;
}

/* The message names the three tensors only; their types and shapes follow from the whole. */
static bool describe_sparse(tfpb_arena *arena, tfpb_port *port, tfpb_error *error) {
    const Tensorflow__TensorInfo__CooSparse *sparse =
        tensorflow__tensor_info__get_coo_sparse(port->proto);
    tfpb_port *parts = new_array(arena, 3, sizeof *parts, error);
    int64_t *dims = new_array(arena, 2, sizeof *dims, error);
    if (!parts || !dims) {
        return false;
    }
    dims[0] = TFPB_UNKNOWN;
    dims[1] = port->proto->tensor_shape ? port->shape.rank : TFPB_UNKNOWN;
    parts[0] = (tfpb_port){.key = "indices", .dtype = TFPB_DT(INT64), .shape = {dims, 2}};
    parts[1] = (tfpb_port){.key = "values", .dtype = port->dtype, .shape = {dims, 1}};
    parts[2] = (tfpb_port){.key = "dense_shape", .dtype = TFPB_DT(INT64), .shape = {dims + 1, 1}};
    port->encoding = TFPB_SPARSE;
    port->components = parts;
    port->component_count = 3;
    const char *names[] = {
        tensorflow__tensor_info__coo_sparse__get_indices_tensor_name(sparse),
        tensorflow__tensor_info__coo_sparse__get_values_tensor_name(sparse),
        tensorflow__tensor_info__coo_sparse__get_dense_shape_tensor_name(sparse),
    };
    return set_name(arena, &parts[0], names[0], error) &&
           set_name(arena, &parts[1], names[1], error) &&
           set_name(arena, &parts[2], names[2], error);
}

/* Python leaves a composite's dtype and shape out of its TensorInfo. The specs of ragged and sparse
 * tensors and of indexed slices have them, as the first two items of their state. */
static bool read_type_spec(tfpb_arena *arena, const Tensorflow__TypeSpecProto *spec,
                           tfpb_port *port, tfpb_error *error) {
    const Tensorflow__TupleValue *state = tensorflow__structured_value__get_tuple_value(
        tensorflow__type_spec_proto__get_type_state(spec));
    const Tensorflow__StructuredValue *shape = tensorflow__tuple_value__get_values(state, 0);
    const Tensorflow__StructuredValue *dtype = tensorflow__tuple_value__get_values(state, 1);
    bool has_both = tensorflow__structured_value__has_tensor_shape_value(shape) &&
                    tensorflow__structured_value__has_tensor_dtype_value(dtype);
    if (has_both && port->dtype == TFPB_DT(INVALID)) {
        port->dtype = dtype->tensor_dtype_value;
    }
    if (port->proto->tensor_shape) {
        return true;
    }
    port->shape = TFPB_UNKNOWN_SHAPE;
    return !has_both ||
           tfpb_shape_from_proto(arena, shape->tensor_shape_value, &port->shape, error);
}

static bool describe_composite(tfpb_arena *arena, int depth, tfpb_port *port, tfpb_error *error) {
    if (depth >= TFPB_DEFAULT_DEPTH) {
        return tfpb_error_set(error, TFPB_ERROR_DEPTH, "components nest more than %d deep",
                              TFPB_DEFAULT_DEPTH);
    }
    const Tensorflow__TensorInfo__CompositeTensor *composite =
        tensorflow__tensor_info__get_composite_tensor(port->proto);
    tfpb_port *parts = new_array(arena, composite->n_components, sizeof *parts, error);
    if (!parts) {
        return false;
    }
    for (size_t i = 0; i < composite->n_components; i++) {
        const char *key = tfpb_arena_printf(arena, "%zu", i);
        if (!key) {
            return fail_memory(error);
        }
        if (!describe(arena, key, composite->components[i], depth + 1, &parts[i], error)) {
            return false;
        }
    }
    port->encoding = TFPB_COMPOSITE;
    port->components = parts;
    port->component_count = composite->n_components;
    return read_type_spec(arena, composite->type_spec, port, error);
}

static bool describe(tfpb_arena *arena, const char *key, const Tensorflow__TensorInfo *info,
                     int depth, tfpb_port *port, tfpb_error *error) {
    info = info ? info : tensorflow__tensor_info__default();
    *port = (tfpb_port){.key = key, .encoding = TFPB_DENSE, .dtype = info->dtype, .proto = info};
    if (!tfpb_shape_from_proto(arena, info->tensor_shape, &port->shape, error)) {
        return false;
    }
    switch (info->encoding_case) {
    case TENSORFLOW__TENSOR_INFO__ENCODING_COO_SPARSE:
        return describe_sparse(arena, port, error);
    case TENSORFLOW__TENSOR_INFO__ENCODING_COMPOSITE_TENSOR:
        return describe_composite(arena, depth, port, error);
    default:
        return set_name(arena, port, tensorflow__tensor_info__get_name(info), error);
    }
}

bool tfpb_port_describe(tfpb_arena *arena, const char *key, const Tensorflow__TensorInfo *info,
                        tfpb_port *port, tfpb_error *error) {
    return describe(arena, key, info, 0, port, error);
}
