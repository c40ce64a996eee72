/* tfpb convert and tfpb merge: to convert is to merge one file. */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"

static bool merge_file(job *work, void *merged, const char *path) {
    const void *next = input_message(work, job_fresh_scratch(work), path);
    tfpb_walk_options options = {.max_depth = work->max_depth};
    tfpb_error error;
    return next && (tfpb_merge(work->arena, work->type, merged, next, &options, &error) ||
                    job_fail(work, input_name(path), &error));
}

static bool merge_and_print(job *work) {
    if (!output_choose_format(work, output_named_format(work, TFPB_FORMAT_TEXT)) ||
        !check_not_binary_on_terminal(work)) {
        return false;
    }
    char **paths = work->arguments.operands;
    size_t count = work->arguments.operand_count;
    void *merged = input_message(work, work->arena, paths[0]);
    work->expected_type = work->type;
    for (size_t i = 1; merged && i < count; i++) {
        if (!merge_file(work, merged, paths[i])) {
            return false;
        }
    }
    return merged && output_message(work, work->arena, merged,
                                    count == 1 ? input_name(paths[0]) : "the merged message");
}

const command convert_command = {
    .name = "convert",
    .synopsis = "[OPTION]... FILE",
    .summary = "Convert a message between binary, text format and JSON",
    .details = "FILE's format and type are detected, and it may be a SavedModel's directory.\n"
               "The output is text, unless --to or the name after -o says otherwise. JSON cannot\n"
               "hold fields that the schema lacks, so they are an error unless discarded.\n",
    .examples = "  tfpb convert graph.pb\n"
                "  tfpb convert --type ConfigProto config.pbtxt -o config.pb\n"
                "  gzip -dc stats.pb.gz | tfpb convert --to json -\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTIONS(READING_OPTIONS, WRITING_OPTIONS),
    .run = merge_and_print,
};

const command merge_command = {
    .name = "merge",
    .synopsis = "[OPTION]... FILE...",
    .summary = "Merge messages, each into those before it",
    .details = "A later file's scalars and map values win, its lists are appended, and its\n"
               "submessages are merged. The files have one type, and any mix of formats. The\n"
               "output is text, unless --to or the name after -o says otherwise.\n",
    .examples = "  tfpb merge base.pb gpu.pbtxt -o config.pb\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = OPTIONS(READING_OPTIONS, WRITING_OPTIONS),
    .run = merge_and_print,
};
