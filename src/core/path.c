#include "core/path.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/keys.h"
#include "core/printable.h"

#define ELLIPSIS "..."

enum {
    LONGEST_KEY = 64
};

static void describe_key(char *text, size_t capacity, const tfpb_field *key_field,
                         const void *entry) {
    tfpb_value key = tfpb_entry_key(key_field, entry);
    if (key_field->kind == PROTOBUF_C_TYPE_STRING) {
        char shown[LONGEST_KEY];
        size_t length = tfpb_escape_for_terminal(shown, sizeof shown, (const uint8_t *)key.string,
                                                 strlen(key.string));
        snprintf(text, capacity, "[\"%s%s\"]", shown, length < sizeof shown ? "" : ELLIPSIS);
    } else if (key_field->kind == PROTOBUF_C_TYPE_BOOL) {
        snprintf(text, capacity, "[%s]", key.uint64 ? "true" : "false");
    } else if (tfpb_kind_is_signed(key_field->kind)) {
        snprintf(text, capacity, "[%" PRId64 "]", key.int64);
    } else {
        snprintf(text, capacity, "[%" PRIu64 "]", key.uint64);
    }
}

void tfpb_path_prepend(tfpb_error *error, const tfpb_field *field, size_t index,
                       const void *entry) {
    if (!error || field->form == TFPB_ENTRY_PART ||
        strncmp(error->path, ELLIPSIS, strlen(ELLIPSIS)) == 0) {
        return;
    }
    char subscript[LONGEST_KEY + 16] = "";
    if (field->form == TFPB_MAP && entry) {
        describe_key(subscript, sizeof subscript, tfpb_key_field(field), entry);
    } else if (field->form == TFPB_REPEATED && index != TFPB_NO_INDEX) {
        snprintf(subscript, sizeof subscript, "[%zu]", index);
    }
    char path[sizeof error->path];
    size_t capacity = sizeof path - strlen(ELLIPSIS);
    int length = snprintf(path, capacity, "%s%s%s%s", field->name, subscript,
                          error->path[0] ? "." : "", error->path);
    if ((size_t)length >= capacity) {
        snprintf(path, sizeof path, ELLIPSIS "%.*s", (int)capacity - 1, error->path);
    }
    memcpy(error->path, path, strlen(path) + 1);
}

bool tfpb_path_finish(tfpb_error *error) {
    return error && error->path[0] && tfpb_error_prefix(error, "%s: ", error->path);
}
