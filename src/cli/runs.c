#include "cli/runs.h"

#include <inttypes.h>
#include <tfpb/profile.h>
#include <tfpb/record.h>

#include "cli/folder.h"
#include "cli/input.h"
#include "cli/mapping.h"
#include "system/file.h"

const option_spec run_option = {
    .name = "run", .help = "only the Nth run of a log", WITH_NUMBER(1, UINT32_MAX)};

/* A run and its rows take several times a message's memory, so of the default limit's fixed part,
 * one from a record, which may have been compressed, gets a quarter. */
#define RUN_MEMORY (TFPB_DEFAULT_MEMORY(0) / 4)

typedef struct search {
    job *work;
    const char *path;
    file_list files; /* none, if the path is read whole */
    source whole;
    tfpb_arena *arena; /* for one file; the job's scratch is for one record */
    uint64_t wanted;
    run_visitor visitor;
    uint64_t seen;
    uint64_t taken;
    uint64_t allowance;      /* how far the records so far may make the job's arena grow */
    const char *passed_file; /* of the last run that was passed over, and why */
    tfpb_error passed_cause;
} search;

static bool may_hold_runs(const char *name) {
    return is_event_file(name) || is_xspace_file(name);
}

static bool wants_next(search *state) {
    return ++state->seen == state->wanted || state->wanted == ALL_RUNS;
}

static bool note_outcome(search *state, const char *name, bool is_taken, const tfpb_error *error) {
    state->taken += is_taken;
    if (!is_taken && error->code == TFPB_ERROR_NOT_FOUND) {
        state->passed_file = name;
        state->passed_cause = *error;
        return true;
    }
    return is_taken || job_fail(state->work, name, error);
}

static bool offer(search *state, const char *name, const void *run) {
    tfpb_error error;
    bool is_taken = state->visitor.take(state->visitor.context, run, &error);
    return note_outcome(state, name, is_taken, &error);
}

/* Such as that the profiler dropped events. */
static void pass_on_complaints(const char *name, const Tensorflow__Profiler__XSpace *space) {
    if (space && space->n_errors + space->n_warnings > 0) {
        doubt("%s: the profiler says: %s", name,
              space->n_errors ? space->errors[0] : space->warnings[0]);
    }
}

static bool offer_xspace(search *state, source from) {
    static const char *const fields[] = {"errors", "warnings"};
    tfpb_parse_options options = {.fields = fields, .field_count = LENGTH_OF(fields)};
    pass_on_complaints(from.name, tfpb_parse(state->arena, from.type, from.bytes.data,
                                             from.bytes.len, &options, NULL));
    tfpb_error error;
    bool is_taken = state->visitor.take_xspace(state->visitor.context, from.bytes, &error);
    return note_outcome(state, from.name, is_taken, &error);
}

static bool read_message(search *state, source from) {
    if (!source_identify(state->work, state->arena, &from)) {
        return false;
    }
    bool is_xspace = from.type == &tensorflow__profiler__xspace__type;
    if (is_xspace && from.format == TFPB_FORMAT_BINARY && state->visitor.take_xspace) {
        return offer_xspace(state, from);
    }
    const void *run = source_message(state->work, state->arena, from);
    pass_on_complaints(from.name, is_xspace ? run : NULL);
    return run && offer(state, from.name, run);
}

/* False, with nothing reported, if there is no next event. */
static bool read_event(search *state, tfpb_record_reader *reader, const void **run,
                       tfpb_error *error) {
    tfpb_arena *scratch = job_fresh_scratch(state->work);
    tfpb_parse_options options = {.max_depth = state->work->max_depth, .alias_bytes = true};
    const Tensorflow__Event *event =
        tfpb_record_read_message(scratch, &tensorflow__event__type, reader, &options, error);
    ProtobufCBinaryData bytes = tfpb_event_run_metadata(event);
    if (!bytes.data || !wants_next(state)) {
        return event != NULL;
    }
    options.max_memory = tfpb_record_max_memory(scratch, reader);
    if (options.max_memory > 0) {
        uint64_t for_size = options.max_memory - TFPB_DEFAULT_MEMORY(0);
        options.max_memory = (size_t)(RUN_MEMORY + for_size);
        state->allowance += for_size;
    }
    *run = tfpb_parse(scratch, &tensorflow__run_metadata__type, bytes.data, bytes.len, &options,
                      error);
    return *run || tfpb_error_prefix(error, "the run metadata of record %" PRIu64 ": ",
                                     tfpb_record_count(reader));
}

static bool check_growth(const search *state, const char *name) {
    return job_has(state->work, &max_memory_option) ||
           tfpb_arena_used(state->work->arena) <= state->allowance ||
           fail("%s: its runs need more than %d MiB plus 32 times its size; --max-memory raises "
                "that",
                name, (int)(RUN_MEMORY >> 20));
}

/* A log that is still being written may end in the middle of a record. */
static bool read_events(search *state, const char *name, tfpb_input input) {
    tfpb_error error;
    tfpb_record_reader *reader = tfpb_record_reader_new(state->arena, input, NULL, &error);
    state->work->type = &tensorflow__run_metadata__type;
    state->allowance = tfpb_arena_used(state->work->arena) + RUN_MEMORY;
    for (const void *run = NULL; reader && read_event(state, reader, &run, &error); run = NULL) {
        if (run && !(offer(state, name, run) && check_growth(state, name))) {
            return false;
        }
    }
    tfpb_error end;
    if (error.code == TFPB_ERROR_TRUNCATED && !tfpb_record_read(reader, &end).data &&
        end.code == TFPB_ERROR_TRUNCATED) {
        doubt("%s: %s", name, error.message);
        return true;
    }
    return error.code == TFPB_END || job_fail(state->work, name, &error);
}

static bool read_file(search *state, const char *path) {
    source from;
    if (!is_event_file(path)) {
        return !wants_next(state) ||
               (input_load(state->work, state->arena, path, &from) && read_message(state, from));
    }
    FILE *file = input_open(path);
    bool ok = file && read_events(state, path, tfpb_file_input(file));
    input_close(file);
    return ok;
}

static bool read_whole(search *state) {
    tfpb_detection found;
    if (!source_detect(state->work, state->arena, state->whole, &found, NULL) &&
        found.format == TFPB_FORMAT_RECORDS) {
        ProtobufCBinaryData rest = state->whole.bytes;
        return read_events(state, state->whole.name, tfpb_memory_input(&rest));
    }
    return !wants_next(state) || read_message(state, state->whole);
}

static bool read_all(search *state) {
    state->seen = 0;
    bool ok = state->files.count > 0 || read_whole(state);
    for (size_t i = 0; ok && i < state->files.count; i++) {
        ok = read_file(state, state->files.paths[i]);
        mapping_release(state->arena);
        tfpb_arena_reset(state->arena);
    }
    return ok;
}

static bool open_path(search *state) {
    job *work = state->work;
    if (tfpb_is_folder(state->path)) {
        return list_files(work->arena, state->path, may_hold_runs, &state->files) &&
               (state->files.count > 0 ||
                fail("%s: no *.xplane.pb or tfevents file is below it", state->path));
    }
    if (is_event_file(state->path)) {
        state->files = (file_list){.paths = &state->path, .count = 1};
        return true;
    }
    return input_load(work, state->arena, state->path, &state->whole);
}

static bool check_outcome(const search *state) {
    const char *name = input_name(state->path);
    if (state->passed_file && state->taken == 0) {
        return job_fail(state->work, state->passed_file, &state->passed_cause);
    }
    if (state->passed_file) {
        doubt("%s: a run is left out: %s", state->passed_file, state->passed_cause.message);
    }
    if (state->seen == 0) {
        return fail("%s: no profile or run metadata was logged there", name);
    }
    return state->taken > 0 || fail("--run: the last in %s is %" PRIu64, name, state->seen);
}

static bool search_path(search *state) {
    if (!open_path(state) || !read_all(state)) {
        return false;
    }
    /* That pass has only counted. */
    if (state->wanted == LAST_RUN && state->seen > 0) {
        state->wanted = state->seen;
        if (state->seen > 1) {
            doubt("%s holds %" PRIu64 " runs; this is the last, and --run picks another",
                  input_name(state->path), state->seen);
        }
        return read_all(state) && check_outcome(state);
    }
    return check_outcome(state);
}

bool visit_runs(job *work, const char *path, uint64_t wanted, run_visitor visitor) {
    search state = {
        .work = work,
        .path = path,
        .arena = tfpb_arena_new_scratch(work->arena),
        .wanted = wanted,
        .visitor = visitor,
    };
    bool ok = search_path(&state);
    mapping_release(state.arena);
    tfpb_arena_free(state.arena);
    return ok;
}
