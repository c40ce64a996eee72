/* Cloning, for those who then merge the clone. */
#ifndef TFPB_MESSAGE_CLONE_H
#define TFPB_MESSAGE_CLONE_H

#include <tfpb/internal/clone.h>

#include "message/failure.h"
#include "message/visit.h"

TFPB_INLINE void *tfpb_clone_with(tfpb_cloner *cloner, const tfpb_type *type, const void *message,
                                  const tfpb_walk_options *options, tfpb_error *error) {
    if (!tfpb_check_message(type, message, error)) {
        return NULL;
    }
    if (!cloner->walk.arena) {
        tfpb_fail(error, TFPB_ERROR_MEMORY);
        return NULL;
    }
    tfpb_arena_space *space = &cloner->walk.arena->space;
    tfpb_cloned clone =
        type->steps->clone(cloner, space->next, message, tfpb_walk_depth(options), type);
    space->next = clone.next;
    return tfpb_walk_end_on(&cloner->walk, type, message, tfpb_check_mark, error) ? clone.copy
                                                                                  : NULL;
}

#endif
