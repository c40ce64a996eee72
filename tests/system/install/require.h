/* The programs here link nothing but tfpb, so they do without Check. */
#ifndef TESTS_SYSTEM_INSTALL_REQUIRE_H
#define TESTS_SYSTEM_INSTALL_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition);                \
            exit(EXIT_FAILURE);                                                                    \
        }                                                                                          \
    } while (0)

#endif
