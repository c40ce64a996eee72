/* JSON's strings, numbers and literals, and passing over a value. */
#ifndef TFPB_FORMAT_JSON_SCAN_H
#define TFPB_FORMAT_JSON_SCAN_H

#include "format/json/seen.h"
#include "format/lexical/fill.h"

typedef struct tfpb_json_scanner {
    tfpb_scanner base;
    /* The objects with a "@type" that were passed while looking for an outer one. */
    tfpb_stack typed_objects;
    const char *looked_until;
    tfpb_key_set keys; /* of the latest map */
} tfpb_json_scanner;

typedef struct tfpb_json_number {
    tfpb_decimal decimal;
    bool is_negative;
} tfpb_json_number;

/* The end of the number at `next`; otherwise NULL, without an error. */
const char *tfpb_json_get_number(const char *next, const char *end, tfpb_json_number *number);

/* Reads any string, from its quote at `open`. */
const char *tfpb_json_unescape(tfpb_scanner *scanner, const char *open, tfpb_span *string);

/* Reads the string at `next`, or says that `what` was expected. Its bytes are valid UTF-8, and
 * last until the next string is read. */
TFPB_INLINE const char *tfpb_json_scan_span(tfpb_scanner *scanner, const char *next,
                                            tfpb_span *string, const char *what,
                                            const tfpb_field *field) {
    if (TFPB_UNLIKELY(tfpb_peek(scanner, next) != '"')) {
        *string = (tfpb_span){next, 0};
        tfpb_scan_expected(scanner, next, what, field);
        return NULL;
    }
    *string = tfpb_scan_plain(scanner, next + 1, '"');
    const char *close = string->text + string->length;
    if (TFPB_LIKELY(tfpb_peek(scanner, close) == '"')) {
        return close + 1;
    }
    tfpb_span unescaped;
    next = tfpb_json_unescape(scanner, next, &unescaped);
    *string = unescaped;
    return next;
}

/* Skips to a member's value. Passes on NULL. */
TFPB_INLINE const char *tfpb_json_skip_colon(tfpb_scanner *scanner, const char *next) {
    if (!next) {
        return NULL;
    }
    if (TFPB_UNLIKELY(tfpb_peek(scanner, next) != ':')) {
        next = tfpb_skip_any_space(scanner, next);
        if (tfpb_peek(scanner, next) != ':') {
            return tfpb_scan_expected(scanner, next, "\":\"", NULL);
        }
    }
    return tfpb_skip_space(scanner, next + 1);
}

/* Reads a member's name and skips to its value. */
TFPB_INLINE const char *tfpb_json_scan_name(tfpb_scanner *scanner, const char *next,
                                            tfpb_span *name) {
    next = tfpb_json_scan_span(scanner, next, name, "a name in double quotes", NULL);
    return tfpb_json_skip_colon(scanner, next);
}

/* Whether true, false or null is at *next, which it then moves past. */
TFPB_INLINE bool tfpb_json_take_literal(const tfpb_scanner *scanner, const char **next,
                                        const char *literal) {
    const char *text = tfpb_window(scanner, *next);
    size_t length = strlen(literal);
    if (memcmp(text, literal, length) != 0 || tfpb_is_word_character(text[length])) {
        return false;
    }
    *next += length;
    return true;
}

/* Each stores into `slot`. Numbers may be in quotes. */
const char *tfpb_json_scan_integer(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                   void *slot);
const char *tfpb_json_scan_real(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                void *slot);
const char *tfpb_json_scan_bool(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                void *slot);
const char *tfpb_json_scan_enum(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                void *slot);
const char *tfpb_json_scan_string(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                  void *slot);
const char *tfpb_json_scan_bytes(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                 void *slot);
const char *tfpb_json_scan_key(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                               void *slot);

/* The end of a string that is no value of the enum. Otherwise `next`, or NULL for a bad string. */
const char *tfpb_json_skip_unknown_enum(tfpb_scanner *scanner, const char *next,
                                        const tfpb_field *field);

/* In skip.c. `depth` is the number of levels that the enclosing message has left. */
const char *tfpb_json_skip_value(tfpb_json_scanner *scanner, const char *next, int depth);

/* Where the value of "@type" starts in the object at `open`, or `open` if it has none. */
const char *tfpb_json_find_type(tfpb_json_scanner *scanner, const char *open, int depth);

#endif
