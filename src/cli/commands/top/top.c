/* tfpb top. */
#include <inttypes.h>

#include "cli/command.h"
#include "cli/commands/top/report.h"
#include "cli/input.h"
#include "cli/runs.h"

/* The words of these two are in the order of tfpb_cost_group and tfpb_cost_order. */
static const option_spec by_option = {
    .name = "by", .help = "what a row is (default: node)", WITH_WORD("node|op|scope")};
static const option_spec sort_option = {
    .name = "sort", .help = "what to rank by (default: time)", WITH_WORD("time|memory")};
static const option_spec depth_option = {
    .name = "depth", .help = "by scope, with at most N parts of each", WITH_NUMBER(1, INT32_MAX)};
static const option_spec device_option = {
    .name = "device", .help = "only these devices, such as GPU or GPU:0", WITH_TEXT("NAME")};
static const option_spec baseline_option = {
    .name = "baseline", .help = "rank by the change since this run or log", WITH_TEXT("FILE")};
static const option_spec critical_path_option = {
    .name = "critical-path", .help = "only the longest chain of dependent nodes"};
static const option_spec peak_memory_option = {
    .name = "peak-memory", .help = "the tensors alive at each allocator's peak"};
static const option_spec folded_option = {.name = "folded",
                                          .help = "write stacks for a flame graph"};

enum {
    DEFAULT_ROWS = 20
};

static bool check_options(const job *work) {
    if (job_has(work, &depth_option) &&
        job_option(work, &by_option, TFPB_GROUP_SCOPE) != TFPB_GROUP_SCOPE) {
        return fail("--depth goes only with --by scope");
    }
    return check_excludes(work, &folded_option,
                          OPTIONS(&json_option, &baseline_option, &limit_option)) &&
           check_excludes(work, &peak_memory_option,
                          OPTIONS(&by_option, &sort_option, &depth_option, &device_option,
                                  &baseline_option, &critical_path_option, &folded_option));
}

static view view_of(job *work) {
    tfpb_cost_group usual_group = job_has(work, &depth_option) ? TFPB_GROUP_SCOPE : TFPB_GROUP_NODE;
    return (view){
        .work = work,
        .options = {.group = (tfpb_cost_group)job_option(work, &by_option, usual_group),
                    .order = (tfpb_cost_order)job_option(work, &sort_option, TFPB_BY_TIME),
                    .scope_depth = (size_t)job_option(work, &depth_option, 0),
                    .device = job_text(work, &device_option)},
        .is_critical_path = job_has(work, &critical_path_option),
        .limit = job_option(work, &limit_option, wants_json(work) ? 0 : DEFAULT_ROWS),
    };
}

/* The paths of several runs may part, and have no one order. */
static bool shows_path_in_order(const view *asked, const tfpb_costs *costs) {
    return asked->is_critical_path && costs->runs == 1 && asked->options.group == TFPB_GROUP_NODE &&
           !first_given(&asked->work->arguments,
                        OPTIONS(&sort_option, &baseline_option, &folded_option));
}

static bool add_run(void *profile, const void *run, tfpb_error *error) {
    return tfpb_profile_add(profile, run, error);
}

static bool add_xspace(void *profile, ProtobufCBinaryData bytes, tfpb_error *error) {
    return tfpb_profile_add_xspace_bytes(profile, bytes.data, bytes.len, error);
}

static bool add_critical_path(void *profile, const void *run, tfpb_error *error) {
    return tfpb_profile_add_critical_path(profile, run, error);
}

static tfpb_profile *read_profile(const view *asked, const char *const *paths, size_t count,
                                  uint64_t wanted) {
    tfpb_profile *profile = tfpb_profile_new(asked->work->arena);
    run_visitor visitor = asked->is_critical_path ? (run_visitor){add_critical_path, NULL, profile}
                                                  : (run_visitor){add_run, add_xspace, profile};
    bool ok = profile || job_fail_for_memory(asked->work);
    for (size_t i = 0; ok && i < count; i++) {
        ok = visit_runs(asked->work, paths[i], wanted, visitor);
    }
    return ok ? profile : NULL;
}

/* A table of nothing would pass for a result. */
static bool check_costs(const view *asked, const tfpb_costs *costs, const char *name) {
    if (costs->cost_graphs_left_out > 0) {
        doubt("%" PRIu64 " of the runs left out: a cost graph holds maxima, which cannot be added "
              "to a trace",
              costs->cost_graphs_left_out);
    }
    if (costs->total.nanos == 0 && costs->total.allocated_bytes == 0 &&
        costs->total.compute_nanos == 0 && costs->total.memory_nanos == 0) {
        return fail("%s: no node of this %s has any time or memory", name, asked->work->type->name);
    }
    if (asked->options.group == TFPB_GROUP_OP && costs->count == 1 && !*costs->items[0].op) {
        return fail("%s: this %s names no op types; try --by node", name, asked->work->type->name);
    }
    return true;
}

static const tfpb_costs *list_costs(const view *asked, const tfpb_profile *profile,
                                    const char *path) {
    tfpb_error error;
    const tfpb_costs *costs =
        tfpb_profile_costs(asked->work->arena, profile, &asked->options, &error);
    bool ok = costs ? check_costs(asked, costs, input_name(path))
                    : job_fail(asked->work, input_name(path), &error);
    return ok ? costs : NULL;
}

static bool compare(const view *asked, const tfpb_costs *costs, const char *path) {
    const tfpb_profile *baseline = read_profile(asked, &path, 1, ALL_RUNS);
    const tfpb_costs *before = baseline ? list_costs(asked, baseline, path) : NULL;
    return before && report_changes(asked, before, costs);
}

static bool top(job *work) {
    view asked = view_of(work);
    const char *const *paths = (const char *const *)work->arguments.operands;
    const tfpb_profile *profile = check_options(work)
                                      ? read_profile(&asked, paths, work->arguments.operand_count,
                                                     job_option(work, &run_option, ALL_RUNS))
                                      : NULL;
    if (!profile) {
        return false;
    }
    const char *name = input_name(paths[0]);
    tfpb_error error;
    const tfpb_peaks *peaks = tfpb_profile_peaks(work->arena, profile, &error);
    if (!peaks) {
        return job_fail(work, name, &error);
    }
    if (job_has(work, &peak_memory_option)) {
        return peaks->count > 0 ? report_peaks(&asked, peaks)
                                : fail("%s: no allocation was traced", name);
    }
    const tfpb_costs *costs = list_costs(&asked, profile, paths[0]);
    if (costs && shows_path_in_order(&asked, costs)) {
        asked.options.order = TFPB_BY_APPEARANCE;
        asked.limit = job_option(work, &limit_option, 0);
        costs = list_costs(&asked, profile, paths[0]);
    }
    if (!costs) {
        return false;
    }
    if (job_has(work, &folded_option)) {
        return tfpb_write_folded(work->arena, costs, asked.options.order, console_output(),
                                 &error) ||
               job_fail(work, name, &error);
    }
    return job_has(work, &baseline_option)
               ? compare(&asked, costs, job_text(work, &baseline_option))
               : report_costs(&asked, costs, peaks);
}

const command top_command = {
    .name = "top",
    .synopsis = "[OPTION]... FILE...",
    .summary = "Show where a graph's time and memory go",
    .details = "FILE is an XSpace (*.xplane.pb), RunMetadata, StepStats, CostGraphDef,\n"
               "OpPerformanceList or tfevents file, or a whole log directory. Times are self\n"
               "times and memory is what a node allocated, summed over all runs; a cost graph\n"
               "has maxima instead. The table has the top 20 rows, and JSON has all.\n",
    .examples = "  tfpb top logs/\n"
                "  tfpb top --by scope --depth 2 --device GPU host.xplane.pb\n"
                "  tfpb top --baseline before.pb after.pb\n"
                "  tfpb top --critical-path run_metadata.pb\n"
                "  tfpb top --folded logs/ | flamegraph.pl > flame.svg\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = OPTIONS(&by_option, &depth_option, &sort_option, &device_option, &baseline_option,
                       &critical_path_option, &peak_memory_option, &folded_option, &run_option,
                       &limit_option, &json_option, READING_OPTIONS, &output_option),
    .types = TYPES(&tensorflow__run_metadata__type, &tensorflow__step_stats__type,
                   &tensorflow__profiler__xspace__type, &tensorflow__cost_graph_def__type,
                   &tensorflow__op_performance_list__type),
    .default_format = TFPB_FORMAT_TEXT,
    .run = top,
};
