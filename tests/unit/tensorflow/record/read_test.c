#include "unit/tensorflow/record/streams.h"

#include <errno.h>
#include <tensorflow/core/example/example.tfpb.h>
#include <tensorflow/core/util/event.tfpb.h>

/* Where a record of the plain fixture starts. Each length there is below 256. */
static size_t start_of(ProtobufCBinaryData plain, uint64_t record) {
    size_t offset = 0;
    for (uint64_t i = 0; i < record; i++) {
        offset += plain.data[offset] + FRAME_SIZE;
    }
    return offset;
}

static ProtobufCBinaryData join(ProtobufCBinaryData first, const void *data, size_t size) {
    memory_sink to = new_sink(first.len + size);
    ck_assert(tfpb_output_write(memory_sink_output(&to), first.data, first.len, NULL));
    ck_assert(tfpb_output_write(memory_sink_output(&to), data, size, NULL));
    return bytes_in(to);
}

/* Checks that whatever the reader gives is the fixture's, and returns how many records that is. */
static uint64_t read_good_records(tfpb_record_reader *reader, tfpb_error *error) {
    ProtobufCBinaryData plain = fixture(0);
    for (uint64_t count = 0;; count++) {
        size_t offset = start_of(plain, count);
        ck_assert_uint_eq(tfpb_record_offset(reader), offset);
        ProtobufCBinaryData record = tfpb_record_read(reader, error);
        if (!record.data) {
            ck_assert(error->offset == offset && tfpb_record_count(reader) == count);
            return count;
        }
        ck_assert(record.len == plain.data[offset] && error->code == TFPB_OK &&
                  memcmp(record.data, plain.data + offset + 12, record.len) == 0);
    }
}

START_TEST(reads_what_tensorflow_wrote_in_pieces_of_any_size) {
    for (size_t step = 0; step < 14; step++) {
        const tfpb_record_read_options options = {
            .compression = step % 2 ? TFPB_COMPRESSION_DEFAULT : FORMATS[_i].compression};
        ProtobufCBinaryData bytes = fixture(_i);
        memory_source source = {bytes.data, bytes.len, step};
        tfpb_input input = memory_source_input(&source);
        tfpb_error error;
        tfpb_record_reader *reader = tfpb_record_reader_new(arena, input, &options, &error);
        ck_assert_uint_eq(read_good_records(reader, &error), FIXTURE_RECORDS);
        ck_assert_int_eq(error.code, TFPB_END);
    }
}
END_TEST

START_TEST(a_stream_cut_anywhere_gives_its_whole_records_and_then_says_so) {
    ProtobufCBinaryData plain = fixture(0);
    ProtobufCBinaryData bytes = fixture(_i);
    uint64_t count = 0;
    for (size_t size = 1; size < bytes.len; size++) {
        tfpb_error error;
        count = read_good_records(reader_of((ProtobufCBinaryData){size, bytes.data}), &error);
        bool is_between = _i == 0 && size == start_of(plain, count);
        ck_assert_int_eq(error.code, is_between ? TFPB_END : TFPB_ERROR_TRUNCATED);
        ck_assert(_i != 0 || size < start_of(plain, count + 1));
    }
    ck_assert_uint_eq(count, _i == 0 ? FIXTURE_RECORDS - 1 : FIXTURE_RECORDS);
}
END_TEST

START_TEST(a_changed_byte_is_found_in_its_own_record) {
    ProtobufCBinaryData plain = fixture(0);
    for (size_t i = 0; i < plain.len; i++) {
        ProtobufCBinaryData bytes = fixture(0);
        bytes.data[i] ^= 1U << (i % 8);
        tfpb_record_reader *reader = reader_of(bytes);
        tfpb_error error;
        uint64_t count = read_all(reader, &error);
        ck_assert(error.code == TFPB_ERROR_CHECKSUM && error.offset == start_of(plain, count) &&
                  error.offset <= i && i < start_of(plain, count + 1));
        tfpb_error again;
        ck_assert(!tfpb_record_read(reader, &again).data && !strcmp(again.message, error.message));
    }
}
END_TEST

START_TEST(changed_compressed_data_never_passes) {
    const size_t unchecked_gzip_header = 10;
    for (size_t i = unchecked_gzip_header; i < fixture(_i).len; i++) {
        ProtobufCBinaryData bytes = fixture(_i);
        bytes.data[i] ^= 0xff;
        tfpb_error error;
        read_good_records(reader_of(bytes), &error);
        ck_assert_int_ne(error.code, TFPB_END);
    }
}
END_TEST

START_TEST(errors_name_the_record_and_the_cause) {
    tfpb_error error;
    ProtobufCBinaryData bytes = fixture(0);
    size_t second = start_of(bytes, 1);
    bytes.len = second + 5;
    read_all(reader_of(bytes), &error);
    ck_assert_str_eq(
        error.message,
        tfpb_arena_printf(arena, "record 2 at byte %zu: cut off after 5 of its header's 12 bytes",
                          second));
    read_all(reader_of(tfpb_bytes_value("this is only text", 17).bytes), &error);
    ck_assert_ptr_nonnull(strstr(error.message, "may not be a TFRecord file"));

    bytes = fixture(1);
    bytes.data[bytes.len - 5] ^= 1;
    ck_assert_uint_eq(read_all(reader_of(bytes), &error), FIXTURE_RECORDS);
    ck_assert_int_eq(error.code, TFPB_ERROR_MALFORMED);
    ck_assert_ptr_nonnull(strstr(error.message, "record 6 at uncompressed byte 846: bad gzip"));
}
END_TEST

START_TEST(members_follow_each_other_and_zeros_may_pad_them) {
    ProtobufCBinaryData member = fixture(_i);
    ProtobufCBinaryData two = join(member, member.data, member.len);
    tfpb_error error;
    ck_assert(read_all(reader_of(two), &error) == 10 && error.code == TFPB_END);
    ck_assert(read_all(reader_of(join(two, "\0\0\0", 3)), &error) == 10 && error.code == TFPB_END);
    ck_assert_uint_eq(read_all(reader_of(join(two, "junk", 4)), &error), 10);
    ck_assert_int_eq(error.code, TFPB_ERROR_MALFORMED);
}
END_TEST

START_TEST(a_plain_length_may_look_like_a_compression_header) {
    const size_t sizes[] = {0x0178, 0x9c78, 0x8b1f, 0x088b1f};
    tfpb_record_reader *reader = reader_of(record_of_zeros(sizes[_i], 0));
    ck_assert_uint_eq(tfpb_record_read(reader, NULL).len, sizes[_i]);
}
END_TEST

START_TEST(a_stated_compression_is_not_second_guessed) {
    const tfpb_record_read_options options = {.compression = FORMATS[_i].compression};
    tfpb_input input = input_of(fixture((_i + 1) % FORMAT_COUNT));
    tfpb_error error;
    ck_assert_uint_eq(read_all(tfpb_record_reader_new(arena, input, &options, NULL), &error), 0);
    ck_assert_int_eq(error.code, _i == 0 ? TFPB_ERROR_CHECKSUM : TFPB_ERROR_MALFORMED);
}
END_TEST

START_TEST(a_length_without_data_costs_no_memory) {
    ProtobufCBinaryData bytes = record_of_zeros(4 << 20, 0);
    bytes.len = 100;
    tfpb_record_reader *reader = reader_of(bytes);
    size_t used = tfpb_arena_used(arena);
    tfpb_error error;
    ck_assert(read_all(reader, &error) == 0 && error.code == TFPB_ERROR_TRUNCATED);
    ck_assert_uint_eq(tfpb_arena_used(arena), used);
}
END_TEST

START_TEST(a_length_past_32_bits_is_refused) {
    /* 2^32 + 1, with its checksum. */
    const uint8_t header[] = {1, 0, 0, 0, 1, 0, 0, 0, 0x7a, 0x1b, 0xad, 0x6c, 'x', 0, 0, 0, 0};
    tfpb_error error;
    read_all(reader_of(tfpb_bytes_value(header, sizeof header).bytes), &error);
    ck_assert_int_eq(error.code, TFPB_ERROR_SIZE);
    ck_assert_ptr_nonnull(
        strstr(error.message, "4294967297 bytes are past the limit of 268435456"));
}
END_TEST

START_TEST(memory_keeps_to_the_stated_bound) {
    const size_t size = (1 << 20) + 1;
    ProtobufCBinaryData bytes = record_of_zeros(size, _i);
    for (size_t limit = size - 1; limit <= size + 1; limit++) {
        const tfpb_record_read_options options = {.max_record_size = limit > size ? 0 : limit};
        tfpb_input input = input_of(bytes);
        size_t used = tfpb_arena_used(arena);
        tfpb_error error;
        uint64_t count = read_all(tfpb_record_reader_new(arena, input, &options, NULL), &error);
        ck_assert_uint_eq(count, limit >= size);
        ck_assert_int_eq(error.code, count ? TFPB_END : TFPB_ERROR_SIZE);
        ck_assert_uint_le(tfpb_arena_used(arena) - used, (256 << 10) + 4 * count * size);
    }
}
END_TEST

START_TEST(a_failing_input_gives_what_came_before) {
    ProtobufCBinaryData bytes = fixture(_i);
    memory_source source = {bytes.data, bytes.len, 0};
    tfpb_input input = memory_source_failing_input(&source);
    tfpb_error error;
    tfpb_record_reader *reader = tfpb_record_reader_new(arena, input, NULL, NULL);
    ck_assert_uint_eq(read_good_records(reader, &error), FIXTURE_RECORDS);
    ck_assert(error.code == TFPB_ERROR_IO && strstr(error.message, strerror(EIO)));
}
END_TEST

START_TEST(every_arena_limit_ends_cleanly) {
    ProtobufCBinaryData bytes = record_of_zeros(100000, _i);
    tfpb_error error = {.code = TFPB_ERROR_MEMORY};
    size_t limit = 0;
    while (error.code == TFPB_ERROR_MEMORY) {
        limit += 3000;
        tfpb_arena *small = tfpb_arena_new_with(&(tfpb_arena_options){.limit = limit});
        tfpb_record_reader *reader = tfpb_record_reader_new(small, input_of(bytes), NULL, &error);
        uint64_t count = reader ? read_all(reader, &error) : 0;
        ck_assert_uint_eq(count, error.code == TFPB_END);
        tfpb_arena_free(small);
    }
    ck_assert(error.code == TFPB_END && limit > 100000);
}
END_TEST

START_TEST(reading_goes_on_after_a_record_that_does_not_parse) {
    memory_sink to = new_sink(100);
    tfpb_record_writer *writer = writer_to(&to, 0);
    ck_assert(tfpb_record_write(writer, NULL, 0, NULL));
    ck_assert(tfpb_record_write(writer, "\x0a\x00\x07", 3, NULL));
    ck_assert(tfpb_record_write(writer, "\x0a\x00", 2, NULL));
    tfpb_record_reader *reader = reader_of(bytes_in(to));
    const tfpb_type *type = &tensorflow__example__type;
    tfpb_error error;
    ck_assert_ptr_nonnull(tfpb_record_read_message(arena, type, reader, NULL, &error));
    ck_assert_ptr_null(tfpb_record_read_message(arena, type, reader, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_MALFORMED);
    ck_assert_uint_eq(error.offset, FRAME_SIZE + 12 + 2);
    ck_assert_ptr_eq(strstr(error.message, "record 2 at byte 16: "), error.message);
    ck_assert_ptr_nonnull(tfpb_record_read_message(arena, type, reader, NULL, &error));
    ck_assert(!tfpb_record_read_message(arena, type, reader, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_END);
}
END_TEST

/* Ten million empty entries take over 256 MiB, which 20 MB of plain input would be allowed. */
START_TEST(a_messages_memory_follows_its_compressed_size) {
    ProtobufCBinaryData bomb = compressed_repeats("5", "\x0a\x00", 2, 10000000);
    tfpb_record_reader *reader = reader_of(bomb);
    tfpb_error error;
    ck_assert(!tfpb_record_read_message(arena, &tensorflow__event__type, reader, NULL, &error));
    ck_assert(error.code == TFPB_ERROR_SIZE && strstr(error.message, "max_memory"));
    ck_assert_uint_lt(tfpb_record_max_memory(NULL, reader), TFPB_DEFAULT_MEMORY(100000));

    /* An arena that has kept that much through a reset grows no further. */
    tfpb_arena *kept = tfpb_arena_new();
    ck_assert_ptr_nonnull(tfpb_arena_alloc(kept, 260 << 20));
    tfpb_arena_reset(kept);
    size_t held = tfpb_arena_held(kept);
    reader = reader_of(bomb);
    ck_assert(!tfpb_record_read_message(kept, &tensorflow__event__type, reader, NULL, &error));
    ck_assert(tfpb_arena_held(kept) == held && strstr(error.message, "max_memory"));
    tfpb_arena_free(kept);

    reader = reader_of(record_of_zeros(1000, 0));
    ck_assert_ptr_nonnull(tfpb_record_read(reader, NULL).data);
    ck_assert_uint_eq(tfpb_record_max_memory(arena, reader),
                      TFPB_DEFAULT_MEMORY(1000 + FRAME_SIZE));
}
END_TEST

START_TEST(bad_arguments_are_errors) {
    tfpb_error error;
    ck_assert(!tfpb_record_read(NULL, &error).data && error.code == TFPB_ERROR_ARGUMENT);
    ck_assert(tfpb_record_count(NULL) == 0 && tfpb_record_offset(NULL) == 0);
    ck_assert(!tfpb_record_reader_new(arena, (tfpb_input){0}, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_ARGUMENT);
    tfpb_input no_file = tfpb_file_input(NULL);
    const tfpb_record_read_options options = {.compression = (tfpb_compression)4};
    ck_assert(!tfpb_record_reader_new(arena, no_file, &options, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_ARGUMENT);
    ck_assert(!tfpb_record_reader_new(NULL, no_file, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_MEMORY);
    read_all(tfpb_record_reader_new(arena, no_file, NULL, NULL), &error);
    ck_assert_int_eq(error.code, TFPB_ERROR_IO);
}
END_TEST

START_TEST(reads_from_memory) {
    ProtobufCBinaryData rest = fixture(1);
    tfpb_error error;
    ck_assert(read_all(tfpb_record_reader_new(arena, tfpb_memory_input(&rest), NULL, NULL),
                       &error) == FIXTURE_RECORDS);
    ck_assert(error.code == TFPB_END && rest.len == 0);
    read_all(tfpb_record_reader_new(arena, tfpb_memory_input(NULL), NULL, NULL), &error);
    ck_assert_int_eq(error.code, TFPB_ERROR_IO);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("record_read");
    TCase *tests = add_case(suite, "all");
    tcase_add_loop_test(tests, reads_what_tensorflow_wrote_in_pieces_of_any_size, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, a_stream_cut_anywhere_gives_its_whole_records_and_then_says_so, 0,
                        FORMAT_COUNT);
    tcase_add_test(tests, a_changed_byte_is_found_in_its_own_record);
    tcase_add_loop_test(tests, changed_compressed_data_never_passes, 1, FORMAT_COUNT);
    tcase_add_test(tests, errors_name_the_record_and_the_cause);
    tcase_add_loop_test(tests, members_follow_each_other_and_zeros_may_pad_them, 1, FORMAT_COUNT);
    tcase_add_loop_test(tests, a_plain_length_may_look_like_a_compression_header, 0, 4);
    tcase_add_loop_test(tests, a_stated_compression_is_not_second_guessed, 0, FORMAT_COUNT);
    tcase_add_test(tests, a_length_without_data_costs_no_memory);
    tcase_add_test(tests, a_length_past_32_bits_is_refused);
    tcase_add_loop_test(tests, memory_keeps_to_the_stated_bound, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, a_failing_input_gives_what_came_before, 0, FORMAT_COUNT);
    tcase_add_loop_test(tests, every_arena_limit_ends_cleanly, 0, FORMAT_COUNT);
    tcase_add_test(tests, reading_goes_on_after_a_record_that_does_not_parse);
    tcase_add_test(tests, a_messages_memory_follows_its_compressed_size);
    tcase_add_test(tests, bad_arguments_are_errors);
    tcase_add_test(tests, reads_from_memory);
    return suite;
}
