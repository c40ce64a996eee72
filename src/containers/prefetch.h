/* For a pass over a list that is too long for the processor's cache. */
#ifndef TFPB_CONTAINERS_PREFETCH_H
#define TFPB_CONTAINERS_PREFETCH_H

#include <stddef.h>

enum {
    LOOK_AHEAD = 8, /* elements */
    CACHE_LINE = 64,
};

/* Starts to fetch a message, which may be NULL, and the strings and messages that the parser puts
 * after it. Inlined, since GCC drops a call that does nothing else. */
__attribute__((always_inline)) static inline void prefetch_lines(const void *message,
                                                                 size_t count) {
    for (size_t i = 0; message && i < count; i++) {
        __builtin_prefetch((const char *)message + i * CACHE_LINE);
    }
}

/* Enough for most of a node of a graph or of a trace. */
#define prefetch_node(node) prefetch_lines(node, 12)

#endif
