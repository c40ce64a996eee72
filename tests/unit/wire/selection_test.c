/* Parsing only some fields. */
#include <tensorflow/core/framework/graph.tfpb.h>

#include "support/test.h"

#define GRAPH (&tensorflow__graph_def__type)
#define WHOLE                                                                                      \
    "node { name: 'a' op: 'Const' attr { key: 'v' value { tensor { dtype: DT_FLOAT float_val: 1 "  \
    "} } } "                                                                                       \
    "attr { key: 'n' value { i: 2 } } } node { op: 'NoOp' input: 'a' } versions { producer: 3 }"

static tfpb_error error;

static Tensorflow__GraphDef *parse_some(ProtobufCBinaryData bytes, const char *first,
                                        const char *second) {
    tfpb_parse_options options = {.fields = (const char *[]){first, second},
                                  .field_count = second ? 2 : 1};
    return tfpb_parse(arena, GRAPH, bytes.data, bytes.len, &options, &error);
}

static ProtobufCBinaryData whole_bytes(void) {
    return tfpb_serialize(arena, GRAPH, parse_text(GRAPH, WHOLE), NULL, NULL);
}

static const struct {
    const char *paths[2];
    const char *expected;
} selections[] = {
    {{"versions"}, "versions { producer: 3 }"},
    {{"node.op", "node.input"}, "node { op: 'Const' } node { op: 'NoOp' input: 'a' }"},
    {{"node.attr.tensor.dtype"},
     "node { attr { key: 'v' value { tensor { dtype: DT_FLOAT } } } attr { key: 'n' value {} } } "
     "node {}"},
    {{"versions", "versions.min_consumer"}, "versions { producer: 3 }"},
    {{"versions.min_consumer", "versions"}, "versions { producer: 3 }"},
};

START_TEST(keeps_what_was_asked_for) {
    const void *graph = parse_some(whole_bytes(), selections[_i].paths[0], selections[_i].paths[1]);
    ck_assert(tfpb_equal(GRAPH, graph, parse_text(GRAPH, selections[_i].expected), NULL, NULL));
}
END_TEST

START_TEST(only_whole_parts_can_be_written) {
    Tensorflow__GraphDef *graph = parse_some(whole_bytes(), "versions", "node.op");
    ck_assert(tensorflow__graph_def__forget_failures(graph));
    ck_assert(!tensorflow__graph_def__serialize(arena, graph, &error).data &&
              error.code == TFPB_ERROR_LOSSY);
    ck_assert_str_eq(error.message, "only some fields of this message were parsed");
    ck_assert(!tensorflow__node_def__clone(arena, graph->node[0]) &&
              !tensorflow__node_def__to_json(arena, graph->node[0], NULL));
    ck_assert_str_eq(canonical_hex(&tensorflow__version_def__type, graph->versions), "0803");
}
END_TEST

START_TEST(what_is_skipped_is_not_read) {
    ck_assert_ptr_nonnull(parse_some(from_hex("0a02ffff22020803"), "versions", NULL));
    ck_assert_ptr_null(parse_some(from_hex("0a002202080322"), "versions", NULL));
    ck_assert_int_eq(error.code, TFPB_ERROR_TRUNCATED);
    ck_assert_ptr_null(parse_some(from_hex("0a000a031201ff"), "node.op", NULL));
    ck_assert_str_eq(error.message, "byte 4: node[1].op: the string is not valid UTF-8");
}
END_TEST

/* The attr "k" is first the int 2 and then the bool true. */
START_TEST(a_skipped_member_still_ends_the_one_before) {
    const Tensorflow__GraphDef *graph =
        parse_some(from_hex("0a0b2a090a016b120418022801"), "node.attr.i", NULL);
    ck_assert(!tensorflow__attr_value__has_i(tensorflow__node_def__get_attr(graph->node[0], "k")));
}
END_TEST

START_TEST(a_wrong_path_is_named) {
    ck_assert_ptr_null(parse_some(whole_bytes(), "node.opp", NULL));
    ck_assert_str_eq(error.message,
                     "in the path \"node.opp\", tensorflow.NodeDef has no field \"opp\"");
    ck_assert_ptr_null(parse_some(whole_bytes(), "node.op.x", NULL));
    ck_assert_int_eq(error.code, TFPB_ERROR_NOT_FOUND);
    tfpb_parse_options options = {.fields = (const char *[]){"node"}, .field_count = 1};
    ck_assert(
        !tfpb_merge_from_bytes(arena, GRAPH, tfpb_new(arena, GRAPH), "", 0, &options, &error));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("wire/selection");
    TCase *tests = add_case(suite, "selection");
    tcase_add_test(tests, only_whole_parts_can_be_written);
    tcase_add_test(tests, what_is_skipped_is_not_read);
    tcase_add_test(tests, a_skipped_member_still_ends_the_one_before);
    tcase_add_test(tests, a_wrong_path_is_named);
    tcase_add_loop_test(tests, keeps_what_was_asked_for, 0, LENGTH_OF(selections));
    return suite;
}
