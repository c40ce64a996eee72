#include "cli/destination.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/console.h"

static char final_path[PATH_MAX];
static char partial_path[PATH_MAX + 16]; /* empty unless there is such a file */

bool destination_is_provisional(void) {
    return *partial_path != '\0';
}

void destination_abandon(void) {
    unlink(partial_path);
}

static void remove_and_stop(int signal_number) {
    destination_abandon();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void remove_if_stopped(void) {
    const int stops[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < sizeof stops / sizeof stops[0]; i++) {
        if (signal(stops[i], remove_and_stop) == SIG_IGN) {
            signal(stops[i], SIG_IGN);
        }
    }
}

static mode_t mode_of_new_files(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool open_beside(const char *path, mode_t mode) {
    /* Through a link, it is the file linked to that changes. */
    if (!realpath(path, final_path)) {
        snprintf(final_path, sizeof final_path, "%s", path);
    }
    snprintf(partial_path, sizeof partial_path, "%s.XXXXXX", final_path);
    int file = mkstemp(partial_path);
    if (file < 0) {
        *partial_path = '\0';
        return false;
    }
    remove_if_stopped();
    fchmod(file, mode);
    return file == STDOUT_FILENO || (dup2(file, STDOUT_FILENO) >= 0 && close(file) == 0);
}

bool destination_open(const char *path) {
    struct stat status;
    bool is_open;
    if (stat(path, &status) != 0) {
        is_open = errno == ENOENT && open_beside(path, mode_of_new_files());
    } else if (S_ISREG(status.st_mode)) {
        is_open = access(path, W_OK) == 0 && open_beside(path, status.st_mode & 0777);
    } else {
        /* A device or a pipe has no content to keep. */
        FILE *device = fopen(path, "wb");
        is_open = device && dup2(fileno(device), STDOUT_FILENO) >= 0 && fclose(device) == 0;
    }
    return is_open || fail("%s: %s", path, strerror(errno));
}

bool destination_close(bool is_whole) {
    if (!*partial_path) {
        return is_whole;
    }
    if (is_whole && rename(partial_path, final_path) != 0) {
        is_whole = fail("%s: %s", final_path, strerror(errno));
    }
    if (!is_whole) {
        unlink(partial_path);
    }
    return is_whole;
}

bool check_not_the_output(const char *input) {
    struct stat from;
    struct stat to;
    bool is_standard_input = strcmp(input, "-") == 0;
    bool is_same = (is_standard_input ? fstat(STDIN_FILENO, &from) : stat(input, &from)) == 0 &&
                   fstat(STDOUT_FILENO, &to) == 0 && S_ISREG(to.st_mode) &&
                   from.st_dev == to.st_dev && from.st_ino == to.st_ino;
    return !is_same ||
           fail("%s is also the output, which > empties first; -o replaces a file safely",
                is_standard_input ? "standard input" : input);
}
