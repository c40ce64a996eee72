/* tfpb records. */
#include <inttypes.h>
#include <limits.h>
#include <tfpb/record.h>

#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"

static const option_spec compression_option = {.name = "compression",
                                               .help = "the file's compression, if not detected",
                                               WITH_WORD("none|gzip|zlib")};
static const option_spec max_record_size_option = {.name = "max-record-size",
                                                   .help =
                                                       "the largest record to read (default: 256M)",
                                                   WITH_SIZE(1, TFPB_MAX_SIZE + 1)};

static tfpb_record_read_options read_options(const job *work) {
    static const tfpb_compression by_word[] = {TFPB_COMPRESSION_NONE, TFPB_COMPRESSION_GZIP,
                                               TFPB_COMPRESSION_ZLIB};
    return (tfpb_record_read_options){
        .compression = job_has(work, &compression_option)
                           ? by_word[job_option(work, &compression_option, 0)]
                           : TFPB_COMPRESSION_DEFAULT,
        .max_record_size = (size_t)job_option(work, &max_record_size_option, 0),
    };
}

static bool fail_on_stream(const job *work, const char *name, const tfpb_error *error) {
    if (error->code == TFPB_ERROR_SIZE) {
        return fail("%s: %s; --max-record-size raises it", name, error->message);
    }
    return job_fail(work, name, error);
}

static bool print_records(job *work, FILE *file, const char *name) {
    tfpb_record_read_options options = read_options(work);
    tfpb_error error;
    tfpb_record_reader *reader =
        tfpb_record_reader_new(work->arena, tfpb_file_input(file), &options, &error);
    if (!reader) {
        return job_fail(work, name, &error);
    }
    uint64_t limit = job_option(work, &limit_option, 0);
    for (uint64_t count = 0; limit == 0 || count < limit; count++) {
        char label[PATH_MAX + 64];
        snprintf(label, sizeof label, "%s: record %" PRIu64 " at byte %" PRIu64, name, count + 1,
                 tfpb_record_offset(reader));
        source record = {.name = label,
                         .path = name,
                         .bytes = tfpb_record_read(reader, &error),
                         .format = TFPB_FORMAT_BINARY};
        if (!record.bytes.data) {
            return error.code == TFPB_END || fail_on_stream(work, name, &error);
        }
        tfpb_arena *scratch = job_fresh_scratch(work);
        const void *message = source_message(work, scratch, record);
        if (!message || !output_message(work, scratch, message, label)) {
            return false;
        }
        /* The first record has vouched for the type. */
        work->trusts_type = true;
    }
    return true;
}

static bool records(job *work) {
    if (work->output_format == FORMAT_BINARY) {
        return fail("records prints --to json or --to text, not binary");
    }
    work->one_line = true;
    const char *path = work->arguments.operands[0];
    FILE *file = input_open(path);
    if (!file) {
        return false;
    }
    bool printed = print_records(work, file, input_name(path));
    input_close(file);
    return printed;
}

const command records_command = {
    .name = "records",
    .synopsis = "--type NAME [OPTION]... FILE",
    .summary = "Print a TFRecord file, one JSON object a line",
    .details = "FILE is plain, gzip or zlib, and every checksum is verified. Of a damaged file,\n"
               "the good records are printed before the error. Datasets usually hold Example or\n"
               "SequenceExample, and TensorBoard's logs hold Event. --to text prints each record\n"
               "as one line of text format.\n",
    .examples = "  tfpb records --type Example --limit 3 train.tfrecord.gz\n"
                "  tfpb records --type Event events.out.tfevents.1700000000\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTIONS(PARSING_OPTIONS, &to_option, &output_option, &json_option, &limit_option,
                       &compression_option, &expand_any_option, JSON_STYLE_OPTIONS,
                       &discard_unknown_option, &max_record_size_option),
    .default_format = FORMAT_JSON,
    .run = records,
};
