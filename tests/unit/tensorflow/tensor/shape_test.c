#include <tfpb/shape.h>

#include "unit/tensorflow/expect.h"

#define TYPE (&tensorflow__tensor_shape_proto__type)

static tfpb_error error;

static const char *read_shape(const char *text) {
    tfpb_shape shape;
    return tfpb_shape_from_proto(arena, parse_text(TYPE, text), &shape, &error)
               ? tfpb_shape_text(arena, shape)
               : NULL;
}

START_TEST(an_unknown_rank_is_not_a_scalar) {
    expect_message(TYPE, tfpb_shape_to_proto(arena, TFPB_SCALAR, NULL), "");
    expect_message(TYPE, tfpb_shape_to_proto(arena, TFPB_UNKNOWN_SHAPE, NULL),
                   "unknown_rank: true");
    ck_assert_str_eq(read_shape(""), "[]");
    ck_assert_str_eq(read_shape("unknown_rank: true"), "unknown");
    tfpb_shape shape = TFPB_UNKNOWN_SHAPE;
    ck_assert(tfpb_shape_from_proto(arena, NULL, &shape, NULL));
    ck_assert_int_eq(shape.rank, 0);
}
END_TEST

START_TEST(dims_go_both_ways) {
    const char *text = "dim { size: -1 } dim {} dim { size: 5000000000 }";
    expect_message(TYPE, tfpb_shape_to_proto(arena, TFPB_SHAPE(-1, 0, 5000000000), NULL), text);
    ck_assert_str_eq(read_shape(text), "[-1, 0, 5000000000]");
    ck_assert_str_eq(read_shape("dim { size: -7 name: 'symbol' }"), "[-1]");
}
END_TEST

START_TEST(bad_shapes_are_refused) {
    expect_failure(tfpb_shape_to_proto(arena, TFPB_SHAPE(1, -2), &error), error,
                   TFPB_ERROR_ARGUMENT, "dimension 1 is -2");
    expect_failure(tfpb_shape_to_proto(arena, tfpb_shape_of(NULL, 1), &error), error,
                   TFPB_ERROR_ARGUMENT, "NULL");
    expect_failure(tfpb_shape_to_proto(arena, tfpb_shape_of(NULL, -2), &error), error,
                   TFPB_ERROR_ARGUMENT, "rank is -2");
    expect_failure(tfpb_shape_to_proto(NULL, TFPB_SCALAR, &error), error, TFPB_ERROR_MEMORY, "");
    expect_failure(read_shape("unknown_rank: true dim {}"), error, TFPB_ERROR_MALFORMED,
                   "unknown rank");
    expect_failure(
        tfpb_shape_from_proto(arena, (const void *)tensorflow__tensor_shape_proto__dim__default(),
                              NULL, &error),
        error, TFPB_ERROR_ARGUMENT, "not a tensorflow.TensorShapeProto");
    ck_assert_ptr_null(tfpb_shape_text(arena, tfpb_shape_of(NULL, 3)));
}
END_TEST

START_TEST(the_rank_is_limited) {
    int64_t dims[TFPB_MAX_RANK + 1];
    for (size_t i = 0; i <= TFPB_MAX_RANK; i++) {
        dims[i] = INT64_MAX;
    }
    tfpb_shape shape = tfpb_shape_of(dims, TFPB_MAX_RANK);
    ck_assert_uint_eq(strlen(tfpb_shape_text(arena, shape)), (size_t)TFPB_MAX_RANK * 21);
    Tensorflow__TensorShapeProto *proto = tfpb_shape_to_proto(arena, shape, NULL);
    ck_assert(tfpb_shape_from_proto(arena, proto, &shape, NULL));
    ck_assert(tensorflow__tensor_shape_proto__add_dim(arena, proto));
    expect_failure(tfpb_shape_from_proto(arena, proto, &shape, &error), error, TFPB_ERROR_SIZE,
                   "255 dimensions");
    expect_failure(tfpb_shape_to_proto(arena, tfpb_shape_of(dims, TFPB_MAX_RANK + 1), &error),
                   error, TFPB_ERROR_ARGUMENT, "rank is 255");
}
END_TEST

START_TEST(elements_are_counted) {
    int64_t count = 0;
    ck_assert(tfpb_shape_count(TFPB_SCALAR, &count, NULL));
    ck_assert_int_eq(count, 1);
    ck_assert(tfpb_shape_count(TFPB_SHAPE(100000, 3, 100000), &count, NULL));
    ck_assert_int_eq(count, 30000000000);
    expect_failure(tfpb_shape_count(TFPB_SHAPE(0, -1), &count, &error), error, TFPB_ERROR_ARGUMENT,
                   "dimension 1");
    expect_failure(tfpb_shape_count(TFPB_UNKNOWN_SHAPE, NULL, &error), error, TFPB_ERROR_ARGUMENT,
                   "rank is unknown");
    expect_failure(tfpb_shape_count(TFPB_SHAPE(INT64_MAX, 2), NULL, &error), error, TFPB_ERROR_SIZE,
                   "overflows");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("shape");
    TCase *tests = add_case(suite, "shape");
    tcase_add_test(tests, an_unknown_rank_is_not_a_scalar);
    tcase_add_test(tests, dims_go_both_ways);
    tcase_add_test(tests, bad_shapes_are_refused);
    tcase_add_test(tests, the_rank_is_limited);
    tcase_add_test(tests, elements_are_counted);
    return suite;
}
