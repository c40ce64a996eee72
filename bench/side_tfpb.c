/* tfpb, through its typed functions, with an error argument, as users call it. */
#include "schema.h"
#include "side.h"

#include <string.h>

static tfpb_arena *warm(session *state) {
    tfpb_arena_reset(state->arena);
    return state->arena;
}

static tfpb_arena *cold(session *state) {
    tfpb_arena_free(state->arena);
    return state->arena = tfpb_arena_new();
}

static bool keep_message(session *state, void *message) {
    state->message = message;
    return message != NULL;
}

static bool keep_bytes(session *state, ProtobufCBinaryData bytes) {
    state->output = (span){(const char *)bytes.data, bytes.len};
    return bytes.data != NULL;
}

/* The peers' callers learn the length too. */
static bool keep_string(session *state, const char *string) {
    state->output = (span){string, string ? strlen(string) : 0};
    return string != NULL;
}

#define READER(step, function, arena)                                                              \
    static bool step(void *context) {                                                              \
        session *state = context;                                                                  \
        tfpb_error error;                                                                          \
        return keep_message(state,                                                                 \
                            function(arena(state), state->input.data, state->input.size, &error)); \
    }

#define WRITER(step, function, arena, keep)                                                        \
    static bool step(void *context) {                                                              \
        session *state = context;                                                                  \
        tfpb_error error;                                                                          \
        return keep(state, function(arena(state), state->source, &error));                         \
    }

#define TYPED_STEPS(Name, name)                                                                    \
    READER(parse_##name, tensorflow__##name##__parse, warm)                                        \
    READER(cold_parse_##name, tensorflow__##name##__parse, cold)                                   \
    READER(text_in_##name, tensorflow__##name##__from_text, warm)                                  \
    READER(json_in_##name, tensorflow__##name##__from_json, warm)                                  \
    WRITER(serialize_##name, tensorflow__##name##__serialize, warm, keep_bytes)                    \
    WRITER(cold_serialize_##name, tensorflow__##name##__serialize, cold, keep_bytes)               \
    WRITER(text_out_##name, tensorflow__##name##__to_text, warm, keep_string)                      \
    WRITER(json_out_##name, tensorflow__##name##__to_json, warm, keep_string)                      \
    static bool clone_##name(void *context) {                                                      \
        session *state = context;                                                                  \
        return keep_message(state, tensorflow__##name##__clone(warm(state), state->source));       \
    }                                                                                              \
    static bool merge_##name(void *context) {                                                      \
        session *state = context;                                                                  \
        state->message = state->targets[state->next_target++];                                     \
        return tensorflow__##name##__merge(state->arena, state->message, state->source);           \
    }                                                                                              \
    static bool equal_##name(void *context) {                                                      \
        session *state = context;                                                                  \
        return tensorflow__##name##__equal(state->source, state->twin);                            \
    }

FOR_EACH_TYPE(TYPED_STEPS)

static bool parse_with(session *state, const tfpb_parse_options *options) {
    tfpb_error error;
    return keep_message(state, tfpb_parse(warm(state), state->extra, state->input.data,
                                          state->input.size, options, &error));
}

static bool alias_parse(void *context) {
    return parse_with(context, &(tfpb_parse_options){.alias_bytes = true});
}

static bool generic_parse(void *context) {
    return parse_with(context, NULL);
}

static bool generic_serialize(void *context) {
    session *state = context;
    tfpb_error error;
    return keep_bytes(state,
                      tfpb_serialize(warm(state), state->extra, state->source, NULL, &error));
}

#define STEP_TABLE(Name, name)                                                                     \
    {                                                                                              \
        [OP_PARSE] = parse_##name,                                                                 \
        [OP_SERIALIZE] = serialize_##name,                                                         \
        [OP_CLONE] = clone_##name,                                                                 \
        [OP_MERGE] = merge_##name,                                                                 \
        [OP_EQUAL] = equal_##name,                                                                 \
        [OP_TEXT_IN] = text_in_##name,                                                             \
        [OP_TEXT_OUT] = text_out_##name,                                                           \
        [OP_JSON_IN] = json_in_##name,                                                             \
        [OP_JSON_OUT] = json_out_##name,                                                           \
        [OP_COLD_PARSE] = cold_parse_##name,                                                       \
        [OP_COLD_SERIALIZE] = cold_serialize_##name,                                               \
        [OP_ALIAS_PARSE] = alias_parse,                                                            \
        [OP_GENERIC_PARSE] = generic_parse,                                                        \
        [OP_GENERIC_SERIALIZE] = generic_serialize,                                                \
    },

static step_function *find_step(type_id type, operation op) {
    static step_function *const steps[TYPE_COUNT][OP_COUNT] = {FOR_EACH_TYPE(STEP_TABLE)};
    return steps[type][op];
}

static void open_arenas(session *state) {
    state->home = tfpb_arena_new();
    state->arena = tfpb_arena_new();
    state->extra = (void *)type_table(state->type);
}

static void close_arenas(session *state) {
    tfpb_arena_free(state->home);
    tfpb_arena_free(state->arena);
}

static void empty_arena(session *state) {
    warm(state);
}

static void *load(session *state, void *arena, span wire) {
    return tfpb_parse(arena, state->extra, wire.data, wire.size, NULL, NULL);
}

static span save(session *state) {
    return finish_message(tfpb_arena_new(), state->type, state->message);
}

static size_t arena_used(session *state) {
    return tfpb_arena_used(state->arena);
}

const side tfpb_side = {
    "tfpb", open_arenas, close_arenas, empty_arena, load, save, find_step, arena_used,
};

/* ---- The same types, loaded at run time ---- */

static void open_loaded(session *state) {
    open_arenas(state);
    const tfpb_registry *files = &type_table(state->type)->file->visible;
    void *set = tfpb_new(state->home, tfpb_find_type(&tfpb_schema, "google.protobuf.Empty", NULL));
    for (size_t i = 0; i < files->file_count; i++) {
        const tfpb_file *file = files->files[i];
        tfpb_unknown_add(
            state->home, set,
            &(tfpb_unknown_field){1, TFPB_WIRE_BYTES, 0, file->descriptor, file->descriptor_size});
    }
    ProtobufCBinaryData bytes =
        tfpb_serialize(state->home, tfpb_type_of(&tfpb_schema, set), set, NULL, NULL);
    tfpb_error error;
    const tfpb_registry *loaded =
        tfpb_schema_load(state->home, bytes.data, bytes.len, NULL, &error);
    REQUIRE(loaded, "%s", error.message);
    state->extra = (void *)tfpb_find_type(loaded, type_table(state->type)->name, NULL);
}

static step_function *find_loaded_step(type_id type, operation op) {
    (void)type;
    return op == OP_PARSE ? generic_parse : generic_serialize;
}

const side loaded_side = {"tfpb", open_loaded, close_arenas,     empty_arena,
                          load,   save,        find_loaded_step, arena_used};
