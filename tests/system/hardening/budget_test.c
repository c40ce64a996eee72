/* The limit on a reader's memory. An empty HloInstructionProto takes hundreds of bytes to hold. */
#include <stdlib.h>
#include <xla/service/hlo.tfpb.h>

#include "system/hardening/capped.h"

#define TYPE (&xla__hlo_computation_proto__type)

static tfpb_error error;

static void *read_empty_messages(tfpb_arena *home, format syntax, size_t count, size_t max_memory) {
    if (syntax == BINARY_FORMAT) {
        ProtobufCBinaryData input = repeat(BYTES(""), BYTES("\x12\x00"), count, BYTES(""));
        return tfpb_parse(home, TYPE, input.data, input.len,
                          &(tfpb_parse_options){.max_memory = max_memory}, &error);
    }
    if (syntax == TEXT_FORMAT) {
        ProtobufCBinaryData input =
            repeat(BYTES("instructions:["), BYTES("{},"), count, BYTES("{}]"));
        return tfpb_from_text(home, TYPE, (const char *)input.data, input.len,
                              &(tfpb_text_read_options){.max_memory = max_memory}, &error);
    }
    ProtobufCBinaryData input =
        repeat(BYTES("{\"instructions\":["), BYTES("{},"), count, BYTES("{}]}"));
    return tfpb_from_json(home, TYPE, (const char *)input.data, input.len,
                          &(tfpb_json_read_options){.max_memory = max_memory}, &error);
}

START_TEST(by_default_it_follows_the_size_of_the_input) {
    size_t count = 2000000;
    tfpb_arena *home = tfpb_arena_new();
    ck_assert_ptr_null(read_empty_messages(home, (format)_i, count, 0));
    ck_assert_int_eq(error.code, TFPB_ERROR_SIZE);
    ck_assert_ptr_nonnull(strstr(error.message, "max_memory"));
    ck_assert_uint_le(tfpb_arena_held(home), (256 << 20) + count * 3 * 32 + 4096);
    ck_assert(tfpb_arena_ok(home) && tfpb_arena_limit(home) == 0);
    tfpb_arena_free(home);
}
END_TEST

START_TEST(an_option_or_the_arena_replaces_it) {
    tfpb_arena *home = tfpb_arena_new();
    ck_assert(!read_empty_messages(home, (format)_i, 1000, 100000) &&
              error.code == TFPB_ERROR_SIZE);
    ck_assert(read_empty_messages(home, (format)_i, 1000, 2000000) &&
              read_empty_messages(home, (format)_i, 1000, SIZE_MAX));
    tfpb_arena_free(home);
    ck_assert(!read_empty_messages(capped_arena(100000), (format)_i, 1000, SIZE_MAX) &&
              error.code == TFPB_ERROR_MEMORY);
}
END_TEST

START_TEST(a_reused_arena_allows_no_less) {
    Xla__HloComputationProto *large = xla__hlo_computation_proto__new(arena);
    large->name = memset(tfpb_arena_alloc(arena, 12 << 20), 'x', 12 << 20);
    large->name[(12 << 20) - 1] = '\0';
    ProtobufCBinaryData input = xla__hlo_computation_proto__serialize(arena, large, NULL);
    tfpb_arena *home = tfpb_arena_new();
    ck_assert_ptr_nonnull(tfpb_arena_alloc(home, 8 << 20));
    tfpb_arena_reset(home);
    ck_assert(tfpb_parse(home, TYPE, input.data, input.len,
                         &(tfpb_parse_options){.max_memory = 16 << 20}, NULL));
    tfpb_arena_free(home);
}
END_TEST

START_TEST(an_arena_may_allow_more) {
    tfpb_arena *home = tfpb_arena_new_with(&(tfpb_arena_options){.limit = SIZE_MAX});
    size_t count = (300 << 20) / sizeof(Xla__HloInstructionProto);
    ck_assert(tfpb_arena_ok(home) && read_empty_messages(home, BINARY_FORMAT, count, 0));
    tfpb_arena_free(home);
}
END_TEST

START_TEST(a_refused_merge_changes_nothing) {
    void *message = parse_text(TYPE, "name: 'a' instructions {}");
    ProtobufCBinaryData input = repeat(BYTES("\x0a\x01x"), BYTES("\x12\x00"), 10000, BYTES(""));
    ck_assert(!tfpb_merge_from_bytes(arena, TYPE, message, input.data, input.len,
                                     &(tfpb_parse_options){.max_memory = 100000}, &error));
    ck_assert_str_eq(canonical_hex(TYPE, message), "0a01611200");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("budget");
    TCase *tests = add_case(suite, "budget");
    tcase_add_test(tests, an_arena_may_allow_more);
    tcase_add_test(tests, a_reused_arena_allows_no_less);
    tcase_add_test(tests, a_refused_merge_changes_nothing);
    tcase_add_loop_test(tests, by_default_it_follows_the_size_of_the_input, 0, JSON_FORMAT + 1);
    tcase_add_loop_test(tests, an_option_or_the_arena_replaces_it, 0, JSON_FORMAT + 1);
    return suite;
}
