/* Uses each part of the API on the schema of docs/own-schemas.md. The arguments are a file that
 * protoc encoded and the text that it was given, which describes what build_request makes. */
#include <string.h>

#include "predict.tfpb.h"
#include "require.h"

extern const tfpb_registry serving_schema;

typedef Serving__PredictRequest request;

static request *build_request(tfpb_arena *arena) {
    request *built = serving__predict_request__new(arena);
    serving__predict_request__set_model(arena, built, "m");
    REQUIRE(!serving__predict_request__has_version(built));
    serving__predict_request__set_version(built, 0);
    REQUIRE(serving__predict_request__has_version(built));
    tensorflow__tensor_proto__set_dtype(serving__predict_request__mut_inputs(arena, built, "x"),
                                        TENSORFLOW__DATA_TYPE__DT_FLOAT);
    serving__predict_request__add_outputs(arena, built, "y");
    Serving__Caller *caller = serving__caller__new(arena);
    serving__caller__set_name(arena, caller, "me");
    REQUIRE(serving__caller__pack_any(arena, serving__predict_request__mut_context(arena, built),
                                      caller, NULL));
    return built;
}

static void check_formats(tfpb_arena *arena, const request *built, ProtobufCBinaryData expected,
                          const char *text) {
    ProtobufCBinaryData wire = serving__predict_request__serialize_canonical(arena, built, NULL);
    REQUIRE(expected.data && wire.len == expected.len);
    REQUIRE(wire.data && memcmp(wire.data, expected.data, wire.len) == 0);
    REQUIRE(serving__predict_request__size(built) == expected.len);

    const char *json = serving__predict_request__to_json(arena, built, NULL);
    REQUIRE(json && strstr(json, "\"@type\":\"type.googleapis.com/serving.Caller\""));
    const request *read[] = {
        serving__predict_request__parse(arena, wire.data, wire.len, NULL),
        serving__predict_request__unpack(tfpb_arena_allocator(arena), wire.len, wire.data),
        serving__predict_request__from_text(arena, text, strlen(text), NULL),
        serving__predict_request__from_json(arena, json, strlen(json), NULL),
    };
    for (size_t i = 0; i < sizeof read / sizeof read[0]; i++) {
        REQUIRE(serving__predict_request__equal(read[i], built));
        REQUIRE(serving__predict_request__hash(read[i]) == serving__predict_request__hash(built));
    }
}

static void check_merge_and_diff(tfpb_arena *arena, const request *built) {
    request *twice = serving__predict_request__clone(arena, built);
    REQUIRE(serving__predict_request__merge(arena, twice, built));
    const tfpb_differences *differences = serving__predict_request__diff(arena, built, twice, NULL);
    REQUIRE(differences && differences->count == 1);
    REQUIRE(strcmp(differences->items[0].path, "outputs[1]") == 0);
}

static void check_reflection(tfpb_arena *arena, const request *built) {
    const tfpb_type *type = tfpb_find_type(&serving_schema, "PredictRequest", NULL);
    REQUIRE(type == &serving__predict_request__type);
    const tfpb_field *inputs = tfpb_find_field(type, "inputs");
    REQUIRE(inputs && inputs->number == SERVING__PREDICT_REQUEST__INPUTS__FIELD_NUMBER);
    REQUIRE(inputs->message_type->fields[1].message_type ==
            tfpb_find_type(&tfpb_schema, "tensorflow.TensorProto", NULL));
    const Serving__Caller *caller = serving__caller__unpack_any(arena, built->context, NULL);
    REQUIRE(strcmp(serving__caller__get_name(caller), "me") == 0);
}

int main(int argc, char **argv) {
    REQUIRE(argc == 3);
    tfpb_arena *arena = tfpb_arena_new();
    const request *built = build_request(arena);
    check_formats(arena, built, tfpb_read_file(arena, argv[1], NULL), argv[2]);
    check_merge_and_diff(arena, built);
    check_reflection(arena, built);
    tfpb_arena_free(arena);
    return 0;
}
