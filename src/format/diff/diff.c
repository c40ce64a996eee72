/* The differences between two messages. */
#include <tfpb/diff.h>
#include <tfpb/wire.h>

#include "core/checks.h"
#include "format/diff/compare.h"

static void begin(tfpb_comparison *state, const tfpb_arena *arena, const tfpb_type *type,
                  tfpb_diff_options options, tfpb_error *error) {
    tfpb_text_write_options text = {
        .max_depth = options.max_depth, .one_line = true, .utf8 = options.utf8};
    tfpb_text_printer_begin(&state->printer, arena, type, &text, error);
    state->printer.check_utf8 = false;
    state->options = options;
    state->count = 0;
    state->out = NULL;
}

static const tfpb_differences *keep_found(tfpb_comparison *state) {
    tfpb_differences *result = tfpb_arena_alloc(state->arena, sizeof *result);
    tfpb_difference *items = tfpb_arena_alloc(state->arena, state->found.used);
    if (!result || !items) {
        tfpb_fail(state->printer.base.error, TFPB_ERROR_MEMORY);
        return NULL;
    }
    tfpb_copy(items, state->found.base, state->found.used);
    *result = (tfpb_differences){items, state->found.used / sizeof *items};
    return result;
}

const tfpb_differences *tfpb_diff(tfpb_arena *arena, const tfpb_type *type, const void *left,
                                  const void *right, const tfpb_walk_options *options,
                                  tfpb_error *error) {
    if (!tfpb_check_input(arena, type, NULL, 0, error)) {
        return NULL;
    }
    uint64_t total = 0;
    for (int i = 0; (left || right) && i < 2; i++) {
        size_t size = tfpb_size(type, i ? right : left, options, error);
        if (size == SIZE_MAX) {
            return NULL;
        }
        total += size;
    }
    tfpb_comparison state;
    /* Measuring has refused what is too deep. */
    begin(&state, arena, type,
          (tfpb_diff_options){.max_depth = TFPB_MAX_DEPTH, .by_index = true, .whole = true}, error);
    state.arena = arena;
    state.found = state.printer.base.maps;
    state.allowance = TFPB_DEFAULT_MEMORY(total);
    bool is_done =
        left == right || tfpb_compare(&state, NULL, type, left, right, state.printer.depth);
    const tfpb_differences *result = is_done ? keep_found(&state) : NULL;
    tfpb_printer_end(&state.printer.base, result);
    return result;
}

bool tfpb_write_diff(tfpb_arena *arena, const tfpb_type *type, const void *left, const void *right,
                     tfpb_output output, const tfpb_diff_options *options, uint64_t *count,
                     tfpb_error *error) {
    if (count) {
        *count = 0;
    }
    if (!tfpb_check_message(type, left, error) || !tfpb_check_message(type, right, error)) {
        return false;
    }
    tfpb_comparison state;
    char buffer[TFPB_STREAM_BUFFER];
    begin(&state, arena, type, options ? *options : (tfpb_diff_options){0}, error);
    state.out = tfpb_print_to_stream(&state.printer.base, output, buffer);
    bool is_done = tfpb_compare(&state, NULL, type, left, right, state.printer.depth) &&
                   tfpb_print_flush(&state.printer.base, state.out);
    if (count) {
        *count = state.count;
    }
    return tfpb_printer_end(&state.printer.base, is_done);
}
