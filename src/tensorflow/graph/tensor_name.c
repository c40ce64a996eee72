#include "tensorflow/graph/tensor_name.h"

#include "tensorflow/failure.h"

#include <limits.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

tfpb_tensor_name tfpb_tensor_name_of(const char *text) {
    if (*text == '^') {
        return (tfpb_tensor_name){text + 1, strlen(text + 1), 0, TFPB_CONTROL};
    }
    const char *colon = strchr(text, ':');
    if (colon) {
        const char *next = colon;
        if (is_letter(next[1])) {
            do {
                next++;
            } while (is_letter(*next) || is_digit(*next));
        }
        tfpb_tensor_name name = {text, (size_t)(colon - text), (size_t)(next - colon), 0};
        if (*next == ':' && is_digit(next[1])) {
            for (next++; is_digit(*next); next++) {
                name.index = name.index > INT_MAX ? name.index : name.index * 10 + (*next - '0');
            }
        }
        if (!*next) {
            return name;
        }
    }
    return (tfpb_tensor_name){text, strlen(text), 0, 0};
}

char *tfpb_split_tensor_name(tfpb_arena *arena, const char *name, int *index, tfpb_error *error) {
    if (!name) {
        fail_null(error, "the tensor's name");
        return NULL;
    }
    tfpb_tensor_name parts = tfpb_tensor_name_of(name);
    if (parts.node_length == 0 || parts.index > INT_MAX) {
        tfpb_error_set(error, TFPB_ERROR_MALFORMED, "tensor name \"%s\" %s", name,
                       parts.node_length ? "has too large an index" : "names no operation");
        return NULL;
    }
    char *operation = tfpb_arena_copy(arena, parts.node, parts.node_length);
    if (!operation) {
        fail_memory(error);
        return NULL;
    }
    STORE(index, (int)parts.index);
    tfpb_error_clear(error);
    return operation;
}
