#include <tensorflow/core/protobuf/config.tfpb.h>

#include "unit/format/formats.h"

#define CONFIG (&tensorflow__config_proto__type)
#define MALFORMED TFPB_ERROR_MALFORMED

/* The bytes are those of protoc 3.21's --encode, less any entry that a later one shadows. */
static const spelling spellings[] = {
    {SCALARS, "", ""},
    {SCALARS,
     "i32: -2147483648 s32: 0x7fffffff sf32: - 017; i64: -9223372036854775808, u64: 0XFFFF"
     "FFFFFFFFFFFF",
     "0880808080f8ffffffff0110feffffff0f1df1ffffff208080808080808080800148ffffffffffffffff"
     "ff01"},
    {SCALARS, "s64:12345678\tsf64:-123456789\vu32:4294967295\ff32:0 f64:1234567890123456 maybe:0",
     "289c85e30b31eb32a4f8ffffffff38ffffffff0f51c0ba8a3cd5620400f8ffffff0f00"},
    {SCALARS, "i32: 0 i32: 5 color: CRIMSON flag: 0x1 float: 3.4028235e38 double: 1e400",
     "08055dffff7f7f61000000000000f07f68017001"},
    {SCALARS, "float: -1e-46 double: 2.4703282292062328e-324 color: -5",
     "5d0000008061010000000000000070fbffffffffffffffff01"},
    {SCALARS, "float: 16777217 double: 123456789012345678901234567890",
     "5d0000804b613e376cff90eef845"},
    {SCALARS,
     "text: 'a\"b' # c\r\n  \"\\a\\b\\f\\v\\?\\u00e9\\u20ac\\U0001f642\" data: \"\\777\\40"
     "0\\18\\x4g\\x414\\\\001\"",
     "7a1161226207080c0b3fc3a9e282acf09f998282010cff000138046741345c303031"},
    {SCALARS,
     "text: \"a\\0b\\000\" data: \"\\226\\227x\\230xx\\231\\232x\\233xx\\234\\235x\\236xx\\"
     "237\\240x\\241xx\\242\\243x\\244xx\\245\\246x\\247xx\\250\\251x\\252xx\\253\\254x\\2"
     "55xx\\256\\257x\\260xx\\261\\262x\\263xx\"",
     "7a046100620082013c969778987878999a789b78789c9d789e78789fa078a17878a2a378a47878a5a678"
     "a77878a8a978aa7878abac78ad7878aeaf78b07878b1b278b37878"},
    {SCALARS, "text: \"more than thirty-two plain characters\" data: \"\" child < child {}; >",
     "7a256d6f7265207468616e207468697274792d74776f20706c61696e2063686172616374657273828001"
     "0482800100"},
    {LISTS,
     "i32: 1 text: \"a\" i32: [2, 3] child {} i32: [] child: [{i32: 1}, <>] child [] i32: "
     "4",
     "0a04010203047a01618a01008a010208018a0100"},
    {LISTS,
     "double: [0, -0, .5e1, 1.f, -INF, nAn] flag: [t, False] color: [FAR, 77] data: [\"\" "
     "\"a\", 'b']",
     "6230000000000000000000000000000000800000000000001440000000000000f03f000000000000f0ff"
     "000000000000f87f6a0201007203e8074d8201016182010162"},
    {MAPS,
     "by_text {key: \"a\" value: 1} by_s32 [{}, {key: 1}] by_text {key: \"a\" value: 2} by"
     "_i64 {key: 1}",
     "0a050a016110021204080012001204080212002a0408011200"},
    {MAPS, "by_u64 {value: \"\" value: \"x\" key: 0 key: 9} by_flag {key: true value: RED}",
     "1a050809120178220408011001"},
    {DEFAULTS,
     "count: -3 label: \"none\" plain: \"\\377\" level: HIGH ratio: 0.5 table {key: \"k\"}",
     "08fdffffffffffffffff0112046e6f6e6520072a01ff3a050a016b100041000000000000e03f"},
    {KNOWN,
     "retired: -1.5e3f retired {a: \"x\" \"y\" b <c: [1, D]> [x.y] {}} retired: [{}, {}] r"
     "enamed: \"r\"",
     "4a0172"},
    {KNOWN,
     "any {[type.googleapis.com/formats.Known]: <any {[type.googleapis.com/google.protobuf"
     ".Duration] {seconds: 1}}>}",
     "0a590a21747970652e676f6f676c65617069732e636f6d2f666f726d6174732e4b6e6f776e12340a320a"
     "2c747970652e676f6f676c65617069732e636f6d2f676f6f676c652e70726f746f6275662e4475726174"
     "696f6e12020801"},
};

static const fault faults[] = {
    {CONFIG, "# a\r\ngpu_options {\r\n    alow_growth: true\r\n}", TFPB_ERROR_NOT_FOUND,
     "3:5: no field \"alow_growth\" in tensorflow.GPUOptions"},
    {CONFIG, "gpuOptions {}", TFPB_ERROR_NOT_FOUND,
     "1:1: no field \"gpuOptions\" in tensorflow.ConfigProto; text format calls it gpu_options"},
    {SCALARS, "text: \"é\" color: BLUE", TFPB_ERROR_NOT_FOUND,
     "1:18: no value \"BLUE\" in kinds.Color"},
    {SCALARS, "color: \"RED\"", MALFORMED,
     "1:8: expected an enum value for \"color\", found the string \"RED\""},
    {SCALARS, "i32 = 1", MALFORMED, "1:5: expected \":\" for \"i32\", found \"=\""},
    {SCALARS, "i32: 08", MALFORMED, "1:6: expected an integer for \"i32\", found \"08\""},
    {SCALARS, "i32: [1]", MALFORMED, "1:6: expected an integer for \"i32\", found \"[\""},
    {SCALARS, "i32:", TFPB_ERROR_TRUNCATED,
     "1:5: expected an integer for \"i32\", found the end of the input"},
    {SCALARS, "i32: -2147483649", MALFORMED,
     "1:6: -2147483649 is out of range for the int32 field \"i32\""},
    {SCALARS, "u32: -0", MALFORMED, "1:6: -0 is out of range for the uint32 field \"u32\""},
    {SCALARS, "u64: 18446744073709551616", MALFORMED,
     "1:6: 18446744073709551616 is out of range for the uint64 field \"u64\""},
    {SCALARS, "flag: TRUE", MALFORMED, "1:7: expected true or false for \"flag\", found \"TRUE\""},
    {SCALARS, "float: 01.5", MALFORMED, "1:8: expected a number for \"float\", found \"01.5\""},
    {SCALARS, "float: 1,5", MALFORMED, "1:10: expected a field name, found \"5\""},
    {SCALARS, "99: 1", MALFORMED,
     "1:1: field 99 has no name, and text format cannot read unknown fields back"},
    {SCALARS, "text: “a”", MALFORMED,
     "1:7: expected a string in quotes for \"text\", found \"“\" (U+201C)"},
    {SCALARS, "text: \"a\ndata: \"b\"", MALFORMED, "1:7: the string is not closed on its line"},
    {SCALARS, "text: \"a\\\"", TFPB_ERROR_TRUNCATED,
     "1:11: the input ends before the \" at 1:7 is closed"},
    {SCALARS, "text: \"C:\\data\"", MALFORMED,
     "1:10: bad escape \\d in a string; a backslash is written \\\\"},
    {SCALARS, "text: \"\\ud83d\\ude42\"", TFPB_ERROR_UTF8,
     "1:8: \\ud83d is not a Unicode character; write one \\U escape for a surrogate pair"},
    {SCALARS, "text: \"\\300\\200\"", TFPB_ERROR_UTF8,
     "1:7: the string for \"text\" is not valid UTF-8"},
    {SCALARS, "i32: 1 i32: 1", MALFORMED, "1:8: \"i32\" is given twice"},
    {SCALARS, "maybe: 0 maybe: 0", MALFORMED, "1:10: \"maybe\" is given twice"},
    {MAPS, "by_text {key: 'a' key: 'b'}", MALFORMED, "1:19: \"key\" is given twice"},
    {MAPS, "by_i64 {value {} value {}}", MALFORMED, "1:18: \"value\" is given twice"},
    {DEFAULTS, "ratio: 1 other_level: LOW", MALFORMED,
     "1:10: \"ratio\" and \"other_level\" are both given, but the oneof \"choice\" holds only one"},
    {SCALARS, "child: 1", MALFORMED, "1:8: expected \"{\" for \"child\", found \"1\""},
    {SCALARS, "child {\n  child {\n}\n", TFPB_ERROR_TRUNCATED,
     "4:1: the input ends before the { at 1:7 is closed"},
    {SCALARS, "child < }", MALFORMED, "1:9: expected a field name or \">\", found \"}\""},
    {SCALARS, "// a", MALFORMED,
     "1:1: expected a field name, found a comment, which text format starts with #"},
    {LISTS, "i32: [1 2]", MALFORMED, "1:9: expected \",\" or \"]\", found \"2\""},
    {LISTS, "i32: [1,]", MALFORMED,
     "1:9: expected an integer for \"i32\", found \"]\"; no comma may follow the last item"},
    {KNOWN, "retired 1", MALFORMED, "1:9: expected \":\", found \"1\""},
    {KNOWN, "any {[a/b.C] {}}", TFPB_ERROR_NOT_FOUND,
     "1:6: the Any's type URL \"a/b.C\" names no known type"},
    {KNOWN, "any {[a%zz/formats.Known] {}}", MALFORMED,
     "1:6: \"a%zz/formats.Known\" is not a type URL"},
    {KNOWN, "any {[] {}}", TFPB_ERROR_NOT_FOUND,
     "1:6: the Any's type URL \"\" names no known type"},
    {KNOWN, "any {[a/formats.Known] 1}", MALFORMED, "1:24: expected \"{\", found \"1\""},
    {KNOWN, "any {value: 'a' [a/formats.Known] {}}", MALFORMED,
     "1:17: \"google.protobuf.Any\" is given twice"},
    {SCALARS, "{\"i32\": 1}", MALFORMED, "1:1: expected a field name, found \"{\""},
    {SCALARS, "text: <<END\na\n END", TFPB_ERROR_TRUNCATED,
     "1:7: the string is not closed by a line that starts with END"},
    {SCALARS, "\x08\x01", MALFORMED, "1:1: expected a field name, found the byte 0x08"},
    {SCALARS, "text: '\x1b' txet: ''", TFPB_ERROR_NOT_FOUND,
     "1:11: no field \"txet\" in kinds.Scalars"},
    {SCALARS, "i32: '1\\'é'", MALFORMED,
     "1:6: expected an integer for \"i32\", found the string '1\\'é'"},
    {SCALARS, "text: '\\U00110000'", TFPB_ERROR_UTF8,
     "1:8: \\U00110000 is not a Unicode character"},
};

START_TEST(reads_what_protoc_reads) {
    expect_spelling(TEXT_FORMAT, &spellings[_i]);
}
END_TEST

START_TEST(says_what_is_wrong_and_where) {
    expect_fault(TEXT_FORMAT, &faults[_i]);
}
END_TEST

START_TEST(reads_a_file_however_it_was_saved) {
    static const char *const files[] = {
        "\xef\xbb\xbf# a\ni32: 1\ns32: 1\n",
        "# a\r\ni32: 1\r\ns32: 1\r\n",
        "# \033[1m\ni32: 1 s32: 1",
        "# a\ri32: 1\rs32: 1",
    };
    for (size_t i = 0; i < LENGTH_OF(files); i++) {
        ck_assert_str_eq(canonical_hex(SCALARS, read_as(TEXT_FORMAT, SCALARS, files[i])),
                         "08011002");
    }
}
END_TEST

/* Each beside what TensorFlow's PBTxtFromMultiline makes of it. */
static const char *const multiline[][2] = {
    {"text: <<END\n a \"b\" \\n # c\n\n END\nEND\ni32: 1",
     "text: ' a \"b\" \\\\n # c\\n\\n END' i32: 1"},
    {"text:<<END0\nEND\nEND0  # note\n", "text: 'END'"},
    {"child { data: <<A\n\na\rb\n\nA }", "child { data: '\\na\\rb\\n' }"},
    {"text: <<END\nEND 'a' i32: 1", "text: 'a' i32: 1"},
    {"text: <<END\r\na\r\nb\r\nEND\r\n", "text: 'a\\nb'"},
    {"text: <<END \ra\rb\rEND \r", "text: 'a\\nb'"},
};

START_TEST(reads_multiline_strings) {
    const char *hex = canonical_hex(SCALARS, read_as(TEXT_FORMAT, SCALARS, multiline[_i][1]));
    expect_spelling(TEXT_FORMAT, &(spelling){SCALARS, multiline[_i][0], hex});
    tfpb_text_read_options skipping = {.ignore_unknown_fields = true};
    const char *text = multiline[_i][0];
    ck_assert_ptr_nonnull(tfpb_from_text(arena, MAPS, text, strlen(text), &skipping, NULL));
}
END_TEST

START_TEST(reads_a_lone_comment_with_an_escape_character) {
    ck_assert_str_eq(canonical_hex(SCALARS, read_as(TEXT_FORMAT, SCALARS, "# \033[1m\n")), "");
}
END_TEST

START_TEST(counts_a_byte_order_mark_in_the_offset_only) {
    const char *text = "\xef\xbb\xbfi32: x";
    tfpb_error error;
    ck_assert_ptr_null(tfpb_from_text(arena, SCALARS, text, strlen(text), NULL, &error));
    ck_assert(error.line == 1 && error.column == 6 && error.offset == 8);
}
END_TEST

START_TEST(names_utf16) {
    static const char *const files[] = {"fffe6900330032003a00", "feff006900330032003a"};
    ProtobufCBinaryData file = from_hex(files[_i]);
    tfpb_error error;
    ck_assert_ptr_null(parse_exact(arena, SCALARS, TEXT_FORMAT, file.data, file.len, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "byte order mark of UTF-16"));
}
END_TEST

START_TEST(finds_a_payload_type_in_the_registry) {
    const char *text = "any {[a/kinds.Scalars] {i32: 1}}";
    ck_assert_ptr_null(tfpb_from_text(arena, KNOWN, text, strlen(text), NULL, NULL));
    tfpb_text_read_options options = {.registry = &SCALARS->file->visible};
    void *message = tfpb_from_text(arena, KNOWN, text, strlen(text), &options, NULL);
    ck_assert_str_eq(canonical_hex(KNOWN, message),
                     "0a150a0f612f6b696e64732e5363616c61727312020801");
}
END_TEST

START_TEST(ignores_unknown_fields_but_not_bad_text) {
    tfpb_text_read_options options = {.ignore_unknown_fields = true};
    const char *text = "new: -1.5e3f i32: 1 newer {a: ['}', \"b\"] c <>} [an.extension]: X\n"
                       "100: 0x0000000a 101 { 1: 2 }";
    void *message = tfpb_from_text(arena, SCALARS, text, strlen(text), &options, NULL);
    ck_assert_str_eq(canonical_hex(SCALARS, message), "0801");
    static const char *const bad[] = {"new", "new {", "new: }", "}", "[a", "color: NEW"};
    for (size_t i = 0; i < LENGTH_OF(bad); i++) {
        ck_assert_ptr_null(tfpb_from_text(arena, SCALARS, bad[i], strlen(bad[i]), &options, NULL));
    }
}
END_TEST

START_TEST(takes_null_only_for_no_text) {
    tfpb_error error;
    ck_assert_str_eq(canonical_hex(SCALARS, tfpb_from_text(arena, SCALARS, NULL, 0, NULL, &error)),
                     "");
    ck_assert_ptr_null(tfpb_from_text(arena, SCALARS, NULL, 1, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_ARGUMENT);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("text_read");
    TCase *tests = add_case(suite, "text_read");
    tcase_add_loop_test(tests, reads_what_protoc_reads, 0, LENGTH_OF(spellings));
    tcase_add_loop_test(tests, says_what_is_wrong_and_where, 0, LENGTH_OF(faults));
    tcase_add_test(tests, reads_a_file_however_it_was_saved);
    tcase_add_loop_test(tests, reads_multiline_strings, 0, LENGTH_OF(multiline));
    tcase_add_test(tests, reads_a_lone_comment_with_an_escape_character);
    tcase_add_test(tests, counts_a_byte_order_mark_in_the_offset_only);
    tcase_add_loop_test(tests, names_utf16, 0, 2);
    tcase_add_test(tests, finds_a_payload_type_in_the_registry);
    tcase_add_test(tests, ignores_unknown_fields_but_not_bad_text);
    tcase_add_test(tests, takes_null_only_for_no_text);
    return suite;
}
