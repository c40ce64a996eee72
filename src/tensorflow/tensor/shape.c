#include "tensorflow/failure.h"
#include "tensorflow/tensor/shape_dims.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool check_shape(tfpb_shape shape, tfpb_error *error) {
    if (shape.rank < TFPB_UNKNOWN || shape.rank > TFPB_MAX_RANK) {
        tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "the rank is %d, not from -1 (unknown) to %d",
                       shape.rank, TFPB_MAX_RANK);
        return false;
    }
    if (shape.rank > 0 && !shape.dims) {
        return fail_null(error, "the array of dimensions");
    }
    for (int i = 0; i < shape.rank; i++) {
        if (shape.dims[i] < TFPB_UNKNOWN) {
            return tfpb_error_set(error, TFPB_ERROR_ARGUMENT,
                                  "dimension %d is %" PRId64 ", not a size or -1 (unknown)", i,
                                  shape.dims[i]);
        }
    }
    return true;
}

Tensorflow__TensorShapeProto *tfpb_shape_to_proto(tfpb_arena *arena, tfpb_shape shape,
                                                  tfpb_error *error) {
    if (!check_shape(shape, error)) {
        return NULL;
    }
    Tensorflow__TensorShapeProto *proto = tensorflow__tensor_shape_proto__new(arena);
    bool built = tensorflow__tensor_shape_proto__set_unknown_rank(proto, shape.rank < 0);
    for (int i = 0; built && i < shape.rank; i++) {
        built = tensorflow__tensor_shape_proto__dim__set_size(
            tensorflow__tensor_shape_proto__add_dim(arena, proto), shape.dims[i]);
    }
    if (!built) {
        fail_memory(error);
        return NULL;
    }
    tfpb_error_clear(error);
    return proto;
}

bool tfpb_shape_read(const Tensorflow__TensorShapeProto *proto, int64_t dims[TFPB_MAX_RANK],
                     tfpb_shape *shape, tfpb_error *error) {
    size_t rank = proto ? proto->n_dim : 0;
    bool is_unknown = proto && proto->unknown_rank;
    if (is_unknown && rank > 0) {
        return tfpb_error_set(error, TFPB_ERROR_MALFORMED,
                              "the shape has an unknown rank, and yet dimensions");
    }
    if (rank > TFPB_MAX_RANK) {
        return tfpb_error_set(error, TFPB_ERROR_SIZE,
                              "the shape has %zu dimensions, and the limit is %d", rank,
                              TFPB_MAX_RANK);
    }
    for (size_t i = 0; i < rank; i++) {
        int64_t size = tensorflow__tensor_shape_proto__dim__get_size(proto->dim[i]);
        dims[i] = size < 0 ? TFPB_UNKNOWN : size;
    }
    *shape = tfpb_shape_of(rank ? dims : NULL, is_unknown ? TFPB_UNKNOWN : (int)rank);
    return true;
}

bool tfpb_shape_from_proto(tfpb_arena *arena, const Tensorflow__TensorShapeProto *proto,
                           tfpb_shape *shape, tfpb_error *error) {
    if (proto && !check_message(&tensorflow__tensor_shape_proto__type, proto, "the shape", error)) {
        return false;
    }
    int64_t dims[TFPB_MAX_RANK];
    tfpb_shape read = TFPB_SCALAR;
    if (!tfpb_shape_read(proto, dims, &read, error)) {
        return false;
    }
    if (read.rank > 0) {
        int64_t *kept = tfpb_arena_alloc_array(arena, (size_t)read.rank, sizeof *dims);
        if (!kept) {
            return fail_memory(error);
        }
        read.dims = memcpy(kept, dims, (size_t)read.rank * sizeof *dims);
    }
    STORE(shape, read);
    return tfpb_error_clear(error);
}

bool tfpb_shape_multiply(tfpb_shape shape, int64_t *count, tfpb_code if_unknown,
                         tfpb_error *error) {
    if (shape.rank < 0) {
        return tfpb_error_set(error, if_unknown, "the shape's rank is unknown");
    }
    int64_t product = 1;
    for (int i = 0; i < shape.rank; i++) {
        if (shape.dims[i] < 0) {
            return tfpb_error_set(error, if_unknown, "dimension %d of the shape is unknown", i);
        }
        if (__builtin_mul_overflow(product, shape.dims[i], &product)) {
            return tfpb_error_set(error, TFPB_ERROR_SIZE,
                                  "the number of elements overflows at dimension %d, of %" PRId64,
                                  i, shape.dims[i]);
        }
    }
    STORE(count, product);
    return tfpb_error_clear(error);
}

bool tfpb_shape_count(tfpb_shape shape, int64_t *count, tfpb_error *error) {
    return check_shape(shape, error) &&
           tfpb_shape_multiply(shape, count, TFPB_ERROR_ARGUMENT, error);
}

char *tfpb_shape_text(tfpb_arena *arena, tfpb_shape shape) {
    if (!check_shape(shape, NULL)) {
        return NULL;
    }
    char dims[TFPB_MAX_RANK * sizeof ", 9223372036854775807"];
    size_t length = 0;
    for (int i = 0; i < shape.rank; i++) {
        length += (size_t)snprintf(dims + length, sizeof dims - length, "%s%" PRId64, i ? ", " : "",
                                   shape.dims[i]);
    }
    dims[length] = '\0';
    return shape.rank < 0 ? tfpb_arena_printf(arena, "unknown")
                          : tfpb_arena_printf(arena, "[%s]", dims);
}
