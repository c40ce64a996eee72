/* convert, merge, diff and types. Expected values are from protoc and the JSON mapping. */
#include "unit/cli/shell.h"

static const script_case successes[] = {
    {"tfpb convert -t GraphDef \"$data/mobilenet_v2.graph.pb\" >ours\n"
     "protoc_with decode GraphDef graph <\"$data/mobilenet_v2.graph.pb\" | cmp - ours",
     ""},
    {"cp \"$data/conv.node_exec_stats.pb\" a.pb\n"
     "protoc_with decode NodeExecStats step_stats <a.pb >a.txtpb\n"
     "tfpb convert -t NodeExecStats --to binary a.txtpb >ours\n"
     "protoc_with encode NodeExecStats step_stats <a.txtpb | cmp - ours",
     ""},
    /* Through JSON to the hash of C++ protobuf's canonical bytes. */
    {"tail -n +2 \"$data/index.tsv\" | while read -r file type rest; do\n"
     "  tfpb convert -t $type --to json \"$data/$file\" >a.JSON\n"
     "  hash=$(tfpb convert -t $type --to binary --canonical a.JSON | sha256sum | cut -c -64)\n"
     "  echo \"$rest\" | grep -c $hash\n"
     "done | sort -u",
     "1\n"},
    {"tfpb convert -t GraphDef --force /dev/null && tfpb convert -t GraphDef --force --json "
     "/dev/null",
     "{}\n"},
    {"echo 'dtype: DT_HALF version_number: 1' >a.pbtxt\n"
     "tfpb convert -t TensorProto --json a.pbtxt\n"
     "tfpb convert -t TensorProto --json --indent 1 --proto-names --enum-numbers a.pbtxt",
     "{\n"
     "  \"dtype\": \"DT_HALF\",\n"
     "  \"versionNumber\": 1\n"
     "}\n"
     "{\n"
     " \"dtype\": 19,\n"
     " \"version_number\": 1\n"
     "}\n"},
    {"tfpb convert -t TensorShapeProto --json --one-line --defaults --force /dev/null",
     "{\"dim\":[],\"unknownRank\":false}\n"},
    {"echo '{\"name\": \"a\", \"new\": 1}' | tfpb convert -t NodeDef --from json --ignore-unknown "
     "-",
     "name: \"a\"\n"},
    {"echo 'new: 1 name: \"a\" 111: 1' | tfpb convert -t NodeDef --from text --ignore-unknown -",
     "name: \"a\"\n"},
    {"printf '%s' 'any_list { value { [type.googleapis.com/tensorflow.AttrValue] { i: 7 } } }' "
     ">a.pbtxt\n"
     "tfpb convert -t CollectionDef --one-line --expand-any a.pbtxt",
     "any_list { value { [type.googleapis.com/tensorflow.AttrValue] { i: 7 } } }\n"},
    {"printf '\\045\\0\\0\\300\\177' | tfpb convert -t AttrValue -", "f: nan\n"},
    {"printf '\\045\\0\\0\\300\\377' >a.pb; tfpb convert -t AttrValue --to binary a.pb | cmp - "
     "a.pb",
     ""},
    /* A field from a newer TensorFlow. */
    {"printf '\\012\\001a\\370\\006\\001' >new.pb\n"
     "tfpb convert -t NodeDef new.pb >ours\n"
     "protoc_with decode NodeDef node_def <new.pb | cmp - ours",
     ""},
    {"printf '\\012\\001a\\370\\006\\001' >new.pb\n"
     "tfpb convert -t NodeDef --to binary new.pb | cmp - new.pb",
     ""},
    {"printf '\\012\\001a\\370\\006\\001' >new.pb\n"
     "tfpb convert -t NodeDef --discard-unknown new.pb\n"
     "tfpb convert -t NodeDef --discard-unknown --json --one-line new.pb",
     "name: \"a\"\n"
     "{\"name\":\"a\"}\n"},
    {"echo 'name: \"a\" op: \"Add\" input: \"x\"' >a.pbtxt\n"
     "echo '{\"name\": \"b\", \"input\": [\"y\"]}' >b.json\n"
     "printf '\\032\\001z' | tfpb merge -t NodeDef --one-line a.pbtxt b.json -",
     "name: \"b\" op: \"Add\" input: \"x\" input: \"y\" input: \"z\"\n"},
    {"echo 'node {} node { attr { key: \"T\" value { type: DT_FLOAT } } }' >a.pbtxt\n"
     "echo '{\"node\": [{\"op\": \"A\"}, {\"attr\": {\"T\": {\"type\": \"DT_HALF\"}}}]}' >b.json\n"
     "tfpb diff -t GraphDef a.pbtxt b.json; echo $?\n"
     "tfpb diff -qt GraphDef a.pbtxt b.json; echo $?",
     "node[0].op: (unset) != \"A\"\n"
     "node[1].attr[\"T\"].type: DT_FLOAT != DT_HALF\n"
     "1\n"
     "1\n"},
    {"protoc_with decode GraphDef graph <\"$data/mobilenet_v2.graph.pb\" >a.pbtxt\n"
     "tfpb diff -t GraphDef a.pbtxt \"$data/mobilenet_v2.graph.pb\"",
     ""},
    {"printf '\\012\\001a\\370\\006\\001' >new.pb\n"
     "echo 'name: \"a\"' >old.pbtxt\n"
     "tfpb diff -qt NodeDef old.pbtxt new.pb; echo $?\n"
     "tfpb diff --discard-unknown -t NodeDef old.pbtxt new.pb; echo $?",
     "1\n"
     "0\n"},
    {"echo 'node { name: \"a\" op: \"A\" }' >a.pbtxt\n"
     "echo \"node { name: 'b' op: '$(printf %0300d 0)' } $(cat a.pbtxt)\" >b.pbtxt\n"
     "tfpb diff a.pbtxt b.pbtxt | tr -s 0\n"
     "tfpb diff --whole a.pbtxt b.pbtxt | wc -c\n"
     "tfpb diff --by-index a.pbtxt b.pbtxt | cut -d : -f 1",
     "node[\"b\"]: (unset) != { name: \"b\" op: \"0\"... (30 bytes) }\n"
     "343\n"
     "node[0].name\n"
     "node[0].op\n"
     "node[1]\n"},
    {"cp -r \"$data/tensorflow/models/affine\" a\n"
     "tfpb set a saved_model_schema_version=2 -o a/saved_model.pb\n"
     "tfpb diff \"$data/tensorflow/models/affine\" a; echo $?",
     "saved_model_schema_version: 1 != 2\n"
     "1\n"},
    /* JSON of more than the command keeps in memory. */
    {"cat $(yes \"$data/mobilenet_v2.graph.pb\" | head -n 3) >a.pb\n"
     "tfpb convert --json a.pb | tee a.json | tfpb diff - a.pb\n"
     "tfpb convert --json a.pb -o b.json && cmp a.json b.json",
     ""},
    {"tfpb types >a && sort -c a && grep -e StepStats -e AttrEntry a",
     "tensorflow.DeviceStepStats\n"
     "tensorflow.StepStats\n"},
    {"tfpb types NameAttrList", "// tensorflow/core/framework/attr_value.proto\n"
                                "message tensorflow.NameAttrList {\n"
                                "  string name = 1;\n"
                                "  map<string, tensorflow.AttrValue> attr = 2;\n"
                                "}\n"},
    {"tfpb types tensorflow.Feature | tail -n +3", "  oneof kind {\n"
                                                   "    tensorflow.BytesList bytes_list = 1;\n"
                                                   "    tensorflow.FloatList float_list = 2;\n"
                                                   "    tensorflow.Int64List int64_list = 3;\n"
                                                   "  }\n"
                                                   "}\n"},
    {"tfpb types StepStats | grep =", "  repeated tensorflow.DeviceStepStats dev_stats = 1;\n"},
    {"tfpb types OptimizedFunctionGraph | grep \" source =\"",
     "  optional tensorflow.OptimizedFunctionGraph.OptimizationSource source = 7;\n"},
    {"tfpb types DataType | sed -n 2,4p", "enum tensorflow.DataType {\n"
                                          "  DT_INVALID = 0;\n"
                                          "  DT_FLOAT = 1;\n"},
};

START_TEST(prints_what_is_expected) {
    expect_output(successes[_i]);
}
END_TEST

static const script_case refusals[] = {
    {"printf '\\012\\001a\\370\\006\\001' >new.pb\n"
     "tfpb convert -t NodeDef --to json new.pb",
     "new.pb: *unknown field 111*--discard-unknown"},
    /* The unknown field comes after far more output than any buffer holds. */
    {"{ cat $(yes \"$data/mobilenet_v2.graph.pb\" | head -n 3); printf "
     "'\\042\\003\\370\\006\\001'; } >a.pb\n"
     "tfpb convert -t GraphDef --json a.pb",
     "a.pb: versions: *unknown field 111"},
    {"printf 'name: \"a\"\\n  nmae: \"b\"' >a.pbtxt; tfpb convert -t NodeDef a.pbtxt",
     "a.pbtxt:2:3: no field \"nmae\" in tensorflow.NodeDef"},
    {"tfpb convert -t AttrValue --max-depth 1 \"$data/shape.attr_value.pb\"",
     "depth limit; --max-depth raises it"},
    {"tfpb convert -t GraphDef --max-memory 64K \"$data/mobilenet_v2.graph.pb\"",
     "graph.pb: needs more memory than --max-memory"},
    {"tfpb convert -t GraphDef --max-memory 300K \"$data/mobilenet_v2.graph.pb\"",
     "graph.pb: needs more memory than --max-memory"},
    {"tfpb merge -t GraphDef --max-memory 4M $(yes \"$data/mobilenet_v2.graph.pb\" | head -n 40)",
     "needs more memory than --max-memory"},
    {"tfpb merge -t AttrValue \"$data/shape.attr_value.pb\" missing.pb",
     "missing.pb: No such file"},
    {"tfpb diff -t AttrValue \"$data/shape.attr_value.pb\" missing.pb", "missing.pb: No such file"},
    {"tfpb types Type1", "no message type \"Type1\""},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

static const script_case lost_nans[] = {
    {"printf '\\045\\001\\0\\300\\177' | tfpb convert -t AttrValue -",
     "warning: standard input: a NaN in tensorflow.AttrValue.f has lost its sign or payload"},
    {"echo 'attr { value { tensor { double_val: [nan, -nan] } } }' >a.pbtxt\n"
     "tfpb convert -t NodeDef --json a.pbtxt",
     "warning: a.pbtxt: a NaN in tensorflow.TensorProto.double_val"},
};

START_TEST(says_that_a_nan_lost_bits) {
    outcome result = run_script(lost_nans[_i].script);
    ck_assert_int_eq(result.status, 0);
    expect_error_line(result, lost_nans[_i].expected);
}
END_TEST

START_TEST(writes_for_people_on_a_terminal) {
    static const char script[] = "echo \"string_val: 'é' int_val: [$(seq -s, 40)]\" >a.pbtxt\n"
                                 "LC_ALL=C.UTF-8; tfpb convert -t TensorProto a.pbtxt | tail -n 2\n"
                                 "tfpb convert -t TensorProto --one-line a.pbtxt\n"
                                 "LC_ALL=C; tfpb convert -t TensorProto --one-line --whole a.pbtxt";
    const char *shown = run_on_terminal(script, 80).output;
    ck_assert_ptr_eq(strstr(shown, "int_val: 40\nstring_val: \"\\303\\251\"\n"), shown);
    ck_assert_ptr_nonnull(strstr(shown, "int_val: 32 ... (8 more) string_val: \"é\"\n"));
    ck_assert_ptr_nonnull(strstr(shown, "int_val: 40 string_val: \"\\303\\251\"\n"));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli convert");
    TCase *tests = add_case(suite, "convert");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    tcase_add_loop_test(tests, says_that_a_nan_lost_bits, 0, LENGTH_OF(lost_nans));
    if (!is_for_windows()) {
        tcase_add_test(tests, writes_for_people_on_a_terminal);
    }
    return suite;
}
