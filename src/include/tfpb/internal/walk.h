/* What the walks over a message share: a depth limit and a way to fail. */
#ifndef TFPB_INTERNAL_WALK_H
#define TFPB_INTERNAL_WALK_H

#include <tfpb/internal/storage.h>

typedef struct tfpb_walk {
    tfpb_arena *arena; /* the caller's, or NULL */
    tfpb_code failure;
    bool has_scratch; /* few walks need it, so it starts on first use */
    struct tfpb_scratch *scratch;
    const void *merge_source; /* for the clone that a merge begins with */
    const void *merge_target;
} tfpb_walk;

bool tfpb_step_is_implied_value(const tfpb_field *field, const void *message);

/* Whether a walk with `depth` levels left may enter a message in `field`. A map entry at the limit
 * still has its empty value, which parsing adds without going down a level. */
TFPB_INLINE bool tfpb_may_descend(const tfpb_field *field, const void *message, int depth) {
    return TFPB_LIKELY(depth > 0) || tfpb_step_is_implied_value(field, message);
}

/* The same for a walk, which stops going down once it has failed. */
TFPB_INLINE bool tfpb_walk_enter(tfpb_walk *walk, const tfpb_field *field, const void *message,
                                 int depth) {
    if (TFPB_UNLIKELY(walk->failure)) {
        return false;
    }
    if (TFPB_UNLIKELY(!tfpb_may_descend(field, message, depth))) {
        walk->failure = TFPB_ERROR_DEPTH;
        return false;
    }
    return true;
}

#endif
