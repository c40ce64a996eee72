/* Repeated fields. Expected bytes are from `protoc --encode`. */
#include <kinds/kinds.tfpb.h>

#include "support/test.h"

static const char lists_hex[] =
    "0a0cffffffffffffffffff01ac02120201021a04feffffff22068080808080202a0281013a05ffffffff0f62080000"
    "00000000e03f6a0201007202e8077a01617a00820101008a010208018a010090010190018001";

START_TEST(adders_store_every_kind) {
    Kinds__Lists *m = kinds__lists__new(arena);
    kinds__lists__add_i32(arena, m, 300);
    kinds__lists__insert_i32(arena, m, 0, -1);
    kinds__lists__add_many_s32(arena, m, (const int32_t[]){-1, 1}, 2);
    kinds__lists__add_sf32(arena, m, -2);
    kinds__lists__add_i64(arena, m, 0);
    kinds__lists__set_i64(m, 0, INT64_C(1) << 40);
    kinds__lists__add_s64(arena, m, -65);
    kinds__lists__add_u32(arena, m, UINT32_MAX);
    kinds__lists__add_double(arena, m, 0.5);
    kinds__lists__add_many_flag(arena, m, (const protobuf_c_boolean[]){7, 0}, 2);
    kinds__lists__add_color(arena, m, KINDS__COLOR__FAR);
    kinds__lists__add_many_text(arena, m, (const char *[]){"a", NULL}, 2);
    kinds__lists__add_data(arena, m, "", 1);
    kinds__lists__add_child(arena, m);
    kinds__lists__insert_child(arena, m, 0)->i32 = 1;
    kinds__lists__add_many_unpacked(arena, m, (const int64_t[]){-1, 64}, 2);
    ck_assert_str_eq(canonical_hex(&kinds__lists__type, m), lists_hex);
    ck_assert_uint_eq(kinds__lists__size(m), strlen(lists_hex) / 2);

    const Kinds__Lists *parsed = parse_hex(&kinds__lists__type, lists_hex);
    ck_assert(kinds__lists__equal(m, parsed));
    ck_assert_uint_eq(kinds__lists__hash(m), kinds__lists__hash(parsed));
    m->flag[1] = 2;
    ck_assert(!kinds__lists__equal(m, parsed));
}
END_TEST

START_TEST(getters_read_elements) {
    Kinds__Lists *m = parse_hex(&kinds__lists__type, lists_hex);
    int32_t number = 0;
    ProtobufCBinaryData bytes;
    ck_assert(kinds__lists__get_i32(m, 1, &number));
    ck_assert_int_eq(number, 300);
    ck_assert(kinds__lists__get_data(m, 0, &bytes));
    ck_assert_str_eq(to_hex(bytes), "00");
    ck_assert_str_eq(kinds__lists__get_text(m, 0), "a");
    ck_assert_int_eq(kinds__lists__get_child(m, 0)->i32, 1);
    ck_assert_ptr_eq(kinds__lists__mut_child(arena, m, 1), m->child[1]);
    ck_assert_uint_eq(kinds__lists__count_unpacked(m), 2);
}
END_TEST

START_TEST(bad_indices_fail_and_change_nothing) {
    Kinds__Lists *m = parse_hex(&kinds__lists__type, lists_hex);
    int32_t number = 9;
    ck_assert(!kinds__lists__get_i32(m, 2, &number));
    ck_assert_int_eq(number, 9);
    ck_assert_ptr_null(kinds__lists__get_text(m, SIZE_MAX));
    ck_assert_ptr_null(kinds__lists__mut_child(arena, m, 2));
    ck_assert_ptr_null(kinds__lists__insert_child(arena, m, 3));
    ck_assert(!kinds__lists__set_i32(m, 2, 0));
    ck_assert(!kinds__lists__insert_text(arena, m, 3, "x"));
    ck_assert(!kinds__lists__remove_i32(m, 2));
    ck_assert(!kinds__lists__add_many_i32(arena, m, NULL, 1));
    ck_assert(!kinds__lists__add_many_child(arena, m, (Kinds__Scalars *[]){m->child[0], NULL}, 2));
    ck_assert(!kinds__lists__add_i32(arena, NULL, 1));
    ck_assert(!kinds__lists__reserve_i32(NULL, m, 10));
    ck_assert_ptr_null(kinds__lists__take_i32(NULL, NULL));
    ck_assert(kinds__lists__add_many_i32(arena, m, NULL, 0));
    ck_assert(kinds__lists__forget_failures(m));
    ck_assert_str_eq(canonical_hex(&kinds__lists__type, m), lists_hex);
}
END_TEST

START_TEST(remove_take_and_clear) {
    Kinds__Lists *m = parse_hex(&kinds__lists__type, "0a03010203");
    ck_assert(kinds__lists__remove_i32(m, 1));
    size_t count;
    const int32_t *taken = kinds__lists__take_i32(m, &count);
    kinds__lists__add_i32(arena, m, 9);
    ck_assert_uint_eq(count, 2);
    ck_assert_mem_eq(taken, ((int32_t[]){1, 3}), 2 * sizeof *taken);
    kinds__lists__clear_i32(m);
    ck_assert_uint_eq(kinds__lists__count_i32(m), 0);
}
END_TEST

START_TEST(a_reserved_array_stays_put) {
    Kinds__Lists *m = kinds__lists__new(arena);
    ck_assert(kinds__lists__reserve_i32(arena, m, 100));
    const int32_t *array = m->i32;
    for (int i = 0; i < 100; i++) {
        ck_assert(kinds__lists__add_i32(arena, m, i));
    }
    ck_assert_ptr_eq(m->i32, array);
    ck_assert(!kinds__lists__reserve_i32(arena, m, SIZE_MAX / 2));
    ck_assert_int_eq(m->i32[99], 99);
}
END_TEST

/* The old arrays are still in the arena, so its size bounds the copying that was done. */
START_TEST(appends_to_a_stock_message_are_amortized) {
    enum {
        COUNT = 100000
    };
    Kinds__Lists *stock = kinds__lists__unpack(NULL, 4, (const uint8_t *)"\x0a\x02\x07\x08");
    Kinds__Lists m = *stock;
    for (int i = 0; i < COUNT; i++) {
        kinds__lists__add_i32(arena, &m, i);
        kinds__lists__add_s32(arena, &m, -i);
    }
    ck_assert_uint_eq(m.n_i32, COUNT + 2);
    ck_assert_int_eq(m.i32[1], 8);
    ck_assert_int_eq(m.i32[COUNT + 1], COUNT - 1);
    ck_assert_uint_lt(tfpb_arena_used(arena), sizeof(int32_t) * COUNT * 2 * 4);
    kinds__lists__free_unpacked(stock, NULL);
}
END_TEST

START_TEST(copied_structs_do_not_share_spare_room) {
    Kinds__Lists *first = kinds__lists__new(arena);
    for (int i = 0; i < 20; i++) {
        kinds__lists__add_i32(arena, first, i);
    }
    Kinds__Lists second = *first;
    kinds__lists__add_i32(arena, first, 100);
    kinds__lists__add_i32(arena, &second, 200);
    ck_assert_int_eq(first->i32[20], 100);
    ck_assert_int_eq(second.i32[20], 200);

    int32_t own[1] = {5};
    first->i32 = own;
    first->n_i32 = 1;
    kinds__lists__add_i32(arena, first, 6);
    ck_assert_ptr_ne(first->i32, own);
    ck_assert_str_eq(canonical_hex(&kinds__lists__type, first), "0a020506");
}
END_TEST

START_TEST(a_list_can_be_appended_to_itself) {
    Kinds__Lists *m = kinds__lists__new(arena);
    kinds__lists__add_child(arena, m)->i32 = 1;
    ck_assert(kinds__lists__add_many_child(arena, m, m->child, 1));
    ck_assert(kinds__lists__add_copy_child(arena, m, m->child[0]));
    m->child[0]->i32 = 2;
    ck_assert_str_eq(canonical_hex(&kinds__lists__type, m), "8a010208028a010208018a01020801");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("message/list");
    TCase *tests = add_case(suite, "lists");
    tcase_add_test(tests, adders_store_every_kind);
    tcase_add_test(tests, getters_read_elements);
    tcase_add_test(tests, bad_indices_fail_and_change_nothing);
    tcase_add_test(tests, remove_take_and_clear);
    tcase_add_test(tests, a_reserved_array_stays_put);
    tcase_add_test(tests, appends_to_a_stock_message_are_amortized);
    tcase_add_test(tests, copied_structs_do_not_share_spare_room);
    tcase_add_test(tests, a_list_can_be_appended_to_itself);
    return suite;
}
