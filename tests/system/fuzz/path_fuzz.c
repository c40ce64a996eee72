/* The input is a message in text format and then, after a NUL, a PATH=VALUE. Without one, the paths
 * are those of the message's diff. Input that is no message is a PATH=VALUE itself. */
#include "system/fuzz/fuzz.h"

static void try_assignment(fuzz_case *input, const void *original, const char *assignment) {
    tfpb_arena *arena = input->arena;
    const tfpb_type *type = input->type;
    tfpb_error *error = &input->error;
    size_t length = tfpb_path_length(assignment);
    REQUIRE(input, length <= strlen(assignment));
    const char *path = tfpb_arena_copy(arena, assignment, length);
    const char *value = assignment + length + (assignment[length] != '\0');
    if (!tfpb_path_get(type, original, assignment, NULL, error)) {
        require_clean_error(input);
    }
    memory_sink sink = fresh_sink();
    bool is_there = tfpb_path_get(type, original, path, NULL, error);
    REQUIRE(input, is_there == tfpb_path_write_text(arena, type, original, path,
                                                    memory_sink_output(&sink), NULL, error));
    void *message = tfpb_clone(arena, type, original, NULL, error);
    if (!tfpb_path_set_text(arena, type, message, path, value, NULL, error)) {
        require_clean_error(input);
        return;
    }
    uint64_t count;
    sink = fresh_sink();
    if (tfpb_write_diff(arena, type, original, message, memory_sink_output(&sink), NULL, &count,
                        error)) {
        REQUIRE(input, (count == 0) == tfpb_equal(type, original, message, NULL, NULL));
    }
    if (!tfpb_path_clear(arena, type, message, path, error)) {
        require_clean_error(input);
    }
}

/* Tries the paths that lead into the message, each with the value that is there. */
static void try_own_paths(fuzz_case *input, const void *message) {
    const tfpb_differences *found = tfpb_diff(input->arena, input->type, message,
                                              input->type->default_instance, NULL, &input->error);
    REQUIRE(input, found);
    if (found->count > 0) {
        const tfpb_difference *item = &found->items[input->flags % found->count];
        REQUIRE(input, tfpb_path_get(input->type, message, item->path, NULL, &input->error));
        try_assignment(input, message,
                       tfpb_arena_printf(input->arena, "%s=%s", item->path, item->left));
    }
}

static void run(fuzz_case *input) {
    const char *text = tfpb_arena_copy(input->arena, input->data, input->size);
    size_t length = strlen(text);
    const void *message = tfpb_from_text(input->arena, input->type, text, length, NULL, NULL);
    if (message && length == input->size) {
        try_own_paths(input, message);
    } else if (message) {
        try_assignment(input, message, text + length + 1);
    } else {
        try_assignment(input, input->type->default_instance, text);
    }
}

const fuzz_target target = {any_type, TEXT, run};
