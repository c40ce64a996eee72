/* Calling signatures, against the real libtensorflow. `make check-tensorflow` runs it. */
#include <tfpb/c_api.h>

#include "unit/tensorflow/expect.h"

#define MODELS "tests/data/tensorflow/models/"

static tfpb_error error;
static tfpb_tf_model *model;

static const float rows[] = {1, 0, 1, 1};
static const int64_t two_by_two[] = {2, 2};

static void load(void) {
    model = tfpb_tf_model_load(MODELS "weighted", NULL, &error);
    ck_assert_msg(model, "%s", error.message);
}

static void unload(void) {
    tfpb_tf_model_free(model);
}

static tfpb_tf_input x_input(void) {
    return tfpb_tf_array_input("x", TFPB_DT(FLOAT), tfpb_shape_of(two_by_two, 2), rows,
                               sizeof rows);
}

static tfpb_tf_results *run(const tfpb_tf_input *inputs, size_t count,
                            const tfpb_tf_run_options *options) {
    return tfpb_tf_run(model, "serving_default", inputs, count, options, &error);
}

START_TEST(an_input_that_is_left_out_takes_its_default) {
    tfpb_tf_results *results = run((tfpb_tf_input[]){x_input()}, 1, NULL);
    tfpb_shape shape = TFPB_SCALAR;
    size_t count = 0;
    const float *y = tfpb_tf_result(results, "y", TFPB_DT(FLOAT), &shape, &count, &error);
    ck_assert(count == 4 && y[0] == 2 && y[1] == 4 && y[2] == 8 && y[3] == 12);
    ck_assert_str_eq(tfpb_shape_text(arena, shape), "[2, 2]");
    ck_assert_ptr_eq(y, TF_TensorData(results->tensors[1]));
    expect_failure(tfpb_tf_result(results, "rows", TFPB_DT(INT64), NULL, NULL, &error), error,
                   TFPB_ERROR_TYPE, "is int32");
    tfpb_tf_results_free(results);
}
END_TEST

START_TEST(tensors_and_options_are_passed_on) {
    TF_Tensor *ten = tfpb_array_to_tf_tensor(TFPB_DT(FLOAT), TFPB_SCALAR, &(float){10}, 4, NULL);
    const tfpb_tf_run_options options = {
        .outputs = TFPB_INPUTS("y"),
        .output_count = 1,
        .run_options = parse_text(&tensorflow__run_options__type, "trace_level: FULL_TRACE"),
        .run_metadata = TF_NewBuffer()};
    tfpb_tf_results *results =
        run((tfpb_tf_input[]){x_input(), tfpb_tf_tensor_input("scale", ten)}, 2, &options);
    const float *y = tfpb_tf_result(results, "y", TFPB_DT(FLOAT), NULL, NULL, NULL);
    ck_assert(results->count == 1 && y[3] == 60 && *(float *)TF_TensorData(ten) == 10);
    ck_assert(tensorflow__run_metadata__has_step_stats(
        tfpb_from_tf_buffer(arena, &tensorflow__run_metadata__type, options.run_metadata, NULL)));
    tfpb_tf_results_free(results);
    TF_DeleteBuffer(options.run_metadata);
    TF_DeleteTensor(ten);
}
END_TEST

START_TEST(strings_pass_both_ways) {
    const char *sentence = "long enough not to fit inside a TF_TString";
    const ProtobufCBinaryData words[] = {{3, (uint8_t *)"a\0b"},
                                         {strlen(sentence), (uint8_t *)sentence}};
    for (size_t count = 0; count <= 2; count += 2) {
        tfpb_tf_input input = tfpb_tf_array_input("words", TFPB_DT(STRING), TFPB_SHAPE(count),
                                                  words, count * sizeof *words);
        tfpb_tf_results *results = tfpb_tf_run(model, "shout", &input, 1, NULL, NULL);
        const ProtobufCBinaryData *loud =
            tfpb_tf_result(results, "loud", TFPB_DT(STRING), NULL, NULL, NULL);
        ck_assert(loud && (count == 0 ||
                           (strcmp(to_hex(loud[0]), "410042") == 0 && loud[1].data[1] == 'O')));
        tfpb_tf_results_free(results);
    }
}
END_TEST

START_TEST(wrong_calls_are_refused_before_they_run) {
#define expect_refusal(call, code, words) expect_failure(call, error, TFPB_ERROR_##code, words)
    tfpb_tf_input inputs[] = {x_input(), x_input()};
    expect_refusal(run(NULL, 0, NULL), ARGUMENT,
                   "signature \"serving_default\": input \"x\" is missing");
    expect_refusal(run(NULL, 1, NULL), ARGUMENT, "NULL");
    expect_refusal(run(inputs, 2, NULL), ARGUMENT, "given twice");
    expect_refusal(
        run(inputs, 1, &(tfpb_tf_run_options){.outputs = TFPB_INPUTS("z"), .output_count = 1}),
        NOT_FOUND, "no output \"z\"");
    inputs[1].key = "scale";
    expect_refusal(run(inputs, 2, NULL), ARGUMENT, "must have the shape [], not [2, 2]");
    inputs[1].key = "z";
    expect_refusal(run(inputs, 2, NULL), NOT_FOUND, "found \"scale\", \"x\"");
    inputs[0].size = 4;
    expect_refusal(run(inputs, 1, NULL), ARGUMENT, "input \"x\": the array has 4 bytes");
    inputs[0].dtype = TFPB_DT(INT32);
    expect_refusal(run(inputs, 1, NULL), TYPE, "must be float32, not int32");
    expect_refusal(tfpb_tf_run(model, "__saved_model_init_op", NULL, 0, NULL, &error), ARGUMENT,
                   "cannot be called");
    expect_refusal(tfpb_tf_run(NULL, "shout", NULL, 0, NULL, &error), ARGUMENT, "NULL");
    expect_refusal(tfpb_tf_result(NULL, "y", TFPB_DT(FLOAT), NULL, NULL, &error), ARGUMENT, "NULL");
    expect_refusal(tfpb_tf_model_load(MODELS, NULL, &error), NOT_FOUND, "neither");
    expect_refusal(tfpb_tf_model_load(MODELS "affine/saved_model.pb", NULL, &error), NOT_FOUND,
                   "TensorFlow: ");
}
END_TEST

START_TEST(tags_choose_the_meta_graph) {
    const tfpb_tf_load_options options = {.tags = TFPB_INPUTS("serve", "gpu"), .tag_count = 2};
    tfpb_tf_model *mixed = tfpb_tf_model_load(MODELS "mixed", &options, NULL);
    const tfpb_tf_input parts[] = {
        tfpb_tf_array_input("sparse/indices", TFPB_DT(INT64), TFPB_SHAPE(0, 2), NULL, 0),
        tfpb_tf_array_input("sparse/values", TFPB_DT(DOUBLE), TFPB_SHAPE(0), NULL, 0),
        tfpb_tf_array_input("sparse/dense_shape", TFPB_DT(INT64), TFPB_SHAPE(2), (int64_t[]){1, 10},
                            16)};
    /* The signature's outputs are placeholders that it does not feed, so it gets as far as that. */
    expect_refusal(tfpb_tf_run(mixed, "compound", parts, 3, NULL, &error), ARGUMENT,
                   "placeholder tensor 'ragged/");
    ck_assert_int_eq(tfpb_tf_code(&error), TF_INVALID_ARGUMENT);
    tfpb_tf_model_free(mixed);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("run");
    TCase *tests = add_case(suite, "run");
    tcase_add_unchecked_fixture(tests, load, unload);
    tcase_add_test(tests, an_input_that_is_left_out_takes_its_default);
    tcase_add_test(tests, tensors_and_options_are_passed_on);
    tcase_add_test(tests, strings_pass_both_ways);
    tcase_add_test(tests, wrong_calls_are_refused_before_they_run);
    tcase_add_test(tests, tags_choose_the_meta_graph);
    return suite;
}
