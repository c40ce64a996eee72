/* Usage: slowest_ops MODEL_DIR INPUT
 * Calls a SavedModel with a column of zeros and a trace, and lists its nodes, the slowest first. */
#include <tfpb/c_api.h>
#include <tfpb/profile.h>

#include "must.h"

int main(int argc, char **argv) {
    must(argc == 3 || tfpb_error_set(&error, TFPB_ERROR_ARGUMENT, "need MODEL_DIR INPUT"));
    tfpb_tf_model *model = need(tfpb_tf_model_load(argv[1], NULL, &error));
    static const float zeros[100000];
    tfpb_tf_input x =
        tfpb_tf_array_input(argv[2], TFPB_DT(FLOAT), TFPB_SHAPE(100000, 1), zeros, sizeof zeros);

    /* A RunOptions asks for the trace, and a RunMetadata brings it back. */
    Tensorflow__RunOptions traced = TENSORFLOW__RUN_OPTIONS__INIT;
    traced.trace_level = TENSORFLOW__RUN_OPTIONS__TRACE_LEVEL__FULL_TRACE;
    tfpb_tf_run_options options = {.run_options = &traced, .run_metadata = TF_NewBuffer()};
    tfpb_tf_results_free(need(tfpb_tf_run(model, "serving_default", &x, 1, &options, &error)));

    tfpb_arena *arena = tfpb_arena_new();
    void *run = need(
        tfpb_from_tf_buffer(arena, &tensorflow__run_metadata__type, options.run_metadata, &error));
    const tfpb_costs *costs = need(tfpb_slowest_nodes(arena, run, &error));
    for (const tfpb_cost *node = costs->items; node < costs->items + costs->count; node++) {
        printf("%9.3f ms  %-16s %s\n", (double)node->nanos / 1e6, node->op, node->name);
    }
    tfpb_arena_free(arena);
    TF_DeleteBuffer(options.run_metadata);
    tfpb_tf_model_free(model);
}
