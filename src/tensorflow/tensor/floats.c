/* Widening the narrow floating-point types to float. */
#include <tfpb/tensor.h>

#include "tensorflow/failure.h"

#include <math.h>
#include <string.h>

static float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* It has no branch, so that loops over it are vectorized, and no subnormal float, which
 * TensorFlow's threads flush to zero. */
static inline float widen_half(uint16_t bits) {
    const uint32_t rebias = (uint32_t)(127 - 15) << 23;
    int32_t magnitude = bits & 0x7fff;
    uint32_t is_special = -(uint32_t)(magnitude >= 0x7c00);
    uint32_t is_subnormal = -(uint32_t)(magnitude < 0x400);
    uint32_t normal = ((uint32_t)magnitude << 13) + rebias + (rebias & is_special);
    uint32_t subnormal = bits_of((float)magnitude * 0x1p-24F);
    return float_of((uint32_t)(bits & 0x8000) << 16 | (subnormal & is_subnormal) |
                    (normal & ~is_subnormal));
}

static inline float widen_bfloat16(uint16_t bits) {
    return float_of((uint32_t)bits << 16);
}

float tfpb_half_to_float(uint16_t bits) {
    return widen_half(bits);
}

float tfpb_bfloat16_to_float(uint16_t bits) {
    return widen_bfloat16(bits);
}

/* A float8 without infinities. The "uz" types have their one NaN in place of negative zero. */
static float widen_finite_float8(uint8_t bits, int fraction_bits, int bias, bool is_uz) {
    int magnitude = bits & 0x7f;
    if (is_uz ? bits == 0x80 : magnitude == 0x7f) {
        return NAN;
    }
    int one = 1 << fraction_bits;
    int exponent = magnitude < one ? 1 : magnitude / one;
    int significand = magnitude < one ? magnitude : one + magnitude % one;
    float value = ldexpf((float)significand, exponent - bias - fraction_bits);
    return bits & 0x80 ? -value : value;
}

static float widen_float8(tfpb_dtype dtype, uint8_t bits) {
    switch (dtype) {
    case TFPB_DT(FLOAT8_E4M3FN):
        return widen_finite_float8(bits, 3, 7, false);
    case TFPB_DT(FLOAT8_E4M3FNUZ):
        return widen_finite_float8(bits, 3, 8, true);
    case TFPB_DT(FLOAT8_E4M3B11FNUZ):
        return widen_finite_float8(bits, 3, 11, true);
    case TFPB_DT(FLOAT8_E5M2FNUZ):
        return widen_finite_float8(bits, 2, 16, true);
    default:
        return widen_half((uint16_t)(bits << 8));
    }
}

static void widen_float8s(tfpb_dtype dtype, const uint8_t *values, size_t count, float *floats) {
    float table[256];
    bool is_table_cheaper = count > 256;
    for (int bits = 0; is_table_cheaper && bits < 256; bits++) {
        table[bits] = widen_float8(dtype, (uint8_t)bits);
    }
    for (size_t i = 0; i < count; i++) {
        floats[i] = is_table_cheaper ? table[values[i]] : widen_float8(dtype, values[i]);
    }
}

/* At -O2, compilers vectorize only loops of a fixed length. */
static inline void widen_16_bits(float (*widen)(uint16_t), const uint16_t *values, size_t count,
                                 float *floats) {
    for (; count >= 16; count -= 16, values += 16, floats += 16) {
        for (int i = 0; i < 16; i++) {
            floats[i] = widen(values[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        floats[i] = widen(values[i]);
    }
}

bool tfpb_array_to_floats(tfpb_dtype dtype, const void *values, size_t count, float *floats,
                          tfpb_error *error) {
    if (!check_array(values, count, error) || !check_array(floats, count, error)) {
        return false;
    }
    switch (dtype) {
    case TFPB_DT(FLOAT):
        if (count > 0) {
            memcpy(floats, values, count * sizeof *floats);
        }
        break;
    case TFPB_DT(HALF):
        widen_16_bits(widen_half, values, count, floats);
        break;
    case TFPB_DT(BFLOAT16):
        widen_16_bits(widen_bfloat16, values, count, floats);
        break;
    case TFPB_DT(FLOAT8_E5M2):
    case TFPB_DT(FLOAT8_E4M3FN):
    case TFPB_DT(FLOAT8_E4M3FNUZ):
    case TFPB_DT(FLOAT8_E4M3B11FNUZ):
    case TFPB_DT(FLOAT8_E5M2FNUZ):
        widen_float8s(dtype, values, count, floats);
        break;
    default:
        return tfpb_error_set(error, TFPB_ERROR_TYPE,
                              "the dtype is %s, not float32 or a narrower floating-point type",
                              tfpb_dtype_name(dtype));
    }
    return tfpb_error_clear(error);
}

float *tfpb_tensor_to_floats(tfpb_arena *arena, const Tensorflow__TensorProto *tensor,
                             size_t *count, tfpb_error *error) {
    tfpb_dtype dtype = tensorflow__tensor_proto__get_dtype(tensor);
    if (dtype == TFPB_DT(FLOAT) || !tfpb_array_to_floats(dtype, NULL, 0, NULL, NULL)) {
        return tfpb_tensor_to_array(arena, tensor, TFPB_DT(FLOAT), count, error);
    }
    size_t length = 0;
    tfpb_arena *scratch = tfpb_arena_new_scratch(arena);
    const void *narrow = tfpb_tensor_to_array(scratch, tensor, dtype, &length, error);
    float *floats = narrow ? new_array(arena, length, sizeof *floats, error) : NULL;
    bool is_widened = floats && tfpb_array_to_floats(dtype, narrow, length, floats, error);
    tfpb_arena_free(scratch);
    STORE(count, is_widened ? length : 0);
    return is_widened ? floats : NULL;
}
