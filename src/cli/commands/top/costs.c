/* The costs of nodes, op types or scopes. */
#include <inttypes.h>

#include "cli/commands/top/parts.h"

/* A narrow terminal loses the spare ones from the left. */
enum {
    SHARE,
    BAR,
    TIME,
    CALLS,
    NODES,
    INCLUSIVE,
    MEMORY,
    COMPUTE_ESTIMATE,
    MEMORY_ESTIMATE,
    COMPUTE_EFFICIENCY,
    MEMORY_EFFICIENCY,
};

static double ranked_amount(const view *asked, const tfpb_cost *cost) {
    return (double)(asked->options.order == TFPB_BY_MEMORY ? cost->allocated_bytes : cost->nanos);
}

static double ranked_share(const view *asked, const tfpb_costs *costs, const tfpb_cost *cost) {
    return share_of(ranked_amount(asked, cost), ranked_amount(asked, &costs->total));
}

static const char *estimate_cell(const view *asked, uint64_t nanos) {
    return nanos ? time_cell(asked->work->arena, (double)nanos) : NULL;
}

static const char *efficiency_cell(const view *asked, double efficiency) {
    return efficiency > 0 ? percent_cell(asked, efficiency) : NULL;
}

static table_row figures_row(const view *asked, const tfpb_costs *costs, const tfpb_cost *cost) {
    tfpb_arena *arena = asked->work->arena;
    /* A scope would count a call, and its body again. */
    bool has_more = cost->inclusive_nanos > cost->nanos && asked->options.group != TFPB_GROUP_SCOPE;
    bool has_memory = costs->total.allocated_bytes > 0 || asked->options.order == TFPB_BY_MEMORY;
    return (table_row){{
        [SHARE] = percent_cell(asked, ranked_share(asked, costs, cost)),
        [TIME] = time_cell(asked->work->arena, (double)cost->nanos),
        [INCLUSIVE] =
            has_more ? time_cell(asked->work->arena, (double)cost->inclusive_nanos) : NULL,
        [COMPUTE_ESTIMATE] = estimate_cell(asked, cost->compute_nanos),
        [MEMORY_ESTIMATE] = estimate_cell(asked, cost->memory_nanos),
        [COMPUTE_EFFICIENCY] = efficiency_cell(asked, cost->compute_efficiency),
        [MEMORY_EFFICIENCY] = efficiency_cell(asked, cost->memory_efficiency),
        [MEMORY] = has_memory ? size_cell(arena, (double)cost->allocated_bytes) : NULL,
        [CALLS] = tfpb_arena_printf(arena, "%" PRIu64, cost->calls),
        [NODES] = tfpb_arena_printf(arena, "%" PRIu64, cost->nodes),
    }};
}

/* A column that only some files fill is hidden where no row does. */
static void choose_styles(const view *asked, const tfpb_costs *costs, const table_row *rows,
                          column_style *styles) {
    styles[SHARE] = styles[TIME] = COLUMN_RIGHT;
    styles[BAR] = COLUMN_ORNAMENT;
    styles[CALLS] = costs->is_maxima ? COLUMN_HIDDEN : COLUMN_SPARE;
    styles[NODES] = asked->options.group == TFPB_GROUP_NODE ? COLUMN_HIDDEN : COLUMN_SPARE;
    for (int column = INCLUSIVE; column <= MEMORY_EFFICIENCY; column++) {
        styles[column] = COLUMN_HIDDEN;
        for (size_t i = 1; i <= rows_shown(asked, costs->count); i++) {
            styles[column] = rows[i].cells[column] ? COLUMN_SPARE : styles[column];
        }
    }
    styles[MEMORY] = asked->options.order == TFPB_BY_MEMORY ? COLUMN_RIGHT : styles[MEMORY];
}

static void print_notes(const view *asked, const tfpb_costs *costs, const tfpb_peaks *peaks) {
    if (costs->is_maxima) {
        print("a maximum spans the session's life, warm-up included\n");
    }
    if (asked->is_critical_path && (costs->runs == 1 || !costs->is_maxima)) {
        print("critical path%s: %s%s\n", asked->options.device ? ", on these devices only" : "",
              costs->runs > 1 ? "mean " : "",
              time_text(asked->work->arena, (double)costs->total.nanos / (double)costs->runs));
    }
    print_steps(asked, "step", &costs->steps);
    for (size_t i = 0; i < rows_shown(asked, peaks->count); i++) {
        print("peak of %s: %s%s\n", job_printable(asked->work, peaks->items[i].allocator),
              size_text(asked->work->arena, (double)peaks->items[i].bytes),
              i == 0 ? "; --peak-memory lists the tensors" : "");
    }
}

static bool print_table(const view *asked, const tfpb_costs *costs) {
    size_t shown = rows_shown(asked, costs->count);
    table_row *rows = new_rows(asked, shown);
    if (!rows) {
        return false;
    }
    name_survey survey = {0};
    double largest = 0;
    for (const tfpb_cost *cost = costs->items; cost < costs->items + costs->count; cost++) {
        survey_names(&survey, cost);
        largest = ranked_amount(asked, cost) > largest ? ranked_amount(asked, cost) : largest;
    }
    rows[0] = (table_row){{"SHARE", "", costs->is_maxima ? "MAX TIME" : "SELF TIME", "CALLS",
                           "NODES", "INCLUSIVE", costs->is_maxima ? "MAX MEMORY" : "MEMORY",
                           "EST COMP", "EST MEM", "COMP EFF", "MEM EFF"}};
    for (size_t i = 0; i < shown; i++) {
        const tfpb_cost *cost = &costs->items[i];
        rows[i + 1] = figures_row(asked, costs, cost);
        rows[i + 1].cells[BAR] =
            table_bar(asked->work->arena, share_of(ranked_amount(asked, cost), largest));
        set_name_cells(asked, cost, &rows[i + 1]);
    }
    rows[shown + 1] = figures_row(asked, costs, &costs->total);
    table layout = {0};
    choose_styles(asked, costs, rows, layout.styles);
    const char *basis =
        tfpb_arena_printf(asked->work->arena, costs->is_maxima ? "maxima of %s" : "summed over %s",
                          runs_text(asked, costs));
    return print_named_table(asked, &layout, rows, &survey, costs->count, basis);
}

static void print_json_figures(const tfpb_cost *cost) {
    print("\"nodes\":%" PRIu64 ",\"calls\":%" PRIu64 ",\"nanos\":%" PRIu64
          ",\"launch_nanos\":%" PRIu64 ",\"allocated_bytes\":%" PRIu64 ",\"output_bytes\":%" PRIu64
          ",\"temporary_bytes\":%" PRIu64 ",\"persistent_bytes\":%" PRIu64
          ",\"inclusive_nanos\":%" PRIu64,
          cost->nodes, cost->calls, cost->nanos, cost->launch_nanos, cost->allocated_bytes,
          cost->output_bytes, cost->temporary_bytes, cost->persistent_bytes, cost->inclusive_nanos);
    if (cost->compute_nanos > 0 || cost->memory_nanos > 0) {
        print(",\"compute_nanos\":%" PRIu64 ",\"memory_nanos\":%" PRIu64, cost->compute_nanos,
              cost->memory_nanos);
    }
    if (cost->compute_efficiency > 0) {
        print(",\"compute_efficiency\":%g", cost->compute_efficiency);
    }
    if (cost->memory_efficiency > 0) {
        print(",\"memory_efficiency\":%g", cost->memory_efficiency);
    }
}

static bool print_json(const view *asked, const tfpb_costs *costs, const tfpb_peaks *peaks) {
    print("{\"runs\":%" PRIu64 ",\"total\":{", costs->runs);
    print_json_figures(&costs->total);
    print("},\"is_maxima\":%s,", costs->is_maxima ? "true" : "false");
    print_json_steps("steps", &costs->steps);
    bool ok = print("\"peaks\":[");
    for (size_t i = 0; ok && i < peaks->count; i++) {
        ok = print("%s{", i ? "," : "") && print_json_peak(asked, &peaks->items[i]) && print("}");
    }
    ok = ok && print("],\"%ss\":[", group_word(asked));
    for (size_t i = 0; ok && i < rows_shown(asked, costs->count); i++) {
        const tfpb_cost *cost = &costs->items[i];
        ok = print("%s\n{", i ? "," : "") && print_json_names(asked, cost);
        print("\"share\":%.6f,", ranked_share(asked, costs, cost));
        print_json_figures(cost);
        print("}");
    }
    return ok && print("\n]}\n");
}

bool report_costs(const view *asked, const tfpb_costs *costs, const tfpb_peaks *peaks) {
    if (wants_json(asked->work)) {
        return print_json(asked, costs, peaks);
    }
    if (!print_table(asked, costs)) {
        return false;
    }
    print_notes(asked, costs, peaks);
    return true;
}
