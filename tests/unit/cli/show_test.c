/* show. tests/system/tensorflow/graph compares its counts with Python's. */
#include "unit/cli/shell.h"

#define MODELS "\"$data/tensorflow/models\""
#define GRAPH                                                                                      \
    "cat >g.pbtxt <<'END'\n"                                                                       \
    "node { name: 'x\\033' op: 'Placeholder' attr { key: 'dtype' value { type: DT_HALF } }\n"      \
    "  attr { key: 'shape' value { shape { dim { size: -1 } } } } }\n"                             \
    "node { name: 'w' op: 'Const' attr { key: 'value' value {\n"                                   \
    "  tensor { dtype: DT_FLOAT tensor_shape { dim { size: 1000000 } } } } } }\n"                  \
    "node { name: 'y' op: 'f' input: ['x\\033', 'w'] } node { name: 'y' op: 'f' input: 'gone' }\n" \
    "library { function { signature { name: 'f' } node_def { op: 'Mul' } } }\n"                    \
    "END\n"

static const script_case successes[] = {
    {GRAPH "tfpb show -n 1 g.pbtxt | sed '1s/,[^,]*$//'",
     "g.pbtxt: tensorflow.GraphDef, as text\n"
     "\n"
     "graph: 4 nodes, and 1 in 1 function\n"
     "parameters: 1,000,000 values in 1 constant, 3.81 MiB\n"
     "inputs:\n"
     "  x\\033  Placeholder  float16  [-1]\n"
     "likely outputs:\n"
     "  y  f\n"
     "  and 1 more\n"
     "ops: 2 f, 1 Const, 1 Placeholder\n"
     "ops in functions: 1 Mul\n"
     "nodes of functions: 1 f\n"
     "fault: two nodes are named y\n"
     "fault: no node gives the input gone\n"},
    {GRAPH "tfpb show --json g.pbtxt",
     "{\"type\":\"tensorflow.GraphDef\",\"format\":\"text\",\n"
     "\"nodes\":4,\n"
     "\"ops\":{\"f\":2,\"Const\":1,\"Placeholder\":1},\n"
     "\"inputs\":[{\"name\":\"x\\u001b\",\"op\":\"Placeholder\",\"dtype\":\"float16\",\"shape\":[-"
     "1]}],\n"
     "\"outputs\":[{\"name\":\"y\",\"op\":\"f\",\"dtype\":null,\"shape\":null},"
     "{\"name\":\"y\",\"op\":\"f\",\"dtype\":null,\"shape\":null}],\n"
     "\"parameters\":{\"constants\":{\"tensors\":1,\"values\":1000000,\"bytes\":4000000},"
     "\"variables\":{\"tensors\":0,\"values\":0,\"bytes\":0}},\n"
     "\"functions\":{\"f\":1},\n"
     "\"function_ops\":{\"Mul\":1},\n"
     "\"duplicate_name\":\"y\",\n"
     "\"missing_input\":\"gone\"}\n"},
    {"tfpb show -n 2 \"$data/mobilenet_v2.graph.pb\" | awk '/^ops/, 0 { n++; print length <= 80, "
     "/more$/ }'",
     "1 0\n1 1\n"},
    {"tfpb show " MODELS "/weighted | sed -n '2,5p;/^other/p;/^checkpoint/,$p'",
     "written by TensorFlow 2.19.1\n"
     "tags: serve\n"
     "init_op: NoOp\n"
     "\n"
     "other signatures: shout\n"
     "checkpoint: 4 values in 1 variable, 16 B, in 1 shard\n"
     "  dense/kernel  float32  [2, 2]  16 B\n"},
    {"tfpb show --json " MODELS
     "/weighted | tfpb convert -t google.protobuf.Struct --from json --to json - |\n"
     "  grep -c -e '\"dense/kernel\"' -e '\"shout\"' -e '\"nodes\"'",
     "3\n"},
    {"tfpb show " MODELS "/mixed | grep -e '^signature' -e first",
     "signature compound\nThis is the first of 2 meta graphs; tfpb signatures lists all.\n"},
    {"cp \"$data\"/tensorflow/checkpoints/objects/* .\n"
     "for path in . ckpt-1 ckpt-1.index ckpt-1.data-00001-of-00002; do tfpb show -n 1 $path; done "
     "|\n"
     "  sed 's|^./||' | LC_ALL=C sort | uniq -c | tr -s ' '",
     " 4 \n 4 and 4 more\n 4 dense/kernel float32 [200, 3] 2.34 KiB\n"
     " 4 checkpoint: 606 values in 5 variables, 2.37 KiB, in 2 shards\n 4 ckpt-1: a checkpoint\n"},
    {"printf %s 'dtype: DT_HALF float_val: [1.5, 1.5] double_val: 0.25 int_val: [1, 2, 3, 4, 5]\n"
     "  string_val: [\"a\\n\", \"\\1\\2\\3\"] int64_val: -1 bool_val: true uint32_val: 4294967295\n"
     "  uint64_val: 18446744073709551615 tensor_shape { dim {\n"
     "    name: \"123456789 123456789 123456789 123456789é\" } }' >t.pbtxt\n"
     "tfpb show -t TensorProto t.pbtxt | sed 1,2d | tr -s ' '",
     "field count size values\n"
     "dtype 1 DT_HALF\n"
     "tensor_shape 1 45 B\n"
     " dim 1 43 B\n"
     " name 1 41 B \"123456789 123456789 123456789 123456789...\"\n"
     "float_val 2 1.5\n"
     "double_val 1 0.25\n"
     "int_val 5 1, 2, 3, 4, ...\n"
     "string_val 2 5 B \"a\\n\", (binary)\n"
     "int64_val 1 -1\n"
     "bool_val 1 true\n"
     "uint32_val 1 4294967295\n"
     "uint64_val 1 18446744073709551615\n"},
    {"echo 'dim { size: 3 } dim {}' | tfpb show -t TensorShapeProto --json -",
     "{\"type\":\"tensorflow.TensorShapeProto\",\"format\":\"text\",\"fields\":{\n"
     "\"dim\":{\"count\":2,\"bytes\":2,\"fields\":{\n\"size\":{\"count\":1,\"bytes\":0}}}}}\n"},
    {"[ $(tfpb show \"$data/small.run_metadata.pb\" | wc -l) -lt 40 ]", ""},
    /* The command that it advises works. */
    {"cp \"$data/records/examples.tfrecord\" 1\n"
     "echo '{\"wallTime\": 1, \"fileVersion\": \"brain.Event:2\"}' | tfpb records --write -t Event "
     "- >2\n"
     "echo '{\"predictLog\": {\"request\": {\"modelSpec\": {\"name\": \"m\"}}}}' |\n"
     "  tfpb records --write -t PredictionLog - >3\n"
     "echo '{}' | tfpb records --write -t Event - >4\n"
     "for file in 1 2 3 4; do\n"
     "  advice=$(tfpb show $file | sed -n '2s/^tfpb \\([a-z]*\\( --[a-z]*\\)*\\) .*/\\1/p')\n"
     "  tfpb $advice $file >out 2>&1 && echo $advice\n"
     "done",
     "records --summary\nscalars\nrecords\nrecords --count\n"},
    {"tfpb show - <\"$data/records/examples.gz\" | sed -n '1s/,[^,]*$//p;5s/ .*//p'",
     "standard input: tensorflow.Example, as records\nfeatures\n"},
};

START_TEST(prints_what_is_expected) {
    expect_output(successes[_i]);
}
END_TEST

START_TEST(a_narrow_terminal_gets_no_longer_lines) {
    const char *script =
        "cd \"$data\"; tfpb show - <mobilenet_v2.graph.pb\n"
        "tfpb show - <small.run_metadata.pb; tfpb variables tensorflow/checkpoints/objects";
    const char *shown = run_on_terminal(script, 64).output;
    ck_assert(strstr(shown, "ops: ") && strstr(shown, "node_stats") &&
              strstr(shown, " layer/bias\n"));
    for (const char *line = shown; *line; line = strchr(line, '\n') + 1) {
        ck_assert_msg(strcspn(line, "\n") <= 64, "%s", line);
    }
}
END_TEST

static const script_case refusals[] = {
    {"tfpb show absent", "absent: No such file"},
    {"tfpb show .", "no SavedModel, checkpoint or log"},
    {"printf 'PK\\003\\004' >m.keras; tfpb show m.keras", "zip archive"},
    {"head -c 20 \"$data/records/examples.tfrecord\" >a; tfpb show a", "a: "},
    {"cp -r " MODELS "/weighted m; : >m/variables/variables.index; tfpb show m >a",
     "variables.index: *cut off"},
    {"mkdir m; cp -r \"$data/tensorflow/models/affine\" m/7; tfpb show m",
     "name a file below it, such as m/7/saved_model.pb"},
    {"mkdir -p logs/a; : >logs/a/b.tfevents; tfpb show logs",
     "logs/a/b.tfevents, or give it to tfpb scalars"},
    {"tfpb show - <\"$data/tensorflow/models/weighted/variables/variables.index\"",
     "standard input: this is a checkpoint's index"},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli show");
    TCase *tests = add_case(suite, "show");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    if (!is_for_windows()) {
        tcase_add_test(tests, a_narrow_terminal_gets_no_longer_lines);
    }
    return suite;
}
