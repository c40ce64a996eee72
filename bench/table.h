/* The output: one Markdown table for each operation, then a summary against the targets. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "support.h"

#define MAX_COLUMNS 5

typedef struct table {
    const char *name;
    const char *caption;
    const char *columns[MAX_COLUMNS]; /* those that are used come first */
    double mean_target;               /* for the ratios' geometric mean; 0 for none */
    double cell_target;               /* for every ratio; 0 for none */
    bool lower_is_better;
} table;

typedef struct cell {
    const char *name;
    double values[MAX_COLUMNS]; /* 0 for one that was not measured */
    double ratio;               /* likewise */
    bool at_memory_speed;       /* it has a target of its own, and no part in the mean */
    bool is_hard;               /* where a table has such cells, its target is for their mean */
} cell;

/* Prints a cell, after its table's heading if it is the first. The table must live as long as the
 * program, and its cells must come together. */
void print_cell(const table *owner, const cell *result);

/* False if no cell was printed. */
bool print_summary(void);

#endif
