/* Uses each part of the API on the schema of docs/own-schemas.md. The arguments are a file that
 * protoc encoded and the text that it was given, which describes what build_request makes. */
#include <string.h>

#include "job.tfpb.h"
#include "require.h"

extern const tfpb_registry acme_schema;

typedef Acme__Job request;

static request *build_request(tfpb_arena *arena) {
    request *built = acme__job__new(arena);
    acme__job__set_model(arena, built, "m");
    REQUIRE(!acme__job__has_version(built));
    acme__job__set_version(built, 0);
    REQUIRE(acme__job__has_version(built));
    tensorflow__tensor_proto__set_dtype(acme__job__mut_inputs(arena, built, "x"),
                                        TENSORFLOW__DATA_TYPE__DT_FLOAT);
    acme__job__add_outputs(arena, built, "y");
    Acme__Caller *caller = acme__caller__new(arena);
    acme__caller__set_name(arena, caller, "me");
    REQUIRE(acme__caller__pack_any(arena, acme__job__mut_context(arena, built), caller, NULL));
    return built;
}

static void check_formats(tfpb_arena *arena, const request *built, ProtobufCBinaryData expected,
                          const char *text) {
    ProtobufCBinaryData wire = acme__job__serialize_canonical(arena, built, NULL);
    REQUIRE(expected.data && wire.len == expected.len);
    REQUIRE(wire.data && memcmp(wire.data, expected.data, wire.len) == 0);
    REQUIRE(acme__job__size(built) == expected.len);

    const char *json = acme__job__to_json(arena, built, NULL);
    REQUIRE(json && strstr(json, "\"@type\":\"type.googleapis.com/acme.Caller\""));
    const request *read[] = {
        acme__job__parse(arena, wire.data, wire.len, NULL),
        acme__job__unpack(tfpb_arena_allocator(arena), wire.len, wire.data),
        acme__job__from_text(arena, text, strlen(text), NULL),
        acme__job__from_json(arena, json, strlen(json), NULL),
    };
    for (size_t i = 0; i < sizeof read / sizeof read[0]; i++) {
        REQUIRE(acme__job__equal(read[i], built));
        REQUIRE(acme__job__hash(read[i]) == acme__job__hash(built));
    }
}

static void check_merge_and_diff(tfpb_arena *arena, const request *built) {
    request *twice = acme__job__clone(arena, built);
    REQUIRE(acme__job__merge(arena, twice, built));
    const tfpb_differences *differences = acme__job__diff(arena, built, twice, NULL);
    REQUIRE(differences && differences->count == 1);
    REQUIRE(strcmp(differences->items[0].path, "outputs[1]") == 0);
}

static void check_reflection(tfpb_arena *arena, const request *built) {
    const tfpb_type *type = tfpb_find_type(&acme_schema, "Job", NULL);
    REQUIRE(type == &acme__job__type);
    const tfpb_field *inputs = tfpb_find_field(type, "inputs");
    REQUIRE(inputs && inputs->number == ACME__JOB__INPUTS__FIELD_NUMBER);
    REQUIRE(inputs->message_type->fields[1].message_type ==
            tfpb_find_type(&tfpb_schema, "tensorflow.TensorProto", NULL));
    const Acme__Caller *caller = acme__caller__unpack_any(arena, built->context, NULL);
    REQUIRE(strcmp(acme__caller__get_name(caller), "me") == 0);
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
