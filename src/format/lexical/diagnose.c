/* Saying what is wrong with text or JSON input, and where. */
#include <stdarg.h>
#include <stdio.h>
#include <tfpb/field.h>

#include "core/utf8.h"
#include "format/lexical/scanner.h"

enum {
    LONGEST_QUOTE = 100 /* of the input in a message */
};

typedef struct position {
    unsigned line;
    unsigned column; /* in characters */
} position;

static position locate(const tfpb_scanner *scanner, const char *at) {
    position result = {1, 1};
    for (const char *next = scanner->start; next < at; next++) {
        if (*next == '\n' || (*next == '\r' && tfpb_peek(scanner, next + 1) != '\n')) {
            result = (position){result.line + 1, 1};
        } else {
            result.column += (*next & 0xc0) != 0x80;
        }
    }
    return result;
}

static size_t offset_of(const tfpb_scanner *scanner, const char *at) {
    return scanner->size - (size_t)(scanner->end - at);
}

const char *tfpb_scan_fail(tfpb_scanner *scanner, const char *at, tfpb_code code,
                           const char *format, ...) {
    tfpb_error *error = scanner->error;
    if (!error) {
        return NULL;
    }
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    position where = locate(scanner, at);
    tfpb_error_set(error, code, "%u:%u: %s", where.line, where.column, cause);
    error->line = where.line;
    error->column = where.column;
    error->offset = offset_of(scanner, at);
    return NULL;
}

const char *tfpb_scan_fail_with(tfpb_scanner *scanner, const char *at, tfpb_code code) {
    return tfpb_scan_fail(scanner, at, code, "%s", tfpb_code_text(code));
}

static int quoted_length(size_t length) {
    return length < LONGEST_QUOTE ? (int)length : LONGEST_QUOTE;
}

/* A character that is not ASCII gets its number, since many look like one that is. */
static void describe_character(char *out, size_t size, const uint8_t *text, size_t left) {
    size_t length = tfpb_utf8_character_length(text, left);
    if (length == 0 || text[0] < ' ' || text[0] == 0x7f) {
        snprintf(out, size, "the byte 0x%02X", text[0]);
    } else if (length == 1) {
        snprintf(out, size, "\"%c\"", text[0]);
    } else {
        unsigned code = text[0] & 0x7fU >> length;
        for (size_t i = 1; i < length; i++) {
            code = code << 6 | (text[i] & 0x3fU);
        }
        snprintf(out, size, "\"%.*s\" (U+%04X)", (int)length, (const char *)text, code);
    }
}

static void describe(char *out, size_t size, const tfpb_scanner *scanner, const char *at) {
    const char *end = at;
    for (char c; tfpb_continues_number(c = tfpb_peek(scanner, end)) || c == '-' || c == '+';) {
        end++;
    }
    const char *text = tfpb_window(scanner, at);
    if (at == scanner->end) {
        snprintf(out, size, "the end of the input");
    } else if (end > at) {
        snprintf(out, size, "\"%.*s\"", quoted_length((size_t)(end - at)), at);
    } else if (*at == '"' || *at == '\'') {
        size_t length = (size_t)(tfpb_find_closing_quote(scanner, at) - at - 1);
        snprintf(out, size, "the string %c%.*s%s%c", *at, quoted_length(length), at + 1,
                 length > LONGEST_QUOTE ? "..." : "", *at);
    } else if (memcmp(text, "```", 3) == 0) {
        snprintf(out, size, "a Markdown code fence");
    } else if (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0) {
        snprintf(out, size, "the byte order mark of UTF-16; save the file as UTF-8");
    } else if (text[0] == '#' || (text[0] == '/' && (text[1] == '/' || text[1] == '*'))) {
        snprintf(out, size, "a comment, which %s",
                 scanner->is_json ? "JSON does not allow" : "text format starts with #");
    } else {
        describe_character(out, size, (const uint8_t *)at, (size_t)(scanner->end - at));
    }
}

/* For the slips that other languages allow. */
static const char *hint(const tfpb_scanner *scanner, const char *at) {
    char c = tfpb_peek(scanner, at);
    if (c == ']' || c == '}') {
        while (at > scanner->start && (uint8_t)at[-1] <= ' ') {
            at--;
        }
        return at > scanner->start && at[-1] == ',' ? "; no comma may follow the last item" : "";
    }
    tfpb_span word = tfpb_scan_word(scanner, at + (c == '-'));
    bool is_real = tfpb_span_is(word, "NaN") || tfpb_span_is(word, "Infinity");
    return scanner->is_json && is_real ? "; JSON has it only as a string, in quotes" : "";
}

const char *tfpb_scan_expected(tfpb_scanner *scanner, const char *at, const char *what,
                               const tfpb_field *field) {
    char found[LONGEST_QUOTE + 32];
    describe(found, sizeof found, scanner, at);
    tfpb_code code = at == scanner->end ? TFPB_ERROR_TRUNCATED : TFPB_ERROR_MALFORMED;
    if (!field) {
        return tfpb_scan_fail(scanner, at, code, "expected %s, found %s%s", what, found,
                              hint(scanner, at));
    }
    return tfpb_scan_fail(scanner, at, code, "expected %s for \"%s\", found %s%s", what,
                          field->name, found, hint(scanner, at));
}

const char *tfpb_scan_unclosed(tfpb_scanner *scanner, const char *open, const char *at,
                               const char *what) {
    if (at < scanner->end) {
        return tfpb_scan_expected(scanner, at, what, NULL);
    }
    position where = locate(scanner, open);
    return tfpb_scan_fail(scanner, at, TFPB_ERROR_TRUNCATED,
                          "the input ends before the %c at %u:%u is closed", *open, where.line,
                          where.column);
}

const char *tfpb_scan_no_field(tfpb_scanner *scanner, const char *at, const tfpb_type *type,
                               tfpb_span name) {
    const tfpb_field *meant = tfpb_match_field(type, type->fields, name, true);
    return tfpb_scan_fail(scanner, at, TFPB_ERROR_NOT_FOUND, "no field \"%.*s\" in %s%s%s",
                          quoted_length(name.length), name.text, type->name,
                          meant ? "; text format calls it " : "", meant ? meant->name : "");
}

const char *tfpb_scan_no_enum_value(tfpb_scanner *scanner, const char *at, const tfpb_enum *type,
                                    tfpb_span name) {
    return tfpb_scan_fail(scanner, at, TFPB_ERROR_NOT_FOUND, "no value \"%.*s\" in %s",
                          quoted_length(name.length), name.text, type->name);
}

const char *tfpb_scan_out_of_range(tfpb_scanner *scanner, const char *at, const char *end,
                                   const tfpb_field *field) {
    return tfpb_scan_fail(
        scanner, at, TFPB_ERROR_MALFORMED, "%.*s is out of range for the %s field \"%s\"",
        quoted_length((size_t)(end - at)), at, tfpb_kind_name(field->kind), field->name);
}

const char *tfpb_scan_bad_escape(tfpb_scanner *scanner, const char *at) {
    const char *text = tfpb_window(scanner, at);
    size_t digits = text[1] == 'u' ? 4 : 8;
    bool is_unicode = text[1] == 'u' || (text[1] == 'U' && !scanner->is_json);
    uint32_t code = is_unicode ? tfpb_scan_hex(scanner, at + 2, digits) : UINT32_MAX;
    if (code != UINT32_MAX) {
        bool has_remedy = !scanner->is_json && code <= UINT16_MAX;
        return tfpb_scan_fail(scanner, at, TFPB_ERROR_UTF8, "%.*s is not a Unicode character%s",
                              (int)digits + 2, text,
                              has_remedy ? "; write one \\U escape for a surrogate pair" : "");
    }
    return tfpb_scan_fail(scanner, at, TFPB_ERROR_MALFORMED,
                          "bad escape %.2s in a string; a backslash is written \\\\", text);
}

const char *tfpb_scan_given_twice(tfpb_scanner *scanner, const char *at, const char *name) {
    return tfpb_scan_fail(scanner, at, TFPB_ERROR_MALFORMED, "\"%s\" is given twice", name);
}

const char *tfpb_scan_second_member(tfpb_scanner *scanner, const char *at, const void *message,
                                    const tfpb_field *field) {
    const tfpb_field *first = tfpb_which_oneof(message, field->oneof);
    if (first == field) {
        return tfpb_scan_given_twice(scanner, at, field->name);
    }
    return tfpb_scan_fail(scanner, at, TFPB_ERROR_MALFORMED,
                          "\"%s\" and \"%s\" are both given, but the oneof \"%s\" holds only one",
                          first->name, field->name, field->oneof->name);
}
