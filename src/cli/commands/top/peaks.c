/* The tensors that were alive at each allocator's peak. */
#include <inttypes.h>

#include "cli/commands/top/parts.h"

static const char *type_of(const tfpb_live_tensor *tensor) {
    return tensor->dtype == TFPB_DT(INVALID) ? "" : tfpb_dtype_name(tensor->dtype);
}

static table_row tensor_row(const view *asked, const tfpb_peak *peak,
                            const tfpb_live_tensor *tensor) {
    double bytes = (double)tensor->bytes;
    return (table_row){{
        percent_cell(asked, share_of(bytes, (double)peak->bytes)),
        table_bar(asked->work->arena, share_of(bytes, (double)peak->tensors[0].bytes)),
        size_cell(asked->work->arena, bytes),
        type_of(tensor),
        job_printable(asked->work, tensor->shape),
        *tensor->name ? node_cell(asked, tensor->caller, tensor->name) : "?",
    }};
}

static bool print_table(const view *asked, const tfpb_peak *peak) {
    size_t shown = rows_shown(asked, peak->tensor_count);
    table_row *rows = new_rows(asked, shown);
    if (!rows) {
        return false;
    }
    table layout = {.styles = {COLUMN_RIGHT, COLUMN_ORNAMENT, COLUMN_RIGHT, COLUMN_ORNAMENT,
                               COLUMN_SHRINKING, COLUMN_SHRINKING},
                    .rows = rows};
    rows[layout.row_count++] = (table_row){{"SHARE", "", "MEMORY", "TYPE", "SHAPE", "NODE"}};
    for (size_t i = 0; i < shown; i++) {
        rows[layout.row_count++] = tensor_row(asked, peak, &peak->tensors[i]);
    }
    /* Such as weights and inputs. */
    double rest = (double)(peak->bytes - peak->traced_bytes);
    if (rest > 0) {
        rows[layout.row_count++] =
            (table_row){{percent_cell(asked, rest / (double)peak->bytes), NULL,
                         size_cell(asked->work->arena, rest), NULL, NULL, "(not traced)"}};
    }
    print("peak of %s: %s\n\n", job_printable(asked->work, peak->allocator),
          size_text(asked->work->arena, (double)peak->bytes));
    table_print(&layout);
    return print("\n%zu of %zu live tensor%s%s\n", shown, peak->tensor_count,
                 plural(peak->tensor_count),
                 shown < peak->tensor_count ? "; --limit 0 prints all" : "");
}

static bool print_json(const view *asked, const tfpb_peak *peak) {
    bool ok = print("{") && print_json_peak(asked, peak) && print(",\"tensors\":[");
    for (size_t i = 0; ok && i < rows_shown(asked, peak->tensor_count); i++) {
        const tfpb_live_tensor *tensor = &peak->tensors[i];
        ok = print("%s\n{", i ? "," : "") && print_json_string(asked, "name", tensor->name) &&
             print_json_string(asked, "caller", tensor->caller) &&
             print_json_string(asked, "dtype", type_of(tensor)) &&
             print_json_string(asked, "shape", tensor->shape) &&
             print("\"bytes\":%" PRIu64 "}", tensor->bytes);
    }
    return ok && print("\n]}");
}

bool report_peaks(const view *asked, const tfpb_peaks *peaks) {
    bool is_json = wants_json(asked->work);
    bool ok = !is_json || print("{\"peaks\":[");
    for (size_t i = 0; ok && i < peaks->count; i++) {
        ok = (i == 0 || print(is_json ? "," : "\n")) &&
             (is_json ? print_json : print_table)(asked, &peaks->items[i]);
    }
    return ok && (!is_json || print("]}\n"));
}
