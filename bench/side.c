#include "side.h"

#include <stdlib.h>

static void *load(session *state, void *arena) {
    void *message = state->side->load(state, arena, state->wire);
    REQUIRE(message, "%s cannot parse the workload", state->side->name);
    return message;
}

/* Enough for any operation on any workload. Only the pages that are used take memory. */
static size_t block_size(size_t wire_size) {
    const size_t megabyte = (size_t)1 << 20;
    return wire_size < 8 * megabyte ? 16 * megabyte + 64 * wire_size : 512 * megabyte;
}

session *open_session(const side *owner, const workload *work) {
    session *state = allocate(sizeof *state);
    *state = (session){.side = owner, .type = work->type, .wire = work->wire, .input = work->wire};
    state->block_size = block_size(work->wire.size);
    state->block = allocate(state->block_size);
    owner->open(state);
    state->source = load(state, state->home);
    state->twin = load(state, state->home);
    return state;
}

void close_session(session *state) {
    if (state) {
        state->side->close(state);
        free(state->block);
        free(state);
    }
}

void prepare_targets(void *context, size_t count) {
    session *state = context;
    state->side->empty_arena(state);
    for (size_t i = 0; i < count; i++) {
        state->targets[i] = load(state, state->arena);
    }
    state->next_target = 0;
}
