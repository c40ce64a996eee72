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

/* The digits at `next` of the usual integer. */
TFPB_INLINE const char *tfpb_try_magnitude(const tfpb_scanner *scanner, const char *next,
                                           ProtobufCType kind, bool is_negative, void *slot) {
    const char *text = tfpb_window(scanner, next);
    uint64_t magnitude;
    size_t length = tfpb_get_short_integer(text, &magnitude);
    if (TFPB_UNLIKELY(!length || tfpb_continues_number(text[length]) ||
                      (is_negative && !magnitude) ||
                      !tfpb_store_integer(slot, kind, is_negative, magnitude))) {
        return NULL;
    }
    return next + length;
}

const char *tfpb_try_negative(const tfpb_scanner *scanner, const char *digits, ProtobufCType kind,
                              void *slot);

/* Stores the usual integer: short, decimal, in range and not -0. For any other, returns NULL and
 * leaves the error alone. */
TFPB_INLINE const char *tfpb_try_integer(const tfpb_scanner *scanner, const char *next,
                                         ProtobufCType kind, void *slot) {
    return TFPB_UNLIKELY(*tfpb_window(scanner, next) == '-')
               ? tfpb_try_negative(scanner, next + 1, kind, slot)
               : tfpb_try_magnitude(scanner, next, kind, false, slot);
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

/* tfpb_claim for a field of a new message, whose oneofs hold only zeros. */
TFPB_INLINE void *tfpb_scan_claim(void *message, const tfpb_field *field) {
    if (field->state_offset) {
        *tfpb_state(message, field) = field->oneof ? field->number : 1;
    }
    return tfpb_slot(message, field);
}

/* Stores in `slot` a new message below one that has `depth` levels left. NULL on failure. */
TFPB_INLINE void *tfpb_scan_new_message(tfpb_scanner *scanner, const char *at,
                                        const tfpb_type *type, void *slot, int depth) {
    size_t size = type->size;
    char *message = TFPB_LIKELY(depth > 0) ? tfpb_allocate(scanner->arena, size) : NULL;
    tfpb_store_pointer(slot, message);
    if (TFPB_UNLIKELY(!message)) {
        tfpb_scan_fail_with(scanner, at, depth > 0 ? TFPB_ERROR_MEMORY : TFPB_ERROR_DEPTH);
    } else if (size - 32 <= 32) {
        tfpb_put_ends(message, type->default_instance, size, 32);
    } else {
        memcpy(message, type->default_instance, size);
    }
    return message;
}

/* Stores `length` bytes at `copy` as a string or bytes. */
TFPB_INLINE void tfpb_store_text(void *slot, ProtobufCType kind, void *copy, size_t length) {
    if (kind == PROTOBUF_C_TYPE_STRING) {
        tfpb_store_pointer(slot, copy);
    } else {
        *(ProtobufCBinaryData *)slot = (ProtobufCBinaryData){length, copy};
    }
}

/* Copies the usual string to the arena's free space: it is in double quotes, is ASCII without
 * escapes, and there is room for it. Returns its closing quote, or NULL for any other. */
TFPB_INLINE const char *tfpb_try_string(const tfpb_scanner *scanner, const char *open) {
    if (TFPB_UNLIKELY(tfpb_peek(scanner, open) != '"')) {
        return NULL;
    }
    const tfpb_arena_space room = *tfpb_space(scanner->arena);
    const char *next = open + 1;
    for (char *out = room.next; TFPB_LIKELY(room.end - out >= TFPB_WINDOW); out += TFPB_WINDOW) {
        const char *text = tfpb_window(scanner, next);
        uint32_t stops = tfpb_stop_lanes(text, '"') | tfpb_stop_lanes(text + TFPB_LANES, '"')
                                                          << TFPB_LANES;
        memcpy(out, text, TFPB_WINDOW);
        if (stops) {
            unsigned count = (unsigned)__builtin_ctz(stops);
            out[count] = '\0';
            return TFPB_LIKELY(text[count] == '"') ? next + count : NULL;
        }
        next += TFPB_WINDOW;
    }
    return NULL;
}

/* Stores that copy. */
TFPB_INLINE void tfpb_keep_tried_string(tfpb_scanner *scanner, const char *open, const char *close,
                                        ProtobufCType kind, void *slot) {
    size_t length = (size_t)(close - open - 1);
    tfpb_store_text(slot, kind, tfpb_bump(scanner->arena, length + 1), length);
}

/* Stores a copy of input that needs no check or change, and returns the end of its closing quote.
 */
const char *tfpb_scan_keep_plain(tfpb_scanner *scanner, tfpb_span plain, ProtobufCType kind,
                                 void *slot);

/* Stores a copy of any bytes in a string or bytes field, whose value is at `at`. JSON's
 * strings have been checked already. */
bool tfpb_scan_keep_string(tfpb_scanner *scanner, const char *at, tfpb_span bytes,
                           const tfpb_field *field, void *slot);

/* The quote that closes the one at `open`, or the end of the input. */
const char *tfpb_find_closing_quote(const tfpb_scanner *scanner, const char *open);

/* The value of `count` hexadecimal digits, up to 8, or UINT32_MAX if they are not all there. */
uint32_t tfpb_scan_hex(const tfpb_scanner *scanner, const char *next, size_t count);

/* Writes a code point as UTF-8 and returns the end, or NULL for a surrogate or past U+10FFFF. */
char *tfpb_put_code_point(char *out, uint32_t code);

/* The slot of one more element, which lasts until the next is pushed. NULL on failure. */
TFPB_INLINE void *tfpb_scan_push(tfpb_scanner *scanner, const char *at, ProtobufCType kind) {
    void *slot = tfpb_stack_push(&scanner->elements, tfpb_kind_size(kind));
    if (TFPB_UNLIKELY(!slot)) {
        tfpb_scan_fail_with(scanner, at, TFPB_ERROR_MEMORY);
    }
    return slot;
}

/* Ends a message in which these required fields were not given. Returns `next`, or NULL on failure.
 */
const char *tfpb_scan_check_required(tfpb_scanner *scanner, const char *next, const tfpb_type *type,
                                     uint64_t missing_bits);

const char *tfpb_scan_adopt(tfpb_scanner *scanner, const char *next, void *message,
                            const tfpb_field *field, const void *elements, size_t count);

/* Moves the elements above `mark` into a list, or a map that is yet to be settled. `kind` is the
 * field's. Passes on NULL, and otherwise returns `next`, or NULL on failure. */
TFPB_INLINE const char *tfpb_scan_pop(tfpb_scanner *scanner, const char *next, void *message,
                                      const tfpb_field *field, ProtobufCType kind, size_t mark) {
    size_t size = scanner->elements.used - mark;
    if (TFPB_UNLIKELY(!next || size == 0)) {
        return next;
    }
    const void *elements = scanner->elements.base + mark;
    size_t count = size >> __builtin_ctz((unsigned)tfpb_kind_size(kind));
    scanner->elements.used = mark;
    if (size > TFPB_STACK_SLACK || tfpb_array(message, field) ||
        tfpb_room(scanner->arena) < TFPB_STACK_SLACK) {
        return tfpb_scan_adopt(scanner, next, message, field, elements, count);
    }
    void *array = tfpb_bump(scanner->arena, size);
    tfpb_set_array(message, field, memcpy(array, elements, TFPB_STACK_SLACK), count);
    return next;
}

#endif
