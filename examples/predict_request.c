/* Usage: predict_request FILE
 * Writes the PredictRequest that a gRPC client sends to TensorFlow Serving. */
#include <tensorflow_serving/apis/predict.tfpb.h>
#include <tfpb/tensor.h>

#include "must.h"

int main(int argc, char **argv) {
    tfpb_arena *arena = tfpb_arena_new();
    void *request = tensorflow__serving__predict_request__new(arena);
    void *spec = tensorflow__serving__predict_request__mut_model_spec(arena, request);
    tensorflow__serving__model_spec__set_name(arena, spec, "affine");
    tensorflow__serving__model_spec__set_signature_name(arena, spec, "serving_default");
    const float x[] = {1, 2, 5};
    tensorflow__serving__predict_request__put_inputs(
        arena, request, "x",
        need(tfpb_tensor_from_array(arena, TFPB_DT(FLOAT), TFPB_SHAPE(3, 1), x, sizeof x, &error)));

    FILE *file = create(argc == 2 ? argv[1] : NULL);
    must(tfpb_write(arena, &tensorflow__serving__predict_request__type, request,
                    tfpb_file_output(file), NULL, &error));
    finish(file);
    tfpb_arena_free(arena);
}
