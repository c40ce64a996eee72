/* tfpb top. */
#include <inttypes.h>
#include <string.h>
#include <tensorflow/core/grappler/costs/op_performance_data.tfpb.h>
#include <tensorflow/core/protobuf/config.tfpb.h>
#include <tfpb/profile.h>

#include "cli/command.h"
#include "cli/input.h"
#include "cli/table.h"

static const option_spec by_option = {
    .name = "by", .help = "a row for each node (default) or op type", WITH_WORD("node|op")};
static const option_spec sort_option = {
    .name = "sort", .help = "what to rank by (default: time)", WITH_WORD("time|memory")};

/* Each follows the order of its option's words. */
enum {
    BY_NODE,
    BY_OP
};
enum {
    SORT_TIME,
    SORT_MEMORY
};

enum {
    DEFAULT_ROWS = 20
};

enum {
    SHARE,
    BAR,
    TIME,
    MEMORY,
    CALLS,
    OP,
    NAME,
    DEVICE,
};

typedef struct ranking {
    const tfpb_costs *costs;
    size_t shown;
    tfpb_cost_order order;
    bool by_op;
} ranking;

static uint64_t ranked_amount(const ranking *ranked, const tfpb_cost *cost) {
    return ranked->order == TFPB_BY_TIME ? cost->nanos : cost->allocated_bytes;
}

static double share_of(const ranking *ranked, const tfpb_cost *part, const tfpb_cost *whole) {
    uint64_t all = ranked_amount(ranked, whole);
    return all ? (double)ranked_amount(ranked, part) / (double)all : 0;
}

/* Three digits or so, in the largest unit that leaves a whole part. `units` ends with NULL. */
static const char *scaled_text(tfpb_arena *arena, uint64_t amount, double step,
                               const char *const *units) {
    double value = (double)amount;
    size_t unit = 0;
    for (; value >= step - 0.5 && units[unit + 1]; unit++) {
        value /= step;
    }
    int decimals = unit == 0 ? 0 : (value < 9.995) + (value < 99.95);
    return tfpb_arena_printf(arena, "%.*f %s", decimals, value, units[unit]);
}

static table_row figures_row(tfpb_arena *arena, const ranking *ranked, const tfpb_cost *cost) {
    static const char *const time_units[] = {"ns", "us", "ms", "s ", NULL};
    static const char *const size_units[] = {"B  ", "KiB", "MiB", "GiB", "TiB", NULL};
    return (table_row){{
        [SHARE] =
            tfpb_arena_printf(arena, "%.1f%%", 100 * share_of(ranked, cost, &ranked->costs->total)),
        [TIME] = scaled_text(arena, cost->nanos, 1000, time_units),
        [MEMORY] = scaled_text(arena, cost->allocated_bytes, 1024, size_units),
        [CALLS] = tfpb_arena_printf(arena, "%" PRIu64, cost->calls),
    }};
}

/* "/job:localhost/replica:0/task:0/device:GPU:0" is "GPU:0" where the task goes without saying. */
static const char *short_device(const char *device) {
    static const char local[] = "/job:localhost/replica:0/task:0/device:";
    return strncmp(device, local, strlen(local)) == 0 ? device + strlen(local) : device;
}

static table_row cost_row(const job *work, const ranking *ranked, const tfpb_cost *cost) {
    table_row row = figures_row(work->arena, ranked, cost);
    row.cells[BAR] = table_bar(work->arena, share_of(ranked, cost, &ranked->costs->items[0]));
    row.cells[OP] = *cost->op ? job_printable(work, cost->op) : "?";
    row.cells[NAME] = ranked->by_op ? tfpb_arena_printf(work->arena, "%" PRIu64, cost->nodes)
                                    : job_printable(work, cost->name);
    row.cells[DEVICE] = job_printable(work, short_device(cost->device));
    return row;
}

static void choose_styles(const ranking *ranked, column_style *styles) {
    bool has_ops = false;
    bool has_names = false;
    bool has_devices = false; /* more than one */
    const char *device = "";
    const tfpb_cost *costs = ranked->costs->items;
    for (size_t i = 0; i < ranked->costs->count; i++) {
        has_ops = has_ops || *costs[i].op;
        has_names = has_names || *costs[i].name;
        device = *device ? device : costs[i].device;
        has_devices = has_devices || (*costs[i].device && strcmp(costs[i].device, device) != 0);
    }
    styles[SHARE] = styles[TIME] = styles[MEMORY] = COLUMN_RIGHT;
    styles[CALLS] = COLUMN_SPARE;
    styles[OP] = has_ops ? COLUMN_SHRINKING : COLUMN_HIDDEN;
    styles[NAME] = has_names ? COLUMN_SHRINKING : COLUMN_HIDDEN;
    styles[DEVICE] = has_devices ? COLUMN_SHRINKING : COLUMN_HIDDEN;
    if (ranked->by_op) {
        styles[NAME] = COLUMN_RIGHT;
    }
}

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static bool print_table(const job *work, const ranking *ranked) {
    const tfpb_costs *costs = ranked->costs;
    table_row *rows = tfpb_arena_alloc_array(work->arena, ranked->shown + 2, sizeof *rows);
    if (!rows) {
        return job_fail_for_memory(work);
    }
    table layout = {.rows = rows};
    rows[layout.row_count++] = (table_row){
        {"SHARE", "", "TIME", "MEMORY", "CALLS", "OP", ranked->by_op ? "NODES" : "NODE", "DEVICE"}};
    for (size_t i = 0; i < ranked->shown; i++) {
        rows[layout.row_count++] = cost_row(work, ranked, &costs->items[i]);
    }
    rows[layout.row_count] = figures_row(work->arena, ranked, &costs->total);
    rows[layout.row_count++].cells[BAR] = "total";
    if (!tfpb_arena_ok(work->arena)) {
        return job_fail_for_memory(work);
    }
    choose_styles(ranked, layout.styles);
    table_print(&layout);
    return print("\n%zu of %zu %s%s, summed over %" PRIu64 " run%s%s\n", ranked->shown,
                 costs->count, ranked->by_op ? "op type" : "node", plural(costs->count),
                 costs->runs, plural(costs->runs),
                 ranked->shown < costs->count ? "; --limit 0 prints all" : "");
}

static void print_json_figures(const tfpb_cost *cost) {
    print("\"nodes\":%" PRIu64 ",\"calls\":%" PRIu64 ",\"nanos\":%" PRIu64
          ",\"launch_nanos\":%" PRIu64 ",\"allocated_bytes\":%" PRIu64 ",\"output_bytes\":%" PRIu64
          ",\"temporary_bytes\":%" PRIu64 ",\"persistent_bytes\":%" PRIu64,
          cost->nodes, cost->calls, cost->nanos, cost->launch_nanos, cost->allocated_bytes,
          cost->output_bytes, cost->temporary_bytes, cost->persistent_bytes);
}

static bool print_json(const job *work, const ranking *ranked) {
    const tfpb_costs *costs = ranked->costs;
    print("{\"runs\":%" PRIu64 ",\"total\":{", costs->runs);
    print_json_figures(&costs->total);
    print("},\"%s\":[", ranked->by_op ? "ops" : "nodes");
    for (size_t i = 0; i < ranked->shown; i++) {
        const tfpb_cost *cost = &costs->items[i];
        print("%s\n{", i ? "," : "");
        if (!ranked->by_op) {
            print("\"name\":%s,\"device\":%s,", job_json_string(work, cost->name),
                  job_json_string(work, cost->device));
        }
        print("\"op\":%s,\"share\":%.6f,", job_json_string(work, cost->op),
              share_of(ranked, cost, &costs->total));
        print_json_figures(cost);
        print("}");
    }
    return print("\n]}\n");
}

static tfpb_profile *read_runs(job *work) {
    tfpb_profile *profile = tfpb_profile_new(work->arena);
    if (!profile) {
        job_fail_for_memory(work);
    }
    for (size_t i = 0; profile && i < work->arguments.operand_count; i++) {
        const char *path = work->arguments.operands[i];
        const void *run = input_message(work, job_fresh_scratch(work), path);
        tfpb_error error;
        if (!run || !(tfpb_profile_add(profile, run, &error) || fail_on_run(work, path, &error))) {
            return NULL;
        }
    }
    return profile;
}

/* A table of nothing would pass for a result. */
static bool check_costs(const job *work, const ranking *ranked, const char *name) {
    const tfpb_costs *costs = ranked->costs;
    if (costs->total.nanos == 0 && costs->total.allocated_bytes == 0) {
        return fail("%s: no node of this %s has any time or memory; is --type right?", name,
                    work->type->name);
    }
    if (ranked->by_op && costs->count == 1 && !*costs->items[0].op) {
        return fail("%s: this %s names no op types; try --by node", name, work->type->name);
    }
    return true;
}

static bool top(job *work) {
    const tfpb_profile *profile = read_runs(work);
    if (!profile) {
        return false;
    }
    ranking ranked = {
        .by_op = job_option(work, &by_option, BY_NODE) == BY_OP,
        .order =
            job_option(work, &sort_option, SORT_TIME) == SORT_TIME ? TFPB_BY_TIME : TFPB_BY_MEMORY,
    };
    const char *name = input_name(work->arguments.operands[0]);
    tfpb_error error;
    ranked.costs = ranked.by_op ? tfpb_profile_ops(work->arena, profile, ranked.order, &error)
                                : tfpb_profile_nodes(work->arena, profile, ranked.order, &error);
    if (!ranked.costs) {
        return job_fail(work, name, &error);
    }
    bool is_json = work->output_format == FORMAT_JSON;
    uint64_t limit = job_option(work, &limit_option, is_json ? 0 : DEFAULT_ROWS);
    ranked.shown = limit && limit < ranked.costs->count ? (size_t)limit : ranked.costs->count;
    return check_costs(work, &ranked, name) &&
           (is_json ? print_json(work, &ranked) : print_table(work, &ranked));
}

const command top_command = {
    .name = "top",
    .synopsis = "[OPTION]... FILE...",
    .summary = "Show where a graph's time and memory go",
    .details = "Each FILE is one run: a RunMetadata or, with --type, a StepStats, CostGraphDef\n"
               "or OpPerformanceList. Figures are sums over the runs, and memory is what a node\n"
               "newly allocated. The table has the top 20 rows, and JSON has all.\n",
    .examples = "  tfpb top run_metadata.pb\n"
                "  tfpb top --by op --sort memory step_*.pb\n"
                "  tfpb top --type StepStats --json stats.pb\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = OPTIONS(READING_OPTIONS, &output_option, &json_option, &by_option, &sort_option,
                       &limit_option),
    .types = TYPES(&tensorflow__run_metadata__type, &tensorflow__step_stats__type,
                   &tensorflow__cost_graph_def__type, &tensorflow__op_performance_list__type),
    .default_format = FORMAT_TEXT,
    .run = top,
};
