#include <inttypes.h>
#include <string.h>

#include "cli/commands/model/parts.h"
#include "cli/commands/show/parts.h"
#include "cli/table.h"
#include "system/terminal.h"

enum {
    LINE_WIDTH = 80
};

static const char *dtype_name(const tfpb_graph_end *end) {
    return end->dtype == TFPB_DT(INVALID) ? NULL : tfpb_dtype_name(end->dtype);
}

static void print_ends(const job *work, const char *heading, const tfpb_graph_end *ends,
                       size_t count, size_t limit) {
    print("%s:%s\n", heading, count ? "" : " none");
    size_t shown = at_most(count, limit);
    table_row *rows = tfpb_arena_alloc_array(work->arena, shown, sizeof *rows);
    if (!rows) {
        return;
    }
    for (size_t i = 0; i < shown; i++) {
        rows[i] = (table_row){{
            job_printable(work, ends[i].name),
            job_printable(work, ends[i].op),
            dtype_name(&ends[i]),
            ends[i].shape.rank == TFPB_UNKNOWN ? NULL : tfpb_shape_text(work->arena, ends[i].shape),
        }};
    }
    table_print(
        &(table){.styles = {COLUMN_SHRINKING}, .rows = rows, .row_count = shown, .indent = 2});
    print_rest(work, shown, count);
}

/* As running text, on up to `most_lines` lines. */
static void print_tallies(const job *work, const char *heading, const tfpb_tally *tallies,
                          size_t count, size_t most_lines) {
    if (count == 0) {
        return;
    }
    print("%s:", heading);
    size_t width = at_most(terminal_columns(), LINE_WIDTH);
    size_t column = strlen(heading) + 1;
    for (size_t i = 0, lines = 1; i < count; i++) {
        const char *item = or_empty(
            tfpb_arena_printf(work->arena, " %s %s%s", number_text(work->arena, tallies[i].count),
                              job_printable(work, tallies[i].name), i + 1 < count ? "," : ""));
        size_t reserve = lines == most_lines && i + 1 < count ? strlen(" and 999 more") : 0;
        if (i > 0 && column + strlen(item) + reserve > width) {
            if (lines++ == most_lines) {
                print(" and %s more", number_text(work->arena, count - i));
                break;
            }
            print("\n ");
            column = 1;
        }
        print("%s", item);
        column += strlen(item);
    }
    print("\n");
}

static void print_text(const job *work, const tfpb_graph_summary *summary, size_t limit,
                       bool hides_ends) {
    print("\ngraph: %s", count_text(work->arena, summary->node_count, "node"));
    if (summary->function_count) {
        print(", and %s in %s", number_text(work->arena, summary->function_node_count),
              count_text(work->arena, summary->function_count, "function"));
    }
    print("\n");
    const char *label = "parameters:";
    if (summary->constants.tensors) {
        print("%s %s\n", label, totals_text(work, summary->constants, "constant"));
        label = "           ";
    }
    if (summary->variables.tensors) {
        print("%s %s\n", label, totals_text(work, summary->variables, "variable"));
    }
    if (!hides_ends) {
        print_ends(work, "inputs", summary->inputs, summary->input_count, limit);
        print_ends(work, "likely outputs", summary->outputs, summary->output_count, limit);
    }
    size_t lines = limit / 2 + 1;
    print_tallies(work, "ops", summary->ops, summary->op_count, lines);
    print_tallies(work, "ops in functions", summary->function_ops, summary->function_op_count,
                  lines);
    print_tallies(work, "nodes of functions", summary->functions, summary->function_count, lines);
    if (summary->duplicate_name) {
        print("fault: two nodes are named %s\n", job_printable(work, summary->duplicate_name));
    }
    if (summary->missing_input) {
        print("fault: no node gives the input %s\n", job_printable(work, summary->missing_input));
    }
}

static void print_json_ends(const job *work, const char *member, const tfpb_graph_end *ends,
                            size_t count) {
    print(",\n\"%s\":[", member);
    for (size_t i = 0; i < count; i++) {
        print("%s{\"name\":%s,\"op\":%s", i ? "," : "", job_json_string(work, ends[i].name),
              job_json_string(work, ends[i].op));
        print_json_type(dtype_name(&ends[i]), ends[i].shape);
        print("}");
    }
    print("]");
}

static void print_json_tallies(const job *work, const char *member, const tfpb_tally *tallies,
                               size_t count) {
    print(",\n\"%s\":{", member);
    for (size_t i = 0; i < count; i++) {
        print("%s%s:%zu", i ? "," : "", job_json_string(work, tallies[i].name), tallies[i].count);
    }
    print("}");
}

static void print_json_totals(const char *member, tfpb_tensor_totals totals) {
    print("\"%s\":{\"tensors\":%zu,\"values\":%" PRIu64 ",\"bytes\":%" PRIu64 "}", member,
          totals.tensors, totals.elements, totals.bytes);
}

static void print_json(const job *work, const tfpb_graph_summary *summary) {
    print(",\n\"nodes\":%zu", summary->node_count);
    print_json_tallies(work, "ops", summary->ops, summary->op_count);
    print_json_ends(work, "inputs", summary->inputs, summary->input_count);
    print_json_ends(work, "outputs", summary->outputs, summary->output_count);
    print(",\n\"parameters\":{");
    print_json_totals("constants", summary->constants);
    print(",");
    print_json_totals("variables", summary->variables);
    print("}");
    print_json_tallies(work, "functions", summary->functions, summary->function_count);
    print_json_tallies(work, "function_ops", summary->function_ops, summary->function_op_count);
    if (summary->duplicate_name) {
        print(",\n\"duplicate_name\":%s", job_json_string(work, summary->duplicate_name));
    }
    if (summary->missing_input) {
        print(",\n\"missing_input\":%s", job_json_string(work, summary->missing_input));
    }
}

void show_graph(const job *work, const tfpb_graph_summary *summary, size_t limit, bool hides_ends) {
    if (wants_json(work)) {
        print_json(work, summary);
    } else {
        print_text(work, summary, limit, hides_ends);
    }
}
