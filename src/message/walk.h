/* Starting and ending a walk. */
#ifndef TFPB_MESSAGE_WALK_H
#define TFPB_MESSAGE_WALK_H

#include <tfpb/internal/walk.h>
#include <tfpb/message.h>

#include "core/checks.h"
#include "core/keys.h"

static inline int tfpb_walk_depth(const tfpb_walk_options *options) {
    return tfpb_depth_limit(options && options->max_depth > 0 ? options->max_depth
                                                              : TFPB_MAX_DEPTH);
}

static inline tfpb_arena *tfpb_walk_scratch(tfpb_walk *walk) {
    if (!walk->has_scratch) {
        walk->has_scratch = true;
        tfpb_scratch_begin(walk->scratch, walk->arena);
    }
    return &walk->scratch->arena;
}

/* Returns false. The first failure is the one that is reported. */
static inline bool tfpb_walk_fail(tfpb_walk *walk, tfpb_code failure) {
    walk->failure = walk->failure ? walk->failure : failure;
    return false;
}

/* Checks the layout of all entries of a map, before their keys are read. */
bool tfpb_walk_enter_all(tfpb_walk *walk, const void *message, const tfpb_field *map);

/* Indexes a map in the scratch memory, or without any if that ran out. False if the walk has
 * failed. */
bool tfpb_walk_index(tfpb_walk *walk, tfpb_key_index *index, const void *message,
                     const tfpb_field *map);

/* The steps of a type without generated functions, which go through its table. */
struct tfpb_cloned tfpb_clone_loop(tfpb_walk *walk, char *next, const void *message, int depth,
                                   const tfpb_type *type);
bool tfpb_absorb_loop(tfpb_walk *walk, void *message, const void *source, const tfpb_type *type);
bool tfpb_equal_loop(tfpb_walk *walk, const void *left, const void *right, int depth,
                     const tfpb_type *type);

/* tfpb_clone in a walk that a merge goes on with. */
void *tfpb_clone_with(tfpb_walk *walk, const tfpb_type *type, const void *message,
                      const tfpb_walk_options *options, tfpb_error *error);

/* Releases the scratch memory, and says whether the walk succeeded. */
static inline bool tfpb_walk_end(tfpb_walk *walk, tfpb_error *error) {
    if (TFPB_UNLIKELY(walk->has_scratch)) {
        walk->has_scratch = false;
        tfpb_arena_free(&walk->scratch->arena);
    }
    if (TFPB_UNLIKELY(walk->failure)) {
        tfpb_fail(error, walk->failure);
        return false;
    }
    return tfpb_error_clear(error);
}

#endif
