/* The element types of tensors. */
#ifndef TFPB_DTYPE_H
#define TFPB_DTYPE_H

#include <tensorflow/core/framework/types.tfpb.h>

TFPB_BEGIN_DECLS

typedef Tensorflow__DataType tfpb_dtype;

/* TFPB_DT(FLOAT) is short for TENSORFLOW__DATA_TYPE__DT_FLOAT. */
#define TFPB_DT(name) TENSORFLOW__DATA_TYPE__DT_##name

/* The static name that Python gives the type, such as "float32" or "int64_ref". DT_INVALID is
 * "invalid", and a number that the schema lacks is "unknown". Never NULL. */
const char *tfpb_dtype_name(tfpb_dtype dtype);

/* The type for such a name, for the name in an op's definition ("float", "half") or for the enum's
 * ("DT_FLOAT"). DT_INVALID for NULL and for any other name. */
tfpb_dtype tfpb_dtype_from_name(const char *name);

/* Bytes in one element, as TF_DataTypeSize: 0 for strings, resources, variants, reference types
 * and numbers that the schema lacks. */
size_t tfpb_dtype_size(tfpb_dtype dtype);

/* What a reference type refers to. Any other type is its own base. */
tfpb_dtype tfpb_dtype_base(tfpb_dtype dtype);

/* The number that the bits of a float16 or a bfloat16 stand for. Every one is exactly a float. */
float tfpb_half_to_float(uint16_t bits);
float tfpb_bfloat16_to_float(uint16_t bits);

/* The same for `count` elements of float16, bfloat16, a float8 type or float32, into an array that
 * does not overlap them. Any other dtype, which a float could not hold, is TFPB_ERROR_TYPE. The
 * arrays may be NULL only where count is 0. */
TFPB_MUST_USE bool tfpb_array_to_floats(tfpb_dtype dtype, const void *values, size_t count,
                                        float *floats, tfpb_error *error);

TFPB_END_DECLS

#endif
