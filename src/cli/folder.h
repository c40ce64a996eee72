/* The files below a directory. */
#ifndef CLI_FOLDER_H
#define CLI_FOLDER_H

#include <tfpb/arena.h>

typedef struct file_list {
    const char **paths;
    size_t count;
    size_t start; /* of what is below the folder, in each path */
} file_list;

/* The files at any depth whose own name `keeps` accepts, in order of path, in the arena. Each path
 * starts with `folder`. Symbolic links are followed, but no directory is listed twice, and its own
 * name is preferred to a link's. An inner directory that cannot be read is only a doubt. */
bool list_files(tfpb_arena *arena, const char *folder, bool (*keeps)(const char *name),
                file_list *found);

/* Whether TensorBoard would read this file, and whether it is its profiler's. */
bool is_event_file(const char *path);
bool is_xspace_file(const char *path);

#endif
