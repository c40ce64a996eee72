/* tfpb diff. */
#include <string.h>

#include "cli/command.h"
#include "cli/input.h"

static const option_spec quiet_option = {
    .name = "quiet", .help = "print nothing; the exit status tells", .letter = 'q'};

/* How much of a long value a terminal gets, and how much of that precedes the difference. */
enum {
    EXCERPT_LENGTH = 120,
    EXCERPT_LEAD = 20,
};

static size_t excerpt_start(const tfpb_difference *difference) {
    const char *left = or_empty(difference->left);
    const char *right = or_empty(difference->right);
    size_t shared = 0;
    while (left[shared] && left[shared] == right[shared]) {
        shared++;
    }
    return shared > EXCERPT_LENGTH - EXCERPT_LEAD ? shared - EXCERPT_LEAD : 0;
}

static void print_value(const char *value, size_t start, size_t most) {
    if (!value) {
        print("(unset)");
        return;
    }
    size_t length = strnlen(value + start, most);
    print("%s", start > 0 ? "..." : "");
    print_bytes(value + start, length);
    print("%s", value[start + length] ? "..." : "");
}

static void print_differences(const tfpb_differences *differences) {
    bool shortens = console_is_terminal();
    size_t most = shortens ? EXCERPT_LENGTH : TFPB_MAX_SIZE;
    for (size_t i = 0; i < differences->count && !console_has_failed(); i++) {
        const tfpb_difference *difference = &differences->items[i];
        size_t start = shortens ? excerpt_start(difference) : 0;
        print("%s: ", difference->path);
        print_value(difference->left, start, most);
        print(" != ");
        print_value(difference->right, start, most);
        print("\n");
    }
}

static bool diff(job *work) {
    char **paths = work->arguments.operands;
    const void *left = input_message(work, work->arena, paths[0]);
    work->expected_type = work->type;
    const void *right = left ? input_message(work, work->arena, paths[1]) : NULL;
    if (!right) {
        return false;
    }
    tfpb_walk_options options = {work->max_depth};
    tfpb_error error;
    work->found_difference = !tfpb_equal(work->type, left, right, &options, &error);
    if (work->found_difference && error.code == TFPB_OK && !job_has(work, &quiet_option)) {
        const tfpb_differences *differences =
            tfpb_diff(work->arena, work->type, left, right, &options, &error);
        if (differences) {
            print_differences(differences);
        }
    }
    return error.code == TFPB_OK || job_fail(work, "the comparison", &error);
}

const command diff_command = {
    .name = "diff",
    .synopsis = "[OPTION]... FILE FILE",
    .summary = "List the fields in which two messages differ",
    .details = "It compares content, so the format and the order of map entries do not matter.\n"
               "Each FILE's format follows its own extension, as in tfpb convert. The exit\n"
               "status is 0 if the messages are equal and 1 if not. A line reads:\n"
               "\n"
               "  node[3].attr[\"T\"].type: DT_FLOAT != DT_HALF\n",
    .examples = "  tfpb diff --type GraphDef before.pb after.pbtxt\n",
    .least_operands = 2,
    .most_operands = 2,
    .options = OPTIONS(READING_OPTIONS, &output_option, &quiet_option, &discard_unknown_option),
    .default_format = FORMAT_TEXT,
    .run = diff,
};
