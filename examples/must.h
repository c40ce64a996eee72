/* The examples' error handling: stop at the first failure, and say why. */
#ifndef EXAMPLES_MUST_H
#define EXAMPLES_MUST_H

#include <stdio.h>
#include <stdlib.h>
#include <tfpb/error.h>

static tfpb_error error;

static inline void must(bool succeeded) {
    if (!succeeded) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

/* The same for a call that gives a pointer, which it passes on. */
static inline void *need(const void *result) {
    must(result != NULL);
    return (void *)result;
}

/* Opens a file to write, or stops. NULL stands for a command line that named none. */
static inline FILE *create(const char *path) {
    FILE *file = path ? fopen(path, "wb") : NULL;
    must(file || tfpb_error_set(&error, TFPB_ERROR_IO, "cannot write %s",
                                path ? path : "without a FILE; see the usage"));
    return file;
}

static inline void finish(FILE *file) {
    must(fclose(file) == 0 || tfpb_error_set(&error, TFPB_ERROR_IO, "the file was not written"));
}

#endif
