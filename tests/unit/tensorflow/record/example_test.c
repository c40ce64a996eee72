#include "unit/tensorflow/record/streams.h"

#include <tfpb/example.h>

/* What tf_data.py builds. */
static Tensorflow__Example *build(tfpb_arena *in, int64_t index) {
    const int64_t ids[] = {INT64_MIN, -index, INT64_MAX};
    const float weights[] = {-0.0F, 1.5F};
    const ProtobufCBinaryData raw[] = {{3, (uint8_t *)"a\0b"}, {0, NULL}, {1, (uint8_t *)"\xff"}};
    Tensorflow__Example *example = tensorflow__example__new(in);
    bool built = tfpb_example_set_int64(in, example, "id", index, NULL) &&
                 tfpb_example_set_int64_list(in, example, "ids", ids, 3, NULL) &&
                 tfpb_example_set_string(in, example, "label", "café", NULL) &&
                 tfpb_example_set_float_list(in, example, "none", NULL, 0, NULL) &&
                 tfpb_example_set_bytes_list(in, example, "raw", raw, 3, NULL) &&
                 tfpb_example_set_float(in, example, "score", (float)index / 4, NULL) &&
                 tfpb_example_set_float_list(in, example, "weights", weights, 2, NULL);
    ck_assert(built == tfpb_arena_ok(in));
    return built ? example : NULL;
}

START_TEST(setters_build_what_tensorflow_does) {
    tfpb_record_reader *reader = reader_of(fixture(0));
    memory_sink to = new_sink(1000);
    tfpb_record_writer *writer = writer_to(&to, 1);
    for (int64_t i = 0; i < FIXTURE_RECORDS; i++) {
        ck_assert(tfpb_example_write(arena, build(arena, i), writer, NULL));
    }
    ck_assert(tfpb_record_finish(writer, NULL));
    tfpb_record_reader *ours = reader_of(bytes_in(to));
    for (int64_t i = 0; i < FIXTURE_RECORDS; i++) {
        Tensorflow__Example *expected = tfpb_example_read(arena, reader, NULL);
        ck_assert(expected &&
                  tensorflow__example__equal(tfpb_example_read(arena, ours, NULL), expected));
    }
}
END_TEST

START_TEST(copied_records_are_tensorflows_bytes) {
    ProtobufCBinaryData plain = fixture(0);
    tfpb_record_reader *reader = reader_of(plain);
    memory_sink to = new_sink(plain.len);
    tfpb_record_writer *writer = writer_to(&to, 0);
    for (int i = 0; i < FIXTURE_RECORDS; i++) {
        ck_assert(tfpb_example_write(arena, tfpb_example_read(arena, reader, NULL), writer, NULL));
    }
    ck_assert_uint_eq(to.size, plain.len);
    ck_assert_mem_eq(to.data, plain.data, plain.len);
}
END_TEST

static const Tensorflow__Example *second_of_the_fixture(void) {
    tfpb_record_reader *reader = reader_of(fixture(1));
    ck_assert_ptr_nonnull(tfpb_record_read(reader, NULL).data);
    return tfpb_example_read(arena, reader, NULL);
}

START_TEST(getters_give_what_tensorflow_stored) {
    const Tensorflow__Example *example = second_of_the_fixture();
    int64_t id = 0;
    float score = 0;
    const char *label = NULL;
    ck_assert(tfpb_example_get_int64(example, "id", &id, NULL) && id == 1);
    ck_assert(tfpb_example_get_float(example, "score", &score, NULL) && score == 0.25F);
    ck_assert(tfpb_example_get_string(arena, example, "label", &label, NULL));
    ck_assert_str_eq(label, "café");

    const int64_t *ids = NULL;
    const float *weights = NULL;
    const ProtobufCBinaryData *raw = NULL;
    size_t count = 0;
    ck_assert(tfpb_example_get_int64_list(example, "ids", &ids, &count, NULL));
    ck_assert(count == 3 && ids[0] == INT64_MIN && ids[1] == -1 && ids[2] == INT64_MAX);
    ck_assert(tfpb_example_get_float_list(example, "weights", &weights, &count, NULL));
    ck_assert(count == 2 && weights[1] == 1.5F);
    ck_assert(tfpb_example_get_bytes_list(example, "raw", &raw, &count, NULL));
    ck_assert(count == 3 && raw[0].len == 3 && memcmp(raw[0].data, "a\0b", 3) == 0);
    ck_assert(tfpb_example_get_float_list(example, "none", NULL, &count, NULL) && count == 0);
}
END_TEST

START_TEST(getters_say_what_they_found_and_keep_the_default) {
    const Tensorflow__Example *example = second_of_the_fixture();
    tfpb_error error;
    int64_t value = 7;
    ck_assert(!tfpb_example_get_int64(example, "score", &value, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_TYPE);
    ck_assert_str_eq(error.message, "feature \"score\" is of kind float_list, not int64_list");
    ck_assert(!tfpb_example_get_int64(example, "ids", &value, &error));
    ck_assert_str_eq(error.message, "feature \"ids\" has 3 values, not one");
    ck_assert(!tfpb_example_get_float(example, "none", NULL, &error));
    ck_assert_str_eq(error.message, "feature \"none\" has 0 values, not one");
    ck_assert(!tfpb_example_get_int64(example, "ID", &value, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_NOT_FOUND);
    ck_assert_ptr_nonnull(strstr(error.message, "no feature \"ID\""));
    ck_assert_ptr_nonnull(strstr(error.message, "\"id\""));
    ck_assert_int_eq(value, 7);
}
END_TEST

START_TEST(a_setter_replaces_any_kind_even_with_its_own_values) {
    Tensorflow__Example *example = build(arena, 1);
    const int64_t *ids = NULL;
    size_t count = 0;
    ck_assert(tfpb_example_get_int64_list(example, "ids", &ids, NULL, NULL));
    ck_assert(tfpb_example_set_int64_list(arena, example, "ids", ids + 1, 2, NULL));
    ck_assert(tfpb_example_get_int64_list(example, "ids", &ids, &count, NULL));
    ck_assert(count == 2 && ids[0] == -1);

    tfpb_error error;
    ProtobufCBinaryData bytes = {0};
    ck_assert(tfpb_example_set_bytes(arena, example, "ids", "a\0b", 3, NULL));
    ck_assert(tfpb_example_get_bytes(example, "ids", &bytes, NULL) && bytes.len == 3);
    ck_assert(!tfpb_example_get_string(arena, example, "ids", NULL, &error));
    ck_assert(error.code == TFPB_ERROR_LOSSY && example->features->n_feature == 7);
}
END_TEST

START_TEST(a_sequences_context_and_bare_features_serve_too) {
    Tensorflow__SequenceExample *sequence = tensorflow__sequence_example__new(arena);
    ck_assert(!tfpb_example_get_int64(sequence, "n", NULL, NULL));
    ck_assert(tfpb_example_set_int64(arena, sequence, "n", 3, NULL));
    ck_assert(tfpb_example_set_int64(arena, sequence->context, "m", 4, NULL));
    int64_t value = 0;
    ck_assert(tfpb_example_get_int64(sequence->context, "n", &value, NULL) && value == 3);
    ck_assert(tfpb_example_get_int64(sequence, "m", &value, NULL) && value == 4);

    size_t count = 1;
    ck_assert_ptr_nonnull(tensorflow__features__mut_feature(arena, sequence->context, "unset"));
    ck_assert(tfpb_example_get_bytes_list(sequence, "unset", NULL, &count, NULL) && count == 0);
}
END_TEST

START_TEST(every_arena_limit_ends_cleanly) {
    bool built = false;
    for (size_t limit = 300; !built; limit += 16) {
        tfpb_arena *small = tfpb_arena_new_with(&(tfpb_arena_options){.limit = limit});
        const Tensorflow__Example *example = build(small, 1);
        built = example != NULL;
        ck_assert(!built || tensorflow__example__equal(example, second_of_the_fixture()));
        tfpb_arena_free(small);
    }
}
END_TEST

START_TEST(a_failed_setter_leaves_an_example_that_cannot_be_written) {
    Tensorflow__Example *example = build(arena, 0);
    ck_assert(_i != 0 || !tfpb_example_set_string(arena, example, "a", NULL, NULL));
    ck_assert(_i != 1 ||
              !tfpb_example_set_float_list(arena, example->features, "a", NULL, 1, NULL));
    ck_assert(_i != 2 || !tfpb_example_set_int64(arena, example, NULL, 1, NULL));
    memory_sink to = new_sink(1000);
    tfpb_error error;
    ck_assert(!tfpb_example_write(NULL, example, writer_to(&to, 0), &error) && to.size == 0);
    ck_assert(error.code == TFPB_ERROR_ARGUMENT && strstr(error.message, "is NULL"));
    ck_assert_ptr_nonnull(strstr(error.message, _i < 2 ? "feature \"a\"" : "name"));
}
END_TEST

/* Another copy of protoc-c's code has descriptors of its own. */
START_TEST(an_example_from_another_copy_of_the_schema_will_do) {
    ProtobufCMessageDescriptor copies[] = {tensorflow__example__descriptor,
                                           tensorflow__features__descriptor};
    Tensorflow__Example *example = build(arena, 3);
    example->base.descriptor = &copies[0];
    example->features->base.descriptor = &copies[1];
    int64_t id = 0;
    ck_assert(tfpb_example_get_int64(example, "id", &id, NULL) && id == 3);
    ck_assert(tfpb_example_set_int64(arena, example, "id", 4, NULL));
    ck_assert(tfpb_example_get_int64(example->features, "id", &id, NULL) && id == 4);
}
END_TEST

START_TEST(bad_arguments_are_errors) {
    Tensorflow__Example *example = tensorflow__example__new(arena);
    tfpb_error error;
    ck_assert(!tfpb_example_get_float(NULL, "a", NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_ARGUMENT);
    ck_assert(!tfpb_example_get_float((void *)tensorflow__feature__new(arena), "a", NULL, &error));
    ck_assert_str_eq(error.message, "a tensorflow.Feature has no features");
    ck_assert(!tfpb_example_get_float(&(Tensorflow__Example){0}, "a", NULL, &error));
    ck_assert_str_eq(error.message, "a message that was not initialised has no features");
    ck_assert(!tfpb_example_set_float(arena, example, NULL, 1, NULL));
    ck_assert(!tfpb_example_set_string(arena, example, "a", NULL, NULL));
    ck_assert(!tfpb_example_set_int64_list(arena, example, "a", NULL, 1, &error));
    ck_assert_str_eq(error.message, "feature \"a\": the array is NULL");
    ck_assert(!tfpb_example_set_bytes(arena, example, "a", NULL, 1, &error));
    ck_assert(error.code == TFPB_ERROR_ARGUMENT && !example->features);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("example");
    TCase *tests = add_case(suite, "all");
    tcase_add_test(tests, setters_build_what_tensorflow_does);
    tcase_add_test(tests, copied_records_are_tensorflows_bytes);
    tcase_add_test(tests, getters_give_what_tensorflow_stored);
    tcase_add_test(tests, getters_say_what_they_found_and_keep_the_default);
    tcase_add_test(tests, a_setter_replaces_any_kind_even_with_its_own_values);
    tcase_add_test(tests, a_sequences_context_and_bare_features_serve_too);
    tcase_add_test(tests, every_arena_limit_ends_cleanly);
    tcase_add_loop_test(tests, a_failed_setter_leaves_an_example_that_cannot_be_written, 0, 3);
    tcase_add_test(tests, an_example_from_another_copy_of_the_schema_will_do);
    tcase_add_test(tests, bad_arguments_are_errors);
    return suite;
}
