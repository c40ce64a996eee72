#include <time.h>

#include "format/json/calendar.h"
#include "unit/format/formats.h"

/* The JSON is that of Python's json_format 4.21, without its spaces. */
static const spelling spellings[] = {
    {SCALARS,
     "{\"i32\":-1,\"s32\":-2,\"sf32\":-3,\"i64\":\"-4\",\"s64\":\"5\",\"sf64\":\"6\",\"u32"
     "\":4294967295,\"f32\":8,\"u64\":\"18446744073709551615\",\"f64\":\"10\",\"float\":0."
     "1,\"double\":-0.0,\"flag\":true,\"color\":\"RED\",\"child\":{},\"maybe\":0}",
     "08ffffffffffffffffff0110031dfdffffff20fcffffffffffffffff01280a31060000000000000038ff"
     "ffffff0f450800000048ffffffffffffffffff01510a000000000000005dcdcccc3d6100000000000000"
     "806801700182800100f8ffffff0f00"},
    {SCALARS,
     "{\"color\":9,\"text\":\"\\u0000\\b\\f\\n\\r\\t\\u001b\\\"\\\\/'é and sixteen more pl"
     "ain ones🙂\",\"data\":\"+/8=\"}",
     "70097a2d00080c0a0d091b225c2f27c3a920616e64207369787465656e206d6f726520706c61696e206f"
     "6e6573f09f9982820102fbff"},
    {LISTS,
     "{\"double\":[\"Infinity\",\"-Infinity\",\"NaN\",1e-07,1.5e+300],\"flag\":[false],\"d"
     "ata\":[\"\",\"YQ==\",\"YWJj\"],\"child\":[{},{\"i32\":1}]}",
     "6228000000000000f07f000000000000f0ff000000000000f87f48afbc9af2d77a3e355800662deb417e"
     "6a0100820100820101618201036162638a01008a01020801"},
    {MAPS,
     "{\"byText\":{\"a\":0},\"byS32\":{\"-1\":\"\"},\"byU64\":{\"7\":\"\"},\"byFlag\":{\"t"
     "rue\":\"NONE\"},\"byI64\":{\"1\":{}}}",
     "0a050a016110001204080112001a04080712002204080110002a0408011200"},
    {DEFAULTS, "{\"count\":0,\"blob\":\"\",\"otherLevel\":\"LOW\"}", "08001a004802"},
    {KNOWN,
     "{\"time\":\"0001-01-01T00:00:00Z\",\"span\":\"-0.000001s\",\"mask\":\"fooBar.b1,c\","
     "\"count\":\"0\",\"alias\":\"r\"}",
     "120b088092b8c398feffffff011a0b1098f8ffffffffffffff01220f0a0a666f6f5f6261722e62310a01"
     "633a004a0172"},
    {KNOWN,
     "{\"time\":\"9999-12-31T23:59:59.999999999Z\",\"span\":\"315576000000s\",\"value\":nu"
     "ll}",
     "120d08ff82d1ffaf0710ff93ebdc031a070880bcaece970932020800"},
    {KNOWN, "{\"time\":\"2000-02-29T23:59:59.500Z\",\"object\":{\"a\":[1.5,\"s\",false,{}]}}",
     "120c08ffbaf1c5031080cab5ee012a210a1f0a0161121a32180a0911000000000000f83f0a031a01730a"
     "0220000a022a00"},
    {KNOWN,
     "{\"any\":{\"@type\":\"type.googleapis.com/formats.Known\",\"alias\":\"r\"},\"more\":"
     "[{},{\"@type\":\"type.googleapis.com/google.protobuf.Duration\",\"value\":\"1s\"}]}",
     "0a280a21747970652e676f6f676c65617069732e636f6d2f666f726d6174732e4b6e6f776e12034a0172"
     "420042320a2c747970652e676f6f676c65617069732e636f6d2f676f6f676c652e70726f746f6275662e"
     "4475726174696f6e12020801"},
};

/* Messages, in text format, that JSON cannot hold. */
static const fault faults[] = {
    {KNOWN, "time {nanos: -1}", TFPB_ERROR_LOSSY,
     "time: JSON cannot hold a google.protobuf.Timestamp of 0 seconds and -1 nanos"},
    {KNOWN, "span {seconds: 1 nanos: -1}", TFPB_ERROR_LOSSY,
     "span: JSON cannot hold a google.protobuf.Duration of 1 seconds and -1 nanos"},
    {KNOWN, "mask {paths: 'a_1'}", TFPB_ERROR_LOSSY,
     "mask: JSON cannot hold the field mask path \"a_1\""},
    {KNOWN, "mask {paths: ''}", TFPB_ERROR_LOSSY,
     "mask: JSON cannot hold the field mask path \"\""},
    {KNOWN, "object {fields {key: 'k' value {number_value: inf}}}", TFPB_ERROR_LOSSY,
     "object.fields[\"k\"]: JSON cannot hold a google.protobuf.Value that is infinite or NaN"},
    {KNOWN, "object {fields {key: 'k' value {}}}", TFPB_ERROR_LOSSY,
     "object.fields[\"k\"]: JSON cannot hold a google.protobuf.Value that has no kind set"},
    {KNOWN, "value {null_value: 1}", TFPB_ERROR_LOSSY,
     "value: JSON cannot hold a google.protobuf.Value that has an unknown null_value"},
    {KNOWN, "more {} more {type_url: 'a/b.C'}", TFPB_ERROR_NOT_FOUND,
     "more[1]: the Any's type URL \"a/b.C\" names no known type"},
    {KNOWN, "any {type_url: 'a/formats.Known' value: '\\0'}", TFPB_ERROR_MALFORMED,
     "any: in the Any's formats.Known: byte 0: a tag has the field number 0"},
    {KNOWN, "any {type_url: 'a/formats.Known' value: 'x\\1'}", TFPB_ERROR_LOSSY,
     "any: JSON cannot hold unknown field 15 of formats.Known"},
};

static const char *json_of(const tfpb_type *type, const char *text,
                           tfpb_json_write_options options) {
    return tfpb_to_json(arena, type, read_as(TEXT_FORMAT, type, text), &options, NULL);
}

START_TEST(prints_what_python_prints) {
    const spelling *row = &spellings[_i];
    ck_assert_pstr_eq(tfpb_to_json(arena, row->type, parse_hex(row->type, row->hex), NULL, NULL),
                      row->text);
    expect_spelling(JSON_FORMAT, row);
}
END_TEST

START_TEST(refuses_what_json_cannot_hold) {
    const fault *row = &faults[_i];
    tfpb_error error;
    ck_assert_ptr_null(
        tfpb_to_json(arena, row->type, read_as(TEXT_FORMAT, row->type, row->text), NULL, &error));
    ck_assert_str_eq(error.message, row->message);
    ck_assert_int_eq(error.code, row->code);
}
END_TEST

START_TEST(drops_unknown_fields_only_when_told) {
    void *message = parse_hex(LISTS, "8a01050801a00601");
    tfpb_error error;
    ck_assert_ptr_null(tfpb_to_json(arena, LISTS, message, NULL, &error));
    ck_assert_str_eq(error.message,
                     "child[0]: JSON cannot hold unknown field 100 of kinds.Scalars");
    tfpb_json_write_options options = {.discard_unknown_fields = true};
    ck_assert_pstr_eq(tfpb_to_json(arena, LISTS, message, &options, NULL),
                      "{\"child\":[{\"i32\":1}]}");
}
END_TEST

START_TEST(follows_its_options) {
    ck_assert_pstr_eq(
        json_of(LISTS, "i32: [1, 2] child {}", (tfpb_json_write_options){.indent = 2}),
        "{\n  \"i32\": [\n    1,\n    2\n  ],\n  \"child\": [\n    {}\n  ]\n}");
    ck_assert_pstr_eq(
        json_of(MAPS, "by_flag {value: RED}",
                (tfpb_json_write_options){.proto_field_names = true, .enums_as_numbers = true}),
        "{\"by_flag\":{\"false\":1}}");
    ck_assert_pstr_eq(json_of(KNOWN, "", (tfpb_json_write_options){.print_defaults = true}),
                      "{\"more\":[],\"alias\":\"\"}");
    ck_assert_pstr_eq(json_of(DEFAULTS, "", (tfpb_json_write_options){.print_defaults = true}),
                      "{\"loose\":[],\"table\":{}}");
    ck_assert_ptr_null(json_of(KNOWN, "", (tfpb_json_write_options){.indent = -1}));
}
END_TEST

START_TEST(quotes_leave_no_control_character) {
    ck_assert_pstr_eq(
        tfpb_json_quote(arena, "\x7f\xc2\x9b\xc2\xa0\xe2\x80\xa8\xe2\x80\xa9\xc0\x80\xff"),
        "\"\\u007f\\u009b\xc2\xa0\\u2028\\u2029\\u0000\xef\xbf\xbd\"");
    ck_assert_pstr_eq(tfpb_json_quote(arena, NULL), "\"\"");
    ck_assert_ptr_null(tfpb_json_quote(NULL, "a"));
}
END_TEST

START_TEST(dates_are_those_of_libc) {
    int64_t last = sizeof(time_t) > 4 ? 253402300799 : INT32_MAX;
    for (int64_t seconds = INT32_MIN; seconds <= last; seconds += last / 20011) {
        time_t time = (time_t)seconds;
        char expected[TFPB_TIME_ROOM];
        const struct tm *parts = gmtime(&time);
        /* That of Windows ends in the year 3001, and starts near 1970. */
        if (!parts) {
            continue;
        }
        strftime(expected, sizeof expected, "%Y-%m-%dT%H:%M:%SZ", parts);
        char text[TFPB_TIME_ROOM] = "";
        tfpb_time read;
        const char *end = tfpb_put_timestamp(text, (tfpb_time){seconds, 0});
        if (strcmp(text, expected) != 0 || !tfpb_get_timestamp(text, end, &read) ||
            read.seconds != seconds) {
            ck_abort_msg("%s for %s", text, expected);
        }
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("json_write");
    TCase *tests = add_case(suite, "json_write");
    tcase_add_loop_test(tests, prints_what_python_prints, 0, LENGTH_OF(spellings));
    tcase_add_loop_test(tests, refuses_what_json_cannot_hold, 0, LENGTH_OF(faults));
    tcase_add_test(tests, drops_unknown_fields_only_when_told);
    tcase_add_test(tests, follows_its_options);
    tcase_add_test(tests, quotes_leave_no_control_character);
    tcase_add_test(tests, dates_are_those_of_libc);
    return suite;
}
