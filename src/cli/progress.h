/* A line on standard error that shows how far a long run has come. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct progress {
    uint64_t bytes;
    uint64_t total_bytes; /* 0 if that is not known */
    size_t file;          /* from 1 */
    size_t file_count;
    double next_time; /* to draw it, or 0 for never */
    bool is_drawn;
} progress;

/* It is shown only on a terminal, and only if no results can appear there meanwhile. */
void progress_start(progress *state, bool prints_meanwhile);

/* Call it often; it draws a few times a second, and not at all in the first half. */
void progress_update(progress *state);

void progress_erase(progress *state);

#endif
