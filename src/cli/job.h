/* One run of a subcommand: what it was asked, and the memory that it works in. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include <tfpb/detect.h>

#include "cli/console.h"
#include "cli/shared_options.h"
#include "containers/basics.h"

typedef struct job {
    const struct command *command;
    arguments arguments;            /* the operands are those after the subcommand's name */
    const tfpb_registry *registry;  /* with the types of --schema */
    const tfpb_type *expected_type; /* of every input: from --type, or NULL */
    const tfpb_type *type;          /* of the input that was read last */
    tfpb_format output_format;
    int max_depth;
    bool one_line;
    bool trusts_type; /* input is not checked for looking like another type */
    tfpb_arena *arena;
    tfpb_arena *scratch; /* see job_fresh_scratch */
    bool found_difference;
    bool passed_fault; /* with --keep-going: the result is kept, but the status is an error */
} job;

static inline bool job_has(const job *work, const option_spec *option) {
    return find_given(&work->arguments, option) != NULL;
}

/* A number, a size or a word's index. */
static inline uint64_t job_option(const job *work, const option_spec *option, uint64_t fallback) {
    const given_option *given = find_given(&work->arguments, option);
    return given ? given->value : fallback;
}

/* What followed the option, or NULL if it was not given. */
static inline const char *job_text(const job *work, const option_spec *option) {
    const given_option *given = find_given(&work->arguments, option);
    return given ? given->text : NULL;
}

/* What --from or --to says, if it was given. */
static inline tfpb_format given_format(const job *work, const option_spec *option) {
    return job_has(work, option) ? (tfpb_format)(TFPB_FORMAT_BINARY + job_option(work, option, 0))
                                 : TFPB_FORMAT_UNKNOWN;
}

static inline bool wants_json(const job *work) {
    return work->output_format == TFPB_FORMAT_JSON;
}

/* Fails if `option` was given with any of the others. */
bool check_excludes(const job *work, const option_spec *option, const option_spec *const *others);

/* The unused part of --max-memory, as the limit for another arena. */
size_t job_memory_left(const job *work);

/* An empty arena for one file or record of many, limited by job_memory_left. The next call
 * ends its contents. It may be NULL, which the library takes for an arena that has run out. */
tfpb_arena *job_fresh_scratch(job *work);

/* Why an arena of the job's has run out. */
const char *job_memory_cause(const job *work);

/* Reports a library error about `name`, a file, with the option that would lift it, if any. */
bool job_fail(const job *work, const char *name, const tfpb_error *error);
bool job_fail_for_memory(const job *work);

/* The same for an error that names its own file. */
static inline bool job_fail_as_is(const job *work, const tfpb_error *error) {
    report("%s", error->code == TFPB_ERROR_MEMORY ? job_memory_cause(work) : error->message);
    return false;
}

/* A string field as tfpb_printable has it, or as a JSON string. If the arena runs out, they give
 * "" and the job fails at its end. */
const char *job_printable(const job *work, const char *string);
const char *job_json_string(const job *work, const char *string);

#endif
