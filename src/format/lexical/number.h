/* Numbers to and from decimal text, the same under any locale. */
#ifndef TFPB_FORMAT_LEXICAL_NUMBER_H
#define TFPB_FORMAT_LEXICAL_NUMBER_H

#include <float.h>

#include "format/lexical/lanes.h"

enum {
    TFPB_NUMBER_ROOM = 48,       /* what writing one number may overwrite */
    TFPB_SAFE_DIGITS = 19,       /* so many always fit in 64 bits */
    TFPB_MAX_POWER_OF_FIVE = 27, /* in 64 bits */
    TFPB_LEAST_POWER = -13 * TFPB_MAX_POWER_OF_FIVE,
};

extern const uint64_t tfpb_powers_of_five[TFPB_MAX_POWER_OF_FIVE + 1];
extern const double tfpb_real_powers_of_ten[];

#ifdef __SIZEOF_INT128__
/* The result, whose top bit is set, times 2^*twos is at most five units below the power. The
 * exponent is nearer to 0 than TFPB_LEAST_POWER is. */
__uint128_t tfpb_estimate_power_of_five(int exponent, int *twos);
#endif

TFPB_INLINE uint64_t tfpb_power_of_ten(size_t exponent) {
    return tfpb_powers_of_five[exponent] << exponent;
}

/* The nearest double, for an exponent from -38 to 46. From 0 to 22 it is exact. */
TFPB_INLINE double tfpb_real_power_of_ten(int exponent) {
    return tfpb_real_powers_of_ten[exponent + 38];
}

TFPB_INLINE bool tfpb_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* 16 or more for what is not a hexadecimal digit. */
TFPB_INLINE unsigned tfpb_hex_value(char c) {
    unsigned letter = (unsigned)(c | 0x20) - 'a';
    if (letter < 6) {
        return letter + 10;
    }
    return tfpb_is_digit(c) ? (unsigned)(c - '0') : 16;
}

/* Writing. Each returns the end of its text. */

/* For each number below 1000, its characters from the low bits up, and in the top byte how many. */
extern const uint32_t tfpb_short_numbers[];

char *tfpb_put_digits(char *out, uint64_t value);

TFPB_INLINE char *tfpb_put_unsigned(char *out, uint64_t value) {
    if (value < 1000) {
        uint32_t text = tfpb_short_numbers[value];
        tfpb_put_4_chars(out, text);
        return out + (text >> 24);
    }
    return tfpb_put_digits(out, value);
}

TFPB_INLINE char *tfpb_put_signed(char *out, int64_t value) {
    if (TFPB_UNLIKELY(value < 0)) {
        *out = '-';
        return tfpb_put_digits(out + 1, -(uint64_t)value);
    }
    return tfpb_put_unsigned(out, (uint64_t)value);
}

/* A finite number as protoc writes it: %.6g for a float and %.15g for a double where that reads
 * back exactly, and otherwise %.9g and %.17g. */
char *tfpb_put_float(char *out, float value);
char *tfpb_put_double(char *out, double value);

TFPB_INLINE char *tfpb_put_real(char *out, double value, bool is_float) {
    return is_float ? tfpb_put_float(out, (float)value) : tfpb_put_double(out, value);
}

/* Reading. */

/* The number in eight bytes that each hold one digit's value. */
TFPB_INLINE uint64_t tfpb_join_8_digits(uint64_t digits) {
    digits = (digits * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
    digits = (digits * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
    return digits * (10000ULL << 32 | 1) >> 32;
}

/* Appends to *number the digits with which 8 characters start, and returns how many those are. */
TFPB_INLINE size_t tfpb_add_8_digits(uint64_t characters, uint64_t *number) {
    uint64_t digits = characters ^ 0x3030303030303030;
    uint64_t others = ((digits + 0x7676767676767676) | digits) & 0x8080808080808080;
    if (!others) {
        *number = *number * 100000000 + tfpb_join_8_digits(digits);
        return 8;
    }
    size_t count = (unsigned)__builtin_ctzll(others) / 8;
    *number =
        *number * tfpb_power_of_ten(count) + tfpb_join_8_digits(digits << 8 << (56 - 8 * count));
    return count;
}

/* Reads at most TFPB_SAFE_DIGITS digits, with no leading zero, from 24 readable bytes. Returns how
 * many there are, or 0 if there is no such number. */
TFPB_INLINE size_t tfpb_get_short_integer(const char *text, uint64_t *value) {
    *value = 0;
    size_t length = tfpb_add_8_digits(tfpb_get_8_chars(text), value);
    if (length == 8 && (length += tfpb_add_8_digits(tfpb_get_8_chars(text + 8), value)) == 16 &&
        (length += tfpb_add_8_digits(tfpb_get_8_chars(text + 16), value)) > TFPB_SAFE_DIGITS) {
        return 0;
    }
    return TFPB_UNLIKELY((text[0] == '0') & (length > 1)) ? 0 : length;
}

/* A number without its sign: digits, a point, digits and an exponent, any of which may be absent.
 * Each format then says which of them it requires. */
typedef struct tfpb_decimal {
    const char *start;
    size_t whole_length;
    size_t fraction_length;
    bool has_point;
    uint64_t digits;  /* all of them as one integer, which may have wrapped */
    int64_t exponent; /* of the last digit */
} tfpb_decimal;

TFPB_INLINE const char *tfpb_add_digits(const char *next, const char *end, uint64_t *number) {
    for (; TFPB_LIKELY(end - next >= 8); next += 8) {
        size_t count = tfpb_add_8_digits(tfpb_get_8_chars(next), number);
        if (count < 8) {
            return next + count;
        }
    }
    for (; next < end && tfpb_is_digit(*next); next++) {
        *number = *number * 10 + (uint64_t)(*next - '0');
    }
    return next;
}

/* `letter` is the e. Without digits after it, it is not part of the number. */
const char *tfpb_add_exponent(const char *letter, const char *end, int64_t *exponent);

/* Returns where the number ends. */
TFPB_INLINE const char *tfpb_get_decimal(const char *next, const char *end, tfpb_decimal *decimal) {
    *decimal = (tfpb_decimal){.start = next};
    uint64_t digits = 0;
    if (end - next >= 2 && next[1] == '.' && tfpb_is_digit(*next)) {
        digits = (uint64_t)(*next++ - '0');
    } else {
        next = tfpb_add_digits(next, end, &digits);
    }
    decimal->whole_length = (size_t)(next - decimal->start);
    if (next < end && *next == '.') {
        const char *fraction = next + 1;
        next = tfpb_add_digits(fraction, end, &digits);
        decimal->has_point = true;
        decimal->fraction_length = (size_t)(next - fraction);
        decimal->exponent = -(int64_t)decimal->fraction_length;
    }
    decimal->digits = digits;
    if (next < end && (*next | 0x20) == 'e') {
        next = tfpb_add_exponent(next, end, &decimal->exponent);
    }
    return next;
}

double tfpb_any_decimal_to_double(const tfpb_decimal *decimal);

/* The nearest double, which may be infinity. */
TFPB_INLINE double tfpb_decimal_to_double(const tfpb_decimal *decimal) {
    const int64_t exact_powers = 22;
    int64_t exponent = decimal->exponent;
    if (FLT_EVAL_METHOD != 0 ||
        decimal->whole_length + decimal->fraction_length > TFPB_SAFE_DIGITS ||
        decimal->digits >> DBL_MANT_DIG || exponent < -exact_powers || exponent > exact_powers) {
        return tfpb_any_decimal_to_double(decimal);
    }
    /* Both operands are exact, so there is only one rounding. */
    double digits = (double)(int64_t)decimal->digits;
    return exponent <= 0 ? digits / tfpb_real_power_of_ten((int)-exponent)
                         : digits * tfpb_real_power_of_ten((int)exponent);
}

/* Gives TFPB_ERROR_TYPE for a fraction, and TFPB_ERROR_SIZE past 64 bits. */
tfpb_code tfpb_decimal_to_integer(const tfpb_decimal *decimal, uint64_t *value);

/* Stores an integer in a slot of an integer or enum kind, or returns false if it does not fit. */
TFPB_INLINE bool tfpb_store_integer(void *slot, ProtobufCType kind, bool is_negative,
                                    uint64_t magnitude) {
    static const uint64_t largest[][2] = {
        [PROTOBUF_C_TYPE_INT32] = {INT32_MAX, 1ULL << 31},
        [PROTOBUF_C_TYPE_SINT32] = {INT32_MAX, 1ULL << 31},
        [PROTOBUF_C_TYPE_SFIXED32] = {INT32_MAX, 1ULL << 31},
        [PROTOBUF_C_TYPE_ENUM] = {INT32_MAX, 1ULL << 31},
        [PROTOBUF_C_TYPE_INT64] = {INT64_MAX, 1ULL << 63},
        [PROTOBUF_C_TYPE_SINT64] = {INT64_MAX, 1ULL << 63},
        [PROTOBUF_C_TYPE_SFIXED64] = {INT64_MAX, 1ULL << 63},
        [PROTOBUF_C_TYPE_UINT32] = {UINT32_MAX, 0},
        [PROTOBUF_C_TYPE_FIXED32] = {UINT32_MAX, 0},
        [PROTOBUF_C_TYPE_UINT64] = {UINT64_MAX, 0},
        [PROTOBUF_C_TYPE_FIXED64] = {UINT64_MAX, 0},
        [PROTOBUF_C_TYPE_BOOL] = {1, 0},
    };
    tfpb_store_bits(slot, kind, (magnitude ^ -(uint64_t)is_negative) + is_negative);
    return magnitude <= largest[kind][is_negative];
}

/* A float goes by way of a double, as in protoc. Returns whether what it stored is finite. */
TFPB_INLINE bool tfpb_store_real(void *slot, ProtobufCType kind, double value) {
    if (kind == PROTOBUF_C_TYPE_FLOAT) {
        float narrow = (float)value;
        memcpy(slot, &narrow, sizeof narrow);
        return __builtin_isfinite(narrow);
    }
    memcpy(slot, &value, sizeof value);
    return __builtin_isfinite(value);
}

TFPB_INLINE double tfpb_load_real(const void *slot, ProtobufCType kind) {
    return kind == PROTOBUF_C_TYPE_FLOAT ? *(const float *)slot : *(const double *)slot;
}

#endif
