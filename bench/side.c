#include "side.h"

#include <stdlib.h>

static void *load(session *state, void *arena) {
    void *message = state->side->load(state, arena, state->wire);
    REQUIRE(message, "%s cannot parse the workload", state->side->name);
    return message;
}

/* Enough for any operation on any workload. Only the pages that are used take memory. */
static size_t block_size(size_t size) {
    const size_t megabyte = (size_t)1 << 20;
    return size < 8 * megabyte ? 16 * megabyte + 64 * size : 512 * megabyte;
}

session *open_session(const side *owner, const workload *work) {
    session *state = allocate(sizeof *state);
    *state = (session){.side = owner, .type = work->type, .wire = work->wire, .input = work->wire};
    state->block_size = block_size(wire_size(work));
    state->block = allocate(state->block_size);
    owner->open(state);
    state->stream_length = work->stream_length;
    state->stream = allocate(work->stream_length * sizeof *state->stream + 1);
    for (int is_twin = 0; is_twin < 2; is_twin++) {
        for (size_t i = 0; i < work->stream_length; i++) {
            stream_item *item = &state->stream[i];
            state->wire = item->wire = item->input = work->stream[i];
            *(is_twin ? &item->twin : &item->source) = load(state, state->home);
        }
    }
    state->source = load(state, state->home);
    state->twin = load(state, state->home);
    return state;
}

void close_session(session *state) {
    if (state) {
        state->side->close(state);
        free(state->block);
        free(state->stream);
        free(state);
    }
}

bool run_stream(void *context) {
    session *state = context;
    bool succeeded = true;
    for (size_t i = 0; i < state->stream_length; i++) {
        state->input = state->stream[i].input;
        state->source = state->stream[i].source;
        state->twin = state->stream[i].twin;
        succeeded &= state->stream_step(state);
    }
    return succeeded;
}

void prepare_targets(void *context, size_t count) {
    session *state = context;
    state->side->empty_arena(state);
    for (size_t i = 0; i < (state->stream_length ? state->stream_length : count); i++) {
        state->wire = state->stream_length ? state->stream[i].wire : state->wire;
        state->targets[i] = load(state, state->arena);
    }
    state->next_target = 0;
}
