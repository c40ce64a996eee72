/* TensorProto to and from a flat C array in row-major order. Errors may be NULL.
 *
 *   dtype                          one element
 *   float32, float64               float, double
 *   integers, quantized or not     the <stdint.h> type of that width and sign
 *   int4, uint4                    one byte, whose low 4 bits are the value
 *   bool                           one byte, 0 or 1
 *   float16, bfloat16, float8_*    its bits, as uint16_t or uint8_t
 *   complex64, complex128          two floats or doubles, the real part first
 *   string                         ProtobufCBinaryData, which may hold NUL
 *
 * Resources, variants and reference types have no values, and give TFPB_ERROR_TYPE. Arrays are in
 * this machine's byte order, and tensor_content is little-endian, as in TensorFlow's files. */
#ifndef TFPB_TENSOR_H
#define TFPB_TENSOR_H

#include <tensorflow/core/framework/tensor.tfpb.h>
#include <tfpb/dtype.h>
#include <tfpb/shape.h>

TFPB_BEGIN_DECLS

/* A tensor in the arena with a copy of `values`, whose `size` in bytes must be what the shape calls
 * for. `values` may be NULL only where size is 0. NULL on failure. */
TFPB_MUST_USE Tensorflow__TensorProto *tfpb_tensor_from_array(tfpb_arena *arena, tfpb_dtype dtype,
                                                              tfpb_shape shape, const void *values,
                                                              size_t size, tfpb_error *error);

/* A tensor of strings from `count` C strings, none of them NULL. Otherwise the same. */
TFPB_MUST_USE Tensorflow__TensorProto *tfpb_tensor_from_strings(tfpb_arena *arena, tfpb_shape shape,
                                                                const char *const *strings,
                                                                size_t count, tfpb_error *error);

/* Only the checks that tfpb_tensor_from_array makes of an array, but with no limit on its size. */
TFPB_MUST_USE bool tfpb_array_check(tfpb_dtype dtype, tfpb_shape shape, const void *values,
                                    size_t size, tfpb_error *error);

/* The readers below follow TF_TensorFromProto. tensor_content comes first. Without it, a short list
 * repeats its last value, an empty one gives zeros, and a long one is cut. They fail, before they
 * allocate or store anything, with
 *   TFPB_ERROR_TYPE       if the tensor's dtype is not `dtype`;
 *   TFPB_ERROR_MALFORMED  for an unknown rank or dimension, or content that does not fit the shape;
 *   TFPB_ERROR_SIZE       for a shape that overflows, or past a limit;
 * and with its cause for a tensor that is incomplete (see tfpb/failure.h). */

/* A few bytes can describe a huge array of one repeated value, so by default at most this many
 * bytes of an array may be fill. Values that the message really holds do not count. */
#define TFPB_DEFAULT_MAX_FILL ((size_t)256 << 20)

typedef struct tfpb_tensor_options {
    size_t max_fill; /* 0 for the default, SIZE_MAX for no limit */
    TFPB_SPARE(3);
} tfpb_tensor_options;

/* The elements, in the arena and sharing nothing with the message; each string has a NUL after it.
 * Stores their number in `count`, which may be NULL. NULL only on failure, with a count of 0. */
TFPB_MUST_USE void *tfpb_tensor_to_array(tfpb_arena *arena, const Tensorflow__TensorProto *tensor,
                                         tfpb_dtype dtype, size_t *count, tfpb_error *error);

/* The same with options, which may be NULL. */
TFPB_MUST_USE void *tfpb_tensor_to_array_with(tfpb_arena *arena,
                                              const Tensorflow__TensorProto *tensor,
                                              tfpb_dtype dtype, size_t *count,
                                              const tfpb_tensor_options *options,
                                              tfpb_error *error);

/* tfpb_tensor_to_array for any dtype that tfpb_array_to_floats takes, converted to floats. */
TFPB_MUST_USE float *tfpb_tensor_to_floats(tfpb_arena *arena, const Tensorflow__TensorProto *tensor,
                                           size_t *count, tfpb_error *error);

/* tfpb_tensor_to_array into the caller's array of `capacity` bytes, which is the only limit.
 * Strings point into the message and need have no NUL after them. */
TFPB_MUST_USE bool tfpb_tensor_to_buffer(const Tensorflow__TensorProto *tensor, tfpb_dtype dtype,
                                         void *buffer, size_t capacity, size_t *count,
                                         tfpb_error *error);

/* Makes all of tfpb_tensor_to_array_with's checks, and stores the number of elements and the size
 * of their array in bytes. Either pointer may be NULL. */
TFPB_MUST_USE bool tfpb_tensor_measure(const Tensorflow__TensorProto *tensor, size_t *count,
                                       size_t *size, const tfpb_tensor_options *options,
                                       tfpb_error *error);

/* Whether this machine's byte order is not that of TensorFlow's files. */
#define TFPB_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

/* A deep copy of any message, in the arena, with the numbers in every tensor_content in the other
 * byte order. A running TensorFlow holds them in its machine's order, so on a big-endian one
 * tfpb/c_api.h applies this to all that passes. NULL on failure, as tfpb_clone. */
TFPB_MUST_USE void *tfpb_swap_tensors(tfpb_arena *arena, const tfpb_type *type, const void *message,
                                      tfpb_error *error);

TFPB_END_DECLS

#endif
