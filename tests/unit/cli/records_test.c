/* records, on files that TensorFlow wrote. */
#include "unit/cli/shell.h"

/* Five records, of 162 bytes and then 171 each with their frames. In `bad` the second is damaged.
 */
#define FILES                                                                                      \
    "cp \"$data\"/records/examples.* .; cp examples.tfrecord a; cp a bad\n"                        \
    "printf x | dd of=bad bs=1 seek=200 conv=notrunc 2>/dev/null\n"
#define IDS "| sed 's/.*\"id\":{\"int64List\":{\"value\":.\"\\(.\\).*/\\1/' | tr -d '\\n'"
#define EXAMPLE(feature) "{\"features\":{\"feature\":{" feature "}}}"
#define BYTES(values) EXAMPLE("\"value\":{\"bytesList\":{\"value\":[" values "]}}")
#define SEQUENCES                                                                                  \
    "tfpb records --write -o sequences <<'END'\n"                                                  \
    "{\"context\":{\"feature\":{\"a\":{\"floatList\":{\"value\":[\"NaN\"]}}}}}\n"                  \
    "{\"featureLists\":{\"featureList\":{\"l\":{\"feature\":[{\"int64List\":{\"value\":[4]}}]}}}}" \
    "\n"                                                                                           \
    "END\n"

static const script_case successes[] = {
    {FILES "tfpb records a examples.gz - <examples.zlib" IDS, "012340123401234"},
    {FILES "tfpb records -t Example --compression zlib -n 7 examples.zlib examples.zlib" IDS,
     "0123401"},
    /* A record starts with 8 bytes of length and 4 of checksum. */
    {FILES "tail -c +13 a | head -c 146 >first.pb\n"
           "tfpb records -n 1 a >first.json && wc -l <first.json\n"
           "tfpb records -n 1 --to text --discard-unknown a >first.pbtxt && wc -l <first.pbtxt\n"
           "tfpb diff -t Example first.pb first.json && tfpb diff -t Example first.pb "
           "first.pbtxt",
     "1\n1\n"},
    {"tfpb records /dev/null; tfpb records --summary /dev/null", "0 records, no features\n"},
    {FILES "tfpb records -n 1 \"$data/records/logs/v2/events.out.tfevents\" | grep -c "
           "brain.Event",
     "1\n"},
    /* Memory does not grow with the number of records. */
    {FILES "cat $(yes a | head -n 4000) | tfpb records --max-memory 512K - | wc -l", "20000\n"},
    {FILES "tfpb records $(yes a | head -n 400) | head -n 1" IDS, "0"},
    {FILES "tfpb records --count a examples.gz; tfpb records --count -t Example -n 3 a", "10\n3\n"},

    {FILES "tfpb records --summary a examples.gz",
     "10 records\n\n"
     "feature  kind   length  missing                                        range\n"
     "id       int64       1       0%                                       0 to 4\n"
     "ids      int64       3       0%  -9223372036854775808 to 9223372036854775807\n"
     "label    bytes       1       0%                                      5 bytes\n"
     "none     float       0       0%\n"
     "raw      bytes       3       0%                                 0 to 3 bytes\n"
     "score    float       1       0%                                       0 to 1\n"
     "weights  float       2       0%                                    -0 to 1.5\n"},
    {SEQUENCES "echo '" EXAMPLE(
         "\"a\":{\"int64List\":{}},\"\\u001b\":{}") "' | tfpb records --write >b\n"
                                                    "tfpb records --summary sequences b",
     "3 records\n\n"
     "feature  kind                 length  missing  range\n"
     "\\033     none                      0     100%\n"
     "a        float in 33.3%            1    33.3%  1 NaN\n"
     "a        int64 in 33.3%            0    33.3%\n"
     "l        int64           1 step of 1    66.7%      4\n"},
    {FILES "{ tfpb records a; yes {} | head -n 9995; } | tfpb records --write >few\n"
           "tfpb records --summary few | grep -c '>99.9%'",
     "7\n"},
    {FILES SEQUENCES "tfpb records --summary --json a sequences | sed -n '1p;/\"l\"/p;/score/p;$p'",
     "{\"records\": 7, \"features\": [\n"
     "  {\"name\": \"score\", \"kind\": \"float\", \"list\": false, \"records\": 5, "
     "\"missing\": 2, "
     "\"min_length\": 1, \"max_length\": 1, \"min\": 0, \"max\": 1, \"values\": 5, "
     "\"nans\": 0},\n"
     "  {\"name\": \"l\", \"kind\": \"int64\", \"list\": true, \"records\": 1, "
     "\"missing\": 6, "
     "\"min_length\": 1, \"max_length\": 1, \"min_steps\": 1, \"max_steps\": 1, \"min\": "
     "4, "
     "\"max\": 4, \"values\": 1, \"nans\": 0}\n"
     "]}\n"},

    {FILES "tfpb records a >lines; tfpb records --write lines -o b.gz && gzip -t b.gz\n"
           "tfpb records --write -n 2 --compression none lines -o c.gz; wc -c <c.gz\n"
           "tfpb records b.gz | cmp - lines",
     "333\n"},
    {"printf '\\357\\273\\277{}\\r\\n\\r\\n \\n{\"step\":2}' | tfpb records --write | tfpb "
     "records -",
     "{}\n{\"step\":\"2\"}\n"},
    {"{ printf '{\"step\":1}\\r{\"step\":2}\\r'; sleep 0.1; printf '{\"step\":3}\\r'; } | tfpb "
     "records --write | tfpb records -",
     "{\"step\":\"1\"}\n{\"step\":\"2\"}\n{\"step\":\"3\"}\n"},
    {"echo '{\"name\":\"n\",\"x\":1}' | tfpb records --write -t NodeDef --ignore-unknown "
     ">a\n"
     "tfpb records -t NodeDef a",
     "{\"name\":\"n\"}\n"},
    {"printf '{\"fileVersion\":\"%300000s\"}\\n' a b | tfpb records --write | tfpb records "
     "- | wc -c",
     "600038\n"},

    {"echo '" BYTES(
         "\"Y2F0\",\"\",\"w6kKIg==\",\"/w==\",\"AA==\",\"wpw=\"") "' >lines\n"
                                                                  "tfpb records --write "
                                                                  "lines >a; tfpb records "
                                                                  "--text-bytes a | tee "
                                                                  "text\n"
                                                                  "tfpb records --write "
                                                                  "--text-bytes text | cmp "
                                                                  "- a",
     BYTES("\"cat\",\"\",\"é\\n\\\"\",{\"b64\":\"/"
           "w==\"},{\"b64\":\"AA==\"},{\"b64\":\"wpw=\"}") "\n"},
    {"cat >text <<'END'\n"
     "{\"features\": {\"feature\": {\"bytesList\": {\"int64List\": {\"value\": "
     "[\"1234\"]}},"
     " \"b\": {\"bytes_list\" : {\"value\": [ \"]\\\\\\u0000\", { \"b64\" : \"YQ==\" } "
     "]}}}}}\nEND\n"
     "tfpb records --write --text-bytes text | tfpb records -",
     EXAMPLE("\"b\":{\"bytesList\":{\"value\":[\"XVwA\",\"YQ==\"]}},"
             "\"bytesList\":{\"int64List\":{\"value\":[\"1234\"]}}") "\n"},

    /* Each piece is added only once the record before has been printed. */
    {FILES "mkfifo out; : >live; tfpb records --follow -n 5 live >out &\n"
           "for size in 170 340 510 680 846; do\n"
           "  head -c $size a | tail -c +$(($(wc -c <live) + 1)) >piece; cat piece >>live\n"
           "  read -r line; printf '%s\\n' \"$line\"\n"
           "done <out" IDS "; wait",
     "01234"},
    {FILES "mkfifo out; { head -c 170 a; read -r line <out; echo \"$line\" >seen; } |\n"
           "  tfpb records - >out 2>/dev/null; cat seen" IDS,
     "0"},
};

START_TEST(prints_what_is_expected) {
    expect_output(successes[_i]);
}
END_TEST

static const script_case refusals[] = {
    {"tfpb records \"$data/one.example.pb\"", "may not be a TFRecord file"},
    {FILES "tfpb records examples.snappy", "Snappy compression, which is not read"},
    {FILES "tfpb records -t Event a", "record 1 at byte 0: *It looks like tensorflow.Example"},
    {FILES "tfpb records --compression none examples.gz", "checksum"},
    {FILES "tfpb records --max-record-size 1 examples.gz", "--max-record-size raises it"},
    {FILES "tfpb records --max-memory 4K examples.gz", "needs more memory than --max-memory"},
    {FILES "tfpb records --count a bad examples.gz", "bad: record 2 at byte 162: the data does"},
    {FILES "tfpb records --summary a missing", "missing: No such file"},
    {FILES "cat a | tfpb records - >/dev/full", "No space left"},
    {"tfpb records --summary \"$data/records/logs/v2/events.out.tfevents\"", "see tfpb scalars"},
    {"echo '{\"value\":\"AAAA\"}' | tfpb records --write -t Feature", "1:2: no field \"value\""},
    {"printf '{}\\n\\n{\"step\":\"x\"}' | tfpb records --write -o a; s=$?; ls; exit $s",
     "standard input:3:9: expected an integer for \"step\""},
    {"printf '{\\n}' | tfpb records --write", "1:2: *each line must be a whole record"},
    {"echo '" BYTES("{\"x\":\"\"},\"\\x\"") "' | tfpb records --write --text-bytes", "input:1: "},
    {FILES "mkfifo out; { head -n 5 >/dev/null; : >a; } <out & tfpb records -f a >out",
     "a: the file was shortened or replaced"},
    {"{ printf '{\"summary\":{\"value\":['; yes {}, | head -n 5000000 | tr -d '\\n'; echo {}]}}; } "
     "|\n"
     "  tfpb records --write --max-memory 2G -o a.gz && tfpb records a.gz",
     "a.gz: record 1 *the limit of 26* bytes of memory; --max-memory raises it"},
    {"tfpb records --to binary a", "not binary"},
    {"tfpb records .", "is a directory"},
    {"tfpb records", "too few arguments"},
    {"tfpb records --count --follow a", "--follow does not go with --count"},
    {"tfpb records --follow a b", "takes one file"},
    {"tfpb records --text-bytes --to text a", "is for JSON"},
    {"tfpb records --ignore-unknown a", "is for --write"},
    {"tfpb records --write --ignore-unknown", "needs --type"},
    {"echo '{\"dtype\":\"DT_FLOAT\",\"tensorShape\":{},\"floatVal\":[1]}' | tfpb records --write",
     "for records of tensorflow.TensorProto*--type"},
    {"echo '{\"features\":{\"feature\":{\"a\":{\"bytesList\":{\"value\":[\"a cat\"]}}}}}' | tfpb "
     "records --write",
     "base64*--text-bytes"},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

static const struct {
    const char *script;
    const char *output;
    const char *error;
} faults[] = {
    {FILES "head -c 845 a | tfpb records - >out; s=$?; cat out" IDS "; exit $s", "0123",
     "standard input: record 5 at byte 675: cut off"},
    {FILES "tfpb records -k bad a -o out; s=$?; cat out" IDS "; exit $s", "023401234",
     "bad: record 2 at byte 162: the data does not match"},
    {FILES "tfpb records --count -k a missing a", "10\n", "missing: No such file"},
    {FILES "echo '\"Cgc=\"' | tfpb records --write -t BytesValue | cat a - a >mixed\n"
           "tfpb records --count -k -t Example mixed",
     "10\n", "mixed: record 6 at byte 846: "},
    {"printf '{}\\nx\\n{}' | tfpb records --write -k -o a; s=$?; tfpb records --count a; exit $s",
     "2\n", "standard input:2:1: "},
};

START_TEST(gives_the_good_records_and_names_the_fault) {
    outcome result = run_script(faults[_i].script);
    ck_assert_str_eq(result.output, faults[_i].output);
    expect_error_line(result, faults[_i].error);
    ck_assert_int_eq(result.status, 2);
}
END_TEST

START_TEST(a_terminal_gets_progress_but_no_records) {
    /* The first part is more than a pipe holds, so the command has started before the pause. */
    const char *script = FILES "{ cat $(yes a | head -n 100); sleep 1; cat a; } |\n"
                               "TERM=xterm tfpb records --count - a 2>&1";
    const char *shown = run_on_terminal(script, 80).output;
    ck_assert_msg(strstr(shown, " KiB, file 1 of 2") && strstr(shown, "\r\033[K510\n"), "%s",
                  shown);
    expect_error_line(run_on_terminal("tfpb records --write", 80), "to a terminal");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli records");
    TCase *tests = add_case(suite, "records");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    tcase_add_loop_test(tests, gives_the_good_records_and_names_the_fault, 0, LENGTH_OF(faults));
    if (!is_for_windows()) {
        tcase_add_test(tests, a_terminal_gets_progress_but_no_records);
    }
    return suite;
}
