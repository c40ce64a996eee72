#include <inttypes.h>
#include <tensorflow/core/framework/attr_value.tfpb.h>

#include "tensor_cases.h"

#define TYPE (&tensorflow__tensor_proto__type)

static tfpb_error error;

static uint64_t number_at(const void *array, size_t index, size_t width) {
    const char *bytes = (const char *)array + index * width;
    uint64_t number = 0;
    size_t skip = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof number - width : 0;
    memcpy((char *)&number + skip, bytes, width);
    return number;
}

/* An array as tensors.tsv writes it. */
static const char *listing(tfpb_dtype dtype, const void *array, size_t count) {
    size_t parts = dtype == TFPB_DT(COMPLEX64) || dtype == TFPB_DT(COMPLEX128) ? 2 : 1;
    size_t width = tfpb_dtype_size(dtype) / parts;
    const char *text = tfpb_arena_printf(arena, "%zu", tfpb_dtype_size(dtype));
    for (size_t i = 0; i < count * parts; i++) {
        if (dtype != TFPB_DT(STRING)) {
            text = tfpb_arena_printf(arena, "%s %0*" PRIx64, text, (int)width * 2,
                                     number_at(array, i, width));
            continue;
        }
        ProtobufCBinaryData string = ((const ProtobufCBinaryData *)array)[i];
        text = tfpb_arena_printf(arena, "%s s", text);
        for (size_t j = 0; j < string.len; j++) {
            text = tfpb_arena_printf(arena, "%s%02x", text, string.data[j]);
        }
    }
    return text;
}

static void expect_array(const tensor_case *test, const void *array, size_t count) {
    const char *found = array ? listing(test->proto->dtype, array, count) : error.message;
    ck_assert_msg(test->expected && strcmp(found, test->expected) == 0, "%s: found %s", test->text,
                  found);
}

static void check_reading(const tensor_case *test) {
    size_t count = 7;
    size_t size = 0;
    size_t used = tfpb_arena_used(arena);
    tfpb_dtype dtype = test->proto->dtype;
    void *array = tfpb_tensor_to_array(arena, test->proto, dtype, &count, &error);
    if (!test->expected) {
        ck_assert_msg(!array && error.code != TFPB_OK && count == 0, "%s", test->text);
        ck_assert_uint_eq(tfpb_arena_used(arena), used);
        ck_assert(!tfpb_tensor_measure(test->proto, NULL, NULL, NULL, NULL));
        return;
    }
    expect_array(test, array, count);
    ck_assert(tfpb_tensor_measure(test->proto, &count, &size, NULL, NULL));
    void *buffer = memset(tfpb_arena_alloc(arena, size + 1), 0x55, size + 1);
    ck_assert(tfpb_tensor_to_buffer(test->proto, dtype, buffer, size, &count, &error));
    expect_array(test, buffer, count);
    ck_assert_int_eq(((char *)buffer)[size], 0x55);
}

START_TEST(reading_agrees_with_the_runtime) {
    for_each_tensor_case(check_reading);
}
END_TEST

static void check_writing(const tensor_case *test) {
    size_t count = 0;
    size_t size = 0;
    tfpb_shape shape;
    tfpb_dtype dtype = test->proto->dtype;
    if (!tfpb_tensor_measure(test->proto, &count, &size, NULL, NULL)) {
        return;
    }
    ck_assert(tfpb_shape_from_proto(arena, test->proto->tensor_shape, &shape, NULL));
    void *array = tfpb_tensor_to_array(arena, test->proto, dtype, NULL, NULL);
    Tensorflow__TensorProto *copy = tfpb_tensor_from_array(arena, dtype, shape, array, size, NULL);
    memset(array, 0, size);
    array = tfpb_tensor_to_array(arena, copy, dtype, &count, &error);
    expect_array(test, array, count);
}

START_TEST(every_dtype_survives_writing) {
    for_each_tensor_case(check_writing);
}
END_TEST

START_TEST(content_is_written_little_endian) {
    const float parts[] = {1, -2};
    expect_message(
        TYPE,
        tfpb_tensor_from_array(arena, TFPB_DT(COMPLEX64), TFPB_SHAPE(1), parts, sizeof parts, NULL),
        "dtype: DT_COMPLEX64 tensor_shape { dim { size: 1 } } "
        "tensor_content: '\\0\\0\\x80\\x3f\\0\\0\\0\\xc0'");
}
END_TEST

START_TEST(strings_are_terminated_copies) {
    Tensorflow__TensorProto *proto =
        parse_text(TYPE, "dtype: DT_STRING tensor_shape { dim { size: 2 } } "
                         "tensor_content: '\\1\\2abc'");
    ProtobufCBinaryData *strings = tfpb_tensor_to_array(arena, proto, TFPB_DT(STRING), NULL, NULL);
    memset(proto->tensor_content.data, 'x', proto->tensor_content.len);
    ck_assert_str_eq((char *)strings[0].data, "a");
    ck_assert_str_eq((char *)strings[1].data, "bc");
    proto->tensor_content.len = 0;
    strings = tfpb_tensor_to_array(arena, proto, TFPB_DT(STRING), NULL, NULL);
    ck_assert_str_eq((char *)strings[1].data, "");
}
END_TEST

static void *read_floats(const char *text) {
    return tfpb_tensor_to_array(arena, parse_text(TYPE, text), TFPB_DT(FLOAT), NULL, &error);
}

START_TEST(reading_says_what_it_found) {
    expect_failure(read_floats("dtype: DT_INT64"), error, TFPB_ERROR_TYPE, "int64, not float32");
    expect_failure(read_floats("dtype: DT_FLOAT tensor_shape { unknown_rank: true }"), error,
                   TFPB_ERROR_MALFORMED, "rank is unknown");
    expect_failure(read_floats("dtype: DT_FLOAT tensor_shape { dim {} } tensor_content: 'abcd'"),
                   error, TFPB_ERROR_MALFORMED, "4 bytes, but the shape calls for 0 of float32");
    expect_failure(tfpb_tensor_to_array(arena, NULL, TFPB_DT(FLOAT), NULL, &error), error,
                   TFPB_ERROR_ARGUMENT, "NULL");
    expect_failure(
        tfpb_tensor_measure(parse_text(TYPE, "dtype: DT_VARIANT"), NULL, NULL, NULL, &error), error,
        TFPB_ERROR_TYPE, "variant");

    Tensorflow__TensorProto *scalar = parse_text(TYPE, "dtype: DT_INT32 int_val: 1");
    int32_t value = 9;
    expect_failure(tfpb_tensor_to_buffer(scalar, TFPB_DT(INT32), &value, 3, NULL, &error), error,
                   TFPB_ERROR_SIZE, "4 bytes, and the buffer has 3");
    ck_assert_int_eq(value, 9);
    expect_failure(tfpb_tensor_to_buffer(scalar, TFPB_DT(INT32), NULL, 4, NULL, &error), error,
                   TFPB_ERROR_ARGUMENT, "NULL");
}
END_TEST

static void *write_array(tfpb_dtype dtype, tfpb_shape shape, const void *values, size_t size) {
    return tfpb_tensor_from_array(arena, dtype, shape, values, size, &error);
}

START_TEST(writing_checks_before_it_allocates) {
    const double pair[] = {1, 2};
    const ProtobufCBinaryData broken = {1, NULL};
    expect_failure(write_array(TFPB_DT(FLOAT), TFPB_SHAPE(2), pair, sizeof pair), error,
                   TFPB_ERROR_ARGUMENT, "16 bytes, but the shape calls for 2 of float32");
    expect_failure(write_array(TFPB_DT(DOUBLE), TFPB_SHAPE(-1), pair, sizeof pair), error,
                   TFPB_ERROR_ARGUMENT, "unknown");
    expect_failure(write_array(TFPB_DT(DOUBLE), TFPB_SHAPE(INT64_C(1) << 61), pair, 0), error,
                   TFPB_ERROR_ARGUMENT, "0 bytes");
    expect_failure(write_array(TFPB_DT(INT8), TFPB_SHAPE(INT64_C(1) << 31), pair, 1U << 31), error,
                   TFPB_ERROR_SIZE, "at most");
    expect_failure(write_array(TFPB_DT(DOUBLE), TFPB_SCALAR, NULL, 8), error, TFPB_ERROR_ARGUMENT,
                   "NULL");
    expect_failure(write_array(TFPB_DT(BOOL), TFPB_SHAPE(2), "\1\2", 2), error, TFPB_ERROR_ARGUMENT,
                   "element 1 is 2");
    expect_failure(write_array(TFPB_DT(STRING), TFPB_SCALAR, &broken, sizeof broken), error,
                   TFPB_ERROR_ARGUMENT, "element 0");
    expect_failure(write_array(TFPB_DT(RESOURCE), TFPB_SHAPE(0), NULL, 0), error, TFPB_ERROR_TYPE,
                   "resource");
    ck_assert_uint_eq(tfpb_arena_used(arena), 0);
    ck_assert(write_array(TFPB_DT(STRING), TFPB_SHAPE(0), NULL, 0));
    ck_assert(write_array(TFPB_DT(FLOAT), TFPB_SHAPE(4, 0), NULL, 0));
}
END_TEST

START_TEST(fill_is_limited) {
    Tensorflow__TensorProto *proto =
        parse_text(TYPE, "dtype: DT_FLOAT tensor_shape { dim { size: 67108865 } } float_val: 1");
    ck_assert(tfpb_tensor_measure(proto, NULL, NULL, NULL, NULL));
    int64_t *size = &proto->tensor_shape->dim[0]->size;
    size_t used = tfpb_arena_used(arena);
    const int64_t too_many[] = {67108866, INT64_C(1) << 40, INT64_C(1) << 62, INT64_MAX};
    for (size_t i = 0; i < LENGTH_OF(too_many); i++) {
        *size = too_many[i];
        expect_failure(tfpb_tensor_to_array(arena, proto, TFPB_DT(FLOAT), NULL, &error), error,
                       TFPB_ERROR_SIZE, "elements");
    }
    ck_assert(tfpb_arena_used(arena) == used && tfpb_arena_ok(arena));

    *size = 67108866;
    ck_assert(
        tfpb_tensor_measure(proto, NULL, NULL, &(tfpb_tensor_options){.max_fill = SIZE_MAX}, NULL));
    *size = 1001;
    tfpb_tensor_options options = {.max_fill = 3999};
    expect_failure(tfpb_tensor_to_array_with(arena, proto, TFPB_DT(FLOAT), NULL, &options, &error),
                   error, TFPB_ERROR_SIZE, "max_fill, 3999 bytes");
    options.max_fill++;
    float *ones = tfpb_tensor_to_array_with(arena, proto, TFPB_DT(FLOAT), NULL, &options, NULL);
    for (size_t i = 0; i < 1001; i++) {
        ck_assert_float_eq(ones[i], 1);
    }
}
END_TEST

START_TEST(a_repeated_string_counts_as_fill) {
    Tensorflow__TensorProto *proto =
        parse_text(TYPE, "dtype: DT_STRING tensor_shape { dim { size: 1000000 } }");
    ck_assert(tfpb_tensor_measure(proto, NULL, NULL, NULL, NULL));
    static const char kilobyte[1000];
    ck_assert(tensorflow__tensor_proto__add_string_val(arena, proto, kilobyte, sizeof kilobyte));
    expect_failure(tfpb_tensor_measure(proto, NULL, NULL, NULL, &error), error, TFPB_ERROR_SIZE,
                   "max_fill");
}
END_TEST

static bool round_trip(tfpb_arena *small, tfpb_error *result) {
    const ProtobufCBinaryData strings[] = {{3, (uint8_t *)"a\0b"}, {0, NULL}};
    Tensorflow__TensorProto *proto = tfpb_tensor_from_array(
        small, TFPB_DT(STRING), TFPB_SHAPE(1, 2), strings, sizeof strings, result);
    return proto && tfpb_tensor_to_array(small, proto, TFPB_DT(STRING), NULL, result);
}

START_TEST(every_allocation_may_fail) {
    expect_clean_exhaustion(round_trip);
}
END_TEST

START_TEST(c_strings_make_a_tensor) {
    const char *words[] = {"one", "", NULL};
    expect_message(TYPE, tfpb_tensor_from_strings(arena, TFPB_SHAPE(2), words, 2, NULL),
                   "dtype: DT_STRING tensor_shape { dim { size: 2 } } string_val: ['one', '']");
    expect_failure(tfpb_tensor_from_strings(arena, TFPB_SHAPE(3), words, 2, &error), error,
                   TFPB_ERROR_ARGUMENT, "has 2 strings, but the shape calls for 3");
    expect_failure(tfpb_tensor_from_strings(arena, TFPB_SHAPE(3), words, 3, &error), error,
                   TFPB_ERROR_ARGUMENT, "element 2");
}
END_TEST

START_TEST(swapping_reaches_every_tensor) {
    static const char form[] =
        "list { tensor { dtype: DT_COMPLEX64 tensor_content: '%s' } tensor { dtype: DT_STRING"
        "  tensor_content: 'abcd' } func { attr { key: 'a' value { tensor { dtype: DT_HALF"
        "  half_val: 1 tensor_content: '%s' } } } } }";
    const tfpb_type *type = &tensorflow__attr_value__type;
    const char *before = tfpb_arena_printf(arena, form, "abcdefgh", "abcde");
    const void *value = parse_text(type, before);
    expect_message(type, tfpb_swap_tensors(arena, type, value, NULL),
                   tfpb_arena_printf(arena, form, "dcbahgfe", "badce"));
    expect_message(type, value, before);
}
END_TEST

START_TEST(a_tensor_from_elsewhere_is_read) {
    Tensorflow__TensorProto *proto =
        parse_text(TYPE, "dtype: DT_FLOAT float_val: 2 tensor_shape { dim { size: 3 } }");
    made_elsewhere(proto->tensor_shape->dim[0]);
    made_elsewhere(proto->tensor_shape);
    ck_assert_float_eq(tfpb_tensor_to_floats(arena, made_elsewhere(proto), NULL, NULL)[2], 2);
    expect_failure(tfpb_tensor_measure((void *)proto->tensor_shape, NULL, NULL, NULL, &error),
                   error, TFPB_ERROR_ARGUMENT, "not a tensorflow.TensorProto");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("tensor");
    TCase *tests = add_case(suite, "tensor");
    tcase_add_test(tests, reading_agrees_with_the_runtime);
    tcase_add_test(tests, every_dtype_survives_writing);
    tcase_add_test(tests, content_is_written_little_endian);
    tcase_add_test(tests, strings_are_terminated_copies);
    tcase_add_test(tests, reading_says_what_it_found);
    tcase_add_test(tests, writing_checks_before_it_allocates);
    tcase_add_test(tests, fill_is_limited);
    tcase_add_test(tests, a_repeated_string_counts_as_fill);
    tcase_add_test(tests, every_allocation_may_fail);
    tcase_add_test(tests, c_strings_make_a_tensor);
    tcase_add_test(tests, swapping_reaches_every_tensor);
    tcase_add_test(tests, a_tensor_from_elsewhere_is_read);
    return suite;
}
