#include "system/file.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

static tfpb_file_status status_of(const struct stat *found) {
    tfpb_file_status status = {TFPB_SPECIAL_FILE, 0, (uint64_t)found->st_dev, found->st_ino};
    if (S_ISREG(found->st_mode)) {
        status.kind = TFPB_REGULAR_FILE;
        status.size = (uint64_t)found->st_size;
    } else if (S_ISDIR(found->st_mode)) {
        status.kind = TFPB_FOLDER;
    }
    return status;
}

tfpb_file_status tfpb_path_status(const char *path) {
    struct stat found;
    return path && stat(path, &found) == 0 ? status_of(&found) : (tfpb_file_status){0};
}

tfpb_file_status tfpb_stream_status(FILE *file) {
    struct stat found;
    return file && fstat(fileno(file), &found) == 0 ? status_of(&found) : (tfpb_file_status){0};
}

FILE *tfpb_open_file(const char *path) {
    return fopen(path, "rbe");
}

FILE *tfpb_create_file(const char *path) {
    return fopen(path, "wbxe");
}

void tfpb_create_folder(const char *path) {
    mkdir(path, 0777);
}

void tfpb_remove_file(const char *path) {
    remove(path);
}

FILE *tfpb_as_binary(FILE *file) {
    return file;
}

int64_t tfpb_tell(FILE *file) {
    return ftello(file);
}

bool tfpb_seek(FILE *file, uint64_t offset) {
    errno = EINVAL;
    return offset <= INT64_MAX && fseeko(file, (off_t)offset, SEEK_SET) == 0;
}

size_t tfpb_bytes_waiting(FILE *file) {
    int count = 0;
    ioctl(fileno(file), FIONREAD, &count);
    return (size_t)count;
}
