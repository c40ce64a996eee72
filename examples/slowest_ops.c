/* Builds a graph, runs it with FULL_TRACE, and lists its ops, the slowest first. */
#include <tfpb/c_api.h>
#include <tfpb/profile.h>

#include "must.h"

/* y is the square of a 1000 by 1000 matrix that is filled with x. One check ends the chain. */
static TF_Graph *build_graph(tfpb_arena *arena) {
    const int32_t n[] = {1000, 1000};
    Tensorflow__GraphDef *def = tensorflow__graph_def__new(arena);
    tfpb_graph_add_placeholder(arena, def, "x", TFPB_DT(FLOAT), TFPB_SCALAR, NULL);
    tfpb_graph_add_constant(arena, def, "n", TFPB_DT(INT32), TFPB_SHAPE(2), n, sizeof n, NULL);
    void *a = tfpb_graph_add_node(arena, def, "a", "Fill", TFPB_INPUTS("n", "x"), NULL);
    void *y = tfpb_graph_add_node(arena, def, "y", "MatMul", TFPB_INPUTS("a", "a"), NULL);
    tfpb_attr_set_type(arena, a, "T", TFPB_DT(FLOAT), NULL);
    tfpb_attr_set_type(arena, y, "T", TFPB_DT(FLOAT), NULL);
    return need(tfpb_to_tf_graph(arena, def, &error));
}

/* Plain TensorFlow: runs the graph once, with x = 1. */
static void run(TF_Graph *graph, const TF_Buffer *run_options, TF_Buffer *run_metadata) {
    TF_Status *status = TF_NewStatus();
    TF_SessionOptions *options = TF_NewSessionOptions();
    TF_Session *session = TF_NewSession(graph, options, status);
    must(tfpb_tf_ok(status, &error));
    TF_Output x = {TF_GraphOperationByName(graph, "x"), 0};
    TF_Output y = {TF_GraphOperationByName(graph, "y"), 0};
    TF_Tensor *in = TF_AllocateTensor(TF_FLOAT, NULL, 0, sizeof(float));
    TF_Tensor *out = NULL;
    *(float *)TF_TensorData(in) = 1;
    TF_SessionRun(session, run_options, &x, &in, 1, &y, &out, 1, NULL, 0, run_metadata, status);
    must(tfpb_tf_ok(status, &error));
    printf("y[0][0] = %g\n", *(float *)TF_TensorData(out));
    TF_DeleteTensor(out);
    TF_DeleteTensor(in);
    TF_DeleteSession(session, status);
    TF_DeleteSessionOptions(options);
    TF_DeleteStatus(status);
}

int main(void) {
    tfpb_arena *arena = tfpb_arena_new();
    TF_Graph *graph = build_graph(arena);
    Tensorflow__RunOptions options = TENSORFLOW__RUN_OPTIONS__INIT;
    options.trace_level = TENSORFLOW__RUN_OPTIONS__TRACE_LEVEL__FULL_TRACE;
    TF_Buffer request = tfpb_to_tf_buffer(arena, &tensorflow__run_options__type, &options, &error);
    must(request.data);
    TF_Buffer *reply = TF_NewBuffer();
    run(graph, &request, reply);

    void *step = need(tfpb_from_tf_buffer(arena, &tensorflow__run_metadata__type, reply, &error));
    const tfpb_costs *costs = need(tfpb_slowest_nodes(arena, step, &error));
    for (const tfpb_cost *node = costs->items; node < costs->items + costs->count; node++) {
        printf("%-16s %-12s %9.3f ms\n", node->name, node->op, (double)node->nanos / 1e6);
    }
    TF_DeleteBuffer(reply);
    TF_DeleteGraph(graph);
    tfpb_arena_free(arena);
}
