/* Shapes without an arena, for callers that must check before they allocate. */
#ifndef TFPB_TENSORFLOW_TENSOR_SHAPE_DIMS_H
#define TFPB_TENSORFLOW_TENSOR_SHAPE_DIMS_H

#include <tfpb/shape.h>

/* tfpb_shape_from_proto into the caller's `dims`. */
bool tfpb_shape_read(const Tensorflow__TensorShapeProto *proto, int64_t dims[TFPB_MAX_RANK],
                     tfpb_shape *shape, tfpb_error *error);

/* tfpb_shape_count of a valid shape, failing with `if_unknown` unless it is fully known. */
bool tfpb_shape_multiply(tfpb_shape shape, int64_t *count, tfpb_code if_unknown, tfpb_error *error);

#endif
