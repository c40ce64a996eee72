/* Map fields. Expected bytes are from `protoc --encode`, given the entries in canonical order. */
#include <kinds/kinds.tfpb.h>
#include <stdlib.h>

#include "support/random_message.h"
#include "support/test.h"

static const char maps_hex[] =
    "0a040a0010000a050a016110010a060a02610010020a060a02610110030a060a02c3a910041205080312016d120508"
    "021201701a0508011201781a0d08ffffffffffffffffff0112002204080010012204080110002a0d08ffffffffffff"
    "ffffff0112002a0408001200";

/* On both sides of the lengths at which a scan gives way to a table. */
static const int sizes[] = {1, 8, 9, 32, 33, 48, 64, 1000};

static const char *key_for(int number) {
    return tfpb_arena_printf(arena, "key%d", number);
}

static Kinds__Maps *numbered_map(int count, bool is_reversed) {
    Kinds__Maps *m = kinds__maps__new(arena);
    for (int i = 0; i < count; i++) {
        int number = is_reversed ? count - 1 - i : i;
        ck_assert(kinds__maps__put_by_text(arena, m, key_for(number), number));
    }
    return m;
}

START_TEST(canonical_order_for_every_kind_of_key) {
    Kinds__Maps *m = kinds__maps__new(arena);
    kinds__maps__put_by_text(arena, m, "\303\251", 4);
    kinds__maps__put_by_text(arena, m, "a\001", 3);
    *kinds__maps__mut_by_text(arena, m, tfpb_string_from_bytes(arena, "a", 2)) = 2;
    kinds__maps__put_by_text(arena, m, "a", 1);
    kinds__maps__mut_by_text(arena, m, NULL);
    kinds__maps__put_by_s32(arena, m, 1, "p");
    kinds__maps__put_by_s32(arena, m, -2, "m");
    kinds__maps__put_by_u64(arena, m, UINT64_MAX, NULL, 0);
    kinds__maps__put_by_u64(arena, m, 1, "x", 1);
    kinds__maps__put_by_flag(arena, m, true, KINDS__COLOR__NONE);
    kinds__maps__put_by_flag(arena, m, false, KINDS__COLOR__RED);
    kinds__maps__mut_by_i64(arena, m, 0);
    kinds__maps__put_by_i64(arena, m, -1, kinds__maps__default());
    ck_assert_str_eq(canonical_hex(&kinds__maps__type, m), maps_hex);

    size_t count;
    const void *const *sorted =
        tfpb_map_sorted(arena, m, tfpb_find_field(&kinds__maps__type, "by_s32"), &count);
    ck_assert_uint_eq(count, 2);
    ck_assert_int_eq(((const Kinds__Maps__ByS32Entry *)sorted[0])->key, -2);
}
END_TEST

START_TEST(getters_find_keys) {
    const Kinds__Maps *m = parse_hex(&kinds__maps__type, maps_hex);
    int32_t number = -1;
    ck_assert(!kinds__maps__get_by_text(m, "b", &number));
    ck_assert_int_eq(number, -1);
    ck_assert(kinds__maps__get_by_text(m, "a", &number));
    ck_assert_int_eq(number, 1);
    ck_assert_str_eq(kinds__maps__get_by_s32(m, -2), "m");
    ck_assert_ptr_null(kinds__maps__get_by_s32(m, 2));
    ck_assert_ptr_nonnull(kinds__maps__get_by_i64(m, -1));
    ck_assert(kinds__maps__contains_by_u64(m, UINT64_MAX));
    ck_assert(!kinds__maps__contains_by_u64(NULL, 1));
    ck_assert_uint_eq(kinds__maps__count_by_flag(m), 2);
    ck_assert_uint_eq(kinds__maps__count_by_flag(NULL), 0);
    ck_assert_ptr_null(kinds__maps__mut_by_i64(arena, NULL, 1));
    ck_assert_ptr_null(kinds__maps__lookup_by_s32(kinds__maps__index_by_text(arena, m), 1));
    ck_assert_ptr_null(kinds__maps__index_by_text(arena, NULL));
}
END_TEST

START_TEST(put_all_copies_one_map) {
    Kinds__Maps *m = kinds__maps__new(arena);
    const Kinds__Maps *source = parse_hex(&kinds__maps__type, maps_hex);
    kinds__maps__put_by_s32(arena, m, 1, "old");
    kinds__maps__put_by_s32(arena, m, 2, "q");
    ck_assert(kinds__maps__put_all_by_s32(arena, m, source));
    ck_assert(kinds__maps__put_all_by_s32(arena, m, m));
    ck_assert(!kinds__maps__put_all_by_s32(arena, m, NULL) && kinds__maps__forget_failures(m));
    ck_assert_str_eq(canonical_hex(&kinds__maps__type, m),
                     "1205080312016d1205080212017012050804120171");
}
END_TEST

START_TEST(order_does_not_matter) {
    Kinds__Maps *forwards = numbered_map(sizes[_i], false);
    Kinds__Maps *backwards = numbered_map(sizes[_i], true);
    ck_assert(kinds__maps__equal(forwards, backwards));
    ck_assert_uint_eq(kinds__maps__hash(forwards), kinds__maps__hash(backwards));
    Kinds__Maps *longer = numbered_map(sizes[_i] + 1, true);
    ck_assert(!kinds__maps__equal(forwards, longer) && !kinds__maps__equal(longer, forwards));
    kinds__maps__put_by_text(arena, backwards, "key0", -1);
    ck_assert_uint_eq(backwards->n_by_text, (size_t)sizes[_i]);
    ck_assert(!kinds__maps__equal(forwards, backwards));
    ck_assert_uint_ne(kinds__maps__hash(forwards), kinds__maps__hash(backwards));
}
END_TEST

/* Stock protobuf-c keeps both entries of a repeated key. */
START_TEST(the_last_entry_wins_everywhere) {
    size_t count = (size_t)sizes[_i];
    Kinds__Maps *expected = numbered_map(sizes[_i], false);
    ProtobufCBinaryData wire = kinds__maps__serialize(arena, expected, NULL);
    ProtobufCBinaryData both =
        from_hex(tfpb_arena_printf(arena, "%s0a080a046b6579301063", to_hex(wire)));
    Kinds__Maps *m = kinds__maps__unpack(tfpb_arena_allocator(arena), both.len, both.data);
    kinds__maps__put_by_text(arena, expected, "key0", 99);

    ck_assert_uint_eq(m->n_by_text, count + 1);
    ck_assert_uint_eq(kinds__maps__count_by_text(m), count + 1);
    ck_assert_uint_eq(kinds__maps__parse(arena, both.data, both.len, NULL)->n_by_text, count);
    ck_assert_int_eq(
        kinds__maps__lookup_by_text(kinds__maps__index_by_text(arena, m), "key0")->value, 99);
    ck_assert(kinds__maps__equal(m, expected) && kinds__maps__equal(expected, m));
    ck_assert_uint_eq(kinds__maps__hash(m), kinds__maps__hash(expected));
    ck_assert_str_eq(canonical_hex(&kinds__maps__type, m),
                     canonical_hex(&kinds__maps__type, expected));

    Kinds__Maps *twin = kinds__maps__clone(arena, m);
    twin->by_text[0]->value = 5;
    ck_assert(kinds__maps__equal(m, twin));
    ck_assert_int_eq(*kinds__maps__mut_by_text(arena, twin, "key0"), 99);
    ck_assert(kinds__maps__remove_by_text(arena, m, "key0"));
    ck_assert(!kinds__maps__contains_by_text(m, "key0"));
}
END_TEST

static int by_falling_value(const void *left, const void *right) {
    return (*(Kinds__Maps__ByTextEntry *const *)right)->value -
           (*(Kinds__Maps__ByTextEntry *const *)left)->value;
}

START_TEST(accessors_see_changes_by_hand) {
    Kinds__Maps *m = numbered_map(100, false);
    qsort(m->by_text, 99, sizeof(void *), by_falling_value);
    ck_assert_int_eq(*kinds__maps__mut_by_text(arena, m, "key3"), 3);
    m->n_by_text = 10;
    ck_assert_int_eq(*kinds__maps__mut_by_text(arena, m, "key90"), 90);
    ck_assert_int_eq(*kinds__maps__mut_by_text(arena, m, "key3"), 0);
    ck_assert_uint_eq(m->n_by_text, 11);
}
END_TEST

START_TEST(a_parsed_key_may_be_renamed_by_hand) {
    ProtobufCBinaryData wire = kinds__maps__serialize(arena, numbered_map(sizes[_i], false), NULL);
    Kinds__Maps *m = kinds__maps__parse(arena, wire.data, wire.len, NULL);
    m->by_text[0]->key = "renamed";
    m->by_text[0]->value = 7;
    ck_assert_int_eq(*kinds__maps__mut_by_text(arena, m, "renamed"), 7);
    ck_assert(kinds__maps__remove_by_text(arena, m, "renamed"));
    ck_assert_uint_eq(m->n_by_text, (size_t)sizes[_i] - 1);
}
END_TEST

/* One index serves while the map grows from nothing and shrinks again, and is sorted meanwhile. */
START_TEST(an_index_follows_its_own_changes) {
    Kinds__Maps *m = kinds__maps__new(arena);
    tfpb_map_index *index = kinds__maps__index_by_text(arena, m);
    int count = 20 * sizes[_i];
    bool agrees = true;
    for (int i = 0; i < count; i++) {
        agrees = agrees && kinds__maps__indexed_put_by_text(arena, m, index, key_for(i), i);
    }
    qsort(m->by_text, 20, sizeof(void *), by_falling_value);
    for (int i = 0; i < count; i++) {
        agrees = agrees && kinds__maps__lookup_by_text(index, key_for(i))->value == i &&
                 kinds__maps__indexed_remove_by_text(m, index, key_for(i)) &&
                 !kinds__maps__lookup_by_text(index, key_for(i));
    }
    ck_assert(agrees && m->n_by_text == 0);
    Kinds__Maps *other = kinds__maps__new(arena);
    ck_assert(kinds__maps__indexed_put_by_text(arena, other, index, "a", 1) &&
              kinds__maps__indexed_put_by_text(arena, other, NULL, "a", 2));
    ck_assert(other->n_by_text == 1 && !kinds__maps__lookup_by_text(index, "a"));
}
END_TEST

START_TEST(an_index_notices_plain_accessors) {
    Kinds__Maps *m = kinds__maps__new(arena);
    for (int i = 0; i < 5 + sizes[_i]; i++) {
        kinds__maps__put_by_text(arena, m, key_for(i), i);
    }
    tfpb_map_index *index = kinds__maps__index_by_text(arena, m);
    ck_assert(kinds__maps__remove_by_text(arena, m, key_for(2)) &&
              kinds__maps__put_by_text(arena, m, "new", 7));
    ck_assert(kinds__maps__lookup_by_text(index, "new") &&
              !kinds__maps__lookup_by_text(index, key_for(2)));
    ck_assert_int_eq(*kinds__maps__indexed_mut_by_text(arena, m, index, "new"), 7);
}
END_TEST

/* An array indexed by key is the reference. */
START_TEST(random_changes_agree_with_an_array) {
    int key_count = sizes[_i] * 2;
    int32_t *reference = calloc((size_t)key_count, sizeof *reference);
    Kinds__Maps *m = kinds__maps__new(arena);
    generator dice = {.state = 1};
    for (int32_t step = 1; step <= 5000; step++) {
        int key = (int)random_below(&dice, (size_t)key_count);
        size_t action = random_below(&dice, 16);
        if (action < 7) {
            bool was_there = kinds__maps__remove_by_text(action ? arena : NULL, m, key_for(key));
            ck_assert(was_there == (reference[key] != 0));
            reference[key] = 0;
        } else {
            int32_t *value = kinds__maps__mut_by_text(arena, m, key_for(key));
            ck_assert_int_eq(*value, reference[key]);
            *value = reference[key] = step;
        }
    }
    size_t count = 0;
    for (int key = 0; key < key_count; key++) {
        int32_t value = 0;
        count += kinds__maps__get_by_text(m, key_for(key), &value);
        ck_assert_int_eq(value, reference[key]);
    }
    ck_assert_uint_eq(m->n_by_text, count);
    free(reference);
}
END_TEST

/* Comparing a pair twice at each level would take 2^45 steps. */
START_TEST(nested_maps_in_other_orders_compare_once) {
    Kinds__Maps *roots[2];
    for (int side = 0; side < 2; side++) {
        Kinds__Maps *m = roots[side] = kinds__maps__new(arena);
        for (int level = 0; level < 45; level++) {
            Kinds__Maps *inner = kinds__maps__mut_by_i64(arena, m, 0);
            kinds__maps__mut_by_i64(arena, m, 1 + side);
            kinds__maps__mut_by_i64(arena, m, 2 - side);
            m = inner;
        }
    }
    ck_assert(kinds__maps__equal(roots[0], roots[1]));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("message/map");
    TCase *tests = add_case(suite, "maps");
    tcase_add_test(tests, canonical_order_for_every_kind_of_key);
    tcase_add_test(tests, getters_find_keys);
    tcase_add_test(tests, put_all_copies_one_map);
    tcase_add_test(tests, accessors_see_changes_by_hand);
    tcase_add_test(tests, nested_maps_in_other_orders_compare_once);
    tcase_add_loop_test(tests, order_does_not_matter, 0, LENGTH_OF(sizes));
    tcase_add_loop_test(tests, the_last_entry_wins_everywhere, 0, LENGTH_OF(sizes));
    tcase_add_loop_test(tests, a_parsed_key_may_be_renamed_by_hand, 0, LENGTH_OF(sizes));
    tcase_add_loop_test(tests, random_changes_agree_with_an_array, 0, LENGTH_OF(sizes));
    tcase_add_loop_test(tests, an_index_follows_its_own_changes, 0, LENGTH_OF(sizes));
    tcase_add_loop_test(tests, an_index_notices_plain_accessors, 0, LENGTH_OF(sizes));
    return suite;
}
