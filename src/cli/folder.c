#include "cli/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/console.h"

typedef struct path_list {
    const char **paths;
    size_t count;
    size_t capacity;
} path_list;

typedef struct visit {
    dev_t device;
    ino_t inode;
    const struct visit *earlier;
} visit;

typedef struct walk {
    tfpb_arena *arena;
    bool (*keeps)(const char *name);
    path_list files;
    path_list folders; /* yet to be read */
    path_list links;   /* to folders */
    const visit *visits;
} walk;

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* The arena remembers a failure. */
static void append(tfpb_arena *arena, path_list *list, const char *path) {
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 16;
        const char **paths = tfpb_arena_alloc_array(arena, capacity, sizeof *paths);
        if (!paths) {
            return;
        }
        if (list->paths) {
            memcpy(paths, list->paths, list->count * sizeof *paths);
        }
        *list = (path_list){paths, list->count, capacity};
    }
    list->paths[list->count++] = path;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort_from(path_list *list, size_t first) {
    if (list->count > first) {
        qsort(list->paths + first, list->count - first, sizeof *list->paths, compare_paths);
    }
}

static const char *separator_after(const char *folder) {
    return *folder && folder[strlen(folder) - 1] == '/' ? "" : "/";
}

static void add_entry(walk *state, const char *folder, const char *name) {
    const char *path =
        tfpb_arena_printf(state->arena, "%s%s%s", folder, separator_after(folder), name);
    struct stat status;
    if (!path) {
        return;
    }
    /* A broken link is listed, so that opening it says what is wrong. */
    bool exists = stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode)) {
        bool is_link = lstat(path, &status) == 0 && !S_ISDIR(status.st_mode);
        append(state->arena, is_link ? &state->links : &state->folders, path);
    } else if ((!exists || S_ISREG(status.st_mode)) && state->keeps(name)) {
        append(state->arena, &state->files, path);
    }
}

/* False, with errno set, if it could not all be read. */
static bool read_folder(walk *state, const char *folder) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return false;
    }
    for (const struct dirent *entry; errno = 0, (entry = readdir(entries));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            add_entry(state, folder, entry->d_name);
        }
    }
    int cause = errno;
    closedir(entries);
    errno = cause;
    return cause == 0;
}

/* Only a link can lead back to a folder, so none is sought until one has been followed. */
static bool is_first_visit(walk *state, const char *folder, bool may_repeat) {
    struct stat status = {0};
    stat(folder, &status);
    for (const visit *each = state->visits; may_repeat && each; each = each->earlier) {
        if (each->inode == status.st_ino && each->device == status.st_dev) {
            return false;
        }
    }
    visit latest = {status.st_dev, status.st_ino, state->visits};
    state->visits = tfpb_arena_copy(state->arena, &latest, sizeof latest);
    return state->visits != NULL;
}

bool list_files(tfpb_arena *arena, const char *folder, bool (*keeps)(const char *name),
                file_list *found) {
    walk state = {.arena = arena, .keeps = keeps};
    append(arena, &state.folders, folder);
    size_t followed = 0;
    size_t sorted = 0;
    while (state.folders.count > 0 || followed < state.links.count) {
        /* Of two links to one folder, the same one wins on every file system. */
        if (state.folders.count == 0 && followed == sorted) {
            sort_from(&state.links, sorted);
            sorted = state.links.count;
        }
        const char *next = state.folders.count > 0 ? state.folders.paths[--state.folders.count]
                                                   : state.links.paths[followed++];
        if (is_first_visit(&state, next, followed > 0) && !read_folder(&state, next)) {
            if (next == folder) {
                return fail("%s: %s", folder, strerror(errno));
            }
            doubt("%s was left out: %s", next, strerror(errno));
        }
    }
    sort_from(&state.files, 0);
    *found = (file_list){state.files.paths, state.files.count,
                         strlen(folder) + strlen(separator_after(folder))};
    return tfpb_arena_ok(arena) || fail("%s: out of memory", folder);
}
