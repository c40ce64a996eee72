/* The order of a map's entries, against memcmp on the bytes that their keys stand for. */
#include "format/lexical/stack.h"

#include "support/random_message.h"
#include "unit/format/formats.h"

enum {
    MOST_ENTRIES = 70
};

static generator dice = {.state = 15};

/* Keys often tie in their first bytes, and now and then in all. */
static char *random_key(bool may_be_odd) {
    static const char *const pieces[] = {
        "a", "b",        "\x01", "image/object/",
        "é", "\xc0\x80", "\xc0", "\xff\xff\xff\xff\xff\xff\xff\xff"};
    char *key = tfpb_arena_printf(arena, "%s", "");
    for (size_t left = random_below(&dice, 9); left > 0; left--) {
        size_t piece = random_below(&dice, may_be_odd ? LENGTH_OF(pieces) : 5);
        key = tfpb_arena_printf(arena, "%s%s", key, pieces[piece]);
    }
    return key;
}

static int compare_keys(const Kinds__Maps__ByTextEntry *left,
                        const Kinds__Maps__ByTextEntry *right) {
    ProtobufCBinaryData a = tfpb_string_to_bytes(arena, left->key);
    ProtobufCBinaryData b = tfpb_string_to_bytes(arena, right->key);
    int order = memcmp(a.data, b.data, a.len < b.len ? a.len : b.len);
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

START_TEST(keys_rise_and_the_last_of_equal_ones_stays) {
    for (int round = 0; round < 8; round++) {
        Kinds__Maps__ByTextEntry entries[MOST_ENTRIES];
        Kinds__Maps__ByTextEntry *slots[MOST_ENTRIES];
        Kinds__Maps message = KINDS__MAPS__INIT;
        message.by_text = slots;
        message.n_by_text = (size_t)_i;
        for (int i = 0; i < _i; i++) {
            entries[i] = (Kinds__Maps__ByTextEntry)KINDS__MAPS__BY_TEXT_ENTRY__INIT;
            slots[i] = &entries[i];
            entries[i].key = random_key(round % 4 == 0);
            if (round % 2) {
                entries[i].key = tfpb_arena_printf(arena, "%s%d", entries[i].key, i);
            }
        }
        tfpb_stack stack = {.scratch = arena};
        size_t count;
        const Kinds__Maps__ByTextEntry *const *sorted =
            (const void *)tfpb_stack_push_sorted(&stack, &message, &MAPS->fields[0], &count);
        bool is_right = true;
        for (size_t i = 1; i < count; i++) {
            is_right &= compare_keys(sorted[i - 1], sorted[i]) < 0;
        }
        for (int i = 0; i < _i; i++) {
            size_t place = 0;
            while (place < count && strcmp(sorted[place]->key, entries[i].key) != 0) {
                place++;
            }
            is_right &= place < count && sorted[place] >= &entries[i];
        }
        ck_assert(is_right);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("sort");
    TCase *tests = add_case(suite, "sort");
    tcase_add_loop_test(tests, keys_rise_and_the_last_of_equal_ones_stays, 1, MOST_ENTRIES);
    return suite;
}
