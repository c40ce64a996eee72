/* tfpb convert and tfpb merge: to convert is to merge one file. */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"

#define CONVERTING_OPTIONS                                                                         \
    OPTIONS(READING_OPTIONS, &to_option, &output_option, &json_option, &canonical_option,          \
            &one_line_option, &expand_any_option, &whole_option, &indent_option,                   \
            JSON_STYLE_OPTIONS, &discard_unknown_option)

static bool merge_file(job *work, void *merged, const char *path) {
    const void *next = input_message(work, job_fresh_scratch(work), path);
    tfpb_walk_options options = {work->max_depth};
    tfpb_error error;
    return next && (tfpb_merge(work->arena, work->type, merged, next, &options, &error) ||
                    job_fail(work, input_name(path), &error));
}

static bool merge_and_print(job *work) {
    if (work->output_format == FORMAT_BINARY && console_is_terminal()) {
        return fail("will not write binary to a terminal; name a file, as with -o out.pb");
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
               "The output is text unless --to says otherwise. JSON cannot hold fields that the\n"
               "schema lacks, so they are an error unless discarded.\n",
    .examples = "  tfpb convert graph.pb\n"
                "  tfpb convert --type ConfigProto --to binary config.pbtxt -o config.pb\n"
                "  gzip -dc stats.pb.gz | tfpb convert --to json -\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = CONVERTING_OPTIONS,
    .default_format = FORMAT_TEXT,
    .run = merge_and_print,
};

const command merge_command = {
    .name = "merge",
    .synopsis = "[OPTION]... FILE...",
    .summary = "Merge messages, each into those before it",
    .details = "A later file's scalars and map values win, its lists are appended, and its\n"
               "submessages are merged. The files have one type, and any mix of formats. The\n"
               "output is text unless --to says otherwise.\n",
    .examples = "  tfpb merge --to binary base.pb gpu.pbtxt -o config.pb\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = CONVERTING_OPTIONS,
    .default_format = FORMAT_TEXT,
    .run = merge_and_print,
};
