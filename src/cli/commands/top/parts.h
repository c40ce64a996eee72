/* The cells, lines and JSON members that top's reports have in common. A cell is in the job's
 * arena; if that runs out, the job fails at its end. */
#ifndef CLI_COMMANDS_TOP_PARTS_H
#define CLI_COMMANDS_TOP_PARTS_H

#include "cli/commands/top/report.h"
#include "cli/figures.h"
#include "cli/table.h"

/* A table of costs or changes ends with these. */
enum {
    OP_COLUMN = TABLE_MOST_COLUMNS - 3,
    NAME_COLUMN,
    DEVICE_COLUMN,
};

static inline double share_of(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

const char *percent_cell(const view *asked, double share);
const char *node_cell(const view *asked, const char *caller, const char *name);

/* Which of those last three columns have anything to tell. It starts as all zero. */
typedef struct name_survey {
    bool has_ops;
    bool has_names;
    bool has_devices; /* more than one */
    const char *device;
} name_survey;

void survey_names(name_survey *survey, const tfpb_cost *cost);
void set_name_cells(const view *asked, const tfpb_cost *cost, table_row *row);

/* Rows for a heading, `count` items and a total, all empty. NULL after reporting. */
table_row *new_rows(const view *asked, size_t count);

/* Titles and styles those three columns, labels the last row as the total, prints the table, and
 * says how many of `count` rows it has. `basis` goes on from there. */
bool print_named_table(const view *asked, table *layout, table_row *rows, const name_survey *survey,
                       size_t count, const char *basis);

/* Such as "3 steps" or "1 cost graph". */
const char *runs_text(const view *asked, const tfpb_costs *costs);

/* A line about the steps' duration, if the runs have any. */
void print_steps(const view *asked, const char *label, const tfpb_steps *steps);

/* Each prints members of an object and a comma after them. */
bool print_json_string(const view *asked, const char *key, const char *text);
bool print_json_names(const view *asked, const tfpb_cost *cost);
void print_json_steps(const char *key, const tfpb_steps *steps);

/* The same, without the comma. */
bool print_json_peak(const view *asked, const tfpb_peak *peak);

/* "node", "op" or "scope". */
const char *group_word(const view *asked);

#endif
