/* tfpb set. */
#include <string.h>

#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"

static bool assign(const job *work, void *message, const char *name, const char *assignment) {
    size_t length = tfpb_path_length(assignment);
    const char *equals = assignment + length + strspn(assignment + length, " ");
    if (*equals != '=') {
        return fail("expected PATH=VALUE, not %s", assignment);
    }
    const char *path = tfpb_arena_copy(work->arena, assignment, length);
    if (!path) {
        return job_fail_for_memory(work);
    }
    const char *value = equals + 1 + strspn(equals + 1, " ");
    tfpb_text_read_options options = {.max_depth = work->max_depth, .registry = work->registry};
    tfpb_error error;
    bool is_done =
        strcmp(value, "(unset)") == 0
            ? tfpb_path_clear(work->arena, work->type, message, path, &error)
            : tfpb_path_set_text(work->arena, work->type, message, path, value, &options, &error);
    return is_done || job_fail(work, name, &error);
}

static bool set(job *work) {
    source from;
    if (!input_load(work, work->arena, work->arguments.operands[0], &from) ||
        !source_identify(work, work->arena, &from) || !output_choose_format(work, from.format)) {
        return false;
    }
    tfpb_format named = output_named_format(work, from.format);
    if (named != from.format && !first_given(&work->arguments, OPTIONS(&to_option, &json_option))) {
        doubt("%s gets %s, as %s is; for %s, add --to %s", job_text(work, &output_option),
              format_name(from.format), from.name, format_name(named), format_name(named));
    }
    void *message = source_message(work, work->arena, from);
    for (size_t i = 1; message && i < work->arguments.operand_count; i++) {
        if (!assign(work, message, from.name, work->arguments.operands[i])) {
            return false;
        }
    }
    return message && check_not_binary_on_terminal(work) &&
           output_message(work, work->arena, message, from.name);
}

const command set_command = {
    .name = "set",
    .synopsis = "[OPTION]... FILE PATH=VALUE...",
    .summary = "Change the values at paths, and write the changed message",
    .details = "PATH is as for tfpb get, and VALUE is in text format, or (unset) to remove what\n"
               "is there. An index one past the last appends. The output has FILE's format\n"
               "unless --to says otherwise, and -o may name FILE itself.\n",
    .examples = "  tfpb set config.pb gpu_options.allow_growth=false -o config.pb\n"
                "  tfpb set graph.pb 'node[\"x\"].device=\"/cpu:0\"' 'library=(unset)' -o new.pb\n",
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .options = OPTIONS(READING_OPTIONS, WRITING_OPTIONS),
    .run = set,
};
