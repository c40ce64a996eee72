/* A value of another kind than its field is converted exactly, or refused. */
#include <kinds/kinds.tfpb.h>
#include <math.h>

#include "support/test.h"

static void expect(const char *name, tfpb_value value, const char *text) {
    const tfpb_type *type = &kinds__scalars__type;
    void *m = tfpb_new(arena, type);
    bool is_set = tfpb_set(arena, m, tfpb_find_field(type, name), value);
    ck_assert_msg(is_set == (text != NULL) && tfpb_check_complete(type, m, NULL) == is_set,
                  "%s: %s", name, text ? text : "taken");
    if (text) {
        ck_assert(tfpb_equal(
            type, m, parse_text(type, tfpb_arena_printf(arena, "%s: %s", name, text)), NULL, NULL));
    }
}

START_TEST(exact_conversions) {
    expect("i64", tfpb_int32_value(-1), "-1");
    expect("i64", tfpb_uint32_value(UINT32_MAX), "4294967295");
    expect("i64", tfpb_float64_value(-0x1p63), "-9223372036854775808");
    expect("i32", tfpb_int64_value(INT32_MIN), "-2147483648");
    expect("i32", tfpb_float32_value(-0.0F), "0");
    expect("u64", tfpb_boolean_value(true), "1");
    expect("u32", tfpb_uint64_value(UINT32_MAX), "4294967295");
    expect("flag", tfpb_int64_value(1), "true");
    expect("float", tfpb_float64_value(0.5), "0.5");
    expect("float", tfpb_float64_value(-INFINITY), "-inf");
    expect("float", tfpb_int32_value(-16777216), "-16777216");
    expect("double", tfpb_float32_value(0.25F), "0.25");
    expect("double", tfpb_uint64_value(UINT64_C(1) << 63), "9223372036854775808");
    expect("i64", (tfpb_value){.int64 = -7}, "-7");
}
END_TEST

START_TEST(inexact_ones) {
    expect("u64", tfpb_int32_value(-1), NULL);
    expect("u32", tfpb_int64_value(INT64_C(1) << 32), NULL);
    expect("i32", tfpb_uint32_value(UINT32_C(1) << 31), NULL);
    expect("i32", tfpb_int64_value((int64_t)INT32_MIN - 1), NULL);
    expect("i64", tfpb_uint64_value(UINT64_MAX), NULL);
    expect("i64", tfpb_float64_value(0x1p63), NULL);
    expect("i64", tfpb_float64_value(0.5), NULL);
    expect("u64", tfpb_float64_value(0x1p64), NULL);
    expect("u64", tfpb_float64_value(NAN), NULL);
    expect("flag", tfpb_int32_value(2), NULL);
    expect("float", tfpb_float64_value(0.1), NULL);
    expect("float", tfpb_float64_value(1e300), NULL);
    expect("float", tfpb_int32_value(16777217), NULL);
    expect("double", tfpb_uint64_value(UINT64_MAX), NULL);
    expect("text", tfpb_int64_value(1), NULL);
    expect("data", tfpb_string_value("a"), NULL);
    expect("child", tfpb_string_value("a"), NULL);
    expect("i64", tfpb_string_value("1"), NULL);
}
END_TEST

START_TEST(elements_and_keys_too) {
    Kinds__Lists *lists = kinds__lists__new(arena);
    ck_assert(tfpb_list_add(arena, lists, tfpb_find_field(&kinds__lists__type, "i64"),
                            tfpb_int32_value(-1)));
    ck_assert_int_eq(lists->i64[0], -1);

    const tfpb_field *by_i64 = tfpb_find_field(&kinds__maps__type, "by_i64");
    const tfpb_field *by_s32 = tfpb_find_field(&kinds__maps__type, "by_s32");
    Kinds__Maps *maps = kinds__maps__new(arena);
    ck_assert(tfpb_map_mut(arena, maps, by_i64, tfpb_int32_value(-1)) &&
              kinds__maps__contains_by_i64(maps, -1));
    ck_assert(kinds__maps__put_by_s32(arena, maps, 0, "zero"));
    ck_assert(!tfpb_map_get(maps, by_s32, tfpb_int64_value(INT64_C(1) << 32), NULL));
    ck_assert(!tfpb_map_remove(NULL, maps, by_s32, tfpb_string_value(NULL)));
    ck_assert(
        !tfpb_map_put(arena, maps, by_s32, tfpb_float64_value(0.5), tfpb_string_value("half")));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("message/value");
    TCase *tests = add_case(suite, "value");
    tcase_add_test(tests, exact_conversions);
    tcase_add_test(tests, inexact_ones);
    tcase_add_test(tests, elements_and_keys_too);
    return suite;
}
