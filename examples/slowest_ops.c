/* Runs a graph with a trace, and lists its nodes, the slowest first. */
#include <tfpb/c_api.h>
#include <tfpb/profile.h>

#include "must.h"

/* y is the square of a 1000 by 1000 matrix that is filled with x. */
static const char GRAPH[] =
    "node { name: 'x' op: 'Placeholder' attr { key: 'dtype' value { type: DT_FLOAT } } }"
    "node { name: 'n' op: 'Const' attr { key: 'dtype' value { type: DT_INT32 } }"
    "       attr { key: 'value' value { tensor {"
    "           dtype: DT_INT32 tensor_shape { dim { size: 2 } } int_val: [1000, 1000] } } } }"
    "node { name: 'a' op: 'Fill' input: ['n', 'x'] attr { key: 'T' value { type: DT_FLOAT } } }"
    "node { name: 'y' op: 'MatMul' input: ['a', 'a'] attr { key: 'T' value { type: DT_FLOAT } } }";

static Tensorflow__RunMetadata *run_traced(tfpb_arena *arena, TF_Graph *graph);

int main(void) {
    tfpb_arena *arena = tfpb_arena_new();
    void *def = need(tensorflow__graph_def__from_text(arena, GRAPH, strlen(GRAPH), &error));
    TF_Graph *graph = need(tfpb_to_tf_graph(arena, def, &error));

    const tfpb_costs *costs = need(tfpb_slowest_nodes(arena, run_traced(arena, graph), &error));
    for (size_t i = 0; i < costs->count; i++) {
        const tfpb_cost *node = &costs->items[i];
        printf("%-16s %-12s %9.3f ms\n", node->name, node->op, (double)node->nanos / 1e6);
    }
    TF_DeleteGraph(graph);
    tfpb_arena_free(arena);
}

/* Computes y for x = 1. A RunOptions asks for the trace, and a RunMetadata brings it back. */
static Tensorflow__RunMetadata *run_traced(tfpb_arena *arena, TF_Graph *graph) {
    Tensorflow__RunOptions options = TENSORFLOW__RUN_OPTIONS__INIT;
    options.trace_level = TENSORFLOW__RUN_OPTIONS__TRACE_LEVEL__FULL_TRACE;
    TF_Buffer request = tfpb_to_tf_buffer(arena, &tensorflow__run_options__type, &options, &error);
    must(request.data);

    TF_Status *status = TF_NewStatus();
    TF_SessionOptions *defaults = TF_NewSessionOptions();
    TF_Session *session = TF_NewSession(graph, defaults, status);
    must(tfpb_tf_ok(status, &error));

    const float one = 1;
    TF_Output x = {TF_GraphOperationByName(graph, "x"), 0};
    TF_Output y = {TF_GraphOperationByName(graph, "y"), 0};
    TF_Tensor *in =
        need(tfpb_array_to_tf_tensor(TFPB_DT(FLOAT), TFPB_SCALAR, &one, sizeof one, &error));
    TF_Tensor *out = NULL;
    TF_Buffer *reply = TF_NewBuffer();
    TF_SessionRun(session, &request, &x, &in, 1, &y, &out, 1, NULL, 0, reply, status);
    must(tfpb_tf_ok(status, &error));
    printf("y[0][0] = %g\n", *(float *)TF_TensorData(out));
    void *run = need(tfpb_from_tf_buffer(arena, &tensorflow__run_metadata__type, reply, &error));

    TF_DeleteBuffer(reply);
    TF_DeleteTensor(out);
    TF_DeleteTensor(in);
    TF_DeleteSession(session, status);
    TF_DeleteSessionOptions(defaults);
    TF_DeleteStatus(status);
    return run;
}
