/* Usage: call_signature MODEL_DIR INPUT OUTPUT
 * Loads a SavedModel, and calls its default signature with the numbers 1, 2 and 5 as a column. */
#include <tfpb/c_api.h>

#include "must.h"

int main(int argc, char **argv) {
    must(argc == 4 || tfpb_error_set(&error, TFPB_ERROR_ARGUMENT, "need MODEL_DIR INPUT OUTPUT"));
    const char *tags[] = {"serve"};
    tfpb_arena *arena = tfpb_arena_new();
    const tfpb_signature *signature =
        need(tfpb_signature_load(arena, argv[1], tags, 1, "serving_default", &error));
    const tfpb_port *input = need(tfpb_signature_find_input(signature, argv[2], &error));
    const tfpb_port *output = need(tfpb_signature_find_output(signature, argv[3], &error));

    TF_Status *status = TF_NewStatus();
    TF_Graph *graph = TF_NewGraph();
    TF_SessionOptions *options = TF_NewSessionOptions();
    TF_Session *session =
        TF_LoadSessionFromSavedModel(options, NULL, argv[1], tags, 1, graph, NULL, status);
    must(tfpb_tf_ok(status, &error));

    TF_Output x;
    TF_Output y;
    must(tfpb_to_tf_output(graph, input, &x, &error));
    must(tfpb_to_tf_output(graph, output, &y, &error));
    const float numbers[] = {1, 2, 5};
    void *column = need(tfpb_tensor_from_array(arena, TFPB_DT(FLOAT), TFPB_SHAPE(3, 1), numbers,
                                               sizeof numbers, &error));
    TF_Tensor *in = need(tfpb_to_tf_tensor(column, &error));
    TF_Tensor *out = NULL;
    TF_SessionRun(session, NULL, &x, &in, 1, &y, &out, 1, NULL, 0, NULL, status);
    must(tfpb_tf_ok(status, &error));

    size_t count = 0;
    void *reply = need(tfpb_from_tf_tensor(arena, out, &error));
    const float *results = need(tfpb_tensor_to_array(arena, reply, TFPB_DT(FLOAT), &count, &error));
    for (size_t i = 0; i < count; i++) {
        printf("%g\n", results[i]);
    }

    TF_DeleteTensor(out);
    TF_DeleteTensor(in);
    TF_DeleteSession(session, status);
    TF_DeleteSessionOptions(options);
    TF_DeleteGraph(graph);
    TF_DeleteStatus(status);
    tfpb_arena_free(arena);
}
