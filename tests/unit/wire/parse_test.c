#include <kinds/kinds.tfpb.h>
#include <tensorflow/core/framework/graph.tfpb.h>

#include "support/test.h"

#define GRAPH (&tensorflow__graph_def__type)
#define LISTS (&kinds__lists__type)
#define MAPS (&kinds__maps__type)

/* The offset is that of the tag of the innermost field at fault. */
static const struct {
    const tfpb_type *type;
    const char *input;
    tfpb_code code;
    const char *message;
} faults[] = {
    {GRAPH, "0a000a030a01ff", TFPB_ERROR_UTF8,
     "byte 4: node[1].name: the string is not valid UTF-8"},
    {GRAPH, "0a061a001a056162", TFPB_ERROR_TRUNCATED,
     "byte 4: node[0].input[1]: the value runs past the end of its message"},
    {GRAPH, "0a082a060a0154120118", TFPB_ERROR_TRUNCATED,
     "byte 9: node[0].attr[\"T\"].i: a varint is cut off"},
    {GRAPH, "0a072a050a011b1205", TFPB_ERROR_TRUNCATED,
     "byte 7: node[0].attr[\"\\033\"]: the value runs past the end of its message"},
    {GRAPH, "0a000affffffff0f", TFPB_ERROR_TRUNCATED,
     "byte 2: node[1]: the value runs past the end of its message"},
    {GRAPH, "0a80", TFPB_ERROR_TRUNCATED, "byte 0: node[0]: a varint is cut off"},
    {GRAPH, "0a0000", TFPB_ERROR_MALFORMED, "byte 2: a tag has the field number 0"},
    {GRAPH, "0a0180", TFPB_ERROR_TRUNCATED, "byte 2: node[0]: a varint is cut off"},
    {GRAPH, "808080808000", TFPB_ERROR_MALFORMED, "byte 0: a tag is longer than 5 bytes"},
    {GRAPH, "808080801000", TFPB_ERROR_MALFORMED, "byte 0: a field number is above 2^29 - 1"},
    {GRAPH, "18017f", TFPB_ERROR_MALFORMED,
     "byte 2: unknown field 15: a tag has a wire type that does not exist"},
    {GRAPH, "18ffffffffffffffffffff01", TFPB_ERROR_MALFORMED,
     "byte 0: version: a varint is longer than 10 bytes"},
    {GRAPH, "2a040a02c080", TFPB_ERROR_UTF8,
     "byte 2: debug_info.files[0]: the string holds the bytes C0 80"},
    {LISTS, "0a0180", TFPB_ERROR_MALFORMED,
     "byte 0: i32: the packed run ends in the middle of a number"},
    {LISTS, "0a0bffffffffffffffffffff01", TFPB_ERROR_MALFORMED,
     "byte 0: i32: a varint is longer than 10 bytes"},
    {LISTS, "08010880", TFPB_ERROR_TRUNCATED, "byte 2: i32: a varint is cut off"},
    {MAPS, "120508031201ff", TFPB_ERROR_UTF8, "byte 4: by_s32[-2]: the string is not valid UTF-8"},
    {MAPS, "1a0408071205", TFPB_ERROR_TRUNCATED,
     "byte 4: by_u64[7]: the value runs past the end of its message"},
    {MAPS, "2203080110", TFPB_ERROR_TRUNCATED, "byte 4: by_flag[true]: a varint is cut off"},
};

START_TEST(errors_say_what_and_where) {
    ProtobufCBinaryData input = from_hex(faults[_i].input);
    tfpb_error error;
    ck_assert_ptr_null(tfpb_parse(arena, faults[_i].type, input.data, input.len, NULL, &error));
    ck_assert_str_eq(error.message, faults[_i].message);
    ck_assert_int_eq(error.code, faults[_i].code);
    ck_assert_ptr_nonnull(strstr(error.message, error.path));
    ck_assert_ptr_eq(strstr(error.message, tfpb_arena_printf(arena, "byte %d:", (int)error.offset)),
                     error.message);
    ck_assert_ptr_null(tfpb_parse(arena, faults[_i].type, input.data, input.len, NULL, NULL));
}
END_TEST

START_TEST(the_depth_limit_can_be_changed) {
    Kinds__Scalars *root = kinds__scalars__new(arena);
    Kinds__Scalars *m = root;
    for (int level = 0; level < 150; level++) {
        m = kinds__scalars__mut_child(arena, m);
    }
    const tfpb_type *type = &kinds__scalars__type;
    ProtobufCBinaryData wire =
        tfpb_serialize(arena, type, root, &(tfpb_serialize_options){.max_depth = 150}, NULL);
    tfpb_error error;
    ck_assert_ptr_null(kinds__scalars__parse(arena, wire.data, wire.len, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_DEPTH);
    ck_assert_mem_eq(error.path, "...child.child", 14);
    ck_assert_ptr_nonnull(strstr(error.message, "child: messages nest past the depth limit"));
    ck_assert_ptr_nonnull(tfpb_parse(arena, type, wire.data, wire.len,
                                     &(tfpb_parse_options){.max_depth = 150}, NULL));
}
END_TEST

START_TEST(bytes_are_copied_unless_aliased) {
    ProtobufCBinaryData input = from_hex("82010161");
    Kinds__Scalars *copied = kinds__scalars__parse(arena, input.data, input.len, NULL);
    Kinds__Scalars *aliased = tfpb_parse(arena, &kinds__scalars__type, input.data, input.len,
                                         &(tfpb_parse_options){.alias_bytes = true}, NULL);
    input.data[3] = 'b';
    ck_assert_int_eq(copied->data.data[0], 'a');
    ck_assert_ptr_eq(aliased->data.data, input.data + 3);
}
END_TEST

START_TEST(merging_bytes_is_all_or_nothing) {
    Kinds__Scalars *m = parse_hex(&kinds__scalars__type, "08013802");
    tfpb_error error;
    ck_assert(!kinds__scalars__merge_from_bytes(arena, m, "\x08\x09\x38", 3, &error));
    ck_assert_uint_eq(error.offset, 2);
    ck_assert_str_eq(canonical_hex(&kinds__scalars__type, m), "08013802");
    ck_assert(kinds__scalars__merge_from_bytes(arena, m, "\x08\x00", 2, &error));
    ck_assert_str_eq(canonical_hex(&kinds__scalars__type, m), "3802");
    ck_assert(!kinds__scalars__merge_from_bytes(arena, NULL, "", 0, &error));
}
END_TEST

START_TEST(bad_arguments_are_refused_before_reading) {
    tfpb_error error;
    ck_assert_ptr_null(kinds__scalars__parse(arena, "", TFPB_MAX_SIZE + 1, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_SIZE);
    ck_assert_ptr_null(kinds__scalars__parse(arena, NULL, 1, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_ARGUMENT);
    ck_assert_ptr_null(kinds__scalars__parse(NULL, "", 0, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_MEMORY);
    ck_assert_ptr_nonnull(kinds__scalars__parse(arena, NULL, 0, &error));
    ck_assert_int_eq(error.code, TFPB_OK);
}
END_TEST

/* Each length and position takes another path through the wide copy. */
START_TEST(a_special_byte_is_seen_anywhere_in_a_string) {
    for (size_t size = 1; size < 100; size++) {
        for (size_t position = 0; position < size; position++) {
            uint8_t input[128] = {0x7a, (uint8_t)size};
            memset(input + 2, 'a', size);
            input[2 + position] = 0x80;
            ck_assert(!kinds__scalars__parse(arena, input, size + 2, NULL));
            input[2 + position] = 0;
            Kinds__Scalars *m = kinds__scalars__parse(arena, input, size + 2, NULL);
            ck_assert(strlen(m->text) == size + 1 && m->text[position] == '\xc0');
            ProtobufCBinaryData output = kinds__scalars__serialize(arena, m, NULL);
            ck_assert(output.len == size + 2 && memcmp(output.data, input, output.len) == 0);
            m->text[position] = 'a';
            ck_assert(!kinds__scalars__serialize(arena, m, NULL).data);
        }
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("wire/parse");
    TCase *tests = add_case(suite, "parse");
    tcase_add_test(tests, the_depth_limit_can_be_changed);
    tcase_add_test(tests, bytes_are_copied_unless_aliased);
    tcase_add_test(tests, merging_bytes_is_all_or_nothing);
    tcase_add_test(tests, bad_arguments_are_refused_before_reading);
    tcase_add_test(tests, a_special_byte_is_seen_anywhere_in_a_string);
    tcase_add_loop_test(tests, errors_say_what_and_where, 0, LENGTH_OF(faults));
    return suite;
}
