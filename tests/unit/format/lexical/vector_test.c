/* Base64, and the vector code against the portable code and at every alignment. */
#include <stdlib.h>

#include "format/lexical/escape.h"

#include "support/random_message.h"
#include "unit/format/formats.h"

static generator dice = {.state = 64};

START_TEST(base64_is_that_of_rfc_4648) {
    static const char *const texts[] = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                        "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t size = 0; size < LENGTH_OF(texts); size++) {
        char text[48];
        uint8_t bytes[16];
        *tfpb_base64_encode(text, (const uint8_t *)"foobar", size) = '\0';
        ck_assert_str_eq(text, texts[size]);
        ck_assert_uint_eq(tfpb_base64_decode(bytes, text, strlen(text)), size);
        ck_assert_uint_eq(tfpb_base64_decode(bytes, text, strcspn(text, "=")), size);
        ck_assert_mem_eq(bytes, "foobar", size);
    }
}
END_TEST

START_TEST(bad_base64_is_refused) {
    static const char *const texts[] = {
        "Z", "Z===", "====", "Zg=", "Zg==Zg==", "Zm9v=", "Zm 9", "Zm\xc3\xa9"};
    for (size_t i = 0; i < LENGTH_OF(texts); i++) {
        uint8_t bytes[16];
        ck_assert_uint_eq(tfpb_base64_decode(bytes, texts[i], strlen(texts[i])), SIZE_MAX);
    }
}
END_TEST

/* In a block of the exact size, for the sanitizer. */
static bool decodes_alike(const char *text, size_t length) {
    uint8_t expected[256];
    size_t size = tfpb_base64_decode_portable(expected, text, length);
    uint8_t *bytes = malloc(tfpb_base64_room(length));
    bool is_alike = tfpb_base64_decode(bytes, text, length) == size &&
                    (size == SIZE_MAX || memcmp(bytes, expected, size) == 0);
    free(bytes);
    char window[32];
    if (length < sizeof window && !memchr(text, '-', length) && !memchr(text, '_', length)) {
        uint8_t short_bytes[sizeof window];
        memcpy(memset(window, 'A', sizeof window), text, length);
        is_alike &= tfpb_base64_decode_short(short_bytes, window, length) == size &&
                    (size == SIZE_MAX || memcmp(short_bytes, expected, size) == 0);
    }
    return is_alike;
}

START_TEST(vector_base64_is_that_of_the_portable_code) {
    for (size_t size = 1; size < 160; size++) {
        uint8_t *data = malloc(size);
        for (size_t i = 0; i < size; i++) {
            data[i] = (uint8_t)random_bits(&dice);
        }
        char expected[256] = "";
        char text[256] = "";
        *tfpb_base64_encode_portable(expected, data, size) = '\0';
        size_t length = (size_t)(tfpb_base64_encode(text, data, size) - text);
        text[length] = '\0';
        free(data);
        ck_assert_str_eq(text, expected);
        bool is_alike = decodes_alike(text, length);
        size_t place = random_below(&dice, length);
        for (int c = 0; c <= UINT8_MAX; c++) {
            text[place] = (char)c;
            is_alike &= decodes_alike(text, length);
        }
        ck_assert(is_alike);
    }
}
END_TEST

START_TEST(lane_bits_are_the_top_bits) {
    for (int round = 0; round < 1000; round++) {
        tfpb_lanes flags;
        unsigned expected = 0;
        for (int i = 0; i < TFPB_LANES; i++) {
            flags[i] = (signed char)random_bits(&dice);
            expected |= (unsigned)(flags[i] < 0) << i;
        }
        ck_assert(tfpb_lane_bits(&flags) == expected &&
                  tfpb_lane_bits_portable(&flags) == expected);
    }
}
END_TEST

/* In a block of the exact size, for the sanitizer. */
START_TEST(a_special_byte_is_found_at_any_place_in_any_length) {
    for (size_t size = 1; size < 150; size++) {
        char *text = memset(malloc(size), 'a', size);
        char out[150 + TFPB_LANES];
        text[random_below(&dice, size)] = 'b';
        bool is_right =
            tfpb_copy_plain(out, text, size, TFPB_AS_TEXT) && memcmp(out, text, size) == 0;
        for (size_t place = 0; place < size; place++) {
            uint8_t c = (uint8_t)random_bits(&dice);
            text[place] = (char)c;
            bool is_plain = c >= ' ' && c <= '~' && !strchr("\"'\\", c);
            is_right &= tfpb_copy_plain(out, text, size, TFPB_AS_TEXT) == is_plain;
            text[place] = 'a';
        }
        free(text);
        ck_assert_msg(is_right, "in %u bytes", (unsigned)size);
    }
}
END_TEST

static const char *repeat(const char *text, int count) {
    return count ? tfpb_arena_printf(arena, "%s%s", text, repeat(text, count - 1)) : "";
}

START_TEST(a_run_of_one_byte_is_escaped_as_the_byte_is) {
    uint8_t run[35];
    for (int byte = 0; byte <= UINT8_MAX; byte++) {
        Kinds__Scalars message = KINDS__SCALARS__INIT;
        message.data = (ProtobufCBinaryData){1, memset(run, byte, sizeof run)};
        char *single = kinds__scalars__to_text(arena, &message, NULL) + strlen("data: \"");
        *strrchr(single, '"') = '\0';
        message.data.len = sizeof run;
        ck_assert_str_eq(kinds__scalars__to_text(arena, &message, NULL),
                         tfpb_arena_printf(arena, "data: \"%s\"\n", repeat(single, sizeof run)));
    }
}
END_TEST

static const struct {
    const char *stored;
    const char *json;
} characters[] = {
    {"a", "a"},
    {"é", "é"},
    {"€", "€"},
    {"\"", "\\\""},
    {"\\", "\\\\"},
    {"\x1f", "\\u001f"},
    {"\x7f", "\\u007f"},
    {"\xc0\x80", "\\u0000"},
    {"\xc2\x9b", "\\u009b"},
    {"\xe2\x80\xa8", "\\u2028"},
};

START_TEST(json_finds_an_escape_anywhere_in_other_scripts) {
    for (int count = 0; count < 17 * 3; count++) {
        const char *before = repeat("字", count / 3);
        const char *after = repeat("字", count % 3 * 3);
        const char *stored =
            tfpb_arena_printf(arena, "%s%s%s", before, characters[_i].stored, after);
        const char *quoted =
            tfpb_arena_printf(arena, "\"%s%s%s\"", before, characters[_i].json, after);
        ck_assert_str_eq(tfpb_json_quote(arena, stored), quoted);
        const Kinds__Scalars *message =
            read_as(JSON_FORMAT, SCALARS, tfpb_arena_printf(arena, "{\"text\":%s}", quoted));
        ck_assert_str_eq(message->text, stored);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("vector");
    TCase *tests = add_case(suite, "vector");
    tcase_add_test(tests, base64_is_that_of_rfc_4648);
    tcase_add_test(tests, bad_base64_is_refused);
    tcase_add_test(tests, vector_base64_is_that_of_the_portable_code);
    tcase_add_test(tests, lane_bits_are_the_top_bits);
    tcase_add_test(tests, a_special_byte_is_found_at_any_place_in_any_length);
    tcase_add_test(tests, a_run_of_one_byte_is_escaped_as_the_byte_is);
    tcase_add_loop_test(tests, json_finds_an_escape_anywhere_in_other_scripts, 0,
                        LENGTH_OF(characters));
    return suite;
}
