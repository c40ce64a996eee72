/* Long text is checked a block at a time, and keys are sorted by their first bytes. */
#include <tensorflow/core/framework/node_def.tfpb.h>

#include "core/utf8.h"

#include "support/bytes.h"
#include "support/random_message.h"
#include "support/test.h"

static generator dice = {.state = 8};

static size_t valid_length_by_character(const uint8_t *text, size_t size) {
    size_t valid = 0;
    for (size_t length;
         valid < size && (length = tfpb_utf8_character_length(text + valid, size - valid));) {
        valid += length;
    }
    return valid;
}

START_TEST(blocks_agree_with_characters) {
    static const char *const characters[] = {"a",      "\u00e9",     "\u0800",
                                             "\ud7ff", "\U00010000", "\U0010ffff"};
    static const uint8_t edges[] = {0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0,
                                    0xc1, 0xc2, 0xe0, 0xed, 0xf0, 0xf4, 0xf5};
    for (int round = 0; round < 100000; round++) {
        uint8_t text[80];
        size_t size = 1 + random_below(&dice, 70);
        for (char *end = (char *)text; end < (char *)text + size;) {
            end = copy_text(end, characters[random_below(&dice, LENGTH_OF(characters))]);
        }
        size_t place = random_below(&dice, 2 * size);
        text[place < size ? place : size] = edges[random_below(&dice, LENGTH_OF(edges))];
        if (tfpb_utf8_valid_length(text, size) != valid_length_by_character(text, size)) {
            ck_abort_msg("%s", to_hex((ProtobufCBinaryData){size, text}));
        }
    }
}
END_TEST

START_TEST(keys_sort_by_the_bytes_that_they_stand_for) {
    static const char *const pieces[] = {"", "\xc0\x80", "\x01", "a", "abcdefgh", "\u00e9"};
    const char *shared = pieces[_i];
    Tensorflow__NodeDef *node = tensorflow__node_def__new(arena);
    for (int i = 0; i < 200; i++) {
        const char *key = shared;
        for (int j = 0; j < 4; j++) {
            key = tfpb_arena_printf(arena, "%s%s", key,
                                    pieces[random_below(&dice, LENGTH_OF(pieces))]);
        }
        tensorflow__node_def__mut_attr(arena, node, key);
    }
    size_t count;
    const void *const *sorted =
        tfpb_map_sorted(arena, node, tfpb_find_field(&tensorflow__node_def__type, "attr"), &count);
    ck_assert_uint_eq(count, node->n_attr);
    for (size_t i = 1; i < count; i++) {
        ProtobufCBinaryData a = tfpb_string_to_bytes(
            arena, ((const Tensorflow__NodeDef__AttrEntry *)sorted[i - 1])->key);
        ProtobufCBinaryData b =
            tfpb_string_to_bytes(arena, ((const Tensorflow__NodeDef__AttrEntry *)sorted[i])->key);
        int order = memcmp(a.data, b.data, a.len < b.len ? a.len : b.len);
        ck_assert(order < 0 || (order == 0 && a.len < b.len));
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("utf8");
    TCase *tests = add_case(suite, "utf8");
    tcase_add_test(tests, blocks_agree_with_characters);
    tcase_add_loop_test(tests, keys_sort_by_the_bytes_that_they_stand_for, 0, 6);
    return suite;
}
