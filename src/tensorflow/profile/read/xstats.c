#include "tensorflow/profile/read/xstats.h"

static const struct {
    const char *name;
    tfpb_stat_role role;
} ROLES[] = {
    {"tf_op", TFPB_STAT_TF_OP},
    {"level 0", TFPB_STAT_TF_OP}, /* as older versions call it */
    {"hlo_op", TFPB_STAT_HLO_OP},
    {"eager_op", TFPB_STAT_EAGER_OP},
    {"step_num", TFPB_STAT_STEP_NUMBER},
    {"tf_function_call", TFPB_STAT_FUNCTION_CALL},
    {"allocator_name", TFPB_STAT_ALLOCATOR},
    {"bytes_allocated", TFPB_STAT_BYTES_IN_USE},
    {"requested_bytes", TFPB_STAT_REQUESTED_BYTES},
    {"allocation_bytes", TFPB_STAT_BLOCK_BYTES},
    {"addr", TFPB_STAT_ADDRESS},
    {"region_type", TFPB_STAT_REGION},
    {"data_type", TFPB_STAT_DTYPE},
    {"shape", TFPB_STAT_SHAPE},
};

const uint8_t *tfpb_stat_roles(tfpb_arena *arena, const tfpb_xplane *plane) {
    uint8_t *roles = tfpb_arena_alloc(arena, plane->stats.count + 1);
    for (size_t i = 0; roles && i <= plane->stats.count; i++) {
        roles[i] = TFPB_STAT_OTHER;
        for (size_t j = 0; j < sizeof ROLES / sizeof ROLES[0]; j++) {
            if (strcmp(plane->stats.items[i].name, ROLES[j].name) == 0) {
                roles[i] = (uint8_t)ROLES[j].role;
            }
        }
    }
    return roles;
}

const char *tfpb_stat_text(const tfpb_xplane *plane, const xstat *stat) {
    tfpb_xstat found = stat ? tfpb_xplane_stat(plane, stat) : (tfpb_xstat){0};
    return found.kind == TFPB_XSTAT_STRING ? found.value.string : "";
}
