/* Usage: warm_up_file MODEL_DIR/assets.extra/tf_serving_warmup_requests
 * Writes the requests that TensorFlow Serving runs as it loads a model: batches of 1 and of 2. */
#include <tensorflow_serving/apis/prediction_log.tfpb.h>
#include <tfpb/record.h>
#include <tfpb/tensor.h>

#include "must.h"

int main(int argc, char **argv) {
    tfpb_arena *arena = tfpb_arena_new();
    FILE *file = create(argc == 2 ? argv[1] : NULL);
    void *writer = need(tfpb_record_writer_new(arena, tfpb_file_output(file), NULL, &error));
    const char *words[] = {"warm", "up"};
    for (int batch = 1; batch <= 2; batch++) {
        void *log = tensorflow__serving__prediction_log__new(arena);
        void *request = tensorflow__serving__predict_log__mut_request(
            arena, tensorflow__serving__prediction_log__mut_predict_log(arena, log));
        void *spec = tensorflow__serving__predict_request__mut_model_spec(arena, request);
        tensorflow__serving__model_spec__set_signature_name(arena, spec, "shout");
        void *input =
            need(tfpb_tensor_from_strings(arena, TFPB_SHAPE(batch), words, batch, &error));
        tensorflow__serving__predict_request__put_inputs(arena, request, "words", input);
        must(tfpb_record_write_message(arena, &tensorflow__serving__prediction_log__type, log,
                                       writer, NULL, &error));
    }
    must(tfpb_record_finish(writer, &error));
    finish(file);
    tfpb_arena_free(arena);
}
