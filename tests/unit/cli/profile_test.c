/* top and trace, on runs small enough to add up by eye. */
#include "unit/cli/shell.h"

/* Writes a StepStats to a.pbtxt. */
#define THREE_NODES                                                                                \
    "cat >a.pbtxt <<END\n"                                                                         \
    "dev_stats { device: 'cpu'\n"                                                                  \
    "  node_stats { node_name: 'a' timeline_label: 'a = Add()' all_end_rel_micros: 1000 }\n"       \
    "  node_stats { node_name: 'b' timeline_label: 'b = Mul()' all_end_rel_micros: 2500 }\n"       \
    "  node_stats { node_name: 'c' timeline_label: 'c = Add()' all_end_rel_micros: 500\n"          \
    "               memory { total_bytes: 2048 } } }\n"                                            \
    "END\n"

static const script_case successes[] = {
    {THREE_NODES "tfpb top -t StepStats a.pbtxt",
     " SHARE                 TIME    MEMORY  CALLS  OP   NODE\n"
     " 62.5%  ##########  2.50 ms     0 B        1  Mul  b\n"
     " 25.0%  ####        1.00 ms     0 B        1  Add  a\n"
     " 12.5%  ##           500 us  2.00 KiB      1  Add  c\n"
     "100.0%  total       4.00 ms  2.00 KiB      3\n"
     "\n"
     "3 of 3 nodes, summed over 1 run\n"},
    {THREE_NODES "tfpb top -t StepStats --by op --sort memory -n 1 a.pbtxt a.pbtxt",
     " SHARE                 TIME    MEMORY  CALLS  OP   NODES\n"
     "100.0%  ##########  3.00 ms  4.00 KiB      4  Add      2\n"
     "100.0%  total       8.00 ms  4.00 KiB      6\n"
     "\n"
     "1 of 2 op types, summed over 2 runs; --limit 0 prints all\n"},
    {THREE_NODES "tfpb top -t StepStats --json -n 1 a.pbtxt | cut -d , -f 1-6",
     "{\"runs\":1,\"total\":{\"nodes\":3,\"calls\":3,\"nanos\":4000000,\"launch_nanos\":0,"
     "\"allocated_bytes\":2048\n"
     "{\"name\":\"b\",\"device\":\"cpu\",\"op\":\"Mul\",\"share\":0.625000,\"nodes\":1,\"calls\":"
     "1\n"
     "]}\n"},
    {THREE_NODES "tfpb top -t StepStats --json --by op a.pbtxt | sed -n 2,3p | cut -d , -f 1,2",
     "{\"op\":\"Mul\",\"share\":0.625000\n"
     "{\"op\":\"Add\",\"share\":0.375000\n"},
    {THREE_NODES "LC_ALL=C.UTF-8; tfpb top -t StepStats a.pbtxt | sed -n 3p",
     " 25.0%  ████        1.00 ms     0 B        1  Add  a\n"},
    {"tfpb top -t StepStats \"$root/tests/data/profiles/gpu.step_stats.pbtxt\" |\n"
     "  grep -o -e DEVICE -e \"  GPU:1$\" | sort -u",
     "  GPU:1\n"
     "DEVICE\n"},
    {"printf %s 'node { name: \"\\033c\\n\\0\" compute_cost: 1 }' >a.pbtxt\n"
     "tfpb top -t CostGraphDef a.pbtxt | awk 'NR == 2 { print $NF }'",
     "\\033c\\n\\000\n"},
    {"printf %s 'node { name: \"\\033c\\n\\0\" compute_cost: 1 }' >a.pbtxt\n"
     "tfpb top -t CostGraphDef --json a.pbtxt | sed -n 2p | cut -d , -f 1",
     "{\"name\":\"\\u001bc\\n\\u0000\"\n"},
    /* Memory does not grow with the number of runs. */
    {"tfpb top --max-memory 1M $(yes \"$data/small.run_metadata.pb\" | head -n 200) | grep -c "
     "\"200 runs\"",
     "1\n"},
    {THREE_NODES "tfpb trace -t StepStats a.pbtxt | grep -c '\"ph\":\"X\"'", "3\n"},
};

START_TEST(prints_what_is_expected) {
    expect_output(successes[_i]);
}
END_TEST

static const script_case refusals[] = {
    {"tfpb top \"$data/mobilenet_v2.graph.pb\"", "not a tensorflow.GraphDef"},
    {"tfpb trace \"$data/mobilenet_v2.cost_graph.pb\"", "not a tensorflow.CostGraphDef"},
    {"tfpb top -t GraphDef \"$data/mobilenet_v2.graph.pb\"", "--type: *not a tensorflow.GraphDef"},
    {"tfpb top \"$data/small.run_metadata.pb\" /dev/null", "/dev/null: it is empty"},
    {"tfpb trace /dev/null", "/dev/null: it is empty"},
    {"echo 'node { name: \"a\" }' >a.pbtxt; tfpb top -t CostGraphDef a.pbtxt",
     "a.pbtxt: no node*has any time or memory"},
    {"tfpb top -t CostGraphDef --by op \"$data/mobilenet_v2.cost_graph.pb\"", "names no op types"},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

START_TEST(fits_a_narrow_terminal) {
    outcome result =
        run_on_terminal("tfpb top -t CostGraphDef \"$data/mobilenet_v2.cost_graph.pb\"", 64);
    ck_assert_int_eq(result.status, 0);
    ck_assert_ptr_nonnull(strstr(result.output, "  ..."));
    for (const char *line = result.output; *line; line += strcspn(line, "\n") + 1) {
        ck_assert_uint_le(strcspn(line, "\n"), 64);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli profile");
    TCase *tests = add_case(suite, "profile");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    tcase_add_test(tests, fits_a_narrow_terminal);
    return suite;
}
