#include "cli/commands/model/parts.h"

#include <inttypes.h>

const char *totals_text(const job *work, tfpb_tensor_totals totals, const char *noun) {
    return or_empty(tfpb_arena_printf(work->arena, "%s in %s, %s",
                                      count_text(work->arena, totals.elements, "value"),
                                      count_text(work->arena, totals.tensors, noun),
                                      size_text(work->arena, (double)totals.bytes)));
}

void print_rest(const job *work, size_t shown, size_t count) {
    if (shown < count) {
        print("  and %s more\n", number_text(work->arena, count - shown));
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
