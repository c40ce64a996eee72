/* A call that fails to build something marks the message, and every writer then refuses it. */
#include <kinds/kinds.tfpb.h>
#include <tensorflow/core/framework/graph.tfpb.h>

#include "support/memory_stream.h"
#include "support/test.h"

static void expect_refused(const tfpb_type *type, const void *message, tfpb_code code,
                           const char *text) {
    uint8_t space[512];
    memory_sink sink = {space, sizeof space, 0};
    tfpb_error errors[9];
    ck_assert(!tfpb_serialize(arena, type, message, NULL, &errors[0]).data);
    ck_assert(!tfpb_serialize_canonical(arena, type, message, &errors[1]).data);
    ck_assert(!tfpb_serialize_to(NULL, type, message, space, sizeof space, NULL, NULL, &errors[2]));
    ck_assert(!tfpb_write(NULL, type, message, memory_sink_output(&sink), NULL, &errors[3]));
    ck_assert(!tfpb_to_text(arena, type, message, NULL, &errors[4]));
    ck_assert(!tfpb_to_json(arena, type, message, NULL, &errors[5]));
    ck_assert(!tfpb_clone(arena, type, message, NULL, &errors[6]));
    ck_assert(!tfpb_heap_copy(NULL, type, message, NULL, &errors[7]));
    ck_assert(!tfpb_check_complete(type, message, &errors[8]));
    for (size_t i = 0; i < LENGTH_OF(errors); i++) {
        ck_assert_msg(errors[i].code == code && strcmp(errors[i].message, text) == 0,
                      "writer %zu: %s", i, errors[i].message);
    }
}

START_TEST(a_bad_index_in_a_chain) {
    Tensorflow__GraphDef *graph = parse_text(&tensorflow__graph_def__type, "node { name: 'a' }");
    tensorflow__node_def__set_op(arena, tensorflow__graph_def__mut_node(arena, graph, 1), "Relu");
    tensorflow__graph_def__set_versions(arena, graph, NULL);
    expect_refused(&tensorflow__graph_def__type, graph, TFPB_ERROR_ARGUMENT,
                   "node: a call failed to build this: the index is past the end of the list");
    ck_assert(tensorflow__graph_def__forget_failures(graph));
    ck_assert_str_eq(canonical_hex(&tensorflow__graph_def__type, graph), "0a030a0161");
}
END_TEST

START_TEST(a_null_value_deep_down) {
    Tensorflow__GraphDef *graph = parse_text(&tensorflow__graph_def__type, "node {} node {}");
    tensorflow__attr_value__set_tensor(
        arena, tensorflow__node_def__mut_attr(arena, graph->node[1], "value"), NULL);
    expect_refused(&tensorflow__graph_def__type, graph, TFPB_ERROR_ARGUMENT,
                   "node[1].attr[\"value\"].tensor: a call failed to build this: the "
                   "tensorflow.TensorProto is NULL");
}
END_TEST

START_TEST(the_cause_follows_a_copy_into_another_message) {
    Kinds__Maps *inner = kinds__maps__new(arena);
    Kinds__Maps *outer = kinds__maps__new(arena);
    kinds__maps__put_by_u64(arena, inner, 1, NULL, 5);
    ck_assert(!kinds__maps__put_by_i64(arena, outer, 1, inner));
    expect_refused(&kinds__maps__type, outer, TFPB_ERROR_ARGUMENT,
                   "by_i64: a call failed to build this: by_u64: a call failed to build this: the "
                   "data is NULL");
    Kinds__Maps *merged = kinds__maps__new(arena);
    Kinds__Maps *filled = kinds__maps__new(arena);
    ck_assert(!kinds__maps__merge(arena, merged, inner) &&
              !kinds__maps__put_all_by_u64(arena, filled, inner));
    ck_assert(!tfpb_check_complete(&kinds__maps__type, merged, NULL) &&
              !tfpb_check_complete(&kinds__maps__type, filled, NULL));
}
END_TEST

/* 0801 is known, and f80101 is the unknown field 31. */
START_TEST(a_mark_and_unknown_fields_live_together) {
    Kinds__Lists *m = parse_hex(&kinds__lists__type, _i ? "f80101" : "");
    ck_assert(!kinds__lists__set_i32(m, 0, 1));
    ck_assert(kinds__lists__merge_from_bytes(arena, m, "\xf8\x01\x02", 3, NULL));
    uint8_t packed[16];
    const char *expected = _i ? "f80101f80102" : "f80102";
    ck_assert_str_eq(to_hex((ProtobufCBinaryData){kinds__lists__pack(m, packed), packed}),
                     expected);
    ck_assert(kinds__lists__equal(m, parse_hex(&kinds__lists__type, expected)));
    const char *text = "i32: a call failed to build this: the index is past the end of the list";
    expect_refused(&kinds__lists__type, m, TFPB_ERROR_ARGUMENT, text);
    Kinds__Lists *other = kinds__lists__new(arena);
    ck_assert(tfpb_unknown_merge(arena, other, m));
    ck_assert_str_eq(canonical_hex(&kinds__lists__type, other), expected);
    ck_assert(tfpb_unknown_discard(&kinds__lists__type, m, NULL, NULL));
    expect_refused(&kinds__lists__type, m, TFPB_ERROR_ARGUMENT, text);
}
END_TEST

static Tensorflow__GraphDef *build_graph(tfpb_arena *home) {
    Tensorflow__GraphDef *graph = tensorflow__graph_def__new(home);
    for (int i = 0; i < 6; i++) {
        Tensorflow__NodeDef *node = tensorflow__graph_def__add_node(home, graph);
        tensorflow__node_def__set_name(home, node, "a long enough name");
        tensorflow__node_def__add_many_input(home, node, (const char *[]){"x", "y"}, 2);
        Tensorflow__AttrValue *value = tensorflow__node_def__mut_attr(home, node, "strides");
        tensorflow__attr_value__list_value__add_i(home,
                                                  tensorflow__attr_value__mut_list(home, value), i);
        tensorflow__node_def__put_attr(home, node, "copy", value);
        tensorflow__node_def__merge(home, node, node);
    }
    return graph;
}

START_TEST(whatever_runs_out_no_other_arena_writes_it) {
    const tfpb_type *type = &tensorflow__graph_def__type;
    const char *whole = canonical_hex(type, build_graph(arena));
    bool fits = false;
    for (size_t limit = 512; !fits; limit += 8) {
        tfpb_arena *home = tfpb_arena_new_with(&(tfpb_arena_options){.limit = limit});
        Tensorflow__GraphDef *graph = build_graph(home);
        tfpb_error error;
        ProtobufCBinaryData bytes = tfpb_serialize_canonical(arena, type, graph, &error);
        fits = tfpb_arena_ok(home);
        ck_assert_msg(fits ? strcmp(to_hex(bytes), whole) == 0
                           : !bytes.data && error.code == TFPB_ERROR_MEMORY,
                      "limit %zu: %s", limit, error.message);
        tfpb_arena_free(home);
    }
}
END_TEST

START_TEST(calls_without_an_arena_or_a_field) {
    Kinds__Scalars on_stack;
    kinds__scalars__init(&on_stack);
    ck_assert(!kinds__scalars__set_text(NULL, &on_stack, "x"));
    expect_refused(&kinds__scalars__type, &on_stack, TFPB_ERROR_MEMORY,
                   "text: a call failed to build this: out of memory, or at the arena's limit");
    kinds__scalars__clear(&on_stack);
    ck_assert(!tfpb_set(arena, &on_stack, tfpb_find_field(&kinds__scalars__type, "typo"),
                        tfpb_int32_value(1)));
    expect_refused(
        &kinds__scalars__type, &on_stack, TFPB_ERROR_ARGUMENT,
        "a call failed to build this: the field is NULL, of another message or of another form");
}
END_TEST

START_TEST(a_function_of_your_own_can_mark) {
    Kinds__Scalars *m = kinds__scalars__new(arena);
    tfpb_error cause;
    tfpb_error_set(&cause, TFPB_ERROR_SIZE, "too many");
    ck_assert(!tfpb_mark_failure(arena, m, &cause) && !tfpb_mark_failure(arena, NULL, &cause));
    expect_refused(&kinds__scalars__type, m, TFPB_ERROR_SIZE,
                   "a call failed to build this: too many");
}
END_TEST

START_TEST(protobuf_c_can_still_free_a_marked_message) {
    Kinds__Lists *m = kinds__lists__unpack(NULL, 3, (const uint8_t *)"\x0a\x01\x07");
    ck_assert(!kinds__lists__set_i32(m, 5, 1));
    ck_assert(!tfpb_check_complete(&kinds__lists__type, m, NULL));
    kinds__lists__free_unpacked(m, NULL);
    m = kinds__lists__unpack(NULL, 0, NULL);
    ck_assert(!kinds__lists__set_i32(m, 5, 1));
    protobuf_c_message_free_unpacked(&m->base, NULL);
}
END_TEST

START_TEST(a_value_that_could_not_be_made_is_not_an_empty_one) {
    tfpb_arena *small = tfpb_arena_new_with(&(tfpb_arena_options){.limit = 1024});
    Kinds__Lists *texts = kinds__lists__new(arena);
    Kinds__Maps *maps = kinds__maps__new(arena);
    ck_assert(kinds__lists__add_text(small, texts, NULL) && strcmp(texts->text[0], "") == 0);
    ck_assert(kinds__maps__put_by_text(small, maps, NULL, 1) &&
              strcmp(maps->by_text[0]->key, "") == 0);
    const char *lost = tfpb_arena_printf(small, "%2000d", 1);
    ck_assert(!kinds__lists__add_text(small, texts, lost) &&
              !kinds__maps__put_by_text(small, maps, lost, 2));
    ck_assert(!kinds__lists__serialize(arena, texts, NULL).data &&
              !kinds__maps__serialize(arena, maps, NULL).data);
    tfpb_arena_free(small);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("message/failure");
    TCase *tests = add_case(suite, "failure");
    tcase_add_test(tests, a_bad_index_in_a_chain);
    tcase_add_test(tests, a_null_value_deep_down);
    tcase_add_test(tests, a_value_that_could_not_be_made_is_not_an_empty_one);
    tcase_add_test(tests, the_cause_follows_a_copy_into_another_message);
    tcase_add_test(tests, whatever_runs_out_no_other_arena_writes_it);
    tcase_add_test(tests, calls_without_an_arena_or_a_field);
    tcase_add_test(tests, a_function_of_your_own_can_mark);
    tcase_add_test(tests, protobuf_c_can_still_free_a_marked_message);
    tcase_add_loop_test(tests, a_mark_and_unknown_fields_live_together, 0, 2);
    return suite;
}
