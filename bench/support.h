/* What every part of the benchmark needs. Whatever can fail here ends the program. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LENGTH(array) (sizeof(array) / sizeof(array)[0])

typedef struct span {
    const char *data;
    size_t size;
} span;

/* Unless `condition` holds, prints one line and exits with status 2. */
#define REQUIRE(condition, ...) ((condition) ? (void)0 : fail(__VA_ARGS__))
__attribute__((noreturn, format(printf, 1, 2))) void fail(const char *format, ...);

/* These results are the caller's, to release with free or span_free. */
__attribute__((returns_nonnull)) void *allocate(size_t size);
__attribute__((format(printf, 1, 2))) char *format_string(const char *format, ...);
span span_copy(const void *data, size_t size);
span read_file(const char *path);
void span_free(span bytes);

bool span_equal(span left, span right);

/* A new file in the temporary folder. The caller removes it and frees the path. */
char *write_temporary_file(span content);

#endif
