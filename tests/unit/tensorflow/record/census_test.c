#include "unit/tensorflow/expect.h"

#include <math.h>
#include <tfpb/census.h>

#define FEATURE(key, value) "feature { key: '" key "' value { " value " } } "

static const char *const RECORDS[] = {
    "context {" FEATURE("n", "int64_list { value: [3, -8] }")
        FEATURE("x", "float_list { value: [nan, 1.5, -inf] }") FEATURE("unset", "") "}",
    "context {" FEATURE("n", "bytes_list { value: ['abc', ''] }") FEATURE("x", "")
        FEATURE("empty", "float_list {}") "}"
                                          "feature_lists { feature_list { key: 'n' value { "
                                          "feature: [{ int64_list { value: 7 } }, {}] } } }",
    "context {" FEATURE("n",
                        "int64_list { value: 9223372036854775807 }") "}"
                                                                     "feature_lists { feature_list "
                                                                     "{ key: 'n' value {} } }",
};

static tfpb_feature_stats *count_records(tfpb_arena *home, size_t *count, tfpb_error *error) {
    tfpb_census *census = tfpb_census_new(home, error);
    for (size_t i = 0; census && i < LENGTH_OF(RECORDS); i++) {
        void *record = parse_text(&tensorflow__sequence_example__type, RECORDS[i]);
        census = tfpb_census_add(census, record, error) ? census : NULL;
    }
    return census ? tfpb_census_features(home, census, count, error) : NULL;
}

START_TEST(describes_each_feature_in_each_kind) {
    static const tfpb_feature_stats expected[] = {
        {.name = "empty", .dtype = TFPB_DT(FLOAT), .records = 1, .missing = 2},
        {.name = "n",
         .dtype = TFPB_DT(STRING),
         .records = 1,
         .min_length = 2,
         .max_length = 2,
         .value_count = 2,
         .max_int64 = 3},
        {.name = "n",
         .dtype = TFPB_DT(INT64),
         .records = 2,
         .min_length = 1,
         .max_length = 2,
         .value_count = 3,
         .min_int64 = -8,
         .max_int64 = INT64_MAX},
        {.name = "unset", .missing = 3},
        {.name = "x",
         .dtype = TFPB_DT(FLOAT),
         .records = 1,
         .missing = 2,
         .min_length = 3,
         .max_length = 3,
         .value_count = 3,
         .nan_count = 1,
         .min_float = -INFINITY,
         .max_float = 1.5F},
        {.name = "n",
         .is_list = true,
         .dtype = TFPB_DT(INT64),
         .records = 1,
         .missing = 1,
         .max_length = 1,
         .max_steps = 2,
         .value_count = 1,
         .min_int64 = 7,
         .max_int64 = 7},
    };
    size_t count = 0;
    const tfpb_feature_stats *found = count_records(arena, &count, NULL);
    ck_assert_uint_eq(count, LENGTH_OF(expected));
#define SAME(member) (found[i].member == expected[i].member)
    for (size_t i = 0; i < count; i++) {
        ck_assert_str_eq(found[i].name, expected[i].name);
        ck_assert_msg(SAME(is_list) && SAME(dtype) && SAME(records) && SAME(missing) &&
                          SAME(min_length) && SAME(max_length) && SAME(min_steps) &&
                          SAME(max_steps) && SAME(value_count) && SAME(nan_count) &&
                          SAME(min_int64) && SAME(max_int64) && SAME(min_float) && SAME(max_float),
                      "row %zu", i);
    }
}
END_TEST

START_TEST(the_last_of_a_repeated_key_counts) {
    Tensorflow__Features *features =
        parse_text(&tensorflow__features__type,
                   FEATURE("a", "int64_list { value: 1 }") FEATURE("b", "int64_list { value: 2 }"));
    features->feature[1]->key = "a";
    tfpb_census *census = tfpb_census_new(arena, NULL);
    ck_assert(tfpb_census_add(census, features, NULL));
    const tfpb_feature_stats *found = tfpb_census_features(arena, census, NULL, NULL);
    ck_assert(found->records == 1 && found->missing == 0 && found->min_int64 == 2);
}
END_TEST

START_TEST(too_much_in_names_is_refused) {
    Tensorflow__Features *features = parse_text(&tensorflow__features__type, FEATURE("a", ""));
    char *name = features->feature[0]->key = tfpb_arena_printf(arena, "%*s", 7 << 20, "");
    tfpb_census *census = tfpb_census_new(arena, NULL);
    tfpb_error error;
    for (*name = 'a'; tfpb_census_add(census, features, &error); ++*name) {
        ck_assert_int_lt(*name, 'c');
    }
    expect_failure(false, error, TFPB_ERROR_SIZE, "16 MiB");
}
END_TEST

static bool count_in(tfpb_arena *small, tfpb_error *error) {
    return count_records(small, NULL, error);
}

START_TEST(failures_are_clean) {
    expect_clean_exhaustion(count_in);
    tfpb_error error;
    size_t count = 1;
    void *other = tensorflow__feature__new(arena);
    expect_failure(tfpb_census_add(NULL, other, &error), error, TFPB_ERROR_ARGUMENT, "census");
    expect_failure(tfpb_census_add(tfpb_census_new(arena, NULL), other, &error), error,
                   TFPB_ERROR_ARGUMENT, "has no features");
    expect_failure(tfpb_census_features(arena, NULL, &count, &error), error, TFPB_ERROR_ARGUMENT,
                   "census");
    ck_assert_uint_eq(count, 0);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("census");
    TCase *tests = add_case(suite, "all");
    tcase_add_test(tests, describes_each_feature_in_each_kind);
    tcase_add_test(tests, the_last_of_a_repeated_key_counts);
    tcase_add_test(tests, too_much_in_names_is_refused);
    tcase_add_test(tests, failures_are_clean);
    return suite;
}
