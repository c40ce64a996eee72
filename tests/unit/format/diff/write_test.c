/* tfpb_write_diff. */
#include <tensorflow/core/framework/graph.tfpb.h>
#include <tensorflow/core/framework/step_stats.tfpb.h>

#include "support/memory_stream.h"
#include "support/tested_types.h"
#include "unit/format/formats.h"

#define GRAPH (&tensorflow__graph_def__type)
#define STATS (&tensorflow__step_stats__type)

static char *lines_of(const tfpb_type *type, const void *left, const void *right,
                      tfpb_diff_options options) {
    static uint8_t memory[1 << 20];
    memory_sink sink = {.data = memory, .capacity = sizeof memory};
    tfpb_error error;
    uint64_t count;
    ck_assert_msg(tfpb_write_diff(arena, type, left, right, memory_sink_output(&sink), &options,
                                  &count, &error),
                  "%s", error.message);
    ck_assert((count == 0) == tfpb_equal(type, left, right, NULL, NULL));
    for (size_t i = 0; i < sink.size; i++) {
        count -= memory[i] == '\n';
    }
    ck_assert_uint_eq(count, 0);
    return tfpb_arena_copy(arena, memory, sink.size);
}

static const struct {
    const tfpb_type *type;
    const char *left;
    const char *right;
    const char *lines;
} pairs[] = {
    {GRAPH, "node [{name: 'a'}, {name: 'c'}]",
     "node [{name: 'a'}, {name: 'b'}, {name: 'c' op: 'C'}]",
     "node[\"b\"]: (unset) != { name: \"b\" }\n"
     "node[\"c\"].op: (unset) != \"C\"\n"},
    {GRAPH, "node [{name: 'a' op: 'A'}, {name: 'c'}]", "node [{name: 'b'}, {name: 'c'}]",
     "node[\"a\"]: { name: \"a\" op: \"A\" } != (unset)\n"
     "node[\"b\"]: (unset) != { name: \"b\" }\n"},
    {GRAPH, "node {name: 'a' op: 'A'}", "node {name: 'b' op: 'A'}",
     "node[\"a\"].name: \"a\" != \"b\"\n"},
    {GRAPH, "node [{name: 'a' op: 'A'}, {name: 'b'}, {name: 'c'}]",
     "node [{name: 'b'}, {name: 'c'}, {name: 'a'}]",
     "node[\"a\"]: moved from index 0 to 2\n"
     "node[\"a\"].op: \"A\" != (unset)\n"},
    /* A name that is missing or used twice picks out nothing. */
    {GRAPH, "node [{name: 'a'}, {name: 'a'}, {}]",
     "node [{name: 'b'}, {name: 'a'}, {name: 'a' op: 'A'}, {op: 'B'}]",
     "node[\"b\"]: (unset) != { name: \"b\" }\n"
     "node[1].op: (unset) != \"A\"\n"
     "node[2].op: (unset) != \"B\"\n"},
    {GRAPH, "node [{op: 'A'}, {op: 'B'}, {op: 'C'}, {op: 'D'}]",
     "node [{op: 'A'}, {op: 'C'}, {op: 'D'}]", "node[1]: { op: \"B\" } != (unset)\n"},
    {GRAPH, "library {function {signature {name: 'f'}}}",
     "library {function [{signature {name: 'g'}}, {signature {name: 'f'}}]}",
     "library.function[\"g\"]: (unset) != { signature { name: \"g\" } }\n"},
    {STATS, "dev_stats {device: 'é' node_stats {node_name: 'a'}}",
     "dev_stats {device: 'é' node_stats {node_name: 'a' thread_id: 1}}",
     "dev_stats[\"é\"].node_stats[\"a\"].thread_id: (unset) != 1\n"},
    {LISTS, "i32: [1, 2, 3]", "i32: [1, 5]", "i32[1]: 2 != 5\ni32[2]: 3 != (unset)\n"},
    {LISTS, "i32: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]",
     "i32: [0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]", "i32[1]: 0 != 1 (11 of 12 values differ)\n"},
    {LISTS, "", "i32: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]",
     "i32[0]: (unset) != 1 (11 values differ; the lists have 0 and 11)\n"},
};

START_TEST(writes_a_line_for_each_change) {
    const tfpb_type *type = pairs[_i].type;
    ck_assert_str_eq(lines_of(type, parse_text(type, pairs[_i].left),
                              parse_text(type, pairs[_i].right), (tfpb_diff_options){.utf8 = true}),
                     pairs[_i].lines);
}
END_TEST

static char *repeated(char c, size_t count) {
    char *text = memset(tfpb_arena_alloc(arena, count + 1), c, count);
    text[count] = '\0';
    return text;
}

START_TEST(says_where_and_how_much_large_bytes_differ) {
    static const size_t places[] = {0, 15, 239, 240, 479, 959, 960, 998};
    size_t place = places[_i];
    Kinds__Scalars left = KINDS__SCALARS__INIT;
    Kinds__Scalars right = KINDS__SCALARS__INIT;
    left.data = (ProtobufCBinaryData){1000, (uint8_t *)repeated('a', 1000)};
    right.data = (ProtobufCBinaryData){1000, (uint8_t *)repeated('a', 1000)};
    right.data.data[place] = 'Y';
    right.data.data[999] = 'Z';
    const char *line = lines_of(SCALARS, &left, &right, (tfpb_diff_options){0});
    ck_assert(strlen(line) < 160 && strchr(line, 'Y'));
    ck_assert_pstr_eq(
        strchr(line, '('),
        tfpb_arena_printf(arena, "(first at byte %zu; 2 of 1000 bytes differ)\n", place));
    ck_assert_uint_gt(strlen(lines_of(SCALARS, &left, &right, (tfpb_diff_options){.whole = true})),
                      2000);
}
END_TEST

START_TEST(shows_where_a_long_string_goes_on) {
    Kinds__Scalars left = KINDS__SCALARS__INIT;
    Kinds__Scalars right = KINDS__SCALARS__INIT;
    left.text = repeated('a', 300);
    right.text = tfpb_arena_printf(arena, "%sb", left.text);
    const char *lead = repeated('a', 20);
    ck_assert_str_eq(lines_of(SCALARS, &left, &right, (tfpb_diff_options){0}),
                     tfpb_arena_printf(arena,
                                       "text: ...\"%s\" != ...\"%sb\" (first at byte 300; the "
                                       "sizes are 300 and 301 bytes)\n",
                                       lead, lead));
}
END_TEST

START_TEST(shortens_a_large_message_that_one_side_lacks) {
    Tensorflow__GraphDef *graph = tensorflow__graph_def__new(arena);
    for (int i = 0; i < 5000; i++) {
        ck_assert(tfpb_path_set_text(arena, GRAPH, graph,
                                     tfpb_arena_printf(arena, "library.gradient[%d]", i),
                                     "function_name: 'éé'", NULL, NULL));
    }
    const char *line =
        lines_of(GRAPH, graph, GRAPH->default_instance, (tfpb_diff_options){.utf8 = true});
    ck_assert_uint_lt(strlen(line), 300);
    ck_assert_str_eq(strchr(line, '.'), "... != (unset)\n");
    ck_assert_str_eq(tfpb_printable(arena, line, strlen(line) - 1),
                     tfpb_arena_copy(arena, line, strlen(line) - 1));
}
END_TEST

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

/* Up to 12 different letters, in any order, and a graph with a node for each. */
static void *random_graph(generator *random, char *letters) {
    Tensorflow__GraphDef *graph = tensorflow__graph_def__new(arena);
    for (size_t tries = random_below(random, 20); tries > 0; tries--) {
        char name[] = {(char)('a' + random_below(random, 12)), '\0'};
        if (!strstr(letters, name)) {
            letters[strlen(letters)] = *name;
            Tensorflow__NodeDef *node = tensorflow__graph_def__add_node(arena, graph);
            node->name = node->op = tfpb_arena_copy(arena, name, 1);
        }
    }
    return graph;
}

START_TEST(reports_the_fewest_moves) {
    generator random = {.state = 1, .arena = arena};
    for (int round = 0; round < 500; round++) {
        char a[16] = "";
        char b[16] = "";
        const void *left = random_graph(&random, a);
        const void *right = random_graph(&random, b);
        /* The textbook's longest common subsequence. */
        size_t common[16][16] = {{0}};
        size_t shared = 0;
        for (size_t i = 0; a[i]; i++) {
            for (size_t j = 0; b[j]; j++) {
                size_t before =
                    common[i][j + 1] > common[i + 1][j] ? common[i][j + 1] : common[i + 1][j];
                common[i + 1][j + 1] = a[i] == b[j] ? common[i][j] + 1 : before;
                shared += a[i] == b[j];
            }
        }
        const char *lines = lines_of(GRAPH, left, right, (tfpb_diff_options){0});
        ck_assert_uint_eq(count_of(lines, "moved"), shared - common[strlen(a)][strlen(b)]);
        ck_assert_uint_eq(count_of(lines, "!= (unset)"), strlen(a) - shared);
        ck_assert_uint_eq(count_of(lines, "(unset) !="), strlen(b) - shared);
    }
}
END_TEST

START_TEST(prints_only_paths_that_lead_somewhere) {
    generator random = {.state = 2, .arena = arena};
    for (size_t i = 0; tested_type(i); i++) {
        const tfpb_type *type = tested_type(i);
        const void *left = random_message(&random, type);
        void *right =
            i % 2 ? random_message(&random, type) : tfpb_clone(arena, type, left, NULL, NULL);
        ck_assert(left && right && random_edit(&random, type, right));
        char *line = lines_of(type, left, right, (tfpb_diff_options){.utf8 = i % 3 == 0});
        for (; *line; line = strchr(line, '\n') + 1) {
            const char *path = tfpb_arena_copy(arena, line, tfpb_path_length(line));
            ck_assert_int_eq(line[strlen(path)], ':');
            ck_assert_msg(tfpb_path_get(type, left, path, NULL, NULL) ||
                              tfpb_path_get(type, right, path, NULL, NULL),
                          "%s: %s", type->name, path);
        }
    }
}
END_TEST

START_TEST(fails_cleanly) {
    Kinds__Scalars cycle = KINDS__SCALARS__INIT;
    cycle.child = &cycle;
    memory_sink full = {0};
    tfpb_output output = memory_sink_output(&full);
    tfpb_error error;
    ck_assert(!tfpb_write_diff(NULL, SCALARS, &cycle, &cycle, output, NULL, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_DEPTH);
    ck_assert(!tfpb_write_diff(NULL, SCALARS, &cycle, NULL, output, NULL, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_ARGUMENT);
    const void *graph = parse_text(GRAPH, "node [{name: 'a'}, {name: 'b'}]");
    ck_assert(
        !tfpb_write_diff(NULL, GRAPH, graph, GRAPH->default_instance, output, NULL, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_IO);
    ProtobufCBinaryData file = read_test_file("tests/data/mobilenet_v2.graph.pb");
    graph = tfpb_parse(arena, GRAPH, file.data, file.len, NULL, NULL);
    tfpb_arena *small = tfpb_arena_new_with(&(tfpb_arena_options){.limit = 4096});
    ck_assert(
        !tfpb_write_diff(small, GRAPH, graph, GRAPH->default_instance, output, NULL, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_MEMORY);
    tfpb_arena_free(small);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("diff_write");
    TCase *tests = add_case(suite, "diff_write");
    tcase_add_loop_test(tests, writes_a_line_for_each_change, 0, LENGTH_OF(pairs));
    tcase_add_loop_test(tests, says_where_and_how_much_large_bytes_differ, 0, 8);
    tcase_add_test(tests, shows_where_a_long_string_goes_on);
    tcase_add_test(tests, shortens_a_large_message_that_one_side_lacks);
    tcase_add_test(tests, reports_the_fewest_moves);
    tcase_add_test(tests, prints_only_paths_that_lead_somewhere);
    tcase_add_test(tests, fails_cleanly);
    return suite;
}
