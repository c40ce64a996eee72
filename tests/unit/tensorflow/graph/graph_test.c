/* The index and the edits. tests/system/tensorflow/graph compares them with TensorFlow. */
#include <tfpb/graph.h>

#include "unit/tensorflow/expect.h"

#define GRAPH (&tensorflow__graph_def__type)
#define FUNCTION (&tensorflow__function_def__type)

static tfpb_error error;

static const char sample[] =
    "node { name: 'sum' input: ['split:1', 'split', '^init'] }"
    "node { name: 'split' input: 'x:0'"
    "  attr { key: '_class' value { list { s: ['other', 'loc:@host'] } } } }"
    "node { name: 'x' } node { name: 'init' } node { name: 'host' }"
    "node { name: 'spare' input: 'x' }";

static const char function_sample[] =
    "signature { input_arg { name: 'x' } }"
    "node_def { name: 'top' input: 'x' } node_def { name: 'log' input: ['top:values:0', '^top'] }"
    "node_def { name: 'spare' input: 'top:indices:0' }"
    "ret { key: 'y' value: 'top:values:0' } control_ret { key: 'log' value: 'log' }";

static const char loop[] = "node { name: 'next' op: 'NextIteration' input: 'body' }"
                           "node { name: 'body' input: 'merge' }"
                           "node { name: 'merge' op: 'Merge' input: ['enter', 'next'] }"
                           "node { name: 'enter' }";

static const tfpb_graph_index *index_of(const char *text) {
    const tfpb_graph_index *index = tfpb_graph_index_new(arena, parse_text(GRAPH, text), &error);
    ck_assert_msg(index, "%s", error.message);
    return index;
}

static const char *order_of(const char *text) {
    const tfpb_graph_index *index = index_of(text);
    const tfpb_node *const *order = tfpb_graph_order(arena, index, &error);
    const char *names = order ? "" : NULL;
    for (size_t i = 0; order && i < index->node_count; i++) {
        names = tfpb_arena_printf(arena, "%s%s ", names, order[i]->proto->name);
    }
    return names;
}

START_TEST(the_index_links_both_ways) {
    const tfpb_graph_index *index = index_of(sample);
    const tfpb_node *sum = tfpb_graph_index_find(index, "sum", NULL);
    const tfpb_node *split = tfpb_graph_index_find(index, "split:1", NULL);
    ck_assert(sum == &index->nodes[0] && split == &index->nodes[1] && index->node_count == 6);
    ck_assert(sum->input_count == 3 && sum->consumer_count == 0);
    ck_assert(sum->inputs[0].producer == split && sum->inputs[0].output == 1);
    ck_assert(sum->inputs[2].producer == tfpb_graph_index_find(index, "^init", NULL));
    ck_assert_int_eq(sum->inputs[2].output, TFPB_CONTROL);
    ck_assert(split->consumer_count == 2 && split->consumers[1].consumer == sum);
    ck_assert(split->consumers[1].input == 1 && split->consumers[1].output == 0);
    expect_failure(tfpb_graph_index_find(index, "spli", &error), error, TFPB_ERROR_NOT_FOUND,
                   "\"spli\"");
    ck_assert_ptr_null(index_of("node { name: 'a' input: 'gone' }")->nodes->inputs->producer);
}
END_TEST

START_TEST(a_function_is_indexed_too) {
    const tfpb_graph_index *index =
        tfpb_graph_index_new(arena, parse_text(FUNCTION, function_sample), NULL);
    const tfpb_node *top = tfpb_graph_index_find(index, "top:values:0", NULL);
    ck_assert(top->consumer_count == 3 && !top->inputs[0].producer);
    expect_failure(tfpb_graph_index_find(index, "x", &error), error, TFPB_ERROR_NOT_FOUND,
                   "an argument");
}
END_TEST

START_TEST(the_order_has_producers_first) {
    ck_assert_pstr_eq(order_of(sample), "x split init sum host spare ");
    ck_assert_pstr_eq(order_of(loop), "enter merge body next ");
    ck_assert_pstr_eq(order_of(""), "");
    expect_failure(order_of("node { name: 'a' input: 'b' } node { name: 'b' input: '^c' }"
                            "node { name: 'c' input: 'b' }"),
                   error, TFPB_ERROR_MALFORMED, "\"b\" is on a cycle");
}
END_TEST

START_TEST(a_long_chain_needs_no_stack) {
    enum {
        LENGTH = 200000
    };
    Tensorflow__GraphDef *graph = tensorflow__graph_def__new(arena);
    for (int i = 0; i < LENGTH; i++) {
        const char *input = i + 1 < LENGTH ? tfpb_arena_printf(arena, "%d", i + 1) : NULL;
        tfpb_graph_add_node(arena, graph, tfpb_arena_printf(arena, "%d", i), "Abs",
                            TFPB_INPUTS(input), NULL);
    }
    const tfpb_node *const *order =
        tfpb_graph_order(arena, tfpb_graph_index_new(arena, graph, NULL), NULL);
    ck_assert_ptr_eq(order[LENGTH - 1]->proto, graph->node[0]);
    ck_assert(tfpb_graph_prune(arena, graph, TFPB_INPUTS("1"), 1, NULL));
    ck_assert_uint_eq(graph->n_node, LENGTH - 1);
}
END_TEST

START_TEST(pruning_follows_control_and_colocation) {
    Tensorflow__GraphDef *graph = parse_text(GRAPH, sample);
    ck_assert(tfpb_graph_prune(arena, graph, TFPB_INPUTS("sum:0"), 1, NULL));
    ck_assert(graph->n_node == 5 && !tfpb_graph_find_node(graph, "spare", NULL));
    ck_assert(tfpb_graph_prune(arena, graph, TFPB_INPUTS("init", "x"), 2, NULL));
    expect_message(GRAPH, graph, "node { name: 'x' } node { name: 'init' }");

    graph = parse_text(GRAPH, loop);
    ck_assert(tfpb_graph_prune(arena, graph, TFPB_INPUTS("merge"), 1, NULL) && graph->n_node == 4);
    graph = parse_text(
        GRAPH, "node { name: 'a' attr { key: '_class' value { list { s: 'loc:@gone' } } } }");
    ck_assert(tfpb_graph_prune(arena, graph, TFPB_INPUTS("a"), 1, NULL) && graph->n_node == 1);
    Tensorflow__FunctionDef *function = parse_text(FUNCTION, function_sample);
    ck_assert(tfpb_graph_prune(arena, function, NULL, 0, NULL) && function->n_node_def == 2);
}
END_TEST

START_TEST(renaming_follows_every_reference) {
    Tensorflow__GraphDef *graph = parse_text(GRAPH, sample);
    ck_assert(tfpb_graph_rename(arena, graph, "split", "a/b", NULL));
    ck_assert(tfpb_graph_rename_many(arena, graph, TFPB_INPUTS("init", "host", "x"),
                                     TFPB_INPUTS("host", "init", "x"), 3, NULL));
    expect_message(GRAPH, graph,
                   "node { name: 'sum' input: ['a/b:1', 'a/b', '^host'] }"
                   "node { name: 'a/b' input: 'x:0'"
                   "  attr { key: '_class' value { list { s: ['other', 'loc:@init'] } } } }"
                   "node { name: 'x' } node { name: 'host' } node { name: 'init' }"
                   "node { name: 'spare' input: 'x' }");

    Tensorflow__FunctionDef *function = parse_text(FUNCTION, function_sample);
    ck_assert(tfpb_graph_rename_many(arena, function, TFPB_INPUTS("top", "log"),
                                     TFPB_INPUTS("t", "l"), 2, NULL));
    expect_message(
        FUNCTION, function,
        "signature { input_arg { name: 'x' } }"
        "node_def { name: 't' input: 'x' } node_def { name: 'l' input: ['t:values:0', '^t'] }"
        "node_def { name: 'spare' input: 't:indices:0' }"
        "ret { key: 'y' value: 't:values:0' } control_ret { key: 'log' value: 'l' }");
}
END_TEST

static const char *with_functions(const char *outer) {
    return tfpb_arena_printf(arena,
                             "node { name: '%s' } library { function { node_def { name: 'n'"
                             "    attr { key: '_class' value { list { s: 'loc:@%s' } } } } }"
                             "  function { node_def { name: 'v' } node_def { name: 'n' input: '^v'"
                             "    attr { key: '_class' value { list { s: 'loc:@v' } } } } } }",
                             outer, outer);
}

START_TEST(functions_keep_their_own_names) {
    Tensorflow__GraphDef *graph = parse_text(GRAPH, with_functions("v"));
    ck_assert(tfpb_graph_rename(arena, graph, "v", "w", NULL));
    expect_message(GRAPH, graph, with_functions("w"));
}
END_TEST

START_TEST(redirecting_moves_only_that_tensor) {
    Tensorflow__GraphDef *graph = parse_text(GRAPH, sample);
    size_t count = 0;
    ck_assert(tfpb_graph_redirect(arena, graph, "split:0", "spare", &count, NULL) && count == 1);
    ck_assert(tfpb_graph_redirect(arena, graph, "^init", "^host", NULL, NULL));
    expect_message(&tensorflow__node_def__type, graph->node[0],
                   "name: 'sum' input: ['split:1', 'spare', '^host']");

    Tensorflow__FunctionDef *function = parse_text(FUNCTION, function_sample);
    ck_assert(tfpb_graph_redirect(arena, function, "top:values:0", "x", &count, NULL));
    ck_assert(count == 2 && strcmp(tensorflow__function_def__get_ret(function, "y"), "x") == 0);
    ck_assert(tfpb_graph_redirect(arena, function, "^log", "^spare", NULL, NULL));
    ck_assert_str_eq(tensorflow__function_def__get_control_ret(function, "log"), "spare");
}
END_TEST

START_TEST(redirecting_makes_no_cycle) {
    Tensorflow__GraphDef *graph = parse_text(GRAPH, loop);
    tfpb_graph_add_node(arena, graph, "first", "Abs", TFPB_INPUTS("merge"), NULL);
    tfpb_graph_add_node(arena, graph, "second", "Mul", TFPB_INPUTS("first", "merge"), NULL);
    size_t count = 0;
    ck_assert(tfpb_graph_redirect(arena, graph, "merge", "second", &count, NULL) && count == 1);
    ck_assert_str_eq(graph->node[1]->input[0], "second");
    ck_assert(tfpb_graph_order(arena, tfpb_graph_index_new(arena, graph, NULL), NULL));
}
END_TEST

START_TEST(a_refusal_changes_no_node) {
    Tensorflow__GraphDef *graph = parse_text(GRAPH, sample);
    Tensorflow__FunctionDef *function = parse_text(FUNCTION, function_sample);
#define expect_refusal(call, code, words) expect_failure(call, error, TFPB_ERROR_##code, words)
    expect_refusal(tfpb_graph_prune(arena, graph, TFPB_INPUTS("x", "y"), 2, &error), NOT_FOUND,
                   "\"y\"");
    expect_refusal(tfpb_graph_prune(arena, graph, NULL, 1, &error), ARGUMENT, "NULL");
    expect_refusal(tfpb_graph_rename(arena, graph, "y", "z", &error), NOT_FOUND, "\"y\"");
    expect_refusal(tfpb_graph_rename(arena, graph, NULL, "z", &error), ARGUMENT, "NULL");
    expect_refusal(tfpb_graph_rename(arena, graph, "x", "sum", &error), ARGUMENT, "is taken");
    expect_refusal(tfpb_graph_rename(arena, function, "top", "x", &error), ARGUMENT, "is taken");
    expect_refusal(tfpb_graph_rename(arena, graph, "x", "a:0", &error), ARGUMENT, "no valid name");
    expect_refusal(tfpb_graph_rename(arena, graph, "x", "", &error), ARGUMENT, "no valid name");
    expect_refusal(tfpb_graph_rename_many(arena, graph, TFPB_INPUTS("x", "sum"),
                                          TFPB_INPUTS("a", "a"), 2, &error),
                   ARGUMENT, "is taken");
    expect_refusal(tfpb_graph_rename_many(arena, graph, TFPB_INPUTS("x", "x"),
                                          TFPB_INPUTS("a", "b"), 2, &error),
                   ARGUMENT, "twice");
    expect_refusal(tfpb_graph_redirect(arena, graph, "x", "y", NULL, &error), NOT_FOUND, "\"y\"");
    expect_refusal(tfpb_graph_redirect(arena, graph, "x", "^init", NULL, &error), ARGUMENT,
                   "control");
    expect_refusal(tfpb_graph_redirect(arena, graph, "x:y:0", "init", NULL, &error), ARGUMENT,
                   "NAME:INDEX");
    expect_refusal(tfpb_graph_redirect(arena, function, "top:0", "x", NULL, &error), ARGUMENT,
                   "NODE:OUTPUT:INDEX");
    expect_mark(GRAPH, graph, "is named \"y\"");
    expect_mark(FUNCTION, function, "is taken");
    expect_message(GRAPH, graph, sample);
    expect_message(FUNCTION, function, function_sample);
}
END_TEST

START_TEST(bad_graphs_are_refused) {
    expect_refusal(tfpb_graph_index_new(arena, NULL, &error), ARGUMENT, "NULL");
    expect_refusal(tfpb_graph_order(arena, NULL, &error), ARGUMENT, "NULL");
    expect_refusal(tfpb_graph_index_find(NULL, "a", &error), ARGUMENT, "NULL");
    expect_refusal(tfpb_graph_index_new(arena, parse_text(&tensorflow__node_def__type, ""), &error),
                   ARGUMENT, "is a tensorflow.NodeDef, not a tensorflow.GraphDef");
    expect_refusal(tfpb_graph_index_new(
                       arena, parse_text(GRAPH, "node { name: 'a' } node { name: 'a' }"), &error),
                   MALFORMED, "two nodes are named \"a\"");
    Tensorflow__GraphDef *graph = parse_text(GRAPH, "node { name: 'a' input: 'b:1' }");
    expect_refusal(tfpb_graph_prune(arena, graph, TFPB_INPUTS("a"), 1, &error), NOT_FOUND,
                   "lacks \"b\", which \"a\" needs");
    graph->node[0] = NULL;
    expect_refusal(tfpb_graph_index_new(arena, graph, &error), ARGUMENT, "node 0 is NULL");
}
END_TEST

#define META (&tensorflow__meta_graph_def__type)

/* `x` and `y` are two nodes' names, of one letter each. */
static const char *meta_text(char x, char y) {
    return tfpb_arena_printf(
        arena,
        "graph_def { node { name: '%c' } node { name: '%c' input: '%c' } node { name: 'spare' } }"
        "signature_def { key: 'x' value { method_name: 'x'"
        "  inputs { key: 'x' value { coo_sparse { values_tensor_name: '%c:1' } } }"
        "  outputs { key: 'y' value { composite_tensor { components { name: '%c:0' } } } } } }"
        "saver_def { restore_op_name: '%c' }"
        "asset_file_def { tensor_info { name: '%c:0' } filename: 'x' }"
        "object_graph_def { nodes { constant { operation: '%c' } } }"
        "collection_def { key: 'train_op' value { node_list { value: ['gone', '%c'] } } }"
        "collection_def { key: 'variables' value { bytes_list { value: ['\\n\\3%c:0', '\\377'] } } "
        "}"
        "collection_def { key: 'cond_context' value { bytes_list { value: '\\n\\1x\\22\\1%c' } } }"
        "collection_def { key: 'saved_model_assets' value { any_list { value { value: "
        "'\\n\\3\\n\\1%c' } } } }"
        "collection_def { key: 'other' value { bytes_list { value: '\\n\\1x' } } }",
        x, y, x, x, y, y, x, x, y, x, x, x);
}

START_TEST(a_meta_graph_follows_its_nodes) {
    Tensorflow__MetaGraphDef *meta = parse_text(META, meta_text('x', 'y'));
    ck_assert(
        tfpb_graph_rename_many(arena, meta, TFPB_INPUTS("x", "y"), TFPB_INPUTS("a", "x"), 2, NULL));
    expect_message(META, meta, meta_text('a', 'x'));

    size_t count;
    ck_assert(tfpb_graph_add_node(arena, meta->graph_def, "last", "Neg", TFPB_INPUTS("x"), NULL));
    ck_assert(tfpb_graph_redirect(arena, meta, "x", "last", &count, NULL) && count == 1);
    ck_assert_str_eq(
        meta->signature_def[0]->value->outputs[0]->value->composite_tensor->components[0]->name,
        "last:0");
    ck_assert_str_eq(meta->saver_def->restore_op_name, "x");

    ck_assert(tfpb_graph_prune(arena, meta, NULL, 0, NULL) && meta->graph_def->n_node == 3);
    ck_assert(!tfpb_graph_find_node(meta->graph_def, "spare", NULL));
    ck_assert(tfpb_graph_prune(arena, tensorflow__meta_graph_def__new(arena), NULL, 0, NULL));
}
END_TEST

static bool use_everything(tfpb_arena *small, tfpb_error *result) {
    Tensorflow__GraphDef *graph = parse_text(GRAPH, sample);
    const tfpb_graph_index *index = tfpb_graph_index_new(small, graph, result);
    return index && tfpb_graph_order(small, index, result) &&
           tfpb_graph_rename(small, parse_text(META, meta_text('x', 'y')), "x", "a", result) &&
           tfpb_graph_rename(small, graph, "host", "h", result) &&
           tfpb_graph_redirect(small, graph, "x", "init", NULL, result) &&
           tfpb_graph_prune(small, graph, TFPB_INPUTS("sum"), 1, result);
}

START_TEST(every_allocation_may_fail) {
    expect_clean_exhaustion(use_everything);
}
END_TEST

START_TEST(a_graph_from_elsewhere_is_edited_in_place) {
    ProtobufCBinaryData bytes = tfpb_serialize(arena, GRAPH, parse_text(GRAPH, sample), NULL, NULL);
    Tensorflow__GraphDef *graph = tensorflow__graph_def__unpack(NULL, bytes.len, bytes.data);
    made_elsewhere(graph->node[1]);
    tfpb_arena *edit = tfpb_edit_begin(made_elsewhere(graph), NULL);
    ck_assert(tfpb_graph_add_placeholder(edit, graph, "new", TFPB_DT(FLOAT), TFPB_SCALAR, NULL) &&
              tfpb_graph_rename(edit, graph, "host", "h", NULL) &&
              tfpb_graph_redirect(edit, graph, "x", "new", NULL, NULL) &&
              tfpb_graph_prune(edit, graph, TFPB_INPUTS("split"), 1, NULL) &&
              tfpb_edit_end(edit, NULL));
    ck_assert(graph->n_node == 3 && strcmp(graph->node[1]->name, "h") == 0);
    ck_assert_str_eq(graph->node[0]->input[0], "new");
    protobuf_c_message_free_unpacked(&graph->base, NULL);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("graph");
    TCase *tests = add_case(suite, "graph");
    tcase_add_test(tests, the_index_links_both_ways);
    tcase_add_test(tests, a_function_is_indexed_too);
    tcase_add_test(tests, the_order_has_producers_first);
    tcase_add_test(tests, a_long_chain_needs_no_stack);
    tcase_add_test(tests, pruning_follows_control_and_colocation);
    tcase_add_test(tests, renaming_follows_every_reference);
    tcase_add_test(tests, functions_keep_their_own_names);
    tcase_add_test(tests, redirecting_moves_only_that_tensor);
    tcase_add_test(tests, redirecting_makes_no_cycle);
    tcase_add_test(tests, a_refusal_changes_no_node);
    tcase_add_test(tests, bad_graphs_are_refused);
    tcase_add_test(tests, every_allocation_may_fail);
    tcase_add_test(tests, a_graph_from_elsewhere_is_edited_in_place);
    tcase_add_test(tests, a_meta_graph_follows_its_nodes);
    return suite;
}
