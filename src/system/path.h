/* The parts of a path. A slash separates them on every system. */
#ifndef TFPB_SYSTEM_PATH_H
#define TFPB_SYSTEM_PATH_H

#include <stdbool.h>
#include <string.h>

#ifdef _WIN32
#define TFPB_SEPARATORS "/\\"
#define TFPB_HAS_DRIVE(path) ((path)[0] && (path)[1] == ':')
#else
#define TFPB_SEPARATORS "/"
#define TFPB_HAS_DRIVE(path) false
#endif

static inline bool tfpb_is_separator(char character) {
    return character && strchr(TFPB_SEPARATORS, character);
}

static inline bool tfpb_is_absolute(const char *path) {
    return tfpb_is_separator(*path) || TFPB_HAS_DRIVE(path);
}

/* What follows the last separator. */
static inline const char *tfpb_path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !tfpb_is_separator(name[-1])) {
        name--;
    }
    return name;
}

/* What to put between a folder, which is the current one if empty, and a name in it. */
static inline const char *tfpb_separator_after(const char *folder) {
    return *tfpb_path_name(folder) ? "/" : "";
}

#endif
