/* Whole messages, as hand-built ones may be. */
#include <kinds/kinds.tfpb.h>
#include <tensorflow/core/framework/attr_value.tfpb.h>

#include "support/test.h"

static Kinds__Scalars *chain_of(int levels) {
    Kinds__Scalars *root = kinds__scalars__new(arena);
    for (Kinds__Scalars *m = root; levels-- > 0;) {
        m = kinds__scalars__mut_child(arena, m);
    }
    return root;
}

START_TEST(null_members_are_empty) {
    Kinds__Lists lists;
    kinds__lists__init(&lists);
    lists.text = (char *[]){NULL};
    lists.child = (Kinds__Scalars *[]){NULL};
    lists.n_text = lists.n_child = 1;
    const Kinds__Lists *parsed = parse_hex(&kinds__lists__type, "7a008a0100");
    ck_assert_str_eq(canonical_hex(&kinds__lists__type, &lists), "7a008a0100");
    ck_assert(kinds__lists__equal(&lists, parsed));
    ck_assert_uint_eq(kinds__lists__hash(&lists), kinds__lists__hash(parsed));
    ck_assert_ptr_nonnull(kinds__lists__clone(arena, &lists)->child[0]);
    ck_assert_str_eq(kinds__lists__get_text(&lists, 0), "");

    Kinds__Lists *copy = kinds__lists__heap_copy(NULL, &lists);
    ck_assert_uint_eq(kinds__lists__get_packed_size(copy), 5);
    kinds__lists__free_unpacked(copy, NULL);
}
END_TEST

START_TEST(merging_into_itself_doubles_the_lists) {
    Kinds__Lists *m = parse_hex(&kinds__lists__type, "0a01077a0161f80101");
    ck_assert(kinds__lists__merge(arena, m, m));
    ck_assert_str_eq(canonical_hex(&kinds__lists__type, m), "0a0207077a01617a0161f80101f80101");
}
END_TEST

START_TEST(a_parent_can_be_merged_into_its_child) {
    Kinds__Scalars *m = chain_of(1);
    m->i32 = 1;
    ck_assert(kinds__scalars__merge(arena, m->child, m));
    ck_assert_str_eq(canonical_hex(&kinds__scalars__type, m->child), "080182800100");
}
END_TEST

/* The deepest that a reader can make, and one more. */
START_TEST(every_walk_takes_what_a_reader_can_make) {
    const tfpb_type *type = &kinds__scalars__type;
    bool is_too_deep = _i == 1;
    Kinds__Scalars *m = chain_of(TFPB_MAX_DEPTH + _i);
    Kinds__Scalars *twin = chain_of(TFPB_MAX_DEPTH + _i);
    Kinds__Scalars *target = kinds__scalars__new(arena);
    tfpb_error errors[7];
    ck_assert(!tfpb_clone(arena, type, m, NULL, &errors[0]) == is_too_deep);
    ck_assert(!tfpb_merge(arena, type, target, m, NULL, &errors[1]) == is_too_deep);
    ck_assert(!tfpb_equal(type, m, twin, NULL, &errors[2]) == is_too_deep);
    ck_assert(!tfpb_hash(type, m, NULL, &errors[3]) == is_too_deep);
    ck_assert((tfpb_size(type, m, NULL, &errors[4]) == SIZE_MAX) == is_too_deep);
    ck_assert(!tfpb_unknown_discard(type, m, NULL, &errors[5]) == is_too_deep);
    Kinds__Scalars *copy = tfpb_heap_copy(NULL, type, m, NULL, &errors[6]);
    kinds__scalars__free_unpacked(copy, NULL);
    for (size_t i = 0; i < LENGTH_OF(errors); i++) {
        ck_assert_int_eq(errors[i].code, is_too_deep ? TFPB_ERROR_DEPTH : TFPB_OK);
    }
    ck_assert(kinds__scalars__has_child(target) != is_too_deep);
    ck_assert(kinds__scalars__equal(m, m));
    ck_assert_ptr_null(tfpb_clone(arena, type, m, &(tfpb_walk_options){.max_depth = 999}, NULL));
}
END_TEST

START_TEST(a_writer_stops_where_readers_do) {
    tfpb_error error;
    ck_assert_ptr_nonnull(kinds__scalars__serialize(arena, chain_of(100), &error).data);
    ck_assert_ptr_null(kinds__scalars__serialize(arena, chain_of(101), &error).data);
    ck_assert_int_eq(error.code, TFPB_ERROR_DEPTH);
}
END_TEST

START_TEST(a_wrong_argument_is_named) {
    tfpb_error error;
    void *lists = kinds__lists__new(arena);
    ck_assert_ptr_null(tfpb_clone(arena, &kinds__maps__type, lists, NULL, &error));
    ck_assert_str_eq(error.message, "expected a kinds.Maps, but got kinds.Lists");
    ck_assert(!tfpb_merge(arena, &kinds__lists__type, NULL, lists, NULL, &error));
    ck_assert_str_eq(error.message, "the kinds.Lists is NULL");
    ck_assert_uint_eq(tfpb_hash(NULL, lists, NULL, &error), 0);
    ck_assert_str_eq(error.message, "the type is NULL");
    ck_assert_ptr_null(tfpb_clone(NULL, &kinds__lists__type, lists, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_MEMORY);
    ck_assert_ptr_null(tfpb_heap_copy(NULL, &kinds__maps__type, lists, NULL, NULL));
    ck_assert(!kinds__lists__equal(lists, NULL));
    ck_assert(kinds__lists__equal(NULL, NULL));
}
END_TEST

START_TEST(stock_pack_keeps_an_empty_oneof_string) {
    Tensorflow__AttrValue *value = parse_hex(&tensorflow__attr_value__type, "4a00");
    uint8_t bytes[8];
    size_t size = tensorflow__attr_value__pack(tensorflow__attr_value__clone(arena, value), bytes);
    ck_assert_str_eq(to_hex((ProtobufCBinaryData){size, bytes}), "4a00");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("message/message");
    TCase *tests = add_case(suite, "messages");
    tcase_add_test(tests, null_members_are_empty);
    tcase_add_test(tests, merging_into_itself_doubles_the_lists);
    tcase_add_test(tests, a_parent_can_be_merged_into_its_child);
    tcase_add_test(tests, a_wrong_argument_is_named);
    tcase_add_test(tests, stock_pack_keeps_an_empty_oneof_string);
    tcase_add_test(tests, a_writer_stops_where_readers_do);
    tcase_add_loop_test(tests, every_walk_takes_what_a_reader_can_make, 0, 2);
    return suite;
}
