#include "cli/output.h"

#include <string.h>

#include "cli/destination.h"
#include "cli/nan.h"

/* Of one value and of one list, on a terminal. */
enum {
    SHOWN_BYTES = 256,
    SHOWN_ELEMENTS = 32,
};

const char *format_name(tfpb_format format) {
    static const char *const names[] = {
        [TFPB_FORMAT_BINARY] = "binary",
        [TFPB_FORMAT_TEXT] = "text",
        [TFPB_FORMAT_JSON] = "json",
        [TFPB_FORMAT_RECORDS] = "records",
        [TFPB_FORMAT_CHECKPOINT] = "checkpoint",
    };
    return names[format];
}

tfpb_format output_named_format(const job *work, tfpb_format fallback) {
    tfpb_format named = tfpb_format_of_name(job_text(work, &output_option));
    return named && named != TFPB_FORMAT_RECORDS ? named : fallback;
}

/* An option that the format would ignore is a mistake, most often a forgotten --to. */
bool output_choose_format(job *work, tfpb_format fallback) {
    const option_spec *const *meaningless[] = {
        [TFPB_FORMAT_BINARY] = OPTIONS(&json_option, JSON_STYLE_OPTIONS, &indent_option,
                                       &one_line_option, &expand_any_option),
        [TFPB_FORMAT_TEXT] = OPTIONS(&json_option, JSON_STYLE_OPTIONS, &indent_option),
        [TFPB_FORMAT_JSON] = OPTIONS(NULL),
    };
    tfpb_format given = given_format(work, &to_option);
    fallback = job_has(work, &json_option) ? TFPB_FORMAT_JSON : fallback;
    work->output_format = given ? given : fallback;
    const option_spec *option = first_given(&work->arguments, meaningless[work->output_format]);
    return !option ||
           fail("--%s does not go with --to %s", option->name, format_name(work->output_format));
}

bool check_not_binary_on_terminal(const job *work) {
    return work->output_format != TFPB_FORMAT_BINARY || !console_is_terminal() ||
           fail("will not write binary to a terminal; name a file with -o");
}

static bool write_binary(const job *work, tfpb_arena *arena, const void *message,
                         tfpb_error *error) {
    tfpb_serialize_options options = {
        .max_depth = work->max_depth,
        .canonical = job_has(work, &canonical_option),
    };
    return tfpb_write(arena, work->type, message, console_output(), &options, error);
}

tfpb_text_write_options output_text_options(const job *work) {
    bool shortens = console_is_terminal() && !job_has(work, &whole_option);
    return (tfpb_text_write_options){
        .max_depth = work->max_depth,
        .registry = work->registry,
        .one_line = work->one_line,
        .expand_any = job_has(work, &expand_any_option),
        .utf8 = console_shows_utf8(),
        .max_value_size = shortens ? SHOWN_BYTES : 0,
        .max_list_size = shortens ? SHOWN_ELEMENTS : 0,
    };
}

static bool write_text(const job *work, tfpb_arena *arena, const void *message, tfpb_error *error) {
    tfpb_text_write_options options = output_text_options(work);
    return tfpb_write_text(arena, work->type, message, console_output(), &options, error) &&
           tfpb_output_write(console_output(), "\n", options.one_line ? 1 : 0, error);
}

/* The start of a trial run's output. */
typedef struct rehearsal {
    uint64_t size; /* of all of it */
    char start[1 << 20];
} rehearsal;

static bool rehearse(void *context, const void *data, size_t size) {
    rehearsal *trial = context;
    if (trial->size + size <= sizeof trial->start) {
        memcpy(trial->start + trial->size, data, size);
    }
    trial->size += size;
    return true;
}

/* JSON can refuse a message at any point, and then none of it should be out. So it is written once
 * as a trial, and once more if that was too long to keep. */
static bool write_json(const job *work, tfpb_arena *arena, const void *message, tfpb_error *error) {
    tfpb_json_write_options options = {
        .max_depth = work->max_depth,
        .registry = work->registry,
        .indent = work->one_line ? 0 : (int)job_option(work, &indent_option, 2),
        .proto_field_names = job_has(work, &proto_names_option),
        .print_defaults = job_has(work, &defaults_option),
        .enums_as_numbers = job_has(work, &enum_numbers_option),
        .discard_unknown_fields = job_has(work, &discard_unknown_option),
    };
    static rehearsal trial;
    trial.size = 0;
    bool needs_trial = !destination_is_provisional();
    if (needs_trial && !tfpb_write_json(arena, work->type, message, (tfpb_output){rehearse, &trial},
                                        &options, error)) {
        return false;
    }
    bool is_written =
        needs_trial && trial.size <= sizeof trial.start
            ? tfpb_output_write(console_output(), trial.start, (size_t)trial.size, error)
            : tfpb_write_json(arena, work->type, message, console_output(), &options, error);
    return is_written && tfpb_output_write(console_output(), "\n", 1, error);
}

bool output_message(const job *work, tfpb_arena *arena, const void *message, const char *name) {
    static bool (*const writers[])(const job *, tfpb_arena *, const void *, tfpb_error *) = {
        [TFPB_FORMAT_BINARY] = write_binary,
        [TFPB_FORMAT_TEXT] = write_text,
        [TFPB_FORMAT_JSON] = write_json,
    };
    tfpb_error error;
    if (!writers[work->output_format](work, arena, message, &error)) {
        return job_fail(work, name, &error);
    }
    /* Not an error, since arithmetic on x86 gives every NaN a sign, and protoc prints them. */
    const tfpb_field *field =
        work->output_format == TFPB_FORMAT_BINARY ? NULL : find_unusual_nan(work->type, message);
    if (field) {
        doubt("%s: a NaN in %s.%s has lost its sign or payload, which only binary keeps", name,
              field->owner->name, field->name);
    }
    return true;
}
