#include "tensorflow/model/files.h"

#include <errno.h>
#include <string.h>

bool tfpb_is_file(const char *path) {
    tfpb_file_kind kind = tfpb_path_status(path).kind;
    return kind != TFPB_NO_FILE && kind != TFPB_FOLDER;
}

const char *tfpb_path_join(tfpb_arena *arena, const char *directory, const char *name) {
    return directory ? tfpb_arena_printf(arena, "%s%s%s", directory,
                                         tfpb_separator_after(directory), name)
                     : NULL;
}

FILE *tfpb_open_sized(const char *path, uint64_t *size, tfpb_error *error) {
    tfpb_file_status status = tfpb_path_status(path);
    bool exists = status.kind != TFPB_NO_FILE;
    if (exists && status.kind != TFPB_REGULAR_FILE) {
        tfpb_error_set(error, TFPB_ERROR_IO, "not a regular file");
        return NULL;
    }
    FILE *file = exists ? tfpb_open_file(path) : NULL;
    if (!file) {
        tfpb_error_set(error, errno == ENOENT ? TFPB_ERROR_NOT_FOUND : TFPB_ERROR_IO, "%s",
                       strerror(errno));
        return NULL;
    }
    *size = status.size;
    return file;
}
