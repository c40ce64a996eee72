/* Checkpoints that TensorFlow wrote or can read. Each .tsv file has what its reader finds. */
#include <tfpb/checkpoint.h>
#include <zlib.h>

#include "tensorflow/tensor/dtype_layout.h"
#include "unit/tensorflow/expect.h"
#include "unit/tensorflow/model/model_files.h"

#define CHECKPOINTS "tests/data/tensorflow/checkpoints/"
#define WEIGHTED "tests/data/tensorflow/models/weighted"
#define COPY BUILD_DIR "/checkpoint_test"

static tfpb_error error;

static const tfpb_checkpoint *open_path(const char *path) {
    const tfpb_checkpoint *checkpoint = tfpb_checkpoint_open(arena, path, &error);
    ck_assert_msg(checkpoint, "%s", error.message);
    return checkpoint;
}

/* As make_checkpoints.py has it, or NULL on failure. */
static const char *line_of(const tfpb_checkpoint *checkpoint, const tfpb_variable *variable) {
    size_t count = 0;
    tfpb_dtype dtype = variable->dtype;
    void *values = tfpb_checkpoint_read(arena, checkpoint, variable->key, dtype, &count, &error);
    if (tfpb_checkpoint_verify(checkpoint, variable->key, NULL) != (values != NULL)) {
        ck_abort_msg("reading and verifying %s disagree", variable->key);
    }
    if (!values) {
        return NULL;
    }
    uLong checksum = 0;
    if (dtype == TFPB_DT(STRING)) {
        for (const ProtobufCBinaryData *string = values; count-- > 0; string++) {
            checksum = crc32(checksum, string->data, (uInt)string->len + 1);
        }
    } else if (dtype != TFPB_DT(VARIANT)) {
        tfpb_layout_swap(tfpb_layout_of(dtype, NULL), values, count * tfpb_dtype_size(dtype));
        checksum = crc32(0, values, (uInt)(count * tfpb_dtype_size(dtype)));
    }
    return tfpb_arena_printf(
        arena, "%s\t%s\t%s\t%s\t%s\n", variable->key, variable->name, tfpb_dtype_name(dtype),
        tfpb_shape_text(arena, variable->shape),
        dtype == TFPB_DT(VARIANT) ? "-" : tfpb_arena_printf(arena, "%08lx", checksum));
}

static const char *const names[] = {"dtypes", "foreign", "objects"};

START_TEST(every_variable_is_as_tensorflow_reads_it) {
    const char *path = tfpb_arena_printf(arena, CHECKPOINTS "%s", names[_i]);
    const tfpb_checkpoint *checkpoint = open_path(path);
    const char *rest = (char *)read_test_file(tfpb_arena_printf(arena, "%s.tsv", path)).data;
    for (size_t i = 0; i < checkpoint->variable_count; i++) {
        const char *line = line_of(checkpoint, &checkpoint->variables[i]);
        ck_assert_msg(line && strncmp(rest, line, strlen(line)) == 0, "%s",
                      line ? line : error.message);
        rest += strlen(line);
    }
    ck_assert_str_eq(rest, "");
    ck_assert_ptr_null(checkpoint->names_error);
}
END_TEST

START_TEST(a_variant_is_its_serialized_message) {
    const ProtobufCBinaryData *first = tfpb_checkpoint_read(
        arena, open_path(CHECKPOINTS "dtypes"), "variant", TFPB_DT(VARIANT), NULL, NULL);
    ck_assert_str_eq(
        tensorflow__variant_tensor_data_proto__get_type_name(
            tensorflow__variant_tensor_data_proto__parse(arena, first->data, first->len, NULL)),
        "tensorflow::Iterator");
}
END_TEST

START_TEST(each_usual_path_is_taken) {
    static const char *const paths[] = {CHECKPOINTS "objects/",
                                        CHECKPOINTS "objects/checkpoint",
                                        CHECKPOINTS "objects/ckpt-1",
                                        CHECKPOINTS "objects/ckpt-1.index",
                                        CHECKPOINTS "objects/ckpt-1.meta",
                                        CHECKPOINTS "objects/ckpt-1.data-00000-of-00002"};
    for (size_t i = 0; i < LENGTH_OF(paths); i++) {
        ck_assert_str_eq(open_path(paths[i])->prefix, CHECKPOINTS "objects/ckpt-1");
    }
    static const char *const models[] = {WEIGHTED, WEIGHTED "/saved_model.pb",
                                         WEIGHTED "/variables"};
    for (size_t i = 0; i < LENGTH_OF(models); i++) {
        ck_assert_str_eq(open_path(models[i])->prefix, WEIGHTED "/variables/variables");
    }
#define expect_not_found(path, words)                                                              \
    expect_failure(tfpb_checkpoint_open(arena, path, &error), error, TFPB_ERROR_NOT_FOUND, words)
    expect_not_found(CHECKPOINTS, "the directory has neither");
    expect_not_found(CHECKPOINTS "absent", "no such file, nor absent.index");
    expect_not_found(CHECKPOINTS "absent.index", "absent.index");
    expect_not_found(CHECKPOINTS "dtypes.tsv", "so it is no checkpoint");
    expect_failure(tfpb_checkpoint_open(arena, NULL, &error), error, TFPB_ERROR_ARGUMENT, "NULL");
}
END_TEST

START_TEST(variables_are_found_by_key_path_or_name) {
    const tfpb_checkpoint *checkpoint = open_path(CHECKPOINTS "objects");
    const tfpb_variable *kernel = tfpb_checkpoint_find(checkpoint, "dense/kernel", NULL);
    ck_assert(kernel->count == 600 && kernel->size == 2400 && kernel->slice_count > 1);
    ck_assert_ptr_eq(tfpb_checkpoint_find(checkpoint, "layer/kernel", NULL), kernel);
    ck_assert_ptr_eq(tfpb_checkpoint_find(checkpoint, kernel->key, NULL), kernel);
    expect_failure(tfpb_checkpoint_find(checkpoint, "Variable", &error), error,
                   TFPB_ERROR_NOT_FOUND,
                   "2 variables are named \"Variable\"; their keys are \"rate/");
    expect_failure(tfpb_checkpoint_find(checkpoint, "dense", &error), error, TFPB_ERROR_NOT_FOUND,
                   "found \"dense/bias\", \"dense/kernel\"");
    expect_failure(tfpb_checkpoint_find(checkpoint, NULL, &error), error, TFPB_ERROR_ARGUMENT,
                   "NULL");
    expect_failure(tfpb_checkpoint_verify(NULL, "a", &error), error, TFPB_ERROR_ARGUMENT, "NULL");
}
END_TEST

START_TEST(values_come_as_floats_or_in_a_buffer) {
    const tfpb_checkpoint *checkpoint = open_path(CHECKPOINTS "objects");
    size_t count = 0;
    const float *bias = tfpb_checkpoint_read_floats(arena, checkpoint, "dense/bias", &count, NULL);
    ck_assert(count == 3 && bias[0] == 0.5F && bias[1] == -2 && bias[2] == 65504);
    ck_assert_float_eq(
        tfpb_checkpoint_read_floats(arena, checkpoint, "dense/kernel", NULL, NULL)[6], 1.5F);
    float kernel[600];
    ck_assert(tfpb_checkpoint_read_to(checkpoint, "dense/kernel", TFPB_DT(FLOAT), kernel,
                                      sizeof kernel, &count, NULL));
    ck_assert(count == 600 && kernel[599] == 149.75F);
    expect_failure(tfpb_checkpoint_read_to(checkpoint, "dense/kernel", TFPB_DT(FLOAT), kernel, 2399,
                                           &count, &error),
                   error, TFPB_ERROR_SIZE, "it takes 2400 bytes");
    expect_failure(tfpb_checkpoint_read_to(checkpoint, TFPB_OBJECT_GRAPH_KEY, TFPB_DT(STRING),
                                           kernel, 2400, NULL, &error),
                   error, TFPB_ERROR_TYPE, "string");
    expect_failure(tfpb_checkpoint_read_floats(arena, checkpoint, "step", NULL, &error), error,
                   TFPB_ERROR_TYPE, "int32");
    expect_failure(
        tfpb_checkpoint_read(arena, checkpoint, "dense/bias", TFPB_DT(FLOAT), &count, &error),
        error, TFPB_ERROR_TYPE, "its dtype is float16, not float32");
    ck_assert_uint_eq(count, 0);
}
END_TEST

/* How many variables of the copy fail. The rest must be as in the listing. */
static size_t count_failures(const char *listing) {
    const tfpb_checkpoint *checkpoint = tfpb_checkpoint_open(arena, COPY, &error);
    size_t failures = !checkpoint;
    for (size_t i = 0; checkpoint && i < checkpoint->variable_count; i++) {
        const char *line = line_of(checkpoint, &checkpoint->variables[i]);
        if (line && !strstr(listing, line)) {
            ck_abort_msg("read %s", line);
        }
        failures += !line;
    }
    return failures;
}

START_TEST(no_damage_goes_unseen) {
    static const char *const endings[] = {".index", ".data-00000-of-00001"};
    const char *listing = (char *)read_test_file(CHECKPOINTS "foreign.tsv").data;
    ProtobufCBinaryData files[2];
    const char *paths[2];
    for (int i = 0; i < 2; i++) {
        files[i] = read_test_file(tfpb_arena_printf(arena, CHECKPOINTS "foreign%s", endings[i]));
        paths[i] = tfpb_arena_printf(arena, COPY "%s", endings[i]);
        ck_assert(write_file(paths[i], files[i]));
    }
    ck_assert_uint_eq(count_failures(listing), 0);
    ProtobufCBinaryData file = files[_i];
    for (size_t i = 0; i < file.len; i++) {
        bool is_padding = _i == 0 && i + 8 < file.len && i + 42 >= file.len;
        file.data[i] ^= 1 << i % 8;
        ck_assert(write_file(paths[_i], file) && (count_failures(listing) == 1 || is_padding));
        file.data[i] ^= 1 << i % 8;
        ck_assert(write_file(paths[_i], (ProtobufCBinaryData){i, file.data}) &&
                  count_failures(listing) > 0 && error.code == TFPB_ERROR_TRUNCATED);
    }
}
END_TEST

START_TEST(an_index_alone_is_listed) {
    remove(COPY ".data-00000-of-00001");
    ck_assert(write_file(COPY ".index", read_test_file(WEIGHTED "/variables/variables.index")));
    const tfpb_checkpoint *checkpoint = open_path(COPY);
    ck_assert_int_eq(checkpoint->names_error->code, TFPB_ERROR_NOT_FOUND);
    ck_assert_str_eq(checkpoint->variables[1].name, "kernel");
    expect_failure(tfpb_checkpoint_find(checkpoint, "dense/kernel", &error), error,
                   TFPB_ERROR_NOT_FOUND, "the names cannot be read");
    expect_failure(tfpb_checkpoint_verify(checkpoint, "kernel", &error), error,
                   TFPB_ERROR_NOT_FOUND, COPY ".data-00000-of-00001: ");
}
END_TEST

static bool read_in(tfpb_arena *small, tfpb_error *result) {
    const tfpb_checkpoint *checkpoint = tfpb_checkpoint_open(small, CHECKPOINTS "objects", result);
    return checkpoint &&
           tfpb_checkpoint_read_floats(small, checkpoint, "dense/bias", NULL, result) &&
           tfpb_checkpoint_read_floats(small, checkpoint, "dense/kernel", NULL, result);
}

START_TEST(every_allocation_may_fail) {
    expect_clean_exhaustion(read_in);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("checkpoint");
    TCase *tests = add_case(suite, "checkpoint");
    tcase_add_loop_test(tests, every_variable_is_as_tensorflow_reads_it, 0, LENGTH_OF(names));
    tcase_add_loop_test(tests, no_damage_goes_unseen, 0, 2);
    tcase_add_test(tests, a_variant_is_its_serialized_message);
    tcase_add_test(tests, each_usual_path_is_taken);
    tcase_add_test(tests, variables_are_found_by_key_path_or_name);
    tcase_add_test(tests, values_come_as_floats_or_in_a_buffer);
    tcase_add_test(tests, an_index_alone_is_listed);
    tcase_add_test(tests, every_allocation_may_fail);
    return suite;
}
