/* Streams that are still being written, going on after a fault, and seeking. */
#include "unit/tensorflow/expect.h"
#include "unit/tensorflow/record/streams.h"

#include "support/random_message.h"

#include <stdlib.h>
#include <tfpb/example.h>
#include <unistd.h>

#ifdef _WIN32
#define pipe(ends) _pipe(ends, 1 << 16, 0)
#endif

enum {
    RECORD_COUNT = 300,
};

/* Some are larger than the reader's buffer, and they compress little. */
static ProtobufCBinaryData numbered_record(size_t number) {
    size_t size = number % 100 == 50 ? 150000 : number * 7 % 400;
    uint8_t *data = tfpb_arena_alloc(arena, size);
    generator dice = {.state = number};
    for (size_t i = 0; i < size; i++) {
        data[i] = (uint8_t)random_bits(&dice);
    }
    return (ProtobufCBinaryData){size, data};
}

static void expect_record(ProtobufCBinaryData record, size_t number) {
    ProtobufCBinaryData expected = numbered_record(number);
    ck_assert(record.data && record.len == expected.len &&
              memcmp(record.data, expected.data, record.len) == 0);
}

static ProtobufCBinaryData numbered_stream(int format, uint64_t *offsets) {
    memory_sink to = new_sink(1 << 20);
    tfpb_record_writer *writer = writer_to(&to, format);
    for (size_t i = 0; i < RECORD_COUNT; i++) {
        ProtobufCBinaryData record = numbered_record(i);
        ck_assert(tfpb_record_write(writer, record.data, record.len, NULL));
        offsets[i + 1] = offsets[i] + record.len + FRAME_SIZE;
    }
    ck_assert(tfpb_record_finish(writer, NULL));
    return bytes_in(to);
}

static tfpb_record_reader *file_reader(FILE *file) {
    ck_assert_ptr_nonnull(file);
    return tfpb_record_reader_new(arena, tfpb_file_input(file), NULL, NULL);
}

START_TEST(follows_a_file_that_is_appended_to) {
    ProtobufCBinaryData bytes = numbered_stream(_i, (uint64_t[RECORD_COUNT + 1]){0});
    static const char path[] = BUILD_DIR "/tests/unit/tensorflow/record/live";
    FILE *appended = fopen(path, "wb");
    FILE *file = fopen(path, "rb");
    tfpb_record_reader *reader = file_reader(file);
    ck_assert_ptr_null(tfpb_record_read(reader, NULL).data);
    generator dice = {.state = 1};
    size_t count = 0;
    size_t cuts = 0;
    tfpb_error error = {0};
    for (size_t at = 0, size = 0; at < bytes.len; at += size) {
        size = 1 + random_below(&dice, at < 40 ? 3 : 900);
        size = size < bytes.len - at ? size : bytes.len - at;
        ck_assert(fwrite(bytes.data + at, 1, size, appended) == size && fflush(appended) == 0);
        for (ProtobufCBinaryData record; (record = tfpb_record_read(reader, &error)).data;) {
            expect_record(record, count++);
        }
        ck_assert(error.code == TFPB_END || error.code == TFPB_ERROR_TRUNCATED);
        cuts += error.code == TFPB_ERROR_TRUNCATED;
    }
    ck_assert(count == RECORD_COUNT && error.code == TFPB_END && cuts > RECORD_COUNT);
    ck_assert(fclose(file) == 0 && fclose(appended) == 0 && remove(path) == 0);
}
END_TEST

/* A reader that waited for more would hang here. */
START_TEST(a_flushed_record_comes_through_a_pipe_at_once) {
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    FILE *in = fdopen(ends[0], "rb");
    FILE *out = fdopen(ends[1], "wb");
    const tfpb_record_write_options options = {.compression = FORMATS[_i].compression};
    tfpb_record_writer *writer =
        tfpb_record_writer_new(arena, tfpb_file_output(out), &options, NULL);
    tfpb_record_reader *reader = file_reader(in);
    for (size_t i = 0; i < 40; i++) {
        ProtobufCBinaryData record = numbered_record(i);
        ck_assert(tfpb_record_write(writer, record.data, record.len, NULL));
        ck_assert(tfpb_record_flush(writer, NULL));
        expect_record(tfpb_record_read(reader, NULL), i);
    }
    ck_assert(tfpb_record_finish(writer, NULL) && fclose(out) == 0);
    tfpb_error error;
    ck_assert(read_all(reader, &error) == 0 && error.code == TFPB_END);
    fclose(in);
}
END_TEST

START_TEST(a_flush_that_fails_says_so) {
    FILE *file = tmpfile();
    tfpb_record_writer *writer = tfpb_record_writer_new(arena, tfpb_file_output(file), NULL, NULL);
    ck_assert(tfpb_record_write(writer, "a", 1, NULL) && close(fileno(file)) == 0);
    tfpb_error error;
    expect_failure(tfpb_record_flush(writer, &error), error, TFPB_ERROR_IO, "cannot write");
    fclose(file);
}
END_TEST

START_TEST(a_file_can_be_read_in_any_order) {
    uint64_t offsets[RECORD_COUNT + 1] = {0};
    ProtobufCBinaryData bytes = numbered_stream(_i, offsets);
    FILE *file = tmpfile();
    ck_assert(fputs("before", file) >= 0 && fwrite(bytes.data, bytes.len, 1, file) == 1);
    ck_assert_int_eq(fseek(file, 6, SEEK_SET), 0);
    tfpb_record_reader *reader = file_reader(file);
    generator dice = {.state = 2};
    tfpb_error error;
    for (size_t round = 0, next = 0; round < 150; round++, next++) {
        /* Some seeks are never followed by a read. */
        ck_assert(round % 3 || tfpb_record_seek(reader, offsets[round], &error));
        next = round % 2 && next < 290 ? next + random_below(&dice, 5) : random_below(&dice, 300);
        ck_assert(tfpb_record_seek(reader, offsets[next], &error) && error.code == TFPB_OK);
        expect_record(tfpb_record_read(reader, NULL), next);
        ck_assert_uint_eq(tfpb_record_offset(reader), offsets[next + 1]);
    }
    ck_assert(tfpb_record_seek(reader, offsets[RECORD_COUNT] + 5, NULL));
    expect_failure(tfpb_record_read(reader, &error).data, error, TFPB_END, "");
    ck_assert(tfpb_record_seek(reader, 3, NULL));
    expect_failure(tfpb_record_read(reader, &error).data, error, TFPB_ERROR_CHECKSUM,
                   "the record at ");
    ck_assert(tfpb_record_seek(reader, 0, NULL));
    ck_assert(read_all(reader, &error) == RECORD_COUNT && error.code == TFPB_END);
    ck_assert_uint_eq(tfpb_record_count(reader), RECORD_COUNT);
    ck_assert(tfpb_record_seek(reader, UINT64_MAX, NULL) == (_i != 0));
    fclose(file);
}
END_TEST

START_TEST(a_callback_seeks_only_forwards) {
    uint64_t offsets[RECORD_COUNT + 1] = {0};
    tfpb_record_reader *reader = reader_of(numbered_stream(_i, offsets));
    tfpb_error error;
    ck_assert(tfpb_record_seek(reader, offsets[200], &error));
    expect_record(tfpb_record_read(reader, NULL), 200);
    expect_failure(tfpb_record_seek(reader, 0, &error), error, TFPB_ERROR_IO, "cannot seek back");
    expect_record(tfpb_record_read(reader, NULL), 201);
    expect_failure(tfpb_record_seek(NULL, 0, &error), error, TFPB_ERROR_ARGUMENT, "NULL");
    reader = reader_of((ProtobufCBinaryData){3, fixture(_i).data});
    expect_failure(tfpb_record_seek(reader, 99, &error), error, TFPB_ERROR_TRUNCATED, "cut off");
}
END_TEST

START_TEST(keeps_going_where_the_next_record_can_be_found) {
    memory_sink to = new_sink(200);
    tfpb_record_writer *writer = writer_to(&to, 0);
    const char *const records[] = {"\n\x02\x08\x01", "\x07", "data", "\n\x02\x08\x01", "length"};
    size_t ends[LENGTH_OF(records)];
    for (size_t i = 0; i < LENGTH_OF(records); i++) {
        ck_assert(tfpb_record_write(writer, records[i], strlen(records[i]), NULL));
        ends[i] = to.size;
    }
    to.data[ends[2] - 5] ^= 1;
    to.data[ends[3]] ^= 1;
    tfpb_record_reader *reader = reader_of(bytes_in(to));
    tfpb_error error;
    ck_assert(tfpb_example_read(arena, reader, NULL) && !tfpb_record_keep_going(reader));
    expect_failure(tfpb_example_read(arena, reader, &error), error, TFPB_ERROR_MALFORMED,
                   "record 2 at");
    ck_assert(tfpb_record_keep_going(reader) && !tfpb_record_keep_going(reader));
    expect_failure(tfpb_example_read(arena, reader, &error), error, TFPB_ERROR_CHECKSUM,
                   "record 3 at");
    ck_assert(tfpb_record_keep_going(reader) && tfpb_example_read(arena, reader, NULL));
    expect_failure(tfpb_example_read(arena, reader, &error), error, TFPB_ERROR_CHECKSUM,
                   "record 5 at");
    ck_assert(!tfpb_record_keep_going(reader) && !tfpb_record_keep_going(NULL));
}
END_TEST

START_TEST(snappy_is_named) {
    tfpb_error error;
    read_all(reader_of(read_test_file("tests/data/records/examples.snappy")), &error);
    expect_failure(false, error, TFPB_ERROR_CHECKSUM, "Snappy compression, which is not read");
    read_all(reader_of(from_hex("000000000000000000000000")), &error);
    expect_failure(false, error, TFPB_ERROR_CHECKSUM, "may not be a TFRecord");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("record_live");
    TCase *tests = add_case(suite, "all");
    tcase_add_loop_test(tests, follows_a_file_that_is_appended_to, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, a_flushed_record_comes_through_a_pipe_at_once, 0, FORMAT_COUNT);
    tcase_add_test(tests, a_flush_that_fails_says_so);
    tcase_add_loop_test(tests, a_file_can_be_read_in_any_order, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, a_callback_seeks_only_forwards, 0, FORMAT_COUNT);
    tcase_add_test(tests, keeps_going_where_the_next_record_can_be_found);
    tcase_add_test(tests, snappy_is_named);
    return suite;
}
