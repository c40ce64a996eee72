#include "system/tree.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(LONGEST_PATH >= PATH_MAX, "realpath needs this much room");

bool resolve_path(const char *path, char resolved[LONGEST_PATH]) {
    return realpath(path, resolved) != NULL;
}

bool is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool create_temporary_folder(char path[LONGEST_PATH]) {
    const char *parent = getenv("TMPDIR");
    snprintf(path, LONGEST_PATH, "%s/tfpb.XXXXXX", parent && *parent ? parent : "/tmp");
    return mkdtemp(path) != NULL;
}

void remove_folder(const char *path) {
    rmdir(path);
}

static mode_t mode_of_new_files(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

FILE *create_replacement(const char *path, char replacement[LONGEST_PATH]) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT) {
        return NULL;
    }
    snprintf(replacement, LONGEST_PATH, "%s.XXXXXX", path);
    int file = mkstemp(replacement);
    if (file < 0) {
        return NULL;
    }
    fchmod(file, exists ? status.st_mode & 0777 : mode_of_new_files());
    return fdopen(file, "wb");
}

bool commit_replacement(const char *replacement, const char *path) {
    return rename(replacement, path) == 0;
}

void discard_replacement(const char *replacement) {
    unlink(replacement);
}
