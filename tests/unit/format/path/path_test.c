#include <tensorflow/core/framework/graph.tfpb.h>

#include "support/memory_stream.h"
#include "support/tested_types.h"
#include "unit/format/formats.h"

#define GRAPH (&tensorflow__graph_def__type)

static const char graph_text[] =
    "node { name: 'a/b' op: 'A' input: ['x', 'y', 'z'] attr { key: 'T' value { i: 7 } } }"
    "node { name: '3' attr { key: ']\"=' value { s: '\\377' } } } node { name: 'c' } node { name: "
    "'c' }"
    "library { function { signature { name: 'f' } } }";

static const char *text_at(const tfpb_type *type, const void *message, const char *path) {
    uint8_t memory[4096];
    memory_sink sink = {.data = memory, .capacity = sizeof memory};
    tfpb_text_write_options options = {.one_line = true, .max_list_size = 3};
    tfpb_error error;
    ck_assert_msg(tfpb_path_write_text(NULL, type, message, path, memory_sink_output(&sink),
                                       &options, &error),
                  "%s", error.message);
    return tfpb_arena_copy(arena, memory, sink.size);
}

static const char *const values[][2] = {
    {"node[0].op", "\"A\"\n"},
    {".node[a/b].attr[T].i", "7\n"},
    {"node[\"a/b\"].attr['T']", "i: 7\n"},
    {"node['3'].attr[\"]\\\"=\"].s", "\"\\377\"\n"},
    {"node[3].name", "\"c\"\n"},
    {"node[0].input[-1]", "\"z\"\n"},
    {"node[0].input", "\"x\" \"y\" \"z\"\n"},
    {"node[0].attr", "attr { key: \"T\" value { i: 7 } }\n"},
    {"node[2].attr", ""},
    {"library.function[f]", "signature { name: \"f\" }\n"},
    {"versions.minConsumer", "0\n"},
};

START_TEST(writes_the_value_at_a_path) {
    ck_assert_str_eq(text_at(GRAPH, parse_text(GRAPH, graph_text), values[_i][0]), values[_i][1]);
    ck_assert_uint_eq(tfpb_path_length(tfpb_arena_printf(arena, "%s=[1]", values[_i][0])),
                      strlen(values[_i][0]));
}
END_TEST

START_TEST(names_the_fields_that_a_path_needs) {
    ProtobufCBinaryData bytes =
        tfpb_serialize(arena, GRAPH, parse_text(GRAPH, graph_text), NULL, NULL);
    tfpb_parse_options options = {0};
    options.fields = tfpb_path_fields(arena, GRAPH, values[_i][0], &options.field_count, NULL);
    const Tensorflow__GraphDef *part =
        tfpb_parse(arena, GRAPH, bytes.data, bytes.len, &options, NULL);
    ck_assert_str_eq(text_at(GRAPH, part, values[_i][0]), values[_i][1]);
    ck_assert(!part->library || part->n_node == 0);
}
END_TEST

START_TEST(gives_values_as_they_are_held) {
    const Tensorflow__GraphDef *graph = parse_text(GRAPH, graph_text);
    tfpb_path_target found;
    ck_assert(tfpb_path_get(GRAPH, graph, "node[0].attr[T].i", &found, NULL));
    ck_assert(found.is_set && found.value.int64 == 7 && found.field->kind == PROTOBUF_C_TYPE_INT64);
    ck_assert(tfpb_path_get(GRAPH, graph, "node[0].attr[T].f", &found, NULL) && !found.is_set);
    ck_assert(tfpb_path_get(GRAPH, graph, "node[0].input", &found, NULL));
    ck_assert(found.is_list_or_map && found.holder == graph->node[0] && !found.message_type);
    ck_assert(tfpb_path_get(GRAPH, graph, "", &found, NULL));
    ck_assert(found.value.message == graph && found.message_type == GRAPH);
    ck_assert_str_eq(text_at(LISTS, parse_text(LISTS, "i32: [1, 2, 3, 4, 5]"), "i32"),
                     "1 2 3 ... (2 more)\n");
}
END_TEST

static const fault bad_paths[] = {
    {GRAPH, "versions.prodcer", TFPB_ERROR_NOT_FOUND,
     "versions: no field \"prodcer\" in tensorflow.VersionDef; it has producer, min_consumer, "
     "bad_consumers"},
    {GRAPH, "node[5].op", TFPB_ERROR_NOT_FOUND, "node[5]: no such index; there are 4"},
    {GRAPH, "node[4].op", TFPB_ERROR_NOT_FOUND, "node[4]: no such index; there are 4"},
    {GRAPH, "node[-5]", TFPB_ERROR_NOT_FOUND, "node[-5]: no such index; there are 4"},
    {GRAPH, "node[b].op", TFPB_ERROR_NOT_FOUND, "node[b]: no element has that name"},
    {GRAPH, "node[c]", TFPB_ERROR_NOT_FOUND,
     "node[c]: node[2] and node[3] both have that name; pick one by index"},
    {GRAPH, "node.op", TFPB_ERROR_TYPE, "node: it has many values; pick one, as in node[0]"},
    {GRAPH, "version.a", TFPB_ERROR_TYPE, "version: it is not a message, so it has no fields"},
    {GRAPH, "versions[0]", TFPB_ERROR_TYPE,
     "versions[0]: \"versions\" is neither a list nor a map"},
    {GRAPH, "node[0].input[x]", TFPB_ERROR_TYPE,
     "node[0].input[x]: expected an index, since the elements have no names"},
    {GRAPH, "node[0", TFPB_ERROR_MALFORMED, "node: expected \"]\" at the end"},
    {GRAPH, "node[]", TFPB_ERROR_MALFORMED, "node[]: nothing is between the brackets"},
    {GRAPH, "node[0]op", TFPB_ERROR_MALFORMED, "node[0]: expected \".\", found op"},
    {GRAPH, "versions.", TFPB_ERROR_MALFORMED, "versions: expected a field name at the end"},
    {GRAPH, "99", TFPB_ERROR_MALFORMED, "99: expected an index in brackets at the end"},
    {MAPS, "by_s32[a]", TFPB_ERROR_MALFORMED,
     "by_s32[a]: expected an integer for \"key\", found \"a\""},
};

static void expect_error(bool succeeded, const tfpb_error *error, const fault *row) {
    ck_assert(!succeeded);
    ck_assert_str_eq(error->message, row->message);
    ck_assert_int_eq(error->code, row->code);
}

START_TEST(says_what_is_wrong_with_a_path) {
    const fault *row = &bad_paths[_i];
    void *message = parse_text(row->type, row->type == GRAPH ? graph_text : "");
    tfpb_error error;
    expect_error(tfpb_path_get(row->type, message, row->text, NULL, &error), &error, row);
    expect_error(tfpb_path_clear(arena, row->type, message, row->text, &error), &error, row);
    ck_assert(!tfpb_path_set_text(arena, row->type, message, row->text, "", NULL, NULL));
}
END_TEST

/* A NULL value clears. */
static const struct {
    const tfpb_type *type;
    const char *before;
    const char *path;
    const char *value;
    const char *after;
} edits[] = {
    {SCALARS, "i32: 1 flag: true", "flag", "false", "i32: 1"},
    {SCALARS, "", "child.child.maybe", "0", "child { child { maybe: 0 } }"},
    {SCALARS, "child { i32: 1 }", "child", "color: RED # note", "child { color: RED }"},
    {SCALARS, "", "text", "a \"b\"\\n\n", "text: 'a \"b\"\\\\n\\n'"},
    {SCALARS, "", "data", "'\\0' 'a'", "data: '\\0a'"},
    {SCALARS, "i32: 1", "child.i32", NULL, "i32: 1"},
    {SCALARS, "child {}", "child", NULL, ""},
    {LISTS, "i32: [1, 2]", "i32[2]", "3", "i32: [1, 2, 3]"},
    {LISTS, "i32: [1, 2]", "i32[-2]", NULL, "i32: 2"},
    {LISTS, "text: 'a'", "text", "['b', 'c']", "text: ['b', 'c']"},
    {LISTS, "child {}", "child", "[]", ""},
    {MAPS, "", "by_i64[-1].by_flag[true]", "RED",
     "by_i64 { key: -1 value { by_flag { key: true value: RED } } }"},
    {MAPS, "by_text { key: 'a' }", "by_text", "{ key: 'b' }", "by_text { key: 'b' }"},
    {MAPS, "by_text { key: 'a' }", "by_text[a]", NULL, ""},
    {GRAPH, "node { name: 'a' }", "node[b]", "{ name: 'b' }",
     "node [{ name: 'a' }, { name: 'b' }]"},
    {GRAPH, "node { name: 'a' attr { key: 'k' value { i: 1 } } }", "node[a].attr[k].b", "false",
     "node { name: 'a' attr { key: 'k' value { b: false } } }"},
};

START_TEST(changes_the_value_at_a_path) {
    const tfpb_type *type = edits[_i].type;
    void *message = parse_text(type, edits[_i].before);
    tfpb_error error;
    bool is_done = edits[_i].value ? tfpb_path_set_text(arena, type, message, edits[_i].path,
                                                        edits[_i].value, NULL, &error)
                                   : tfpb_path_clear(arena, type, message, edits[_i].path, &error);
    ck_assert_msg(is_done, "%s", error.message);
    ck_assert_str_eq(canonical_hex(type, message),
                     canonical_hex(type, parse_text(type, edits[_i].after)));
}
END_TEST

START_TEST(changes_nothing_for_a_bad_value) {
    static const char *const rows[][3] = {
        {"versions.producer", "x",
         "versions.producer: expected an integer for \"producer\", found \"x\""},
        {"versions.producer", "1 min_consumer: 2",
         "versions.producer: no field \"min_consumer\" in tensorflow.VersionDef"},
        {"versions.bad_consumers[0]", "[1, 2]", "versions.bad_consumers[0]: expected one value"},
        {"node[a]", "op: 'A'", "node[a]: no element has that name, nor has the new one"},
        {"versions.9[0]", "{ 1: 1 }",
         "versions.9[0]: an unknown field takes a number, or its bytes in quotes"},
        {"", "", "the path names no field"},
    };
    Tensorflow__GraphDef *graph = tensorflow__graph_def__new(arena);
    tfpb_error error;
    ck_assert(!tfpb_path_set_text(arena, GRAPH, graph, rows[_i][0], rows[_i][1], NULL, &error));
    ck_assert_str_eq(error.message, rows[_i][2]);
    ck_assert(!graph->versions && graph->n_node == 0);
    ck_assert_ptr_null(tfpb_serialize(arena, GRAPH, graph, NULL, &error).data);
    ck_assert_ptr_nonnull(strstr(error.message, rows[_i][2]));
}
END_TEST

START_TEST(sets_a_value_of_c) {
    Kinds__Lists *lists = kinds__lists__new(arena);
    ck_assert(tfpb_path_set(arena, LISTS, lists, "child[0]",
                            tfpb_message_value(SCALARS->default_instance), NULL));
    ck_assert(tfpb_path_set(arena, LISTS, lists, "child[0].i64", tfpb_int64_value(-1), NULL));
    ck_assert_int_eq(lists->child[0]->i64, -1);
    tfpb_error error;
    ck_assert(!tfpb_path_set(arena, LISTS, lists, "i32", tfpb_int32_value(1), &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_TYPE);
    ck_assert(!tfpb_path_set(arena, LISTS, lists, "child[0]", tfpb_message_value(lists), &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_ARGUMENT);
    ck_assert(!tfpb_path_set(arena, LISTS, lists, NULL, tfpb_int32_value(1), &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_ARGUMENT);
}
END_TEST

START_TEST(reaches_unknown_fields) {
    /* 100: 1, 101: 2, 100: 3 */
    void *message = parse_hex(SCALARS, "a00601a80602a00603");
    ck_assert_str_eq(text_at(SCALARS, message, "100[1]"), "3\n");
    ck_assert(tfpb_path_set_text(arena, SCALARS, message, "100[0]", "'a'", NULL, NULL));
    ck_assert(tfpb_path_clear(arena, SCALARS, message, "101[0]", NULL));
    ck_assert(tfpb_path_set_text(arena, SCALARS, message, "102[0]", "0x00000001", NULL, NULL));
    ck_assert(
        tfpb_path_set_text(arena, SCALARS, message, "102[1]", "0x0000000000000002", NULL, NULL));
    ck_assert_str_eq(to_hex(tfpb_serialize(arena, SCALARS, message, NULL, NULL)),
                     "a2060161a00603b50601000000b1060200000000000000");
}
END_TEST

START_TEST(keeps_a_mark_while_unknown_fields_change) {
    void *message = parse_hex(SCALARS, "a00601a80602");
    ck_assert(!tfpb_path_set_text(arena, SCALARS, message, "i32", "x", NULL, NULL));
    ck_assert(tfpb_path_set_text(arena, SCALARS, message, "100[0]", "2", NULL, NULL));
    ck_assert(tfpb_path_clear(arena, SCALARS, message, "100[0]", NULL));
    ck_assert(tfpb_path_clear(arena, SCALARS, message, "101[0]", NULL));
    ck_assert(!tfpb_check_complete(SCALARS, message, NULL));
}
END_TEST

START_TEST(running_out_of_memory_is_a_clean_error) {
    const char *path = tfpb_arena_printf(arena, "node[a].attr[%03000d].list.s", 0);
    const char *value = tfpb_arena_printf(arena, "['%03000d', 'b']", 0);
    bool is_done = false;
    for (size_t limit = 512; !is_done; limit += 256) {
        tfpb_arena *small = tfpb_arena_new_with(&(tfpb_arena_options){.limit = limit});
        void *graph = parse_text(GRAPH, "node { name: 'a' }");
        tfpb_error error;
        is_done = tfpb_path_set_text(small, GRAPH, graph, path, value, NULL, &error);
        ck_assert(is_done == tfpb_check_complete(GRAPH, graph, NULL));
        is_done = is_done && tfpb_path_fields(small, GRAPH, path, NULL, &error);
        ck_assert_int_eq(error.code, is_done ? TFPB_OK : TFPB_ERROR_MEMORY);
        tfpb_arena_free(small);
    }
}
END_TEST

START_TEST(takes_a_key_that_diff_cut_short) {
    void *message =
        parse_text(MAPS, tfpb_arena_printf(arena, "by_text {key: '%05000d' value: 7}", 0));
    const char *path =
        tfpb_diff(arena, MAPS, message, MAPS->default_instance, NULL, NULL)->items->path;
    ck_assert_str_eq(text_at(MAPS, message, path), "7\n");
    ck_assert(tfpb_path_set_text(arena, MAPS, message,
                                 tfpb_arena_printf(arena, "by_text[%05000d]", 1), "8", NULL, NULL));
    ck_assert(!tfpb_path_get(MAPS, message, path, NULL, NULL));
}
END_TEST

/* Removals go last to first, so that the indices of the others hold. */
START_TEST(applying_a_diff_makes_the_messages_equal) {
    generator random = {.state = 3, .arena = arena, .is_printable = true};
    for (size_t i = 0; tested_type(i); i++) {
        const tfpb_type *type = tested_type(i);
        void *left = random_message(&random, type);
        const void *right = random_message(&random, type);
        const tfpb_differences *found = tfpb_diff(arena, type, left, right, NULL, NULL);
        tfpb_error error;
        for (size_t j = found->count; j-- > 0;) {
            ck_assert_msg(found->items[j].right ||
                              tfpb_path_clear(arena, type, left, found->items[j].path, &error),
                          "%s", error.message);
        }
        for (size_t j = 0; j < found->count; j++) {
            const tfpb_difference *item = &found->items[j];
            ck_assert_msg(!item->right || tfpb_path_set_text(arena, type, left, item->path,
                                                             item->right, NULL, &error),
                          "%s", error.message);
        }
        ck_assert_msg(tfpb_equal(type, left, right, NULL, NULL), "%s", type->name);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("path");
    TCase *tests = add_case(suite, "path");
    tcase_add_loop_test(tests, writes_the_value_at_a_path, 0, LENGTH_OF(values));
    tcase_add_loop_test(tests, names_the_fields_that_a_path_needs, 0, LENGTH_OF(values));
    tcase_add_test(tests, gives_values_as_they_are_held);
    tcase_add_loop_test(tests, says_what_is_wrong_with_a_path, 0, LENGTH_OF(bad_paths));
    tcase_add_loop_test(tests, changes_the_value_at_a_path, 0, LENGTH_OF(edits));
    tcase_add_loop_test(tests, changes_nothing_for_a_bad_value, 0, 6);
    tcase_add_test(tests, sets_a_value_of_c);
    tcase_add_test(tests, reaches_unknown_fields);
    tcase_add_test(tests, keeps_a_mark_while_unknown_fields_change);
    tcase_add_test(tests, running_out_of_memory_is_a_clean_error);
    tcase_add_test(tests, takes_a_key_that_diff_cut_short);
    tcase_add_test(tests, applying_a_diff_makes_the_messages_equal);
    return suite;
}
