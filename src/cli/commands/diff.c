/* tfpb diff. */
#include "cli/command.h"
#include "cli/input.h"

static const option_spec quiet_option = {
    .name = "quiet", .help = "print nothing; the exit status tells", .letter = 'q'};
static const option_spec by_index_option = {.name = "by-index",
                                            .help = "pair elements by index, not by name"};

static bool diff(job *work) {
    char **paths = work->arguments.operands;
    const void *left = input_message(work, work->arena, paths[0]);
    work->expected_type = work->type;
    const void *right = left ? input_message(work, work->arena, paths[1]) : NULL;
    if (!right) {
        return false;
    }
    tfpb_error error;
    if (job_has(work, &quiet_option)) {
        tfpb_walk_options options = {.max_depth = work->max_depth};
        work->found_difference = !tfpb_equal(work->type, left, right, &options, &error);
        return error.code == TFPB_OK || job_fail(work, "the comparison", &error);
    }
    tfpb_diff_options options = {
        .max_depth = work->max_depth,
        .by_index = job_has(work, &by_index_option),
        .whole = job_has(work, &whole_option),
        .utf8 = console_shows_utf8(),
    };
    uint64_t count;
    bool is_written = tfpb_write_diff(work->arena, work->type, left, right, console_output(),
                                      &options, &count, &error);
    work->found_difference = count > 0;
    return is_written || job_fail(work, "the comparison", &error);
}

const command diff_command = {
    .name = "diff",
    .synopsis = "[OPTION]... FILE FILE",
    .summary = "List the fields in which two messages differ",
    .details = "It compares content, so the format and the order of map entries do not matter.\n"
               "A FILE may be a SavedModel's directory. The exit status is 0 if the messages are\n"
               "equal and 1 if not. The lines read:\n"
               "\n"
               "  node[\"conv1\"].attr[\"T\"].type: DT_FLOAT != DT_HALF\n"
               "  node[\"relu\"]: (unset) != { name: \"relu\" op: \"Relu\" input: \"conv1\" }\n"
               "  node[\"bias\"]: moved from index 2 to 7\n",
    .examples = "  tfpb diff before.pb after.pbtxt\n"
                "  tfpb diff models/resnet/1 models/resnet/2\n",
    .least_operands = 2,
    .most_operands = 2,
    .options = OPTIONS(READING_OPTIONS, &output_option, &quiet_option, &whole_option,
                       &by_index_option, &discard_unknown_option),
    .default_format = TFPB_FORMAT_TEXT,
    .run = diff,
};
