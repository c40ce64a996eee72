#include "core/utf8.h"
#include "support/test.h"

/* The edges of the Unicode standard's table of well-formed UTF-8 byte sequences. */
static const char *const well_formed[] = {"7f",     "c280",   "dfbf",     "e0a080",
                                          "ed9fbf", "ee8080", "f0908080", "f48fbfbf"};
static const char *const ill_formed[] = {"80",       "c1bf",     "c27f",   "c2",
                                         "e09fbf",   "eda080",   "e1807f", "f08fbfbf",
                                         "f4908080", "f5808080", "f18080", "f18080c0"};

START_TEST(utf8_follows_the_standard) {
    for (size_t i = 0; i < LENGTH_OF(well_formed); i++) {
        ProtobufCBinaryData text = from_hex(well_formed[i]);
        ck_assert_uint_eq(tfpb_utf8_valid_length(text.data, text.len), text.len);
    }
    for (size_t i = 0; i < LENGTH_OF(ill_formed); i++) {
        ProtobufCBinaryData text = from_hex(ill_formed[i]);
        ck_assert_uint_eq(tfpb_utf8_valid_length(text.data, text.len), 0);
    }
}
END_TEST

START_TEST(nul_has_a_stand_in) {
    char *string = tfpb_string_from_bytes(arena, "a\0\300\0\300", 5);
    ck_assert_str_eq(string, "a\300\200\300\300\200\300");
    ck_assert_str_eq(to_hex(tfpb_string_to_bytes(arena, string)), "6100c000c0");
    ck_assert_ptr_null(tfpb_string_from_bytes(arena, "\300\200", 2));
    ck_assert_str_eq(tfpb_string_from_bytes(arena, NULL, 0), "");
    ck_assert_uint_eq(tfpb_string_to_bytes(arena, NULL).len, 0);
    ck_assert_ptr_null(tfpb_string_to_bytes(NULL, "a").data);
}
END_TEST

START_TEST(controls_never_reach_a_terminal) {
    ProtobufCBinaryData text = from_hex("c3a90a1b5b324ac29bffe280aee282ac00");
    ck_assert_str_eq(tfpb_printable(arena, text.data, text.len),
                     "\303\251\\n\\033[2J\\302\\233\\377\\342\\200\\256\342\202\254\\000");
    ck_assert_ptr_null(tfpb_printable(NULL, "", 0));
    tfpb_error error;
    ck_assert(!tfpb_error_set(&error, TFPB_ERROR_TYPE, "no %s", "\a"));
    tfpb_error_prefix(&error, "%s: ", "\r");
    ck_assert_str_eq(error.message, "\\r: no \\007");
}
END_TEST

START_TEST(a_long_prefix_gives_way_to_the_cause) {
    tfpb_error error;
    tfpb_error_set(&error, TFPB_ERROR_IO, "the cause");
    tfpb_error_prefix(&error, "%1000d", 1);
    ck_assert_str_eq(error.message + sizeof error.message - sizeof "the cause", "the cause");

    char controls[400];
    memset(controls, '\033', sizeof controls);
    tfpb_error_set(&error, TFPB_ERROR_IO, "the cause");
    tfpb_error_prefix(&error, "%.*s: ", (int)sizeof controls, controls);
    ck_assert_ptr_nonnull(strstr(error.message, "the cause"));
    ck_assert_str_eq(tfpb_code_text((tfpb_code)99), "unknown error");
    ck_assert_str_eq(tfpb_version(), TFPB_VERSION);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("core/string");
    TCase *tests = add_case(suite, "strings");
    tcase_add_test(tests, utf8_follows_the_standard);
    tcase_add_test(tests, nul_has_a_stand_in);
    tcase_add_test(tests, controls_never_reach_a_terminal);
    tcase_add_test(tests, a_long_prefix_gives_way_to_the_cause);
    return suite;
}
