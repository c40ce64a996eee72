#include "format/path/step.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <tfpb/field.h>

#include "core/checks.h"
#include "format/path/names.h"
#include "format/path/value.h"

#define DIGITS "0123456789"
#define WORD_CHARACTERS DIGITS "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum {
    LARGEST_NUMBER = (1 << 29) - 1,
    SHOWN_LENGTH = 160, /* of a path in an error */
};

bool tfpb_blame_place(const char *path, const tfpb_place *place, tfpb_error *error) {
    if (error && place->end > 0) {
        size_t start = place->end > SHOWN_LENGTH ? place->end - SHOWN_LENGTH : 0;
        tfpb_error_prefix(error, "%s%.*s: ", start ? "..." : "", (int)(place->end - start),
                          path + start);
    }
    return false;
}

/* The ] that closes the [ at `open`, or the end of the text. */
static const char *find_closing_bracket(const char *open) {
    const char *next = open + 1;
    if (*next == '"' || *next == '\'') {
        for (next++; *next && *next != open[1]; next++) {
            next += next[0] == '\\' && next[1];
        }
    }
    return next + strcspn(next, "]");
}

size_t tfpb_path_length(const char *text) {
    const char *next = text ? text : "";
    const char *start = next;
    while (*(next += strspn(next, WORD_CHARACTERS ".")) == '[') {
        next = find_closing_bracket(next);
        next += *next == ']';
    }
    return (size_t)(next - start);
}

static bool fail_for_field(const tfpb_type *type, const char *name, tfpb_error *error) {
    char names[256] = "";
    size_t used = 0;
    for (uint32_t i = 0; i < type->field_count && used < sizeof names; i++) {
        used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "; it has ",
                                 type->fields[i].name);
    }
    return tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "no field \"%.60s\" in %s%s%s", name,
                          type->name, names, used < sizeof names ? "" : "...");
}

static bool read_integer(const char *text, int64_t *value) {
    const char *digits = text + (*text == '-');
    errno = 0;
    *value = strtoll(text, NULL, 10);
    return *digits && !digits[strspn(digits, DIGITS)] && errno == 0;
}

static bool read_field(const tfpb_type *type, const char *name, tfpb_place *step,
                       tfpb_error *error) {
    int64_t number;
    if (read_integer(name, &number) && number > 0 && number <= LARGEST_NUMBER) {
        step->kind = TFPB_PLACE_UNKNOWN;
        step->number = (uint32_t)number;
        return true;
    }
    step->kind = TFPB_PLACE_FIELD;
    step->field = tfpb_find_field(type, name);
    for (uint32_t i = 0; !step->field && i < type->field_count; i++) {
        step->field = strcmp(type->fields[i].json_name, name) == 0 ? &type->fields[i] : NULL;
    }
    return step->field || fail_for_field(type, name, error);
}

static bool read_subscript(tfpb_arena *scratch, const char *text, tfpb_place *step,
                           tfpb_error *error) {
    const tfpb_field *field = step->field;
    if (field && !tfpb_is_list_or_map(field)) {
        return tfpb_error_set(error, TFPB_ERROR_TYPE, "\"%s\" is neither a list nor a map",
                              field->name);
    }
    if (!*text) {
        return tfpb_error_set(error, TFPB_ERROR_MALFORMED, "nothing is between the brackets");
    }
    if (field && field->form == TFPB_MAP) {
        step->kind = TFPB_PLACE_ENTRY;
        const tfpb_field *key = tfpb_key_field(field);
        if (key->kind != PROTOBUF_C_TYPE_STRING) {
            const void *entry = tfpb_read_lone_field(scratch, key, text, NULL, error);
            step->key = tfpb_get(entry, key);
            return entry;
        }
    } else {
        step->kind = field ? TFPB_PLACE_ELEMENT : step->kind;
        if (read_integer(text, &step->subscript)) {
            return true;
        }
        if (!field || !tfpb_naming_of(field).name) {
            return tfpb_error_set(error, TFPB_ERROR_TYPE,
                                  "expected an index, since the elements have no names");
        }
    }
    step->key = tfpb_string_value(tfpb_read_lone_string(scratch, text, error));
    return step->key.string;
}

static bool fail_at(const char *next, const char *what, tfpb_error *error) {
    return *next
               ? tfpb_error_set(error, TFPB_ERROR_MALFORMED, "expected %s, found %.40s", what, next)
               : tfpb_error_set(error, TFPB_ERROR_MALFORMED, "expected %s at the end", what);
}

/* NULL if a path cannot go on from there. */
static const tfpb_type *type_within(const tfpb_place *place, tfpb_error *error) {
    const tfpb_field *field = tfpb_place_value_field(place);
    if (tfpb_place_is_many(place)) {
        tfpb_error_set(error, TFPB_ERROR_TYPE, "it has many values; pick one, as in %s[%s]",
                       field->name, field->form == TFPB_MAP ? "KEY" : "0");
        return NULL;
    }
    if (!field || !field->message_type) {
        tfpb_error_set(error, TFPB_ERROR_TYPE, "it is not a message, so it has no fields");
    }
    return field ? field->message_type : NULL;
}

static bool read_step(tfpb_arena *scratch, const tfpb_type *type, const char *path,
                      tfpb_place *place, tfpb_error *error) {
    const char *next = path + place->end;
    if (place->kind != TFPB_PLACE_ROOT && *next != '.') {
        return fail_at(next, "\".\"", error);
    }
    if (place->kind != TFPB_PLACE_ROOT && !(type = type_within(place, error))) {
        return false;
    }
    next += *next == '.';
    size_t length = strspn(next, WORD_CHARACTERS);
    if (length == 0) {
        return fail_at(next, "a field name", error);
    }
    *place = (tfpb_place){.end = place->end};
    const char *name = tfpb_arena_copy(scratch, next, length);
    if (!name || !read_field(type, name, place, error)) {
        return !name && tfpb_fail(error, TFPB_ERROR_MEMORY);
    }
    next += length;
    place->end = (size_t)(next - path);
    if (*next != '[') {
        return place->field || fail_at(next, "an index in brackets", error);
    }
    const char *close = find_closing_bracket(next);
    if (!*close) {
        return fail_at(close, "\"]\"", error);
    }
    place->end = (size_t)(close + 1 - path);
    const char *subscript = tfpb_arena_copy(scratch, next + 1, (size_t)(close - next - 1));
    return subscript ? read_subscript(scratch, subscript, place, error)
                     : tfpb_fail(error, TFPB_ERROR_MEMORY);
}

bool tfpb_read_step(tfpb_arena *scratch, const tfpb_type *type, const char *path, tfpb_place *place,
                    tfpb_error *error) {
    return read_step(scratch, type, path, place, error) || tfpb_blame_place(path, place, error);
}
