#include "cli/commands/scalars/overview.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/table.h"
#include "system/terminal.h"

enum {
    MOST_BINS = 64,
    LONGEST_TREND = MOST_BINS / 2,
    LEVELS = 8,
    NUMBERS_WIDTH = 34, /* about what last, min and max take, with the gaps */
};

struct series {
    const char *run;
    const char *tag;
    const series *earlier;
    uint64_t count;
    int64_t last_step;
    double last;
    double least; /* NaN until a value is not */
    double most;
    /* The mean of each 2^bin_bits points in a row. When all are in use, pairs are joined. */
    int bin_bits;
    double means[MOST_BINS];
};

series *series_new(const job *work, series **list, const char *run, const char *tag) {
    const series empty = {.run = job_printable(work, run),
                          .tag = job_printable(work, tag),
                          .earlier = *list,
                          .least = NAN,
                          .most = NAN};
    series *subject = tfpb_arena_copy(work->arena, &empty, sizeof empty);
    *list = subject ? subject : *list;
    return subject;
}

void series_add(series *subject, const tfpb_scalar *point) {
    if (subject->count >> subject->bin_bits == MOST_BINS) {
        for (size_t i = 0; i < MOST_BINS / 2; i++) {
            subject->means[i] = subject->means[2 * i] / 2 + subject->means[2 * i + 1] / 2;
        }
        subject->bin_bits++;
    }
    double *mean = &subject->means[subject->count >> subject->bin_bits];
    uint64_t before = subject->count++ & (((uint64_t)1 << subject->bin_bits) - 1);
    *mean = before == 0 ? point->value : *mean + (point->value - *mean) / (double)(before + 1);
    subject->least = fmin(subject->least, point->value);
    subject->most = fmax(subject->most, point->value);
    subject->last = point->value;
    subject->last_step = point->step;
}

/* Each character stands for the mean of its points, or is "!" if one of them is not finite. */
static const char *sparkline(tfpb_arena *arena, const series *subject, size_t width) {
    static const char *const blocks[LEVELS] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    static const char *const marks[LEVELS] = {"_", ".", ":", "-", "=", "+", "*", "#"};
    size_t bin_count = (size_t)((subject->count - 1) >> subject->bin_bits) + 1;
    size_t length = bin_count < width ? bin_count : width;
    double heights[MOST_BINS] = {0};
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < length; i++) {
        size_t first = i * bin_count / length;
        size_t end = (i + 1) * bin_count / length;
        for (size_t bin = first; bin < end; bin++) {
            /* Halved, so that no difference overflows. */
            heights[i] += subject->means[bin] / 2 / (double)(end - first);
        }
        least = isfinite(heights[i]) ? fmin(least, heights[i]) : least;
        most = isfinite(heights[i]) ? fmax(most, heights[i]) : most;
    }
    const char *const *levels = console_shows_utf8() ? blocks : marks;
    bool is_flat = subject->least == subject->most || least == most;
    char line[MOST_BINS * sizeof "█"];
    int size = 0;
    for (size_t i = 0; i < length; i++) {
        double share = is_flat ? 0.4 : (heights[i] - least) / (most - least);
        size += sprintf(line + size, "%s",
                        isfinite(heights[i]) ? levels[lround(share * (LEVELS - 1))] : "!");
    }
    return tfpb_arena_copy(arena, line, (size_t)size);
}

static const char *value_text(tfpb_arena *arena, double value) {
    return isnan(value) ? "nan" : tfpb_arena_printf(arena, "%.4g", value);
}

static int compare_rows(const void *left, const void *right) {
    const char *const *a = ((const table_row *)left)->cells;
    const char *const *b = ((const table_row *)right)->cells;
    int order = strcmp(a[0], b[0]);
    return order ? order : strcmp(a[1], b[1]);
}

/* Where the names would be cut, each run is a heading instead of a column. */
static void print_rows(table_row *rows, size_t count, size_t columns, size_t trend_width) {
    const table_row header = {{"run", "tag", "step", "last", "min", "max", "trend"}};
    size_t longest = 0;
    bool has_runs = false;
    for (size_t i = 1; i <= count; i++) {
        size_t length = strlen(rows[i].cells[0]) + strlen(rows[i].cells[1]);
        longest = length > longest ? length : longest;
        has_runs = has_runs || strcmp(rows[i].cells[0], ".") != 0;
    }
    bool has_headings = has_runs && longest + NUMBERS_WIDTH + trend_width > columns;
    /* The range is worth a shortened tag, unless too little of that would be left. */
    column_style range = columns < 2 * (size_t)NUMBERS_WIDTH ? COLUMN_HIDDEN : COLUMN_RIGHT;
    table part = {
        .styles = {has_runs && !has_headings ? COLUMN_SHRINKING : COLUMN_HIDDEN, COLUMN_SHRINKING,
                   COLUMN_SPARE, COLUMN_RIGHT, range, range, COLUMN_LEFT},
        .indent = has_headings ? 2 : 0,
    };
    for (size_t first = 1, end = 1; first <= count; first = end) {
        const char *run = rows[first].cells[0];
        while (end <= count && (!has_headings || strcmp(rows[end].cells[0], run) == 0)) {
            end++;
        }
        if (has_headings) {
            print("%s%s\n", first > 1 ? "\n" : "", run);
        }
        rows[first - 1] = header;
        part.rows = &rows[first - 1];
        part.row_count = end - first + 1;
        table_print(&part);
    }
}

bool print_overview_of(const job *work, const series *list) {
    size_t columns = terminal_columns();
    size_t trend_width = columns / 6 < LONGEST_TREND ? columns / 6 + 1 : LONGEST_TREND;
    size_t count = 0;
    for (const series *each = list; each; each = each->earlier) {
        count++;
    }
    tfpb_arena *arena = work->arena;
    table_row *rows = tfpb_arena_alloc_array(arena, count + 1, sizeof *rows);
    for (size_t i = 1; rows && list; list = list->earlier) {
        rows[i++] = (table_row){
            {list->run, list->tag, tfpb_arena_printf(arena, "%" PRId64, list->last_step),
             value_text(arena, list->last), value_text(arena, list->least),
             value_text(arena, list->most), sparkline(arena, list, trend_width)}};
    }
    if (!rows || !tfpb_arena_ok(arena)) {
        return job_fail_for_memory(work);
    }
    qsort(rows + 1, count, sizeof *rows, compare_rows);
    print_rows(rows, count, columns, trend_width);
    return true;
}
