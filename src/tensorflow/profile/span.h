/* Borrowed text without a final NUL. */
#ifndef TFPB_TENSORFLOW_PROFILE_SPAN_H
#define TFPB_TENSORFLOW_PROFILE_SPAN_H

#include <stdbool.h>
#include <string.h>

typedef struct tfpb_span {
    const char *data; /* may be NULL where size is 0 */
    size_t size;
} tfpb_span;

/* NULL is empty, as in a message's string. */
static inline tfpb_span tfpb_span_of(const char *string) {
    return (tfpb_span){string, string ? strlen(string) : 0};
}

static inline tfpb_span tfpb_span_between(const char *start, const char *end) {
    return (tfpb_span){start, (size_t)(end - start)};
}

static inline tfpb_span tfpb_span_head(tfpb_span text, size_t size) {
    return (tfpb_span){text.data, size < text.size ? size : text.size};
}

static inline tfpb_span tfpb_span_from(tfpb_span text, size_t start) {
    return start < text.size ? (tfpb_span){text.data + start, text.size - start} : (tfpb_span){0};
}

static inline bool tfpb_span_equals(tfpb_span left, tfpb_span right) {
    return left.size == right.size && (!left.size || memcmp(left.data, right.data, left.size) == 0);
}

static inline bool tfpb_span_is(tfpb_span text, const char *string) {
    return tfpb_span_equals(text, tfpb_span_of(string));
}

static inline bool tfpb_span_starts(tfpb_span text, const char *prefix) {
    return tfpb_span_is(tfpb_span_head(text, strlen(prefix)), prefix);
}

static inline bool tfpb_span_ends(tfpb_span text, const char *suffix) {
    size_t size = strlen(suffix);
    return text.size >= size && tfpb_span_is(tfpb_span_from(text, text.size - size), suffix);
}

/* The position of the first or last such character, or the text's size if there is none. */
static inline size_t tfpb_span_find(tfpb_span text, char wanted) {
    const char *found = text.size ? memchr(text.data, wanted, text.size) : NULL;
    return found ? (size_t)(found - text.data) : text.size;
}

static inline size_t tfpb_span_find_last(tfpb_span text, char wanted) {
    size_t end = text.size;
    while (end > 0 && text.data[end - 1] != wanted) {
        end--;
    }
    return end > 0 ? end - 1 : text.size;
}

/* The digits that the text starts with. */
static inline tfpb_span tfpb_span_digits(tfpb_span text) {
    size_t size = 0;
    while (size < text.size && text.data[size] >= '0' && text.data[size] <= '9') {
        size++;
    }
    return tfpb_span_head(text, size);
}

static inline int tfpb_ascii_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Whatever the case of ASCII letters, and whatever the locale. */
static inline bool tfpb_span_starts_folded(tfpb_span text, const char *prefix) {
    size_t i = 0;
    while (prefix[i] && i < text.size &&
           tfpb_ascii_lower(text.data[i]) == tfpb_ascii_lower(prefix[i])) {
        i++;
    }
    return !prefix[i];
}

#endif
