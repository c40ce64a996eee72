/* The stats of an XSpace's events that a profile needs. */
#ifndef TFPB_TENSORFLOW_PROFILE_READ_XSTATS_H
#define TFPB_TENSORFLOW_PROFILE_READ_XSTATS_H

#include "tensorflow/profile/span.h"
#include "tensorflow/profile/xplane.h"

#pragma GCC visibility push(hidden)

typedef enum tfpb_stat_role {
    TFPB_STAT_OTHER,
    TFPB_STAT_TF_OP,
    TFPB_STAT_HLO_OP,
    TFPB_STAT_EAGER_OP,
    TFPB_STAT_STEP_NUMBER,
    TFPB_STAT_FUNCTION_CALL,
    TFPB_STAT_ALLOCATOR,
    TFPB_STAT_BYTES_IN_USE,
    TFPB_STAT_REQUESTED_BYTES,
    TFPB_STAT_BLOCK_BYTES,
    TFPB_STAT_ADDRESS,
    TFPB_STAT_REGION,
    TFPB_STAT_DTYPE,
    TFPB_STAT_SHAPE,
    TFPB_STAT_ROLE_COUNT
} tfpb_stat_role;

/* A tfpb_stat_role for each of the plane's `stats`, or NULL if the arena ran out. */
const uint8_t *tfpb_stat_roles(tfpb_arena *arena, const tfpb_xplane *plane);

/* Each is NULL where it is missing. */
typedef struct tfpb_known_stats {
    const xstat *of[TFPB_STAT_ROLE_COUNT];
} tfpb_known_stats;

static inline void tfpb_find_stats(const tfpb_xplane *plane, const uint8_t *roles,
                                   xstat *const *stats, size_t count, tfpb_known_stats *known) {
    *known = (tfpb_known_stats){0};
    for (size_t i = 0; i < count; i++) {
        const xstat *stat = tfpb_xstat_at(stats, i);
        known->of[roles[tfpb_xnames_find(&plane->stats, stat->metadata_id)]] = stat;
    }
}

/* "" and 0 for NULL, and for a value of another kind. */
const char *tfpb_stat_text(const tfpb_xplane *plane, const xstat *stat);

static inline uint64_t tfpb_stat_amount(const xstat *stat) {
    if (stat && stat->value_case == TENSORFLOW__PROFILER__XSTAT__VALUE_UINT64_VALUE) {
        return stat->uint64_value;
    }
    bool is_signed = stat && stat->value_case == TENSORFLOW__PROFILER__XSTAT__VALUE_INT64_VALUE;
    return is_signed ? tfpb_amount(stat->int64_value) : 0;
}

#pragma GCC visibility pop

#endif
