/* Finding a file's format and type, and files that are not what --type and --from say. */
#include "unit/cli/shell.h"

static const script_case successes[] = {
    {"tfpb convert - <\"$data/mobilenet_v2.graph.pb\" >ours\n"
     "protoc_with decode GraphDef graph <\"$data/mobilenet_v2.graph.pb\" | cmp - ours",
     ""},
    {"tfpb convert \"$data/tensorflow/models/affine/\" | head -n 1\n"
     "tfpb convert \"$data/tensorflow/models/mixed\" | head -n 1",
     "saved_model_schema_version: 1\n"
     "saved_model_schema_version: 1\n"},
    {"echo 'model_checkpoint_path: \"a\"' >checkpoint; tfpb convert --json --one-line checkpoint",
     "{\"modelCheckpointPath\":\"a\"}\n"},
    /* The content decides the format, whatever the extension. */
    {"echo 'i: 12345' >a; tfpb convert -t AttrValue a", "i: 12345\n"},
    {"printf '\\357\\273\\277# \\033[1m\\r\\nnode { op: \"A\" }' >a.pb\n"
     "echo ' {\"node\": [{\"op\": \"B\"}]}' >b.pbtxt\n"
     "echo 'node {}' >c.json\n"
     "tfpb merge --one-line a.pb b.pbtxt c.json",
     "node { op: \"A\" } node { op: \"B\" } node { }\n"},
    {"cp \"$data/mobilenet_v2.graph.pb\" a.pbtxt; tfpb diff a.pbtxt "
     "\"$data/mobilenet_v2.graph.pb\"",
     ""},
    {"echo 'i: 1' | tfpb convert -t AttrValue --force -", "i: 1\n"},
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
    {"tfpb trace \"$data/mobilenet_v2.cost_graph.pb\"",
     "graph.pb: trace reads a RunMetadata*StepStats*, not a tensorflow.CostGraphDef"},
    {"tfpb diff \"$data/mobilenet_v2.graph.pb\" \"$data/small.run_metadata.pb\"",
     "this is a tensorflow.RunMetadata, but the first file is a tensorflow.GraphDef"},
    {"echo 'node { name: \"a\" }' | tfpb convert -",
     "it fits tensorflow.GraphDef and tensorflow.CostGraphDef equally; name its type with --type"},
    {"echo 'colour: 1' | tfpb convert -", "it fits no known type; name its type with --type"},
    {"printf '// A graph\\n{}' >a.json; tfpb convert a.json", "a.json:1:1: *a comment"},
    {"printf '#\\nnode { name: a }' >a; tfpb convert a", "a:2:14: expected a string in quotes"},
    {"tfpb convert /dev/null", "it is empty*--type"},
    {"printf '\\n\\n<!DOCTYPE html>\\n<html>' >a.pb; tfpb convert -t GraphDef a.pb",
     "a.pb: this is text, but neither text format nor JSON: it starts with <!DOCTYPE html>"},
    {"tfpb convert \"$data/tensorflow/models/affine/variables/variables.index\"",
     "this is a checkpoint's index*tfpb variables"},
    /* These parse, as unknown fields. */
    {"tfpb convert -t AttrValue \"$data/mobilenet_v2.graph.pb\"",
     "wrong --type? It looks like tensorflow.GraphDef, not tensorflow.AttrValue; --force"},
    {"echo \"dtype: DT_INT64 tensor_shape { dim { size: 99 } } int64_val: [$(seq -s, 99)]\" |\n"
     "  protoc_with encode TensorProto tensor >a.pb\n"
     "tfpb convert -t GraphDef a.pb",
     "wrong --type? It looks like tensorflow.TensorProto"},
    {"printf '\\062\\002\\040\\001' >a.pb; tfpb convert -t GraphDef --json a.pb",
     "unknown field 6*is --type right?"},
    {"echo 'gpu_options {}' >a.pbtxt; tfpb convert -t GraphDef a.pbtxt",
     "a.pbtxt:1:1: *looks like tensorflow.ConfigProto"},
    {"echo '{\"devStats\": []}' >a.json; tfpb convert -t GraphDef a.json",
     "a.json:1:2: *looks like tensorflow.StepStats"},
    {"echo 'node {}' >a; tfpb convert -t GraphDef --from json a",
     "a is not json, so leave out --from"},
    {"tfpb convert -t GraphDef --from text \"$data/mobilenet_v2.graph.pb\"", "leave out --from"},
    {"tfpb convert -t GraphDef --from json \"$data/mobilenet_v2.graph.pb\"", "leave out --from"},
    {"head -c 100000 \"$data/mobilenet_v2.graph.pb\" >a.pb; tfpb convert -t GraphDef a.pb",
     "a.pb: byte *node"},
    {"head -c 100 \"$data/mobilenet_v2.graph.pb\" >a.pb; tfpb convert -t GraphDef a.pb",
     "a.pb: byte 0: *cut off"},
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
    {"mkdir model; tfpb convert -t GraphDef model",
     "model: the directory has neither saved_model.pb"},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

static const script_case warnings[] = {
    {"tfpb convert -t GraphDef /dev/null", "/dev/null is empty"},
    {": >saved_model.pb; tfpb convert .", "./saved_model.pb is empty"},
    {"echo '{\"modelTopology\": {}}' | tfpb convert -t GraphDef --ignore-unknown -",
     "holds no known field of tensorflow.GraphDef"},
    {"printf '\\062\\002\\040\\001' | tfpb convert -",
     "is read as tensorflow.ConfigProto, which is a guess"},
};

START_TEST(one_warning_hides_no_other) {
    expect_output((script_case){
        ": >a; : >b; tfpb merge -t GraphDef a b a 2>&1 >/dev/null\n"
        "for i in $(seq 12); do : >c$i; done; tfpb merge -t GraphDef c* 2>&1 | sed -n '11,$p'",
        "tfpb: warning: a is empty, and so is its tensorflow.GraphDef\n"
        "tfpb: warning: b is empty, and so is its tensorflow.GraphDef\n"
        "tfpb: warning: and 2 more\n"});
    expect_output((script_case){
        "printf '\\370\\006\\001' >a; tfpb convert -t GraphDef a 2>&1 >/dev/null",
        "tfpb: warning: a has fields that are not those of tensorflow.GraphDef; is --type right?\n"
        "tfpb: warning: a holds no known field of tensorflow.GraphDef\n"});
}
END_TEST

START_TEST(only_warns_where_the_evidence_is_thin) {
    outcome result = run_script(warnings[_i].script);
    ck_assert_int_eq(result.status, 0);
    expect_error_line(result, tfpb_arena_printf(arena, "warning: *%s", warnings[_i].expected));
}
END_TEST

/* The command waits at a full pipe while its input, a tensor of 1 MiB, is cut. */
START_TEST(fails_if_the_file_shrinks_meanwhile) {
    static const char *const ways[][2] = {{"text", "0"}, {"json", "0"}, {"text", "1048579"}};
    outcome result = run_script(tfpb_arena_printf(
        arena,
        "{ printf '\\010\\001\\042\\200\\200\\100'; head -c 1048576 /dev/zero; } >a.pb\n"
        "{ tfpb convert -t TensorProto --to %s a.pb; echo $? >status; } |\n"
        "  { head -c 1 >/dev/null; dd if=/dev/null of=a.pb bs=1 seek=%s 2>/dev/null; cat "
        ">/dev/null; }\n"
        "cat status",
        ways[_i][0], ways[_i][1]));
    ck_assert_str_eq(result.output, "2\n");
    expect_error_line(result, "shrank while it was being read");
}
END_TEST

/* A million empty instructions, of 2 bytes each, are past the readers' limit. */
START_TEST(says_how_to_raise_the_memory_limit) {
    outcome result =
        run_script("printf '\\022\\0%.0s' $(seq 1000) >a; cat $(yes a | head -n 1000) >a.pb\n"
                   "tfpb diff -qt HloComputationProto a.pb a; echo $?\n"
                   "tfpb diff -qt HloComputationProto --max-memory 2G a.pb a; echo $?");
    ck_assert_str_eq(result.output, "2\n1\n");
    expect_error_line(result, "a.pb: *the limit of * bytes of memory; --max-memory raises it");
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
    expect_error_line(result, "warning: *is --type right?");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli input");
    TCase *tests = add_case(suite, "input");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    tcase_add_test(tests, one_warning_hides_no_other);
    tcase_add_loop_test(tests, only_warns_where_the_evidence_is_thin, 0, LENGTH_OF(warnings));
    tcase_add_test(tests, reads_a_newer_file_that_another_type_fits);
    tcase_add_test(tests, does_not_call_json_binary_for_one_control_character);
    if (!is_for_windows()) {
        tcase_add_loop_test(tests, fails_if_the_file_shrinks_meanwhile, 0, 3);
    }
    tcase_add_test(tests, says_how_to_raise_the_memory_limit);
    return suite;
}
