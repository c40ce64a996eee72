/* upb with its generated tables. Its warm arena is one block that never has to grow. It has no
 * reader of text format, and does not check UTF-8 when it writes. */
#include "../side.h"

#include <stdlib.h>
#include <tensorflow/core/example/example.upbdefs.h>
#include <tensorflow/core/framework/attr_value.upbdefs.h>
#include <tensorflow/core/framework/cost_graph.upbdefs.h>
#include <tensorflow/core/framework/graph.upbdefs.h>
#include <tensorflow/core/framework/step_stats.upbdefs.h>
#include <tensorflow/core/framework/tensor.upbdefs.h>
#include <tensorflow/core/grappler/costs/op_performance_data.upbdefs.h>
#include <upb/json/decode.h>
#include <upb/json/encode.h>
#include <upb/message/compare.h>
#include <upb/message/copy.h>
#include <upb/message/merge.h>
#include <upb/text/encode.h>
#include <upb/wire/decode.h>
#include <upb/wire/encode.h>

typedef struct extra_state {
    upb_DefPool *pool;
    const upb_MessageDef *definition;
    const upb_MiniTable *table;
    upb_Arena *cold_arena;
} extra_state;

static const upb_MiniTable *table(const session *state) {
    return ((const extra_state *)state->extra)->table;
}

/* An arena that lives wholly in the block needs no freeing. */
static upb_Arena *warm(session *state) {
    return state->arena = upb_Arena_Init(state->block, state->block_size, NULL);
}

static upb_Arena *cold(session *state) {
    extra_state *extra = state->extra;
    upb_Arena_Free(extra->cold_arena);
    return extra->cold_arena = upb_Arena_New();
}

static void *decode(session *state, upb_Arena *arena, span wire, int options) {
    upb_Message *message = upb_Message_New(table(state), arena);
    bool decoded = message && upb_Decode(wire.data, wire.size, message, table(state), NULL, options,
                                         arena) == kUpb_DecodeStatus_Ok;
    return decoded ? message : NULL;
}

static bool parse_in(session *state, upb_Arena *arena, int options) {
    state->message = decode(state, arena, state->input, options);
    return state->message != NULL;
}

static bool encode(session *state, upb_Arena *arena, const upb_Message *message) {
    char *data = NULL;
    upb_EncodeStatus status =
        upb_Encode(message, table(state), 0, arena, &data, &state->output.size);
    state->output.data = data;
    return status == kUpb_EncodeStatus_Ok;
}

static bool parse(void *context) {
    return parse_in(context, warm(context), 0);
}

static bool cold_parse(void *context) {
    return parse_in(context, cold(context), 0);
}

static bool alias_parse(void *context) {
    return parse_in(context, warm(context), kUpb_DecodeOption_AliasString);
}

static bool serialize(void *context) {
    session *state = context;
    return encode(state, warm(state), state->source);
}

static bool cold_serialize(void *context) {
    session *state = context;
    return encode(state, cold(state), state->source);
}

static bool deep_clone(void *context) {
    session *state = context;
    state->message = upb_Message_DeepClone(state->source, table(state), warm(state));
    return state->message != NULL;
}

static bool merge(void *context) {
    session *state = context;
    state->message = state->targets[state->next_target++];
    return upb_Message_MergeFrom(state->message, state->source, table(state), NULL, state->arena);
}

static bool equal(void *context) {
    session *state = context;
    return upb_Message_IsEqual(state->source, state->twin, table(state),
                               kUpb_CompareOption_IncludeUnknownFields);
}

static bool keep_output(session *state, size_t size) {
    state->output = (span){state->block, size};
    return size < state->block_size;
}

static bool text_out(void *context) {
    session *state = context;
    const extra_state *extra = state->extra;
    return keep_output(state, upb_TextEncode(state->source, extra->definition, extra->pool, 0,
                                             state->block, state->block_size));
}

static bool json_out(void *context) {
    session *state = context;
    const extra_state *extra = state->extra;
    upb_Status status;
    upb_Status_Clear(&status);
    return keep_output(state, upb_JsonEncode(state->source, extra->definition, extra->pool, 0,
                                             state->block, state->block_size, &status));
}

static bool json_in(void *context) {
    session *state = context;
    const extra_state *extra = state->extra;
    upb_Status status;
    upb_Status_Clear(&status);
    state->message = upb_Message_New(extra->table, warm(state));
    return upb_JsonDecode(state->input.data, state->input.size, state->message, extra->definition,
                          extra->pool, 0, state->arena, &status);
}

static step_function *find_step(type_id type, operation op) {
    static step_function *const steps[OP_COUNT] = {
        [OP_PARSE] = parse,
        [OP_SERIALIZE] = serialize,
        [OP_CLONE] = deep_clone,
        [OP_MERGE] = merge,
        [OP_EQUAL] = equal,
        [OP_TEXT_OUT] = text_out,
        [OP_JSON_IN] = json_in,
        [OP_JSON_OUT] = json_out,
        [OP_COLD_PARSE] = cold_parse,
        [OP_COLD_SERIALIZE] = cold_serialize,
        [OP_ALIAS_PARSE] = alias_parse,
    };
    (void)type;
    return steps[op];
}

static void open_arenas(session *state) {
#define DEFINITION(Name, name) tensorflow_##Name##_getmsgdef,
    static const upb_MessageDef *(*const definitions[])(upb_DefPool *) = {
        FOR_EACH_TYPE(DEFINITION)};
    extra_state *extra = allocate(sizeof *extra);
    extra->pool = upb_DefPool_New();
    extra->definition = definitions[state->type](extra->pool);
    extra->table = upb_MessageDef_MiniTable(extra->definition);
    state->extra = extra;
    extra->cold_arena = upb_Arena_New();
    state->home = upb_Arena_New();
}

static void close_arenas(session *state) {
    extra_state *extra = state->extra;
    upb_Arena_Free(state->home);
    upb_Arena_Free(extra->cold_arena);
    upb_DefPool_Free(extra->pool);
    free(extra);
}

static void empty_arena(session *state) {
    warm(state);
}

static void *load(session *state, void *arena, span wire) {
    return decode(state, arena, wire, 0);
}

static span save(session *state) {
    upb_Arena *arena = upb_Arena_New();
    REQUIRE(encode(state, arena, state->message), "upb cannot serialize its result");
    span copy = span_copy(state->output.data, state->output.size);
    upb_Arena_Free(arena);
    return copy;
}

/* The block is handed out in order, so the next address tells. This empties the arena. */
static size_t arena_used(session *state) {
    const char *end = upb_Arena_Malloc(state->arena, 1);
    const char *start = upb_Arena_Malloc(warm(state), 1);
    return (size_t)(end - start);
}

const side upb_side = {
    "upb", open_arenas, close_arenas, empty_arena, load, save, find_step, arena_used,
};
