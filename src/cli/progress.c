#include "cli/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 20,
};

static double seconds_now(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void progress_start(progress *state, bool prints_meanwhile) {
    struct stat output;
    bool prints_to_file = fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode);
    const char *terminal = getenv("TERM");
    if (isatty(STDERR_FILENO) && (!terminal || strcmp(terminal, "dumb") != 0) &&
        (!prints_meanwhile || prints_to_file)) {
        state->next_time = seconds_now() + 0.5;
    }
}

void progress_update(progress *state) {
    if (state->next_time == 0 || seconds_now() < state->next_time) {
        return;
    }
    state->next_time = seconds_now() + 0.2;
    state->is_drawn = true;
    char bar[64] = "";
    if (state->bytes <= state->total_bytes && state->total_bytes > 0) {
        double share = (double)state->bytes / (double)state->total_bytes;
        snprintf(bar, sizeof bar, "%3d%% [%-*.*s] ", (int)(100 * share), BAR_WIDTH,
                 (int)(BAR_WIDTH * share), "====================");
    }
    char files[64] = "";
    if (state->file_count > 1) {
        snprintf(files, sizeof files, ", file %zu of %zu", state->file, state->file_count);
    }
    /* Wrapping is off meanwhile, so that it stays one line in any width. */
    fprintf(stderr, "\033[?7l\033[K%s%.1f MB%s\033[?7h\r", bar, (double)state->bytes / 1e6, files);
}

void progress_erase(progress *state) {
    if (state->is_drawn) {
        fputs("\033[K", stderr);
        state->is_drawn = false;
    }
}

size_t terminal_columns(void) {
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : SIZE_MAX;
}
