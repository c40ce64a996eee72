/* Loading descriptor sets. protoc encodes the bad ones from text, without checking them. */
#include <kinds/defaults.tfpb.h>
#include <kinds/known.tfpb.h>
#include <stdlib.h>

#include "support/run_time_types.h"
#include "support/test.h"
#include "support/tested_types.h"

static tfpb_error error;

static const tfpb_registry *load_text(const char *text, const tfpb_registry *known) {
    const char *command =
        tfpb_arena_printf(arena,
                          "echo \"%s\" | protoc --encode=google.protobuf.FileDescriptorSet "
                          "google/protobuf/descriptor.proto",
                          text);
    FILE *pipe = popen(command, "r"); // NOLINT(cert-env33-c)
    ProtobufCBinaryData set = tfpb_input_read_all(arena, tfpb_file_input(pipe), NULL);
    ck_assert_int_eq(pclose(pipe), 0);
    return tfpb_schema_load(arena, set.data, set.len, known, &error);
}

#define FILE_OF(content) "file { name: 'a.proto' package: 'p' " content " }"
#define MESSAGE(content) FILE_OF("message_type { name: 'M' " content " }")
#define FIELD(content) "field { name: 'x' number: 1 " content " }"
#define ENTRY(content) MESSAGE("options { map_entry: true } " content)
#define VALUE "field { name: 'value' number: 2 type: TYPE_INT32 }"

static const char *const refusals[][2] = {
    {"", "not a FileDescriptorSet: it has no file"},
    {"file {}", "a file in it is damaged or has no name"},
    {FILE_OF("syntax: 'editions'"), "a.proto: editions is a syntax that tfpb does not support"},
    {MESSAGE(FIELD("type: TYPE_GROUP")), "a.proto: p.M.x is a group"},
    {FILE_OF("extension { name: 'e' extendee: '.p.M' }"), "p.e is an extension"},
    {FILE_OF("message_type { name: 'a b' }"), "p has a message whose name is not an identifier"},
    {FILE_OF("message_type { name: 'M' } enum_type { name: 'M' value { name: 'A' } }"),
     "p.M is declared twice"},
    {FILE_OF("enum_type { name: 'E' }"), "p.E has no value"},
    {FILE_OF("syntax: 'proto3' enum_type { name: 'E' value { name: 'A' number: 1 } }"),
     "does not start with 0"},
    {MESSAGE(FIELD("")), "p.M.x has no valid type"},
    {MESSAGE("field { name: 'x' number: 536870912 type: TYPE_BOOL }"), "has no number from 1"},
    {MESSAGE(FIELD("type: TYPE_BOOL") "field { name: 'y' number: 1 type: TYPE_BOOL }"),
     "has the number of another"},
    {MESSAGE(FIELD("type: TYPE_BOOL") "field { name: 'x' number: 2 type: TYPE_BOOL }"),
     "p.M.x is declared twice"},
    {MESSAGE(FIELD("type: TYPE_MESSAGE type_name: '.q.N'")),
     "has the type .q.N, which the set lacks"},
    {MESSAGE(FIELD("type: TYPE_ENUM type_name: '.p.M'")), "takes a message for an enum"},
    {MESSAGE(FIELD("type: TYPE_BOOL oneof_index: 0")), "is in a oneof that does not exist"},
    {MESSAGE("oneof_decl { name: 'o' }"), "has a oneof without a field"},
    {MESSAGE(
         "oneof_decl { name: 'o' }" FIELD("type: TYPE_BOOL oneof_index: 0 label: LABEL_REPEATED")),
     "has a label"},
    {MESSAGE(FIELD("type: TYPE_INT32 default_value: '3000000000'")),
     "has a default that it cannot have"},
    {MESSAGE(FIELD("type: TYPE_BOOL json_name: '\\033'")), "has a json_name with"},
    {ENTRY(VALUE), "p.M is not a valid entry of a map"},
    {ENTRY(FIELD("type: TYPE_FLOAT") VALUE), "p.M is not a valid entry of a map"},
    {ENTRY(FIELD("type: TYPE_BOOL") "field { name: 'value' number: 2 type: TYPE_MESSAGE type_name: "
                                    "'.p.M' }"),
     "has a label"},
    {"file { name: 't' package: 'google.protobuf' message_type { name: 'Timestamp' } }",
     "does not have the fields that Google gives it"},
};

START_TEST(a_bad_set_is_refused_by_name) {
    ck_assert_ptr_null(load_text(refusals[_i][0], NULL));
    ck_assert_msg(strstr(error.message, refusals[_i][1]), "%s", error.message);
    ck_assert_int_eq(error.code,
                     strstr(error.message, "lacks") ? TFPB_ERROR_NOT_FOUND : TFPB_ERROR_MALFORMED);
}
END_TEST

START_TEST(deep_or_cut_sets_are_refused) {
    const char *text = "";
    for (int i = 0; i < 101; i++) {
        text = tfpb_arena_printf(arena, "nested_type { name: 'M' %s }", text);
    }
    ck_assert_ptr_null(load_text(tfpb_arena_printf(arena, MESSAGE("%s"), text), NULL));
    ck_assert_ptr_nonnull(strstr(error.message, "past the limit of 100 levels"));
    ProtobufCBinaryData set = descriptor_set_of(arena, &kinds__defaults__type.file->visible);
    for (size_t size = 0; size < set.len; size++) {
        ck_assert_ptr_null(tfpb_schema_load(arena, set.data, size, NULL, &error));
    }
}
END_TEST

START_TEST(a_known_type_is_the_compiled_one) {
    const tfpb_registry *registry = load_text(
        MESSAGE(
            "field { name: 'the_shape' number: 1 type: TYPE_MESSAGE type_name: "
            "'.tensorflow.TensorShapeProto' }") "file { name: 'old.proto' package: 'tensorflow' "
                                                "message_type { name: 'NodeDef' } }",
        &tfpb_schema);
    ck_assert_ptr_eq(tfpb_find_type(registry, "NodeDef", NULL),
                     tfpb_find_type(&tfpb_schema, "NodeDef", NULL));
    const tfpb_type *type = tfpb_find_type(registry, "p.M", NULL);
    ck_assert_ptr_eq(type->fields[0].message_type,
                     tfpb_find_type(&tfpb_schema, "TensorShapeProto", NULL));
    ck_assert_str_eq(tfpb_to_json(arena, type, parse_hex(type, "0a021801"), NULL, NULL),
                     "{\"theShape\":{\"unknownRank\":true}}");
}
END_TEST

START_TEST(sets_may_be_joined) {
    const tfpb_registry *registry = load_text(MESSAGE("") MESSAGE(""), NULL);
    ck_assert_ptr_nonnull(tfpb_find_type(registry, "M", NULL));
}
END_TEST

/* protoc-c's own structs and descriptors are the reference. */
START_TEST(a_loaded_type_has_the_layout_of_the_compiled_one) {
    const tfpb_type *compiled;
    for (size_t i = 0; (compiled = tested_type(i)); i++) {
        const tfpb_type *loaded = run_time_twin(compiled);
        generator dice = {.state = i, .arena = arena, .is_printable = true};
        const void *message = random_message(&dice, compiled);
        ProtobufCBinaryData bytes = tfpb_serialize(arena, loaded, message, NULL, &error);
        ck_assert_msg(bytes.data, "%s", error.message);
        ProtobufCAllocator *allocator = tfpb_arena_allocator(arena);
        const void *ours =
            protobuf_c_message_unpack(loaded->descriptor, allocator, bytes.len, bytes.data);
        const void *theirs =
            protobuf_c_message_unpack(compiled->descriptor, allocator, bytes.len, bytes.data);
        ck_assert_msg(tfpb_equal(compiled, ours, theirs, NULL, &error), "%s: %s", compiled->name,
                      error.message);
        for (uint32_t j = 0; j < compiled->field_count; j++) {
            ck_assert(protobuf_c_message_descriptor_get_field_by_name(loaded->descriptor,
                                                                      compiled->fields[j].name)
                          ->id == compiled->fields[j].number);
        }
        tfpb_arena_reset(arena);
    }
}
END_TEST

START_TEST(running_out_of_memory_is_said) {
    ProtobufCBinaryData set = descriptor_set_of(arena, _i ? &formats__known__type.file->visible
                                                          : &kinds__defaults__type.file->visible);
    const tfpb_registry *registry = NULL;
    for (size_t limit = 256; !registry; limit += 40) {
        tfpb_arena *home = tfpb_arena_new_with(&(tfpb_arena_options){.limit = limit});
        registry = tfpb_schema_load(home, set.data, set.len, NULL, &error);
        ck_assert_msg(registry || error.code == TFPB_ERROR_MEMORY, "limit %zu: %s", limit,
                      error.message);
        tfpb_arena_free(home);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("schema/load");
    TCase *tests = add_case(suite, "load");
    tcase_add_test(tests, a_loaded_type_has_the_layout_of_the_compiled_one);
    tcase_add_loop_test(tests, running_out_of_memory_is_said, 0, 2);
    if (HAS_SH) {
        tcase_add_test(tests, deep_or_cut_sets_are_refused);
        tcase_add_test(tests, a_known_type_is_the_compiled_one);
        tcase_add_test(tests, sets_may_be_joined);
        tcase_add_loop_test(tests, a_bad_set_is_refused_by_name, 0, LENGTH_OF(refusals));
    }
    return suite;
}
