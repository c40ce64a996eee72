/* What a run was asked to measure, and the groups of tables that it is made of. */
#ifndef BENCH_SUITE_H
#define BENCH_SUITE_H

#include "table.h"
#include "workload.h"

typedef struct settings {
    /* Comma-separated shell patterns, or NULL for all. */
    const char *operations;
    const char *cells;
    const char *sides;
    double seconds; /* for each side in each cell */
    workload_list workloads;
    bool is_standard;   /* no other workloads were given */
    const char *folder; /* where examples.tfrecord is, or NULL */
} settings;

bool wants_cell(const settings *run, const table *owner, const char *name);
bool wants_side(const settings *run, const char *name);

/* `amount` a second, or 0 for a contender that sat out. */
double rate(double amount, double seconds);

/* The first value over the largest of the `rivals` that follow it, or 0 if either is missing. */
double ratio_to_best(const double *values, size_t rivals);

void run_operations(const settings *run);
void run_memory(const settings *run);
void run_aliasing(const settings *run);
void run_building(const settings *run);
void run_scaling(const settings *run);
void run_records(const settings *run);
void run_commands(const settings *run);

#endif
