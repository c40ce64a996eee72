/* Decimal text to numbers. */
#include <float.h>
#include <stdlib.h>

#include "text/number.h"

const uint64_t tfpb_powers_of_five[] = {
    1,
    5,
    25,
    125,
    625,
    3125,
    15625,
    78125,
    390625,
    1953125,
    9765625,
    48828125,
    244140625,
    1220703125,
    6103515625,
    30517578125,
    152587890625,
    762939453125,
    3814697265625,
    19073486328125,
    95367431640625,
    476837158203125,
    2384185791015625,
    11920928955078125,
    59604644775390625,
    298023223876953125,
    1490116119384765625,
    7450580596923828125,
};

/* No more digits than this can matter to the rounding of a double. */
enum {
    DECISIVE_DIGITS = 768
};

static const char *add_digits(const char *next, const char *end, uint64_t *digits) {
    uint64_t total = *digits;
    for (; next < end && tfpb_is_digit(*next); next++) {
        total = total * 10 + (uint64_t)(*next - '0');
    }
    *digits = total;
    return next;
}

/* `letter` is the e. Without digits after it, it is not part of the number. */
static const char *add_exponent(const char *letter, const char *end, int64_t *exponent) {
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

const char *tfpb_get_decimal(const char *next, const char *end, tfpb_decimal *decimal) {
    *decimal = (tfpb_decimal){.start = next};
    next = add_digits(next, end, &decimal->digits);
    decimal->whole_length = (size_t)(next - decimal->start);
    if (next < end && *next == '.') {
        const char *fraction = next + 1;
        next = add_digits(fraction, end, &decimal->digits);
        decimal->has_point = true;
        decimal->fraction_length = (size_t)(next - fraction);
        decimal->exponent = -(int64_t)decimal->fraction_length;
    }
    if (next < end && (*next | 0x20) == 'e') {
        next = add_exponent(next, end, &decimal->exponent);
    }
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
/* digits / 10^places. The quotient keeps ten bits more than a double, and a last one for any
 * remainder, so that converting it rounds as the exact value would. */
static double divide_exactly(uint64_t digits, int places) {
    uint64_t divisor = tfpb_powers_of_five[places];
    int digits_shift = __builtin_clzll(digits);
    int divisor_shift = __builtin_clzll(divisor);
    divisor <<= divisor_shift;
    __uint128_t dividend = (__uint128_t)(digits << digits_shift) << 62;
    uint64_t quotient = (uint64_t)(dividend / divisor);
    quotient |= (__uint128_t)quotient * divisor != dividend;

    uint64_t scale_bits = (uint64_t)(1023 + divisor_shift - digits_shift - 62 - places) << 52;
    double scale;
    memcpy(&scale, &scale_bits, sizeof scale);
    return (double)(int64_t)quotient * scale;
}
#endif

double tfpb_decimal_to_double(const tfpb_decimal *decimal) {
    size_t count = digit_count(decimal);
    if (count > TFPB_SAFE_DIGITS && count - leading_zeros(decimal) > TFPB_SAFE_DIGITS) {
        return convert_by_libc(decimal);
    }
    if (decimal->digits == 0) {
        return 0;
    }
    int64_t exponent = decimal->exponent;
    if (FLT_EVAL_METHOD == 0 && decimal->digits <= 1ULL << DBL_MANT_DIG &&
        llabs(exponent) <= TFPB_SAFE_DIGITS) {
        /* Both operands are exact, so there is only one rounding. */
        double digits = (double)decimal->digits;
        double power = (double)tfpb_power_of_ten((size_t)llabs(exponent));
        return exponent < 0 ? digits / power : digits * power;
    }
#ifdef __SIZEOF_INT128__
    if (exponent <= 0 && exponent >= -TFPB_MAX_POWER_OF_FIVE) {
        return divide_exactly(decimal->digits, (int)-exponent);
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
