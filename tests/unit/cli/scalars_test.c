/* scalars, on logs that TensorFlow wrote (see tensorboard_logs.py) and on made-up ones. */
#include "unit/cli/shell.h"

/* `log FOLDER TAG VALUE...` adds the values to a run, with steps from 1 and a time of 0.5. */
#define LOG                                                                                        \
    "cp -R \"$data/records/logs\" .\n"                                                             \
    "log() {\n"                                                                                    \
    "  folder=$1 tag=$2 step=0; shift 2; mkdir -p \"./$folder\"\n"                                 \
    "  for value; do\n"                                                                            \
    "    printf '{\"wallTime\":0.5,\"step\":%d,' $((step += 1))\n"                                 \
    "    printf '\"summary\":{\"value\":[{\"tag\":\"%s\",\"simpleValue\":\"%s\"}]}}\\n' \"$tag\" " \
    "$value\n"                                                                                     \
    "  done | tfpb records --write >>\"./$folder/a.tfevents\"\n"                                   \
    "}\n"
#define HEADER "run,tag,step,wall_time,value\n"

static const script_case successes[] = {
    {LOG "tfpb scalars logs --tag loss --tag '*e*w' | cut -d, -f1-3,5",
     "run,tag,step,value\n"
     "v1,new,0,1\nv1,new,1,3\nv1,new,2,5\n"
     "v2,loss,0,0.75\nv2,loss,1,0.10000000149011612\nv2,loss,2,nan\nv2,loss,3,-inf\n"},
    {LOG "log x a 1; log x/deep/er a 2; log x/b a Infinity; cp x/a.tfevents x/z.tfevents\n"
         "tfpb scalars x/",
     HEADER ".,a,1,0.5,1\n.,a,1,0.5,1\nb,a,1,0.5,inf\ndeep/er,a,1,0.5,2\n"},
    {LOG "log x a 1; log y/z a 2; tfpb scalars x/a.tfevents; tfpb scalars y x/a.tfevents",
     HEADER ".,a,1,0.5,1\n" HEADER "x,a,1,0.5,1\ny/z,a,1,0.5,2\n"},
    {LOG "for tag in =1+1 ' @a' -x \"'a\" 'a,\\\"b' 'a\\n;' 1e-3 007 2024-01-31 1/2 \\\n"
         "  7 0.5 a=b nan 20240131-120000 1/2/3/4; do log x/+1 \"$tag\" 1; done\n"
         "tfpb scalars x | sed \"1d; s/^'+1,//; s/,1,0.5,1//\" | tr '\\n' '|'",
     "'=1+1|' @a|'-x|''a|\"a,\"\"b\"|\"a|;\"|'1e-3|'007|'2024-01-31|'1/2|"
     "7|0.5|a=b|nan|20240131-120000|1/2/3/4|"},
    {LOG "for i in $(seq 40); do log x t$i $i; done; tfpb scalars x | tail -n 1",
     ".,t40,1,0.5,40\n"},
    {LOG "log x up $(yes 1 | head -n 192) $(yes 9 | head -n 320);\n"
         " log x flat 0.1 0.1; log x bad 1 NaN 3; tfpb scalars --summary x",
     "tag   step  last  min  max  trend\n"
     "bad      3     3    1    3  _!#\n"
     "flat     2   0.1  0.1  0.1  --\n"
     "up     512     9    1    9  ____________####################\n"},
    {LOG "for tag in TRUE false 50% Mar-1 1-dec-24 true_positives 50%x mar march-1 top-1; do log x "
         "$tag 1; done\n"
         "printf '\\n\\3\\n\\1a' >set; tfpb scalars --schema set x | cut -d, -f2 | tr "
         "'\\n' '|' ",
     "tag|'TRUE|'false|'50%|'Mar-1|'1-dec-24|true_positives|50%x|mar|march-1|top-1|"},
};

START_TEST(prints_what_is_expected) {
    expect_output(successes[_i]);
}
END_TEST

#define LONG_NAMES LOG "log x/a_long_name/train 'gradients/dense/kernel\\u001b' 8 7 6 5 4 3 2 1\n"

static const struct {
    int columns;
    script_case shown;
} terminals[] = {
    {100,
     {LONG_NAMES "LC_ALL=C.UTF-8 tfpb scalars x",
      "run                tag                         step  last  min  max  trend\n"
      "a_long_name/train  gradients/dense/kernel\\033     8     1    1    8  █▇▆▅▄▃▂▁\n"}},
    {36,
     {LONG_NAMES "log x/b a 1; tfpb scalars x", "a_long_name/train\n"
                                                "  tag                  last  trend\n"
                                                "  ...dense/kernel\\033     1  #*+=-:_\n"
                                                "\nb\n"
                                                "  tag  step  last  trend\n"
                                                "  a       1     1  -\n"}},
    {80, {LOG "log x '\\u001b' 1; tfpb scalars --csv x", HEADER ".,\\033,1,0.5,1\n"}},
};

START_TEST(a_terminal_gets_a_row_for_each_series) {
    ck_assert_str_eq(run_on_terminal(terminals[_i].shown.script, terminals[_i].columns).output,
                     terminals[_i].shown.expected);
}
END_TEST

static const script_case refusals[] = {
    {"tfpb scalars .", ".: no event files"},
    {"tfpb scalars missing", "missing: No such file"},
    {"echo 'this is only text' >a.tfevents; tfpb scalars .", "./a.tfevents: record 1"},
    {LOG "tfpb scalars logs --tag los", "no tag matches*\"old\" \"new\" \"loss\""},
    {LOG "tfpb scalars logs --max-memory 8K", "--max-memory"},
    {"tfpb scalars --csv --summary .", "does not go with"},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

static const struct {
    const char *script;
    const char *output;
    const char *error;
    int status;
} faults[] = {
    {LOG "log x a 1 2; head -c 50 x/a.tfevents | tfpb scalars -", HEADER ".,a,1,0.5,1\n",
     "warning: standard input: record 2 *cut off", 0},
    {"tfpb scalars \"$data/records/examples.gz\"", HEADER, "warning: no scalars", 0},
    {LOG "log x a 1 2; printf x | dd of=x/a.tfevents bs=1 seek=20 conv=notrunc 2>/dev/null\n"
         "tfpb scalars -k x",
     HEADER ".,a,2,0.5,2\n", "x/a.tfevents: record 1 at byte 0: the data does not", 2},
};

START_TEST(gives_the_good_scalars_and_names_the_fault) {
    outcome result = run_script(faults[_i].script);
    ck_assert_str_eq(result.output, faults[_i].output);
    expect_error_line(result, faults[_i].error);
    ck_assert_int_eq(result.status, faults[_i].status);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli scalars");
    TCase *tests = add_case(suite, "scalars");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    if (!is_for_windows()) {
        tcase_add_loop_test(tests, a_terminal_gets_a_row_for_each_series, 0, LENGTH_OF(terminals));
    }
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    tcase_add_loop_test(tests, gives_the_good_scalars_and_names_the_fault, 0, LENGTH_OF(faults));
    return suite;
}
