#include "unit/format/formats.h"

#define MALFORMED TFPB_ERROR_MALFORMED

/* The bytes are those that Python's json_format 4.21 gives. */
static const spelling spellings[] = {
    {SCALARS,
     "{\"i32\":-2147483648,\"s32\":\"100\",\"sf32\":100e-2,\"i64\":\"-9223372036854775808\""
     ",\"u32\":-0,\"u64\":18446744073709551615}",
     "0880808080f8ffffffff0110c8011d01000000208080808080808080800148ffffffffffffffffff01"},
    {SCALARS,
     " {\"\\u0066loat\" : \"-Infinity\" ,\r\n\t\"double\":\"1.5\",\"flag\":true,\"color\":"
     "\"CRIMSON\",\"maybe\":0,\"child\":null} ",
     "5d000080ff61000000000000f83f68017001f8ffffff0f00"},
    {SCALARS,
     "{\"text\":\"\\u0000\\u007f\\u00E9é\\u20ac\\ud83d\\ude42\\/ and sixteen more plain on"
     "es\",\"data\":\"\\/\\u002b8=\"}",
     "7a2a007fc3a9c3a9e282acf09f99822f20616e64207369787465656e206d6f726520706c61696e206f6e"
     "6573820102ffef"},
    {SCALARS,
     "{\"float\":3.4028234e38,\"double\":-0.0,\"color\":\"1000\",\"flag\":false,\"text\":\""
     "more than thirty-two plain characters\"}",
     "5dffff7f7f61000000000000008070e8077a256d6f7265207468616e207468697274792d74776f20706c"
     "61696e2063686172616374657273"},
    {LISTS,
     "{\"i32\":[],\"i64\":[0,\"7\",-8],\"double\":[\"NaN\",1E+2],\"data\":[\"\",\"YQ\",\"Y"
     "WI\",\"YWJj\"],\"child\":[{},{\"i32\":1}]}",
     "220c0007f8ffffffffffffffff016210000000000000f87f000000000000594082010082010161820102"
     "61628201036162638a01008a01020801"},
    {MAPS,
     "{\"byText\":{\"\":1},\"by_s32\":{\"-1\":\"a\"},\"byU64\":{\"18446744073709551615\":\""
     "AA==\"},\"byFlag\":{\"false\":\"RED\"},\"byI64\":{\"1\":{\"byI64\":{}}}}",
     "0a040a001001120508011201611a0e08ffffffffffffffffff011201002204080010012a0408011200"},
    {DEFAULTS, "{\"count\":-3,\"label\":\"none\",\"ratio\":null,\"otherLevel\":\"LOW\"}",
     "08fdffffffffffffffff0112046e6f6e654802"},
    {KNOWN,
     "{\"time\":\"2000-02-29T23:59:59.5-08:30\",\"span\":\"-0.25s\",\"mask\":\"fooBar.b1,c"
     "\",\"count\":5,\"renamed\":\"r\"}",
     "120c0887aaf3c5031080cab5ee011a0b10809be588ffffffffff01220f0a0a666f6f5f6261722e62310a"
     "01633a0208054a0172"},
    {KNOWN,
     "{\"time\":\"1970-01-01T05:00:00+05:00\",\"span\":\"0s\",\"mask\":\"\",\"value\":null"
     ",\"any\":{}}",
     "0a0012001a00220032020800"},
    {KNOWN,
     "{\"any\":{\"more\":[{\"value\":\"1s\",\"@type\":\"type.googleapis.com/google.protobu"
     "f.Duration\"},{\"value\":[true,1,{\"@type\":null}],\"@type\":\"a/formats.Known\"}],\""
     "@type\":\"type.googleapis.com/formats.Known\"}}",
     "0a92010a21747970652e676f6f676c65617069732e636f6d2f666f726d6174732e4b6e6f776e126d4232"
     "0a2c747970652e676f6f676c65617069732e636f6d2f676f6f676c652e70726f746f6275662e44757261"
     "74696f6e1202080142370a0f612f666f726d6174732e4b6e6f776e1224322232200a0220010a09110000"
     "00000000f03f0a0f2a0d0a0b0a05407479706512020800"},
};

static const fault faults[] = {
    {SCALARS, "{\n  \"i33\": 1}", TFPB_ERROR_NOT_FOUND, "2:3: no field \"i33\" in kinds.Scalars"},
    {SCALARS, "{\"\\u001b[0m\": 1}", TFPB_ERROR_NOT_FOUND,
     "1:2: no field \"\\033[0m\" in kinds.Scalars"},
    {SCALARS, "{\"color\": \"red\"}", TFPB_ERROR_NOT_FOUND,
     "1:11: no value \"red\" in kinds.Color"},
    {SCALARS, "", TFPB_ERROR_TRUNCATED, "1:1: expected an object, found the end of the input"},
    {SCALARS, "```json\n{}\n```", MALFORMED,
     "1:1: expected an object, found a Markdown code fence"},
    {SCALARS, "{} {}", MALFORMED, "1:4: expected nothing after the message, found \"{\""},
    {SCALARS, "{\"i32\": 1,}", MALFORMED,
     "1:11: expected a name in double quotes, found \"}\"; no comma may follow the last item"},
    {SCALARS, "{'i32': 1}", MALFORMED,
     "1:2: expected a name in double quotes, found the string 'i32'"},
    {SCALARS, "{\"i32\" 1}", MALFORMED, "1:8: expected \":\", found \"1\""},
    {SCALARS, "{\"i32\": 1 /* a */}", MALFORMED,
     "1:11: expected \",\" or \"}\", found a comment, which JSON does not allow"},
    {SCALARS, "{\"child\": {}", TFPB_ERROR_TRUNCATED,
     "1:13: the input ends before the { at 1:1 is closed"},
    {SCALARS, "{\"i32\": 01}", MALFORMED, "1:9: expected an integer for \"i32\", found \"01\""},
    {SCALARS, "{\"i32\": \"1 \"}", MALFORMED,
     "1:9: expected an integer for \"i32\", found the string \"1 \""},
    {SCALARS, "{\"i64\": 9007199254740993.1}", MALFORMED,
     "1:9: expected an integer for \"i64\", found \"9007199254740993.1\""},
    {SCALARS, "{\"u64\": 2e19}", MALFORMED,
     "1:9: 2e19 is out of range for the uint64 field \"u64\""},
    {SCALARS, "{\"double\": 1e999999999999}", MALFORMED,
     "1:12: 1e999999999999 is out of range for the double field \"double\""},
    {SCALARS, "{\"double\": NaN}", MALFORMED,
     "1:12: expected a number for \"double\", found \"NaN\"; JSON has it only as a string, in "
     "quotes"},
    {SCALARS, "{\"double\": 1.}", MALFORMED,
     "1:12: expected a number for \"double\", found \"1.\""},
    {SCALARS, "{\"flag\": True}", MALFORMED,
     "1:10: expected true or false for \"flag\", found \"True\""},
    {SCALARS, "{\"data\": \"YQ=\"}", MALFORMED,
     "1:10: expected a string in base64 for \"data\", found the string \"YQ=\""},
    {SCALARS, "{\"text\": \"\\ud83d\\u0041\"}", TFPB_ERROR_UTF8,
     "1:11: \\ud83d is not a Unicode character"},
    {SCALARS, "{\"text\": \"\\x41\"}", MALFORMED,
     "1:11: bad escape \\x in a string; a backslash is written \\\\"},
    {SCALARS, "{\"text\": \"caf\xe9\"}", TFPB_ERROR_UTF8, "1:14: the string is not valid UTF-8"},
    {SCALARS, "{\"text\": \"a\tb\"}", MALFORMED,
     "1:12: the string holds a control character that is not escaped"},
    {SCALARS, "{\"i32\": 0, \"i32\": 0}", MALFORMED, "1:12: \"i32\" is given twice"},
    {MAPS, "{\"byText\": null, \"by_text\": {}}", MALFORMED, "1:18: \"by_text\" is given twice"},
    {MAPS, "{\"byText\": {\"a\": 1, \"b\": 1, \"b\": 1}}", MALFORMED,
     "1:12: by_text[\"b\"] is given twice"},
    {MAPS, "{\"byText\": {\"b\": 1, \"\\u0062\": 2}}", MALFORMED,
     "1:12: by_text[\"b\"] is given twice"},
    {MAPS, "{\"byText\": {\"image/height\": 1,\n\"image/height\":2}}", MALFORMED,
     "1:12: by_text[\"image/height\"] is given twice"},
    {KNOWN, "{\"object\": {\"a\": {\"b\": 1}, \"a\": 2}}", MALFORMED,
     "1:12: fields[\"a\"] is given twice"},
    {MAPS, "{\"byS32\": {1: \"a\"}}", MALFORMED,
     "1:12: expected a key in double quotes, found \"1\""},
    {MAPS, "{\"byFlag\": {\"1\": 1}}", MALFORMED,
     "1:13: expected \"true\" or \"false\" for \"key\", found the string \"1\""},
    {MAPS, "{\"byText\": []}", MALFORMED, "1:12: expected an object for \"by_text\", found \"[\""},
    {LISTS, "{\"i32\": 1}", MALFORMED, "1:9: expected an array for \"i32\", found \"1\""},
    {LISTS, "{\"child\": [null]}", MALFORMED,
     "1:12: expected an object for \"child\", found \"null\""},
    {DEFAULTS, "{\"ratio\": 1, \"otherLevel\": 2}", MALFORMED,
     "1:28: \"ratio\" and \"other_level\" are both given, but the oneof \"choice\" holds only one"},
    {KNOWN, "{\"any\": 1}", MALFORMED, "1:9: expected an object with a \"@type\", found \"1\""},
    {KNOWN, "{\"any\": {\"a\": 1}}", MALFORMED, "1:9: the Any has no \"@type\""},
    {KNOWN, "{\"any\": {\"any\": {\"a\": 1}, \"@type\": \"a/formats.Known\"}}", MALFORMED,
     "1:17: the Any has no \"@type\""},
    {KNOWN, "{\"any\": {\"@type\": \"a/formats.Known\", \"@type\": \"\"}}", MALFORMED,
     "1:38: \"@type\" is given twice"},
    {KNOWN, "{\"any\": {\"@type\": \"a/google.protobuf.Duration\"}}", MALFORMED,
     "1:9: an Any that holds a google.protobuf.Duration needs a \"value\""},
    {KNOWN, "{\"mask\": \"a_b\"}", MALFORMED,
     "1:10: expected paths in camel case, like \"fooBar,a.b\", found the string \"a_b\""},
    {SCALARS, "# a\ni32: 1", MALFORMED,
     "1:1: expected an object, found a comment, which JSON does not allow"},
};

/* RFC 3339, and the ranges in timestamp.proto and duration.proto. */
static const char *const bad_times[] = {
    "{\"time\": \"1900-02-29T00:00:00Z\"}",
    "{\"time\": \"2000-13-01T00:00:00Z\"}",
    "{\"time\": \"2000-01-01T24:00:00Z\"}",
    "{\"time\": \"2000-01-01T00:00:60Z\"}",
    "{\"time\": \"2000-01-01T00:00:00\"}",
    "{\"time\": \"2000-01-01T00:00:00.0123456789Z\"}",
    "{\"time\": \"0001-01-01T00:00:00+00:01\"}",
    "{\"span\": \"315576000001s\"}",
    "{\"span\": \"1\"}",
    "{\"span\": \".5s\"}",
    "{\"span\": 1}",
};

START_TEST(reads_what_python_reads) {
    expect_spelling(JSON_FORMAT, &spellings[_i]);
}
END_TEST

START_TEST(says_what_is_wrong_and_where) {
    expect_fault(JSON_FORMAT, &faults[_i]);
}
END_TEST

START_TEST(refuses_a_time_that_does_not_exist) {
    tfpb_error error;
    ck_assert_ptr_null(
        tfpb_from_json(arena, KNOWN, bad_times[_i], strlen(bad_times[_i]), NULL, &error));
    ck_assert(error.code == MALFORMED && error.column == 10);
}
END_TEST

START_TEST(keeps_integers_exact_in_any_spelling) {
    const Kinds__Scalars *message =
        read_as(JSON_FORMAT, SCALARS,
                "\xef\xbb\xbf{\"i64\": 9.007199254740993e15, \"u64\": "
                "\"184467440737095516150e-1\", \"i32\": 0e999999999999}");
    ck_assert(message->i64 == 9007199254740993 && message->u64 == UINT64_MAX && message->i32 == 0);
}
END_TEST

static const char *read_leniently(const tfpb_type *type, const char *json) {
    tfpb_json_read_options options = {.ignore_unknown_fields = true};
    void *message = tfpb_from_json(arena, type, json, strlen(json), &options, NULL);
    return message ? canonical_hex(type, message) : NULL;
}

START_TEST(ignores_unknown_names_but_not_bad_json) {
    ck_assert_pstr_eq(
        read_leniently(SCALARS,
                       "{\"a\": [-1.5, {\"b\": null}, \"\\n\"], \"color\": \"X\", \"i32\": 1}"),
        "0801");
    ck_assert_pstr_eq(read_leniently(LISTS, "{\"color\": [\"X\", \"RED\", 2]}"), "72020102");
    ck_assert_pstr_eq(read_leniently(MAPS, "{\"byFlag\": {\"true\": \"X\"}}"), "");
    ck_assert_ptr_null(read_leniently(SCALARS, "{\"a\": [1,]}"));
    ck_assert_ptr_null(read_leniently(SCALARS, "{\"a\": nul}"));
    ck_assert_ptr_null(read_leniently(SCALARS, "{\"color\": \"\\q\"}"));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("json_read");
    TCase *tests = add_case(suite, "json_read");
    tcase_add_loop_test(tests, reads_what_python_reads, 0, LENGTH_OF(spellings));
    tcase_add_loop_test(tests, says_what_is_wrong_and_where, 0, LENGTH_OF(faults));
    tcase_add_loop_test(tests, refuses_a_time_that_does_not_exist, 0, LENGTH_OF(bad_times));
    tcase_add_test(tests, keeps_integers_exact_in_any_spelling);
    tcase_add_test(tests, ignores_unknown_names_but_not_bad_json);
    return suite;
}
