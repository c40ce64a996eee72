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

/* Writes a step with a call to b.pbtxt, and one in which its body is slower to c.pbtxt. */
#define A_CALL                                                                                     \
    "node() { echo \"node_stats { node_name: '$1' timeline_label: '$1 = $2'\n"                     \
    "  all_start_micros: $3 all_end_rel_micros: $4 $5 }\"; }\n"                                    \
    "{ echo 'dev_stats {'; node x 'X()' 1 10; node f 'PartitionedCall(x)' 11 90\n"                 \
    "  node _SOURCE 'NoOp()' 11 0; node side 'S(x)' 30 5\n"                                        \
    "  node net/dense/m 'M()' 21 80 'memory { allocator_name: \"cpu\" total_bytes: 1024\n"         \
    "    allocator_bytes_in_use: 4096 allocation_records { alloc_bytes: 1024 } }'\n"               \
    "  node _retval_s '_Retval(side)' 35 0; echo '}'; } >b.pbtxt\n"                                \
    "sed 's/: 90/: 130/; s/: 80/: 120/; s/side/other/g; s/: 5 /: 2 /' b.pbtxt >c.pbtxt\n"

#define A_LOG                                                                                      \
    "mkdir -p log/a/plugins; cp \"$data/profiles/train.xplane.pb\" log/a/plugins\n"                \
    "cp \"$data/profiles/runs.tfevents\" log/events.out.tfevents.1; echo >log/notes\n"

static const script_case successes[] = {
    {THREE_NODES "tfpb top -t StepStats a.pbtxt",
     " SHARE              SELF TIME  CALLS    MEMORY  OP     NODE\n"
     " 62.5%  ##########    2.50 ms      1     0 B    Mul    b\n"
     " 25.0%  ####          1.00 ms      1     0 B    Add    a\n"
     " 12.5%  ##             500 us      1  2.00 KiB  Add    c\n"
     "100.0%                4.00 ms      3  2.00 KiB  total\n"
     "\n"
     "3 of 3 nodes, summed over 1 run\n"},
    {THREE_NODES "tfpb top -t StepStats --by op --sort memory -n 1 a.pbtxt a.pbtxt",
     " SHARE              SELF TIME  CALLS  NODES    MEMORY  OP\n"
     "100.0%  ##########    3.00 ms      4      2  4.00 KiB  Add\n"
     "100.0%                8.00 ms      6      3  4.00 KiB  total\n"
     "\n"
     "1 of 2 op types, summed over 2 runs; --limit 0 prints all\n"},
    {THREE_NODES "tfpb top -t StepStats --json -n 1 a.pbtxt | cut -d , -f 1-7",
     "{\"runs\":1,\"total\":{\"nodes\":3,\"calls\":3,\"nanos\":4000000,\"launch_nanos\":0,"
     "\"allocated_bytes\":2048,\"output_bytes\":0\n"
     "{\"name\":\"b\",\"device\":\"cpu\",\"op\":\"Mul\",\"caller\":\"\",\"share\":0.625000,"
     "\"nodes\":1,\"calls\":1\n"
     "]}\n"},
    {A_CALL "tfpb top -n 2 b.pbtxt c.pbtxt",
     " SHARE              SELF TIME  CALLS  INCLUSIVE    MEMORY  OP               NODE\n"
     " 81.0%  ##########     200 us      2             2.00 KiB  M                f/net/dense/m\n"
     "  8.1%  #             20.0 us      2     220 us     0 B    PartitionedCall  f\n"
     "100.0%                 247 us     12             2.00 KiB  total\n"
     "\n"
     "2 of 7 nodes, summed over 2 runs; --limit 0 prints all\n"
     "step: mean 120 us, deviation 28.3 us, 100 us to 140 us\n"
     "peak of cpu: 4.00 KiB; --peak-memory lists the tensors\n"},
    {A_CALL "tfpb top --json b.pbtxt | sed -n 's/.*\"is_maxima\"//p'",
     ":false,\"steps\":{\"count\":1,\"mean_nanos\":100000,\"deviation_nanos\":0,"
     "\"shortest_nanos\":100000,\"longest_nanos\":100000},\"peaks\":[{\"allocator\":\"cpu\","
     "\"bytes\":4096,\"traced_bytes\":1024,\"tensor_count\":1}],\"nodes\":[\n"},
    {A_CALL "tfpb top --depth 1 b.pbtxt | sed -n 1,3p; tfpb top --by scope --json b.pbtxt | sed -n "
            "2p | cut -d , -f 1",
     " SHARE              SELF TIME  CALLS  NODES    MEMORY  SCOPE\n"
     " 76.2%  ##########    80.0 us      1      1  1.00 KiB  net\n"
     " 23.8%  ###           25.0 us      5      5     0 B    (none)\n"
     "{\"name\":\"net/dense\"\n"},
    {A_CALL "tfpb top --baseline b.pbtxt -n 3 c.pbtxt",
     "  CHANGE                RATIO   BEFORE    AFTER  OP     NODE\n"
     "+40.0 us  ##########    1.50x  80.0 us   120 us  M      f/net/dense/m\n"
     "+2.00 us  #             added           2.00 us  S      other\n"
     "-5.00 us  #           removed  5.00 us           S      side\n"
     "+37.0 us                1.35x   105 us   142 us  total\n"
     "\n"
     "3 of 7 nodes, self time per step; --limit 0 prints all\n"
     "from 1 run before and 1 run after\n"
     "step before: 100 us\n"
     "step after: 140 us\n"},
    {A_CALL
     "tfpb top --baseline c.pbtxt --json --by op -n 2 b.pbtxt | sed -n 2,3p | cut -d , -f 1-5",
     "{\"op\":\"S\",\"status\":\"kept\",\"before_nanos\":2000,\"after_nanos\":5000,\"change_"
     "nanos\":3000\n"
     "{\"op\":\"M\",\"status\":\"kept\",\"before_nanos\":120000,\"after_nanos\":80000,\"change_"
     "nanos\":-40000\n"},
    {A_CALL
     "tfpb top --critical-path b.pbtxt | awk 'NR > 1 && NF { print $NF == \"us\" ? $0 : $NF }'",
     "x\nf/net/dense/m\nf\ntotal\nrun\ncritical path: 100 us\nstep: 100 us\n"},
    {A_CALL "tfpb top --folded b.pbtxt", "f;net;dense;m 80000\nf 10000\nx 10000\nside 5000\n"},
    {A_CALL "tfpb top --peak-memory b.pbtxt; tfpb top --peak-memory --json b.pbtxt | sed 1d",
     "peak of cpu: 4.00 KiB\n"
     "\n"
     "SHARE                MEMORY  TYPE  SHAPE  NODE\n"
     "25.0%  ##########  1.00 KiB               f/net/dense/m\n"
     "75.0%              3.00 KiB               (not traced)\n"
     "\n"
     "1 of 1 live tensor\n"
     "{\"name\":\"net/dense/m\",\"caller\":\"f\",\"dtype\":\"\",\"shape\":\"\",\"bytes\":1024}\n"
     "]}]}\n"},
    {"echo 'node { name: \"a\" compute_cost: 3 }' >a.pbtxt; tfpb top -t CostGraphDef a.pbtxt "
     "a.pbtxt",
     " SHARE              MAX TIME  NODE\n"
     "100.0%  ##########   3.00 us  a\n"
     "100.0%               3.00 us  total\n"
     "\n"
     "1 of 1 node, maxima of 2 cost graphs\n"
     "a maximum spans the session's life, warm-up included\n"},
    {"tfpb top \"$data/mobilenet_v2.cost_graph.pb\" \"$data/small.run_metadata.pb\" 2>&1 "
     ">/dev/null | cut -d : -f 3",
     " 1 of the runs left out\n"},
    {"echo 'op_performance { node: \"a\" compute_cost: 8 compute_time: 2 memory_time: 4\n"
     "  compute_efficiency: 0.25 memory_efficiency: 0.5 }' >a.pbtxt\n"
     "tfpb top a.pbtxt | sed -n 1,2p | cut -c 21-; tfpb top --json a.pbtxt | sed -n 2p | cut -d , "
     "-f 15-",
     "SELF TIME  CALLS  EST COMP  EST MEM  COMP EFF  MEM EFF  NODE\n"
     "     8 ns      1      2 ns     4 ns     25.0%    50.0%  a\n"
     "\"compute_nanos\":2,\"memory_nanos\":4,\"compute_efficiency\":0.25,\"memory_efficiency\":0.5}"
     "\n"},
    {A_LOG "tfpb top log 2>errors | grep -o 'summed.*'; cut -d : -f 3,4 errors",
     "summed over 5 steps\n log/events.out.tfevents.1: a run is left out\n"},
    {A_LOG "tfpb top --folded --run 2 log; tfpb top --folded --run 3 - <log/events.out.tfevents.1",
     "first 10000\nlast 30000\n"},
    {A_LOG "tfpb trace log 2>errors | grep -c '\"name\":\"last\"'; cut -d : -f 3 errors",
     "1\n log holds 4 runs; this is the last, and --run picks another\n"},
    {A_LOG "tfpb trace log/a | grep -c step_num", "3\n"},
    /* A log that is still being written. */
    {"head -c -3 \"$data/profiles/runs.tfevents\" >a.tfevents\n"
     "tfpb top --folded --run 1 a.tfevents 2>errors; grep -c warning errors",
     "first 10000\n1\n"},
    {"{ tfpb convert --to text \"$data/profiles/train.xplane.pb\"; echo 'warnings: \"full\"'; } "
     ">a.pbtxt\n"
     "tfpb top --device cpu a.pbtxt 2>&1 >/dev/null",
     "tfpb: warning: a.pbtxt: the profiler says: full\n"},
    {THREE_NODES "tfpb top -t StepStats --json --by op a.pbtxt | sed -n 2,3p | cut -d , -f 1,2",
     "{\"op\":\"Mul\",\"share\":0.625000\n"
     "{\"op\":\"Add\",\"share\":0.375000\n"},
    {THREE_NODES "posix_only; LC_ALL=C.UTF-8; tfpb top -t StepStats a.pbtxt | sed -n 3p",
     " 25.0%  ████          1.00 ms      1     0 B    Add    a\n"},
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
    {"tfpb top --critical-path --device CPU \"$data/small.run_metadata.pb\" | grep -o '^critical "
     "path.*:'",
     "critical path, on these devices only:\n"},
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
    {"tfpb top --device TPU \"$data/small.run_metadata.pb\"", "no device \"TPU\"; found *CPU:0"},
    {"tfpb top --by op --depth 2 x", "--depth goes only with --by scope"},
    {"tfpb top --folded --json x", "--json does not go with --folded"},
    {"tfpb top --peak-memory \"$data/mobilenet_v2.cost_graph.pb\"", "no allocation was traced"},
    {"tfpb top --critical-path \"$data/profiles/train.xplane.pb\"",
     "does not say what its nodes depend on"},
    {"tfpb top --baseline \"$data/mobilenet_v2.cost_graph.pb\" \"$data/small.run_metadata.pb\"",
     "--baseline: a cost graph holds maxima"},
    {"tfpb top .", ".: no *.xplane.pb or tfevents file"},
    {": >a.tfevents; tfpb trace .", ".: no profile or run metadata"},
    {A_LOG "tfpb trace --run 5 log", "--run: the last in log is 4"},
    {"echo 'not records, but text' >a.tfevents; tfpb top a.tfevents", "a.tfevents: "},
    {"tfpb top --baseline - -", "can be read only once"},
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
    Suite *suite = suite_create("cli top and trace");
    TCase *tests = add_case(suite, "profile");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    if (!is_for_windows()) {
        tcase_add_test(tests, fits_a_narrow_terminal);
    }
    return suite;
}
