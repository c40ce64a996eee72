/* Usage: read_weight DIR|PREFIX NAME
 * Prints the shape and the mean of one variable of a SavedModel or a checkpoint. */
#include <tfpb/checkpoint.h>

#include "must.h"

int main(int argc, char **argv) {
    must(argc == 3 || tfpb_error_set(&error, TFPB_ERROR_ARGUMENT, "need DIR|PREFIX NAME"));
    tfpb_arena *arena = tfpb_arena_new();
    const tfpb_checkpoint *checkpoint = need(tfpb_checkpoint_open(arena, argv[1], &error));
    const tfpb_variable *weight = need(tfpb_checkpoint_find(checkpoint, argv[2], &error));

    size_t count = 0;
    float *values = need(tfpb_checkpoint_read_floats(arena, checkpoint, argv[2], &count, &error));
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    printf("%s, mean %g\n", tfpb_shape_text(arena, weight->shape), sum / (double)count);
    tfpb_arena_free(arena);
}
