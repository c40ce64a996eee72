/* Reading, checking and parsing a large TFRecord file, against the peers' parse alone. */
#include "suite.h"
#include "verify.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <tfpb/example.h>
#include <unistd.h>

#define MIN_FILE_BYTES 16000000

static const table records_table = {
    .name = "records",
    .caption = "MB of Examples a second. tfpb reads a 16 MB file, verifies its checksums and "
               "parses; the peers only parse the same records, which are already in memory.",
    .columns = {"tfpb", "upb", "C++"},
    .cell_target = 2,
};

typedef struct record_file {
    char *path;
    span content;
    span *records; /* into `content` */
    size_t count;
    const char *sample_end; /* the records after it repeat those before */
    size_t payload_bytes;
} record_file;

typedef struct record_job {
    const record_file *file;
    session *state;
    bool verifies;
} record_job;

static void verify_record(const record_job *job, size_t index) {
    const record_file *file = job->file;
    if (job->verifies && index < file->count && file->records[index].data < file->sample_end) {
        span expected = canonical_bytes(
            &(workload){.name = "a record", .type = TYPE_Example, .wire = file->records[index]});
        verify_message(job->state->side->name, job->state, expected);
        span_free(expected);
    }
}

static FILE *open_records(const record_file *file) {
    FILE *stream = fopen(file->path, "rb");
    REQUIRE(stream, "%s: %s", file->path, strerror(errno));
    return stream;
}

static bool read_and_parse(void *context) {
    record_job *job = context;
    session *state = job->state;
    FILE *stream = open_records(job->file);
    tfpb_arena *home = tfpb_arena_new();
    tfpb_error error;
    tfpb_record_reader *reader =
        tfpb_record_reader_new(home, tfpb_file_input(stream), NULL, &error);
    size_t count = 0;
    while ((state->message = tfpb_example_read(state->arena, reader, &error))) {
        verify_record(job, count++);
        tfpb_arena_reset(state->arena);
    }
    tfpb_arena_free(home);
    fclose(stream);
    return error.code == TFPB_END && count == job->file->count;
}

static bool parse_only(void *context) {
    record_job *job = context;
    step_function *parse = job->state->side->step(TYPE_Example, OP_PARSE);
    for (size_t i = 0; i < job->file->count; i++) {
        job->state->input = job->file->records[i];
        if (!parse(job->state)) {
            return false;
        }
        verify_record(job, i);
    }
    return true;
}

static void find_records(record_file *file) {
    const size_t footer_size = 4;
    const size_t framing_size = 16;
    FILE *stream = open_records(file);
    tfpb_arena *arena = tfpb_arena_new();
    tfpb_error error;
    tfpb_record_reader *reader = tfpb_record_reader_new(
        arena, tfpb_file_input(stream),
        &(tfpb_record_read_options){.compression = TFPB_COMPRESSION_NONE}, &error);
    file->records = allocate(file->content.size / framing_size * sizeof *file->records);
    for (ProtobufCBinaryData record; (record = tfpb_record_read(reader, &error)).data;) {
        const char *end = file->content.data + tfpb_record_offset(reader) - footer_size;
        file->records[file->count++] = (span){end - record.len, record.len};
        file->payload_bytes += record.len;
    }
    REQUIRE(error.code == TFPB_END, "examples.tfrecord: %s", error.message);
    tfpb_arena_free(arena);
    fclose(stream);
}

static record_file repeat_sample(const char *folder) {
    char *path = format_string("%s/examples.tfrecord", folder);
    span sample = read_file(path);
    REQUIRE(sample.size > 0, "%s is empty", path);
    size_t copies = MIN_FILE_BYTES / sample.size + 1;
    char *content = allocate(copies * sample.size);
    for (size_t i = 0; i < copies; i++) {
        memcpy(content + i * sample.size, sample.data, sample.size);
    }
    record_file file = {.content = {content, copies * sample.size},
                        .sample_end = content + sample.size};
    file.path = write_temporary_file(file.content);
    find_records(&file);
    span_free(sample);
    free(path);
    return file;
}

void run_records(const settings *run) {
    static const side *const sides[] = {&tfpb_side, &upb_side, &cpp_side};
    cell result = {.name = "examples"};
    if (!wants_cell(run, &records_table, result.name)) {
        return;
    }
    record_file file = repeat_sample(run->folder);
    workload first = {.name = "a record", .type = TYPE_Example, .wire = file.records[0]};
    record_job jobs[LENGTH(sides)];
    contender entries[LENGTH(sides)] = {0};
    for (size_t i = 0; i < LENGTH(sides); i++) {
        jobs[i] = (record_job){&file, open_session(sides[i], &first), .verifies = true};
        if (wants_side(run, sides[i]->name)) {
            entries[i] = (contender){.name = sides[i]->name,
                                     .step = sides[i] == &tfpb_side ? read_and_parse : parse_only,
                                     .context = &jobs[i]};
            REQUIRE(entries[i].step(&jobs[i]), "%s cannot parse the records", sides[i]->name);
        }
        jobs[i].verifies = false;
    }
    race(entries, LENGTH(entries), 4 * run->seconds);
    for (size_t i = 0; i < LENGTH(sides); i++) {
        result.values[i] = rate((double)file.payload_bytes / 1e6, entries[i].seconds);
        close_session(jobs[i].state);
    }
    result.ratio = ratio_to_best(result.values, 2);
    print_cell(&records_table, &result);
    unlink(file.path);
    free(file.path);
    free(file.records);
    span_free(file.content);
}
