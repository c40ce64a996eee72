/* Times and sizes from a run: a negative one counts as 0, and a sum stops at UINT64_MAX. */
#ifndef TFPB_TENSORFLOW_PROFILE_AMOUNT_H
#define TFPB_TENSORFLOW_PROFILE_AMOUNT_H

#include <stdint.h>

static inline uint64_t tfpb_amount(int64_t value) {
    return value > 0 ? (uint64_t)value : 0;
}

static inline uint64_t tfpb_saturating_add(uint64_t left, uint64_t right) {
    return left > UINT64_MAX - right ? UINT64_MAX : left + right;
}

static inline uint64_t tfpb_saturating_subtract(uint64_t left, uint64_t right) {
    return left > right ? left - right : 0;
}

static inline uint64_t tfpb_larger(uint64_t left, uint64_t right) {
    return left > right ? left : right;
}

static inline uint64_t tfpb_smaller(uint64_t left, uint64_t right) {
    return left < right ? left : right;
}

static inline uint64_t tfpb_nanos_of_micros(int64_t micros) {
    return tfpb_amount(micros) > UINT64_MAX / 1000 ? UINT64_MAX : tfpb_amount(micros) * 1000;
}

static inline int tfpb_compare_amounts(uint64_t left, uint64_t right) {
    return (left > right) - (left < right);
}

static inline void tfpb_add_amount(uint64_t *sum, int64_t value) {
    *sum = tfpb_saturating_add(*sum, tfpb_amount(value));
}

#endif
