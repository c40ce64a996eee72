#include "format/json/scan.h"

#include <math.h>

#include "core/utf8.h"
#include "format/lexical/base64.h"

/* Writes at *out what the backslash at `next` stands for. Returns the escape's length, or 0 if it
 * is bad. */
static size_t unescape_one(const tfpb_scanner *scanner, const char *next, char **out) {
    static const char meanings[UINT8_MAX + 1] = {
        ['b'] = '\b', ['f'] = '\f', ['n'] = '\n', ['r'] = '\r',
        ['t'] = '\t', ['/'] = '/',  ['"'] = '"',  ['\\'] = '\\'};
    const char *text = tfpb_window(scanner, next);
    if (meanings[(uint8_t)text[1]]) {
        *(*out)++ = meanings[(uint8_t)text[1]];
        return 2;
    }
    uint32_t code = text[1] == 'u' ? tfpb_scan_hex(scanner, next + 2, 4) : UINT32_MAX;
    size_t length = 6;
    if (code >> 10 == 0xd800 >> 10 && text[6] == '\\' && text[7] == 'u') {
        uint32_t low = tfpb_scan_hex(scanner, next + 8, 4);
        if (low >> 10 == 0xdc00 >> 10) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
            length = 12;
        }
    }
    *out = tfpb_put_code_point(*out, code);
    return *out ? length : 0;
}

static const char *fail_in_string(tfpb_scanner *scanner, const char *open, const char *at) {
    if (at == scanner->end || (*at == '\\' && at + 1 == scanner->end)) {
        return tfpb_scan_unclosed(scanner, open, scanner->end, NULL);
    }
    if (*at == '\\') {
        return tfpb_scan_bad_escape(scanner, at);
    }
    return tfpb_scan_fail(scanner, at, TFPB_ERROR_MALFORMED, "the string %s",
                          *at == '\n' || *at == '\r'
                              ? "is not closed on its line"
                              : "holds a control character that is not escaped");
}

/* Unescapes into scanner->unescaped up to the closing quote, a control character, a bad escape or
 * the end of the input, and returns where that is. NULL on failure. */
static const char *copy_unescaped(tfpb_scanner *scanner, const char *open, tfpb_span *string) {
    tfpb_stack *stack = &scanner->unescaped;
    size_t length = 0;
    const char *next = open + 1;
    for (size_t count = TFPB_LANES; count == TFPB_LANES;) {
        if (TFPB_UNLIKELY(stack->capacity - length < TFPB_WINDOW)) {
            stack->used = length;
            size_t left = (size_t)(tfpb_find_closing_quote(scanner, open) - next);
            if (!tfpb_stack_grow(stack, left + TFPB_WINDOW)) {
                return tfpb_scan_fail_with(scanner, open, TFPB_ERROR_MEMORY);
            }
        }
        const char *text = tfpb_window(scanner, next);
        memcpy(stack->base + length, text, TFPB_LANES);
        count = tfpb_count_unescaped(text);
        length += count;
        next += count;
        char *out = stack->base + length;
        size_t taken = text[count] == '\\' ? unescape_one(scanner, next, &out) : 0;
        if (taken) {
            length = (size_t)(out - stack->base);
            next += taken;
            count = TFPB_LANES;
        }
    }
    *string = (tfpb_span){stack->base, length};
    return next;
}

const char *tfpb_json_unescape(tfpb_scanner *scanner, const char *open, tfpb_span *string) {
    const char *stop = open + 1;
    size_t count;
    while ((count = tfpb_count_unescaped(tfpb_window(scanner, stop))) == TFPB_LANES) {
        stop += TFPB_LANES;
    }
    stop += count;
    /* Without escapes, it can stay where it is. */
    tfpb_span found = {open + 1, (size_t)(stop - open - 1)};
    *string = (tfpb_span){open, 0};
    if (tfpb_peek(scanner, stop) == '\\' && !(stop = copy_unescaped(scanner, open, &found))) {
        return NULL;
    }
    size_t size = (size_t)(stop - open - 1);
    if (!tfpb_is_utf8(open + 1, size)) {
        return tfpb_scan_fail(scanner,
                              open + 1 + tfpb_utf8_valid_length((const uint8_t *)open + 1, size),
                              TFPB_ERROR_UTF8, "the string is not valid UTF-8");
    }
    if (tfpb_peek(scanner, stop) != '"') {
        return fail_in_string(scanner, open, stop);
    }
    *string = found;
    return stop + 1;
}

TFPB_INLINE const char *get_number(const char *next, const char *end, tfpb_json_number *number) {
    number->is_negative = next < end && *next == '-';
    next += number->is_negative;
    const tfpb_decimal *decimal = &number->decimal;
    const char *stop = tfpb_get_decimal(next, end, &number->decimal);
    bool is_valid = decimal->whole_length > 0 && (decimal->whole_length == 1 || *next != '0') &&
                    decimal->has_point == (decimal->fraction_length > 0) &&
                    (stop == end || !tfpb_continues_number(*stop));
    return is_valid ? stop : NULL;
}

const char *tfpb_json_get_number(const char *next, const char *end, tfpb_json_number *number) {
    return get_number(next, end, number);
}

static bool span_to_number(tfpb_span string, tfpb_json_number *number) {
    const char *end = string.text + string.length;
    return tfpb_json_get_number(string.text, end, number) == end;
}

/* A number, in quotes or not. */
TFPB_INLINE const char *scan_number(tfpb_scanner *scanner, const char *next,
                                    const tfpb_field *field, const char *what,
                                    tfpb_json_number *number) {
    const char *end;
    if (tfpb_peek(scanner, next) == '"') {
        tfpb_span string;
        if (!(end = tfpb_json_scan_span(scanner, next, &string, what, field))) {
            return NULL;
        }
        end = span_to_number(string, number) ? end : NULL;
    } else {
        end = get_number(next, scanner->end, number);
    }
    if (!end) {
        tfpb_scan_expected(scanner, next, what, field);
    }
    return end;
}

const char *tfpb_json_scan_integer(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                   void *slot) {
    const char *what = field->kind == PROTOBUF_C_TYPE_ENUM ? "an enum value" : "an integer";
    tfpb_json_number number;
    const char *end = scan_number(scanner, next, field, what, &number);
    if (!end) {
        return NULL;
    }
    uint64_t magnitude;
    tfpb_code code = tfpb_decimal_to_integer(&number.decimal, &magnitude);
    if (code == TFPB_ERROR_TYPE) {
        return tfpb_scan_expected(scanner, next, what, field);
    }
    if (code || !tfpb_store_integer(slot, field->kind, number.is_negative, magnitude)) {
        return tfpb_scan_out_of_range(scanner, next, end, field);
    }
    return end;
}

static bool get_named_real(tfpb_span name, double *value) {
    if (tfpb_span_is(name, "Infinity") || tfpb_span_is(name, "-Infinity")) {
        *value = name.text[0] == '-' ? -INFINITY : INFINITY;
        return true;
    }
    *value = NAN;
    return tfpb_span_is(name, "NaN");
}

const char *tfpb_json_scan_real(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                void *slot) {
    double value;
    if (TFPB_UNLIKELY(tfpb_peek(scanner, next) == '"')) {
        tfpb_span name;
        const char *close = tfpb_json_scan_span(scanner, next, &name, "a number", field);
        if (!close) {
            return NULL;
        }
        if (get_named_real(name, &value)) {
            tfpb_store_real(slot, field->kind, value);
            return close;
        }
    }
    tfpb_json_number number;
    const char *end = scan_number(scanner, next, field, "a number", &number);
    if (!end) {
        return NULL;
    }
    value = tfpb_decimal_to_double(&number.decimal);
    if (!tfpb_store_real(slot, field->kind, number.is_negative ? -value : value)) {
        return tfpb_scan_out_of_range(scanner, next, end, field);
    }
    return end;
}

const char *tfpb_json_scan_bool(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                void *slot) {
    bool value = tfpb_json_take_literal(scanner, &next, "true");
    if (!value && !tfpb_json_take_literal(scanner, &next, "false")) {
        return tfpb_scan_expected(scanner, next, "true or false", field);
    }
    tfpb_store_bits(slot, PROTOBUF_C_TYPE_BOOL, value);
    return next;
}

const char *tfpb_json_scan_enum(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                void *slot) {
    const tfpb_enum *type = field->enum_type;
    if (type->is_null_value && tfpb_json_take_literal(scanner, &next, "null")) {
        tfpb_store_bits(slot, PROTOBUF_C_TYPE_ENUM, 0);
        return next;
    }
    if (tfpb_peek(scanner, next) == '"') {
        tfpb_span name;
        const char *end = tfpb_json_scan_span(scanner, next, &name, "an enum value", field);
        if (!end) {
            return NULL;
        }
        const tfpb_enum_value *value = tfpb_find_enum_value(type, name.text, name.length);
        if (value) {
            tfpb_store_bits(slot, PROTOBUF_C_TYPE_ENUM, (uint32_t)value->number);
            return end;
        }
        tfpb_json_number number;
        if (!span_to_number(name, &number)) {
            return tfpb_scan_no_enum_value(scanner, next, type, name);
        }
    }
    return tfpb_json_scan_integer(scanner, next, field, slot);
}

const char *tfpb_json_skip_unknown_enum(tfpb_scanner *scanner, const char *next,
                                        const tfpb_field *field) {
    if (tfpb_peek(scanner, next) != '"') {
        return next;
    }
    tfpb_span name;
    tfpb_json_number number;
    const char *end = tfpb_json_scan_span(scanner, next, &name, "an enum value", field);
    bool is_known = end && (tfpb_find_enum_value(field->enum_type, name.text, name.length) ||
                            span_to_number(name, &number));
    return is_known ? next : end;
}

const char *tfpb_json_scan_string(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                  void *slot) {
    tfpb_span string;
    if (tfpb_peek(scanner, next) != '"') {
        return tfpb_scan_expected(scanner, next, "a string", field);
    }
    const char *end = tfpb_json_unescape(scanner, next, &string);
    if (string.text == next + 1) {
        return tfpb_scan_keep_plain(scanner, string, PROTOBUF_C_TYPE_STRING, slot);
    }
    return end && tfpb_scan_keep_string(scanner, next, string, field, slot) ? end : NULL;
}

const char *tfpb_json_scan_bytes(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                 void *slot) {
    const char *what = "a string in base64";
    tfpb_span string;
    const char *end = tfpb_json_scan_span(scanner, next, &string, what, field);
    if (!end) {
        return NULL;
    }
    uint8_t *data = tfpb_allocate(scanner->arena, tfpb_base64_room(string.length));
    if (!data) {
        return tfpb_scan_fail_with(scanner, next, TFPB_ERROR_MEMORY);
    }
    size_t size = tfpb_base64_decode(data, string.text, string.length);
    if (size == SIZE_MAX) {
        return tfpb_scan_expected(scanner, next, what, field);
    }
    *(ProtobufCBinaryData *)slot = (ProtobufCBinaryData){size, data};
    return end;
}

static const char *scan_bool_key(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                 void *slot) {
    const char *what = "\"true\" or \"false\"";
    tfpb_span key;
    const char *end = tfpb_json_scan_span(scanner, next, &key, what, field);
    if (!end) {
        return NULL;
    }
    if (!tfpb_span_is(key, "true") && !tfpb_span_is(key, "false")) {
        return tfpb_scan_expected(scanner, next, what, field);
    }
    tfpb_store_bits(slot, PROTOBUF_C_TYPE_BOOL, tfpb_span_is(key, "true"));
    return end;
}

const char *tfpb_json_scan_key(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                               void *slot) {
    if (tfpb_peek(scanner, next) != '"') {
        return tfpb_scan_expected(scanner, next, "a key in double quotes", NULL);
    }
    switch (field->kind) {
    case PROTOBUF_C_TYPE_STRING:
        return tfpb_json_scan_string(scanner, next, field, slot);
    case PROTOBUF_C_TYPE_BOOL:
        return scan_bool_key(scanner, next, field, slot);
    default:
        return tfpb_json_scan_integer(scanner, next, field, slot);
    }
}
