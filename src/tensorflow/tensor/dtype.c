#include "tensorflow/tensor/dtype_layout.h"

#include <string.h>
#include <tensorflow/core/framework/tensor.tfpb.h>

enum {
    REF_OFFSET = TFPB_DT(FLOAT_REF) - TFPB_DT(FLOAT)
};

typedef struct dtype_info {
    const char *name;
    const char *ref_name;
    tfpb_layout layout;
} dtype_info;

#define LIST(name) TENSORFLOW__TENSOR_PROTO__##name##_VAL__FIELD_NUMBER
#define DTYPE(dtype, name, ...) [TFPB_DT(dtype)] = {name, name "_ref", {__VA_ARGS__}}

static const dtype_info dtypes[] = {
    DTYPE(INVALID, "invalid", 0, 0, 0),
    DTYPE(FLOAT, "float32", LIST(FLOAT), 4, 1),
    DTYPE(DOUBLE, "float64", LIST(DOUBLE), 8, 1),
    DTYPE(HALF, "float16", LIST(HALF), 2, 1),
    DTYPE(BFLOAT16, "bfloat16", LIST(HALF), 2, 1),
    DTYPE(FLOAT8_E5M2, "float8_e5m2", LIST(FLOAT8), 1, 1),
    DTYPE(FLOAT8_E4M3FN, "float8_e4m3fn", LIST(FLOAT8), 1, 1),
    DTYPE(FLOAT8_E4M3FNUZ, "float8_e4m3fnuz", LIST(FLOAT8), 1, 1),
    DTYPE(FLOAT8_E4M3B11FNUZ, "float8_e4m3b11fnuz", LIST(FLOAT8), 1, 1),
    DTYPE(FLOAT8_E5M2FNUZ, "float8_e5m2fnuz", LIST(FLOAT8), 1, 1),
    DTYPE(COMPLEX64, "complex64", LIST(SCOMPLEX), 4, 2),
    DTYPE(COMPLEX128, "complex128", LIST(DCOMPLEX), 8, 2),
    DTYPE(INT4, "int4", LIST(INT), 1, 1),
    DTYPE(INT8, "int8", LIST(INT), 1, 1),
    DTYPE(INT16, "int16", LIST(INT), 2, 1),
    DTYPE(INT32, "int32", LIST(INT), 4, 1),
    DTYPE(INT64, "int64", LIST(INT64), 8, 1),
    DTYPE(UINT4, "uint4", LIST(INT), 1, 1),
    DTYPE(UINT8, "uint8", LIST(INT), 1, 1),
    DTYPE(UINT16, "uint16", LIST(INT), 2, 1),
    DTYPE(UINT32, "uint32", LIST(UINT32), 4, 1),
    DTYPE(UINT64, "uint64", LIST(UINT64), 8, 1),
    DTYPE(QINT8, "qint8", LIST(INT), 1, 1),
    DTYPE(QINT16, "qint16", LIST(INT), 2, 1),
    DTYPE(QINT32, "qint32", LIST(INT), 4, 1),
    DTYPE(QUINT8, "quint8", LIST(INT), 1, 1),
    DTYPE(QUINT16, "quint16", LIST(INT), 2, 1),
    DTYPE(BOOL, "bool", LIST(BOOL), 1, 1),
    DTYPE(STRING, "string", LIST(STRING), sizeof(ProtobufCBinaryData), 1),
    DTYPE(RESOURCE, "resource", 0, 0, 0),
    DTYPE(VARIANT, "variant", 0, 0, 0),
};

enum {
    DTYPE_COUNT = sizeof dtypes / sizeof *dtypes
};

/* Where an op's definition names a type otherwise than Python does. */
static const struct {
    const char *name;
    tfpb_dtype dtype;
} aliases[] = {
    {"float", TFPB_DT(FLOAT)},   {"float_ref", TFPB_DT(FLOAT_REF)},
    {"double", TFPB_DT(DOUBLE)}, {"double_ref", TFPB_DT(DOUBLE_REF)},
    {"half", TFPB_DT(HALF)},     {"half_ref", TFPB_DT(HALF_REF)},
};

static const dtype_info *info_of(tfpb_dtype dtype) {
    return (uint32_t)dtype < DTYPE_COUNT ? &dtypes[dtype] : NULL;
}

tfpb_dtype tfpb_dtype_base(tfpb_dtype dtype) {
    uint32_t base = (uint32_t)dtype - REF_OFFSET;
    return base > 0 && base < DTYPE_COUNT ? (tfpb_dtype)base : dtype;
}

const char *tfpb_dtype_name(tfpb_dtype dtype) {
    tfpb_dtype base = tfpb_dtype_base(dtype);
    const dtype_info *info = info_of(base);
    if (!info) {
        return "unknown";
    }
    return base == dtype ? info->name : info->ref_name;
}

tfpb_dtype tfpb_dtype_from_name(const char *name) {
    if (!name) {
        return TFPB_DT(INVALID);
    }
    for (int number = 1; number < DTYPE_COUNT; number++) {
        if (strcmp(name, dtypes[number].name) == 0) {
            return (tfpb_dtype)number;
        }
        if (strcmp(name, dtypes[number].ref_name) == 0) {
            return (tfpb_dtype)(number + REF_OFFSET);
        }
    }
    for (size_t i = 0; i < sizeof aliases / sizeof *aliases; i++) {
        if (strcmp(name, aliases[i].name) == 0) {
            return aliases[i].dtype;
        }
    }
    tfpb_dtype dtype = TFPB_DT(INVALID);
    return tensorflow__data_type__from_name(name, &dtype) ? dtype : TFPB_DT(INVALID);
}

size_t tfpb_dtype_size(tfpb_dtype dtype) {
    const dtype_info *info = info_of(dtype);
    return info && dtype != TFPB_DT(STRING) ? element_size(&info->layout) : 0;
}

const tfpb_layout *tfpb_layout_of(tfpb_dtype dtype, tfpb_error *error) {
    const dtype_info *info = info_of(dtype);
    if (!info || !info->layout.list) {
        tfpb_error_set(error, TFPB_ERROR_TYPE, "dtype %d (%s) has no values to hold in an array",
                       (int)dtype, tfpb_dtype_name(dtype));
        return NULL;
    }
    return &info->layout;
}

void tfpb_layout_reverse(const tfpb_layout *layout, void *array, size_t size) {
    uint8_t *bytes = array;
    size_t width = layout->width;
    for (size_t start = 0; size - start >= width; start += width) {
        for (size_t low = start, high = start + width - 1; low < high; low++, high--) {
            uint8_t byte = bytes[low];
            bytes[low] = bytes[high];
            bytes[high] = byte;
        }
    }
}

bool tfpb_layout_check_bools(const uint8_t *bytes, size_t count, tfpb_code code,
                             tfpb_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] > 1) {
            return tfpb_error_set(error, code, "bool element %zu is %d, not 0 or 1", i, bytes[i]);
        }
    }
    return true;
}
