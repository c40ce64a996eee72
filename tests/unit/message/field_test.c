/* Singular fields and oneofs. Expected bytes are from `protoc --encode`. */
#include <kinds/defaults.tfpb.h>
#include <kinds/kinds.tfpb.h>
#include <tensorflow/core/grappler/costs/op_performance_data.tfpb.h>

#include "support/test.h"

static const char scalars_hex[] =
    "08ffffffffffffffffff0110ffffffff0f1dfdffffff20fcffffffffffffffff0128ffffffffffffffffff0131faff"
    "ffffffffffff38ffffffff0f450800000048ffffffffffffffffff01510a000000000000005d0000c03f6100000000"
    "00000080680170fbffffffffffffffff017a0368c3a982010200ff82800100f8ffffff0f00";

START_TEST(setters_store_every_kind) {
    Kinds__Scalars *m = kinds__scalars__new(arena);
    kinds__scalars__set_i32(m, -1);
    kinds__scalars__set_s32(m, INT32_MIN);
    kinds__scalars__set_sf32(m, -3);
    kinds__scalars__set_i64(m, -4);
    kinds__scalars__set_s64(m, INT64_MIN);
    kinds__scalars__set_sf64(m, -6);
    kinds__scalars__set_u32(m, UINT32_MAX);
    kinds__scalars__set_f32(m, 8);
    kinds__scalars__set_u64(m, UINT64_MAX);
    kinds__scalars__set_f64(m, 10);
    kinds__scalars__set_float(m, 1.5F);
    kinds__scalars__set_double(m, -0.0);
    kinds__scalars__set_flag(m, true);
    kinds__scalars__set_color(m, KINDS__COLOR__DARK);
    kinds__scalars__set_text(arena, m, "h\303\251");
    kinds__scalars__set_data(arena, m, "\0\377", 2);
    kinds__scalars__mut_child(arena, m);
    kinds__scalars__set_maybe(m, 0);
    ck_assert_str_eq(canonical_hex(&kinds__scalars__type, m), scalars_hex);
    ck_assert_uint_eq(kinds__scalars__size(m), strlen(scalars_hex) / 2);
}
END_TEST

START_TEST(getters_read_every_kind) {
    const Kinds__Scalars *m = parse_hex(&kinds__scalars__type, scalars_hex);
    ck_assert_int_eq(kinds__scalars__get_i32(m), -1);
    ck_assert_int_eq(kinds__scalars__get_s32(m), INT32_MIN);
    ck_assert_int_eq(kinds__scalars__get_sf32(m), -3);
    ck_assert_int_eq(kinds__scalars__get_s64(m), INT64_MIN);
    ck_assert_int_eq(kinds__scalars__get_sf64(m), -6);
    ck_assert_uint_eq(kinds__scalars__get_u32(m), UINT32_MAX);
    ck_assert_uint_eq(kinds__scalars__get_u64(m), UINT64_MAX);
    ck_assert_float_eq(kinds__scalars__get_float(m), 1.5F);
    ck_assert(kinds__scalars__get_flag(m));
    ck_assert_int_eq(kinds__scalars__get_color(m), KINDS__COLOR__DARK);
    ck_assert_str_eq(kinds__scalars__get_text(m), "h\303\251");
    ck_assert_str_eq(to_hex(kinds__scalars__get_data(m)), "00ff");
    ck_assert(kinds__scalars__has_child(m));
    ck_assert(kinds__scalars__has_maybe(m));
    ck_assert_int_eq(KINDS__SCALARS__CHILD__FIELD_NUMBER, 2048);
}
END_TEST

START_TEST(reflection_copies_and_clears_every_set_field) {
    const tfpb_type *type = &kinds__scalars__type;
    void *source = parse_hex(type, scalars_hex);
    void *copy = tfpb_new(arena, type);
    size_t count = 0;
    for (const tfpb_field *field = NULL; (field = tfpb_next_set_field(type, source, field));) {
        ck_assert(tfpb_set(arena, copy, field, tfpb_get(source, field)));
        tfpb_clear_field(source, field);
        ck_assert(!tfpb_has(source, field));
        count++;
    }
    ck_assert_uint_eq(count, 18);
    ck_assert_str_eq(canonical_hex(type, copy), scalars_hex);
    ck_assert_str_eq(canonical_hex(type, source), "");
    tfpb_clear(type, copy);
    ck_assert(tfpb_equal(type, copy, kinds__scalars__default(), NULL, NULL));
}
END_TEST

START_TEST(null_and_foreign_messages_are_safe) {
    ck_assert_str_eq(kinds__scalars__get_text(kinds__scalars__get_child(NULL)), "");
    ck_assert_ptr_nonnull(kinds__scalars__get_data(NULL).data);
    ck_assert_int_eq(kinds__scalars__get_i32(NULL), 0);
    ck_assert(!kinds__scalars__set_i32(NULL, 1));
    ck_assert(!kinds__scalars__set_text(arena, NULL, "a"));
    ck_assert_ptr_null(kinds__scalars__mut_child(arena, NULL));
    ck_assert_ptr_null(kinds__scalars__take_child(NULL));
    ck_assert(!kinds__scalars__merge_child(arena, NULL, kinds__scalars__default()));
    kinds__scalars__clear_text(NULL);

    Kinds__Scalars *m = kinds__scalars__new(arena);
    Kinds__Lists *other = kinds__lists__new(arena);
    const tfpb_field *child = tfpb_find_field(&kinds__scalars__type, "child");
    ck_assert(!tfpb_set(arena, m, child, tfpb_message_value(other)));
    ck_assert(!tfpb_set(arena, other, child, tfpb_message_value(m)));
    ck_assert(!tfpb_set(arena, m, NULL, tfpb_int32_value(1)));
    ck_assert(!kinds__scalars__set_child(arena, m, NULL));
    ck_assert(!kinds__scalars__set_data(arena, m, NULL, 3));
    ck_assert(!kinds__scalars__set_text(NULL, m, "a"));
    ck_assert_ptr_null(tfpb_get(m, NULL).message);
    ck_assert_ptr_null(tfpb_next_set_field(&kinds__scalars__type, other, NULL));
    ck_assert(kinds__scalars__forget_failures(m));
    ck_assert_str_eq(canonical_hex(&kinds__scalars__type, m), "");
}
END_TEST

START_TEST(setters_copy_and_take_hands_over) {
    Kinds__Scalars *m = kinds__scalars__new(arena);
    char text[] = "abc";
    Kinds__Scalars on_stack;
    kinds__scalars__init(&on_stack);
    on_stack.text = text;
    ck_assert(kinds__scalars__set_text(arena, m, text));
    ck_assert(kinds__scalars__set_child(arena, m, &on_stack));
    text[0] = 'X';
    ck_assert_str_eq(kinds__scalars__take_text(m), "abc");
    ck_assert_str_eq(kinds__scalars__take_child(m)->text, "abc");
    ck_assert_ptr_null(kinds__scalars__take_child(m));
    ck_assert_uint_eq(kinds__scalars__take_data(m).len, 0);
    ck_assert_str_eq(canonical_hex(&kinds__scalars__type, m), "");
}
END_TEST

START_TEST(merging_a_field_sets_it_or_recurses) {
    Kinds__Scalars *m = kinds__scalars__new(arena);
    ck_assert(kinds__scalars__merge_child(arena, m, parse_hex(&kinds__scalars__type, "0801")));
    ck_assert(kinds__scalars__merge_child(arena, m, parse_hex(&kinds__scalars__type, "3802")));
    ck_assert_str_eq(canonical_hex(&kinds__scalars__type, m->child), "08013802");
}
END_TEST

START_TEST(proto2_defaults_are_read_but_not_written) {
    Kinds__Defaults *m = kinds__defaults__new(arena);
    ck_assert_int_eq(kinds__defaults__get_count(m), -3);
    ck_assert_str_eq(kinds__defaults__get_label(m), "none");
    ck_assert_str_eq(to_hex(kinds__defaults__get_blob(m)), "6162");
    ck_assert_int_eq(kinds__defaults__get_level(m), KINDS__DEFAULTS__LEVEL__HIGH);
    ck_assert_int_eq(kinds__defaults__get_other_level(m), KINDS__DEFAULTS__LEVEL__HIGH);
    ck_assert_double_eq(kinds__defaults__get_ratio(m), 0.5);
    ck_assert_str_eq(kinds__defaults__get_plain(m), "");
    ck_assert(!kinds__defaults__has_label(m));
    ck_assert_str_eq(canonical_hex(&kinds__defaults__type, kinds__defaults__clone(arena, m)), "");

    kinds__defaults__set_count(m, -3);
    kinds__defaults__set_label(arena, m, kinds__defaults__get_label(m));
    kinds__defaults__set_blob(arena, m, "ab", 2);
    kinds__defaults__set_level(m, KINDS__DEFAULTS__LEVEL__HIGH);
    kinds__defaults__set_plain(arena, m, "");
    kinds__defaults__add_many_loose(arena, m, (const int32_t[]){1, 2}, 2);
    kinds__defaults__mut_table(arena, m, "");
    kinds__defaults__set_ratio(m, 0);
    ck_assert_str_eq(
        canonical_hex(&kinds__defaults__type, m),
        "08fdffffffffffffffff0112046e6f6e651a02616220072a00300130023a040a001000410000000000000000");
    ck_assert(!kinds__defaults__equal(m, kinds__defaults__default()));
    kinds__defaults__clear_count(m);
    ck_assert(!kinds__defaults__has_count(m));
    ck_assert_int_eq(m->count, -3);
}
END_TEST

START_TEST(colliding_names_get_an_underscore) {
    Kinds__Clashes *m = kinds__clashes__new(arena);
    kinds__clashes__set_packed_size(m, 5);
    kinds__clashes__set_camelcase(m, 6);
    ck_assert_int_eq(kinds__clashes__get_packed_size_(m), 5);
    ck_assert(kinds__clashes__merge_from_bytes_(arena, m, kinds__clashes__default()));
    ck_assert_str_eq(canonical_hex(&kinds__clashes__type, m), "080512001806");
}
END_TEST

/* AttrValue's members by number, each with the bytes of the value that set_member gives it. */
static const char member_names[][12] = {"list", "s",     "i",      "f",           "b",
                                        "type", "shape", "tensor", "placeholder", "func"};
static const char member_hex[][24] = {
    "0a00",   "12026869", "18ffffffffffffffffff01", "250000803f", "2801", "3003", "3a00", "4200",
    "4a0154", "5200"};
enum {
    MEMBER_COUNT = LENGTH_OF(member_hex)
};

static bool set_member(Tensorflow__AttrValue *value, unsigned number) {
    switch (number) {
    case 1:
        return tensorflow__attr_value__mut_list(arena, value);
    case 2:
        return tensorflow__attr_value__set_s(arena, value, "hi", 2);
    case 3:
        return tensorflow__attr_value__set_i(value, -1);
    case 4:
        return tensorflow__attr_value__set_f(value, 1);
    case 5:
        return tensorflow__attr_value__set_b(value, true);
    case 6:
        return tensorflow__attr_value__set_type(value, TENSORFLOW__DATA_TYPE__DT_INT32);
    case 7:
        return tensorflow__attr_value__mut_shape(arena, value);
    case 8:
        return tensorflow__attr_value__mut_tensor(arena, value);
    case 9:
        return tensorflow__attr_value__set_placeholder(arena, value, "T");
    default:
        return tensorflow__attr_value__mut_func(arena, value);
    }
}

START_TEST(attr_value_switches_between_every_pair) {
    const tfpb_type *type = &tensorflow__attr_value__type;
    unsigned from = (unsigned)_i / MEMBER_COUNT;
    unsigned to = (unsigned)_i % MEMBER_COUNT;
    Tensorflow__AttrValue *value = tensorflow__attr_value__new(arena);
    ck_assert(set_member(value, from + 1) && set_member(value, to + 1));
    ck_assert_str_eq(tensorflow__attr_value__value_case_name(value), member_names[to]);
    ck_assert_int_eq(tensorflow__attr_value__which_value(value), to + 1);
    ck_assert_str_eq(canonical_hex(type, value), member_hex[to]);

    const char *both = tfpb_arena_printf(arena, "%s%s", member_hex[from], member_hex[to]);
    ck_assert_str_eq(canonical_hex(type, parse_hex(type, both)), member_hex[to]);
    void *merged = parse_hex(type, member_hex[from]);
    ck_assert(tensorflow__attr_value__merge(arena, merged, value));
    ck_assert_str_eq(canonical_hex(type, merged), member_hex[to]);

    const tfpb_field *old = &type->fields[from];
    ck_assert(tfpb_has(value, old) == (from == to));
    if (from != to) {
        ck_assert_ptr_eq(tfpb_get(value, old).message, tfpb_get(NULL, old).message);
        tfpb_clear_field(value, old);
        ck_assert_str_eq(canonical_hex(type, value), member_hex[to]);
    }
    tensorflow__attr_value__clear_value(value);
    ck_assert_ptr_null(tensorflow__attr_value__value_case_name(value));
    ck_assert_str_eq(canonical_hex(type, value), "");
}
END_TEST

START_TEST(execution_time_starts_fresh_after_a_switch) {
    Tensorflow__OpPerformance *op = tensorflow__op_performance__new(arena);
    tensorflow__op_performance__mut_execution_time_normal(arena, op)->mu = 1.5;
    tensorflow__op_performance__mut_execution_time_log_normal(arena, op)->sigma = 0.5;
    ck_assert_str_eq(canonical_hex(&tensorflow__op_performance__type, op),
                     "5a0911000000000000e03f");
    ck_assert(!tensorflow__op_performance__has_execution_time_normal(op));
    ck_assert_double_eq(tensorflow__op_performance__get_execution_time_normal(op)->mu, 0);
    ck_assert_double_eq(tensorflow__op_performance__mut_execution_time_normal(arena, op)->mu, 0);
    ck_assert_str_eq(tensorflow__op_performance__execution_time_case_name(op),
                     "execution_time_normal");
    ck_assert_str_eq(canonical_hex(&tensorflow__op_performance__type, op), "5200");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("message/field");
    TCase *tests = add_case(suite, "fields");
    tcase_add_test(tests, setters_store_every_kind);
    tcase_add_test(tests, getters_read_every_kind);
    tcase_add_test(tests, reflection_copies_and_clears_every_set_field);
    tcase_add_test(tests, null_and_foreign_messages_are_safe);
    tcase_add_test(tests, setters_copy_and_take_hands_over);
    tcase_add_test(tests, merging_a_field_sets_it_or_recurses);
    tcase_add_test(tests, proto2_defaults_are_read_but_not_written);
    tcase_add_test(tests, colliding_names_get_an_underscore);
    tcase_add_test(tests, execution_time_starts_fresh_after_a_switch);
    tcase_add_loop_test(tests, attr_value_switches_between_every_pair, 0,
                        MEMBER_COUNT * MEMBER_COUNT);
    return suite;
}
