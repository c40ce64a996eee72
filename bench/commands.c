/* `tfpb convert` against protoc, as whole processes. rules.mk defines the BENCH_ paths. */
#include "reference.h"
#include "suite.h"
#include "verify.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <tfpb/tfpb.h>
#include <unistd.h>

#define PROGRAM_COUNT 3
#define MAX_ARGUMENTS 10

typedef struct direction {
    table heading;
    format from;
    format to;
} direction;

#define DIRECTION(name, from, to)                                                                  \
    {                                                                                              \
        {name,                                                                                     \
         "Processes a second of CPU time: `tfpb convert` against `protoc --" name "`, in version " \
         "35.1 and in the system's.",                                                              \
         {"tfpb", "protoc-35", "protoc"},                                                          \
         0,                                                                                        \
         3,                                                                                        \
         false},                                                                                   \
            from, to                                                                               \
    }

static const direction directions[] = {
    DIRECTION("decode", FORMAT_WIRE, FORMAT_TEXT),
    DIRECTION("encode", FORMAT_TEXT, FORMAT_WIRE),
};

typedef struct process {
    const char *arguments[MAX_ARGUMENTS];
    const char *input;
    const char *output;
} process;

static bool run_process(void *context) {
    const process *job = context;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, job->input, O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, job->output, O_WRONLY | O_TRUNC, 0);
    pid_t child = 0;
    int problem = posix_spawnp(&child, job->arguments[0], &files, NULL,
                               (char *const *)job->arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    REQUIRE(!problem, "%s: %s", job->arguments[0], strerror(problem));
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0;
}

/* The timed runs write to /dev/null, so one more writes to a file. */
static void verify_process(process job, const direction *way, const workload *work) {
    char *path = write_temporary_file((span){"", 0});
    job.output = path;
    REQUIRE(run_process(&job), "%s failed", job.arguments[0]);
    span output = read_file(path);
    unlink(path);
    span expected = canonical_bytes(work);
    verify_output(job.arguments[0], work->type, output, way->to, expected);
    span_free(expected);
    span_free(output);
    free(path);
}

static const char *format_name(format encoding) {
    return encoding == FORMAT_TEXT ? "text" : "binary";
}

static void run_cell(const settings *run, const direction *way, const workload *work) {
    const tfpb_type *type = type_table(work->type);
    span input = reference_convert(work->type, work->wire, FORMAT_WIRE, way->from);
    REQUIRE(input.data, "%s is not a valid message of its type", work->name);
    char *path = write_temporary_file(input);
    char *action = format_string("--%s=%s", way->heading.name, type->name);
    process jobs[PROGRAM_COUNT] = {
        {.arguments = {BENCH_COMMAND, "convert", "--type", type->name, "--from",
                       format_name(way->from), "--to", format_name(way->to), "-"}},
        {.arguments = {BENCH_PEER_PROTOC, "-I", "proto", action, type->file->name}},
        {.arguments = {"protoc", "-I", "proto", action, type->file->name}},
    };
    contender entries[PROGRAM_COUNT];
    for (size_t i = 0; i < PROGRAM_COUNT; i++) {
        jobs[i].input = path;
        jobs[i].output = "/dev/null";
        bool is_wanted = wants_side(run, way->heading.columns[i]);
        entries[i] = (contender){.name = jobs[i].arguments[0],
                                 .step = is_wanted ? run_process : NULL,
                                 .context = &jobs[i],
                                 .runs_processes = true};
        if (is_wanted) {
            verify_process(jobs[i], way, work);
        }
    }
    race(entries, PROGRAM_COUNT, run->seconds / 2);

    cell result = {.name = work->name};
    for (size_t i = 0; i < PROGRAM_COUNT; i++) {
        result.values[i] = rate(1, entries[i].seconds);
    }
    result.ratio = ratio_to_best(result.values, PROGRAM_COUNT - 1);
    print_cell(&way->heading, &result);
    unlink(path);
    free(path);
    free(action);
    span_free(input);
}

void run_commands(const settings *run) {
    for (const direction *way = directions; way < directions + LENGTH(directions); way++) {
        for (size_t i = 0; i < run->workloads.count; i++) {
            if (wants_cell(run, &way->heading, run->workloads.items[i].name)) {
                run_cell(run, way, &run->workloads.items[i]);
            }
        }
    }
}
