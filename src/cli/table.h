/* Aligned columns of printable UTF-8. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include "cli/job.h"

enum {
    TABLE_MOST_COLUMNS = 14
};

typedef enum column_style {
    COLUMN_LEFT,
    COLUMN_RIGHT,
    COLUMN_SHRINKING, /* left, and loses its start where the terminal is too narrow */
    COLUMN_MINOR,     /* the same, and gets half the room of such a one */
    COLUMN_CLIPPED,   /* left, and loses its end instead */
    COLUMN_SPARE,     /* right, and left out where the terminal is too narrow */
    COLUMN_ORNAMENT,  /* left, and the first to be left out */
    COLUMN_HIDDEN,
} column_style;

typedef struct table_row {
    const char *cells[TABLE_MOST_COLUMNS]; /* NULL is empty */
} table_row;

typedef struct table {
    column_style styles[TABLE_MOST_COLUMNS];
    const table_row *rows;
    size_t row_count;
    int indent;
} table;

void table_print(const table *subject);

/* A bar for a share from 0 to 1, in blocks if the user's locale has them. NULL without memory. */
const char *table_bar(tfpb_arena *arena, double share);

#endif
