/* records, on files that TensorFlow wrote. */
#include "unit/cli/shell.h"

static const script_case successes[] = {
    {"tfpb records -t Example \"$root/tests/data/records/examples.tfrecord\" >plain && test -s "
     "plain "
     "&&\n"
     "tfpb records -t Example - <\"$root/tests/data/records/examples.gz\" | cmp - plain &&\n"
     "tfpb records -t Example --compression zlib \"$root/tests/data/records/examples.zlib\" | cmp "
     "- "
     "plain",
     ""},
    /* A record starts with 8 bytes of length and 4 of checksum. */
    {"cp \"$root/tests/data/records/examples.tfrecord\" all\n"
     "tail -c +13 all | head -c $(od -An --endian=little -tu4 -N4 all) >first.pb\n"
     "tfpb records -t Example -n 1 all >first.json && wc -l <first.json\n"
     "tfpb records -t Example -n 1 --to text all >first.pbtxt && wc -l <first.pbtxt\n"
     "tfpb diff -t Example first.pb first.json && tfpb diff -t Example first.pb first.pbtxt",
     "1\n"
     "1\n"},
    {"tfpb records -t Example /dev/null", ""},
    /* Memory does not grow with the number of records. */
    {"cp \"$root/tests/data/records/examples.tfrecord\" a\n"
     "count=$(tfpb records -t Example a | wc -l)\n"
     "cat $(yes a | head -n 4000) | tfpb records -t Example --max-memory 512K - >all &&\n"
     "  test $(wc -l <all) = $((4000 * count))",
     ""},
};

START_TEST(prints_what_is_expected) {
    expect_output(successes[_i]);
}
END_TEST

static const script_case refusals[] = {
    {"tfpb records -t Example \"$data/one.example.pb\"", "may not be a TFRecord file"},
    {"tfpb records -t Event \"$root/tests/data/records/examples.tfrecord\"",
     "record 1 at byte 0: *It looks like tensorflow.Example"},
    {"tfpb records -t Example --compression none \"$root/tests/data/records/examples.gz\"",
     "checksum"},
    {"tfpb records -t Example --max-record-size 1 \"$root/tests/data/records/examples.gz\"",
     "--max-record-size raises it"},
    {"tfpb records -t Example --max-memory 4K \"$root/tests/data/records/examples.gz\"",
     "needs more memory than --max-memory"},
    {"tfpb records -t Example --to binary a", "not binary"},
    {"tfpb records -t Example .", "is a directory"},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

START_TEST(prints_the_good_records_before_an_error) {
    outcome whole = run_script(
        "tfpb records -t Example \"$root/tests/data/records/examples.tfrecord\" | sed '$d'");
    outcome cut = run_script(
        "head -c -1 \"$root/tests/data/records/examples.tfrecord\" | tfpb records -t Example -");
    ck_assert_str_ne(whole.output, "");
    ck_assert_str_eq(cut.output, whole.output);
    ck_assert_int_eq(cut.status, 2);
    expect_error_line(cut, "standard input: record * at byte *: cut off");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli records");
    TCase *tests = add_case(suite, "records");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    tcase_add_test(tests, prints_the_good_records_before_an_error);
    return suite;
}
