/* tfpb signatures. */
#include <sys/stat.h>

#include "cli/command.h"
#include "cli/commands/model/signature_list.h"
#include "cli/input.h"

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

static const tfpb_model *read_file(job *work, const char *path) {
    void *message = input_message(work, work->arena, path);
    return message ? describe_model(work, input_name(path), message) : NULL;
}

static const tfpb_model *read_model(job *work, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        return read_file(work, path);
    }
    const option_spec *option =
        first_given(&work->arguments, OPTIONS(&force_option, &max_depth_option, &from_option,
                                              &ignore_unknown_option));
    if (option) {
        report("%s: --%s needs the model's file, not its directory", path, option->name);
        return NULL;
    }
    tfpb_error error;
    const tfpb_model *model = tfpb_model_load_signatures(work->arena, path, &error);
    if (!model && error.code == TFPB_ERROR_MEMORY) {
        job_fail(work, path, &error);
    } else if (!model) {
        report("%s", error.message);
    }
    return model;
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
    .details = "Each input and output has its key, dtype, shape and tensor, and an input that may\n"
               "be left out has its default. A tensor NAME:N is output N of the operation NAME,\n"
               "as TF_GraphOperationByName and TF_Output take them. In place of the directory,\n"
               "name a SavedModel's file or a MetaGraphDef's.\n",
    .examples = "  tfpb signatures models/resnet/1\n"
                "  tfpb signatures --json model.ckpt.meta\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTIONS(READING_OPTIONS, &output_option, &json_option),
    .types = TYPES(&tensorflow__saved_model__type, &tensorflow__meta_graph_def__type),
    .default_format = FORMAT_TEXT,
    .run = signatures,
};
