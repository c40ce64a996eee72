/* Builds a graph, runs it with FULL_TRACE, and lists its ops, the slowest first. */
#include <tfpb/c_api.h>
#include <tfpb/profile.h>

#include "must.h"

/* y is the square of a 1000 by 1000 matrix that is filled with x. */
static TF_Graph *build_graph(tfpb_arena *arena) {
    const int32_t dims[] = {1000, 1000};
    Tensorflow__GraphDef *def = tensorflow__graph_def__new(arena);
    must(tfpb_graph_add_placeholder(arena, def, "x", TFPB_DT(FLOAT), TFPB_SCALAR, &error));
    must(tfpb_graph_add_constant(arena, def, "dims", TFPB_DT(INT32), TFPB_SHAPE(2), dims,
                                 sizeof dims, &error));
    Tensorflow__NodeDef *node =
        tfpb_graph_add_node(arena, def, "a", "Fill", TFPB_INPUTS("dims", "x"), &error);
    must(node && tfpb_attr_set_type(arena, node, "T", TFPB_DT(FLOAT), &error));
    node = tfpb_graph_add_node(arena, def, "y", "MatMul", TFPB_INPUTS("a", "a"), &error);
    must(node && tfpb_attr_set_type(arena, node, "T", TFPB_DT(FLOAT), &error));
    return tfpb_to_tf_graph(arena, def, &error);
}

int main(void) {
    tfpb_arena *arena = tfpb_arena_new();
    TF_Graph *graph = build_graph(arena);
    must(graph);
    TF_Status *status = TF_NewStatus();
    TF_SessionOptions *options = TF_NewSessionOptions();
    TF_Session *session = TF_NewSession(graph, options, status);
    must(tfpb_tf_ok(status, &error));

    Tensorflow__RunOptions run = TENSORFLOW__RUN_OPTIONS__INIT;
    run.trace_level = TENSORFLOW__RUN_OPTIONS__TRACE_LEVEL__FULL_TRACE;
    TF_Buffer trace = tfpb_to_tf_buffer(arena, &tensorflow__run_options__type, &run, &error);
    must(trace.data);
    TF_Output x = {TF_GraphOperationByName(graph, "x"), 0};
    TF_Output y = {TF_GraphOperationByName(graph, "y"), 0};
    TF_Tensor *in = TF_AllocateTensor(TF_FLOAT, NULL, 0, sizeof(float));
    *(float *)TF_TensorData(in) = 1;
    TF_Tensor *out = NULL;
    TF_Buffer *bytes = TF_NewBuffer();
    TF_SessionRun(session, &trace, &x, &in, 1, &y, &out, 1, NULL, 0, bytes, status);
    must(tfpb_tf_ok(status, &error));
    printf("y[0][0] = %g\n", *(float *)TF_TensorData(out));

    void *metadata = tfpb_from_tf_buffer(arena, &tensorflow__run_metadata__type, bytes, &error);
    must(metadata);
    const tfpb_costs *costs = tfpb_slowest_nodes(arena, metadata, &error);
    must(costs);
    for (const tfpb_cost *node = costs->items; node < costs->items + costs->count; node++) {
        printf("%-16s %-12s %9.3f ms\n", node->name, node->op, (double)node->nanos / 1e6);
    }

    TF_DeleteBuffer(bytes);
    TF_DeleteTensor(out);
    TF_DeleteTensor(in);
    TF_DeleteSession(session, status);
    TF_DeleteSessionOptions(options);
    TF_DeleteStatus(status);
    TF_DeleteGraph(graph);
    tfpb_arena_free(arena);
    return 0;
}
