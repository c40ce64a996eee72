/* Input in a heap block of exactly its size, so that AddressSanitizer sees a read past its end. */
#ifndef TESTS_SUPPORT_EXACT_H
#define TESTS_SUPPORT_EXACT_H

#include <tfpb/tfpb.h>

typedef enum format {
    BINARY_FORMAT,
    TEXT_FORMAT,
    JSON_FORMAT,
} format;

/* Parses with default options. The block is freed before the return, so the sanitizer also sees a
 * message that still points into it. */
void *parse_exact(tfpb_arena *home, const tfpb_type *type, format syntax, const void *data,
                  size_t size, tfpb_error *error);

#endif
