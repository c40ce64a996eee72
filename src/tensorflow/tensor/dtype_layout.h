/* How each dtype's elements lie in an array and in a TensorProto. */
#ifndef TFPB_TENSORFLOW_TENSOR_DTYPE_LAYOUT_H
#define TFPB_TENSORFLOW_TENSOR_DTYPE_LAYOUT_H

#include <tfpb/tensor.h>

typedef struct tfpb_layout {
    uint8_t list;  /* the number of TensorProto's field for its values, or 0 if it has none */
    uint8_t width; /* bytes in one number, or in a ProtobufCBinaryData */
    uint8_t parts; /* numbers in one element */
} tfpb_layout;

static inline size_t element_size(const tfpb_layout *layout) {
    return (size_t)layout->width * layout->parts;
}

/* NULL, with TFPB_ERROR_TYPE, for a dtype that has no values. */
const tfpb_layout *tfpb_layout_of(tfpb_dtype dtype, tfpb_error *error);

/* Turns an array of numbers from either byte order to the other. */
void tfpb_layout_reverse(const tfpb_layout *layout, void *array, size_t size);

/* Fails with `code` unless every byte is 0 or 1. */
bool tfpb_layout_check_bools(const uint8_t *bytes, size_t count, tfpb_code code, tfpb_error *error);

/* Turns an array of numbers from this machine's byte order to little-endian, or back. */
static inline void tfpb_layout_swap(const tfpb_layout *layout, void *array, size_t size) {
    if (TFPB_BIG_ENDIAN) {
        tfpb_layout_reverse(layout, array, size);
    }
}

#endif
