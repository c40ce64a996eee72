#include <stdlib.h>
#include <tfpb/tensor.h>

#include "system/fuzz/fuzz.h"

static const tfpb_tensor_options small_fill = {.max_fill = 1 << 14};

static const tfpb_type *type_at(size_t index) {
    return index == 0 ? &tensorflow__tensor_proto__type : NULL;
}

static bool same_values(tfpb_dtype dtype, const void *a, const void *b, size_t size) {
    if (dtype != TFPB_DT(STRING)) {
        return size == 0 || memcmp(a, b, size) == 0;
    }
    for (size_t i = 0; i < size / sizeof(ProtobufCBinaryData); i++) {
        if (!same_bytes(((const ProtobufCBinaryData *)a)[i], ((const ProtobufCBinaryData *)b)[i])) {
            return false;
        }
    }
    return true;
}

static void require_buffer(fuzz_case *input, const Tensorflow__TensorProto *tensor,
                           const void *values, size_t size) {
    void *buffer = size > 0 ? malloc(size) : NULL;
    REQUIRE(input, tfpb_tensor_to_buffer(tensor, tensor->dtype, buffer, size, NULL, &input->error));
    REQUIRE(input, same_values(tensor->dtype, values, buffer, size));
    REQUIRE(input, size == 0 ||
                       !tfpb_tensor_to_buffer(tensor, tensor->dtype, buffer, size - 1, NULL, NULL));
    free(buffer);
}

static void run(fuzz_case *input) {
    tfpb_arena *arena = input->arena;
    tfpb_error *error = &input->error;
    const Tensorflow__TensorProto *tensor = parse_input(input);
    if (!tensor) {
        return;
    }
    size_t measured;
    size_t count;
    size_t size;
    bool is_readable = tfpb_tensor_measure(tensor, &measured, &size, &small_fill, error);
    const void *values =
        tfpb_tensor_to_array_with(arena, tensor, tensor->dtype, &count, &small_fill, error);
    REQUIRE(input, is_readable == (values != NULL));
    if (!values) {
        require_clean_error(input);
        return;
    }
    REQUIRE(input, count == measured);
    require_buffer(input, tensor, values, size);

    tfpb_shape shape;
    REQUIRE(input, tfpb_shape_from_proto(arena, tensor->tensor_shape, &shape, error));
    const Tensorflow__TensorProto *again =
        tfpb_tensor_from_array(arena, tensor->dtype, shape, values, size, error);
    REQUIRE(input, again);
    require_buffer(input, again, values, size);
}

const fuzz_target target = {type_at, ONE_MESSAGE, run};
