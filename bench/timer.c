#include "timer.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

/* Shorter than a scheduler's time slice, so that some batches run undisturbed on a busy machine. */
#define BATCH_SECONDS 0.0015
#define MIN_BATCHES 3

typedef struct progress {
    size_t groups; /* in one batch */
    size_t steps;  /* in one group */
    int batches;
    double spent;
} progress;

static double now(const contender *entry) {
    if (entry->runs_processes) {
        struct rusage usage;
        getrusage(RUSAGE_CHILDREN, &usage);
        return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
               (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
    }
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double time_group(const contender *entry, size_t steps) {
    if (entry->prepare) {
        entry->prepare(entry->context, steps);
    }
    step_function *step = entry->step;
    void *context = entry->context;
    bool succeeded = true;
    double start = now(entry);
    for (size_t i = 0; i < steps; i++) {
        succeeded &= step(context);
    }
    double seconds = now(entry) - start;
    REQUIRE(succeeded, "%s failed", entry->name);
    return seconds;
}

static double time_batch(const contender *entry, const progress *state) {
    double seconds = 0;
    for (size_t i = 0; i < state->groups; i++) {
        seconds += time_group(entry, state->steps);
    }
    return seconds;
}

/* Finds the size of a batch, which also warms the contender's memory. */
static progress calibrate(const contender *entry) {
    progress state = {.groups = 1, .steps = entry->prepare ? entry->group_size : 1};
    size_t *repeats = entry->prepare ? &state.groups : &state.steps;
    time_group(entry, 1);
    while (time_batch(entry, &state) < BATCH_SECONDS / 2) {
        *repeats *= 2;
    }
    return state;
}

static void run_batch(contender *entry, progress *state) {
    double start = now(entry);
    if (entry->seconds < 4 * BATCH_SECONDS) {
        time_group(entry, 1); /* the others have had the caches since its last turn */
    }
    double seconds = time_batch(entry, state) / (double)(state->groups * state->steps);
    entry->seconds = fmin(entry->seconds, seconds);
    state->batches++;
    state->spent += now(entry) - start;
}

void race(contender *contenders, size_t count, double budget) {
    progress *states = allocate(count * sizeof *states);
    for (size_t i = 0; i < count; i++) {
        contenders[i].seconds = contenders[i].step ? INFINITY : 0;
        states[i] = contenders[i].step ? calibrate(&contenders[i]) : (progress){0};
    }
    for (bool running = true; running;) {
        running = false;
        for (size_t i = 0; i < count; i++) {
            if (contenders[i].step &&
                (states[i].batches < MIN_BATCHES || states[i].spent < budget)) {
                run_batch(&contenders[i], &states[i]);
                running = true;
            }
        }
    }
    free(states);
}
