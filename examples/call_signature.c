/* Usage: call_signature MODEL_DIR INPUT OUTPUT
 * Loads a SavedModel, and calls its default signature with the numbers 1, 2 and 5 as a column. */
#include <tfpb/c_api.h>

#include "must.h"

int main(int argc, char **argv) {
    must(argc == 4 || tfpb_error_set(&error, TFPB_ERROR_ARGUMENT, "need MODEL_DIR INPUT OUTPUT"));
    tfpb_tf_model *model = need(tfpb_tf_model_load(argv[1], NULL, &error));
    const float numbers[] = {1, 2, 5};
    tfpb_tf_input x =
        tfpb_tf_array_input(argv[2], TFPB_DT(FLOAT), TFPB_SHAPE(3, 1), numbers, sizeof numbers);
    tfpb_tf_results *results = need(tfpb_tf_run(model, "serving_default", &x, 1, NULL, &error));

    size_t count = 0;
    const float *y = need(tfpb_tf_result(results, argv[3], TFPB_DT(FLOAT), NULL, &count, &error));
    for (size_t i = 0; i < count; i++) {
        printf("%g\n", y[i]);
    }
    tfpb_tf_results_free(results);
    tfpb_tf_model_free(model);
}
