#include "message/value.h"

#include <float.h>
#include <math.h>

/* Any number: as a double, and as an integer's sign and magnitude, where each is exact. */
typedef struct number {
    double real;
    uint64_t magnitude;
    bool is_negative;
    bool is_real;
    bool is_integer;
} number;

static number from_integer(uint64_t bits, bool is_negative) {
    uint64_t magnitude = is_negative ? 0 - bits : bits;
    double real = (double)magnitude;
    bool is_real = real < 0x1p64 && (uint64_t)real == magnitude;
    return (number){is_negative ? -real : real, magnitude, is_negative, is_real, true};
}

static number from_real(double real) {
    uint64_t magnitude = fabs(real) < 0x1p64 ? (uint64_t)fabs(real) : 0;
    return (number){real, magnitude, real < 0, true, (double)magnitude == fabs(real)};
}

static number number_in(const tfpb_value *value) {
    switch (value->held) {
    case TFPB_HOLDS_BOOLEAN:
        return from_integer(value->boolean != 0, false);
    case TFPB_HOLDS_INT32:
        return from_integer((uint64_t)(int64_t)value->int32, value->int32 < 0);
    case TFPB_HOLDS_UINT32:
        return from_integer(value->uint32, false);
    case TFPB_HOLDS_INT64:
    case TFPB_HOLDS_UINT64:
        return from_integer(value->uint64, value->held == TFPB_HOLDS_INT64 && value->int64 < 0);
    default:
        return from_real(value->held == TFPB_HOLDS_FLOAT32 ? value->float32 : value->float64);
    }
}

bool tfpb_convert_value(tfpb_value *value, tfpb_held wanted) {
    static const uint64_t largest[] = {1, INT32_MAX, UINT32_MAX, INT64_MAX, UINT64_MAX};
    if (value->held < TFPB_HOLDS_BYTES || value->held > TFPB_HOLDS_FLOAT64) {
        return true;
    }
    if (value->held < TFPB_HOLDS_BOOLEAN || wanted < TFPB_HOLDS_BOOLEAN) {
        return false;
    }
    number given = number_in(value);
    if (wanted == TFPB_HOLDS_FLOAT64) {
        value->float64 = given.real;
        return given.is_real;
    }
    if (wanted == TFPB_HOLDS_FLOAT32) {
        value->float32 = isfinite(given.real) && fabs(given.real) > FLT_MAX ? 0 : (float)given.real;
        return given.is_real && (value->float32 == given.real || isnan(given.real));
    }
    uint64_t bits = given.is_negative ? 0 - given.magnitude : given.magnitude;
    bool is_wide = wanted >= TFPB_HOLDS_INT64;
    tfpb_store_bits(value, is_wide ? PROTOBUF_C_TYPE_UINT64 : PROTOBUF_C_TYPE_UINT32, bits);
    return given.is_integer &&
           given.magnitude - given.is_negative <= largest[wanted - TFPB_HOLDS_BOOLEAN] &&
           (!given.is_negative || wanted == TFPB_HOLDS_INT32 || wanted == TFPB_HOLDS_INT64);
}

bool tfpb_own_message(tfpb_arena *arena, void *message, const tfpb_field *field,
                      const tfpb_type *type, tfpb_value *value) {
    tfpb_error cause;
    value->message = tfpb_clone(arena, type, value->message, NULL, &cause);
    return value->message || tfpb_mark_with_error(arena, message, field, &cause);
}
