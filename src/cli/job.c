#include "cli/job.h"

#include <string.h>

#include "cli/mapping.h"

bool check_excludes(const job *work, const option_spec *option, const option_spec *const *others) {
    const option_spec *other = first_given(&work->arguments, others);
    return !job_has(work, option) || !other ||
           fail("--%s does not go with --%s", other->name, option->name);
}

size_t job_memory_left(const job *work) {
    size_t limit = tfpb_arena_limit(work->arena);
    if (limit == 0) {
        return 0;
    }
    size_t held = tfpb_arena_held(work->arena) + tfpb_arena_held(work->scratch);
    return limit > held ? limit - held : 1;
}

tfpb_arena *job_fresh_scratch(job *work) {
    if (work->scratch) {
        mapping_release(work->scratch);
    }
    if (work->scratch && !job_has(work, &max_memory_option)) {
        tfpb_arena_reset(work->scratch);
        return work->scratch;
    }
    tfpb_arena_free(work->scratch);
    work->scratch = NULL;
    work->scratch = tfpb_arena_new_with(&(tfpb_arena_options){.limit = job_memory_left(work)});
    return work->scratch;
}

const char *job_memory_cause(const job *work) {
    return job_has(work, &max_memory_option) ? "needs more memory than --max-memory allows"
                                             : "out of memory";
}

static const char *remedy(const job *work, tfpb_code code) {
    if (code == TFPB_ERROR_DEPTH && work->max_depth < TFPB_MAX_DEPTH) {
        return "; --max-depth raises it";
    }
    return code == TFPB_ERROR_LOSSY ? "; --to text shows it, and --discard-unknown drops it" : "";
}

bool job_fail(const job *work, const char *name, const tfpb_error *error) {
    if (error->code == TFPB_ERROR_MEMORY) {
        return fail("%s: %s", name, job_memory_cause(work));
    }
    /* The library names its own way to raise the readers' limit. */
    const char *advice =
        error->code == TFPB_ERROR_SIZE ? strstr(error->message, "; the option max_memory") : NULL;
    if (advice) {
        return fail("%s: %.*s; --max-memory raises it", name, (int)(advice - error->message),
                    error->message);
    }
    /* Editors can jump to FILE:LINE:COLUMN. */
    return fail("%s:%s%s%s", name, error->line ? "" : " ", error->message,
                remedy(work, error->code));
}

bool job_fail_for_memory(const job *work) {
    return fail("%s", job_memory_cause(work));
}

const char *job_printable(const job *work, const char *string) {
    ProtobufCBinaryData bytes = tfpb_string_to_bytes(work->arena, string);
    return or_empty(tfpb_printable(work->arena, bytes.data, bytes.len));
}

const char *job_json_string(const job *work, const char *string) {
    return or_empty(tfpb_json_quote(work->arena, string));
}
