/* The common questions, each in one call. */
#include "tensorflow/failure.h"

#include <tfpb/profile.h>

const tfpb_costs *tfpb_profile_nodes(tfpb_arena *arena, const tfpb_profile *profile,
                                     tfpb_cost_order order, tfpb_error *error) {
    return tfpb_profile_costs(arena, profile, &(tfpb_cost_options){.order = order}, error);
}

const tfpb_costs *tfpb_profile_ops(tfpb_arena *arena, const tfpb_profile *profile,
                                   tfpb_cost_order order, tfpb_error *error) {
    tfpb_cost_options options = {.group = TFPB_GROUP_OP, .order = order};
    return tfpb_profile_costs(arena, profile, &options, error);
}

static const tfpb_costs *costs_of_run(tfpb_arena *arena, const void *run,
                                      bool (*add)(tfpb_profile *, const void *, tfpb_error *),
                                      tfpb_cost_options options, tfpb_error *error) {
    tfpb_arena *scratch = tfpb_arena_new_scratch(arena);
    tfpb_profile *profile = tfpb_profile_new(scratch);
    bool added = profile ? add(profile, run, error) : fail_memory(error);
    const tfpb_costs *costs = added ? tfpb_profile_costs(arena, profile, &options, error) : NULL;
    tfpb_arena_free(scratch);
    return costs;
}

const tfpb_costs *(tfpb_slowest_nodes)(tfpb_arena *arena, const void *run, tfpb_error *error) {
    return costs_of_run(arena, run, tfpb_profile_add, (tfpb_cost_options){0}, error);
}

const tfpb_costs *(tfpb_slowest_ops)(tfpb_arena *arena, const void *run, tfpb_error *error) {
    tfpb_cost_options options = {.group = TFPB_GROUP_OP};
    return costs_of_run(arena, run, tfpb_profile_add, options, error);
}

const tfpb_costs *(tfpb_critical_path)(tfpb_arena *arena, const void *run, tfpb_error *error) {
    tfpb_cost_options options = {.order = TFPB_BY_APPEARANCE};
    return costs_of_run(arena, run, tfpb_profile_add_critical_path, options, error);
}
