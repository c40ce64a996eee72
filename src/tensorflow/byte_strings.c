#include "tensorflow/byte_strings.h"

#include "tensorflow/failure.h"

#include <string.h>

bool tfpb_check_byte_strings(const ProtobufCBinaryData *strings, size_t count, tfpb_error *error) {
    for (size_t i = 0; strings && i < count; i++) {
        if (!strings[i].data && strings[i].len) {
            return fail_element(i, error);
        }
    }
    return check_array(strings, count, error);
}

bool tfpb_check_pointers(const void *array, size_t count, tfpb_error *error) {
    const void *const *pointers = array;
    for (size_t i = 0; pointers && i < count; i++) {
        if (!pointers[i]) {
            return fail_element(i, error);
        }
    }
    return check_array(array, count, error);
}

ProtobufCBinaryData *tfpb_view_c_strings(tfpb_arena *arena, const char *const *strings,
                                         size_t count, tfpb_error *error) {
    ProtobufCBinaryData *views = tfpb_check_pointers(strings, count, error)
                                     ? new_array(arena, count, sizeof *views, error)
                                     : NULL;
    for (size_t i = 0; views && i < count; i++) {
        views[i] = (ProtobufCBinaryData){strlen(strings[i]), (uint8_t *)strings[i]};
    }
    return views;
}

bool tfpb_to_c_string(tfpb_arena *arena, ProtobufCBinaryData bytes, const char **string,
                      tfpb_error *error) {
    if (bytes.len && memchr(bytes.data, '\0', bytes.len)) {
        return tfpb_error_set(error, TFPB_ERROR_LOSSY, "a string holds NUL, so get it as bytes");
    }
    const char *copy = tfpb_arena_copy(arena, bytes.data, bytes.len);
    if (copy && string) {
        *string = copy;
    }
    return copy || fail_memory(error);
}
