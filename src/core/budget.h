/* The limit on a reader's memory, which is the arena's own limit for the length of the call. */
#ifndef TFPB_CORE_BUDGET_H
#define TFPB_CORE_BUDGET_H

#include "core/arena.h"

typedef struct tfpb_budget {
    size_t most; /* that the arena may grow by, or 0 if its own limit is the tighter */
    size_t own_limit;
    tfpb_shortage shortage;
} tfpb_budget;

static inline tfpb_budget tfpb_budget_begin(tfpb_arena *arena, size_t input_size,
                                            size_t max_memory) {
    tfpb_budget budget = {0, arena->limit, arena->shortage};
    uint64_t most = max_memory ? max_memory : TFPB_DEFAULT_MEMORY(input_size);
    size_t held = arena->held + arena->overhead;
    if (most < SIZE_MAX - held && (!arena->limit || (max_memory && held + most < arena->limit))) {
        budget.most = (size_t)most;
        /* Otherwise ever larger messages could grow an arena that is reset for each to any size. */
        bool has_enough = tfpb_room(arena) + arena->hidden >= most;
        arena->limit = held + (has_enough ? 0 : budget.most);
    }
    return budget;
}

/* False, with the error set, if the reader ran into it. The arena itself has then not run out. */
static inline bool tfpb_budget_end(tfpb_arena *arena, tfpb_budget budget, tfpb_error *error) {
    arena->limit = budget.own_limit;
    if (TFPB_LIKELY(arena->shortage == budget.shortage) || arena->shortage != TFPB_AT_LIMIT ||
        !budget.most) {
        return true;
    }
    arena->shortage = budget.shortage;
    return tfpb_error_set(error, TFPB_ERROR_SIZE,
                          "the message needs more than the limit of %zu bytes of memory; the "
                          "option max_memory, or an arena with a limit, raises that",
                          budget.most);
}

#endif
