/* The tfpb command: finds the subcommand, checks what it was given, and runs it. */
#include <string.h>

#include "cli/command.h"
#include "cli/destination.h"
#include "cli/input.h"
#include "cli/mapping.h"
#include "cli/output.h"
#include "cli/schema.h"
#include "system/terminal.h"

#define DECLARED(name) extern const command name##_command;
#define LISTED(name) &name##_command,

EACH_COMMAND(DECLARED)
static const command *const commands[] = {EACH_COMMAND(LISTED) NULL};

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
    return true;
}

/* Calls `check` for each operand, and for each option's value that names a file to read. */
static bool check_inputs(const arguments *given, bool (*check)(const char *path)) {
    bool ok = true;
    for (const given_option *each = given->given; ok && each < given->given + given->given_count;
         each++) {
        bool names_input =
            each->spec != &output_option && strcmp(or_empty(each->spec->placeholder), "FILE") == 0;
        ok = !names_input || check(each->text);
    }
    for (size_t i = 0; ok && i < given->operand_count; i++) {
        ok = check(given->operands[i]);
    }
    return ok;
}

static bool check_read_once(const char *path) {
    static int readers;
    readers += strcmp(path, "-") == 0;
    return readers <= 1 || fail("standard input (-) can be read only once");
}

static bool choose_type(job *work) {
    const char *name = job_text(work, &type_option);
    if (!name) {
        return true;
    }
    tfpb_error error;
    work->type = work->expected_type = tfpb_find_type(work->registry, name, &error);
    return work->type ? check_type_is_taken(work, "--type", work->type)
                      : fail("--type: %s", error.message);
}

static bool open_output(const job *work) {
    const char *path = job_text(work, &output_option);
    return path && strcmp(path, "-") != 0 ? destination_open(path)
                                          : check_inputs(&work->arguments, check_not_the_output);
}

static bool choose_format(job *work) {
    const command *chosen = work->command;
    bool names_json = option_named(chosen->options, json_option.name) &&
                      output_named_format(work, TFPB_FORMAT_UNKNOWN) == TFPB_FORMAT_JSON;
    return !chosen->default_format ||
           output_choose_format(work, names_json ? TFPB_FORMAT_JSON : chosen->default_format);
}

static bool run_command(const command *chosen, job *work) {
    work->command = chosen;
    if (!settle_options(&work->arguments, chosen->name, chosen->options) ||
        !check_operands(chosen, &work->arguments) ||
        !check_inputs(&work->arguments, check_read_once) || !choose_format(work) ||
        !open_output(work)) {
        return false;
    }
    work->max_depth = (int)job_option(work, &max_depth_option, TFPB_DEFAULT_DEPTH);
    work->one_line = job_has(work, &one_line_option);
    work->trusts_type = job_has(work, &force_option);
    work->arena = tfpb_arena_new_with(
        &(tfpb_arena_options){.limit = (size_t)job_option(work, &max_memory_option, 0)});
    return load_schemas(work) && choose_type(work) && chosen->run(work) &&
           (tfpb_arena_ok(work->arena) || job_fail_for_memory(work));
}

static bool dispatch(job *work) {
    if (job_has(work, &version_option)) {
        return print("tfpb %s\n", tfpb_version());
    }
    const char *name = take_operand(&work->arguments);
    bool wants_help = job_has(work, &help_option);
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

/* Each name once. Options may stand before the command, so all commands' are known at first. */
static const option_spec *const *all_options(void) {
    static const option_spec *known[128] = {&help_option, &version_option};
    size_t count = 2;
    for (const command *const *each = commands; *each; each++) {
        for (const option_spec *const *option = (*each)->options; *option; option++) {
            if (!option_named(known, (*option)->name) && count + 1 < LENGTH_OF(known)) {
                known[count++] = *option;
            }
        }
    }
    return known;
}

int main(int argc, char **argv) {
    prepare_standard_streams();
    job work = {0};
    tfpb_arena *arena = tfpb_arena_new();
    bool succeeded =
        parse_arguments(arena, argc, argv, all_options(), &work.arguments) && dispatch(&work);
    mapping_release(NULL);
    succeeded = succeeded && mapping_check();
    /* If a write is what failed, closing decides whether that is an error. */
    succeeded = succeeded || console_has_failed();
    tfpb_arena_free(work.scratch);
    tfpb_arena_free(work.arena);
    succeeded = console_close() && succeeded;
    succeeded = destination_close(succeeded);
    tfpb_arena_free(arena);
    if (!succeeded || work.passed_fault) {
        return STATUS_ERROR;
    }
    return work.found_difference ? STATUS_DIFFERENT : STATUS_SUCCESS;
}
