/* Copying bytes one after another. Each function gives the end of what it wrote. */
#ifndef TESTS_SUPPORT_BYTES_H
#define TESTS_SUPPORT_BYTES_H

#include <string.h>

static inline void *copy_bytes(void *out, const void *data, size_t size) {
    return (char *)memcpy(out, data, size) + size;
}

/* The end is the NUL. */
static inline char *copy_text(char *out, const char *text) {
    return (char *)copy_bytes(out, text, strlen(text) + 1) - 1;
}

#endif
