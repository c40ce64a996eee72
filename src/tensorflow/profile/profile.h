/* What a profile holds. All its text is its own, with a NUL after it. */
#ifndef TFPB_TENSORFLOW_PROFILE_PROFILE_H
#define TFPB_TENSORFLOW_PROFILE_PROFILE_H

#include "tensorflow/failure.h"
#include "tensorflow/profile/run.h"

struct tfpb_profile {
    tfpb_arena *arena;
    tfpb_table texts; /* for tfpb_intern */
    tfpb_table rows;  /* a task's node -> tfpb_figures */
    tfpb_table peaks; /* allocator -> tfpb_allocator_peak */
    tfpb_block *spare_blocks;
    tfpb_step_tally steps;
    uint64_t runs;
    uint64_t cost_graphs_left_out;
    bool is_maxima;
    bool is_incomplete; /* memory ran out in the middle of a run */
};

static inline bool tfpb_check_profile(const tfpb_profile *profile, tfpb_error *error) {
    if (!profile) {
        return fail_null(error, "the profile");
    }
    return !profile->is_incomplete || fail_memory(error);
}

/* Points a node's text at copies in `home`. All but the name is likely to recur, and is interned.
 */
static inline bool tfpb_copy_node(tfpb_table *copies, tfpb_arena *home, tfpb_key *node) {
    tfpb_span *name = &node->parts[TFPB_NAME];
    const char *copy = tfpb_arena_copy(home, name->data, name->size);
    name->data = copy ? copy : name->data;
    return copy && tfpb_intern(copies, home, &node->parts[TFPB_OP]) &&
           tfpb_intern(copies, home, &node->parts[TFPB_DEVICE]) &&
           tfpb_intern(copies, home, &node->parts[TFPB_CALLER]);
}

/* Keeps those of a run's peaks that are the highest yet. False if the arena ran out. */
bool tfpb_profile_keep_peaks(tfpb_profile *profile, const tfpb_run *run);

#endif
