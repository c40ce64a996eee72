/* Numbers against libc, in the environment's locale. TFPB_ROUNDS sets how many are tried. */
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>

#include "format/lexical/number.h"

#include "support/random_message.h"
#include "support/test.h"

static generator dice = {.state = 4};

static void use_the_environments_locale(void) {
    setlocale(LC_ALL, "");
}

static void replace_point(char *text, char from, char to) {
    char *point = strchr(text, from);
    if (point) {
        *point = to;
    }
}

static long rounds(void) {
    const char *setting = getenv("TFPB_ROUNDS");
    return setting ? strtol(setting, NULL, 10) : 20000;
}

/* What protoc does with glibc, whose strtof reports a subnormal result as an error. */
static void print_by_libc(char *text, size_t size, double value, bool is_float) {
    snprintf(text, size, "%.*g", is_float ? 6 : 15, value);
    if (is_float ? strtof(text, NULL) != (float)value || fpclassify((float)value) == FP_SUBNORMAL
                 : strtod(text, NULL) != value) {
        snprintf(text, size, "%.*g", is_float ? 9 : 17, value);
    }
    replace_point(text, *localeconv()->decimal_point, '.');
}

static double read_decimal(const char *text) {
    tfpb_decimal decimal;
    const char *end = text + strlen(text);
    double value =
        tfpb_get_decimal(text, end, &decimal) == end ? tfpb_decimal_to_double(&decimal) : -1;
    char local[1100];
    snprintf(local, sizeof local, "%s", text);
    replace_point(local, '.', *localeconv()->decimal_point);
    if (value != strtod(local, NULL)) {
        ck_abort_msg("%s was read as %a", text, value);
    }
    return value;
}

static void check_real(double value, bool is_float) {
    if (!isfinite(value)) {
        return;
    }
    char expected[TFPB_NUMBER_ROOM];
    char text[TFPB_NUMBER_ROOM];
    print_by_libc(expected, sizeof expected, value, is_float);
    *tfpb_put_real(text, value, is_float) = '\0';
    double read = read_decimal(text + (text[0] == '-'));
    if (strcmp(text, expected) != 0 ||
        (is_float ? (float)read != fabsf((float)value) : read != fabs(value))) {
        ck_abort_msg("%a was written as %s, not %s", value, text, expected);
    }
}

static void check_with_neighbours(double value) {
    float narrow = (float)value;
    check_real(value, false);
    check_real(nextafter(value, 0), false);
    check_real(nextafter(value, INFINITY), false);
    check_real(narrow, true);
    check_real(nextafterf(narrow, 0), true);
    check_real(nextafterf(narrow, INFINITY), true);
}

START_TEST(powers_print_as_libc_prints_them) {
#ifndef __MINGW32__ /* whose strtod rounds some numbers just below a power of two up to it */
    for (int exponent = -1074; exponent < 1024; exponent++) {
        check_with_neighbours(ldexp(1, exponent));
    }
#endif
    for (int exponent = -323; exponent < 309; exponent++) {
        check_with_neighbours(-pow(10, exponent));
    }
}
END_TEST

START_TEST(random_reals_print_as_libc_prints_them) {
    for (long i = rounds(); i > 0; i--) {
        uint64_t bits = random_bits(&dice);
        tfpb_value wide = tfpb_uint64_value(bits);
        tfpb_value narrow = tfpb_uint32_value((uint32_t)bits);
        check_real(wide.float64, false);
        check_real(narrow.float32, true);
        /* Few bits give ties, and few digits give the short form. */
        double few = (double)(bits >> random_below(&dice, 64));
        int exponent =
            i % 4 < 2 ? (int)random_below(&dice, 60) - 45 : (int)random_below(&dice, 600) - 320;
        check_with_neighbours(i % 2 ? ldexp(few, exponent) : few * pow(10, exponent));
    }
}
END_TEST

START_TEST(random_decimals_read_as_libc_reads_them) {
    for (long i = rounds(); i > 0; i--) {
        char text[80];
        snprintf(text, sizeof text, "%" PRIu64 ".%0*" PRIu64 "e%d", random_number(&dice),
                 (int)random_below(&dice, 12), random_number(&dice),
                 (int)random_below(&dice, 70) - 35);
        read_decimal(text);
        snprintf(text, sizeof text, "%" PRIu64 "e%d", random_number(&dice),
                 (int)random_below(&dice, 720) - 360);
        read_decimal(text);
    }
}
END_TEST

START_TEST(a_far_digit_breaks_a_tie) {
    ck_assert(read_decimal("9007199254740993") == 0x1p53);
    ck_assert(read_decimal(tfpb_arena_printf(arena, "9007199254740993.%01000d", 0)) == 0x1p53);
    ck_assert(read_decimal(tfpb_arena_printf(arena, "9007199254740993.%01000d", 1)) == 0x1p53 + 2);
    ck_assert(read_decimal(tfpb_arena_printf(arena, "0.%01000de1000", 5)) == 5);
}
END_TEST

START_TEST(integers_are_those_of_libc) {
    for (long i = rounds(); i > 0; i--) {
        uint64_t value =
            i < 40 ? tfpb_power_of_ten((size_t)i / 2) - (uint64_t)i % 2 : random_number(&dice);
        char expected[TFPB_NUMBER_ROOM] = "";
        char text[TFPB_NUMBER_ROOM];
        size_t length = (size_t)snprintf(expected, sizeof expected, "%" PRIu64, value);
        *tfpb_put_unsigned(text, value) = '\0';
        uint64_t read;
        size_t taken = tfpb_get_short_integer(expected, &read);
        if (strcmp(text, expected) != 0 ||
            (length > TFPB_SAFE_DIGITS ? taken != 0 : taken != length || read != value)) {
            ck_abort_msg("%s was written as %s and read as %" PRIu64, expected, text, read);
        }
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("number");
    TCase *tests = add_case(suite, "number");
    tcase_add_checked_fixture(tests, use_the_environments_locale, NULL);
    tcase_add_test(tests, powers_print_as_libc_prints_them);
    tcase_add_test(tests, random_reals_print_as_libc_prints_them);
    tcase_add_test(tests, random_decimals_read_as_libc_reads_them);
    tcase_add_test(tests, a_far_digit_breaks_a_tie);
    tcase_add_test(tests, integers_are_those_of_libc);
    return suite;
}
