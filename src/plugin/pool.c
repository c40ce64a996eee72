#include "plugin/pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct kept {
    struct kept *older;
    void *memory;
} kept;

static kept *newest;

void die(const char *message) {
    fprintf(stderr, "protoc-gen-tfpb: %s\n", message);
    exit(1);
}

void *pool_keep(void *memory) {
    kept *link = memory ? malloc(sizeof *link) : NULL;
    if (!link) {
        die("out of memory");
    }
    *link = (kept){newest, memory};
    newest = link;
    return memory;
}

void *pool_array(size_t count, size_t size) {
    return pool_keep(calloc(count + 1, size));
}

char *format(const char *pattern, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, pattern);
    int length = vasprintf(&text, pattern, arguments);
    va_end(arguments);
    return pool_keep(length < 0 ? NULL : text);
}

void pool_free(void) {
    while (newest) {
        kept *link = newest;
        newest = link->older;
        free(link->memory);
        free(link);
    }
}
