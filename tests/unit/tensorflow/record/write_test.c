#include "support/random_message.h"
#include "unit/tensorflow/record/streams.h"

#include <errno.h>
#include <tensorflow/core/framework/node_def.tfpb.h>

static uint8_t *noise(size_t size) {
    uint8_t *data = tfpb_arena_alloc(arena, size);
    generator dice = {.state = 1};
    for (size_t i = 0; i < size; i++) {
        data[i] = (uint8_t)random_bits(&dice);
    }
    return data;
}

START_TEST(records_around_the_size_of_the_buffers_come_back) {
    const size_t sizes[] = {0, 1, 65519, 65520, 0, 65535, 65536, 65537, 7, 300000, 8};
    const size_t count = LENGTH_OF(sizes);
    const uint8_t *data = noise(300000 + count);
    memory_sink to = new_sink(1 << 20);
    tfpb_record_writer *writer = writer_to(&to, _i);
    for (size_t i = 0; i < count; i++) {
        ck_assert(tfpb_record_write(writer, data + i, sizes[i], NULL));
    }
    ck_assert(tfpb_record_finish(writer, NULL));

    const tfpb_record_read_options options = {.compression = FORMATS[_i].compression};
    tfpb_record_reader *reader =
        tfpb_record_reader_new(arena, input_of(bytes_in(to)), &options, NULL);
    for (size_t i = 0; i < count; i++) {
        ProtobufCBinaryData record = tfpb_record_read(reader, NULL);
        ck_assert(record.data && record.len == sizes[i]);
        ck_assert_int_eq(memcmp(record.data, data + i, sizes[i]), 0);
    }
    tfpb_error error;
    ck_assert(read_all(reader, &error) == 0 && error.code == TFPB_END);
}
END_TEST

START_TEST(a_stream_of_no_records_is_valid) {
    memory_sink to = new_sink(100);
    ck_assert(tfpb_record_finish(writer_to(&to, _i), NULL));
    ck_assert((to.size == 0) == (_i == 0));
    tfpb_error error;
    ck_assert(read_all(reader_of(bytes_in(to)), &error) == 0 && error.code == TFPB_END);
}
END_TEST

START_TEST(a_flush_makes_the_records_so_far_readable) {
    memory_sink to = new_sink(1000);
    tfpb_record_writer *writer = writer_to(&to, _i);
    tfpb_error error;
    for (uint64_t count = 1; count <= 3; count++) {
        ck_assert(tfpb_record_write(writer, "abc", 3, NULL));
        ck_assert(tfpb_record_flush(writer, NULL) && tfpb_record_flush(writer, NULL));
        ck_assert_uint_eq(read_all(reader_of(bytes_in(to)), &error), count);
        ck_assert_int_eq(error.code, _i == 0 ? TFPB_END : TFPB_ERROR_TRUNCATED);
    }
    ck_assert(tfpb_record_finish(writer, NULL));
    size_t size = to.size;
    ck_assert(!tfpb_record_write(writer, "abc", 3, &error) && error.code == TFPB_ERROR_ARGUMENT);
    ck_assert(tfpb_record_flush(writer, NULL) && tfpb_record_finish(writer, NULL));
    ck_assert_uint_eq(to.size, size);
}
END_TEST

START_TEST(a_failed_output_fails_every_later_call) {
    memory_sink to = new_sink(1000);
    tfpb_record_writer *writer = writer_to(&to, _i);
    tfpb_error error;
    ck_assert(!tfpb_record_write(writer, noise(200000), 200000, &error));
    ck_assert(error.code == TFPB_ERROR_IO && strstr(error.message, strerror(ENOSPC)));
    ck_assert(!tfpb_record_write(writer, "a", 1, NULL) && !tfpb_record_flush(writer, NULL));
    ck_assert(!tfpb_record_finish(writer, &error) && error.code == TFPB_ERROR_IO);
}
END_TEST

START_TEST(only_whole_messages_are_written) {
    const tfpb_type *type = &tensorflow__node_def__type;
    memory_sink to = new_sink(100000);
    tfpb_record_writer *writer = writer_to(&to, 0);
    Tensorflow__NodeDef *node = tensorflow__node_def__new(arena);
    node->name = "\xff";
    tfpb_error error;
    ck_assert(!tfpb_record_write_message(arena, type, node, writer, NULL, &error));
    ck_assert(error.code == TFPB_ERROR_UTF8 && to.size == 0);

    node->name = tfpb_arena_printf(arena, "%50000d", 1);
    ck_assert(tfpb_record_write_message(arena, type, node, writer, NULL, &error));
    ck_assert(tensorflow__node_def__equal(
        tfpb_record_read_message(arena, type, reader_of(bytes_in(to)), NULL, NULL), node));
}
END_TEST

START_TEST(every_arena_limit_ends_cleanly) {
    const tfpb_record_write_options options = {.compression = TFPB_COMPRESSION_GZIP, .level = 1};
    memory_sink to = new_sink(100);
    bool finished = false;
    for (size_t limit = 3000; !finished; limit += 3000) {
        tfpb_arena *small = tfpb_arena_new_with(&(tfpb_arena_options){.limit = limit});
        tfpb_error error;
        tfpb_record_writer *writer =
            tfpb_record_writer_new(small, memory_sink_output(&to), &options, &error);
        ck_assert_int_eq(error.code, writer ? TFPB_OK : TFPB_ERROR_MEMORY);
        finished = tfpb_record_finish(writer, NULL);
        tfpb_arena_free(small);
    }
}
END_TEST

START_TEST(bad_arguments_are_errors) {
    memory_sink to = new_sink(100);
    tfpb_error error;
    const tfpb_record_write_options options = {.level = 10};
    ck_assert(!tfpb_record_writer_new(arena, memory_sink_output(&to), &options, &error));
    ck_assert_str_eq(error.message, "the compression level is 10, not 1 to 9");
    ck_assert(!tfpb_record_writer_new(arena, (tfpb_output){0}, NULL, NULL));
    ck_assert(!tfpb_record_write(NULL, "", 0, &error) && error.code == TFPB_ERROR_ARGUMENT);
    tfpb_record_writer *writer = writer_to(&to, 0);
    ck_assert(!tfpb_record_write(writer, NULL, 1, &error) && error.code == TFPB_ERROR_ARGUMENT);
    ck_assert(!tfpb_record_write(writer, "", TFPB_MAX_SIZE + 1, &error));
    ck_assert(error.code == TFPB_ERROR_SIZE && to.size == 0);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("record_write");
    TCase *tests = add_case(suite, "all");
    tcase_add_loop_test(tests, records_around_the_size_of_the_buffers_come_back, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, a_stream_of_no_records_is_valid, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, a_flush_makes_the_records_so_far_readable, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, a_failed_output_fails_every_later_call, 0, FORMAT_COUNT);
    tcase_add_test(tests, only_whole_messages_are_written);
    tcase_add_test(tests, every_arena_limit_ends_cleanly);
    tcase_add_test(tests, bad_arguments_are_errors);
    return suite;
}
