#include "format/text/scan.h"

#include <math.h>

#include "format/lexical/payload.h"

/* Strings are unescaped this many characters at a time. With an escape that runs past their end,
 * each has a bit in 64. */
enum {
    BLOCK = 48
};

/* Space may follow a minus sign. */
static const char *skip_sign(const tfpb_scanner *scanner, const char *next, bool *is_negative) {
    *is_negative = tfpb_peek(scanner, next) == '-';
    return *is_negative ? tfpb_skip_space(scanner, next + 1) : next;
}

static bool is_unsigned(ProtobufCType kind) {
    uint64_t ignored;
    return !tfpb_store_integer(&ignored, kind, true, 1);
}

const char *tfpb_text_scan_integer(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                   void *slot, const char *what) {
    bool is_negative;
    const char *digits = skip_sign(scanner, next, &is_negative);
    unsigned base = 10;
    if (tfpb_peek(scanner, digits) == '0') {
        base = (tfpb_peek(scanner, digits + 1) | 0x20) == 'x' ? 16 : 8;
        digits += base == 16 ? 2 : 0;
    }
    uint64_t magnitude = 0;
    bool overflows = false;
    const char *end = digits;
    for (unsigned digit; (digit = tfpb_hex_value(tfpb_peek(scanner, end))) < base; end++) {
        overflows |= __builtin_mul_overflow(magnitude, base, &magnitude);
        overflows |= __builtin_add_overflow(magnitude, digit, &magnitude);
    }
    if (end == digits || tfpb_continues_number(tfpb_peek(scanner, end))) {
        return tfpb_scan_expected(scanner, next, what, field);
    }
    if (overflows || (is_negative && is_unsigned(field->kind)) ||
        !tfpb_store_integer(slot, field->kind, is_negative, magnitude)) {
        return tfpb_scan_out_of_range(scanner, next, end, field);
    }
    return end;
}

/* strncasecmp would follow the locale. */
static bool spells_in_any_case(tfpb_span word, const char *lower) {
    size_t i = 0;
    while (i < word.length && (word.text[i] | 0x20) == lower[i]) {
        i++;
    }
    return i == word.length && !lower[i];
}

/* NULL, without an error, if there is no number. */
static const char *get_magnitude(const tfpb_scanner *scanner, const char *next, double *value) {
    tfpb_decimal decimal;
    const char *end = tfpb_get_decimal(next, scanner->end, &decimal);
    if (decimal.whole_length + decimal.fraction_length > 0) {
        *value = tfpb_decimal_to_double(&decimal);
        bool is_octal = decimal.whole_length > 1 && *next == '0';
        return is_octal ? NULL : end + ((tfpb_peek(scanner, end) | 0x20) == 'f');
    }
    tfpb_span word = tfpb_scan_word(scanner, next);
    bool is_infinite = spells_in_any_case(word, "inf") || spells_in_any_case(word, "infinity");
    *value = is_infinite ? INFINITY : NAN;
    return is_infinite || spells_in_any_case(word, "nan") ? next + word.length : NULL;
}

const char *tfpb_text_scan_real(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                void *slot) {
    bool is_negative;
    double value;
    const char *end = get_magnitude(scanner, skip_sign(scanner, next, &is_negative), &value);
    if (!end || tfpb_continues_number(tfpb_peek(scanner, end))) {
        return tfpb_scan_expected(scanner, next, "a number", field);
    }
    tfpb_store_real(slot, field->kind, is_negative ? -value : value);
    return end;
}

const char *tfpb_text_scan_bool(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                void *slot) {
    tfpb_span word = tfpb_scan_word(scanner, next);
    bool value =
        tfpb_span_is(word, "true") || tfpb_span_is(word, "True") || tfpb_span_is(word, "t");
    if (!value && !tfpb_span_is(word, "false") && !tfpb_span_is(word, "False") &&
        !tfpb_span_is(word, "f")) {
        return tfpb_text_scan_integer(scanner, next, field, slot, "true or false");
    }
    tfpb_store_bits(slot, PROTOBUF_C_TYPE_BOOL, value);
    return next + word.length;
}

const char *tfpb_text_scan_enum(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                void *slot) {
    tfpb_span word = tfpb_scan_word(scanner, next);
    if (word.length == 0 || tfpb_is_digit(*next)) {
        return tfpb_text_scan_integer(scanner, next, field, slot, "an enum value");
    }
    const tfpb_enum_value *value = tfpb_find_enum_value(field->enum_type, next, word.length);
    if (!value) {
        return tfpb_scan_no_enum_value(scanner, next, field->enum_type, word);
    }
    tfpb_store_bits(slot, PROTOBUF_C_TYPE_ENUM, (uint32_t)value->number);
    return next + word.length;
}

/* Reads up to `most` digits of a byte. Returns how many there were. */
static size_t get_byte(const char *text, unsigned base, size_t most, char *byte) {
    unsigned value = 0;
    size_t count = 0;
    for (; count < most && tfpb_hex_value(text[count]) < base; count++) {
        value = value * base + tfpb_hex_value(text[count]);
    }
    *byte = (char)value;
    return count;
}

/* Writes at *out what the backslash at `next` stands for. */
static const char *unescape_one(tfpb_scanner *scanner, const char *next, char **out) {
    static const char meanings[UINT8_MAX + 1] = {
        ['a'] = '\a', ['b'] = '\b', ['f'] = '\f',  ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t',
        ['v'] = '\v', ['?'] = '?',  ['\\'] = '\\', ['\''] = '\'', ['"'] = '"'};
    const char *text = tfpb_window(scanner, next);
    char letter = text[1];
    if (meanings[(uint8_t)letter]) {
        *(*out)++ = meanings[(uint8_t)letter];
        return next + 2;
    }
    if (letter == 'u' || letter == 'U') {
        size_t count = letter == 'u' ? 4 : 8;
        *out = tfpb_put_code_point(*out, tfpb_scan_hex(scanner, next + 2, count));
        return *out ? next + 2 + count : tfpb_scan_bad_escape(scanner, next);
    }
    size_t prefix = letter == 'x' || letter == 'X' ? 2 : 1;
    size_t count = get_byte(text + prefix, prefix == 2 ? 16 : 8, 4 - prefix, (*out)++);
    return count ? next + prefix + count : tfpb_scan_bad_escape(scanner, next);
}

/* Takes each of 16 characters as the start of a byte, which is itself or a three-digit escape.
 * Returns where such escapes are, and stores where anything else is that needs care. */
TFPB_INLINE unsigned unescape_lanes(const char *text, char quote, char *bytes, unsigned *stops) {
    typedef uint8_t lanes __attribute__((vector_size(TFPB_LANES)));
    lanes c[4];
    for (int i = 0; i < 4; i++) {
        memcpy(&c[i], text + i, sizeof c[i]);
    }
    tfpb_lanes is_escape = (tfpb_lanes)(c[0] == '\\');
    tfpb_lanes is_octal = is_escape & (tfpb_lanes)(((c[1] & 0xfc) == '0') & ((c[2] & 0xf8) == '0') &
                                                   ((c[3] & 0xf8) == '0'));
    tfpb_lanes is_stop =
        (is_escape ^ is_octal) | (tfpb_lanes)((c[0] <= '\n') | (c[0] == (uint8_t)quote));
    lanes octal = c[1] << 6 | (c[2] & 7) << 3 | (c[3] & 7);
    lanes values = c[0] ^ ((c[0] ^ octal) & (lanes)is_octal);
    memcpy(bytes, &values, sizeof values);
    *stops = tfpb_lane_bits(&is_stop);
    return tfpb_lane_bits(&is_octal);
}

/* Copies plain bytes and three-digit escapes, and stops at anything else. Weights mix the two at
 * random, so no branch depends on which comes next. */
static const char *unescape_run(const tfpb_scanner *scanner, const char *next, char quote,
                                char **out) {
    char *end = *out;
    for (unsigned stops = 0; !stops;) {
        char bytes[BLOCK];
        uint64_t escapes = 0;
        size_t length = 0;
        while (length < BLOCK && !stops) {
            const char *text = tfpb_window(scanner, next + length);
            escapes |= (uint64_t)unescape_lanes(text, quote, bytes + length, &stops) << length;
            length += TFPB_LIKELY(!stops) ? TFPB_LANES : (size_t)__builtin_ctz(stops);
        }
        if (!escapes) {
            memcpy(end, bytes, BLOCK);
            end += length;
            next += length;
            continue;
        }
        uint64_t digits = escapes << 1 | escapes << 2 | escapes << 3;
        for (uint64_t starts = ~digits & ((1ULL << length) - 1); starts; starts &= starts - 1) {
            *end++ = bytes[__builtin_ctzll(starts)];
        }
        next += length + (size_t)__builtin_ctzll(~(digits >> length));
    }
    *out = end;
    return next;
}

/* Appends the string at `open` to scanner->unescaped. */
static const char *unescape(tfpb_scanner *scanner, const char *open) {
    const char *close = tfpb_find_closing_quote(scanner, open);
    char *out = tfpb_stack_reserve(&scanner->unescaped, (size_t)(close - open) + BLOCK);
    if (!out) {
        return tfpb_scan_fail_with(scanner, open, TFPB_ERROR_MEMORY);
    }
    const char *next = open + 1;
    while (next && (next = unescape_run(scanner, next, *open, &out)) < close) {
        if (*next == '\n' || *next == '\0') {
            return tfpb_scan_fail(scanner, open, TFPB_ERROR_MALFORMED, "the string %s",
                                  *next ? "is not closed on its line" : "holds a raw NUL");
        }
        if (*next == '\\' && next + 1 < close) {
            next = unescape_one(scanner, next, &out);
        } else {
            *out++ = *next++;
        }
    }
    if (!next) {
        return NULL;
    }
    scanner->unescaped.used = (size_t)(out - scanner->unescaped.base);
    return close < scanner->end ? close + 1 : tfpb_scan_unclosed(scanner, open, close, NULL);
}

static const char *find_line_end(const tfpb_scanner *scanner, const char *next, char other) {
    while (next < scanner->end && *next != '\n' && *next != other) {
        next++;
    }
    return next;
}

/* Appends the lines after the << at `open` to scanner->unescaped, as they are. Each ends as the
 * line of the << does, in LF, CRLF or CR, and that becomes LF. */
static const char *copy_lines(tfpb_scanner *scanner, const char *open) {
    const char *next = find_line_end(scanner, open, '\r');
    tfpb_span mark = {open + 2, (size_t)(next - open - 2)};
    while (mark.length > 0 && mark.text[mark.length - 1] == ' ') {
        mark.length--;
    }
    char ending = tfpb_peek(scanner, next);
    for (bool is_first = true; next < scanner->end; is_first = false) {
        const char *line = next + (memcmp(tfpb_window(scanner, next), "\r\n", 2) == 0 ? 2 : 1);
        if ((size_t)(scanner->end - line) >= mark.length &&
            memcmp(line, mark.text, mark.length) == 0) {
            return tfpb_skip_space(scanner, line + mark.length);
        }
        next = find_line_end(scanner, line, ending);
        size_t length = (size_t)(next - line);
        char *out = tfpb_stack_reserve(&scanner->unescaped, length + 1);
        if (!out) {
            return tfpb_scan_fail_with(scanner, open, TFPB_ERROR_MEMORY);
        }
        *out = '\n';
        memcpy(out + !is_first, line, length);
        scanner->unescaped.used += !is_first + length;
    }
    return tfpb_scan_fail(scanner, open, TFPB_ERROR_TRUNCATED,
                          "the string is not closed by a line that starts with %.*s",
                          mark.length < TFPB_WINDOW ? (int)mark.length : TFPB_WINDOW, mark.text);
}

static const char *unescape_all(tfpb_scanner *scanner, const char *next) {
    scanner->unescaped.used = 0;
    if (tfpb_text_is_multiline(scanner, next)) {
        next = copy_lines(scanner, next);
    }
    while (next && tfpb_text_is_quote(tfpb_peek(scanner, next))) {
        next = unescape(scanner, next);
        next = next ? tfpb_skip_space(scanner, next) : NULL;
    }
    return next;
}

static bool keep_unescaped(tfpb_scanner *scanner, const char *at, const tfpb_field *field,
                           void *slot) {
    const tfpb_stack *stack = &scanner->unescaped;
    tfpb_span bytes = {stack->used ? stack->base : "", stack->used};
    return tfpb_scan_keep_string(scanner, at, bytes, field, slot);
}

const char *tfpb_text_scan_string(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                  void *slot) {
    char quote = tfpb_peek(scanner, next);
    if (tfpb_text_is_quote(quote)) {
        /* Without escapes, a long string needs no second copy. */
        tfpb_span plain = tfpb_scan_plain(scanner, next + 1, quote);
        const char *close = plain.text + plain.length;
        if (tfpb_peek(scanner, close) == quote) {
            const char *after = tfpb_skip_space(scanner, close + 1);
            if (!tfpb_text_is_quote(tfpb_peek(scanner, after))) {
                return tfpb_scan_keep_plain(scanner, plain, field->kind, slot) ? after : NULL;
            }
        }
    } else if (!tfpb_text_is_multiline(scanner, next)) {
        return tfpb_scan_expected(scanner, next, "a string in quotes", field);
    }
    const char *end = unescape_all(scanner, next);
    return end && keep_unescaped(scanner, next, field, slot) ? end : NULL;
}

const char *tfpb_text_scan_url(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                               void *slot) {
    const char *open = next;
    scanner->unescaped.used = 0;
    for (char c; (c = tfpb_peek(scanner, next = tfpb_skip_space(scanner, next + 1))) != ']';) {
        if (c <= ' ' || c == '{' || c == '<' || c == ':') {
            return tfpb_scan_unclosed(scanner, open, next, "a type URL and \"]\"");
        }
        char *copy = tfpb_stack_push(&scanner->unescaped, 1);
        if (!copy) {
            return tfpb_scan_fail_with(scanner, open, TFPB_ERROR_MEMORY);
        }
        *copy = c;
    }
    if (!field) {
        return next + 1;
    }
    if (!keep_unescaped(scanner, open, field, slot)) {
        return NULL;
    }
    if (!tfpb_is_bracket_url(tfpb_load_string(slot))) {
        return tfpb_scan_fail(scanner, open, TFPB_ERROR_MALFORMED, "\"%.200s\" is not a type URL",
                              tfpb_load_string(slot));
    }
    return next + 1;
}

const char *tfpb_text_skip_scalar(tfpb_scanner *scanner, const char *next) {
    if (tfpb_text_is_quote(tfpb_peek(scanner, next)) || tfpb_text_is_multiline(scanner, next)) {
        return unescape_all(scanner, next);
    }
    bool is_negative;
    const char *start = skip_sign(scanner, next, &is_negative);
    tfpb_decimal ignored;
    const char *end = tfpb_get_decimal(start, scanner->end, &ignored);
    end += tfpb_scan_word(scanner, end).length;
    return end > start ? end : tfpb_scan_expected(scanner, next, "a value", NULL);
}
