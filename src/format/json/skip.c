/* Passing over JSON, for unknown members and to find an Any's "@type", which may come last. */
#include <stdlib.h>

#include "format/json/scan.h"

typedef struct typed_object {
    const char *open;
    const char *url;
} typed_object;

static const char *skip(tfpb_json_scanner *scanner, const char *next, int levels, bool takes_notes);

static const char *skip_scalar(tfpb_scanner *scanner, const char *next) {
    if (tfpb_peek(scanner, next) == '"') {
        tfpb_span ignored;
        return tfpb_json_scan_span(scanner, next, &ignored, "a value", NULL);
    }
    tfpb_span word = tfpb_scan_word(scanner, next);
    if (tfpb_span_is(word, "true") || tfpb_span_is(word, "false") || tfpb_span_is(word, "null")) {
        return next + word.length;
    }
    tfpb_json_number ignored;
    const char *end = tfpb_json_get_number(next, scanner->end, &ignored);
    return end ? end : tfpb_scan_expected(scanner, next, "a value", NULL);
}

static const char *skip_member(tfpb_json_scanner *scanner, const char *open, const char *next,
                               int levels, bool takes_notes) {
    tfpb_span name;
    if (!(next = tfpb_json_scan_name(&scanner->base, next, &name))) {
        return NULL;
    }
    if (takes_notes && tfpb_span_is(name, "@type")) {
        typed_object *note = tfpb_stack_push(&scanner->typed_objects, sizeof *note);
        if (!note) {
            return tfpb_scan_fail_with(&scanner->base, next, TFPB_ERROR_MEMORY);
        }
        *note = (typed_object){open, next};
    }
    return skip(scanner, next, levels, takes_notes);
}

static const char *skip(tfpb_json_scanner *scanner, const char *next, int levels,
                        bool takes_notes) {
    const char *open = next;
    char c = tfpb_peek(&scanner->base, open);
    if (c != '{' && c != '[') {
        return skip_scalar(&scanner->base, next);
    }
    if (levels <= 0) {
        return tfpb_scan_fail_with(&scanner->base, open, TFPB_ERROR_DEPTH);
    }
    TFPB_FOR_EACH_ITEM(&scanner->base, open, c == '{' ? '}' : ']', next) {
        next = c == '{' ? skip_member(scanner, open, next, levels - 1, takes_notes)
                        : skip(scanner, next, levels - 1, takes_notes);
    }
    return next;
}

/* A level of messages may take two of brackets: an array and an object. */
static int bracket_levels(int depth) {
    return 2 * depth + 1;
}

const char *tfpb_json_skip_value(tfpb_json_scanner *scanner, const char *next, int depth) {
    return skip(scanner, next, bracket_levels(depth), false);
}

static int compare_objects(const void *left, const void *right) {
    const char *a = ((const typed_object *)left)->open;
    const char *b = ((const typed_object *)right)->open;
    return (a > b) - (a < b);
}

const char *tfpb_json_find_type(tfpb_json_scanner *scanner, const char *open, int depth) {
    tfpb_stack *notes = &scanner->typed_objects;
    /* An Any inside another finds its "@type" in what the outer one noted, without a second pass.
     */
    if (open < scanner->looked_until) {
        const typed_object key = {open, NULL};
        const typed_object *note =
            notes->used
                ? bsearch(&key, notes->base, notes->used / sizeof key, sizeof key, compare_objects)
                : NULL;
        return note ? note->url : open;
    }
    notes->used = 0;
    const char *next;
    TFPB_FOR_EACH_ITEM(&scanner->base, open, '}', next) {
        tfpb_span name;
        if (!(next = tfpb_json_scan_name(&scanner->base, next, &name))) {
            return NULL;
        }
        if (tfpb_span_is(name, "@type")) {
            if (notes->used) {
                qsort(notes->base, notes->used / sizeof(typed_object), sizeof(typed_object),
                      compare_objects);
            }
            scanner->looked_until = next;
            return next;
        }
        next = skip(scanner, next, bracket_levels(depth), true);
    }
    return next ? open : NULL;
}
