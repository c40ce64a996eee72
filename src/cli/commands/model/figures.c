#include "cli/commands/model/figures.h"

#include <inttypes.h>

const char *number_text(const job *work, uint64_t number) {
    return or_empty(number < 1000 ? tfpb_arena_printf(work->arena, "%d", (int)number)
                                  : tfpb_arena_printf(work->arena, "%s,%03d",
                                                      number_text(work, number / 1000),
                                                      (int)(number % 1000)));
}

const char *count_text(const job *work, uint64_t count, const char *noun) {
    return or_empty(tfpb_arena_printf(work->arena, "%s %s%s", number_text(work, count), noun,
                                      count == 1 ? "" : "s"));
}

const char *size_text(const job *work, uint64_t bytes) {
    if (bytes < 1024) {
        return or_empty(tfpb_arena_printf(work->arena, "%d B", (int)bytes));
    }
    const char *unit = "KMGTPE";
    double size = (double)bytes / 1024;
    for (; size >= 1024; unit++) {
        size /= 1024;
    }
    return or_empty(tfpb_arena_printf(work->arena, "%.1f %ciB", size, *unit));
}

const char *totals_text(const job *work, tfpb_tensor_totals totals, const char *noun) {
    return or_empty(
        tfpb_arena_printf(work->arena, "%s in %s, %s", count_text(work, totals.elements, "value"),
                          count_text(work, totals.tensors, noun), size_text(work, totals.bytes)));
}

void print_rest(const job *work, size_t shown, size_t count) {
    if (shown < count) {
        print("  and %s more\n", number_text(work, count - shown));
    }
}

void print_json_type(const char *dtype, tfpb_shape shape) {
    print(dtype ? ",\"dtype\":\"%s\"" : ",\"dtype\":%s", dtype ? dtype : "null");
    print(",\"shape\":%s", shape.rank == TFPB_UNKNOWN ? "null" : "[");
    for (int i = 0; i < shape.rank; i++) {
        print("%s%" PRId64, i ? "," : "", shape.dims[i]);
    }
    print("%s", shape.rank == TFPB_UNKNOWN ? "" : "]");
}
