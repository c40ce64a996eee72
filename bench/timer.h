/* Times several ways of doing one job, in alternating batches, and keeps each one's best. */
#ifndef BENCH_TIMER_H
#define BENCH_TIMER_H

#include "support.h"

/* Does the job once and says whether it succeeded. */
typedef bool step_function(void *context);

typedef struct contender {
    const char *name;
    step_function *step; /* NULL for one that sits out */
    void *context;
    /* If set, it runs untimed before every `group_size` steps. */
    void (*prepare)(void *context, size_t steps);
    size_t group_size;
    bool runs_processes; /* count the CPU time of child processes, not of this thread */
    double seconds;      /* the result: CPU time of one step, or 0 for one that sat out */
} contender;

/* Gives each contender about `budget` seconds, and at least three batches. */
void race(contender *contenders, size_t count, double budget);

#endif
