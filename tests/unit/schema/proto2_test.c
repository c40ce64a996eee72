/* Required fields and defaults, compiled and loaded. Results are those of protoc and Java. */
#include <kinds/defaults.tfpb.h>
#include <kinds/required.tfpb.h>
#include <math.h>

#include "support/exact.h"
#include "support/run_time_types.h"
#include "support/test.h"

static tfpb_error error;

static const tfpb_type *either(const tfpb_type *compiled, int is_loaded) {
    return is_loaded ? run_time_twin(compiled) : compiled;
}

static const char *refusal(const tfpb_type *type, format syntax, const char *input) {
    ProtobufCBinaryData bytes =
        syntax == BINARY_FORMAT ? from_hex(input) : tfpb_bytes_value(input, strlen(input)).bytes;
    return parse_exact(arena, type, syntax, bytes.data, bytes.len, &error) ? "taken"
                                                                           : error.message;
}

START_TEST(readers_need_every_required_field) {
    const tfpb_type *type = either(&kinds__needy__type, _i);
    ck_assert_str_eq(canonical_hex(type, parse_hex(type, "2a0012000800")), "080012002a00");
    ck_assert_str_eq(refusal(type, BINARY_FORMAT, "12002a00"),
                     "byte 0: kinds.Needy lacks its required field \"id\"");
    ck_assert_str_eq(refusal(type, BINARY_FORMAT, "0d0000000012002a00"),
                     "byte 0: kinds.Needy lacks its required field \"id\"");
    ck_assert_str_eq(refusal(type, BINARY_FORMAT, "080012002a002206080012002a00220408001200"),
                     "byte 14: more[1]: kinds.Needy lacks its required field \"blob\"");
    ck_assert_str_eq(refusal(type, TEXT_FORMAT, "id: 0 name: '' blob: ''"), "taken");
    ck_assert_str_eq(refusal(type, TEXT_FORMAT, "id: 0 name: '' blob: '' child {}"),
                     "1:32: kinds.Needy lacks its required field \"id\"");
    ck_assert_ptr_nonnull(
        strstr(refusal(type, BINARY_FORMAT, "080012002a0032030a0161"), "required field \"id\""));
    ck_assert_ptr_nonnull(
        strstr(refusal(type, TEXT_FORMAT, "id: 0 name: '' blob: '' by_name { key: 'a' }"),
               "required field \"id\""));
    ck_assert_ptr_nonnull(strstr(refusal(type, TEXT_FORMAT, "id: 0 id: 0"), "twice"));
    ck_assert_str_eq(refusal(type, JSON_FORMAT, "{\"id\":0,\"name\":\"\",\"blob\":\"\"}"), "taken");
    ck_assert_ptr_nonnull(
        strstr(refusal(type, JSON_FORMAT, "{\"id\":0,\"name\":null,\"blob\":\"\"}"),
               "required field \"name\""));
}
END_TEST

START_TEST(a_message_may_come_in_pieces) {
    const tfpb_type *type = either(&kinds__needy__type, _i);
    void *m = parse_hex(type, "1a02080708001a0412002a0012002a00");
    ck_assert_str_eq(canonical_hex(type, m), "080012001a06080712002a002a00");
    ck_assert(tfpb_merge_from_bytes(arena, type, m, "\x08\x05", 2, NULL, &error));
    ck_assert(!tfpb_merge_from_bytes(arena, type, m, "\x08\x06\x22\x00", 4, NULL, &error));
    ck_assert_str_eq(canonical_hex(type, m), "080512001a06080712002a002a00");
}
END_TEST

START_TEST(writers_need_them_too) {
    const tfpb_type *type = either(&kinds__needy__type, _i);
    void *m = parse_hex(type, "080012002a00");
    tfpb_mut(arena, m, tfpb_find_field(type, "child"));
    const char *expected = "child: kinds.Needy lacks its required field \"name\"";
    ck_assert(!tfpb_serialize(arena, type, m, NULL, &error).data &&
              strcmp(error.message, expected) == 0);
    ck_assert(!tfpb_to_text(arena, type, m, NULL, &error) && strcmp(error.message, expected) == 0);
    ck_assert(!tfpb_to_json(arena, type, m, NULL, &error) && strcmp(error.message, expected) == 0);
    ck_assert(tfpb_equal(type, m, tfpb_clone(arena, type, m, NULL, NULL), NULL, NULL));
    ck_assert(
        !tfpb_equal(type, parse_hex(type, "080012002a00"), tfpb_new(arena, type), NULL, NULL));
}
END_TEST

static tfpb_value initial(const tfpb_type *type, const char *name) {
    return tfpb_get(tfpb_new(arena, type), tfpb_find_field(type, name));
}

START_TEST(defaults_are_exact) {
    const tfpb_type *type = either(&kinds__awkward__type, _i);
    const Kinds__Awkward *empty = type->default_instance;
    ck_assert(initial(type, "high").float32 == INFINITY && empty->high == INFINITY);
    ck_assert(initial(type, "low").float64 == -INFINITY && isnan(initial(type, "none").float64));
    ck_assert(initial(type, "pi").float32 == (float)3.1415927F && empty->pi == (float)3.1415927F);
    ck_assert(initial(type, "zero").float64 == 0 && signbit(empty->zero));
    ck_assert_str_eq(to_hex(initial(type, "odd").bytes), "0022ff");
    ck_assert_uint_eq(initial(type, "most").uint64, UINT64_MAX);

    type = either(&kinds__defaults__type, _i);
    ck_assert_str_eq(initial(type, "label").string, "none");
    ck_assert(initial(type, "count").int32 == -3 && initial(type, "level").int32 == 7 &&
              initial(type, "ratio").float64 == 0.5);
    ck_assert_str_eq(canonical_hex(type, type->default_instance), "");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("schema/proto2");
    TCase *tests = add_case(suite, "proto2");
    tcase_add_loop_test(tests, readers_need_every_required_field, 0, 2);
    tcase_add_loop_test(tests, a_message_may_come_in_pieces, 0, 2);
    tcase_add_loop_test(tests, writers_need_them_too, 0, 2);
    tcase_add_loop_test(tests, defaults_are_exact, 0, 2);
    return suite;
}
