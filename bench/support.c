#include "support.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tfpb/tfpb.h>

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(2);
}

void *allocate(size_t size) {
    void *memory = malloc(size ? size : 1);
    REQUIRE(memory, "out of memory");
    return memory;
}

char *format_string(const char *format, ...) {
    char *string = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    REQUIRE(length >= 0, "out of memory");
    return string;
}

span span_copy(const void *data, size_t size) {
    return (span){memcpy(allocate(size), data, size), size};
}

span read_file(const char *path) {
    tfpb_arena *arena = tfpb_arena_new();
    tfpb_error error;
    ProtobufCBinaryData content = tfpb_read_file(arena, path, &error);
    REQUIRE(content.data, "%s", error.message);
    span copy = span_copy(content.data, content.len);
    tfpb_arena_free(arena);
    return copy;
}

void span_free(span bytes) {
    free((void *)bytes.data);
}

bool span_equal(span left, span right) {
    return left.size == right.size && memcmp(left.data, right.data, left.size) == 0;
}

char *write_temporary_file(span content) {
    char *path = format_string("%s/tfpb-bench-XXXXXX", P_tmpdir);
    FILE *file = fdopen(mkstemp(path), "wb");
    REQUIRE(file && fwrite(content.data, 1, content.size, file) == content.size && !fclose(file),
            "%s: %s", path, strerror(errno));
    return path;
}
