/* The types expected are those that TensorFlow wrote the files as. */
#include <tfpb/detect.h>

#include "support/test.h"

static const tfpb_type *type_named(const char *name) {
    const tfpb_type *type = tfpb_find_type(&tfpb_schema, name, NULL);
    ck_assert_ptr_nonnull(type);
    return type;
}

static ProtobufCBinaryData data_file(const char *name) {
    return read_test_file(tfpb_arena_printf(arena, "tests/data/%s", name));
}

static ProtobufCBinaryData bytes_of(const char *text) {
    ck_assert_ptr_nonnull(text);
    return (ProtobufCBinaryData){strlen(text), (uint8_t *)text};
}

static tfpb_detection expect_type(const char *path, ProtobufCBinaryData content,
                                  const tfpb_detect_options *options, const char *type) {
    tfpb_detection found;
    tfpb_error error;
    ck_assert_msg(tfpb_detect(arena, path, content.data, content.len, options, &found, &error),
                  "%s: %s", type, error.message);
    ck_assert_str_eq(found.type->name, type_named(type)->name);
    return found;
}

static const char *const files[][2] = {
    {"mobilenet_v2.graph.pb", "GraphDef"},
    {"mobilenet_v2.cost_graph.pb", "CostGraphDef"},
    {"mobilenet_v2.op_performance.pb", "OpPerformanceList"},
    {"small.run_metadata.pb", "RunMetadata"},
    {"one.example.pb", "Example"},
    {"conv.node_exec_stats.pb", "NodeExecStats"},
    {"tensorflow/models/affine/saved_model.pb", "SavedModel"},
};

START_TEST(finds_the_type_by_content_in_every_format) {
    const char *name = files[_i][1];
    const tfpb_type *type = type_named(name);
    ProtobufCBinaryData bytes = data_file(files[_i][0]);
    const void *message = tfpb_parse(arena, type, bytes.data, bytes.len, NULL, NULL);
    const ProtobufCBinaryData contents[] = {
        [TFPB_FORMAT_BINARY] = bytes,
        [TFPB_FORMAT_TEXT] = bytes_of(tfpb_to_text(arena, type, message, NULL, NULL)),
        [TFPB_FORMAT_JSON] = bytes_of(tfpb_to_json(arena, type, message, NULL, NULL)),
    };
    for (tfpb_format format = TFPB_FORMAT_BINARY; format <= TFPB_FORMAT_JSON; format++) {
        tfpb_detection found = expect_type(NULL, contents[format], NULL, name);
        ck_assert(found.format == format && !found.is_doubtful);
        /* A file that is cut off keeps its type, so that the parser can say where it ends. */
        bytes = contents[format];
        bytes.len = bytes.len < 3000 ? bytes.len : 3000;
        while (format != TFPB_FORMAT_BINARY && !strchr(",\n}", bytes.data[bytes.len - 1])) {
            bytes.len--;
        }
        expect_type(NULL, bytes, NULL, name);
    }
}
END_TEST

START_TEST(goes_by_the_name_unless_the_content_rules_it_out) {
    ProtobufCBinaryData empty = {0};
    expect_type("a/model.ckpt-1.META", empty, NULL, "MetaGraphDef");
    expect_type("a\\checkpoint", empty, NULL, "CheckpointState");
    expect_type("keras_metadata.pb", empty, NULL, "SavedMetadata");
    expect_type("host.xplane.pb", empty, NULL, "XSpace");
    expect_type("events.out.tfevents.1.host", empty, NULL, "Event");
    ck_assert(!tfpb_detect(arena, "a.meta/b", NULL, 0, NULL, NULL, NULL));
    expect_type("saved_model.pb", data_file("mobilenet_v2.graph.pb"), NULL, "GraphDef");
}
END_TEST

START_TEST(names_two_types_that_fit_equally) {
    const char *text = "node { name: 'a' }";
    tfpb_detection found;
    tfpb_error error;
    ck_assert(!tfpb_detect(NULL, NULL, text, strlen(text), NULL, &found, &error));
    ck_assert(error.code == TFPB_ERROR_NOT_FOUND && found.format == TFPB_FORMAT_TEXT &&
              !found.type);
    ck_assert_str_eq(error.message,
                     "it fits tensorflow.GraphDef and tensorflow.CostGraphDef equally");
    const tfpb_type *likely = type_named("CostGraphDef");
    tfpb_detect_options options = {.likely_types = &likely, .likely_type_count = 1};
    expect_type(NULL, bytes_of(text), &options, "CostGraphDef");
}
END_TEST

START_TEST(keeps_the_type_of_text_with_a_slip) {
    ck_assert(
        expect_type(NULL, bytes_of("node { op: 'A' nmae: 'a' }"), NULL, "GraphDef").is_doubtful);
}
END_TEST

START_TEST(takes_printable_binary_for_binary) {
    tfpb_detect_options options = {.type = type_named("NodeDef")};
    ProtobufCBinaryData node = bytes_of("\n\nabc:123456");
    ck_assert_int_eq(expect_type(NULL, node, &options, "NodeDef").format, TFPB_FORMAT_BINARY);
}
END_TEST

START_TEST(tells_examples_from_sequences) {
    const tfpb_type *type = type_named("SequenceExample");
    const void *sequence = parse_text(
        type, "context { feature { key: 'a' value { int64_list { value: 1 } } } } feature_lists {"
              " feature_list { key: 'b' value { feature { float_list { value: 1 } } } } }");
    expect_type(NULL, tfpb_serialize(arena, type, sequence, NULL, NULL), NULL, "SequenceExample");
}
END_TEST

START_TEST(says_what_is_no_message) {
    const struct {
        ProtobufCBinaryData content;
        tfpb_format format;
        const char *words;
    } rows[] = {
        {data_file("records/examples.zlib"), TFPB_FORMAT_RECORDS, "TFRecord"},
        {data_file("tensorflow/models/affine/variables/variables.index"), TFPB_FORMAT_CHECKPOINT,
         "index"},
        {from_hex("6e006f00640065002000"), TFPB_FORMAT_FOREIGN, "UTF-16"},
        {bytes_of("404 Not Found"), TFPB_FORMAT_FOREIGN, "text"},
    };
    for (size_t i = 0; i < LENGTH_OF(rows); i++) {
        tfpb_detection found;
        tfpb_error error;
        ck_assert(!tfpb_detect(arena, NULL, rows[i].content.data, rows[i].content.len, NULL, &found,
                               &error));
        ck_assert(error.code == TFPB_ERROR_TYPE && found.format == rows[i].format);
        ck_assert_ptr_nonnull(strstr(error.message, rows[i].words));
    }
}
END_TEST

START_TEST(a_name_promises_a_format) {
    ck_assert_int_eq(tfpb_format_of_name("a.json/b.PB"), TFPB_FORMAT_BINARY);
    ck_assert_int_eq(tfpb_format_of_name("a.pb.txtpb"), TFPB_FORMAT_TEXT);
    ck_assert_int_eq(tfpb_format_of_name("a.tfrecords.gz"), TFPB_FORMAT_RECORDS);
    ck_assert(!tfpb_format_of_name("a.pb/b") && !tfpb_format_of_name(NULL));
}
END_TEST

START_TEST(is_never_sure_of_noise) {
    uint32_t state = 1;
    for (int round = 0; round < 2000; round++) {
        uint8_t noise[200];
        for (size_t i = 0; i < sizeof noise; i++) {
            state = state * 1664525 + 1013904223;
            noise[i] = (uint8_t)(state >> 24);
        }
        tfpb_detection found;
        ck_assert(!tfpb_detect(arena, NULL, noise, sizeof noise, NULL, &found, NULL) ||
                  found.is_doubtful);
    }
}
END_TEST

START_TEST(fails_for_bad_arguments_and_for_memory) {
    tfpb_error error;
    ck_assert(!tfpb_detect(arena, NULL, NULL, 1, NULL, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_ARGUMENT);
    tfpb_detect_options options = {.format = TFPB_FORMAT_RECORDS};
    ck_assert(!tfpb_detect(arena, NULL, "", 0, &options, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_ARGUMENT);
    ProtobufCBinaryData text = data_file("tensorflow/models/mixed/saved_model.pbtxt");
    tfpb_arena *small = tfpb_arena_new_with(&(tfpb_arena_options){.limit = 4096});
    ck_assert(!tfpb_detect(small, NULL, text.data, text.len, NULL, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_MEMORY);
    tfpb_arena_free(small);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("detect");
    TCase *tests = add_case(suite, "detect");
    tcase_add_loop_test(tests, finds_the_type_by_content_in_every_format, 0, LENGTH_OF(files));
    tcase_add_test(tests, goes_by_the_name_unless_the_content_rules_it_out);
    tcase_add_test(tests, names_two_types_that_fit_equally);
    tcase_add_test(tests, keeps_the_type_of_text_with_a_slip);
    tcase_add_test(tests, takes_printable_binary_for_binary);
    tcase_add_test(tests, tells_examples_from_sequences);
    tcase_add_test(tests, says_what_is_no_message);
    tcase_add_test(tests, is_never_sure_of_noise);
    tcase_add_test(tests, fails_for_bad_arguments_and_for_memory);
    tcase_add_test(tests, a_name_promises_a_format);
    return suite;
}
