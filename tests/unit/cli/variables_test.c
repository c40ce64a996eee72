/* variables. make_checkpoints.py has the values that it saved. */
#include "unit/cli/shell.h"

#define SAVED "\"$data/tensorflow/checkpoints\""
#define COPY "cp -r " SAVED "/objects c\n"
#define DAMAGE(file, offset)                                                                       \
    "printf X | dd of=c/ckpt-1." file " bs=1 seek=" #offset " conv=notrunc 2>/dev/null\n"

static const script_case successes[] = {
    {"tfpb variables --verify " SAVED "/objects | sed -n '1p;3,4p;$p' | tr -s ' '",
     "name dtype shape size key\n"
     "dense/bias float16 [3] 6 B layer/bias/.ATTRIBUTES/VARIABLE_VALUE\n"
     "dense/kernel float32 [200, 3] 2.34 KiB layer/kernel/.ATTRIBUTES/VARIABLE_VALUE\n"
     "606 values in 5 variables, 2.37 KiB\n"},
    {"tfpb variables --json " SAVED "/objects | sed -n '1p;3p;$p'",
     "[\n{\"key\":\"layer/bias/.ATTRIBUTES/VARIABLE_VALUE\",\"name\":\"dense/bias\","
     "\"dtype\":\"float16\",\"shape\":[3],\"bytes\":6},\n]\n"},
    {"tfpb variables " SAVED "/objects dense/kernel | sed -n '1p;$p'",
     "0,0.25,0.5\n149.25,149.5,149.75\n"},
    {"tfpb variables " SAVED "/objects dense/bias", "0.5\n-2\n65504\n"},
    {"tfpb variables " SAVED "/objects step --to binary | od -An -tx1 | tr -d ' '", "07000000\n"},
    {"tfpb variables " SAVED "/dtypes line | sed -n '4097p;$p'", "80\n167\n"},
    {"tfpb variables " SAVED "/dtypes line --json | tr , '\\n' | tail -n 8200 | sed -n '4097p;$p'",
     "80\n167]}\n"},
    {"tfpb variables " SAVED "/dtypes empty --json",
     "{\"key\":\"empty\",\"name\":\"empty\",\"dtype\":\"float32\",\"shape\":[2,0],\"bytes\":0,"
     "\"values\":[]}\n"},
    {"tfpb variables " SAVED "/dtypes string/sliced | sed -n '1p;3,5p'",
     "\na\\000b\n\\377\none, two\n"},
    {"tfpb variables " SAVED "/dtypes string --json | grep -o '\"a.u0000b\",[^}]*}' | uniq",
     "\"a\\u0000b\",{\"b64\":\"/w==\"}\n"},
    {"tfpb variables " SAVED "/objects _CHECKPOINTABLE_OBJECT_GRAPH --to binary |\n"
     "  tfpb convert -t TrackableObjectGraph - | grep -c 'full_name: \"dense/'",
     "2\n"},
    /* Each integer type prints what od makes of its bytes. */
    {"for pair in int8:d1 uint8:u1 qint16:d2 uint16:u2 int32:d4 uint32:u4 int64:d8 uint64:u8; do\n"
     "  tfpb variables " SAVED "/dtypes ${pair%:*} | tr , '\\n' >a\n"
     "  tfpb variables " SAVED "/dtypes ${pair%:*} --to binary | od -An -v -t${pair#*:} |\n"
     "    xargs -n 1 | cmp - a || exit\n"
     "done",
     ""},
    {"for dtype in int4 uint4; do tfpb variables " SAVED
     "/dtypes $dtype | tr , '\\n' | sort -n >$dtype; done\n"
     "[ $(head -n 1 int4) -lt 0 ] && [ $(tail -n 1 int4) -lt 8 ] && [ $(tail -n 1 uint4) -gt 7 ]\n"
     "for dtype in float64 complex64 complex128; do\n"
     "  tfpb variables " SAVED "/dtypes $dtype | awk -F, '{ print NF }' | uniq\n"
     "done\n"
     "tfpb variables " SAVED "/dtypes bool | tr , '\\n' | sort -u",
     "2\n4\n4\nfalse\ntrue\n"},
    {COPY "echo 'model_checkpoint_path: \"/elsewhere/ckpt-1\"' >c/checkpoint\n"
          "cd c && tfpb variables checkpoint step",
     "7\n"},
    {COPY "rm c/*.data-*; tfpb variables c 2>errors | grep -c '^layer/kernel '; grep -c 'from the "
          "keys' errors",
     "1\n1\n"},
    {"printf '\\n\\3\\n\\1a' >set; tfpb variables --schema set "
     "\"$data/tensorflow/models/weighted\" dense/kernel:0",
     "1,2\n"
     "3,4\n"},
};

START_TEST(prints_what_is_expected) {
    expect_output(successes[_i]);
}
END_TEST

static const script_case refusals[] = {
    {"tfpb variables absent", "absent: there is no such file"},
    {"tfpb variables " SAVED "/objects dense", "no variable is \"dense\"; found \"dense/bias\""},
    {"tfpb variables " SAVED "/objects --to binary", "name its KEY"},
    {"tfpb variables " SAVED "/dtypes string --to binary", "18 strings*--json"},
    {"tfpb variables " SAVED "/dtypes --max-memory 4K", "--max-memory"},
    {COPY DAMAGE("index", 20) "tfpb variables c", "c/ckpt-1.index: *checksum"},
    {COPY DAMAGE("data-00000-of-00002", 1000) "tfpb variables c dense/kernel --to binary",
     "layer/kernel*c/ckpt-1.data-00000-of-00002: *checksum"},
    {COPY DAMAGE("data-00000-of-00002", 1000) "tfpb variables c --verify", "checksum"},
    {COPY ": >c/ckpt-1.data-00001-of-00002; tfpb variables c --verify",
     "variables cannot be read*cut off"},
    {COPY ": >c/ckpt-1.data-00001-of-00002; tfpb variables c >a", "OBJECT_GRAPH*cut off"},
    {COPY "rm c/*.index; tfpb variables c", "names the checkpoint \"ckpt-1\""},
    {COPY ": >c/checkpoint; tfpb variables c", "no model_checkpoint_path"},
    {COPY "echo nonsense >c/checkpoint; tfpb variables c", "c/checkpoint: *nonsense"},
};

START_TEST(refuses_with_the_cause) {
    expect_refusal(refusals[_i]);
}
END_TEST

START_TEST(binary_is_kept_from_a_terminal) {
    expect_error_line(run_on_terminal("tfpb variables " SAVED "/objects step --to binary", 80),
                      "terminal");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli variables");
    TCase *tests = add_case(suite, "variables");
    tcase_add_loop_test(tests, prints_what_is_expected, 0, LENGTH_OF(successes));
    tcase_add_loop_test(tests, refuses_with_the_cause, 0, LENGTH_OF(refusals));
    tcase_add_test(tests, binary_is_kept_from_a_terminal);
    return suite;
}
