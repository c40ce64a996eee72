/* tfpb variables. */
#include <string.h>

#include "cli/command.h"
#include "cli/commands/model/parts.h"
#include "cli/commands/model/variable_list.h"
#include "cli/output.h"
#include "cli/values.h"

/* Elements that are formatted at a time. */
enum {
    BATCH = 4096
};

static const option_spec verify_option = {.name = "verify",
                                          .help = "read every variable, to check its checksums"};

static size_t parts_of(tfpb_dtype dtype) {
    return dtype == TFPB_DT(COMPLEX64) || dtype == TFPB_DT(COMPLEX128) ? 2 : 1;
}

static bool write_binary(const tfpb_variable *variable, uint8_t *values) {
    size_t width = tfpb_dtype_size(variable->dtype) / parts_of(variable->dtype);
    if (width == 0) {
        const ProtobufCBinaryData *string = (const void *)values;
        return variable->count == 0 || print_bytes(string->data, string->len);
    }
    for (size_t start = 0; TFPB_BIG_ENDIAN && start < variable->size; start += width) {
        for (size_t low = start, high = start + width - 1; low < high; low++, high--) {
            uint8_t byte = values[low];
            values[low] = values[high];
            values[high] = byte;
        }
    }
    return print_bytes(values, (size_t)variable->size);
}

/* Turns JSON's numbers, with a comma after each, into lines of `row` numbers. */
static void print_rows(char *json, uint64_t row, uint64_t *column) {
    char *end = json;
    for (const char *next = json;; next++) {
        if (*next == ',' || !*next) {
            bool is_last = !*next;
            *column = *column + 1 == row ? 0 : *column + 1;
            *end++ = *column ? ',' : '\n';
            if (is_last) {
                break;
            }
        } else if (*next != '"') {
            *end++ = *next;
        }
    }
    print_bytes(json, (size_t)(end - json));
}

static bool write_in_batches(job *work, const tfpb_variable *variable, const uint8_t *values) {
    size_t each = tfpb_dtype_size(variable->dtype);
    each = each ? each : sizeof(ProtobufCBinaryData);
    tfpb_shape shape = variable->shape;
    uint64_t row =
        parts_of(variable->dtype) * (uint64_t)(shape.rank > 1 ? shape.dims[shape.rank - 1] : 1);
    uint64_t column = 0;
    for (size_t done = 0; done < variable->count && !console_has_failed(); done += BATCH) {
        char *json = values_as_json(job_fresh_scratch(work), variable->dtype, values + done * each,
                                    at_most((size_t)variable->count - done, BATCH));
        if (!json) {
            return job_fail_for_memory(work);
        }
        if (wants_json(work)) {
            print("%s%s", done ? "," : "", json);
        } else {
            print_rows(json, row, &column);
        }
    }
    return true;
}

static bool write_lines(job *work, const ProtobufCBinaryData *strings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *line = tfpb_printable(job_fresh_scratch(work), strings[i].data, strings[i].len);
        if (!line) {
            return job_fail_for_memory(work);
        }
        print("%s\n", line);
    }
    return true;
}

static bool write_values(job *work, const tfpb_checkpoint *checkpoint, const char *key) {
    tfpb_error error;
    const tfpb_variable *variable = tfpb_checkpoint_find(checkpoint, key, &error);
    void *values = variable ? tfpb_checkpoint_read(work->arena, checkpoint, variable->key,
                                                   variable->dtype, NULL, &error)
                            : NULL;
    if (!values) {
        return job_fail_as_is(work, &error);
    }
    bool has_strings = tfpb_dtype_size(variable->dtype) == 0;
    switch (work->output_format) {
    case TFPB_FORMAT_BINARY:
        if (has_strings && variable->count > 1) {
            return fail("%s holds %s, which would run together as binary; use --json",
                        job_printable(work, key),
                        count_text(work->arena, variable->count, "string"));
        }
        return write_binary(variable, values);
    case TFPB_FORMAT_JSON:
        print("{");
        print_json_variable(work, variable);
        return print(",\"values\":[") && write_in_batches(work, variable, values) && print("]}\n");
    default:
        return has_strings ? write_lines(work, values, (size_t)variable->count)
                           : write_in_batches(work, variable, values);
    }
}

static bool verify_all(const job *work, const tfpb_checkpoint *checkpoint) {
    tfpb_error first = {0};
    size_t failures = 0;
    for (size_t i = 0; i < checkpoint->variable_count; i++) {
        failures += !tfpb_checkpoint_verify(checkpoint, checkpoint->variables[i].key,
                                            failures ? NULL : &first);
    }
    if (failures > 1) {
        tfpb_error_prefix(&first, "%zu variables cannot be read; the first is ", failures);
    }
    return failures == 0 || job_fail_as_is(work, &first);
}

static bool variables(job *work) {
    const char *key = work->arguments.operand_count > 1 ? work->arguments.operands[1] : NULL;
    if (work->output_format == TFPB_FORMAT_BINARY && !key) {
        return fail("--to binary writes one variable's values; name its KEY");
    }
    if (!check_not_binary_on_terminal(work)) {
        return false;
    }
    tfpb_error error;
    const tfpb_checkpoint *checkpoint =
        tfpb_checkpoint_open(work->arena, work->arguments.operands[0], &error);
    if (!checkpoint) {
        return job_fail_as_is(work, &error);
    }
    if (job_has(work, &verify_option) && !verify_all(work, checkpoint)) {
        return false;
    }
    if (key) {
        return write_values(work, checkpoint, key);
    }
    if (wants_json(work)) {
        print_json_variables(work, checkpoint);
        print("\n");
    } else {
        print_variables(work, checkpoint);
    }
    return check_names(work, checkpoint);
}

const command variables_command = {
    .name = "variables",
    .synopsis = "[OPTION]... DIR|PREFIX [KEY]",
    .summary = "List a checkpoint's or a SavedModel's variables, or print one",
    .details = "Name a SavedModel's directory, a directory of checkpoints for the latest one, or\n"
               "one checkpoint's prefix or .index file. KEY is a variable's key or name. Its\n"
               "values come as lines of CSV, one for each innermost row; with --json as one flat\n"
               "list; and with --to binary raw and little-endian.\n",
    .examples = "  tfpb variables models/resnet/1\n"
                "  tfpb variables train/ckpt-7 dense/bias\n"
                "  tfpb variables train dense/kernel --to binary -o kernel.f32\n",
    .least_operands = 1,
    .most_operands = 2,
    .options = OPTIONS(&verify_option, &to_option, &json_option, &output_option, &schema_option,
                       &max_memory_option),
    .default_format = TFPB_FORMAT_TEXT,
    .run = variables,
};
