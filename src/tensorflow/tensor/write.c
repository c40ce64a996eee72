/* From a flat array to a TensorProto. */
#include <tfpb/tensor.h>

#include "tensorflow/byte_strings.h"
#include "tensorflow/failure.h"
#include "tensorflow/tensor/dtype_layout.h"

#include <inttypes.h>

bool tfpb_array_check(tfpb_dtype dtype, tfpb_shape shape, const void *values, size_t size,
                      tfpb_error *error) {
    const tfpb_layout *layout = tfpb_layout_of(dtype, error);
    int64_t count = 0;
    if (!layout || !tfpb_shape_count(shape, &count, error)) {
        return false;
    }
    size_t each = element_size(layout);
    if (dtype == TFPB_DT(STRING) && size % each == 0 && size / each != (uint64_t)count) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT,
                              "the array has %zu strings, but the shape calls for %" PRId64,
                              size / each, count);
    }
    if (size % each != 0 || size / each != (uint64_t)count) {
        return tfpb_error_set(error, TFPB_ERROR_ARGUMENT,
                              "the array has %zu bytes, but the shape calls for %" PRId64
                              " of %s, at %zu bytes each",
                              size, count, tfpb_dtype_name(dtype), each);
    }
    if (!check_array(values, size, error)) {
        return false;
    }
    if (dtype == TFPB_DT(STRING)) {
        return tfpb_check_byte_strings(values, size / each, error);
    }
    return dtype != TFPB_DT(BOOL) ||
           tfpb_layout_check_bools(values, size, TFPB_ERROR_ARGUMENT, error);
}

static bool store_values(tfpb_arena *arena, Tensorflow__TensorProto *tensor, const void *values,
                         size_t size) {
    const tfpb_layout *layout = tfpb_layout_of(tensor->dtype, NULL);
    if (tensor->dtype == TFPB_DT(STRING)) {
        return tensorflow__tensor_proto__add_many_string_val(arena, tensor, values,
                                                             size / element_size(layout));
    }
    if (!tensorflow__tensor_proto__set_tensor_content(arena, tensor, values, size)) {
        return false;
    }
    tfpb_layout_swap(layout, tensor->tensor_content.data, size);
    return true;
}

Tensorflow__TensorProto *tfpb_tensor_from_array(tfpb_arena *arena, tfpb_dtype dtype,
                                                tfpb_shape shape, const void *values, size_t size,
                                                tfpb_error *error) {
    if (dtype != TFPB_DT(STRING) && size > TFPB_MAX_SIZE) {
        tfpb_error_set(error, TFPB_ERROR_SIZE,
                       "the array has %zu bytes, and a message holds at most %zu", size,
                       TFPB_MAX_SIZE);
        return NULL;
    }
    if (!tfpb_array_check(dtype, shape, values, size, error)) {
        return NULL;
    }
    Tensorflow__TensorProto *tensor = tensorflow__tensor_proto__new(arena);
    if (tensor) {
        tensor->dtype = dtype;
        tensor->tensor_shape = tfpb_shape_to_proto(arena, shape, error);
    }
    if (!tensor || !tensor->tensor_shape || !store_values(arena, tensor, values, size)) {
        fail_memory(error);
        return NULL;
    }
    return tensor;
}

Tensorflow__TensorProto *tfpb_tensor_from_strings(tfpb_arena *arena, tfpb_shape shape,
                                                  const char *const *strings, size_t count,
                                                  tfpb_error *error) {
    const ProtobufCBinaryData *views = tfpb_view_c_strings(arena, strings, count, error);
    return views ? tfpb_tensor_from_array(arena, TFPB_DT(STRING), shape, views,
                                          count * sizeof *views, error)
                 : NULL;
}
