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

#endif
