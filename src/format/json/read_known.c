/* Reading the well-known types, which have JSON forms of their own. */
#include "format/json/calendar.h"
#include "format/json/read.h"
#include "format/lexical/payload.h"

/* The fields of google.protobuf.Value, by index. */
enum {
    NULL_VALUE,
    NUMBER_VALUE,
    STRING_VALUE,
    BOOL_VALUE,
    STRUCT_VALUE,
    LIST_VALUE,
};

static const char *read_payload(tfpb_scanner *base, const char *open, const tfpb_type *type,
                                void *payload, int depth, const char *url) {
    tfpb_json_scanner *scanner = (tfpb_json_scanner *)base;
    if (!type->well_known) {
        return tfpb_json_read_members(scanner, open, type, payload, depth, url);
    }
    bool has_value = false;
    const char *next;
    TFPB_FOR_EACH_ITEM(base, open, '}', next) {
        const char *at = next;
        tfpb_span name;
        if (!(next = tfpb_json_scan_name(base, at, &name))) {
            return NULL;
        }
        if (!tfpb_span_is(name, "value")) {
            next = tfpb_json_read_other(scanner, at, name, next, type, depth, url);
        } else if (has_value) {
            return tfpb_scan_given_twice(base, at, "value");
        } else {
            has_value = true;
            next = tfpb_json_read_well_known(scanner, next, type, payload, depth);
        }
    }
    if (next && !has_value) {
        return tfpb_scan_fail(base, open, TFPB_ERROR_MALFORMED,
                              "an Any that holds a %s needs a \"value\"", type->name);
    }
    return next;
}

static const char *read_any(tfpb_json_scanner *scanner, const char *open, const tfpb_type *type,
                            void *any, int depth) {
    tfpb_scanner *base = &scanner->base;
    if (tfpb_peek(base, open) != '{') {
        return tfpb_scan_expected(base, open, "an object with a \"@type\"", NULL);
    }
    const char *first = tfpb_skip_space(base, open + 1);
    if (tfpb_peek(base, first) == '}') {
        return first + 1;
    }
    const char *url = tfpb_json_find_type(scanner, open, depth);
    if (url == open) {
        return tfpb_scan_fail(base, open, TFPB_ERROR_MALFORMED, "the Any has no \"@type\"");
    }
    if (!url || !tfpb_json_read_field(scanner, url, &type->fields[0], any, depth)) {
        return NULL;
    }
    return tfpb_scan_payload(base, open, url, type, any, depth, read_payload);
}

static const char *read_time(tfpb_scanner *scanner, const char *next, const tfpb_type *type,
                             void *message) {
    bool is_timestamp = type->well_known == TFPB_WELL_KNOWN_TIMESTAMP;
    const char *what = is_timestamp ? "a time in the years 1 to 9999, like \"1970-01-01T00:00:00Z\""
                                    : "a duration of at most 10,000 years, like \"1.5s\"";
    tfpb_span string;
    const char *end = tfpb_json_scan_span(scanner, next, &string, what, NULL);
    if (!end) {
        return NULL;
    }
    tfpb_time time;
    if (!(is_timestamp ? tfpb_get_timestamp
                       : tfpb_get_duration)(string.text, string.text + string.length, &time)) {
        return tfpb_scan_expected(scanner, next, what, NULL);
    }
    *(int64_t *)tfpb_slot(message, &type->fields[0]) = time.seconds;
    *(int32_t *)tfpb_slot(message, &type->fields[1]) = time.nanos;
    return end;
}

/* Pushes the path at *next in snake case, and moves *next to the comma or the end after it. */
static tfpb_code push_mask_path(tfpb_scanner *scanner, const char **next, const char *end) {
    const char *comma = memchr(*next, ',', (size_t)(end - *next));
    end = comma ? comma : end;
    char *out = tfpb_allocate(scanner->arena, 2 * (size_t)(end - *next) + 1);
    void *slot = tfpb_stack_push(&scanner->elements, sizeof out);
    if (!out || !slot) {
        return TFPB_ERROR_MEMORY;
    }
    tfpb_store_pointer(slot, out);
    for (; *next < end; ++*next) {
        char c = **next;
        if (c == '_' || !tfpb_continues_number(c)) {
            return TFPB_ERROR_MALFORMED;
        }
        if (c >= 'A' && c <= 'Z') {
            *out++ = '_';
        }
        *out++ = (char)(c | 0x20);
    }
    *out = '\0';
    return TFPB_OK;
}

static const char *read_field_mask(tfpb_scanner *scanner, const char *open, const tfpb_field *paths,
                                   void *mask) {
    const char *what = "paths in camel case, like \"fooBar,a.b\"";
    tfpb_span string;
    const char *close = tfpb_json_scan_span(scanner, open, &string, what, NULL);
    if (!close) {
        return NULL;
    }
    size_t mark = scanner->elements.used;
    const char *end = string.text + string.length;
    for (const char *next = string.text; next < end;) {
        if (*next == ',') {
            next++;
            continue;
        }
        tfpb_code code = push_mask_path(scanner, &next, end);
        if (code) {
            return code == TFPB_ERROR_MEMORY ? tfpb_scan_fail_with(scanner, open, code)
                                             : tfpb_scan_expected(scanner, open, what, NULL);
        }
    }
    return tfpb_scan_pop(scanner, close, mask, paths, paths->kind, mark);
}

static size_t dynamic_value_field(char first) {
    switch (first) {
    case 'n':
        return NULL_VALUE;
    case '"':
        return STRING_VALUE;
    case 't':
    case 'f':
        return BOOL_VALUE;
    case '{':
        return STRUCT_VALUE;
    case '[':
        return LIST_VALUE;
    default:
        return NUMBER_VALUE;
    }
}

const char *tfpb_json_read_well_known(tfpb_json_scanner *scanner, const char *next,
                                      const tfpb_type *type, void *message, int depth) {
    size_t index = 0; /* a wrapper, Struct or ListValue stands for its one field */
    switch (type->well_known) {
    case TFPB_WELL_KNOWN_ANY:
        return read_any(scanner, next, type, message, depth);
    case TFPB_WELL_KNOWN_TIMESTAMP:
    case TFPB_WELL_KNOWN_DURATION:
        return read_time(&scanner->base, next, type, message);
    case TFPB_WELL_KNOWN_FIELD_MASK:
        return read_field_mask(&scanner->base, next, &type->fields[0], message);
    case TFPB_WELL_KNOWN_VALUE:
        index = dynamic_value_field(tfpb_peek(&scanner->base, next));
        break;
    default:
        break;
    }
    return tfpb_json_read_field(scanner, next, &type->fields[index], message, depth);
}
