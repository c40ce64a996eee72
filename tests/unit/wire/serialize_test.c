#include <google/protobuf/any.tfpb.h>
#include <kinds/kinds.tfpb.h>
#include <stdlib.h>

#include "support/test.h"

START_TEST(a_short_buffer_gets_the_size_needed) {
    const char *hex = "0a0201027a02c3a98a01020801f80101";
    const Kinds__Lists *m = parse_hex(&kinds__lists__type, hex);
    size_t needed = strlen(hex) / 2;
    for (size_t capacity = 0; capacity < 2 * needed; capacity++) {
        uint8_t *buffer = capacity ? malloc(capacity) : NULL;
        size_t size;
        tfpb_error error;
        bool fits = kinds__lists__serialize_to(NULL, m, buffer, capacity, &size, &error);
        ck_assert_uint_eq(size, needed);
        ck_assert_int_eq(error.code, capacity >= needed ? TFPB_OK : TFPB_ERROR_SIZE);
        ck_assert(!fits || strcmp(to_hex((ProtobufCBinaryData){size, buffer}), hex) == 0);
        free(buffer);
    }
}
END_TEST

START_TEST(an_empty_message_has_data) {
    ProtobufCBinaryData wire = kinds__lists__serialize(arena, kinds__lists__default(), NULL);
    ck_assert(wire.data && wire.len == 0);
    ck_assert(kinds__lists__serialize_to(NULL, kinds__lists__default(), NULL, 0, NULL, NULL));
}
END_TEST

START_TEST(results_survive_later_allocations) {
    const Kinds__Lists *m = parse_hex(&kinds__lists__type, "7a0161");
    ProtobufCBinaryData results[500];
    for (size_t i = 0; i < LENGTH_OF(results); i++) {
        results[i] = kinds__lists__serialize(arena, m, NULL);
        memset(tfpb_arena_alloc(arena, i % 50), 0xff, i % 50);
    }
    for (size_t i = 0; i < LENGTH_OF(results); i++) {
        ck_assert_mem_eq(results[i].data, "\x7a\x01\x61", 3);
    }
}
END_TEST

START_TEST(a_bad_string_is_named) {
    Kinds__Lists *m = kinds__lists__new(arena);
    kinds__lists__add_child(arena, m);
    kinds__lists__add_child(arena, m)->text = "caf\xe9";
    tfpb_error error;
    uint8_t buffer[64];
    ck_assert_ptr_null(kinds__lists__serialize(arena, m, &error).data);
    ck_assert_str_eq(error.message, "child[1].text: the string is not valid UTF-8");
    ck_assert(!kinds__lists__serialize_to(arena, m, buffer, sizeof buffer, NULL, &error));
    ck_assert_str_eq(error.path, "child[1].text");
}
END_TEST

START_TEST(a_half_built_message_is_never_written) {
    static const uint8_t large[8192];
    tfpb_arena *small = tfpb_arena_new_with(&(tfpb_arena_options){.limit = 4096});
    Kinds__Scalars *m = kinds__scalars__new(small);
    kinds__scalars__set_i32(m, 1);
    ck_assert(!kinds__scalars__set_data(small, m, large, sizeof large));
    tfpb_error error;
    uint8_t buffer[64];
    ck_assert_ptr_null(kinds__scalars__serialize(small, m, &error).data);
    ck_assert_int_eq(error.code, TFPB_ERROR_MEMORY);
    ck_assert(!kinds__scalars__serialize_to(small, m, buffer, sizeof buffer, NULL, NULL));
    ck_assert(!kinds__scalars__write(small, m, tfpb_file_output(stdout), NULL));
    tfpb_arena_free(small);
}
END_TEST

START_TEST(two_gibibytes_are_refused_without_being_read) {
    Kinds__Lists *m = kinds__lists__new(arena);
    ProtobufCBinaryData halves[] = {{1 << 30, (uint8_t *)""}, {1 << 30, (uint8_t *)""}};
    m->data = halves;
    m->n_data = 2;
    tfpb_error error;
    ck_assert_ptr_null(kinds__lists__serialize(arena, m, &error).data);
    ck_assert_int_eq(error.code, TFPB_ERROR_SIZE);
    ck_assert(!kinds__lists__serialize_to(arena, m, NULL, 0, NULL, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "2 GiB"));
    ck_assert(tfpb_arena_ok(arena));
}
END_TEST

START_TEST(any_holds_one_type) {
    Google__Protobuf__Any *any = google__protobuf__any__new(arena);
    const Kinds__Scalars *m = parse_hex(&kinds__scalars__type, "0807");
    tfpb_error error;
    ck_assert_str_eq(tfpb_any_type_name(any), "");
    ck_assert(!kinds__scalars__pack_any(arena, NULL, m, &error));
    ck_assert(!kinds__scalars__pack_any(arena, any, NULL, &error));
    ck_assert(kinds__scalars__pack_any(arena, any, m, &error));
    ck_assert_str_eq(any->type_url, "type.googleapis.com/kinds.Scalars");
    ck_assert_str_eq(to_hex(any->value), "0807");
    ck_assert_int_eq(kinds__scalars__unpack_any(arena, any, &error)->i32, 7);
    ck_assert_ptr_null(kinds__lists__unpack_any(arena, any, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_TYPE);
    ck_assert_ptr_null(kinds__lists__unpack_any(arena, NULL, &error));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("wire/serialize");
    TCase *tests = add_case(suite, "serialize");
    tcase_add_test(tests, a_short_buffer_gets_the_size_needed);
    tcase_add_test(tests, an_empty_message_has_data);
    tcase_add_test(tests, results_survive_later_allocations);
    tcase_add_test(tests, a_bad_string_is_named);
    tcase_add_test(tests, a_half_built_message_is_never_written);
    tcase_add_test(tests, two_gibibytes_are_refused_without_being_read);
    tcase_add_test(tests, any_holds_one_type);
    return suite;
}
