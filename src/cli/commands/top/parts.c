#include "cli/commands/top/parts.h"

#include <inttypes.h>
#include <string.h>

enum {
    /* Of a caller or a device, which any number of rows may repeat. */
    LONGEST_SHARED_CELL = 256
};

const char *percent_cell(const view *asked, double share) {
    return tfpb_arena_printf(asked->work->arena, "%.1f%%", 100 * share);
}

static const char *shared_cell(const view *asked, const char *text) {
    size_t size = strlen(text);
    return job_printable(asked->work,
                         size > LONGEST_SHARED_CELL ? text + size - LONGEST_SHARED_CELL : text);
}

const char *node_cell(const view *asked, const char *caller, const char *name) {
    name = job_printable(asked->work, name);
    return *caller
               ? tfpb_arena_printf(asked->work->arena, "%s/%s", shared_cell(asked, caller), name)
               : name;
}

/* "/job:localhost/replica:0/task:0/device:GPU:0" is "GPU:0" where the task goes without saying. */
static const char *short_device(const char *device) {
    static const char *const prefixes[] = {
        "/job:localhost/replica:0/task:0/device:", "/device:", "/"};
    for (size_t i = 0; i < LENGTH_OF(prefixes); i++) {
        if (strncmp(device, prefixes[i], strlen(prefixes[i])) == 0) {
            return device + strlen(prefixes[i]);
        }
    }
    return device;
}

void survey_names(name_survey *survey, const tfpb_cost *cost) {
    survey->has_ops = survey->has_ops || *cost->op;
    survey->has_names = survey->has_names || *cost->name;
    if (*cost->device && !survey->has_devices) {
        survey->device = survey->device ? survey->device : cost->device;
        survey->has_devices = strcmp(cost->device, survey->device) != 0;
    }
}

void set_name_cells(const view *asked, const tfpb_cost *cost, table_row *row) {
    bool lacks_scope = asked->options.group == TFPB_GROUP_SCOPE && !*cost->name;
    row->cells[OP_COLUMN] = *cost->op ? job_printable(asked->work, cost->op) : "?";
    row->cells[NAME_COLUMN] = lacks_scope ? "(none)" : node_cell(asked, cost->caller, cost->name);
    row->cells[DEVICE_COLUMN] = shared_cell(asked, short_device(cost->device));
}

table_row *new_rows(const view *asked, size_t count) {
    table_row *rows = tfpb_arena_alloc_array(asked->work->arena, count + 2, sizeof *rows);
    if (!rows) {
        job_fail_for_memory(asked->work);
        return NULL;
    }
    return memset(rows, 0, (count + 2) * sizeof *rows);
}

bool print_named_table(const view *asked, table *layout, table_row *rows, const name_survey *survey,
                       size_t count, const char *basis) {
    if (!tfpb_arena_ok(asked->work->arena)) {
        return job_fail_for_memory(asked->work);
    }
    tfpb_cost_group group = asked->options.group;
    size_t shown = rows_shown(asked, count);
    bool has_names = survey->has_names || !survey->has_ops;
    column_style op_style = has_names ? COLUMN_MINOR : COLUMN_SHRINKING;
    layout->rows = rows;
    layout->row_count = shown + 2;
    layout->styles[OP_COLUMN] = survey->has_ops ? op_style : COLUMN_HIDDEN;
    layout->styles[NAME_COLUMN] = has_names ? COLUMN_SHRINKING : COLUMN_HIDDEN;
    layout->styles[DEVICE_COLUMN] = survey->has_devices ? COLUMN_MINOR : COLUMN_HIDDEN;
    rows[0].cells[OP_COLUMN] = "OP";
    rows[0].cells[NAME_COLUMN] = group == TFPB_GROUP_SCOPE ? "SCOPE" : "NODE";
    rows[0].cells[DEVICE_COLUMN] = "DEVICE";
    rows[shown + 1].cells[survey->has_ops ? OP_COLUMN : NAME_COLUMN] = "total";
    table_print(layout);
    return print("\n%zu of %zu %s%s%s, %s%s\n", shown, count, group_word(asked),
                 group == TFPB_GROUP_OP ? " type" : "", plural(count), basis,
                 shown < count ? "; --limit 0 prints all" : "");
}

const char *runs_text(const view *asked, const tfpb_costs *costs) {
    bool has_more_steps = costs->steps.count > costs->runs;
    uint64_t count = has_more_steps ? costs->steps.count : costs->runs;
    const char *noun = has_more_steps ? "step" : "run";
    return or_empty(tfpb_arena_printf(asked->work->arena, "%" PRIu64 " %s%s", count,
                                      costs->is_maxima ? "cost graph" : noun, plural(count)));
}

void print_steps(const view *asked, const char *label, const tfpb_steps *steps) {
    if (steps->count == 1) {
        print("%s: %s\n", label, time_text(asked->work->arena, steps->mean_nanos));
    } else if (steps->count > 1) {
        print("%s: mean %s, deviation %s, %s to %s\n", label,
              time_text(asked->work->arena, steps->mean_nanos),
              time_text(asked->work->arena, steps->deviation_nanos),
              time_text(asked->work->arena, (double)steps->shortest_nanos),
              time_text(asked->work->arena, (double)steps->longest_nanos));
    }
}

bool print_json_string(const view *asked, const char *key, const char *text) {
    const char *quoted = tfpb_json_quote(job_fresh_scratch(asked->work), text);
    return quoted ? print("\"%s\":%s,", key, quoted) : job_fail_for_memory(asked->work);
}

bool print_json_names(const view *asked, const tfpb_cost *cost) {
    if (asked->options.group == TFPB_GROUP_OP) {
        return print_json_string(asked, "op", cost->op);
    }
    return print_json_string(asked, "name", cost->name) &&
           (asked->options.group == TFPB_GROUP_SCOPE ||
            (print_json_string(asked, "device", cost->device) &&
             print_json_string(asked, "op", cost->op) &&
             print_json_string(asked, "caller", cost->caller)));
}

void print_json_steps(const char *key, const tfpb_steps *steps) {
    print("\"%s\":{\"count\":%" PRIu64 ",\"mean_nanos\":%.0f,\"deviation_nanos\":%.0f,"
          "\"shortest_nanos\":%" PRIu64 ",\"longest_nanos\":%" PRIu64 "},",
          key, steps->count, steps->mean_nanos, steps->deviation_nanos, steps->shortest_nanos,
          steps->longest_nanos);
}

bool print_json_peak(const view *asked, const tfpb_peak *peak) {
    return print_json_string(asked, "allocator", peak->allocator) &&
           print("\"bytes\":%" PRIu64 ",\"traced_bytes\":%" PRIu64 ",\"tensor_count\":%zu",
                 peak->bytes, peak->traced_bytes, peak->tensor_count);
}

const char *group_word(const view *asked) {
    static const char *const words[] = {
        [TFPB_GROUP_NODE] = "node", [TFPB_GROUP_OP] = "op", [TFPB_GROUP_SCOPE] = "scope"};
    return words[asked->options.group];
}
