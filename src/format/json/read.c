/* Reading JSON. */
#include "format/json/read.h"

#include <tfpb/field.h>
#include <tfpb/json.h>
#include <tfpb/map.h>

#include "core/checks.h"
#include "core/map.h"
#include "core/path.h"
#include "format/lexical/base64.h"

TFPB_INLINE const char *read_message(tfpb_json_scanner *scanner, const char *next,
                                     const tfpb_type *type, const tfpb_field *field, void *message,
                                     int depth) {
    if (TFPB_UNLIKELY(type->well_known)) {
        return tfpb_json_read_well_known(scanner, next, type, message, depth);
    }
    if (tfpb_peek(&scanner->base, next) != '{') {
        return tfpb_scan_expected(&scanner->base, next, "an object", field);
    }
    return tfpb_json_read_members(scanner, next, type, message, depth, NULL);
}

TFPB_INLINE const char *read_integer(tfpb_scanner *scanner, const char *next,
                                     const tfpb_field *field, ProtobufCType kind, void *slot) {
    const char *end;
    if (tfpb_peek(scanner, next) != '"') {
        end = tfpb_try_integer(scanner, next, kind, slot);
    } else if ((end = tfpb_try_integer(scanner, next + 1, kind, slot))) {
        end = tfpb_peek(scanner, end) == '"' ? end + 1 : NULL;
    }
    return TFPB_LIKELY(end) ? end : tfpb_json_scan_integer(scanner, next, field, slot);
}

/* Stores the usual string and returns its end. For any other, NULL without an error. */
TFPB_INLINE const char *try_string(tfpb_scanner *scanner, const char *open, void *slot) {
    const char *close = tfpb_try_string(scanner, open);
    if (TFPB_UNLIKELY(!close)) {
        return NULL;
    }
    tfpb_keep_tried_string(scanner, open, close, PROTOBUF_C_TYPE_STRING, slot);
    return close + 1;
}

/* The same for bytes that are within one window. */
TFPB_INLINE const char *try_bytes(tfpb_scanner *scanner, const char *open, void *slot) {
    if (tfpb_peek(scanner, open) != '"' || tfpb_room(scanner->arena) < TFPB_WINDOW) {
        return NULL;
    }
    const char *text = tfpb_window(scanner, open + 1);
    uint32_t quotes = tfpb_equal_lanes(text, '"') | tfpb_equal_lanes(text + TFPB_LANES, '"')
                                                        << TFPB_LANES;
    if (!quotes) {
        return NULL;
    }
    size_t length = (unsigned)__builtin_ctz(quotes);
    size_t size =
        tfpb_base64_decode_short((uint8_t *)tfpb_space(scanner->arena)->next, text, length);
    if (TFPB_UNLIKELY(size == SIZE_MAX)) {
        return NULL;
    }
    *(ProtobufCBinaryData *)slot =
        (ProtobufCBinaryData){size, tfpb_bump(scanner->arena, tfpb_base64_room(length))};
    return open + length + 2;
}

/* `kind` is the field's. Where it is a constant, only one case is left. */
TFPB_INLINE const char *read_value(tfpb_json_scanner *scanner, const char *next,
                                   const tfpb_field *field, ProtobufCType kind, void *slot,
                                   int depth) {
    tfpb_scanner *base = &scanner->base;
    const char *end;
    switch (kind) {
    case PROTOBUF_C_TYPE_MESSAGE: {
        const tfpb_type *type = field->message_type;
        void *message = tfpb_scan_new_message(base, next, type, slot, depth);
        return message ? read_message(scanner, next, type, field, message, depth - 1) : NULL;
    }
    case PROTOBUF_C_TYPE_STRING:
        end = try_string(base, next, slot);
        return TFPB_LIKELY(end) ? end : tfpb_json_scan_string(base, next, field, slot);
    case PROTOBUF_C_TYPE_BYTES:
        end = try_bytes(base, next, slot);
        return TFPB_LIKELY(end) ? end : tfpb_json_scan_bytes(base, next, field, slot);
    case PROTOBUF_C_TYPE_ENUM:
        return tfpb_json_scan_enum(base, next, field, slot);
    case PROTOBUF_C_TYPE_BOOL:
        return tfpb_json_scan_bool(base, next, field, slot);
    case PROTOBUF_C_TYPE_FLOAT:
    case PROTOBUF_C_TYPE_DOUBLE:
        return tfpb_json_scan_real(base, next, field, slot);
    case PROTOBUF_C_TYPE_INT64:
        return read_integer(base, next, field, PROTOBUF_C_TYPE_INT64, slot);
    default:
        return read_integer(base, next, field, kind, slot);
    }
}

/* Whether *next was moved past an enum name that is to be ignored, or made NULL by an error. */
TFPB_INLINE bool skip_ignored(tfpb_json_scanner *scanner, const char **next,
                              const tfpb_field *field) {
    if (TFPB_LIKELY(!scanner->base.ignore_unknown) || field->kind != PROTOBUF_C_TYPE_ENUM) {
        return false;
    }
    const char *start = *next;
    *next = tfpb_json_skip_unknown_enum(&scanner->base, start, field);
    return *next != start;
}

TFPB_INLINE const char *read_elements(tfpb_json_scanner *scanner, const char *open,
                                      const tfpb_field *field, ProtobufCType kind, int depth) {
    tfpb_scanner *base = &scanner->base;
    const char *next;
    TFPB_FOR_EACH_ITEM(base, open, ']', next) {
        if (kind != PROTOBUF_C_TYPE_ENUM || !skip_ignored(scanner, &next, field)) {
            void *slot = tfpb_scan_push(base, next, kind);
            next = slot ? read_value(scanner, next, field, kind, slot, depth) : NULL;
        }
    }
    return next;
}

static const char *read_list(tfpb_json_scanner *scanner, const char *open, const tfpb_field *field,
                             void *message, int depth) {
    tfpb_scanner *base = &scanner->base;
    if (tfpb_peek(base, open) != '[') {
        return tfpb_scan_expected(base, open, "an array", field);
    }
    size_t mark = base->elements.used;
    const char *next;
    switch (field->kind) {
    case PROTOBUF_C_TYPE_MESSAGE:
        next = read_elements(scanner, open, field, PROTOBUF_C_TYPE_MESSAGE, depth);
        break;
    case PROTOBUF_C_TYPE_INT64:
        next = read_elements(scanner, open, field, PROTOBUF_C_TYPE_INT64, depth);
        break;
    default:
        next = read_elements(scanner, open, field, field->kind, depth);
    }
    return next ? tfpb_scan_pop(base, next, message, field, field->kind, mark) : NULL;
}

TFPB_INLINE const char *read_entry(tfpb_json_scanner *scanner, const char *next,
                                   const tfpb_field *field, int depth) {
    tfpb_scanner *base = &scanner->base;
    void *slot = tfpb_scan_push(base, next, PROTOBUF_C_TYPE_MESSAGE);
    void *entry = slot ? tfpb_scan_new_message(base, next, field->message_type, slot, depth) : NULL;
    if (!entry) {
        return NULL;
    }
    const tfpb_field *key = tfpb_key_field(field);
    const tfpb_field *value = tfpb_value_field(field);
    slot = tfpb_scan_claim(entry, key);
    const char *end = key->kind == PROTOBUF_C_TYPE_STRING ? try_string(base, next, slot) : NULL;
    if (TFPB_LIKELY(end)) {
        tfpb_add_key(&scanner->keys, base, next + 1, (size_t)(end - next - 2));
    } else {
        scanner->keys.may_repeat = true;
        end = tfpb_json_scan_key(base, next, key, slot);
    }
    next = tfpb_json_skip_colon(base, end);
    if (!next || skip_ignored(scanner, &next, value)) {
        base->elements.used -= sizeof entry;
        return next;
    }
    return read_value(scanner, next, value, value->kind, tfpb_scan_claim(entry, value), depth - 1);
}

/* The map has dropped an entry, of those that were gathered above `mark`, for a later one. */
TFPB_COLD static const char *fail_for_key(tfpb_scanner *scanner, const char *open,
                                          const tfpb_field *field, void *message, size_t mark) {
    const char *slot = scanner->elements.base + mark;
    const void *entry;
    const tfpb_map_index *kept = tfpb_map_index_new(scanner->arena, message, field);
    if (!kept) {
        return tfpb_scan_fail_with(scanner, open, TFPB_ERROR_MEMORY);
    }
    do {
        entry = tfpb_load_pointer(slot);
        slot += sizeof entry;
    } while (tfpb_map_index_find(kept, field, tfpb_get(entry, tfpb_key_field(field))) == entry);
    tfpb_error name;
    tfpb_error_clear(&name);
    tfpb_path_prepend(&name, field, 0, entry);
    return tfpb_scan_fail(scanner, open, TFPB_ERROR_MALFORMED, "%s is given twice", name.path);
}

static const char *read_map(tfpb_json_scanner *scanner, const char *open, const tfpb_field *field,
                            void *message, int depth) {
    tfpb_scanner *base = &scanner->base;
    if (tfpb_peek(base, open) != '{') {
        return tfpb_scan_expected(base, open, "an object", field);
    }
    size_t mark = base->elements.used;
    const char *next;
    tfpb_clear_keys(&scanner->keys);
    TFPB_FOR_EACH_ITEM(base, open, '}', next) {
        next = read_entry(scanner, next, field, depth);
    }
    bool may_repeat = scanner->keys.may_repeat;
    scanner->keys.may_repeat = true; /* for a map around this one, whose keys are lost */
    size_t count = (base->elements.used - mark) / sizeof(void *);
    if (!next || !tfpb_scan_pop(base, next, message, field, PROTOBUF_C_TYPE_MESSAGE, mark)) {
        return NULL;
    }
    if (may_repeat && !tfpb_map_settle(base->arena, message, field)) {
        return tfpb_scan_fail_with(base, open, TFPB_ERROR_MEMORY);
    }
    return *tfpb_length(message, field) == count ? next
                                                 : fail_for_key(base, open, field, message, mark);
}

TFPB_INLINE const char *read_field(tfpb_json_scanner *scanner, const char *next,
                                   const tfpb_field *field, void *message, int depth) {
    if (tfpb_is_list_or_map(field)) {
        return field->form == TFPB_MAP ? read_map(scanner, next, field, message, depth)
                                       : read_list(scanner, next, field, message, depth);
    }
    if (skip_ignored(scanner, &next, field)) {
        return next;
    }
    if (field->form == TFPB_ONEOF_MEMBER && *tfpb_state(message, field)) {
        return tfpb_scan_second_member(&scanner->base, next, message, field);
    }
    return read_value(scanner, next, field, field->kind, tfpb_scan_claim(message, field), depth);
}

const char *tfpb_json_read_field(tfpb_json_scanner *scanner, const char *next,
                                 const tfpb_field *field, void *message, int depth) {
    return read_field(scanner, next, field, message, depth);
}

const char *tfpb_json_read_other(tfpb_json_scanner *scanner, const char *at, tfpb_span name,
                                 const char *next, const tfpb_type *type, int depth,
                                 const char *url) {
    if (url && next != url && tfpb_span_is(name, "@type")) {
        return tfpb_scan_given_twice(&scanner->base, at, "@type");
    }
    if (next == url || scanner->base.ignore_unknown) {
        return tfpb_json_skip_value(scanner, next, depth);
    }
    return tfpb_scan_no_field(&scanner->base, at, type, name);
}

/* For any other field, null means that it is not set. */
static bool can_hold_null(const tfpb_field *field) {
    return !tfpb_is_list_or_map(field) &&
           ((field->enum_type && field->enum_type->is_null_value) ||
            (field->message_type && field->message_type->well_known == TFPB_WELL_KNOWN_VALUE));
}

const char *tfpb_json_read_members(tfpb_json_scanner *scanner, const char *open,
                                   const tfpb_type *type, void *message, int depth,
                                   const char *url) {
    tfpb_scanner *base = &scanner->base;
    tfpb_field_set seen = {0};
    if (TFPB_UNLIKELY(type->field_count > 64) && !(seen.others = tfpb_new_bits(base, type))) {
        return tfpb_scan_fail_with(base, open, TFPB_ERROR_MEMORY);
    }
    const tfpb_field *last = type->fields;
    const tfpb_field *end = type->field_count ? last + type->field_count : last;
    uint64_t missing_bits = type->required_bits;
    const char *next;
    TFPB_FOR_EACH_ITEM(base, open, '}', next) {
        const char *at = next;
        const tfpb_field *field =
            tfpb_peek(base, at) == '"' ? tfpb_guess_field(base, at + 1, last, end, true) : NULL;
        if (TFPB_LIKELY(field)) {
            next = tfpb_json_skip_colon(base, at + field->json_name_length + 2);
        } else {
            tfpb_span name;
            next = tfpb_json_scan_name(base, at, &name);
            if (next && !(field = tfpb_match_field(type, last, name, true)) &&
                !(field = tfpb_match_field(type, last, name, false))) {
                next = tfpb_json_read_other(scanner, at, name, next, type, depth, url);
                continue;
            }
        }
        if (TFPB_UNLIKELY(!next)) {
            return NULL;
        }
        last = field;
        if (!tfpb_add_field(&seen, field->index)) {
            return tfpb_scan_given_twice(base, at, field->name);
        }
        if (TFPB_LIKELY(tfpb_peek(base, next) != 'n') || can_hold_null(field) ||
            !tfpb_json_take_literal(base, &next, "null")) {
            missing_bits &= ~field->required_bit;
            next = read_field(scanner, next, field, message, depth);
        }
    }
    return TFPB_UNLIKELY(missing_bits) ? tfpb_scan_check_required(base, next, type, missing_bits)
                                       : next;
}

void *tfpb_from_json(tfpb_arena *arena, const tfpb_type *type, const char *json, size_t size,
                     const tfpb_json_read_options *options, tfpb_error *error) {
    static const tfpb_json_read_options defaults;
    options = options ? options : &defaults;
    tfpb_json_scanner scanner;
    tfpb_scanner *base = &scanner.base;
    void *message = tfpb_scanner_begin(base, arena, type, json, size, options->max_memory, error);
    if (!message) {
        return NULL;
    }
    base->is_json = true;
    base->registry = options->registry;
    base->ignore_unknown = options->ignore_unknown_fields;
    scanner.typed_objects = (tfpb_stack){.scratch = base->elements.scratch};
    scanner.looked_until = base->start;
    const char *next = read_message(&scanner, tfpb_skip_space(base, base->start), type, NULL,
                                    message, tfpb_depth_limit(options->max_depth));
    if (next && next < base->end && (next = tfpb_skip_any_space(base, next)) < base->end) {
        next = tfpb_scan_expected(base, next, "nothing after the message", NULL);
    }
    return tfpb_scanner_end(base, next ? message : NULL);
}
