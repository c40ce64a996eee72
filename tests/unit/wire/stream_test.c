#include <kinds/kinds.tfpb.h>
#include <stdlib.h>

#include "support/memory_stream.h"
#include "support/test.h"

/* Gives one byte a call, as a slow pipe may. */
static memory_source trickle(ProtobufCBinaryData bytes) {
    return (memory_source){bytes.data, bytes.len, 1};
}

START_TEST(records_follow_their_lengths) {
    FILE *file = tmpfile();
    tfpb_output output = tfpb_file_output(file);
    const Kinds__Scalars *m = parse_hex(&kinds__scalars__type, "0807");
    size_t used = tfpb_arena_used(arena);
    ck_assert(kinds__scalars__write_delimited(arena, m, output, NULL));
    ck_assert(kinds__scalars__write_delimited(NULL, kinds__scalars__default(), output, NULL));
    ck_assert(kinds__scalars__write(arena, m, output, NULL));
    ck_assert_uint_eq(tfpb_arena_used(arena), used);
    rewind(file);
    tfpb_input input = tfpb_file_input(file);
    ck_assert_str_eq(to_hex(tfpb_input_read_all(arena, input, NULL)), "020807000807");

    rewind(file);
    ck_assert_int_eq(kinds__scalars__read_delimited(arena, input, NULL)->i32, 7);
    ck_assert_int_eq(kinds__scalars__read_delimited(arena, input, NULL)->i32, 0);
    ck_assert_int_eq(kinds__scalars__read(arena, input, NULL)->i32, 7);
    fclose(file);
}
END_TEST

static const struct {
    const char *input;
    bool fails;
    tfpb_code code;
} endings[] = {
    {"", false, TFPB_END},
    {"", true, TFPB_ERROR_IO},
    {"80", false, TFPB_ERROR_TRUNCATED},
    {"0208", false, TFPB_ERROR_TRUNCATED},
    {"0208", true, TFPB_ERROR_IO},
    {"0100", false, TFPB_ERROR_MALFORMED},
    {"ffffffff07", false, TFPB_ERROR_TRUNCATED},
    {"8080808008", false, TFPB_ERROR_SIZE},
    {"80808080808080808080", false, TFPB_ERROR_MALFORMED},
};

START_TEST(each_ending_has_its_code) {
    memory_source source = trickle(from_hex(endings[_i].input));
    tfpb_input input =
        endings[_i].fails ? memory_source_failing_input(&source) : memory_source_input(&source);
    tfpb_error error;
    ck_assert_ptr_null(kinds__scalars__read_delimited(arena, input, &error));
    ck_assert_int_eq(error.code, endings[_i].code);
}
END_TEST

START_TEST(a_large_message_comes_through_a_slow_input) {
    Kinds__Lists *m = kinds__lists__new(arena);
    for (int i = 0; i < 30000; i++) {
        kinds__lists__add_i32(arena, m, i);
    }
    memory_source source = trickle(kinds__lists__serialize(arena, m, NULL));
    memory_source again = source;
    ck_assert(
        kinds__lists__equal(kinds__lists__read(arena, memory_source_input(&source), NULL), m));

    tfpb_arena *small = tfpb_arena_new_with(&(tfpb_arena_options){.limit = 20000});
    tfpb_error error;
    ck_assert_ptr_null(kinds__lists__read(small, memory_source_input(&again), &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_MEMORY);
    ck_assert_uint_gt(again.left, 0);
    tfpb_arena_free(small);
}
END_TEST

START_TEST(failing_files_are_reported) {
    tfpb_error error;
    const Kinds__Scalars *m = parse_hex(&kinds__scalars__type, "0807");
#ifdef __linux__
    FILE *full = fopen("/dev/full", "w");
    setbuf(full, NULL);
    ck_assert(!kinds__scalars__write(arena, m, tfpb_file_output(full), &error));
    ck_assert_str_eq(error.message, "cannot write: No space left on device");
    fclose(full);
#endif
    ck_assert(!kinds__scalars__write(arena, m, tfpb_file_output(NULL), &error));
    ck_assert_ptr_null(kinds__scalars__read(arena, tfpb_file_input(NULL), &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_IO);
    ck_assert_ptr_null(tfpb_read_file(arena, "tests", &error).data);
    ck_assert(strstr(error.message, "tests: ") && strstr(error.message, ": Is a directory"));
    ck_assert_ptr_null(tfpb_read_file(arena, "missing", &error).data);
    ck_assert_int_eq(error.code, TFPB_ERROR_NOT_FOUND);
    ck_assert_ptr_null(tfpb_read_file(arena, NULL, &error).data);
    ck_assert_ptr_null(tfpb_read_file(NULL, "Makefile", &error).data);
}
END_TEST

/* Large bytes go to the output from where they are, between the rest. */
START_TEST(large_values_are_written_in_place) {
    const tfpb_type *type = tfpb_find_type(&tfpb_schema, "TensorProto", NULL);
    void *tensor = parse_text(type, "dtype: DT_STRING tensor_shape { dim { size: 3 } }");
    uint8_t *noise = tfpb_arena_alloc(arena, 100000);
    for (size_t i = 0; i < 100000; i++) {
        noise[i] = (uint8_t)(i * i >> 3);
    }
    const size_t sizes[] = {100000, 5, 40000, 32768};
    for (size_t i = 0; i < LENGTH_OF(sizes); i++) {
        tfpb_list_add(arena, tensor, tfpb_find_field(type, "string_val"),
                      tfpb_bytes_value(noise, sizes[i]));
    }
    tfpb_list_add_many(arena, tensor, tfpb_find_field(type, "float_val"), noise, 20000);
    ProtobufCBinaryData expected = tfpb_serialize(arena, type, tensor, NULL, NULL);
    memory_sink sink = {tfpb_arena_alloc(arena, expected.len), expected.len, 0};
    ck_assert(tfpb_write(NULL, type, tensor, memory_sink_output(&sink), NULL, NULL));
    ck_assert(sink.size == expected.len && memcmp(sink.data, expected.data, sink.size) == 0);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("wire/stream");
    TCase *tests = add_case(suite, "streams");
    tcase_add_test(tests, records_follow_their_lengths);
    tcase_add_test(tests, a_large_message_comes_through_a_slow_input);
    tcase_add_test(tests, failing_files_are_reported);
    tcase_add_loop_test(tests, each_ending_has_its_code, 0, LENGTH_OF(endings));
    tcase_add_test(tests, large_values_are_written_in_place);
    return suite;
}
