#include "cli/progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/figures.h"
#include "system/clock.h"
#include "system/file.h"
#include "system/terminal.h"

enum {
    BAR_WIDTH = 20,
};

void progress_start(progress *state, bool prints_meanwhile) {
    bool prints_to_file = tfpb_stream_status(stdout).kind == TFPB_REGULAR_FILE;
    const char *terminal = getenv("TERM");
    if (is_terminal(stderr) && (!terminal || strcmp(terminal, "dumb") != 0) &&
        (!prints_meanwhile || prints_to_file)) {
        state->next_time = tfpb_seconds_now() + 0.5;
    }
}

void progress_update(progress *state) {
    if (state->next_time == 0 || tfpb_seconds_now() < state->next_time) {
        return;
    }
    state->next_time = tfpb_seconds_now() + 0.2;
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
    tfpb_arena *arena = tfpb_arena_new();
    /* Wrapping is off meanwhile, so that it stays one line in any width. */
    fprintf(stderr, "\033[?7l\033[K%s%s%s\033[?7h\r", bar, size_text(arena, (double)state->bytes),
            files);
    fflush(stderr);
    tfpb_arena_free(arena);
}

void progress_erase(progress *state) {
    if (state->is_drawn) {
        fputs("\033[K", stderr);
        fflush(stderr);
        state->is_drawn = false;
    }
}
