/* Reading text format. */
#include <limits.h>
#include <tfpb/field.h>
#include <tfpb/text.h>

#include "core/checks.h"
#include "core/map.h"
#include "format/lexical/payload.h"
#include "format/text/scan.h"

static const char *read_fields(tfpb_scanner *scanner, const char *open, const char *next,
                               const tfpb_type *type, void *message, int depth);

static bool is_opening(char c) {
    return c == '{' || c == '<';
}

static char closing_of(const char *open) {
    return *open == '{' ? '}' : '>';
}

static const char *fail_in_block(tfpb_scanner *scanner, const char *open, const char *at) {
    if (!open) {
        return tfpb_scan_expected(scanner, at, "a field name", NULL);
    }
    return tfpb_scan_unclosed(scanner, open, at,
                              *open == '{' ? "a field name or \"}\"" : "a field name or \">\"");
}

/* Skips the space after a name, and a colon if there is one. */
TFPB_INLINE const char *skip_colon(const tfpb_scanner *scanner, const char *next, bool *has_colon) {
    const char *text = tfpb_window(scanner, next);
    if (text[0] == ':' && text[1] == ' ') {
        *has_colon = true;
        return tfpb_skip_space(scanner, next + 2);
    }
    if (text[0] == ' ' && text[1] == '{') {
        *has_colon = false;
        return next + 1;
    }
    next = tfpb_skip_any_space(scanner, next);
    *has_colon = tfpb_peek(scanner, next) == ':';
    return *has_colon ? tfpb_skip_space(scanner, next + 1) : next;
}

/* Skips to the next field, past a comma or a semicolon. */
TFPB_INLINE const char *skip_separator(const tfpb_scanner *scanner, const char *next) {
    next = tfpb_skip_space(scanner, next);
    char c = tfpb_peek(scanner, next);
    return TFPB_UNLIKELY(c == ',' || c == ';') ? tfpb_skip_space(scanner, next + 1) : next;
}

static const char *skip_field(tfpb_scanner *scanner, const char *block, const char *name,
                              int depth);

static const char *skip_value(tfpb_scanner *scanner, const char *next, int depth) {
    const char *open = next;
    if (!is_opening(tfpb_peek(scanner, open)) || tfpb_text_is_multiline(scanner, open)) {
        return tfpb_text_skip_scalar(scanner, next);
    }
    if (depth <= 0) {
        return tfpb_scan_fail_with(scanner, open, TFPB_ERROR_DEPTH);
    }
    next = tfpb_skip_space(scanner, open + 1);
    while (tfpb_peek(scanner, next) != closing_of(open)) {
        if (!(next = skip_field(scanner, open, next, depth - 1))) {
            return NULL;
        }
        next = skip_separator(scanner, next);
    }
    return next + 1;
}

/* Passes over a field whose type is not known. `block` is the bracket around it, or NULL. */
static const char *skip_field(tfpb_scanner *scanner, const char *block, const char *name,
                              int depth) {
    const char *next = tfpb_peek(scanner, name) == '['
                           ? tfpb_text_scan_url(scanner, name, NULL, NULL)
                           : name + tfpb_scan_word(scanner, name).length;
    if (!next || next == name) {
        return next ? fail_in_block(scanner, block, name) : NULL;
    }
    bool has_colon;
    const char *open = skip_colon(scanner, next, &has_colon);
    char c = tfpb_peek(scanner, open);
    if (c != '[') {
        return has_colon || is_opening(c) ? skip_value(scanner, open, depth)
                                          : tfpb_scan_expected(scanner, open, "\":\"", NULL);
    }
    TFPB_FOR_EACH_ITEM(scanner, open, ']', next) {
        next = skip_value(scanner, next, depth);
    }
    return next;
}

static const char *read_payload(tfpb_scanner *scanner, const char *open, const tfpb_type *type,
                                void *message, int depth, const char *url_position) {
    (void)url_position;
    if (!is_opening(tfpb_peek(scanner, open))) {
        return tfpb_scan_expected(scanner, open, "\"{\"", NULL);
    }
    return read_fields(scanner, open, open + 1, type, message, depth);
}

TFPB_INLINE const char *read_message(tfpb_scanner *scanner, const char *open,
                                     const tfpb_field *field, void *slot, int depth) {
    if (!is_opening(tfpb_peek(scanner, open))) {
        return tfpb_scan_expected(scanner, open, "\"{\"", field);
    }
    const tfpb_type *type = field->message_type;
    void *message = tfpb_scan_new_message(scanner, open, type, slot, depth);
    const char *next =
        message ? read_fields(scanner, open, open + 1, type, message, depth - 1) : NULL;
    if (field->form == TFPB_MAP && next && type->fields[1].message_type &&
        !tfpb_load_pointer(tfpb_slot(message, &type->fields[1]))) {
        const tfpb_type *missing = type->fields[1].message_type;
        next = tfpb_scan_check_required(scanner, next, missing, missing->required_bits);
    }
    if (field->form == TFPB_MAP && next &&
        !tfpb_map_complete_entry(scanner->arena, type, message)) {
        return tfpb_scan_fail_with(scanner, open, TFPB_ERROR_MEMORY);
    }
    return next;
}

TFPB_INLINE const char *read_string(tfpb_scanner *scanner, const char *open,
                                    const tfpb_field *field, void *slot) {
    const char *close = tfpb_try_string(scanner, open);
    if (TFPB_LIKELY(close)) {
        const char *after = tfpb_skip_space(scanner, close + 1);
        if (TFPB_LIKELY(!tfpb_text_is_quote(tfpb_peek(scanner, after)))) {
            tfpb_keep_tried_string(scanner, open, close, field->kind, slot);
            return after;
        }
    }
    return tfpb_text_scan_string(scanner, open, field, slot);
}

TFPB_INLINE const char *read_value(tfpb_scanner *scanner, const char *next, const tfpb_field *field,
                                   void *slot, int depth) {
    switch (field->kind) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return read_message(scanner, next, field, slot, depth);
    case PROTOBUF_C_TYPE_STRING:
    case PROTOBUF_C_TYPE_BYTES:
        return read_string(scanner, next, field, slot);
    case PROTOBUF_C_TYPE_ENUM:
        return tfpb_text_scan_enum(scanner, next, field, slot);
    case PROTOBUF_C_TYPE_BOOL:
        return tfpb_text_scan_bool(scanner, next, field, slot);
    case PROTOBUF_C_TYPE_FLOAT:
    case PROTOBUF_C_TYPE_DOUBLE:
        return tfpb_text_scan_real(scanner, next, field, slot);
    default: {
        const char *end = tfpb_try_integer(scanner, next, field->kind, slot);
        return end ? end : tfpb_text_scan_integer(scanner, next, field, slot, "an integer");
    }
    }
}

static const char *read_list(tfpb_scanner *scanner, const char *open, const tfpb_field *field,
                             int depth) {
    const char *next;
    TFPB_FOR_EACH_ITEM(scanner, open, ']', next) {
        void *slot = tfpb_scan_push(scanner, next, field->kind);
        next = slot ? read_value(scanner, next, field, slot, depth) : NULL;
    }
    return next;
}

/* As in protoc, a field without presence may follow itself while it holds its default. */
TFPB_INLINE bool is_given(const void *message, const tfpb_field *field) {
    if (field->form != TFPB_ENTRY_PART) {
        return field->form != TFPB_REQUIRED && tfpb_is_set(message, field);
    }
    const void *slot = tfpb_slot(message, field);
    switch (field->kind) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return tfpb_load_pointer(slot);
    case PROTOBUF_C_TYPE_STRING:
        return *tfpb_load_string(slot);
    case PROTOBUF_C_TYPE_BYTES:
        return ((const ProtobufCBinaryData *)slot)->len;
    default:
        return tfpb_load_bits(slot, field->kind) !=
               tfpb_load_bits(tfpb_slot(field->owner->default_instance, field), field->kind);
    }
}

/* Reads from the field's name to the end of its value. A list's elements are only pushed. */
TFPB_INLINE const char *read_field(tfpb_scanner *scanner, const char *name, const tfpb_field *field,
                                   void *message, int depth) {
    bool has_colon;
    const char *next = skip_colon(scanner, name + field->name_length, &has_colon);
    if (!has_colon && field->kind != PROTOBUF_C_TYPE_MESSAGE) {
        return tfpb_scan_expected(scanner, next, "\":\"", field);
    }
    void *slot;
    if (tfpb_is_list_or_map(field)) {
        if (tfpb_peek(scanner, next) == '[') {
            return read_list(scanner, next, field, depth);
        }
        if (!(slot = tfpb_scan_push(scanner, next, field->kind))) {
            return NULL;
        }
    } else if (field->form == TFPB_ONEOF_MEMBER && *tfpb_state(message, field)) {
        return tfpb_scan_second_member(scanner, name, message, field);
    } else if (field->form != TFPB_ONEOF_MEMBER && is_given(message, field)) {
        return tfpb_scan_given_twice(scanner, name, field->name);
    } else {
        slot = tfpb_scan_claim(message, field);
    }
    return read_value(scanner, next, field, slot, depth);
}

static const char *read_expanded_any(tfpb_scanner *scanner, const char *open, const tfpb_type *type,
                                     void *any, int depth) {
    const tfpb_field *url = tfpb_find_field(type, "type_url");
    if (tfpb_has(any, url) || tfpb_has(any, tfpb_find_field(type, "value"))) {
        return tfpb_scan_given_twice(scanner, open, type->name);
    }
    const char *next = tfpb_text_scan_url(scanner, open, url, tfpb_slot(any, url));
    if (!next) {
        return NULL;
    }
    bool has_colon;
    next = skip_colon(scanner, next, &has_colon);
    return tfpb_scan_payload(scanner, next, open, type, any, depth, read_payload);
}

static bool is_reserved(const tfpb_type *type, tfpb_span name) {
    for (const char *const *reserved = type->reserved_names; reserved && *reserved; reserved++) {
        if (tfpb_span_is(name, *reserved)) {
            return true;
        }
    }
    return false;
}

static const char *fail_for_number(tfpb_scanner *scanner, const char *open, tfpb_span number) {
    char c = tfpb_peek(scanner, tfpb_skip_space(scanner, number.text + number.length));
    if (number.length > 10 || (c != ':' && c != '{')) {
        return fail_in_block(scanner, open, number.text);
    }
    return tfpb_scan_fail(scanner, number.text, TFPB_ERROR_MALFORMED,
                          "field %.*s has no name, and text format cannot read unknown fields back",
                          (int)number.length, number.text);
}

/* Reads what stands where a field's name should. */
static const char *read_other(tfpb_scanner *scanner, const char *open, tfpb_span name,
                              const tfpb_type *type, void *message, int depth) {
    const char *at = name.text;
    if (type->well_known == TFPB_WELL_KNOWN_ANY && tfpb_peek(scanner, at) == '[') {
        return read_expanded_any(scanner, at, type, message, depth);
    }
    if (scanner->ignore_unknown || is_reserved(type, name)) {
        return skip_field(scanner, open, at, depth);
    }
    if (name.length == 0) {
        return fail_in_block(scanner, open, at);
    }
    return tfpb_is_digit(*at) ? fail_for_number(scanner, open, name)
                              : tfpb_scan_no_field(scanner, at, type, name);
}

/* Once for each message, since a map's entries may come among other fields. Passes on NULL. */
static const char *settle_maps(tfpb_scanner *scanner, const char *next, const tfpb_type *type,
                               void *message) {
    for (uint32_t i = 0; next && i < type->field_count; i++) {
        if (type->fields[i].form == TFPB_MAP &&
            !tfpb_map_settle(scanner->arena, message, &type->fields[i])) {
            return tfpb_scan_fail_with(scanner, next, TFPB_ERROR_MEMORY);
        }
    }
    return next;
}

/* Reads to the bracket that closes `open` or, if that is NULL, to the end of the input. */
static const char *read_fields(tfpb_scanner *scanner, const char *open, const char *next,
                               const tfpb_type *type, void *message, int depth) {
    size_t mark = scanner->elements.used;
    const tfpb_field *last = type->fields;
    const tfpb_field *end = type->field_count ? last + type->field_count : last;
    const tfpb_field *list = NULL; /* whose elements are above the mark */
    uint64_t missing_bits = type->required_bits;
    bool has_map = false;
    next = tfpb_skip_space(scanner, next);
    /* No character equals the top message's. */
    int close = open ? closing_of(open) : CHAR_MAX + 1;
    while (TFPB_LIKELY(next < scanner->end) ? *next != close : open != NULL) {
        const tfpb_field *field = tfpb_guess_field(scanner, next, last, end, false);
        if (TFPB_UNLIKELY(!field)) {
            field = tfpb_match_field(type, last, tfpb_scan_word(scanner, next), false);
        }
        /* Elements gather for as long as one field repeats, so most arrays are allocated once. */
        if (list && field != list &&
            !tfpb_scan_pop(scanner, next, message, list, list->kind, mark)) {
            return NULL;
        }
        list = field && tfpb_is_list_or_map(field) ? field : NULL;
        if (TFPB_LIKELY(field)) {
            if (TFPB_UNLIKELY(field->required_bit)) {
                if (!(missing_bits & field->required_bit)) {
                    return tfpb_scan_given_twice(scanner, next, field->name);
                }
                missing_bits ^= field->required_bit;
            }
            has_map |= field->form == TFPB_MAP;
            last = field;
            next = read_field(scanner, next, field, message, depth);
        } else {
            next = read_other(scanner, open, tfpb_scan_word(scanner, next), type, message, depth);
        }
        if (!next) {
            return NULL;
        }
        next = skip_separator(scanner, next);
    }
    next += open != NULL;
    next = list ? tfpb_scan_pop(scanner, next, message, list, list->kind, mark) : next;
    next = has_map ? settle_maps(scanner, next, type, message) : next;
    return TFPB_UNLIKELY(missing_bits) ? tfpb_scan_check_required(scanner, next, type, missing_bits)
                                       : next;
}

void *tfpb_from_text(tfpb_arena *arena, const tfpb_type *type, const char *text, size_t size,
                     const tfpb_text_read_options *options, tfpb_error *error) {
    static const tfpb_text_read_options defaults;
    options = options ? options : &defaults;
    tfpb_scanner scanner;
    void *message =
        tfpb_scanner_begin(&scanner, arena, type, text, size, options->max_memory, error);
    if (!message) {
        return NULL;
    }
    scanner.is_json = false;
    scanner.registry = options->registry;
    scanner.ignore_unknown = options->ignore_unknown_fields;
    int depth = tfpb_depth_limit(options->max_depth);
    bool is_read = read_fields(&scanner, NULL, scanner.start, type, message, depth) != NULL;
    return tfpb_scanner_end(&scanner, is_read ? message : NULL);
}
