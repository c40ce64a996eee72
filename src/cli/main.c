/* The tfpb command: finds the subcommand, checks what it was given, and runs it. */
#include <string.h>

#include "cli/command.h"

enum {
    STATUS_SUCCESS = 0,
    STATUS_DIFFERENT = 1,
    STATUS_ERROR = 2,
};

static const command *const commands[] = {
    &convert_command, &merge_command, &diff_command,    &types_command, &signatures_command,
    &top_command,     &trace_command, &records_command, NULL,
};

static const command *find_command(const char *name) {
    for (const command *const *each = commands; *each; each++) {
        if (strcmp((*each)->name, name) == 0) {
            return *each;
        }
    }
    report("unknown command \"%s\"; see tfpb --help", name);
    return NULL;
}

/* NULL if none is left. */
static const char *take_operand(arguments *from) {
    if (from->operand_count == 0) {
        return NULL;
    }
    from->operand_count--;
    return *from->operands++;
}

static bool check_operands(const command *chosen, const arguments *given) {
    size_t count = given->operand_count;
    if (count < chosen->least_operands || count > chosen->most_operands) {
        return fail("too %s arguments; usage: tfpb %s %s",
                    count < chosen->least_operands ? "few" : "many", chosen->name,
                    chosen->synopsis);
    }
    size_t dashes = 0;
    for (size_t i = 0; i < count; i++) {
        dashes += strcmp(given->operands[i], "-") == 0;
    }
    return dashes <= 1 || fail("standard input (-) can be read only once");
}

static bool choose_type(const command *chosen, job *work) {
    if (!(chosen->options & WITH(TYPE))) {
        return true;
    }
    const char *name = work->arguments.type_name ? work->arguments.type_name : chosen->default_type;
    if (!name) {
        return fail("%s needs --type NAME; `tfpb types` lists the names", chosen->name);
    }
    tfpb_error error;
    work->type = tfpb_find_type(&tfpb_schema, name, &error);
    return work->type || fail("--type: %s", error.message);
}

/* An option that the format would ignore is a mistake, most often a forgotten --to. */
static bool choose_output_format(const command *chosen, job *work) {
    static const option_set meaningless[] = {
        [FORMAT_BINARY] =
            WITH(JSON) | JSON_STYLE_OPTIONS | WITH(INDENT) | WITH(ONE_LINE) | WITH(EXPAND_ANY),
        [FORMAT_TEXT] = WITH(JSON) | JSON_STYLE_OPTIONS | WITH(INDENT),
        [FORMAT_JSON] = 0,
    };
    work->output_format = (file_format)job_option(
        work, OPTION_TO, job_has(work, OPTION_JSON) ? FORMAT_JSON : chosen->default_format);
    const char *option =
        first_option_name(work->arguments.given & meaningless[work->output_format]);
    return !option ||
           fail("--%s does not go with --to %s", option, format_name(work->output_format));
}

static bool run_command(const command *chosen, job *work) {
    const char *foreign = first_option_name(work->arguments.given & ~chosen->options);
    if (foreign) {
        return fail("%s has no option --%s; see tfpb %s --help", chosen->name, foreign,
                    chosen->name);
    }
    if (!check_operands(chosen, &work->arguments) || !choose_type(chosen, work) ||
        !choose_output_format(chosen, work)) {
        return false;
    }
    work->max_depth = (int)job_option(work, OPTION_MAX_DEPTH, TFPB_DEFAULT_DEPTH);
    work->arena = tfpb_arena_new_with(
        &(tfpb_arena_options){.limit = (size_t)job_option(work, OPTION_MAX_MEMORY, 0)});
    return chosen->run(work) && (tfpb_arena_ok(work->arena) || job_fail_for_memory(work));
}

static bool dispatch(job *work) {
    if (job_has(work, OPTION_VERSION)) {
        return print("tfpb %s\n", tfpb_version());
    }
    const char *name = take_operand(&work->arguments);
    bool wants_help = job_has(work, OPTION_HELP);
    if (name && strcmp(name, "help") == 0) {
        wants_help = true;
        name = take_operand(&work->arguments);
    }
    if (!name && !wants_help) {
        return fail("usage: tfpb COMMAND [OPTION]... [FILE]...; see tfpb --help");
    }
    if (!name) {
        print_overview(commands);
        return true;
    }
    const command *chosen = find_command(name);
    if (chosen && wants_help) {
        print_command_help(chosen);
        return true;
    }
    return chosen && run_command(chosen, work);
}

int main(int argc, char **argv) {
    console_open();
    job work = {0};
    bool succeeded = parse_arguments(argc, argv, &work.arguments) && dispatch(&work);
    /* If a write is what failed, closing decides whether that is an error. */
    succeeded = succeeded || console_has_failed();
    tfpb_arena_free(work.scratch);
    tfpb_arena_free(work.arena);
    if (!console_close() || !succeeded) {
        return STATUS_ERROR;
    }
    return work.found_difference ? STATUS_DIFFERENT : STATUS_SUCCESS;
}
