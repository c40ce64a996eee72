/* --summary, as a table or as JSON. */
#include <inttypes.h>

#include "cli/commands/records/records.h"
#include "cli/figures.h"
#include "cli/output.h"
#include "cli/table.h"
#include "cli/values.h"
#include "system/terminal.h"

static const char *kind_name(tfpb_dtype dtype) {
    switch (dtype) {
    case TFPB_DT(INT64):
        return "int64";
    case TFPB_DT(FLOAT):
        return "float";
    case TFPB_DT(STRING):
        return "bytes";
    default:
        return "none";
    }
}

static bool has_range(const tfpb_feature_stats *stats) {
    return stats->value_count > stats->nan_count;
}

static const char *span_text(tfpb_arena *arena, size_t least, size_t most) {
    return or_empty(least == most ? tfpb_arena_printf(arena, "%zu", least)
                                  : tfpb_arena_printf(arena, "%zu-%zu", least, most));
}

static const char *length_text(tfpb_arena *arena, const tfpb_feature_stats *stats) {
    const char *length = span_text(arena, stats->min_length, stats->max_length);
    return stats->is_list ? tfpb_arena_printf(arena, "%s step%s of %s",
                                              span_text(arena, stats->min_steps, stats->max_steps),
                                              plural(stats->max_steps), length)
                          : length;
}

static const char *bound_text(tfpb_arena *arena, tfpb_dtype dtype, int64_t whole, float real) {
    return or_empty(dtype == TFPB_DT(FLOAT) ? tfpb_arena_printf(arena, "%.4g", real)
                                            : tfpb_arena_printf(arena, "%" PRId64, whole));
}

static const char *range_text(tfpb_arena *arena, const tfpb_feature_stats *stats) {
    const char *range = "";
    if (has_range(stats)) {
        const char *most = bound_text(arena, stats->dtype, stats->max_int64, stats->max_float);
        bool varies = stats->min_int64 < stats->max_int64 || stats->min_float < stats->max_float;
        range = tfpb_arena_printf(
            arena, "%s%s%s%s", bound_text(arena, stats->dtype, stats->min_int64, stats->min_float),
            varies ? " to " : "", varies ? most : "",
            stats->dtype == TFPB_DT(STRING) ? " bytes" : "");
    }
    return range && stats->nan_count > 0 ? tfpb_arena_printf(arena, "%s%s%" PRIu64 " NaN", range,
                                                             *range ? ", " : "", stats->nan_count)
                                         : range;
}

/* Rounding never hides that a few records have it, or that a few lack it. */
static const char *share_text(tfpb_arena *arena, uint64_t part, uint64_t whole) {
    double percent = 100 * (double)part / (double)whole;
    if (part == 0 || part == whole) {
        return part ? "100%" : "0%";
    }
    if (percent < 0.1 || percent > 99.9) {
        return percent < 0.1 ? "<0.1%" : ">99.9%";
    }
    return tfpb_arena_printf(arena, "%.1f%%", percent);
}

static bool print_table(const job *work, const tfpb_feature_stats *features, size_t count,
                        uint64_t record_count) {
    tfpb_arena *arena = work->arena;
    table_row *rows = tfpb_arena_alloc_array(arena, count + 1, sizeof *rows);
    for (size_t i = 0; rows && i < count; i++) {
        const tfpb_feature_stats *stats = &features[i];
        const char *kind = kind_name(stats->dtype);
        if (stats->records > 0 && stats->records + stats->missing != record_count) {
            kind = tfpb_arena_printf(arena, "%s in %s", kind,
                                     or_empty(share_text(arena, stats->records, record_count)));
        }
        rows[i + 1] = (table_row){
            {job_printable(work, stats->name), kind, length_text(arena, stats),
             share_text(arena, stats->missing, record_count), range_text(arena, stats)}};
    }
    if (!rows || !tfpb_arena_ok(arena)) {
        return job_fail_for_memory(work);
    }
    rows[0] = (table_row){{"feature", "kind", "length", "missing", "range"}};
    print("%" PRIu64 " record%s%s\n", record_count, plural(record_count),
          count > 0 ? "\n" : ", no features");
    /* The range is worth a shortened name, unless too little of that would be left. */
    column_style range = terminal_columns() < 70 ? COLUMN_SPARE : COLUMN_RIGHT;
    table_print(&(table){
        .styles = {COLUMN_SHRINKING, COLUMN_LEFT, COLUMN_RIGHT, COLUMN_RIGHT, range},
        .rows = rows,
        .row_count = count > 0 ? count + 1 : 0,
    });
    return true;
}

static const char *float_json(tfpb_arena *arena, float value) {
    return or_empty(values_as_json(arena, TFPB_DT(FLOAT), &value, 1));
}

static void print_feature_json(const job *work, const tfpb_feature_stats *stats) {
    print("{\"name\": %s, \"kind\": \"%s\", \"list\": %s, \"records\": %" PRIu64
          ", \"missing\": %" PRIu64 ", \"min_length\": %zu, \"max_length\": %zu",
          job_json_string(work, stats->name), kind_name(stats->dtype),
          stats->is_list ? "true" : "false", stats->records, stats->missing, stats->min_length,
          stats->max_length);
    if (stats->is_list) {
        print(", \"min_steps\": %zu, \"max_steps\": %zu", stats->min_steps, stats->max_steps);
    }
    if (has_range(stats) && stats->dtype == TFPB_DT(FLOAT)) {
        print(", \"min\": %s, \"max\": %s", float_json(work->arena, stats->min_float),
              float_json(work->arena, stats->max_float));
    } else if (has_range(stats)) {
        print(", \"min\": %" PRId64 ", \"max\": %" PRId64, stats->min_int64, stats->max_int64);
    }
    print(", \"values\": %" PRIu64 ", \"nans\": %" PRIu64 "}", stats->value_count,
          stats->nan_count);
}

bool print_summary(job *work, const tfpb_census *census, uint64_t record_count) {
    size_t count;
    const tfpb_feature_stats *features = tfpb_census_features(work->arena, census, &count, NULL);
    if (!features) {
        return job_fail_for_memory(work);
    }
    if (!job_has(work, &json_option) &&
        output_named_format(work, TFPB_FORMAT_TEXT) != TFPB_FORMAT_JSON) {
        return print_table(work, features, count, record_count);
    }
    print("{\"records\": %" PRIu64 ", \"features\": [", record_count);
    for (size_t i = 0; i < count; i++) {
        print(i > 0 ? ",\n  " : "\n  ");
        print_feature_json(work, &features[i]);
    }
    return print("\n]}\n");
}
