/* tfpb signatures. */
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

static const tfpb_model *read_model(job *work, const char *path) {
    static const char *const of_model[] = {"meta_graphs.meta_info_def.tags",
                                           "meta_graphs.signature_def"};
    static const char *const of_graph[] = {"meta_info_def.tags", "signature_def"};
    source from;
    if (!input_load(work, work->arena, path, &from) || !source_identify(work, work->arena, &from)) {
        return NULL;
    }
    from.fields = from.type == &tensorflow__saved_model__type ? of_model : of_graph;
    from.field_count = LENGTH_OF(of_model);
    void *message = source_message(work, work->arena, from);
    return message ? describe_model(work, from.name, message) : NULL;
}

static bool signatures(job *work) {
    const tfpb_model *model = read_model(work, work->arguments.operands[0]);
    if (!model) {
        return false;
    }
    if (wants_json(work)) {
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
    .default_format = TFPB_FORMAT_TEXT,
    .run = signatures,
};
