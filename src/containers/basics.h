/* Small helpers for C's own arrays and strings. */
#ifndef TFPB_CONTAINERS_BASICS_H
#define TFPB_CONTAINERS_BASICS_H

#include <stdbool.h>
#include <string.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline const char *or_empty(const char *string) {
    return string ? string : "";
}

static inline bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

#endif
