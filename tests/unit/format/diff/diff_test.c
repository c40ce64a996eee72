#include "unit/format/formats.h"

/* Each difference is written `path|left|right;`, with - for a side that lacks it. */
static const struct {
    const tfpb_type *type;
    const char *left;
    const char *right;
    const char *differences;
} pairs[] = {
    {SCALARS, "i32: 1 double: nan child {}", "i32: 1 double: nan child {}", ""},
    {SCALARS, "i32: 1 color: RED text: 'a\\n'", "i32: 2 text: 'b' data: 'c'",
     "i32|1|2;color|RED|-;text|\"a\\n\"|\"b\";data|-|\"c\";"},
    {SCALARS, "float: 0 maybe: 0", "float: -0 child {}", "float|-|-0;child|-|{ };maybe|0|-;"},
    {SCALARS, "float: nan double: -nan", "float: -nan double: nan",
     "float|nan|nan(0xffc00000);double|nan(0xfff8000000000000)|nan;"},
    {DEFAULTS, "count: -3 ratio: 1", "other_level: LOW", "count|-3|-;ratio|1|-;other_level|-|LOW;"},
    {LISTS, "i32: [1, 2, 3] child {child {i32: 1}}", "i32: [1, 5] child {child {}} child {i32: 2}",
     "i32[1]|2|5;i32[2]|3|-;child[0].child.i32|1|-;child[1]|-|{ i32: 2 };"},
    {MAPS, "by_text [{key: 'b'}, {key: 'a'}]", "by_text [{key: 'a'}, {key: 'b'}]", ""},
    {MAPS, "by_text [{key: 'c'}, {key: 'a'}]", "by_text [{key: 'c' value: 1}, {key: 'b\"'}]",
     "by_text[\"a\"]|0|-;by_text[\"b\\\"\"]|-|0;by_text[\"c\"]|0|1;"},
    {MAPS, "by_i64 [{key: 1}, {key: -1 value {by_flag {}}}]", "by_i64 {key: -1}",
     "by_i64[-1].by_flag[false]|NONE|-;by_i64[1]|{ }|-;"},
};

static const char *describe(const tfpb_type *type, const void *left, const void *right) {
    tfpb_error error;
    const tfpb_differences *found = tfpb_diff(arena, type, left, right, NULL, &error);
    ck_assert_msg(found, "%s", error.message);
    ck_assert((found->count == 0) == tfpb_equal(type, left, right, NULL, NULL));
    const char *text = "";
    for (size_t i = 0; i < found->count; i++) {
        const tfpb_difference *item = &found->items[i];
        text = tfpb_arena_printf(arena, "%s%s|%s|%s;", text, item->path,
                                 item->left ? item->left : "-", item->right ? item->right : "-");
    }
    return text;
}

START_TEST(lists_each_difference) {
    const tfpb_type *type = pairs[_i].type;
    ck_assert_str_eq(describe(type, read_as(TEXT_FORMAT, type, pairs[_i].left),
                              read_as(TEXT_FORMAT, type, pairs[_i].right)),
                     pairs[_i].differences);
}
END_TEST

START_TEST(pairs_unknown_fields_within_each_number) {
    /* 100: 1, 101: 2, 100: 3, and 102 { 1: 1 2: 2 } */
    const void *left = parse_hex(SCALARS, "a00601a80602a00603b30608011002b406");
    ck_assert_str_eq(
        describe(SCALARS, left, parse_hex(SCALARS, "b30610020801b406a80602a00601a00603")), "");
    ck_assert_str_eq(describe(SCALARS, left, parse_hex(SCALARS, "a80602a00601a2060161ba0600")),
                     "100[1]|3|\"a\";102[0]|{ 1: 1 2: 2 }|-;103[0]|-|\"\";");
}
END_TEST

START_TEST(shows_strings_that_no_writer_takes) {
    Kinds__Scalars left = KINDS__SCALARS__INIT;
    left.text = "\xff";
    ck_assert_str_eq(describe(SCALARS, &left, SCALARS->default_instance), "text|\"\\377\"|-;");
}
END_TEST

START_TEST(shortens_a_huge_key) {
    void *left =
        read_as(TEXT_FORMAT, MAPS, tfpb_arena_printf(arena, "by_text {key: '%05000d'}", 0));
    ck_assert_str_eq(describe(MAPS, left, MAPS->default_instance),
                     tfpb_arena_printf(arena, "by_text[\"%01024d...\"]|0|-;", 0));
}
END_TEST

/* Each of 20,000 differences has a path of 30 KB. */
START_TEST(refuses_a_result_far_larger_than_the_messages) {
    const tfpb_type *type = tfpb_find_type(&tfpb_schema, "AttrValue", NULL);
    const char *path = "list.b";
    for (int i = 0; i < 30; i++) {
        path = tfpb_arena_printf(arena, "func.attr[%01000d].%s", 0, path);
    }
    void *sides[] = {tfpb_new(arena, type), tfpb_new(arena, type)};
    ck_assert(tfpb_path_set_text(arena, type, sides[0], path, "true", NULL, NULL));
    ck_assert(tfpb_path_set_text(arena, type, sides[1], path, "true", NULL, NULL));
    tfpb_path_target list;
    ck_assert(tfpb_path_get(type, sides[0], path, &list, NULL));
    for (int i = 0; i < 20000; i++) {
        tfpb_list_add(arena, (void *)list.holder, list.field, tfpb_boolean_value(true));
    }
    tfpb_error error;
    ck_assert_ptr_null(tfpb_diff(arena, type, sides[0], sides[1], NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_SIZE);
}
END_TEST

START_TEST(refuses_a_cycle_and_a_missing_side) {
    Kinds__Scalars cycle = KINDS__SCALARS__INIT;
    cycle.child = &cycle;
    tfpb_error error;
    ck_assert_ptr_null(tfpb_diff(arena, SCALARS, &cycle, SCALARS->default_instance, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_DEPTH);
    ck_assert_ptr_null(tfpb_diff(arena, SCALARS, SCALARS->default_instance, NULL, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_ARGUMENT);
    ck_assert_str_eq(describe(SCALARS, NULL, NULL), "");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("diff");
    TCase *tests = add_case(suite, "diff");
    tcase_add_loop_test(tests, lists_each_difference, 0, LENGTH_OF(pairs));
    tcase_add_test(tests, pairs_unknown_fields_within_each_number);
    tcase_add_test(tests, shows_strings_that_no_writer_takes);
    tcase_add_test(tests, shortens_a_huge_key);
    tcase_add_test(tests, refuses_a_result_far_larger_than_the_messages);
    tcase_add_test(tests, refuses_a_cycle_and_a_missing_side);
    return suite;
}
