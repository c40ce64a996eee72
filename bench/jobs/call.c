/* Usage: call WEIGHTED_MODEL
 * Processor time for one call of a small matrix product: by TF_SessionRun on a tensor that is
 * ready, by tfpb_tf_run on an array, and with the array and the result passed through TensorProtos.
 */
#include <tfpb/c_api.h>
#include <time.h>

typedef struct call {
    tfpb_tf_model *model;
    tfpb_arena *arena;
    tfpb_tf_input array;
    TF_Tensor *tensor;
    TF_Output x;
    TF_Output y;
} call;

static TF_Tensor *run_session(const call *job, TF_Tensor *input) {
    TF_Status *status = TF_NewStatus();
    TF_Tensor *output = NULL;
    TF_SessionRun(job->model->session, NULL, &job->x, &input, 1, &job->y, &output, 1, NULL, 0, NULL,
                  status);
    TF_DeleteStatus(status);
    return output;
}

static bool bare(const call *job) {
    TF_Tensor *output = run_session(job, job->tensor);
    TF_DeleteTensor(output);
    return output != NULL;
}

static bool by_name(const call *job) {
    const tfpb_tf_run_options only_y = {.outputs = TFPB_INPUTS("y"), .output_count = 1};
    tfpb_tf_results *results =
        tfpb_tf_run(job->model, "serving_default", &job->array, 1, &only_y, NULL);
    bool has_run = tfpb_tf_result(results, "y", TFPB_DT(FLOAT), NULL, NULL, NULL);
    tfpb_tf_results_free(results);
    return has_run;
}

static bool through_messages(const call *job) {
    tfpb_arena_reset(job->arena);
    const tfpb_tf_input *x = &job->array;
    TF_Tensor *input = tfpb_to_tf_tensor(
        tfpb_tensor_from_array(job->arena, x->dtype, x->shape, x->values, x->size, NULL), NULL);
    TF_Tensor *output = run_session(job, input);
    bool has_run = tfpb_tensor_to_floats(job->arena, tfpb_from_tf_tensor(job->arena, output, NULL),
                                         NULL, NULL);
    TF_DeleteTensor(input);
    TF_DeleteTensor(output);
    return has_run;
}

static double microseconds(bool (*way)(const call *), const call *job, int repeats) {
    double least = 1e9;
    for (int round = 0; round < 7; round++) {
        clock_t start = clock();
        for (int i = 0; i < repeats; i++) {
            if (!way(job)) {
                exit(EXIT_FAILURE);
            }
        }
        double each = 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / repeats;
        least = each < least ? each : least;
    }
    return least;
}

int main(int argc, char **argv) {
    static float values[1000000][2];
    call job = {.model = argc == 2 ? tfpb_tf_model_load(argv[1], NULL, NULL) : NULL};
    if (!job.model) {
        return EXIT_FAILURE;
    }
    const tfpb_signature *signature =
        tfpb_meta_graph_find_signature(job.model->meta_graph, "serving_default", NULL);
    if (!tfpb_to_tf_output(job.model->graph, tfpb_signature_find_input(signature, "x", NULL),
                           &job.x, NULL) ||
        !tfpb_to_tf_output(job.model->graph, tfpb_signature_find_output(signature, "y", NULL),
                           &job.y, NULL)) {
        return EXIT_FAILURE;
    }
    job.arena = tfpb_arena_new();
    puts("| Rows | TF_SessionRun | tfpb_tf_run | Through messages |\n|---:|---:|---:|---:|");
    for (int count = 1; count <= 1000000; count *= 1000) {
        size_t size = (size_t)count * sizeof *values;
        job.array = tfpb_tf_array_input("x", TFPB_DT(FLOAT), TFPB_SHAPE(count, 2), values, size);
        job.tensor = tfpb_array_to_tf_tensor(TFPB_DT(FLOAT), job.array.shape, values, size, NULL);
        int repeats = count > 1000 ? 20 : 1000;
        printf("| %d | %.1f us | %.1f us | %.1f us |\n", count, microseconds(bare, &job, repeats),
               microseconds(by_name, &job, repeats), microseconds(through_messages, &job, repeats));
        TF_DeleteTensor(job.tensor);
    }
    tfpb_arena_free(job.arena);
    tfpb_tf_model_free(job.model);
}
