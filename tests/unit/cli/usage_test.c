/* The command line, help, and what happens when output cannot be written. */
#include "unit/cli/shell.h"

static const script_case successes[] = {
    {"cp \"$data/shape.attr_value.pb\" ./-a\n"
     "POSIXLY_CORRECT=1 tfpb convert ./-a --type=AttrValue --one-line",
     "shape { dim { size: 1 } dim { size: 96 } dim { size: 96 } dim { size: 3 } }\n"},
    {"cp \"$data/shape.attr_value.pb\" ./-a\n"
     "tfpb -t tensorflow.AttrValue --one-line convert -- -a",
     "shape { dim { size: 1 } dim { size: 96 } dim { size: 96 } dim { size: 3 } }\n"},
    {"tfpb convert -tAttrValue --one-line --max-memory 1MiB - <\"$data/shape.attr_value.pb\"",
     "shape { dim { size: 1 } dim { size: 96 } dim { size: 96 } dim { size: 3 } }\n"},
    {"tfpb --help >a && tfpb help >b && cmp a b && grep -c \"^  convert   *[A-Z]\" a", "1\n"},
    {"tfpb top -h >a && tfpb help top >b && cmp a b && head -n 1 a",
     "Usage: tfpb top [OPTION]... FILE...\n"},
    /* Help fits a narrow terminal, and the manual has every option that it lists. */
    {"for name in \"\" $(tfpb --help | sed -n 's/^  \\([a-z]*\\)   *[A-Z].*/\\1/p'); do\n"
     "  tfpb $name --help || exit\n"
     "done >help\n"
     "awk 'length > 80' help\n"
     "for option in $(grep -o -e '--[a-z-]*' help | sort -u); do\n"
     "  grep -q -e $option \"$root\"/docs/*.md || echo $option\n"
     "done",
     ""},
    /* The reader leaves long before the output ends. */
    {"{ tfpb convert -t GraphDef \"$data/mobilenet_v2.graph.pb\"; echo $? >status; } | head -n 1\n"
     "cat status",
     "node {\n"
     "0\n"},
    {"{ tfpb diff --force \"$data/mobilenet_v2.graph.pb\" /dev/null; echo $? >status; } | "
     "true\n"
     "cat status",
     "1\n"},
};

START_TEST(prints_what_is_expected) {
    expect_output(successes[_i]);
}
END_TEST

static const script_case refusals[] = {
    {"tfpb", "usage: tfpb COMMAND"},
    {"tfpb covert", "unknown command \"covert\""},
    {"tfpb help covert", "unknown command \"covert\""},
    {"tfpb convert --bogus", "unknown option --bogus"},
    {"tfpb convert -qx", "unknown option -x"},
    {"tfpb convert a --type", "--type needs a value"},
    {"tfpb convert --canonical=yes", "--canonical takes no value"},
    {"tfpb convert --to yaml", "--to takes binary|text|json, not \"yaml\""},
    {"tfpb convert -t graphdef a", "did you mean tensorflow.GraphDef"},
    {"tfpb convert -t GraphDef", "too few arguments; usage: tfpb convert"},
    {"tfpb convert -t GraphDef a b", "too many arguments"},
    {"tfpb diff -t GraphDef - -", "only once"},
    {"tfpb types --canonical", "types has no option --canonical"},
    {"tfpb convert -t GraphDef --indent 4 a", "--indent does not go with --to text"},
    {"tfpb convert -t GraphDef --json --to binary a", "--json does not go with --to binary"},
    {"tfpb top -n -1 a", "--limit takes a whole number"},
    {"tfpb top -n 5k a", "--limit takes a whole number"},
    {"tfpb top -n 18446744073709551616 a", "--limit is at most"},
    {"tfpb top --max-depth 0 a", "--max-depth is at least 1"},
    {"tfpb top --max-depth 1001 a", "--max-depth is at most 1000"},
    {"tfpb top --max-memory 1.5G a", "--max-memory takes a size"},
    {"tfpb top --max-memory 16777216T a", "--max-memory is at most"},
    {"tfpb convert -t GraphDef missing.pb", "missing.pb: No such file or directory"},
    {"tfpb convert -t GraphDef \"$(printf 'a\\033]\\nb')\"", "a\\033]\\nb: No such file"},
    {"tfpb --version >/dev/full", "cannot write the output: No space left on device"},
    {"tfpb convert -t GraphDef \"$data/mobilenet_v2.graph.pb\" >/dev/full",
     "No space left on device"},
    {"tfpb convert -t GraphDef --to binary \"$data/mobilenet_v2.graph.pb\" >/dev/full",
     "No space left on device"},
    {"tfpb diff -t AttrValue \"$data/shape.attr_value.pb\" /dev/null >/dev/full",
     "No space left on device"},
    {"tfpb trace \"$data/small.run_metadata.pb\" >/dev/full", "No space left on device"},
    {"posix_only; tfpb types >&-", "Bad file descriptor"},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

START_TEST(prints_the_version) {
    expect_output((script_case){"tfpb --version", "tfpb " TFPB_VERSION "\n"});
}
END_TEST

START_TEST(keeps_binary_off_a_terminal) {
    outcome result =
        run_on_terminal("tfpb convert -t AttrValue --to binary \"$data/shape.attr_value.pb\"", 80);
    expect_error_line(result, "will not write binary to a terminal");
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.output, "");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli usage");
    TCase *tests = add_case(suite, "usage");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    tcase_add_test(tests, prints_the_version);
    tcase_add_test(tests, keeps_binary_off_a_terminal);
    return suite;
}
