#include <tfpb/dtype.h>

#include "support/test.h"

/* tf.DType(number).name and TF_DataTypeSize(number) in TensorFlow 2.19.1, from number 1. */
static const struct {
    const char *name;
    size_t size;
} expected[] = {
    {"float32", 4},
    {"float64", 8},
    {"int32", 4},
    {"uint8", 1},
    {"int16", 2},
    {"int8", 1},
    {"string", 0},
    {"complex64", 8},
    {"int64", 8},
    {"bool", 1},
    {"qint8", 1},
    {"quint8", 1},
    {"qint32", 4},
    {"bfloat16", 2},
    {"qint16", 2},
    {"quint16", 2},
    {"uint16", 2},
    {"complex128", 16},
    {"float16", 2},
    {"resource", 0},
    {"variant", 0},
    {"uint32", 4},
    {"uint64", 8},
    {"float8_e5m2", 1},
    {"float8_e4m3fn", 1},
    {"float8_e4m3fnuz", 1},
    {"float8_e4m3b11fnuz", 1},
    {"float8_e5m2fnuz", 1},
    {"int4", 1},
    {"uint4", 1},
};

START_TEST(every_dtype_of_the_schema_has_its_name_and_size) {
    for (uint32_t i = 1; i < tensorflow__data_type__enum.value_count; i++) {
        const tfpb_enum_value *value = &tensorflow__data_type__enum.values[i];
        tfpb_dtype dtype = (tfpb_dtype)value->number;
        size_t base = (size_t)value->number % 100;
        bool is_ref = value->number > 100;
        ck_assert_uint_le(base, LENGTH_OF(expected));
        const char *name =
            tfpb_arena_printf(arena, "%s%s", expected[base - 1].name, is_ref ? "_ref" : "");
        ck_assert_str_eq(tfpb_dtype_name(dtype), name);
        ck_assert_uint_eq(tfpb_dtype_size(dtype), is_ref ? 0 : expected[base - 1].size);
        ck_assert_uint_eq(tfpb_dtype_base(dtype), base);
        ck_assert_int_eq(tfpb_dtype_from_name(name), dtype);
        ck_assert_int_eq(tfpb_dtype_from_name(value->name), dtype);
    }
}
END_TEST

START_TEST(names_of_op_definitions_are_known) {
    ck_assert_int_eq(tfpb_dtype_from_name("float"), TFPB_DT(FLOAT));
    ck_assert_int_eq(tfpb_dtype_from_name("double"), TFPB_DT(DOUBLE));
    ck_assert_int_eq(tfpb_dtype_from_name("half_ref"), TFPB_DT(HALF_REF));
}
END_TEST

START_TEST(bad_numbers_and_names_are_harmless) {
    static const int32_t numbers[] = {-1, 31, 99, 100, 131, INT32_MAX, INT32_MIN};
    for (size_t i = 0; i < LENGTH_OF(numbers); i++) {
        tfpb_dtype dtype = (tfpb_dtype)numbers[i];
        ck_assert_str_eq(tfpb_dtype_name(dtype), "unknown");
        ck_assert_uint_eq(tfpb_dtype_size(dtype), 0);
        ck_assert(tfpb_dtype_base(dtype) == dtype);
    }
    ck_assert_str_eq(tfpb_dtype_name(TFPB_DT(INVALID)), "invalid");
    ck_assert_int_eq(tfpb_dtype_from_name("invalid_ref"), TFPB_DT(INVALID));
    ck_assert_int_eq(tfpb_dtype_from_name("float33"), TFPB_DT(INVALID));
    ck_assert_int_eq(tfpb_dtype_from_name(NULL), TFPB_DT(INVALID));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("dtype");
    TCase *tests = add_case(suite, "dtype");
    tcase_add_test(tests, every_dtype_of_the_schema_has_its_name_and_size);
    tcase_add_test(tests, names_of_op_definitions_are_known);
    tcase_add_test(tests, bad_numbers_and_names_are_harmless);
    return suite;
}
