/* What changed since a baseline. */
#include <inttypes.h>
#include <math.h>

#include "cli/commands/top/parts.h"

enum {
    CHANGE,
    BAR,
    RATIO,
    BEFORE,
    AFTER,
};

static bool is_by_memory(const view *asked) {
    return asked->options.order == TFPB_BY_MEMORY;
}

static double before_of(const view *asked, const tfpb_change *change) {
    return is_by_memory(asked) ? change->before_bytes : change->before_nanos;
}

static double after_of(const view *asked, const tfpb_change *change) {
    return is_by_memory(asked) ? change->after_bytes : change->after_nanos;
}

static double size_of(const view *asked, const tfpb_change *change) {
    return fabs(after_of(asked, change) - before_of(asked, change));
}

/* Under a limit, the first row and the largest others, from either end of the list. */
typedef struct selection {
    const tfpb_changes *changes;
    size_t count;
    size_t head; /* how many are from its start */
} selection;

static selection select_rows(const view *asked, const tfpb_changes *changes) {
    selection rows = {changes, rows_shown(asked, changes->count), 1};
    const tfpb_change *last = &changes->items[changes->count - 1];
    for (size_t i = 1; i < rows.count; i++) {
        bool takes_fall = after_of(asked, last) < before_of(asked, last) &&
                          size_of(asked, last) > size_of(asked, &changes->items[rows.head]);
        last -= takes_fall;
        rows.head += !takes_fall;
    }
    return rows;
}

static const tfpb_change *selected(const selection *rows, size_t index) {
    return &rows->changes
                ->items[index + (index < rows->head ? 0 : rows->changes->count - rows->count)];
}

static const tfpb_cost *row_of(const tfpb_change *change) {
    return change->after ? change->after : change->before;
}

/* NULL for a row that both sides have. */
static const char *fate_of(const tfpb_change *change) {
    if (!change->before) {
        return "added";
    }
    return change->after ? NULL : "removed";
}

static const char *amount_cell(const view *asked, double amount) {
    return is_by_memory(asked) ? size_cell(asked->work->arena, amount)
                               : time_cell(asked->work->arena, amount);
}

static table_row figures_row(const view *asked, const tfpb_change *change) {
    tfpb_arena *arena = asked->work->arena;
    double before = before_of(asked, change);
    double after = after_of(asked, change);
    const char *sign = after < before ? "-" : "+";
    table_row row = {{
        [CHANGE] = tfpb_arena_printf(arena, "%s%s", after == before ? "" : sign,
                                     amount_cell(asked, size_of(asked, change))),
        [RATIO] = fate_of(change),
        [BEFORE] = change->before ? amount_cell(asked, before) : NULL,
        [AFTER] = change->after ? amount_cell(asked, after) : NULL,
    }};
    if (!row.cells[RATIO] && before > 0) {
        row.cells[RATIO] = tfpb_arena_printf(arena, "%.2fx", after / before);
    }
    return row;
}

static bool print_table(const view *asked, const tfpb_changes *changes, bool is_maxima) {
    selection picked = select_rows(asked, changes);
    size_t shown = picked.count;
    table_row *rows = new_rows(asked, shown);
    if (!rows) {
        return false;
    }
    name_survey survey = {0};
    for (size_t i = 0; i < changes->count; i++) {
        survey_names(&survey, row_of(&changes->items[i]));
    }
    double largest =
        fmax(size_of(asked, selected(&picked, 0)), size_of(asked, selected(&picked, shown - 1)));
    rows[0] = (table_row){{"CHANGE", "", "RATIO", "BEFORE", "AFTER"}};
    for (size_t i = 0; i < shown; i++) {
        const tfpb_change *change = selected(&picked, i);
        double share = share_of(size_of(asked, change), largest);
        rows[i + 1] = figures_row(asked, change);
        rows[i + 1].cells[BAR] = table_bar(asked->work->arena, share);
        set_name_cells(asked, row_of(change), &rows[i + 1]);
    }
    rows[shown + 1] = figures_row(asked, &changes->total);
    table layout = {
        .styles = {COLUMN_RIGHT, COLUMN_ORNAMENT, COLUMN_RIGHT, COLUMN_SPARE, COLUMN_SPARE}};
    const char *basis =
        tfpb_arena_printf(asked->work->arena, "%s %s", is_by_memory(asked) ? "memory" : "self time",
                          is_maxima ? "at most" : "per step");
    return print_named_table(asked, &layout, rows, &survey, changes->count, basis);
}

static void print_json_figures(const tfpb_change *change) {
    print("\"before_nanos\":%.0f,\"after_nanos\":%.0f,\"change_nanos\":%.0f,"
          "\"before_bytes\":%.0f,\"after_bytes\":%.0f,\"change_bytes\":%.0f}",
          change->before_nanos, change->after_nanos, change->after_nanos - change->before_nanos,
          change->before_bytes, change->after_bytes, change->after_bytes - change->before_bytes);
}

static bool print_json(const view *asked, const tfpb_costs *before, const tfpb_costs *after,
                       const tfpb_changes *changes) {
    print("{\"runs\":%" PRIu64 ",\"baseline_runs\":%" PRIu64 ",\"is_maxima\":%s,", after->runs,
          before->runs, after->is_maxima ? "true" : "false");
    print_json_steps("steps", &after->steps);
    print_json_steps("baseline_steps", &before->steps);
    print("\"total\":{");
    print_json_figures(&changes->total);
    bool ok = print(",\"%ss\":[", group_word(asked));
    selection picked = select_rows(asked, changes);
    for (size_t i = 0; ok && i < picked.count; i++) {
        const tfpb_change *change = selected(&picked, i);
        ok = print("%s\n{", i ? "," : "") && print_json_names(asked, row_of(change));
        print("\"status\":\"%s\",", fate_of(change) ? fate_of(change) : "kept");
        print_json_figures(change);
    }
    return ok && print("\n]}\n");
}

bool report_changes(const view *asked, const tfpb_costs *before, const tfpb_costs *after) {
    tfpb_error error;
    const tfpb_changes *changes =
        tfpb_compare_costs(asked->work->arena, before, after, asked->options.order, &error);
    if (!changes) {
        return job_fail(asked->work, "--baseline", &error);
    }
    if (wants_json(asked->work)) {
        return print_json(asked, before, after, changes);
    }
    if (!print_table(asked, changes, after->is_maxima)) {
        return false;
    }
    print("from %s before and %s after\n", runs_text(asked, before), runs_text(asked, after));
    print_steps(asked, "step before", &before->steps);
    print_steps(asked, "step after", &after->steps);
    return true;
}
