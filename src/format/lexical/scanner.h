/* What the readers of text format and JSON share.
 *
 * A scanning function takes `next`, where its text starts, and returns where it ends, or NULL with
 * the error set. Lines and columns are counted only then. */
#ifndef TFPB_FORMAT_LEXICAL_SCANNER_H
#define TFPB_FORMAT_LEXICAL_SCANNER_H

#include "core/budget.h"
#include "format/lexical/number.h"
#include "format/lexical/stack.h"

enum {
    TFPB_WINDOW = 32
};

typedef struct tfpb_scanner {
    const char *start; /* past any byte order mark */
    const char *end;
    size_t size;
    const char *tail_start;
    tfpb_arena *arena;
    const tfpb_type *root;
    const tfpb_registry *registry;
    tfpb_error *error;
    tfpb_budget budget;
    bool is_json;
    bool ignore_unknown;
    tfpb_stack elements;        /* of the lists and maps that are being read */
    tfpb_stack unescaped;       /* the last string that had escapes */
    char tail[2 * TFPB_WINDOW]; /* the input from tail_start, and then zeros */
    tfpb_scratch scratch;
} tfpb_scanner;

typedef struct tfpb_span {
    const char *text;
    size_t length;
} tfpb_span;

/* Checks the arguments, sets up all but the options, and returns the empty top message. If that is
 * not NULL, release the scanner with tfpb_scanner_end. */
void *tfpb_scanner_begin(tfpb_scanner *scanner, tfpb_arena *arena, const tfpb_type *type,
                         const char *text, size_t size, size_t max_memory, tfpb_error *error);

/* Returns `message`, which is NULL after a failure, and completes the error either way. */
void *tfpb_scanner_end(tfpb_scanner *scanner, void *message);

/* Errors, in diagnose.c. Each returns NULL. `field` may be NULL. */
TFPB_COLD const char *tfpb_scan_fail(tfpb_scanner *scanner, const char *at, tfpb_code code,
                                     const char *format, ...) TFPB_PRINTF(4, 5);
TFPB_COLD const char *tfpb_scan_fail_with(tfpb_scanner *scanner, const char *at, tfpb_code code);
TFPB_COLD const char *tfpb_scan_expected(tfpb_scanner *scanner, const char *at, const char *what,
                                         const tfpb_field *field);
TFPB_COLD const char *tfpb_scan_unclosed(tfpb_scanner *scanner, const char *open, const char *at,
                                         const char *what);
TFPB_COLD const char *tfpb_scan_no_field(tfpb_scanner *scanner, const char *at,
                                         const tfpb_type *type, tfpb_span name);
TFPB_COLD const char *tfpb_scan_no_enum_value(tfpb_scanner *scanner, const char *at,
                                              const tfpb_enum *type, tfpb_span name);
TFPB_COLD const char *tfpb_scan_out_of_range(tfpb_scanner *scanner, const char *at, const char *end,
                                             const tfpb_field *field);
TFPB_COLD const char *tfpb_scan_bad_escape(tfpb_scanner *scanner, const char *at);
TFPB_COLD const char *tfpb_scan_given_twice(tfpb_scanner *scanner, const char *at,
                                            const char *name);
TFPB_COLD const char *tfpb_scan_second_member(tfpb_scanner *scanner, const char *at,
                                              const void *message, const tfpb_field *field);

/* The character at `next`, or NUL at the end. */
TFPB_INLINE char tfpb_peek(const tfpb_scanner *scanner, const char *next) {
    return (char)(TFPB_LIKELY(next < scanner->end) ? *next : '\0');
}

/* TFPB_WINDOW bytes of input from `next`, with NULs past the end. */
TFPB_INLINE const char *tfpb_window(const tfpb_scanner *scanner, const char *next) {
    return TFPB_LIKELY(next < scanner->tail_start) ? next
                                                   : scanner->tail + (next - scanner->tail_start);
}

TFPB_INLINE bool tfpb_is_word_character(char c) {
    return (unsigned)(c | 0x20) - 'a' < 26 || tfpb_is_digit(c) || c == '_';
}

/* Whether a number may not stop before this character. */
TFPB_INLINE bool tfpb_continues_number(char c) {
    return c >= '.' && (c == '.' || tfpb_is_word_character(c));
}

TFPB_INLINE bool tfpb_span_is(tfpb_span span, const char *text) {
    return span.length == strlen(text) && memcmp(span.text, text, span.length) == 0;
}

/* The letters, digits and underscores at `next`. */
TFPB_INLINE tfpb_span tfpb_scan_word(const tfpb_scanner *scanner, const char *next) {
    size_t length = 0;
    size_t count;
    do {
        count = tfpb_count_word(tfpb_window(scanner, next + length));
        length += count;
    } while (count == TFPB_LANES);
    return (tfpb_span){next, length};
}

/* The characters at `next` that a string holds as they are. */
TFPB_INLINE tfpb_span tfpb_scan_plain(const tfpb_scanner *scanner, const char *next, char quote) {
    for (size_t length = 0;; length += TFPB_LANES) {
        uint32_t stops = tfpb_stop_lanes(tfpb_window(scanner, next + length), quote);
        if (stops) {
            return (tfpb_span){next, length + (size_t)__builtin_ctz(stops)};
        }
    }
}

const char *tfpb_skip_any_space(const tfpb_scanner *scanner, const char *next);

/* Skips white space and, in text format, comments. Never fails. */
TFPB_INLINE const char *tfpb_skip_space(const tfpb_scanner *scanner, const char *next) {
    char c = tfpb_peek(scanner, next);
    if (c > ' ' && c != '#') {
        return next;
    }
    if (TFPB_LIKELY(c == '\n' || c == ' ')) {
        next += 1 + tfpb_count_spaces(tfpb_window(scanner, next) + 1);
        c = tfpb_peek(scanner, next);
    }
    return TFPB_LIKELY(c > ' ' && c != '#') ? next : tfpb_skip_any_space(scanner, next);
}

/* Each moves *next to an item and gives true, or else makes it the result. */
TFPB_INLINE bool tfpb_scan_first_item(const tfpb_scanner *scanner, const char *open, char close,
                                      const char **next) {
    *next = tfpb_skip_space(scanner, open + 1);
    if (tfpb_peek(scanner, *next) == close) {
        ++*next;
        return false;
    }
    return true;
}

TFPB_INLINE bool tfpb_scan_next_item(tfpb_scanner *scanner, const char *open, char close,
                                     const char **next) {
    if (TFPB_UNLIKELY(!*next)) {
        return false;
    }
    char c = tfpb_peek(scanner, *next);
    if (c != ',' && c != close) {
        *next = tfpb_skip_space(scanner, *next);
        c = tfpb_peek(scanner, *next);
    }
    if (c == ',') {
        *next = tfpb_skip_space(scanner, *next + 1);
        return true;
    }
    *next = TFPB_LIKELY(c == close)
                ? *next + 1
                : tfpb_scan_unclosed(scanner, open, *next,
                                     close == ']' ? "\",\" or \"]\"" : "\",\" or \"}\"");
    return false;
}

/* Loops over the items between brackets, with commas between them. The body finds `next` at an item
 * and must set it to the item's end or NULL. After the loop it is past the bracket, or NULL. */
#define TFPB_FOR_EACH_ITEM(scanner, open, close, next)                                             \
    for (bool has_item = tfpb_scan_first_item(scanner, open, close, &(next)); has_item;            \
         has_item = tfpb_scan_next_item(scanner, open, close, &(next)))

/* Names are too short to be worth a call to memcmp. `length` is not 0. */
TFPB_INLINE bool tfpb_same_name(const char *a, const char *b, size_t length) {
    if (length >= 8) {
        for (size_t i = 8; i < length; i += 8) {
            if (memcmp(a + i - 8, b + i - 8, 8) != 0) {
                return false;
            }
        }
        return memcmp(a + length - 8, b + length - 8, 8) == 0;
    }
    if (length >= 4) {
        return memcmp(a, b, 4) == 0 && memcmp(a + length - 4, b + length - 4, 4) == 0;
    }
    return a[0] == b[0] && a[length / 2] == b[length / 2] && a[length - 1] == b[length - 1];
}

/* The usual field: `last` or a later one, whose name is at `next` and is followed by a quote in
 * JSON, and by a colon or a space in text format. Otherwise NULL. With no need to find where the
 * name ends, a processor can go on to the value before it has compared it. */
TFPB_INLINE const tfpb_field *tfpb_guess_field(const tfpb_scanner *scanner, const char *next,
                                               const tfpb_field *last, const tfpb_field *end,
                                               bool is_json) {
    size_t left = (size_t)(scanner->end - next);
    for (const tfpb_field *field = last; field != end; field++) {
        size_t length = is_json ? field->json_name_length : field->name_length;
        if (length < left &&
            (is_json ? next[length] == '"' : next[length] == ':' || next[length] == ' ') &&
            tfpb_same_name(is_json ? field->json_name : field->name, next, length)) {
            return field;
        }
    }
    return NULL;
}

/* The field with this name. Fields mostly come in order, so the search starts at `last`. */
TFPB_INLINE const tfpb_field *tfpb_match_field(const tfpb_type *type, const tfpb_field *last,
                                               tfpb_span name, bool by_json_name) {
    const tfpb_field *field = last;
    for (uint32_t left = type->field_count; left > 0; left--) {
        if ((by_json_name ? field->json_name_length : field->name_length) == name.length &&
            tfpb_same_name(by_json_name ? field->json_name : field->name, name.text, name.length)) {
            return field;
        }
        if (++field == type->fields + type->field_count) {
            field = type->fields;
        }
    }
    return NULL;
}

/* The quote that closes the one at `open`, or the end of the input. */
const char *tfpb_find_closing_quote(const tfpb_scanner *scanner, const char *open);

/* The value of `count` hexadecimal digits, up to 8, or UINT32_MAX if they are not all there. */
uint32_t tfpb_scan_hex(const tfpb_scanner *scanner, const char *next, size_t count);

/* Writes a code point as UTF-8 and returns the end, or NULL for a surrogate or past U+10FFFF. */
char *tfpb_put_code_point(char *out, uint32_t code);

#endif
