/* tfpb records: its options, and reading records to print, count or summarize them. */
#include "cli/commands/records/records.h"

#include <inttypes.h>
#include <string.h>
#include <tensorflow/core/util/event.tfpb.h>

#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/shards.h"

static const option_spec count_option = {.name = "count",
                                         .help = "verify the records, and print their number"};
static const option_spec summary_option = {.name = "summary",
                                           .help = "print each feature's kind, lengths and range"};
static const option_spec write_option = {.name = "write",
                                         .help = "read JSON lines, and write records"};

enum {
    LABEL_ROOM = sizeof ": record 18446744073709551615 at byte 18446744073709551615",
};

typedef struct reading {
    job *work;
    shards files;
    tfpb_census *census; /* for --summary */
    bool prints;
    bool parses;
    bool has_text_bytes;
    uint64_t limit;
    uint64_t count; /* of the good records */
    /* Of the current file: */
    bool knows_type;
    char *label; /* what errors call the current record */
    char *after_name;
} reading;

/* This runs for every record, where printf would take as long as the parse. */
static char *append_number(char *to, const char *words, uint64_t number) {
    while (*words) {
        *to++ = *words++;
    }
    size_t length = 1;
    for (uint64_t rest = number / 10; rest > 0; rest /= 10) {
        length++;
    }
    to[length] = '\0';
    for (size_t i = length; i-- > 0; number /= 10) {
        to[i] = (char)('0' + number % 10);
    }
    return to + length;
}

static bool has_features(const tfpb_type *type) {
    return type == &tensorflow__example__type || type == &tensorflow__sequence_example__type ||
           type == &tensorflow__features__type;
}

/* A file's first record that is not empty says what it holds. */
static bool find_type(reading *state, tfpb_arena *arena, ProtobufCBinaryData record) {
    job *work = state->work;
    if (record.len == 0) {
        work->type = work->expected_type ? work->expected_type : &tensorflow__example__type;
        return true;
    }
    progress_erase(&state->files.progress);
    source from = {.name = state->label,
                   .path = state->files.name,
                   .bytes = record,
                   .format = TFPB_FORMAT_BINARY};
    if (!work->expected_type && !source_detect(work, arena, from, NULL, NULL)) {
        doubt("--count verifies records of any kind");
    }
    state->knows_type = source_identify(work, arena, &from);
    return state->knows_type &&
           (!state->census || has_features(work->type) ||
            fail("%s: --summary describes Examples, but this holds %s%s", state->files.name,
                 work->type->name,
                 work->type == &tensorflow__event__type ? "; see tfpb scalars" : ""));
}

static void *parse(const reading *state, tfpb_arena *arena, ProtobufCBinaryData record,
                   tfpb_error *error) {
    job *work = state->work;
    const tfpb_parse_options options = {.max_depth = work->max_depth,
                                        .alias_bytes = true,
                                        .max_memory =
                                            tfpb_record_max_memory(arena, state->files.reader)};
    ProtobufCMessage *message =
        tfpb_parse(arena, work->type, record.data, record.len, &options, error);
    /* A SequenceExample passes for an Example until one has feature lists. */
    if (message && message->n_unknown_fields > 0 && message->unknown_fields[0].tag == 2 &&
        work->type == &tensorflow__example__type && !work->expected_type) {
        work->type = &tensorflow__sequence_example__type;
        return parse(state, arena, record, error);
    }
    const tfpb_walk_options walk = {.max_depth = work->max_depth};
    return message && (!job_has(work, &discard_unknown_option) ||
                       tfpb_unknown_discard(work->type, message, &walk, error))
               ? message
               : NULL;
}

static bool print_with_text_bytes(const reading *state, const void *message, tfpb_error *error) {
    const job *work = state->work;
    const tfpb_json_write_options options = {
        .proto_field_names = job_has(work, &proto_names_option),
        .print_defaults = job_has(work, &defaults_option),
    };
    size_t limit = job_memory_left(work);
    tfpb_arena *arena = tfpb_arena_new_with(&(tfpb_arena_options){
        .limit = limit ? limit : tfpb_record_max_memory(NULL, state->files.reader)});
    const char *json = arena ? tfpb_to_json(arena, work->type, message, &options, error) : NULL;
    bool is_printed = json && bytes_to_text(json, strlen(json), console_output(), error) &&
                      tfpb_output_write(console_output(), "\n", 1, error);
    if (!tfpb_arena_ok(arena)) {
        tfpb_error_set(error, limit ? TFPB_ERROR_MEMORY : TFPB_ERROR_SIZE,
                       "its JSON needs more than the limit of %zu bytes; --max-memory raises it",
                       tfpb_record_max_memory(NULL, state->files.reader));
    }
    tfpb_arena_free(arena);
    return is_printed;
}

/* False after reporting a fault. */
static bool take_record(reading *state, ProtobufCBinaryData record) {
    job *work = state->work;
    /* What one huge record took is not kept for the rest of the run. */
    if (tfpb_arena_held(work->scratch) > TFPB_DEFAULT_MEMORY(0) / 2) {
        tfpb_arena_free(work->scratch);
        work->scratch = NULL;
    }
    tfpb_arena *arena = job_fresh_scratch(work);
    if (!state->knows_type && !find_type(state, arena, record)) {
        return false;
    }
    tfpb_error error;
    const void *message = parse(state, arena, record, &error);
    if (message && state->prints && !(state->has_text_bytes && has_features(work->type))) {
        return output_message(work, arena, message, state->label);
    }
    if (message &&
        (state->prints ? print_with_text_bytes(state, message, &error)
                       : !state->census || tfpb_census_add(state->census, message, &error))) {
        return true;
    }
    shards_report(&state->files, state->label, &error);
    return false;
}

/* False if there is no point in reading on. */
static bool use_record(reading *state, ProtobufCBinaryData record, uint64_t offset) {
    shards *files = &state->files;
    if (state->parses) {
        char *end = append_number(state->after_name, ": record ", tfpb_record_count(files->reader));
        append_number(end, " at byte ", offset);
        if (!take_record(state, record)) {
            bool lacks_features =
                state->census && state->knows_type && !has_features(state->work->type);
            return shards_survive(files) && !lacks_features;
        }
    }
    files->is_stopped = ++state->count == state->limit;
    return !files->is_stopped;
}

static bool read_file(reading *state) {
    shards *files = &state->files;
    size_t length = strlen(files->name);
    state->label = tfpb_arena_alloc(files->arena, length + LABEL_ROOM);
    if (!state->label) {
        return job_fail_for_memory(state->work);
    }
    state->after_name = (char *)memcpy(state->label, files->name, length) + length;
    state->knows_type = false;
    for (bool goes_on = true; goes_on;) {
        tfpb_error error;
        uint64_t offset = tfpb_record_offset(files->reader);
        ProtobufCBinaryData record = tfpb_record_read(files->reader, &error);
        goes_on = record.data ? use_record(state, record, offset) : shards_retry(files, &error);
    }
    return true;
}

static bool read_records(job *work) {
    bool counts = job_has(work, &count_option);
    bool summarizes = job_has(work, &summary_option);
    reading state = {
        .work = work,
        .files = shards_start(work, (const char *const *)work->arguments.operands,
                              work->arguments.operand_count, !counts && !summarizes),
        .census = summarizes ? tfpb_census_new(work->arena, NULL) : NULL,
        .prints = !counts && !summarizes,
        .parses = !counts || work->expected_type,
        .has_text_bytes = job_has(work, &text_bytes_option),
        .limit = job_option(work, &limit_option, 0),
    };
    if (summarizes && !state.census) {
        return job_fail_for_memory(work);
    }
    work->one_line = true;
    while (shards_next_reader(&state.files)) {
        if (!read_file(&state)) {
            shards_survive(&state.files);
        }
    }
    return shards_close(&state.files) && (!counts || print("%" PRIu64 "\n", state.count)) &&
           (!summarizes || print_summary(work, state.census, state.count));
}

#define PRINTING_OPTIONS                                                                           \
    &to_option, &expand_any_option, &whole_option, JSON_STYLE_OPTIONS, &discard_unknown_option

/* An option that would be ignored is a mistake. */
static bool check_options(const job *work) {
    if (!check_excludes(work, &count_option,
                        OPTIONS(&summary_option, &write_option, &follow_option, &text_bytes_option,
                                PRINTING_OPTIONS)) ||
        !check_excludes(
            work, &summary_option,
            OPTIONS(&write_option, &follow_option, &text_bytes_option, PRINTING_OPTIONS)) ||
        !check_excludes(
            work, &write_option,
            OPTIONS(&follow_option, &json_option, &max_record_size_option, PRINTING_OPTIONS)) ||
        !check_excludes(work, &follow_option, OPTIONS(&output_option))) {
        return false;
    }
    const char *output = job_text(work, &output_option);
    if (tfpb_format_of_name(output) == TFPB_FORMAT_RECORDS && !job_has(work, &write_option)) {
        return fail("%s would get text; for records, pipe that into tfpb records --write -o %s",
                    output, output);
    }
    if (job_has(work, &follow_option) && work->arguments.operand_count > 1) {
        return fail("--follow takes one file");
    }
    if (job_has(work, &text_bytes_option) && work->output_format != TFPB_FORMAT_JSON) {
        return fail("--text-bytes is for JSON");
    }
    if (job_has(work, &ignore_unknown_option) && !job_has(work, &write_option)) {
        return fail("--ignore-unknown is for --write");
    }
    return work->output_format != TFPB_FORMAT_BINARY ||
           fail("records prints --to json or --to text, not binary; --write makes records");
}

static bool records(job *work) {
    if (!check_options(work)) {
        return false;
    }
    if (job_has(work, &write_option)) {
        return write_records(work);
    }
    return work->arguments.operand_count > 0
               ? read_records(work)
               : fail("too few arguments; usage: tfpb records %s", work->command->synopsis);
}

const command records_command = {
    .name = "records",
    .synopsis = "[OPTION]... FILE...",
    .summary = "Print, count, summarize or write TFRecord files",
    .details = "Prints each record as a line of JSON, or of text format with --to text. A FILE\n"
               "is plain, gzip or zlib, but not Snappy, and every checksum is verified. Of a\n"
               "damaged file, the good records are printed before the error. The type is found\n"
               "from each file's first record; --count needs none.\n"
               "\n"
               "--write reads such JSON from the FILEs or standard input. It compresses as\n"
               "--compression says, or with gzip if the file of -o ends in .gz.\n",
    .examples = "  tfpb records --limit 3 --text-bytes train.tfrecord.gz\n"
                "  tfpb records --summary train-*.tfrecord\n"
                "  tfpb records --count --keep-going train-*.tfrecord\n"
                "  tfpb records --follow events.out.tfevents.1700000000\n"
                "  tfpb records --write examples.jsonl -o train.tfrecord\n",
    .most_operands = SIZE_MAX,
    .options = OPTIONS(&count_option, &summary_option, &write_option, &follow_option,
                       &keep_going_option, &limit_option, &text_bytes_option, &output_option,
                       &json_option, &compression_option, PRINTING_OPTIONS, PARSING_OPTIONS,
                       &ignore_unknown_option, &max_record_size_option),
    .types = TYPES(&tensorflow__example__type, &tensorflow__sequence_example__type,
                   &tensorflow__event__type),
    .takes_other_types = true,
    .default_format = TFPB_FORMAT_JSON,
    .run = records,
};
