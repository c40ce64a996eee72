#include <tfpb/node.h>

#include "unit/tensorflow/expect.h"

#define GRAPH (&tensorflow__graph_def__type)

static tfpb_error error;

static bool build(tfpb_arena *home, Tensorflow__GraphDef *graph, tfpb_error *result) {
    const int8_t two = 2;
    return tfpb_graph_add_placeholder(home, graph, "x", TFPB_DT(INT8), TFPB_SHAPE(-1), result) &&
           tfpb_graph_add_constant(home, graph, "c", TFPB_DT(INT8), TFPB_SCALAR, &two, 1, result) &&
           tfpb_graph_add_node(home, graph, "y", "Mul", TFPB_INPUTS("x", "c:0", "^x"), result) &&
           tfpb_graph_add_node(home, graph, "z", "NoOp", NULL, result);
}

START_TEST(nodes_are_added_in_one_call) {
    Tensorflow__GraphDef *graph = tensorflow__graph_def__new(arena);
    ck_assert(build(arena, graph, NULL));
    expect_message(GRAPH, graph,
                   "versions { producer: 2129 }"
                   "node { name: 'x' op: 'Placeholder'"
                   "  attr { key: 'dtype' value { type: DT_INT8 } }"
                   "  attr { key: 'shape' value { shape { dim { size: -1 } } } } }"
                   "node { name: 'c' op: 'Const' attr { key: 'dtype' value { type: DT_INT8 } }"
                   "  attr { key: 'value' value {"
                   "    tensor { dtype: DT_INT8 tensor_shape {} tensor_content: '\\2' } } } }"
                   "node { name: 'y' op: 'Mul' input: ['x', 'c:0', '^x'] }"
                   "node { name: 'z' op: 'NoOp' }");
    ck_assert_ptr_eq(tfpb_graph_find_node(graph, "y", NULL), graph->node[2]);
    expect_failure(tfpb_graph_find_node(graph, "w", &error), error, TFPB_ERROR_NOT_FOUND, "\"w\"");
}
END_TEST

START_TEST(an_existing_graph_keeps_its_version) {
    Tensorflow__GraphDef *graph = parse_text(GRAPH, "versions { producer: 27 }");
    ck_assert(build(arena, graph, NULL));
    ck_assert_int_eq(graph->versions->producer, 27);
    graph = parse_text(GRAPH, "node { name: 'old' }");
    ck_assert(build(arena, graph, NULL));
    ck_assert_ptr_null(graph->versions);
}
END_TEST

START_TEST(a_bad_node_is_not_added) {
    Tensorflow__GraphDef *graph = tensorflow__graph_def__new(arena);
    expect_failure(tfpb_graph_add_node(arena, NULL, "a", "Abs", NULL, &error), error,
                   TFPB_ERROR_ARGUMENT, "graph is NULL");
    expect_failure(tfpb_graph_add_node(arena, graph, "", "Abs", NULL, &error), error,
                   TFPB_ERROR_ARGUMENT, "needs a name");
    expect_failure(tfpb_graph_add_node(arena, graph, "a", NULL, NULL, &error), error,
                   TFPB_ERROR_ARGUMENT, "needs an op");
    expect_failure(
        tfpb_graph_add_placeholder(arena, graph, "a", TFPB_DT(INVALID), TFPB_SCALAR, &error), error,
        TFPB_ERROR_ARGUMENT, "node \"a\": 0 is not a dtype");
    expect_failure(
        tfpb_graph_add_placeholder(arena, graph, "a", TFPB_DT(FLOAT), TFPB_SHAPE(-2), &error),
        error, TFPB_ERROR_ARGUMENT, "node \"a\": dimension 0");
    expect_failure(
        tfpb_graph_add_constant(arena, graph, "a", TFPB_DT(FLOAT), TFPB_SCALAR, "", 1, &error),
        error, TFPB_ERROR_ARGUMENT, "node \"a\": the array has 1 bytes");
    expect_mark(GRAPH, graph, "needs a name");
    expect_message(GRAPH, graph, "");
    tfpb_graph_add_constant(arena, graph, "a", TFPB_DT(FLOAT), TFPB_SCALAR, "", 1, NULL);
    expect_mark(GRAPH, graph, "node \"a\": the array has 1 bytes");
    tfpb_graph_add_placeholder(arena, graph, "a", TFPB_DT(INVALID), TFPB_SCALAR, NULL);
    expect_mark(GRAPH, graph, "not a dtype");
}
END_TEST

START_TEST(tensor_names_are_split) {
    static const struct {
        const char *name;
        const char *operation;
        int index;
    } cases[] = {
        {"a", "a", 0},       {"a/b:12", "a/b", 12},
        {"^a", "a", -1},     {"a:", "a:", 0},
        {"a:-1", "a:-1", 0}, {"while/mul:z:1", "while/mul", 1},
        {"a:out", "a", 0},   {"a:b:c", "a:b:c", 0},
        {"a:1x", "a:1x", 0}, {"a:2147483647", "a", INT32_MAX},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        int index = 99;
        ck_assert_pstr_eq(tfpb_split_tensor_name(arena, cases[i].name, &index, NULL),
                          cases[i].operation);
        ck_assert_int_eq(index, cases[i].index);
    }
    static const char *const bad[] = {"", ":0", "^", "a:2147483648", "a:99999999999999999999999"};
    for (size_t i = 0; i < LENGTH_OF(bad); i++) {
        expect_failure(tfpb_split_tensor_name(arena, bad[i], NULL, &error), error,
                       TFPB_ERROR_MALFORMED, bad[i]);
    }
}
END_TEST

static bool build_whole_nodes(tfpb_arena *small, tfpb_error *result) {
    Tensorflow__GraphDef graph = *tensorflow__graph_def__default();
    bool built = build(small, &graph, result);
    Tensorflow__GraphDef *whole = tensorflow__graph_def__new(arena);
    ck_assert(build(arena, whole, NULL));
    for (size_t i = 0; i < graph.n_node; i++) {
        ck_assert(tensorflow__node_def__equal(graph.node[i], whole->node[i]));
    }
    return built;
}

START_TEST(every_allocation_may_fail) {
    expect_clean_exhaustion(build_whole_nodes);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("node");
    TCase *tests = add_case(suite, "node");
    tcase_add_test(tests, nodes_are_added_in_one_call);
    tcase_add_test(tests, an_existing_graph_keeps_its_version);
    tcase_add_test(tests, a_bad_node_is_not_added);
    tcase_add_test(tests, tensor_names_are_split);
    tcase_add_test(tests, every_allocation_may_fail);
    return suite;
}
