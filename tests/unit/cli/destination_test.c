/* -o, and an output that is also an input. */
#include "unit/cli/shell.h"

#define FILES "echo 'name: \"a\"' >base.pbtxt; echo 'op: \"b\"' >more.pbtxt\n"

static const script_case successes[] = {
    {FILES "tfpb merge -t NodeDef base.pbtxt more.pbtxt -o base.pbtxt && cat base.pbtxt && ls",
     "name: \"a\"\nop: \"b\"\nbase.pbtxt\nmore.pbtxt\n"},
    {FILES "tfpb merge -t NodeDef base.pbtxt missing -o base.pbtxt 2>/dev/null; cat base.pbtxt; ls",
     "name: \"a\"\nbase.pbtxt\nmore.pbtxt\n"},
    {FILES "posix_only; chmod 600 base.pbtxt; ln -s base.pbtxt link; tfpb convert -t NodeDef "
           "more.pbtxt -o link\n"
           "test -L link && cat base.pbtxt && ls -l base.pbtxt | cut -c1-10",
     "op: \"b\"\n-rw-------\n"},
    {FILES
     "posix_only; ln -s gone link; tfpb convert -t NodeDef more.pbtxt -o link 2>&1; test -L link",
     "tfpb: link: is a link to a file that does not exist\n"},
    {FILES
     "posix_only; umask 027; tfpb convert -t NodeDef more.pbtxt -o new && ls -l new | cut -c1-10",
     "-rw-r-----\n"},
    {FILES "tfpb convert -t NodeDef more.pbtxt -o /dev/null -o - && test -c /dev/null",
     "op: \"b\"\n"},
    {FILES
     "tfpb convert -t NodeDef base.pbtxt -o a.pb; tfpb merge -t NodeDef a.pb more.pbtxt -o b.JSON\n"
     "tfpb convert -t NodeDef --to text a.pb -o c.pb; cat a.pb b.JSON c.pb",
     "\n"
     "\001a{\n"
     "  \"name\": \"a\",\n"
     "  \"op\": \"b\"\n"
     "}\n"
     "name: \"a\"\n"},
    {"cp -r \"$data/tensorflow/models/affine\" m; tfpb convert m -o m/saved_model.pb\n"
     "tfpb get m 'meta_graphs[0]' -o a.meta; tfpb get m 'meta_graphs[0].meta_info_def.tags' -o "
     "b.pb\n"
     "for file in m a.meta; do tfpb show $file | grep -o 'as binary'; done; cat b.pb",
     "as binary\n"
     "as binary\n"
     "\"serve\"\n"},
    {FILES "tfpb set -t NodeDef base.pbtxt name=c -o a.pb 2>&1; cat a.pb",
     "tfpb: warning: a.pb gets text, as base.pbtxt is; for binary, add --to binary\n"
     "name: \"c\"\n"},
    {"tfpb top \"$data/small.run_metadata.pb\" -o a.json; tfpb show \"$data/one.example.pb\" -o "
     "b.json\n"
     "tfpb records --summary \"$data/records/examples.gz\" -o c.json; for f in ?.json; do head -c "
     "5 $f; done",
     "{\"run{\"typ{\"rec"},
};

START_TEST(replaces_only_with_a_whole_result) {
    expect_output(successes[_i]);
}
END_TEST

static const script_case refusals[] = {
    /* wine knows no name for a file that sh has opened. */
    {FILES "posix_only; tfpb merge -t NodeDef base.pbtxt more.pbtxt >base.pbtxt",
     "base.pbtxt is also the output"},
    {FILES "posix_only; ln base.pbtxt same; tfpb convert -t NodeDef base.pbtxt >>same",
     "is also the output"},
    {FILES "posix_only; tfpb convert -t NodeDef --from text - <base.pbtxt >>base.pbtxt",
     "standard input is also"},
    {FILES "tfpb convert -t NodeDef base.pbtxt -o no/such", "no/such: No such file"},
    {FILES "tfpb convert -t NodeDef base.pbtxt -o .", ".: is a directory"},
    {FILES "tfpb convert -t NodeDef base.pbtxt -o /dev/full", "No space left"},
    {"cp \"$data/records/examples.tfrecord\" a.tfrecord; tfpb records -n 1 a.tfrecord -o "
     "a.tfrecord",
     "a.tfrecord would get text*--write"},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli destination");
    TCase *tests = add_case(suite, "destination");
    tcase_add_loop_test(tests, replaces_only_with_a_whole_result, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    return suite;
}
