/* Decimal text to numbers. */
#include <stdlib.h>

#include "format/lexical/number.h"

/* No more digits than this can matter to the rounding of a double. */
enum {
    DECISIVE_DIGITS = 768
};

const char *tfpb_add_exponent(const char *letter, const char *end, int64_t *exponent) {
    const char *next = letter + 1;
    bool is_negative = next < end && *next == '-';
    next += next < end && (*next == '-' || *next == '+');
    if (next == end || !tfpb_is_digit(*next)) {
        return letter;
    }
    int64_t total = 0;
    for (; next < end && tfpb_is_digit(*next); next++) {
        /* Past this, no run of zeros in the input can bring the number back into range. */
        if (total < 2 * (int64_t)TFPB_MAX_SIZE) {
            total = total * 10 + (*next - '0');
        }
    }
    *exponent += is_negative ? -total : total;
    return next;
}

static size_t digit_count(const tfpb_decimal *decimal) {
    return decimal->whole_length + decimal->fraction_length;
}

static char digit_at(const tfpb_decimal *decimal, size_t index) {
    return decimal->start[index + (index >= decimal->whole_length)];
}

static size_t leading_zeros(const tfpb_decimal *decimal) {
    size_t count = 0;
    while (count < digit_count(decimal) && digit_at(decimal, count) == '0') {
        count++;
    }
    return count;
}

/* libc is given no decimal point, which is all that a locale changes. */
static double convert_by_libc(const tfpb_decimal *decimal) {
    char text[1 + DECISIVE_DIGITS + 2 + TFPB_NUMBER_ROOM];
    size_t length = 0;
    text[length++] = '0';
    int64_t exponent = decimal->exponent;
    bool has_more = false;
    for (size_t i = leading_zeros(decimal); i < digit_count(decimal); i++) {
        if (length <= DECISIVE_DIGITS) {
            text[length++] = digit_at(decimal, i);
        } else {
            has_more |= digit_at(decimal, i) != '0';
            exponent++;
        }
    }
    text[length++] = has_more ? '1' : '0';
    text[length++] = 'e';
    *tfpb_put_signed(text + length, exponent - 1) = '\0';
    return strtod(text, NULL);
}

#ifdef __SIZEOF_INT128__
/* digits * 10^exponent, from an estimate of its first 64 bits. False where that is too near a tie
 * to say how it rounds, and near the ends of a double's range. */
static bool convert_by_estimate(uint64_t digits, int exponent, double *value) {
    int twos;
    uint64_t power = (uint64_t)(tfpb_estimate_power_of_five(exponent, &twos) >> 64);
    int zeros = __builtin_clzll(digits);
    uint64_t product = (uint64_t)((__uint128_t)(digits << zeros) * power >> 64);
    int spare = !(product >> 63);
    product <<= spare;
    /* The true product is up to 4 more, and a double has no room for its last 11 bits. */
    int biased = 1023 + 63 + 128 + twos + exponent - zeros - spare;
    if (((product + 4) & 0x7ff) - 0x400 <= 4 || biased < 1 || biased > 2045) {
        return false;
    }
    /* The mantissa's top bit adds one to the exponent, and so does any carry from rounding. */
    uint64_t bits = ((uint64_t)(biased - 1) << 52) + (product >> 11) + (product >> 10 & 1);
    memcpy(value, &bits, sizeof bits);
    return true;
}
#endif

double tfpb_any_decimal_to_double(const tfpb_decimal *decimal) {
    size_t count = digit_count(decimal);
    if (count > TFPB_SAFE_DIGITS && count - leading_zeros(decimal) > TFPB_SAFE_DIGITS) {
        return convert_by_libc(decimal);
    }
    if (decimal->digits == 0) {
        return 0;
    }
#ifdef __SIZEOF_INT128__
    int64_t exponent = decimal->exponent;
    double value;
    if (llabs(exponent) < -TFPB_LEAST_POWER &&
        convert_by_estimate(decimal->digits, (int)exponent, &value)) {
        return value;
    }
#endif
    return convert_by_libc(decimal);
}

tfpb_code tfpb_decimal_to_integer(const tfpb_decimal *decimal, uint64_t *value) {
    int64_t count = (int64_t)digit_count(decimal);
    int64_t whole_count = count + decimal->exponent;
    *value = 0;
    for (int64_t i = 0; i < count || (i < whole_count && *value); i++) {
        unsigned digit = i < count ? (unsigned)(digit_at(decimal, (size_t)i) - '0') : 0;
        if (i >= whole_count) {
            if (digit) {
                return TFPB_ERROR_TYPE;
            }
        } else if (__builtin_mul_overflow(*value, 10, value) ||
                   __builtin_add_overflow(*value, digit, value)) {
            return TFPB_ERROR_SIZE;
        }
    }
    return TFPB_OK;
}
