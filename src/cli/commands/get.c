/* tfpb get. */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/output.h"

/* The default of such a field would pass for its value. */
static bool could_mislead(const tfpb_path_target *target) {
    return !target->is_set && !target->is_list_or_map && target->field->form != TFPB_IMPLICIT;
}

static bool print_content(const job *work, const char *path, const tfpb_path_target *target) {
    ProtobufCType kind =
        target->field && !target->is_list_or_map ? target->field->kind : PROTOBUF_C_TYPE_MESSAGE;
    if (wants_json(work)) {
        return fail("%s: only one message can be JSON; leave out --%s for text", path,
                    job_has(work, &to_option) ? "to" : "json");
    }
    if (kind != PROTOBUF_C_TYPE_STRING && kind != PROTOBUF_C_TYPE_BYTES) {
        return fail("%s: only one message, string or bytes can be binary; leave out --to for text",
                    path);
    }
    ProtobufCBinaryData content = kind == PROTOBUF_C_TYPE_STRING
                                      ? tfpb_string_to_bytes(work->arena, target->value.string)
                                      : target->value.bytes;
    return content.data ? print_bytes(content.data, content.len) : job_fail_for_memory(work);
}

static const void *read_for_path(job *work, const char *file, const char *path) {
    source from;
    if (!input_load(work, work->arena, file, &from) || !source_identify(work, work->arena, &from)) {
        return NULL;
    }
    tfpb_error error;
    from.fields = tfpb_path_fields(work->arena, from.type, path, &from.field_count, &error);
    if (!from.fields) {
        job_fail(work, from.name, &error);
        return NULL;
    }
    return source_message(work, work->arena, from);
}

static bool get(job *work) {
    const char *file = work->arguments.operands[0];
    const char *path = work->arguments.operands[1];
    const void *message = read_for_path(work, file, path);
    if (!message) {
        return false;
    }
    tfpb_path_target target;
    tfpb_error error;
    if (!tfpb_path_get(work->type, message, path, &target, &error)) {
        return job_fail(work, input_name(file), &error);
    }
    tfpb_format usual =
        target.message_type ? output_named_format(work, TFPB_FORMAT_TEXT) : TFPB_FORMAT_TEXT;
    if (!output_choose_format(work, usual) || !check_not_binary_on_terminal(work)) {
        return false;
    }
    if (could_mislead(&target)) {
        doubt("%s is not set, so this is its default", path);
    }
    if (target.message_type) {
        work->type = target.message_type;
        return output_message(work, work->arena, target.value.message, path);
    }
    if (work->output_format != TFPB_FORMAT_TEXT) {
        return print_content(work, path, &target);
    }
    tfpb_text_write_options options = output_text_options(work);
    return tfpb_path_write_text(work->arena, work->type, message, path, console_output(), &options,
                                &error) ||
           job_fail(work, path, &error);
}

const command get_command = {
    .name = "get",
    .synopsis = "[OPTION]... FILE PATH",
    .summary = "Print the value at a path, such as node[\"conv1\"].op",
    .details = "PATH is as tfpb diff prints it. Brackets hold a map's key, a list's index (-1 is\n"
               "the last) or an element's name. The value is in text format, and a list of\n"
               "strings or numbers has one on each line. --to binary gives a message's bytes, or\n"
               "the bare content of a string or bytes.\n",
    .examples = "  tfpb get graph.pb 'node[\"conv1\"].attr[\"strides\"]'\n"
                "  tfpb get models/resnet/1 'meta_graphs[0].graph_def' -o graph.pb\n",
    .least_operands = 2,
    .most_operands = 2,
    .options = OPTIONS(READING_OPTIONS, WRITING_OPTIONS),
    .run = get,
};
