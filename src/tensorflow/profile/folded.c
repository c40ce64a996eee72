/* Costs as the folded stacks that flame graph tools read. */
#include "tensorflow/failure.h"
#include "tensorflow/profile/input.h"

#include <inttypes.h>
#include <tfpb/profile.h>
#include <tfpb/value.h>

/* The text as frames, with a semicolon after them. Tools split a line at semicolons, and take what
 * follows a space for a count. */
static const char *frames_of(tfpb_arena *arena, const char *text, bool has_scopes) {
    if (!*text) {
        return "";
    }
    ProtobufCBinaryData bytes = tfpb_string_to_bytes(arena, text);
    char *frames = bytes.data ? tfpb_printable(arena, bytes.data, bytes.len) : NULL;
    for (char *next = frames; next && *next; next++) {
        if (*next == ';' || *next == ' ') {
            *next = '_';
        } else if (*next == '/' && has_scopes) {
            *next = ';';
        }
    }
    return frames ? tfpb_arena_printf(arena, "%s;", frames) : NULL;
}

static char *line_of(tfpb_arena *arena, const tfpb_cost *cost, uint64_t amount) {
    const char *leaf = *cost->name ? cost->name : cost->op;
    const char *device = frames_of(arena, cost->device, false);
    const char *caller = frames_of(arena, cost->caller, true);
    const char *name = frames_of(arena, *leaf ? leaf : "?", true);
    char *line = device && caller && name
                     ? tfpb_arena_printf(arena, "%s%s%s%" PRIu64 "\n", device, caller, name, amount)
                     : NULL;
    if (line) {
        *strrchr(line, ';') = ' ';
    }
    return line;
}

bool tfpb_write_folded(tfpb_arena *arena, const tfpb_costs *costs, tfpb_cost_order measure,
                       tfpb_output output, tfpb_error *error) {
    if (!costs) {
        return fail_null(error, "the list of costs");
    }
    if (!tfpb_check_measure(measure, error)) {
        return false;
    }
    tfpb_arena *scratch = tfpb_arena_new_scratch(arena);
    bool ok = true;
    for (size_t i = 0; ok && i < costs->count; i++) {
        const tfpb_cost *cost = &costs->items[i];
        uint64_t amount = measure == TFPB_BY_TIME ? cost->nanos : cost->allocated_bytes;
        if (amount > 0) {
            const char *line = line_of(scratch, cost, amount);
            ok = line ? tfpb_output_write(output, line, strlen(line), error) : fail_memory(error);
            tfpb_arena_reset(scratch);
        }
    }
    tfpb_arena_free(scratch);
    return ok && tfpb_error_clear(error);
}
