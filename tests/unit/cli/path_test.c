/* get and set. Expected bytes are from protoc. */
#include "unit/cli/shell.h"

#define GRAPH                                                                                      \
    "echo 'node { name: \"a\" op: \"A\" input: [\"x\", \"y\"] attr { key: \"k=\" value { b: true " \
    "} } }' >a.pbtxt\n"

static const script_case successes[] = {
    {GRAPH "tfpb get a.pbtxt 'node[\"a\"].op'; tfpb get a.pbtxt 'node[0].input'\n"
           "tfpb get a.pbtxt 'node[a].attr[k=]'; tfpb get a.pbtxt versions.producer",
     "\"A\"\n"
     "\"x\"\n"
     "\"y\"\n"
     "b: true\n"
     "0\n"},
    {GRAPH "tfpb get --json --one-line a.pbtxt 'node[a].attr[k=]'\n"
           "tfpb get --to binary a.pbtxt 'node[a].op'",
     "{\"b\":true}\n"
     "A"},
    {"tfpb get \"$data/tensorflow/models/affine\" 'meta_graphs[0].graph_def' --to binary -o a.pb\n"
     "protoc_with decode GraphDef graph <a.pb | head -n 1",
     "node {\n"},
    /* Only what the path needs is read, and that includes unknown fields. */
    {"cat $(yes \"$data/mobilenet_v2.graph.pb\" | head -n 10) >a.pb\n"
     "printf '\\042\\005\\010\\007\\370\\006\\002\\370\\006\\003' >>a.pb\n"
     "tfpb get --max-memory 200K --discard-unknown a.pb versions.producer\n"
     "tfpb get --max-memory 200K a.pb 'versions.111[0]'; tfpb get a.pb '111[0]'",
     "7\n"
     "2\n"
     "3\n"},
    /* Each comes out in the format that it came in. */
    {GRAPH
     "tfpb set --one-line a.pbtxt 'node[a].attr[\"k=\"].b=false' 'node[a].input= (unset)' \\\n"
     "  'node[a].op = \"B\"' node[a].device=/cpu:0",
     "node { name: \"a\" op: \"B\" device: \"/cpu:0\" attr { key: \"k=\" value { b: false } } }\n"},
    {"echo '{\"node\": [{\"op\": \"A\"}]}' | tfpb set --indent 0 - versions.producer=1",
     "{\"node\":[{\"op\":\"A\"}],\"versions\":{\"producer\":1}}\n"},
    {"echo 'name: \"a\" op: \"A\"' | protoc_with encode NodeDef node_def >a.pb\n"
     "printf '\\370\\006\\001' >>a.pb\n"
     "tfpb set -t NodeDef a.pb 'op=\"\"' -o a.pb && protoc_with decode NodeDef node_def <a.pb",
     "name: \"a\"\n"
     "111: 1\n"},
};

START_TEST(prints_what_is_expected) {
    expect_output(successes[_i]);
}
END_TEST

static const script_case refusals[] = {
    {GRAPH "tfpb get a.pbtxt 'node[b].op'", "a.pbtxt: node?b]: no element has that name"},
    {GRAPH "tfpb get --json a.pbtxt version", "only one message can be JSON"},
    {GRAPH "tfpb get --to binary a.pbtxt version", "string or bytes can be binary"},
    {GRAPH "tfpb set a.pbtxt version", "expected PATH=VALUE, not version"},
    {GRAPH
     "cp a.pbtxt b; tfpb set a.pbtxt version=1 version=x -o a.pbtxt || { cmp a.pbtxt b; exit 2; }",
     "a.pbtxt: version: expected an integer"},
    {GRAPH "tfpb set --indent 1 a.pbtxt version=1", "--indent does not go with --to text"},
    {GRAPH "tfpb get a.pbtxt 'node[0].op' --json", "leave out --json"},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

START_TEST(warns_of_a_member_that_is_not_set) {
    outcome result = run_script(GRAPH "tfpb get a.pbtxt 'node[a].attr[k=].i'");
    ck_assert_str_eq(result.output, "0\n");
    expect_error_line(result, "warning: *is not set");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli path");
    TCase *tests = add_case(suite, "path");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    tcase_add_test(tests, warns_of_a_member_that_is_not_set);
    return suite;
}
