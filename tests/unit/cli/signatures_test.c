/* signatures. The .txt file beside each model has what TensorFlow's loader finds in it. */
#include "unit/cli/shell.h"

static const script_case successes[] = {
    {"tfpb signatures \"$root/tests/data/tensorflow/models/affine\"",
     "tags: serve\n"
     "init_op: NoOp\n"
     "\n"
     "signature serving_default (tensorflow/serving/predict)\n"
     "  input   x      float32  [-1, 1]  serving_default_x:0\n"
     "  output  Text   string   [-1, 1]  PartitionedCall:0\n"
     "  output  count  int64    []       PartitionedCall:1\n"
     "  output  y      float32  [-1, 1]  PartitionedCall:2\n"},
    {"tfpb signatures \"$root/tests/data/tensorflow/models/mixed\" | head -n 7",
     "tags: gpu, serve\n"
     "\n"
     "signature compound\n"
     "  input   sparse         float64  [-1, 10]  (sparse)\n"
     "            indices      int64    [-1, 2]   sparse/indices:0\n"
     "            values       float64  [-1]      sparse/values:0\n"
     "            dense_shape  int64    [2]       sparse/shape:0\n"},
    {"tfpb signatures --json \"$root/tests/data/tensorflow/models/mixed\" | grep -o "
     "'\"key\":\"ragged[^}]*}'",
     "\"key\":\"ragged\",\"encoding\":\"composite\",\"dtype\":\"int32\",\"shape\":[-1,-1],"
     "\"components\":[{\"key\":\"0\",\"encoding\":\"dense\",\"dtype\":\"int32\",\"shape\":[-1],"
     "\"name\":\"ragged/flat_values:0\",\"operation\":\"ragged/flat_values\",\"index\":0}\n"},
    {"model=\"$root/tests/data/tensorflow/models/affine\"\n"
     "tfpb signatures \"$model\" >a && tfpb signatures - <\"$model/saved_model.pb\" | cmp - a",
     ""},
    {"printf %s 'signature_def { key: \"\\033c\" value { inputs { key: \"\\t\" value {\n"
     "  name: \"x:1\" dtype: DT_BOOL tensor_shape { unknown_rank: true } } } } }' >a.pbtxt\n"
     "tfpb signatures -t MetaGraphDef a.pbtxt\n"
     "tfpb signatures -t MetaGraphDef --json a.pbtxt",
     "tags: (none)\n"
     "\n"
     "signature \\033c\n"
     "  input  \\t  bool  unknown  x:1\n"
     "{\"meta_graphs\":[{\"tags\":[],\"signatures\":[\n"
     "{\"name\":\"\\u001bc\",\"method_name\":\"\",\"inputs\":[{\"key\":\"\\t\",\"encoding\":"
     "\"dense\",\"dtype\":\"bool\",\"shape\":null,\"name\":\"x:1\",\"operation\":\"x\",\"index\":1}"
     "],\"outputs\":[]}\n"
     "]}]}\n"},
    {"model=\"$root/tests/data/tensorflow/models/weighted\"\n"
     "tfpb signatures \"$model\" | grep scale\n"
     "tfpb signatures --json \"$model\" | grep -o -e '\"default\":[^]]*' -e "
     "'\"[_a-z]*init_op[^,]*'",
     "  input   scale  float32  []       serving_default_scale:0    default 2\n"
     "\"init_op\":\"NoOp\"\n"
     "\"default\":{\"dtype\":\"DT_FLOAT\",\"tensorShape\":{},\"floatVal\":[2\n"},
    {"printf %s 'signature_def { key: \"f\" value { inputs { key: \"a\" } inputs { key: \"b\" }\n"
     "  defaults { key: \"a\" value { dtype: DT_INT8 tensor_shape { dim { size: 9 } } } }\n"
     "  defaults { key: \"b\" value { dtype: DT_STRING tensor_shape { dim { size: 2 } }\n"
     "    string_val: \"\\n\" } } } }' >a.meta.pbtxt\n"
     "tfpb signatures -t MetaGraphDef a.meta.pbtxt | grep input",
     "  input  a  invalid  []  has a default\n"
     "  input  b  invalid  []  default [\"\\n\",\"\\n\"]\n"},
    {"tfpb signatures -t MetaGraphDef --force /dev/null", "tags: (none)\n"
                                                          "\n"
                                                          "no signatures\n"},
};

START_TEST(prints_what_is_expected) {
    expect_output(successes[_i]);
}
END_TEST

static const script_case refusals[] = {
    {"mkdir model; tfpb signatures model", "model*saved_model.pb"},
    {"tfpb signatures model", "model: No such file"},
    {"tfpb signatures -t SavedModel /dev/null", "holds no meta graph"},
    {"tfpb signatures \"$data/mobilenet_v2.graph.pb\"", "not a tensorflow.GraphDef"},
    {"tfpb signatures -t GraphDef \"$data/mobilenet_v2.graph.pb\"", "a SavedModel or MetaGraphDef"},
    {"tfpb signatures --max-depth 2 \"$data/tensorflow/models/affine\"", "--max-depth raises it"},
    {"tfpb signatures --max-memory 4K \"$root/tests/data/tensorflow/models/affine\"",
     "needs more memory than --max-memory"},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli signatures");
    TCase *tests = add_case(suite, "signatures");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    return suite;
}
