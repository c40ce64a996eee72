/* Runs the plugin under protoc, on schemas that it must refuse and one that it must take. */
#include <stdlib.h>

#include "support/test.h"

#define PROTO2 "syntax = \"proto2\"; package p; "
#define PROTO3 "syntax = \"proto3\"; package p; "
#define DESCRIPTOR "import \"google/protobuf/descriptor.proto\";"
#define DEFAULT(kind, value) PROTO2 "message M { optional " kind " x = 1 [default = " value "]; }"
#define CHANGED "p.M.x has a default that protoc-c would change"
#define TAKEN "in.proto in.tfpb.c in.tfpb.h"

static const struct {
    const char *schema;
    const char *option;
    const char *expected;
} schemas[] = {
    {PROTO2 "message M { optional group G = 1 {} }", "",
     "in.proto: p.M.g is a group, which tfpb does not support"},
    {PROTO2 "message M { required int32 a = 1; }", "", TAKEN},
    {PROTO2 "message M { extensions 5; } extend M { optional int32 e = 5; }", "",
     "p.e is an extension"},
    {PROTO3 "message M { int32 base = 1; }", "", "p.M.base collides with another member"},
    {PROTO3 "message M { repeated int32 x = 1; int32 n_x = 2; }", "", "p.M.n_x collides with"},
    {PROTO2 "message M { optional bool has_x = 1; optional int32 x = 2; }", "",
     "p.M.has_x collides with"},
    {PROTO2 "message M { optional int32 x = 1; optional int32 X = 2; }", "", "p.M.x collides with"},
    {PROTO3 "message M { int32 restrict = 1; }", "", "p.M.restrict is a C keyword"},
    {DEFAULT("float", "3.1415927"), "", CHANGED},
    {DEFAULT("double", "1.7976931348623157e308"), "", CHANGED},
    {DEFAULT("double", "-0.0"), "", CHANGED},
    {DEFAULT("float", "inf"), "", CHANGED},
    {DEFAULT("double", "nan"), "", CHANGED},
    {DEFAULT("float", "0.999"), "", TAKEN},
    {DEFAULT("double", "3.14159265358979"), "", TAKEN},
    {PROTO3 DESCRIPTOR "message M { google.protobuf.FileDescriptorSet s = 1; }", "",
     "p.M.s has a type from descriptor.proto"},
    {PROTO2 DESCRIPTOR "message M { optional google.protobuf.FieldOptions.CType t = 1; }", "",
     "p.M.t has a type from descriptor.proto"},
    {PROTO3 DESCRIPTOR "import \"google/protobuf/field_mask.proto\";"
                       "message M { google.protobuf.FieldMask m = 1; }",
     "", TAKEN},
    {PROTO3 "import \"IN.proto\";", "", "in.proto and IN.proto get the same name in C"},
    {PROTO3 "import \"protobuf-c/protobuf-c.proto\";", "",
     "has options that change protoc-c's structs"},
    {PROTO3 "message M { int32 a = 1 [json_name = '\"']; }", "",
     "p.M.a has a json_name with a quote"},
    {DEFAULT("float", "inf"), "structs:", "in.pb-c.c in.pb-c.h " TAKEN},
    {DEFAULT("string", "'a\\0b'"), "", "p.M.x has a default with a NUL"},
    {PROTO3, "quick:", "unknown option \"quick\""},
    {PROTO3, "registry=a/b-c:", "registry=a/b-c: the name must be an identifier in C"},
    {PROTO3 "message M { int32 linux = 1; }", "", "p.M.linux is a C keyword or macro"},
    {PROTO3 DESCRIPTOR, "", "note: google/protobuf/descriptor.proto is imported"},
    {PROTO3, "registry=_Bool:", "must be an identifier"},
    {PROTO3, "registry=int:", "must be an identifier"},
    {PROTO3 "message M {}", "fast=N:", "fast=N: no message type \"N\""},
    {PROTO3 "message M {}", "compact,fast=M:", TAKEN},
    {PROTO3 "import \"google/protobuf/api.proto\";", "",
     "note: google/protobuf/api.proto is imported, and libtfpb does not hold it"},
    {PROTO3 DESCRIPTOR "extend google.protobuf.FieldOptions { string unit = 50000; }"
                       "message M { int32 a = 1 [(unit) = \"ms\", json_name = \"a?\"]; }",
     "registry=all:", "all.c in.proto in.tfpb.c in.tfpb.h"},
};

/* The shell is the point here: these are the commands that a user types. */
static const char *output_of(const char *command) {
    FILE *pipe = popen(command, "r"); // NOLINT(cert-env33-c)
    ck_assert_ptr_nonnull(pipe);
    ProtobufCBinaryData output = tfpb_input_read_all(arena, tfpb_file_input(pipe), NULL);
    pclose(pipe);
    return (const char *)output.data;
}

#define PLUGIN "$RUN ${PROGRAM_DIR:-" BUILD_DIR "}/protoc-gen-tfpb"

/* Makes $d/out, and a script through which protoc can run the plugin under an emulator. */
#define IN_A_FOLDER                                                                                \
    "d=$(mktemp -d) && mkdir $d/out && printf '#!/bin/sh\\nexec " PLUGIN "\\n' >$d/plugin &&"      \
    "chmod +x $d/plugin &&"
#define WITH_PLUGIN " --plugin=protoc-gen-tfpb=$d/plugin "

START_TEST(schemas_are_taken_or_refused_by_name) {
    setenv("SCHEMA", schemas[_i].schema, 1);
    setenv("OPTION", schemas[_i].option, 1);
    const char *output = output_of(
        IN_A_FOLDER
        "printf %s \"$SCHEMA\" >$d/out/in.proto &&"
        "echo 'syntax = \"proto3\";' >$d/IN.proto &&"
        "protoc -I$d/out -I$d -I$(pkg-config --variable=includedir libprotobuf-c)" WITH_PLUGIN
        "--tfpb_out=$OPTION$d/out in.proto 2>&1;"
        "echo $(ls $d/out); rm -r $d");
    ck_assert_msg(strstr(output, schemas[_i].expected), "%s", output);
}
END_TEST

/* protoc-c needs descriptor.proto beside a file that declares options, and we do not. */
START_TEST(descriptor_proto_is_passed_over) {
    const char *output = output_of(IN_A_FOLDER "protoc -Itests/data/schemas" WITH_PLUGIN
                                               "--tfpb_out=registry=all:$d/out defaults.proto"
                                               "  google/protobuf/descriptor.proto 2>&1; echo $(ls "
                                               "$d/out) $(grep -c extern $d/out/all.c); rm -r $d");
    ck_assert_str_eq(output, "all.c defaults.tfpb.c defaults.tfpb.h 1\n");
}
END_TEST

START_TEST(it_explains_itself_when_run_by_hand) {
    ck_assert_str_eq(output_of(PLUGIN " --version"), "protoc-gen-tfpb " TFPB_VERSION "\n");
    ck_assert_ptr_nonnull(strstr(output_of(PLUGIN " --help"), "Usage: protoc"));
    ck_assert_str_eq(output_of(PLUGIN " --what 2>/dev/null; echo $?"), "2\n");
    ck_assert_ptr_nonnull(
        strstr(output_of("echo nonsense | " PLUGIN " --stage 2>&1"), "cannot read"));
}
END_TEST

START_TEST(staging_leaves_a_oneof_and_no_flag) {
    const char *output = output_of(
        "protoc -Itests/data/schemas -o/dev/stdout kinds.proto | " PLUGIN " --stage |"
        "protoc --decode=google.protobuf.FileDescriptorSet google/protobuf/descriptor.proto");
    ck_assert_ptr_nonnull(strstr(output, "name: \"_maybe\""));
    ck_assert_ptr_null(strstr(output, "proto3_optional"));
}
END_TEST

START_TEST(structs_keep_the_comments_and_need_protoc_c) {
    ck_assert_str_eq(output_of(IN_A_FOLDER
                               "protoc -Itests/data/schemas" WITH_PLUGIN
                               "--tfpb_out=structs:$d/out kinds.proto &&"
                               "grep -c 'Names that collide' $d/out/kinds.pb-c.h; rm -r $d"),
                     "1\n");
    const char *output = output_of(
        IN_A_FOLDER "printf '#!/bin/sh\\nexit 1' >$d/protoc-gen-c && chmod +x $d/protoc-gen-c &&"
                    "PATH=$d:$PATH protoc -Itests/data/schemas" WITH_PLUGIN
                    "--tfpb_out=structs:$d/out kinds.proto 2>&1; rm -r $d");
    ck_assert_msg(strstr(output, "runs protoc-gen-c, which failed or is not on PATH"), "%s",
                  output);
}
END_TEST

START_TEST(it_writes_what_the_build_used) {
    const char *output = output_of(
        IN_A_FOLDER
        "protoc -Itests/data/schemas -Iproto" WITH_PLUGIN "--tfpb_out=$d kinds.proto"
        "  defaults.proto tensorflow/core/protobuf/config.proto google/protobuf/any.proto &&"
        "cmp $d/kinds.tfpb.h " GEN_DIR "/kinds/kinds.tfpb.h &&"
        "cmp $d/defaults.tfpb.c " GEN_DIR "/kinds/defaults.tfpb.c && echo same; rm -r $d");
    ck_assert_str_eq(output, "same\n");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("plugin");
    TCase *tests = add_case(suite, "plugin");
    tcase_add_test(tests, it_explains_itself_when_run_by_hand);
    tcase_add_test(tests, descriptor_proto_is_passed_over);
    tcase_add_test(tests, staging_leaves_a_oneof_and_no_flag);
    tcase_add_test(tests, structs_keep_the_comments_and_need_protoc_c);
    tcase_add_test(tests, it_writes_what_the_build_used);
    tcase_add_loop_test(tests, schemas_are_taken_or_refused_by_name, 0, LENGTH_OF(schemas));
    return suite;
}
