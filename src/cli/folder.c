#include "cli/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/console.h"
#include "containers/vector.h"
#include "system/file.h"
#include "system/path.h"
#include "system/tree.h"

typedef struct visit {
    tfpb_file_status folder;
    const struct visit *earlier;
} visit;

typedef struct walk {
    tfpb_arena *arena;
    bool (*keeps)(const char *name);
    tfpb_vector files;
    tfpb_vector folders; /* yet to be read */
    tfpb_vector links;   /* to folders */
    const visit *visits;
} walk;

/* The arena remembers a failure. */
static void append(tfpb_arena *arena, tfpb_vector *list, const char *path) {
    tfpb_vector_append(arena, list, &path, sizeof path);
}

static const char **paths_in(tfpb_vector list) {
    return list.data;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort_from(tfpb_vector *list, size_t first) {
    if (list->count > first) {
        qsort(paths_in(*list) + first, list->count - first, sizeof(char *), compare_paths);
    }
}

static void add_entry(walk *state, const char *folder, const char *name) {
    const char *path =
        tfpb_arena_printf(state->arena, "%s%s%s", folder, tfpb_separator_after(folder), name);
    if (!path) {
        return;
    }
    /* A broken link is listed, so that opening it says what is wrong. */
    tfpb_file_kind kind = tfpb_path_status(path).kind;
    if (kind == TFPB_FOLDER) {
        append(state->arena, is_link(path) ? &state->links : &state->folders, path);
    } else if (kind != TFPB_SPECIAL_FILE && state->keeps(name)) {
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
    tfpb_file_status status = tfpb_path_status(folder);
    for (const visit *each = state->visits; may_repeat && each; each = each->earlier) {
        if (tfpb_is_same_file(each->folder, status)) {
            return false;
        }
    }
    visit latest = {status, state->visits};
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
        const char *next = state.folders.count > 0 ? paths_in(state.folders)[--state.folders.count]
                                                   : paths_in(state.links)[followed++];
        if (is_first_visit(&state, next, followed > 0) && !read_folder(&state, next)) {
            if (next == folder) {
                return fail("%s: %s", folder, strerror(errno));
            }
            doubt("%s was left out: %s", next, strerror(errno));
        }
    }
    sort_from(&state.files, 0);
    *found = (file_list){paths_in(state.files), state.files.count,
                         strlen(folder) + strlen(tfpb_separator_after(folder))};
    return tfpb_arena_ok(arena) || fail("%s: out of memory", folder);
}

bool is_event_file(const char *path) {
    return strstr(tfpb_path_name(path), "tfevents") != NULL;
}

bool is_xspace_file(const char *path) {
    static const char suffix[] = ".xplane.pb";
    size_t length = strlen(path);
    return length >= strlen(suffix) && strcmp(path + length - strlen(suffix), suffix) == 0;
}
