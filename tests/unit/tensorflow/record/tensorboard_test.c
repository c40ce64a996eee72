#include "system/tree.h"
#include "unit/tensorflow/expect.h"
#include "unit/tensorflow/record/streams.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <tensorflow/core/util/event.tfpb.h>
#include <tfpb/tensorboard.h>
#include <time.h>
#include <unistd.h>

/* Each scalar as tag#number@step=value, and each fault as its message. */
static const char *scalars_in(tfpb_scalar_reader *reader, ProtobufCBinaryData file) {
    tfpb_record_reader *events = reader_of(file);
    const char *text = "";
    tfpb_error error;
    for (const tfpb_scalar *each;
         (each = tfpb_scalar_read(reader, events, &error)) || tfpb_record_keep_going(events);) {
        text = each ? tfpb_arena_printf(arena, "%s%s#%zu@%" PRId64 "=%g ", text, each->tag,
                                        each->tag_number, each->step, each->value)
                    : tfpb_arena_printf(arena, "%s%s ", text, error.message);
    }
    ck_assert_int_eq(error.code, TFPB_END);
    return text;
}

static const char *scalars_at(const char *path) {
    return scalars_in(tfpb_scalar_reader_new(arena, NULL), read_test_file(path));
}

/* The values are those that tensorboard_logs.py logged. */
START_TEST(reads_the_scalars_of_tensorflow_1_and_2) {
    ck_assert_str_eq(scalars_at("tests/data/records/logs/v1/events.out.tfevents"),
                     "old#0@0=0.5 new#1@0=1 old#0@1=1.5 new#1@1=3 old#0@2=2.5 new#1@2=5 ");
    ck_assert_str_eq(scalars_at("tests/data/records/logs/v2/events.out.tfevents"),
                     "loss#0@0=0.75 loss#0@1=0.1 loss#0@2=nan loss#0@3=-inf "
                     "float64#4@1099511627776=-3 int32#5@1099511627776=-3 "
                     "float16#6@1099511627776=-3 ");
}
END_TEST

static ProtobufCBinaryData file_of(const char *values) {
    const tfpb_type *type = &tensorflow__event__type;
    void *event = parse_text(type, tfpb_arena_printf(arena, "summary { value: [%s] }", values));
    memory_sink to = new_sink(1000);
    ck_assert(tfpb_record_write_message(arena, type, event, writer_to(&to, 0), NULL, NULL));
    return bytes_in(to);
}

#define SCALAR(tensor) "{ tag: 'a' metadata { data_class: DATA_CLASS_SCALAR } tensor {" tensor "} }"

static const char *const summaries[][2] = {
    {SCALAR("dtype: DT_INT64 int64_val: -5") "," SCALAR("dtype: DT_UINT64 uint64_val: 5"),
     "a#0@0=-5 a#0@0=5 "},
    {SCALAR("dtype: DT_INT16 int_val: -5") "," SCALAR("dtype: DT_UINT16 int_val: 65535"),
     "a#0@0=-5 a#0@0=65535 "},
    {SCALAR("dtype: DT_INT8 int_val: -5") "," SCALAR("dtype: DT_UINT8 int_val: 255"),
     "a#0@0=-5 a#0@0=255 "},
    {SCALAR("dtype: DT_UINT32 uint32_val: 5") "," SCALAR("dtype: DT_BOOL bool_val: true"),
     "a#0@0=5 a#0@0=1 "},
    {SCALAR("dtype: DT_BFLOAT16 half_val: 16256 tensor_shape { dim { size: 1 } }"), "a#0@0=1 "},
    {"{ node_name: 'n' simple_value: 0 }, { tag: 'i' image {} }", "n#0@0=0 "},
    {"{ tag: 'a' metadata { data_class: DATA_CLASS_SCALAR } }", ""},
    {SCALAR("dtype: DT_FLOAT tensor_shape { dim { size: 2 } }"),
     "record 1 at byte 0: the scalar \"a\" is a float32 tensor that is not one real number "},
    {SCALAR("dtype: DT_COMPLEX64"),
     "record 1 at byte 0: the scalar \"a\" is a complex64 tensor that is not one real number "},
};

START_TEST(reads_one_number_of_any_real_type) {
    ck_assert_str_eq(scalars_in(tfpb_scalar_reader_new(arena, NULL), file_of(summaries[_i][0])),
                     summaries[_i][1]);
}
END_TEST

START_TEST(a_tag_stays_a_scalar_in_the_next_file) {
    tfpb_scalar_reader *reader = tfpb_scalar_reader_new(arena, NULL);
    ProtobufCBinaryData bare = file_of("{ tag: 'a' tensor { dtype: DT_FLOAT float_val: 2 } }");
    ck_assert_str_eq(scalars_in(reader, bare), "");
    ck_assert_str_eq(scalars_in(reader, file_of(SCALAR("dtype: DT_FLOAT"))), "a#0@0=0 ");
    ck_assert_str_eq(scalars_in(reader, bare), "a#0@0=2 ");
}
END_TEST

static char *new_folder(void) {
    char folder[LONGEST_PATH];
    ck_assert(create_temporary_folder(folder));
    return tfpb_arena_printf(arena, "%s", folder);
}

static Tensorflow__Event *next_event(tfpb_record_reader *events) {
    Tensorflow__Event *event =
        tfpb_record_read_message(arena, &tensorflow__event__type, events, NULL, NULL);
    ck_assert_ptr_nonnull(event);
    return event;
}

START_TEST(a_log_is_readable_while_it_is_open) {
    const char *top = new_folder();
    const char *folder = tfpb_arena_printf(arena, "%s/run", top);
    double start = (double)time(NULL);
    tfpb_error error;
    tfpb_log *log = tfpb_log_open(arena, folder, &error);
    tfpb_log *second = tfpb_log_open(arena, folder, &error);
    ck_assert_str_lt(tfpb_log_path(log), tfpb_log_path(second));
    ck_assert(tfpb_log_scalar(log, "loss", 7, 0, &error) && error.code == TFPB_OK);
    ck_assert(tfpb_log_histogram(log, "w", 8, (const float[]){30, 0, 1.5F, 1}, 4, &error));
    ck_assert(tfpb_log_text(log, "note", 9, "hi", &error));
    ck_assert_str_eq(scalars_at(tfpb_log_path(log)), "loss#0@7=0 ");

    tfpb_record_reader *events = reader_of(read_test_file(tfpb_log_path(log)));
    ck_assert_str_eq(tensorflow__event__get_file_version(next_event(events)), "brain.Event:2");
    ck_assert_double_ge(next_event(events)->wall_time, start);
    const Tensorflow__HistogramProto *counts = next_event(events)->summary->value[0]->histo;
    ck_assert(counts->min == 0 && counts->max == 30 && counts->num == 4 && counts->sum == 32.5 &&
              counts->sum_squares == 903.25 && counts->n_bucket == 30);
    ck_assert(counts->bucket[0] == 1 && counts->bucket[1] == 2 && counts->bucket[29] == 1 &&
              counts->bucket_limit[0] == 1 && counts->bucket_limit[29] == 30);
    expect_message(&tensorflow__summary__type, next_event(events)->summary,
                   "value { tag: 'note' metadata { plugin_data { plugin_name: 'text' } }"
                   "        tensor { dtype: DT_STRING tensor_shape {} string_val: 'hi' } }");
    ck_assert(tfpb_log_close(log, &error) && tfpb_log_close(log, NULL));
    ck_assert(tfpb_log_close(second, NULL));
    expect_failure(tfpb_log_open(arena, tfpb_log_path(log), &error), error, TFPB_ERROR_IO,
                   "cannot start a log in");
    expect_failure(tfpb_log_scalar(log, "a", 0, 0, &error), error, TFPB_ERROR_ARGUMENT, "closed");
    ck_assert(remove(tfpb_log_path(log)) == 0 && remove(tfpb_log_path(second)) == 0);
    ck_assert(rmdir(folder) == 0 && rmdir(top) == 0);
}
END_TEST

START_TEST(closing_gives_the_first_lost_event) {
    const char *folder = new_folder();
    tfpb_log *log = tfpb_log_open(arena, folder, NULL);
    tfpb_error error;
    expect_failure(tfpb_log_histogram(log, "w", 0, (const float[]){1, NAN}, 2, &error), error,
                   TFPB_ERROR_ARGUMENT, "tag \"w\": element 1 is NaN");
    expect_failure(tfpb_log_scalar(log, "\xff", 0, 0, &error), error, TFPB_ERROR_UTF8, "");
    expect_failure(tfpb_log_text(log, "a", 0, NULL, &error), error, TFPB_ERROR_ARGUMENT, "text");
    expect_failure(tfpb_log_text(log, NULL, 0, "", &error), error, TFPB_ERROR_ARGUMENT, "the tag");
    ck_assert(tfpb_log_scalar(log, "a", 1, 2, NULL));
    expect_failure(tfpb_log_close(log, &error), error, TFPB_ERROR_ARGUMENT, "element 1 is NaN");
    ck_assert_str_eq(scalars_at(tfpb_log_path(log)), "a#0@1=2 ");
    ck_assert(remove(tfpb_log_path(log)) == 0 && rmdir(folder) == 0);
}
END_TEST

static const char *exhausted_folder;

static bool write_and_read(tfpb_arena *small, tfpb_error *error) {
    tfpb_log *log = tfpb_log_open(small, exhausted_folder, error);
    if (!log) {
        return false;
    }
    ck_assert(tfpb_log_scalar(log, "a", 0, 0, NULL) && tfpb_log_close(log, NULL));
    tfpb_record_reader *events = reader_of(read_test_file(tfpb_log_path(log)));
    ck_assert_int_eq(remove(tfpb_log_path(log)), 0);
    tfpb_scalar_reader *reader = tfpb_scalar_reader_new(small, error);
    return reader && tfpb_scalar_read(reader, events, error);
}

START_TEST(failures_are_clean) {
    exhausted_folder = new_folder();
    expect_clean_exhaustion(write_and_read);
    ck_assert_int_eq(rmdir(exhausted_folder), 0);
    tfpb_error error;
    expect_failure(tfpb_log_open(arena, "", &error), error, TFPB_ERROR_ARGUMENT, "folder");
    expect_failure(tfpb_log_scalar(NULL, "a", 0, 0, &error), error, TFPB_ERROR_ARGUMENT, "log");
    expect_failure(tfpb_log_close(NULL, &error), error, TFPB_ERROR_ARGUMENT, "log");
    expect_failure(tfpb_scalar_read(NULL, NULL, &error), error, TFPB_ERROR_ARGUMENT, "reader");
    ck_assert_ptr_null(tfpb_log_path(NULL));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("tensorboard");
    TCase *tests = add_case(suite, "all");
    tcase_add_test(tests, reads_the_scalars_of_tensorflow_1_and_2);
    tcase_add_loop_test(tests, reads_one_number_of_any_real_type, 0, LENGTH_OF(summaries));
    tcase_add_test(tests, a_tag_stays_a_scalar_in_the_next_file);
    tcase_add_test(tests, a_log_is_readable_while_it_is_open);
    tcase_add_test(tests, closing_gives_the_first_lost_event);
    tcase_add_test(tests, failures_are_clean);
    return suite;
}
