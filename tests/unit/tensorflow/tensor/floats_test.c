#include <math.h>
#include <stdlib.h>
#include <tfpb/tensor.h>
#include <zlib.h>

#include "unit/tensorflow/expect.h"

#define TENSOR (&tensorflow__tensor_proto__type)

static tfpb_error error;

/* As tests/data/tensorflow/make_floats.py has it, converting `step` values in each call. */
static uLong checksum_of_all_values(tfpb_dtype dtype, size_t step) {
    static uint16_t words[65536];
    static uint8_t bytes[65536];
    static float floats[65536];
    for (size_t i = 0; i < LENGTH_OF(words); i++) {
        words[i] = (uint16_t)i;
        bytes[i] = (uint8_t)i;
    }
    bool is_wide = tfpb_dtype_size(dtype) == 2;
    size_t count = is_wide ? 65536 : 256;
    bool is_converted = true;
    for (size_t i = 0; i < count; i += step) {
        const void *values = is_wide ? (void *)&words[i] : &bytes[i];
        is_converted &= tfpb_array_to_floats(dtype, values, step, &floats[i], NULL);
    }
    ck_assert(is_converted);
    uLong checksum = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0x7fc00000;
        if (!isnan(floats[i])) {
            memcpy(&bits, &floats[i], sizeof bits);
        }
        checksum = crc32(checksum, (Bytef[]){bits, bits >> 8, bits >> 16, bits >> 24}, 4);
    }
    return checksum;
}

START_TEST(every_value_widens_as_in_numpy) {
    char *table = (char *)read_test_file("tests/data/tensorflow/floats.tsv").data;
    size_t rows = 0;
    for (char *name = strtok(table, "\t"); name; name = strtok(NULL, "\t"), rows++) {
        uLong expected = strtoul(strtok(NULL, "\n"), NULL, 16);
        ck_assert_uint_eq(checksum_of_all_values(tfpb_dtype_from_name(name), 1), expected);
        ck_assert_uint_eq(checksum_of_all_values(tfpb_dtype_from_name(name), 1024), expected);
    }
    ck_assert_uint_eq(rows, 7);
}
END_TEST

START_TEST(one_value_widens) {
    ck_assert_float_eq(tfpb_half_to_float(0x7bff), 65504);
    ck_assert_float_eq(tfpb_half_to_float(0x8001), -0x1p-24F);
    ck_assert_float_eq(tfpb_bfloat16_to_float(0xc049), -3.140625F);
}
END_TEST

START_TEST(tensors_are_read_as_floats) {
    static const char *const tensors[] = {
        "dtype: DT_HALF half_val: [0x3c00, 0xc100]",
        "dtype: DT_BFLOAT16 tensor_content: '\\x80\\x3f\\x20\\xc0\\x20\\xc0'",
        "dtype: DT_FLOAT float_val: [1, -2.5]",
    };
    const char *text = tfpb_arena_printf(arena, "%s tensor_shape { dim { size: 3 } }", tensors[_i]);
    size_t count = 0;
    const float *floats = tfpb_tensor_to_floats(arena, parse_text(TENSOR, text), &count, NULL);
    float copy[3];
    ck_assert_uint_eq(count, 3);
    ck_assert(tfpb_array_to_floats(TFPB_DT(FLOAT), floats, count, copy, NULL));
    ck_assert(copy[0] == 1 && copy[1] == -2.5F && copy[2] == -2.5F);
}
END_TEST

START_TEST(what_a_float_cannot_hold_is_refused) {
    size_t count = 1;
    expect_failure(
        tfpb_tensor_to_floats(arena, parse_text(TENSOR, "dtype: DT_DOUBLE"), &count, &error), error,
        TFPB_ERROR_TYPE, "float64");
    ck_assert_uint_eq(count, 0);
    expect_failure(tfpb_tensor_to_floats(arena, NULL, NULL, &error), error, TFPB_ERROR_ARGUMENT,
                   "NULL");
    expect_failure(tfpb_array_to_floats(TFPB_DT(INT16), NULL, 0, NULL, &error), error,
                   TFPB_ERROR_TYPE, "int16");
    expect_failure(tfpb_array_to_floats(TFPB_DT(HALF), NULL, 1, NULL, &error), error,
                   TFPB_ERROR_ARGUMENT, "NULL");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("floats");
    TCase *tests = add_case(suite, "floats");
    tcase_add_test(tests, every_value_widens_as_in_numpy);
    tcase_add_test(tests, one_value_widens);
    tcase_add_loop_test(tests, tensors_are_read_as_floats, 0, 3);
    tcase_add_test(tests, what_a_float_cannot_hold_is_refused);
    return suite;
}
