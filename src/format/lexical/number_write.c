/* Numbers to decimal text. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "format/lexical/number.h"

static const uint64_t eight_zeros = 0x3030303030303030;
static const uint64_t hundred_million = 100000000;

/* The eight digits of a number below 10^8, one in each byte: it is halved three times, with every
 * part divided at once. */
TFPB_INLINE uint64_t split_8_digits(uint64_t value) {
    uint64_t fours = value / 10000 | (value % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007f0000007f;
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (pairs * 103 >> 10) & 0x000f000f000f000f;
    return tens | (pairs - 10 * tens) << 8;
}

TFPB_INLINE char *put_8_digits(char *out, uint64_t value) {
    tfpb_put_8_chars(out, split_8_digits(value) | eight_zeros);
    return out + 8;
}

TFPB_INLINE char *put_up_to_8_digits(char *out, uint64_t value) {
    uint64_t digits = split_8_digits(value);
    unsigned zeros = (unsigned)__builtin_ctzll(digits | 1ULL << 56) / 8;
    tfpb_put_8_chars(out, (digits | eight_zeros) >> 8 * zeros);
    return out + 8 - zeros;
}

char *tfpb_put_digits(char *out, uint64_t value) {
    if (value < hundred_million) {
        return put_up_to_8_digits(out, value);
    }
    uint64_t high = value / hundred_million;
    if (high < hundred_million) {
        out = put_up_to_8_digits(out, high);
    } else {
        out = put_8_digits(put_up_to_8_digits(out, high / hundred_million), high % hundred_million);
    }
    return put_8_digits(out, value % hundred_million);
}

/* A positive number after rounding: digits * 10^exponent. */
typedef struct rounded {
    uint64_t digits;
    int exponent;
    bool reads_back;
} rounded;

static rounded round_by_libc(double value, bool is_float, int precision) {
    char text[64];
    snprintf(text, sizeof text, "%.*e", precision - 1, value);
    const char *letter = strrchr(text, 'e');
    rounded result = {.exponent = (int)strtol(letter + 1, NULL, 10) - (precision - 1)};
    for (const char *next = text; next < letter; next++) {
        if (tfpb_is_digit(*next)) { /* whatever the locale's decimal point is */
            result.digits = result.digits * 10 + (uint64_t)(*next - '0');
        }
    }
    /* protoc takes strtof's underflow for a failure, and so gives a subnormal float nine digits. */
    result.reads_back =
        is_float ? value >= FLT_MIN && strtof(text, NULL) == value : strtod(text, NULL) == value;
    return result;
}

#ifdef __SIZEOF_INT128__
/* A number times a power of ten: mantissa * step / divisor, which is `whole` and a fraction. */
typedef struct scaled {
    __uint128_t step;
    __uint128_t divisor;
    uint64_t whole;
    uint64_t doubt; /* how far mantissa * step may be off, several times over; 0 if it is exact */
} scaled;

TFPB_INLINE scaled scale(uint64_t mantissa, int twos, int places) {
    twos += places;
    scaled result = {0};
    int down;
    if (TFPB_LIKELY(abs(places) <= TFPB_MAX_POWER_OF_FIVE)) {
        int up = twos > 0 ? twos : 0;
        down = up - twos;
        result.step = (__uint128_t)tfpb_powers_of_five[places > 0 ? places : 0] << up;
        if (places < 0) {
            result.divisor = (__uint128_t)tfpb_powers_of_five[-places] << down;
            result.whole = (uint64_t)(result.step * mantissa / result.divisor);
            return result;
        }
    } else {
        const int dropped = DBL_MANT_DIG + 3; /* so that nothing below overflows */
        int power_twos;
        result.step = tfpb_estimate_power_of_five(places, &power_twos) >> dropped;
        result.doubt = 8 * mantissa;
        down = -(twos + power_twos + dropped);
    }
    result.divisor = (__uint128_t)1 << down;
    result.whole = (uint64_t)(result.step * mantissa >> down);
    return result;
}

TFPB_INLINE bool is_too_near(__uint128_t a, __uint128_t b, uint64_t doubt) {
    return a - b + doubt < 2 * (__uint128_t)doubt;
}

/* Rounds a normal number with integers. False in the rare case that they cannot decide. */
TFPB_INLINE bool round_by_scaling(double value, int width, int precision, rounded *result) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    int top_bit = (int)(bits >> 52) - 1023;
    uint64_t mantissa = (bits << 11 | 1ULL << 63) >> (64 - width);
    /* log10(2) is 78913 / 2^18. The first digit's place is this one or the next. */
    int places = precision - 1 - (top_bit * 78913 >> 18);
    scaled number = scale(mantissa, top_bit - width + 1, places);
    if (number.whole >= tfpb_power_of_ten((size_t)precision)) {
        number = scale(mantissa, top_bit - width + 1, --places);
    }
    __uint128_t below = number.step * mantissa - number.whole * number.divisor;
    bool rounds_up = 2 * below + number.whole % 2 > number.divisor;
    __uint128_t distance = rounds_up ? number.divisor - below : below;
    /* `step` is the gap to the next number, but half of that below a power of two. */
    if (!(mantissa & (mantissa - 1)) && !rounds_up) {
        distance *= 2;
    }
    *result =
        (rounded){number.whole + rounds_up, -places, 2 * distance + mantissa % 2 <= number.step};
    return !number.doubt || (!is_too_near(2 * below, number.divisor, number.doubt) &&
                             !is_too_near(2 * distance, number.step, number.doubt));
}
#endif

TFPB_INLINE rounded round_to(double value, bool is_float, int precision) {
#ifdef __SIZEOF_INT128__
    rounded result;
    if (value > (is_float ? FLT_MIN : DBL_MIN) &&
        round_by_scaling(value, is_float ? FLT_MANT_DIG : DBL_MANT_DIG, precision, &result)) {
        return result;
    }
#endif
    return round_by_libc(value, is_float, precision);
}

/* Lays the digits out as %g does. */
static char *put_rounded(char *out, rounded number, int precision) {
    enum {
        SPAN = 20 /* copies of a fixed size need no call */
    };
    char digits[TFPB_NUMBER_ROOM] = {0};
    int length = (int)(tfpb_put_digits(digits, number.digits) - digits);
    int magnitude = number.exponent + length - 1;
    while (digits[length - 1] == '0') {
        length--;
    }
    bool is_scientific = magnitude < -4 || magnitude >= precision;
    if (magnitude < 0 && !is_scientific) {
        tfpb_put_8_chars(out, tfpb_get_8_chars("0.000000"));
        memcpy(out + 1 - magnitude, digits, SPAN);
        return out + 1 - magnitude + length;
    }
    int whole = is_scientific ? 1 : magnitude + 1;
    memcpy(out, digits, SPAN);
    out[whole] = '.';
    memcpy(out + whole + 1, digits + whole, SPAN);
    out += length > whole ? length + 1 : whole;
    if (!is_scientific) {
        return out;
    }
    *out++ = 'e';
    *out++ = magnitude < 0 ? '-' : '+';
    *out = '0';
    return tfpb_put_unsigned(out + (abs(magnitude) < 10), (uint64_t)abs(magnitude));
}

TFPB_INLINE char *put_positive(char *out, double value, bool is_float, int few, int enough) {
    if (value < 1e6 && value == (uint32_t)value) {
        return tfpb_put_unsigned(out, (uint32_t)value);
    }
    rounded number = round_to(value, is_float, few);
    if (number.reads_back) {
        return put_rounded(out, number, few);
    }
    return put_rounded(out, round_to(value, is_float, enough), enough);
}

char *tfpb_put_real(char *out, double value, bool is_float) {
    *out = '-';
    out += signbit(value) != 0;
    value = fabs(value);
    return is_float ? put_positive(out, value, true, FLT_DIG, FLT_DECIMAL_DIG)
                    : put_positive(out, value, false, DBL_DIG, DBL_DECIMAL_DIG);
}
