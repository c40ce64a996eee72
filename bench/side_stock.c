/* Stock protobuf-c, which can only parse and serialize, and never checks UTF-8. It allocates from
 * a warm tfpb arena, which is faster than malloc and spares it __free_unpacked. */
#include "side.h"

#include <tfpb/tfpb.h>

static void *load(session *state, void *arena, span wire) {
    return protobuf_c_message_unpack(state->extra, tfpb_arena_allocator(arena), wire.size,
                                     (const uint8_t *)wire.data);
}

static void empty_arena(session *state) {
    tfpb_arena_reset(state->arena);
}

static bool parse(void *context) {
    session *state = context;
    empty_arena(state);
    state->message = load(state, state->arena, state->input);
    return state->message != NULL;
}

static bool pack(session *state, const void *message) {
    if (protobuf_c_message_get_packed_size(message) > state->block_size) {
        return false;
    }
    state->output = (span){state->block, protobuf_c_message_pack(message, (uint8_t *)state->block)};
    return true;
}

static bool serialize(void *context) {
    session *state = context;
    return pack(state, state->source);
}

static span save(session *state) {
    REQUIRE(pack(state, state->message), "protobuf-c cannot serialize its result");
    return span_copy(state->output.data, state->output.size);
}

static step_function *find_step(type_id type, operation op) {
    static step_function *const steps[OP_COUNT] = {[OP_PARSE] = parse, [OP_SERIALIZE] = serialize};
    (void)type;
    return steps[op];
}

static void open_arenas(session *state) {
    tfpb_side.open(state);
    state->extra = (void *)type_table(state->type)->descriptor;
}

static void close_arenas(session *state) {
    tfpb_side.close(state);
}

const side stock_side = {
    "protobuf-c", open_arenas, close_arenas, empty_arena, load, save, find_step, NULL,
};
