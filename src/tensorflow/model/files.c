#include "tensorflow/model/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define SEPARATORS "/\\"
#define READ_MODE "rbN"
#else
#define SEPARATORS "/"
#define READ_MODE "rbe"
#endif

bool tfpb_is_file(const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

bool tfpb_is_directory(const char *path) {
    struct stat status;
    return path && stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

const char *tfpb_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(SEPARATORS, name[-1])) {
        name--;
    }
    return name;
}

const char *tfpb_path_join(tfpb_arena *arena, const char *directory, const char *name) {
    return directory ? tfpb_arena_printf(arena, "%s%s%s", directory,
                                         *tfpb_path_name(directory) ? "/" : "", name)
                     : NULL;
}

FILE *tfpb_open_sized(const char *path, uint64_t *size, tfpb_error *error) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        tfpb_error_set(error, TFPB_ERROR_IO, "not a regular file");
        return NULL;
    }
    FILE *file = exists ? fopen(path, READ_MODE) : NULL;
    if (!file) {
        tfpb_error_set(error, errno == ENOENT ? TFPB_ERROR_NOT_FOUND : TFPB_ERROR_IO, "%s",
                       strerror(errno));
        return NULL;
    }
    *size = (uint64_t)status.st_size;
    return file;
}

bool tfpb_seek(FILE *file, uint64_t offset) {
    return fseeko(file, (off_t)offset, SEEK_SET) == 0;
}
