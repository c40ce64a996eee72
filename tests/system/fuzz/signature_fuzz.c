#include <tfpb/signature.h>

#include "system/fuzz/fuzz.h"

/* The lesser types spare the fuzzer the graphs and other parts that no description reads. */
static const tfpb_type *type_at(size_t index) {
    static const tfpb_type *const types[] = {&tensorflow__saved_model__type,
                                             &tensorflow__signature_def__type,
                                             &tensorflow__tensor_info__type, NULL};
    return types[index];
}

static const Tensorflow__SavedModel *as_model(fuzz_case *input, const void *message) {
    tfpb_arena *arena = input->arena;
    if (input->type == &tensorflow__saved_model__type) {
        return message;
    }
    Tensorflow__SavedModel *model = tensorflow__saved_model__new(arena);
    Tensorflow__SignatureDef *signature = tensorflow__meta_graph_def__mut_signature_def(
        arena, tensorflow__saved_model__add_meta_graphs(arena, model), "serving_default");
    REQUIRE(input, input->type == &tensorflow__signature_def__type
                       ? tensorflow__signature_def__merge(arena, signature, message)
                       : tensorflow__signature_def__put_inputs(arena, signature, "x", message));
    return model;
}

static void require_port(fuzz_case *input, const tfpb_port *port) {
    REQUIRE(input, port->key && tfpb_shape_text(input->arena, port->shape));
    REQUIRE(input, (port->name != NULL) == (port->operation != NULL));
    if (port->name) {
        REQUIRE(input, port->encoding == TFPB_DENSE && strstr(port->name, port->operation));
    }
    for (size_t i = 0; i < port->component_count; i++) {
        require_port(input, &port->components[i]);
    }
}

static void require_signature(fuzz_case *input, const tfpb_signature *signature) {
    tfpb_error *error = &input->error;
    REQUIRE(input, signature->input_count == signature->proto->n_inputs &&
                       signature->output_count == signature->proto->n_outputs);
    for (size_t i = 0; i < signature->input_count; i++) {
        const tfpb_port *port = &signature->inputs[i];
        REQUIRE(input, tfpb_signature_find_input(signature, port->key, error) == port);
        require_port(input, port);
    }
    for (size_t i = 0; i < signature->output_count; i++) {
        const tfpb_port *port = &signature->outputs[i];
        REQUIRE(input, tfpb_signature_find_output(signature, port->key, error) == port);
        require_port(input, port);
    }
    /* No proto3 string can hold this key. */
    REQUIRE(input, !tfpb_signature_find_input(signature, "\xff", error));
    require_clean_error(input);
}

static void require_meta_graph(fuzz_case *input, const tfpb_model *model,
                               const tfpb_meta_graph *graph) {
    const tfpb_meta_graph *first =
        tfpb_model_find_meta_graph(model, graph->tags, graph->tag_count, &input->error);
    REQUIRE(input, first && first <= graph);
    for (size_t i = 0; i < graph->signature_count; i++) {
        const tfpb_signature *signature = &graph->signatures[i];
        REQUIRE(input,
                tfpb_meta_graph_find_signature(graph, signature->name, &input->error) == signature);
        require_signature(input, signature);
    }
    REQUIRE(input, !tfpb_meta_graph_find_signature(graph, "\xff", &input->error));
    require_clean_error(input);
}

static void run(fuzz_case *input) {
    const void *message = parse_input(input);
    if (!message) {
        return;
    }
    const tfpb_model *model =
        tfpb_model_describe(input->arena, as_model(input, message), &input->error);
    for (size_t i = 0; model && i < model->meta_graph_count; i++) {
        require_meta_graph(input, model, &model->meta_graphs[i]);
    }
    REQUIRE(input, !model || !tfpb_model_find_meta_graph(model, (const char *[]){"\xff"}, 1,
                                                         &input->error));
    require_clean_error(input);
}

const fuzz_target target = {type_at, ONE_MESSAGE, run};
