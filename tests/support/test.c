#include "support/test.h"

#include <stdlib.h>

tfpb_arena *arena;

static void open_arena(void) {
    arena = tfpb_arena_new();
    ck_assert_ptr_nonnull(arena);
}

static void close_arena(void) {
    tfpb_arena_free(arena);
    arena = NULL;
}

TCase *add_case(Suite *suite, const char *name) {
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, open_arena, close_arena);
    tcase_set_timeout(tests, 300);
    suite_add_tcase(suite, tests);
    return tests;
}

ProtobufCBinaryData from_hex(const char *hex) {
    size_t size = strlen(hex) / 2;
    ck_assert_uint_eq(strspn(hex, "0123456789abcdefABCDEF"), size * 2);
    uint8_t *bytes = tfpb_arena_alloc(arena, size);
    ck_assert_ptr_nonnull(bytes);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    }
    return (ProtobufCBinaryData){size, bytes};
}

const char *to_hex(ProtobufCBinaryData bytes) {
    char *hex = tfpb_arena_alloc(arena, bytes.len * 2 + 1);
    ck_assert_ptr_nonnull(hex);
    hex[0] = '\0';
    for (size_t i = 0; i < bytes.len; i++) {
        snprintf(hex + 2 * i, 3, "%02x", bytes.data[i]);
    }
    return hex;
}

ProtobufCBinaryData read_test_file(const char *path) {
    tfpb_error error;
    ProtobufCBinaryData bytes = tfpb_read_file(arena, path, &error);
    ck_assert_msg(bytes.data, "%s", error.message);
    return bytes;
}

void *parse_hex(const tfpb_type *type, const char *hex) {
    tfpb_error error;
    ProtobufCBinaryData bytes = from_hex(hex);
    void *message = tfpb_parse(arena, type, bytes.data, bytes.len, NULL, &error);
    ck_assert_msg(message, "%s", error.message);
    return message;
}

void *parse_text(const tfpb_type *type, const char *text) {
    tfpb_error error;
    void *message = tfpb_from_text(arena, type, text, strlen(text), NULL, &error);
    ck_assert_msg(message, "%.200s: %s", text, error.message);
    return message;
}

const char *canonical_hex(const tfpb_type *type, const void *message) {
    tfpb_error error;
    ProtobufCBinaryData bytes = tfpb_serialize_canonical(arena, type, message, &error);
    ck_assert_msg(bytes.data, "%s", error.message);
    return to_hex(bytes);
}

int main(void) {
    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
