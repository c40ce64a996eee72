/* Shapes as TensorFlow's C API takes them: a rank and an array of dimensions. */
#ifndef TFPB_SHAPE_H
#define TFPB_SHAPE_H

#include <tensorflow/core/framework/tensor_shape.tfpb.h>

TFPB_BEGIN_DECLS

/* As a rank or as a dimension. */
#define TFPB_UNKNOWN (-1)

/* The most dimensions that TensorFlow allows. */
#define TFPB_MAX_RANK 254

/* A shape borrows its dimensions. */
typedef struct tfpb_shape {
    const int64_t *dims; /* outermost first; may be NULL unless rank is positive */
    int rank;            /* 0 for a scalar, or TFPB_UNKNOWN */
} tfpb_shape;

static inline tfpb_shape tfpb_shape_of(const int64_t *dims, int rank) {
    tfpb_shape shape = {dims, rank};
    return shape;
}

#define TFPB_SCALAR tfpb_shape_of(NULL, 0)
#define TFPB_UNKNOWN_SHAPE tfpb_shape_of(NULL, TFPB_UNKNOWN)

/* TFPB_SHAPE(-1, 224, 224, 3), in C only. It lives until the end of the enclosing block. */
#define TFPB_SHAPE(...)                                                                            \
    tfpb_shape_of((const int64_t[]){__VA_ARGS__},                                                  \
                  (int)(sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t)))

/* The shape as a message in the arena. NULL on failure: TFPB_ERROR_ARGUMENT for a rank or a
 * dimension below -1, a rank above TFPB_MAX_RANK, or missing dims. */
TFPB_MUST_USE Tensorflow__TensorShapeProto *tfpb_shape_to_proto(tfpb_arena *arena, tfpb_shape shape,
                                                                tfpb_error *error);

/* Stores the message's shape, with its dims in the arena, in `shape`, which may be NULL. A NULL
 * message is a scalar, as an unset one is. Every negative size (the optimizer writes symbols so)
 * becomes TFPB_UNKNOWN. Fails, and stores nothing, for too many dimensions and for an unknown rank
 * that has some. */
TFPB_MUST_USE bool tfpb_shape_from_proto(tfpb_arena *arena,
                                         const Tensorflow__TensorShapeProto *proto,
                                         tfpb_shape *shape, tfpb_error *error);

/* Stores the number of elements in `count`, which may be NULL. Fails with TFPB_ERROR_ARGUMENT
 * unless the shape is valid and fully known, and with TFPB_ERROR_SIZE past INT64_MAX. */
TFPB_MUST_USE bool tfpb_shape_count(tfpb_shape shape, int64_t *count, tfpb_error *error);

/* "[-1, 224, 3]", "[]" for a scalar, or "unknown" for an unknown rank, in the arena. NULL if the
 * arena ran out or the shape is not valid. */
TFPB_MUST_USE char *tfpb_shape_text(tfpb_arena *arena, tfpb_shape shape);

TFPB_END_DECLS

#endif
