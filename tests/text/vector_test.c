/* Base64, and the vector code against its portable twins. */
#include <stdlib.h>

#include "text/base64.h"
#include "text/lanes.h"

#include "support/random_message.h"
#include "support/test.h"

static generator dice = {.state = 64};

START_TEST(base64_is_that_of_rfc_4648) {
    static const char *const texts[] = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                        "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t size = 0; size < LENGTH_OF(texts); size++) {
        char text[16];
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
    return is_alike;
}

START_TEST(base64_twins_agree) {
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

START_TEST(lane_twins_agree) {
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

Suite *test_suite(void) {
    Suite *suite = suite_create("vector");
    TCase *tests = add_case(suite, "vector");
    tcase_add_test(tests, base64_is_that_of_rfc_4648);
    tcase_add_test(tests, bad_base64_is_refused);
    tcase_add_test(tests, base64_twins_agree);
    tcase_add_test(tests, lane_twins_agree);
    return suite;
}
