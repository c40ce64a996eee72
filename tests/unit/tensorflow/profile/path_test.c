#include "unit/tensorflow/profile/runs.h"

#define COST(name, id, micros, more)                                                               \
    "node { name: '" name "' id: " #id " compute_cost: " #micros " " more " }"
#define FROM(id) "input_info { preceding_node: " #id " }"

/* clang-format off */
#define LOOP(next, exit)                                                                           \
    COST("x", 0, 5, "") COST("merge", 1, 1, FROM(0) FROM(4)) COST("switch", 2, 1, FROM(1))         \
    COST("body", 3, 50, FROM(2)) COST(next, 4, 1, FROM(3)) COST(exit, 5, 1, FROM(2))               \
    COST("after", 6, 20, FROM(5))

static const char *const GRAPHS[][2] = {
    /* Ids are not positions, a control input counts, and one to no node does not. */
    {COST("d", 7, 1, FROM(5) "control_input: [-9, 44]") COST("b", 5, 10, FROM(3))
     COST("c", -9, 11, FROM(3)) COST("a", 3, 2, "") COST("alone", 8, 13, ""),
     "a:1:2 c:1:11 d:1:1"},
    {LOOP("w/NextIteration_1", "w/Exit_1"),
     "x:1:5 merge:1:1 switch:1:1 body:1:50 w/NextIteration_1:1:1 w/Exit_1:1:1 after:1:20"},
    {LOOP("w/next_iteration/_3", "w/exit/_4"),
     "x:1:5 merge:1:1 switch:1:1 body:1:50 w/next_iteration/_3:1:1 w/exit/_4:1:1 after:1:20"},
    /* A cycle that is no loop's is cut. */
    {COST("a", 0, 1, FROM(1) FROM(0)) COST("b", 1, 2, FROM(0) FROM(2)), "b:1:2 a:1:1"},
    /* From one partition to another. */
    {COST("a", 0, 4, "") COST("a/_0", 1, 0, FROM(0)) COST("a/_1", 2, 0, "") COST("b", 3, 5, FROM(2)),
     "a:1:4 a/_1:1:0 b:1:5"},
};

static const char *const STEPS[][2] = {
    {DEVICE("cpu", RAN("a", "A()", 1, 2) RAN("b", "B(a:1)", 3, 10) RAN("c", "C(^a)", 3, 11)
                   RAN("d", "D(b, c)", 14, 1)),
     "a:1:2 c:1:11 d:1:1"},
    /* Each turn of a loop. */
    {DEVICE("cpu", RAN("x", "X()", 1, 1) RAN("m", "Merge(x, n)", 2, 0) RAN("n", "N(m)", 2, 10)
                   RAN("m", "Merge(x, n)", 12, 0) RAN("n", "N(m)", 12, 20)
                   RAN("m", "Merge(x, n)", 32, 0) RAN("y", "Y(m)", 32, 3)),
     "x:1:1 m:3:0 n:2:30 y:1:3"},
    /* A later turn that is still running is not what a node waited for. */
    {DEVICE("cpu", RAN("a", "A()", 1, 10) RAN("a", "A()", 5, 12) RAN("b", "B(a)", 11, 10)),
     "a:1:10 b:1:10"},
    /* Through a call, whose body has a name of the graph's. */
    {DEVICE("cpu", RAN("a", "A()", 1, 9) RAN("f", "PartitionedCall(a)", 10, 40) SOURCE(10)
                   RAN("a", "_Arg()", 11, 1) RAN("m", "M(a)", 12, 30) RAN("n", "N(a)", 12, 5)
                   RAN("b", "B(f)", 50, 2)),
     "a:1:9 f>a:1:1 f>m:1:30 f:1:8 b:1:2"},
    /* Through a copy to a GPU, and the kernels of its node. */
    {DEVICE("/cpu:0", RAN("x", "X()", 1, 2)) DEVICE("/gpu:0", RAN("m", "M(x/_1)", 20, 1))
     DEVICE("/gpu:0/stream:all",
            "node_stats { node_name: 'edge_3_x::MemcpyHtoD' all_start_micros: 4 all_end_rel_micros: 15 }"
            "node_stats { node_name: 'm:M' all_start_micros: 22 all_end_rel_micros: 70 }"),
     "x:1:2 edge_3_x:1:15 m:1:70"},
};
/* clang-format on */

START_TEST(through_a_cost_graph) {
    ck_assert_str_eq(rows_of(tfpb_critical_path(arena, cost_graph_of(GRAPHS[_i][0]), NULL)),
                     GRAPHS[_i][1]);
}
END_TEST

START_TEST(partition_graphs_tell_a_loop_with_other_names) {
    const void *run = parse_text(
        &tensorflow__run_metadata__type,
        "cost_graph { " LOOP(
            "p", "q") " } partition_graphs {"
                      "  node { name: 'p' op: 'NextIteration' } node { name: 'q' op: 'Exit' } }");
    ck_assert_uint_eq(tfpb_critical_path(arena, run, NULL)->total.nanos, 79000);
}
END_TEST

START_TEST(through_a_trace) {
    ck_assert_str_eq(rows_of(tfpb_critical_path(arena, steps_of(STEPS[_i][0]), NULL)),
                     STEPS[_i][1]);
}
END_TEST

START_TEST(paths_of_several_runs_add_up) {
    tfpb_profile *profile = tfpb_profile_new(arena);
    ck_assert(tfpb_profile_add_critical_path(profile, steps_of(STEPS[0][0]), NULL));
    ck_assert(tfpb_profile_add_critical_path(profile, steps_of(STEPS[2][0]), NULL));
    ck_assert_str_eq(rows_of(tfpb_profile_costs(arena, profile, NULL, NULL)),
                     "a:2:12 c:1:11 b:1:10 d:1:1");
}
END_TEST

/* Each node's inputs come later in the list, so the search goes as deep as the graph is long. */
START_TEST(random_graphs_agree_with_a_plain_recurrence) {
    const size_t count = _i ? 60 : 200000;
    uint64_t *lengths = tfpb_arena_alloc_array(arena, count, sizeof *lengths);
    Tensorflow__CostGraphDef *graph = tensorflow__cost_graph_def__new(arena);
    for (size_t i = 0; i < count; i++) {
        tensorflow__cost_graph_def__add_node(arena, graph)->id = (int32_t)i;
    }
    uint64_t longest = 0;
    uint32_t noise = (uint32_t)_i;
    for (size_t i = count; i-- > 0;) {
        Tensorflow__CostGraphDef__Node *node = graph->node[i];
        node->name = tfpb_arena_printf(arena, "%zu", i);
        lengths[i] = 0;
        for (int edge = 0; edge < 3; edge++) {
            noise = noise * 1664525 + 1013904223;
            size_t from = i + 1 + (noise >> 28);
            tensorflow__cost_graph_def__node__add_control_input(arena, node, (int32_t)from);
            lengths[i] = from < count && lengths[from] > lengths[i] ? lengths[from] : lengths[i];
        }
        node->compute_cost = noise >> 8 & 0xff;
        lengths[i] += 1000 * (uint64_t)node->compute_cost;
        longest = lengths[i] > longest ? lengths[i] : longest;
    }
    ck_assert_uint_eq(tfpb_critical_path(arena, graph, NULL)->total.nanos, longest);
}
END_TEST

START_TEST(a_run_without_dependencies_is_refused) {
    const void *runs[] = {
        train_space(),
        parse_text(&tensorflow__op_performance_list__type, "op_performance { compute_cost: 1 }"),
        steps_of(DEVICE("cpu", "node_stats { all_start_micros: 1 }")),
        steps_of(DEVICE("cpu", RAN("a", "A()", 0, 1) RAN("b", "B(a)", 0, 1)))};
    for (size_t i = 0; i < LENGTH_OF(runs); i++) {
        tfpb_error error;
        ck_assert(!tfpb_critical_path(arena, runs[i], &error));
        ck_assert(error.code == TFPB_ERROR_NOT_FOUND && strstr(error.message, "depend on"));
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("critical path");
    TCase *tests = add_case(suite, "all");
    tcase_add_loop_test(tests, through_a_cost_graph, 0, LENGTH_OF(GRAPHS));
    tcase_add_test(tests, partition_graphs_tell_a_loop_with_other_names);
    tcase_add_loop_test(tests, through_a_trace, 0, LENGTH_OF(STEPS));
    tcase_add_test(tests, paths_of_several_runs_add_up);
    tcase_add_loop_test(tests, random_graphs_agree_with_a_plain_recurrence, 0, 20);
    tcase_add_test(tests, a_run_without_dependencies_is_refused);
    return suite;
}
