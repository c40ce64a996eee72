#include "support/exact.h"

#include <stdlib.h>
#include <string.h>

void *parse_exact(tfpb_arena *home, const tfpb_type *type, format syntax, const void *data,
                  size_t size, tfpb_error *error) {
    char *copy = size > 0 ? malloc(size) : NULL;
    if (copy) {
        memcpy(copy, data, size);
    }
    void *message = NULL;
    switch (syntax) {
    case BINARY_FORMAT:
        message = tfpb_parse(home, type, copy, size, NULL, error);
        break;
    case TEXT_FORMAT:
        message = tfpb_from_text(home, type, copy, size, NULL, error);
        break;
    case JSON_FORMAT:
        message = tfpb_from_json(home, type, copy, size, NULL, error);
        break;
    }
    free(copy);
    return message;
}
