/* Usage: summarize_graph GRAPH.pb
 * Prints a frozen graph's size, its inputs and its likely outputs. */
#include <tfpb/summary.h>

#include "must.h"

int main(int argc, char **argv) {
    must(argc == 2 || tfpb_error_set(&error, TFPB_ERROR_ARGUMENT, "need GRAPH.pb"));
    tfpb_arena *arena = tfpb_arena_new();
    ProtobufCBinaryData file = tfpb_read_file(arena, argv[1], &error);
    void *graph = need(tensorflow__graph_def__parse(arena, need(file.data), file.len, &error));
    const tfpb_graph_summary *summary = need(tfpb_graph_summarize(arena, graph, &error));

    printf("%zu nodes, %.0f parameters\n", summary->node_count,
           (double)summary->constants.elements);
    for (size_t i = 0; i < summary->input_count; i++) {
        const tfpb_graph_end *input = &summary->inputs[i];
        printf("input %s %s\n", input->name, tfpb_shape_text(arena, input->shape));
    }
    for (size_t i = 0; i < summary->output_count; i++) {
        printf("output %s\n", summary->outputs[i].name);
    }
    tfpb_arena_free(arena);
}
