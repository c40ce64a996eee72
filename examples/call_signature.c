/* Usage: call_signature MODEL_DIR INPUT OUTPUT
 * Loads a SavedModel, and calls its default signature with the numbers 1, 2 and 5 as a column. */
#include <tfpb/c_api.h>

#include "must.h"

int main(int argc, char **argv) {
    must(argc == 4 || tfpb_error_set(&error, TFPB_ERROR_ARGUMENT, "need MODEL_DIR INPUT OUTPUT"));
    const char *tags[] = {"serve"};
    tfpb_arena *arena = tfpb_arena_new();
    const tfpb_signature *signature =
        tfpb_signature_load(arena, argv[1], tags, 1, "serving_default", &error);
    must(signature);

    TF_Status *status = TF_NewStatus();
    TF_Graph *graph = TF_NewGraph();
    TF_SessionOptions *options = TF_NewSessionOptions();
    TF_Session *session =
        TF_LoadSessionFromSavedModel(options, NULL, argv[1], tags, 1, graph, NULL, status);
    must(tfpb_tf_ok(status, &error));

    TF_Output x;
    TF_Output y;
    const tfpb_port *input = tfpb_signature_find_input(signature, argv[2], &error);
    must(input && tfpb_to_tf_output(graph, input, &x, &error));
    const tfpb_port *output = tfpb_signature_find_output(signature, argv[3], &error);
    must(output && tfpb_to_tf_output(graph, output, &y, &error));

    const float numbers[] = {1, 2, 5};
    Tensorflow__TensorProto *value = tfpb_tensor_from_array(arena, input->dtype, TFPB_SHAPE(3, 1),
                                                            numbers, sizeof numbers, &error);
    must(value);
    TF_Tensor *in = tfpb_to_tf_tensor(value, &error);
    must(in);
    TF_Tensor *out = NULL;
    TF_SessionRun(session, NULL, &x, &in, 1, &y, &out, 1, NULL, 0, NULL, status);
    must(tfpb_tf_ok(status, &error));

    size_t count = 0;
    value = tfpb_from_tf_tensor(arena, out, &error);
    must(value);
    const float *results = tfpb_tensor_to_array(arena, value, TFPB_DT(FLOAT), &count, &error);
    must(results);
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
    return 0;
}
