/* Files that are not what --type and --from say. */
#include "unit/cli/shell.h"

static const script_case successes[] = {
    {"tfpb convert -t GraphDef --force \"$data/shape.attr_value.pb\" >ours\n"
     "protoc_with decode GraphDef graph <\"$data/shape.attr_value.pb\" | cmp - ours",
     ""},
    /* Every node has a new field, and so does the graph. */
    {"printf '\\012\\006\\012\\001a\\370\\006\\001%.0s' $(seq 500) >new.pb\n"
     "printf '\\302\\014\\002hi' >>new.pb\n"
     "tfpb convert -t GraphDef --to binary new.pb | cmp - new.pb",
     ""},
};

START_TEST(prints_what_is_expected) {
    expect_output(successes[_i]);
}
END_TEST

static const script_case refusals[] = {
    {"tfpb convert -t StepStats \"$data/mobilenet_v2.graph.pb\"",
     "wrong --type? It looks like tensorflow.GraphDef"},
    {"tfpb convert -t GraphDef \"$data/small.run_metadata.pb\"",
     "wrong --type? It looks like tensorflow.RunMetadata"},
    {"tfpb convert -t GraphDef \"$data/mobilenet_v2.cost_graph.pb\"",
     "It looks like tensorflow.CostGraphDef"},
    {"tfpb top \"$data/mobilenet_v2.cost_graph.pb\"",
     "graph.pb: missing --type? It looks like tensorflow.CostGraphDef, not tensorflow.RunMetadata"},
    /* These parse, as unknown fields. */
    {"tfpb convert -t AttrValue \"$data/mobilenet_v2.graph.pb\"",
     "wrong --type? It looks like tensorflow.GraphDef, not tensorflow.AttrValue; --force"},
    {"echo \"dtype: DT_INT64 tensor_shape { dim { size: 99 } } int64_val: [$(seq -s, 99)]\" |\n"
     "  protoc_with encode TensorProto tensor >a.pb\n"
     "tfpb convert -t GraphDef a.pb",
     "wrong --type? It looks like tensorflow.TensorProto"},
    {"echo 'i: 12345' >a; tfpb convert -t AttrValue a",
     "a: the input is not binary; try --from text"},
    {"printf '\\062\\002\\040\\001' >a.pb; tfpb convert -t GraphDef --json a.pb",
     "unknown field 6*is --type right?"},
    {"echo 'gpu_options {}' >a.pbtxt; tfpb convert -t GraphDef a.pbtxt",
     "a.pbtxt:1:1: *It looks like tensorflow.ConfigProto"},
    {"echo '{\"devStats\": []}' >a.json; tfpb convert -t GraphDef a.json",
     "a.json:1:2: *It looks like tensorflow.StepStats"},
    {"echo 'node { name: \"a\" }' | tfpb convert -t GraphDef -",
     "standard input: *try --from text"},
    {"printf '\\357\\273\\277# A graph\\r\\nnode {}' >a; tfpb convert -t GraphDef a",
     "try --from text"},
    {"echo ' {\"node\": []}' >a.pb; tfpb convert -t GraphDef a.pb", "try --from json"},
    {"echo '{\"node\": []}' >a.pbtxt; tfpb convert -t GraphDef a.pbtxt", "try --from json"},
    {"echo 'node {}' >a.json; tfpb convert -t GraphDef a.json", "try --from text"},
    {"tfpb convert -t GraphDef --from text \"$data/mobilenet_v2.graph.pb\"", "try --from binary"},
    {"tfpb convert -t GraphDef --from json \"$data/mobilenet_v2.graph.pb\"", "try --from binary"},
    {"head -c 100000 \"$data/mobilenet_v2.graph.pb\" >a.pb; tfpb convert -t GraphDef a.pb",
     "a.pb: byte *node"},
    {"head -c 100 \"$data/mobilenet_v2.graph.pb\" >a.pb; tfpb convert -t GraphDef a.pb",
     "a.pb: byte 0: *the file is cut off"},
    {"gzip <\"$data/mobilenet_v2.graph.pb\" >a.pb; tfpb convert -t GraphDef a.pb",
     "a.pb: this is a gzip file"},
    {"tfpb convert -t GraphDef \"$root/tests/data/records/examples.tfrecord\"",
     "this is a TFRecord file*tfpb records"},
    {"tfpb convert -t GraphDef \"$root/tests/data/records/examples.gz\"",
     "this is a TFRecord file"},
    {"printf '\\034\\0\\0\\0TFL3' >a; tfpb convert -t GraphDef a", "TensorFlow Lite"},
    {"printf 'PK\\003\\004\\024\\0\\0\\0' >a; tfpb convert -t GraphDef a", "zip archive"},
    {"printf '\\211HDF\\r\\n\\032\\n\\0\\0\\0\\0' >a; tfpb convert -t GraphDef a", "HDF5"},
    {"printf '\\377\\376n\\0o\\0' >a.pbtxt; tfpb convert -t GraphDef a.pbtxt", "UTF-16"},
    {"echo 'version https://git-lfs.github.com/spec/v1' >a; tfpb convert -t GraphDef a",
     "Git LFS pointer"},
    {"mkdir model; tfpb convert -t GraphDef model", "model: is a directory"},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

START_TEST(only_warns_where_the_evidence_is_thin) {
    outcome result = run_script("printf '\\370\\006\\001' | tfpb convert -t GraphDef -");
    ck_assert_int_eq(result.status, 0);
    ck_assert_str_eq(result.output, "111: 1\n");
    expect_error_line(result, "warning: *not those of tensorflow.GraphDef; is --type right?");
}
END_TEST

START_TEST(does_not_call_json_binary_for_one_control_character) {
    outcome result =
        run_script("printf '{\"name\": \"\\001\"}' >a.json; tfpb convert -t NodeDef a.json");
    ck_assert_str_eq(
        result.errors,
        "tfpb: a.json:1:11: the string holds a control character that is not escaped\n");
}
END_TEST

/* With three more fields, this MemoryLogStep is also a perfect tensorflow.data.Options. */
START_TEST(reads_a_newer_file_that_another_type_fits) {
    outcome result = run_script("printf '\\010\\001\\032\\0\\040\\005\\052\\002\\010\\001' |\n"
                                "  tfpb convert -t MemoryLogStep --one-line -");
    ck_assert_int_eq(result.status, 0);
    ck_assert_str_eq(result.output, "step_id: 1 3: \"\" 4: 5 5 { 1: 1 }\n");
    expect_error_line(result, "warning: *looks more like tensorflow.data.Options*than");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli mistake");
    TCase *tests = add_case(suite, "mistake");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    tcase_add_test(tests, only_warns_where_the_evidence_is_thin);
    tcase_add_test(tests, reads_a_newer_file_that_another_type_fits);
    tcase_add_test(tests, does_not_call_json_binary_for_one_control_character);
    return suite;
}
