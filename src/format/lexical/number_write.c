/* Numbers to decimal text. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "format/lexical/number.h"

static const uint64_t eight_zeros = 0x3030303030303030;
static const uint64_t hundred_million = 100000000;

#define THREE_DIGITS(n) (0x303030U + (n) / 100 + ((n) / 10 % 10 << 8) + ((n) % 10 << 16))
#define SPARE_DIGITS(n) (((n) < 10) + ((n) < 100))
#define SHORT_NUMBER(n) (THREE_DIGITS(n) >> 8 * SPARE_DIGITS(n) | (3U - SPARE_DIGITS(n)) << 24)
const uint32_t tfpb_short_numbers[] = {
    TFPB_EACH_OF_256(SHORT_NUMBER, 0), TFPB_EACH_OF_256(SHORT_NUMBER, 256),
    TFPB_EACH_OF_256(SHORT_NUMBER, 512), TFPB_EACH_OF_256(SHORT_NUMBER, 768)};

/* Splits each part of a word in two, of `bits` each, given its quotient by `divisor`. */
TFPB_INLINE uint64_t split_parts(uint64_t parts, uint64_t quotients, uint64_t divisor, int bits) {
    return (parts << bits) - quotients * ((divisor << bits) - 1);
}

/* The eight digits of a number below 10^8, one in each byte: it is halved three times, with every
 * part divided at once. */
TFPB_INLINE uint64_t split_8_digits(uint64_t value) {
    uint64_t fours = split_parts(value, value * 109951163 >> 40, 10000, 32);
    uint64_t pairs = split_parts(fours, (fours * 10486 >> 20) & 0x0000007f0000007f, 100, 16);
    return split_parts(pairs, (pairs * 103 >> 10) & 0x000f000f000f000f, 10, 8);
}

TFPB_INLINE char *put_8_digits(char *out, uint64_t value) {
    tfpb_put_8_chars(out, split_8_digits(value) | eight_zeros);
    return out + 8;
}

/* The length comes from the value, so that what is written next need not wait for the digits. */
TFPB_INLINE char *put_up_to_8_digits(char *out, uint64_t value) {
    static const uint32_t least[] = {0, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    unsigned length = (unsigned)(64 - __builtin_clzll(value | 1)) * 1233 >> 12; /* log10(2) */
    length += value >= least[length];
    tfpb_put_8_chars(out, (split_8_digits(value) | eight_zeros) >> (64 - 8 * length));
    return out + length;
}

char *tfpb_put_digits(char *out, uint64_t value) {
    if (value < hundred_million) {
        return put_up_to_8_digits(out, value);
    }
    uint64_t high = value / hundred_million;
    if (high < hundred_million) {
        out = put_up_to_8_digits(out, high);
    } else {
        uint64_t top = value / (hundred_million * hundred_million);
        out = put_8_digits(put_up_to_8_digits(out, top), high - top * hundred_million);
    }
    return put_8_digits(out, value - high * hundred_million);
}

/* How many digits a float or a double is given: `few` if they read back, and otherwise `enough`. */
typedef struct precision {
    int bits;
    int few;
    int enough;
    uint64_t unit;  /* the last of the few digits, in units of the last of all */
    uint64_t limit; /* 10^enough */
} precision;

/* A positive number after rounding. It has `enough` digits, of which the last may be padding. */
typedef struct rounded {
    uint64_t digits;
    int magnitude; /* the power of ten of the first digit */
    bool has_few;
} rounded;

TFPB_NOINLINE static rounded round_by_libc(double value, precision wanted) {
    char text[64];
    snprintf(text, sizeof text, "%.*e", wanted.few - 1, value);
    /* protoc takes strtof's underflow for a failure, and so gives a subnormal float nine digits. */
    rounded result = {.has_few = wanted.bits == FLT_MANT_DIG
                                     ? value >= FLT_MIN && strtof(text, NULL) == (float)value
                                     : strtod(text, NULL) == value};
    if (!result.has_few) {
        snprintf(text, sizeof text, "%.*e", wanted.enough - 1, value);
    }
    const char *letter = strrchr(text, 'e');
    result.magnitude = (int)strtol(letter + 1, NULL, 10);
    for (const char *next = text; next < letter; next++) {
        if (tfpb_is_digit(*next)) { /* whatever the locale's decimal point is */
            result.digits = result.digits * 10 + (uint64_t)(*next - '0');
        }
    }
    result.digits *= result.has_few ? wanted.unit : 1;
    return result;
}

/* A number times the power of ten that leaves `enough` digits before the point. */
typedef struct scaled {
    uint64_t whole;
    uint64_t fraction; /* in units of 2^-32 */
    uint64_t half_gap; /* to the next float or double, in the same units */
    int magnitude;
    bool is_exact; /* but for half_gap */
} scaled;

TFPB_INLINE uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* The power of ten of the first digit is this or the next, since log10(2) is 78913 / 2^18. */
TFPB_INLINE int least_magnitude(double value) {
    return ((int)(bits_of(value) >> 52) - 1023) * 78913 >> 18;
}

/* A double has bits to spare for a float's digits. */
TFPB_INLINE scaled scale_float(double value) {
    int magnitude = least_magnitude(value);
    magnitude += value >= tfpb_real_power_of_ten(magnitude + 1);
    int places = FLT_DECIMAL_DIG - 1 - magnitude;
    double power = tfpb_real_power_of_ten(places);
    uint64_t number = (uint64_t)(int64_t)(value * 0x1p32 * power);
    uint64_t top_bit = bits_of(value) >> 52 << 52;
    double first;
    memcpy(&first, &top_bit, sizeof first);
    return (scaled){number >> 32, (uint32_t)number,
                    (uint64_t)(int64_t)(first * (0x1p32 * FLT_EPSILON / 2) * power), magnitude,
                    (unsigned)places <= 12};
}

#ifdef __SIZEOF_INT128__
TFPB_INLINE scaled scale_double_for(double value, int magnitude) {
    int places = DBL_DECIMAL_DIG - 1 - magnitude;
    bool is_exact = places >= 0 && places <= TFPB_MAX_POWER_OF_FIVE;
    int twos;
    __uint128_t power;
    if (TFPB_LIKELY(is_exact)) {
        int zeros = __builtin_clzll(tfpb_powers_of_five[places]);
        power = (__uint128_t)(tfpb_powers_of_five[places] << zeros) << 64;
        twos = -64 - zeros;
    } else {
        power = tfpb_estimate_power_of_five(places, &twos);
    }
    /* With this shift, of 1 to 7, the product has 128 bits after its point. */
    int shift = (int)(bits_of(value) >> 52) - 1075 + places + twos + 128;
    __uint128_t mantissa = (bits_of(value) << 11 | 1ULL << 63) >> (11 - shift);
    __uint128_t number = mantissa * (uint64_t)(power >> 64) + (mantissa * (uint64_t)power >> 64);
    return (scaled){(uint64_t)(number >> 64), (uint64_t)number >> 32,
                    (uint64_t)(power >> 64) >> (33 - shift), magnitude,
                    is_exact && !(uint32_t)number};
}

TFPB_INLINE scaled scale_double(double value, uint64_t limit) {
    int magnitude = least_magnitude(value);
    return scale_double_for(value, magnitude + (scale_double_for(value, magnitude).whole >= limit));
}
#endif

/* Whether the error of scaling could change which is the larger. */
TFPB_INLINE bool is_too_near(uint64_t a, uint64_t b) {
    const uint64_t error = 1 << 13;
    return a - b + error < 2 * error;
}

/* No branch depends on the digits, but for the rare case that they cannot be told. */
TFPB_INLINE rounded round_scaled(double value, scaled number, precision wanted) {
    const uint64_t half = 1U << 31;
    uint64_t enough = number.whole + ((number.fraction + half - 1 + number.whole % 2) >> 32);
    uint64_t few = (number.whole + wanted.unit / 2) / wanted.unit * wanted.unit;
    int64_t offset = (int64_t)(((few - number.whole) << 32) - number.fraction);
    /* What reads back is within half the gap, and below a power of two the gap is half as wide. */
    uint64_t distance = (uint64_t)llabs(offset);
    if (TFPB_UNLIKELY(!(bits_of(value) << 12)) && offset < 0) {
        distance *= 2;
    }
    if (TFPB_UNLIKELY(is_too_near(distance, number.half_gap) ||
                      (!number.is_exact & is_too_near(number.fraction, half)))) {
        return round_by_libc(value, wanted);
    }
    bool has_few = distance < number.half_gap;
    uint64_t digits = enough + ((few - enough) & -(uint64_t)has_few);
    return TFPB_LIKELY(digits < wanted.limit)
               ? (rounded){digits, number.magnitude, has_few}
               : (rounded){wanted.limit / 10, number.magnitude + 1, has_few};
}

TFPB_INLINE rounded round_to(double value, precision wanted) {
    if (wanted.bits == FLT_MANT_DIG && value > FLT_MIN) {
        return round_scaled(value, scale_float(value), wanted);
    }
#ifdef __SIZEOF_INT128__
    if (wanted.bits == DBL_MANT_DIG && value > DBL_MIN) {
        return round_scaled(value, scale_double(value, wanted.limit), wanted);
    }
#endif
    return round_by_libc(value, wanted);
}

/* Writes 9 or 17 digits, and returns how many there are before the last zeros. */
TFPB_INLINE int put_significant(char *out, uint64_t digits, int count) {
    int zeros = 0;
    bool are_all_zeros = true;
    for (int at = count - 8; at > 0; at -= 8, digits /= hundred_million) {
        uint64_t group = split_8_digits(digits % hundred_million);
        tfpb_put_8_chars(out + at, group | eight_zeros);
        zeros += are_all_zeros * (__builtin_clzll(group | 1) / 8 + !group);
        are_all_zeros &= !group;
    }
    *out = (char)('0' + digits);
    return count - zeros;
}

/* Lays the digits out as %g does. */
TFPB_INLINE char *put_rounded(char *out, rounded number, precision wanted) {
    int magnitude = number.magnitude;
    int first_scientific = wanted.enough - number.has_few * (wanted.enough - wanted.few);
    bool is_scientific = (unsigned)(magnitude + 4) >= (unsigned)(first_scientific + 4);
    if (magnitude < 0 && !is_scientific) {
        tfpb_put_8_chars(out, tfpb_get_8_chars("0.000000"));
        out += 1 - magnitude;
        return out + put_significant(out, number.digits, wanted.enough);
    }
    int whole = is_scientific ? 1 : magnitude + 1;
    int length = put_significant(out, number.digits, wanted.enough);
    char fraction[DBL_DECIMAL_DIG - 1];
    memcpy(fraction, out + whole, sizeof fraction);
    memcpy(out + whole + 1, fraction, sizeof fraction);
    out[whole] = '.';
    out += whole + (length > whole) * (length + 1 - whole);
    if (TFPB_LIKELY(!is_scientific)) {
        return out;
    }
    *out++ = 'e';
    *out++ = magnitude < 0 ? '-' : '+';
    *out = '0';
    return tfpb_put_unsigned(out + (abs(magnitude) < 10), (uint64_t)abs(magnitude));
}

TFPB_INLINE char *put_finite(char *out, double value, precision wanted) {
    *out = '-';
    out += signbit(value) != 0;
    value = fabs(value);
    if (value < 1e6 && value == (int32_t)value) {
        return tfpb_put_unsigned(out, (uint32_t)value);
    }
    return put_rounded(out, round_to(value, wanted), wanted);
}

char *tfpb_put_float(char *out, float value) {
    return put_finite(out, value,
                      (precision){FLT_MANT_DIG, FLT_DIG, FLT_DECIMAL_DIG, 1000, 1000000000});
}

char *tfpb_put_double(char *out, double value) {
    return put_finite(out, value,
                      (precision){DBL_MANT_DIG, DBL_DIG, DBL_DECIMAL_DIG, 100, 100000000000000000});
}
