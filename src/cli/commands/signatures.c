/* tfpb signatures. */
#include "cli/command.h"
#include "cli/commands/model/figures.h"
#include "cli/commands/model/signature_list.h"
#include "cli/input.h"
#include "system/file.h"

static void print_text(const job *work, const tfpb_meta_graph *graph) {
    print_tags(work, graph);
    bool has_any = false;
    for (size_t i = 0; i < graph->signature_count; i++) {
        if (graph->signatures[i].is_callable) {
            print_signature(work, &graph->signatures[i], SIZE_MAX);
            has_any = true;
        }
    }
    print("%s", has_any ? "" : "\nno signatures\n");
}

/* NULL, with nothing reported, unless the source is binary and parses. */
static void *parse_signatures(const job *work, source from) {
    static const char *const of_model[] = {"meta_graphs.meta_info_def.tags",
                                           "meta_graphs.signature_def"};
    static const char *const of_graph[] = {"meta_info_def.tags", "signature_def"};
    const tfpb_parse_options options = {
        .max_depth = work->max_depth,
        .alias_bytes = true,
        .fields = from.type == &tensorflow__saved_model__type ? of_model : of_graph,
        .field_count = 2};
    return from.format == TFPB_FORMAT_BINARY && from.bytes.len > 0
               ? tfpb_parse(work->arena, from.type, from.bytes.data, from.bytes.len, &options, NULL)
               : NULL;
}

static const tfpb_model *read_file(job *work, const char *path) {
    source from;
    if (!input_load(work, work->arena, path, &from) || !source_identify(work, work->arena, &from)) {
        return NULL;
    }
    void *message = parse_signatures(work, from);
    message = message ? message : source_message(work, work->arena, from);
    return message ? describe_model(work, from.name, message) : NULL;
}

static const tfpb_model *read_model(job *work, const char *path) {
    if (!tfpb_is_folder(path) || first_given(&work->arguments, OPTIONS(READING_OPTIONS))) {
        return read_file(work, path);
    }
    tfpb_error error;
    const tfpb_model *model = tfpb_model_load_signatures(work->arena, path, &error);
    return model || fail_with(work, &error) ? model : NULL;
}

static bool signatures(job *work) {
    const tfpb_model *model = read_model(work, work->arguments.operands[0]);
    if (!model) {
        return false;
    }
    if (work->output_format == FORMAT_JSON) {
        print("{");
        print_json_meta_graphs(work, model);
        return print("}\n");
    }
    for (size_t i = 0; i < model->meta_graph_count; i++) {
        print("%s", i ? "\n" : "");
        print_text(work, &model->meta_graphs[i]);
    }
    return true;
}

const command signatures_command = {
    .name = "signatures",
    .synopsis = "[OPTION]... SAVED_MODEL_DIR",
    .summary = "Show a SavedModel's tags, signatures, inputs and outputs",
    .details = "Each input and output has its key, dtype, shape and tensor, and any default.\n"
               "A tensor NAME:N is output N of the operation NAME, as TF_GraphOperationByName\n"
               "and TF_Output take them. In place of the directory, name a SavedModel's file\n"
               "or a MetaGraphDef's.\n",
    .examples = "  tfpb signatures models/resnet/1\n"
                "  tfpb signatures --json model.ckpt.meta\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTIONS(READING_OPTIONS, &output_option, &json_option),
    .types = TYPES(&tensorflow__saved_model__type, &tensorflow__meta_graph_def__type),
    .default_format = FORMAT_TEXT,
    .run = signatures,
};
