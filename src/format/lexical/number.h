/* Numbers to and from decimal text, the same under any locale. */
#ifndef TFPB_FORMAT_LEXICAL_NUMBER_H
#define TFPB_FORMAT_LEXICAL_NUMBER_H

#include "format/lexical/lanes.h"

enum {
    TFPB_NUMBER_ROOM = 48,       /* what writing one number may overwrite */
    TFPB_SAFE_DIGITS = 19,       /* so many always fit in 64 bits */
    TFPB_MAX_POWER_OF_FIVE = 27, /* in 64 bits */
    TFPB_LEAST_POWER = -13 * TFPB_MAX_POWER_OF_FIVE,
};

extern const uint64_t tfpb_powers_of_five[TFPB_MAX_POWER_OF_FIVE + 1];

#ifdef __SIZEOF_INT128__
/* The result, whose top bit is set, times 2^*twos is at most five units below the power. The
 * exponent is nearer to 0 than TFPB_LEAST_POWER is. */
__uint128_t tfpb_estimate_power_of_five(int exponent, int *twos);
#endif

TFPB_INLINE uint64_t tfpb_power_of_ten(size_t exponent) {
    return tfpb_powers_of_five[exponent] << exponent;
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

char *tfpb_put_digits(char *out, uint64_t value);

TFPB_INLINE char *tfpb_put_unsigned(char *out, uint64_t value) {
    if (value < 10) {
        *out = (char)('0' + value);
        return out + 1;
    }
    return tfpb_put_digits(out, value);
}

TFPB_INLINE char *tfpb_put_signed(char *out, int64_t value) {
    *out = '-';
    return tfpb_put_unsigned(out + (value < 0), value < 0 ? -(uint64_t)value : (uint64_t)value);
}

/* A finite number as protoc writes it: %.6g for a float and %.15g for a double where that reads
 * back exactly, and otherwise %.9g and %.17g. */
char *tfpb_put_real(char *out, double value, bool is_float);

/* Reading. */

/* The number in eight bytes that each hold one digit's value. */
TFPB_INLINE uint64_t tfpb_join_8_digits(uint64_t digits) {
    digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
    digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
    return (digits * 10000 + (digits >> 32)) & 0xffffffff;
}

/* Reads an integer of at most TFPB_SAFE_DIGITS digits from 24 readable bytes. It may have a minus
 * sign, but is not -0 and has no leading zero. Returns its length, or 0 if there is none such. */
TFPB_INLINE size_t tfpb_get_short_integer(const char *text, uint64_t *magnitude) {
    const uint64_t zeros = 0x3030303030303030;
    /* The sign is read as a leading zero, so that no branch depends on it. */
    size_t sign = text[0] == '-';
    uint64_t digits = tfpb_get_8_chars(text) ^ zeros ^ (('-' ^ '0') & -(uint64_t)sign);
    bool starts_with_zero = text[sign] == '0';
    *magnitude = 0;
    for (size_t length = 0;; length += 8) {
        uint64_t others = ((digits + 0x7676767676767676) | digits) & 0x8080808080808080;
        if (others) {
            size_t count = (size_t)__builtin_ctzll(others) / 8;
            digits = digits << 8 << (56 - 8 * count);
            *magnitude = *magnitude * tfpb_power_of_ten(count) + tfpb_join_8_digits(digits);
            length += count;
            bool is_short = length - sign - 1 < TFPB_SAFE_DIGITS;
            return TFPB_LIKELY(is_short & !(starts_with_zero & (length > 1))) ? length : 0;
        }
        if (length == 16) {
            return 0;
        }
        *magnitude = *magnitude * 100000000 + tfpb_join_8_digits(digits);
        digits = tfpb_get_8_chars(text + length + 8) ^ zeros;
    }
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

/* Returns where the number ends. */
const char *tfpb_get_decimal(const char *next, const char *end, tfpb_decimal *decimal);

/* The nearest double, which may be infinity. */
double tfpb_decimal_to_double(const tfpb_decimal *decimal);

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
