/* The checks with which public functions begin. Each fills in the error and returns false. */
#ifndef TFPB_CORE_CHECKS_H
#define TFPB_CORE_CHECKS_H

#include "core/arena.h"

/* Sets an error whose message is the code's own text. */
TFPB_COLD bool tfpb_fail(tfpb_error *error, tfpb_code code);

TFPB_COLD bool tfpb_fail_message(const tfpb_type *type, const void *message, tfpb_error *error);
TFPB_COLD bool tfpb_fail_input(const tfpb_arena *arena, const tfpb_type *type, size_t size,
                               tfpb_error *error);

static inline bool tfpb_check_arena(const tfpb_arena *arena, tfpb_error *error) {
    return arena || (tfpb_fail_input(arena, NULL, 0, error), false);
}

static inline bool tfpb_check_message(const tfpb_type *type, const void *message,
                                      tfpb_error *error) {
    if (TFPB_LIKELY(type && message && tfpb_has_layout(type, message))) {
        return true;
    }
    tfpb_fail_message(type, message, error);
    return false;
}

/* For a reader of any format. */
static inline bool tfpb_check_input(const tfpb_arena *arena, const tfpb_type *type,
                                    const void *data, size_t size, tfpb_error *error) {
    if (TFPB_LIKELY(arena && type && (data || size == 0) && size <= TFPB_MAX_SIZE)) {
        return tfpb_check_message(type, type->default_instance, error);
    }
    tfpb_fail_input(arena, type, size, error);
    return false;
}

/* For a writer of any format; `arena` may be NULL. */
static inline bool tfpb_check_whole(const tfpb_arena *arena, const tfpb_type *type,
                                    const void *message, tfpb_error *error) {
    if (TFPB_UNLIKELY(arena && arena->shortage)) {
        tfpb_error_set(error, TFPB_ERROR_MEMORY,
                       "the arena ran out of memory earlier, so the message may be incomplete");
        return false;
    }
    return tfpb_check_message(type, message, error);
}

/* The depth limit that a reader's or a writer's max_depth asks for. */
static inline int tfpb_depth_limit(int max_depth) {
    if (max_depth <= 0) {
        return TFPB_DEFAULT_DEPTH;
    }
    return max_depth < TFPB_MAX_DEPTH ? max_depth : TFPB_MAX_DEPTH;
}

#endif
