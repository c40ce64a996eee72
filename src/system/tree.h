/* For the command: links, temporary folders, and replacing a file in one step. A function that
 * fails sets errno. */
#ifndef SYSTEM_TREE_H
#define SYSTEM_TREE_H

#include <stdbool.h>
#include <stdio.h>

enum {
    LONGEST_PATH = 4096
};

/* Stores the absolute path of a file that exists, with its links resolved. */
bool resolve_path(const char *path, char resolved[LONGEST_PATH]);

bool is_link(const char *path);

/* Stores the path of a new, empty folder among the user's temporary files. */
bool create_temporary_folder(char path[LONGEST_PATH]);
void remove_folder(const char *path);

/* Creates a file that is to take the place of `path`, beside it, and stores its name. If `path`
 * exists, it must be writable, and the new file gets its permissions. */
FILE *create_replacement(const char *path, char replacement[LONGEST_PATH]);

/* Each works while the replacement is open. A signal handler may call the second. */
bool commit_replacement(const char *replacement, const char *path);
void discard_replacement(const char *replacement);

#endif
