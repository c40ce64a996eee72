/* Reads the RunMetadata that TF_SessionRun gives back, and prints how long each node took. */
#include <inttypes.h>
#include <stdio.h>
#include <tensorflow/core/protobuf/config.tfpb.h>

static void print_device(const Tensorflow__DeviceStepStats *device) {
    printf("%s\n", device->device);
    for (size_t i = 0; i < device->n_node_stats; i++) {
        const Tensorflow__NodeExecStats *node = device->node_stats[i];
        printf("%8" PRId64 " us  %s\n", node->all_end_rel_micros, node->node_name);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s RUN_METADATA.pb\n", argv[0]);
        return 2;
    }
    tfpb_arena *arena = tfpb_arena_new();
    tfpb_error error;
    ProtobufCBinaryData file = tfpb_read_file(arena, argv[1], &error);
    Tensorflow__RunMetadata *run =
        file.data ? tensorflow__run_metadata__parse(arena, file.data, file.len, &error) : NULL;
    if (!run) {
        fprintf(stderr, "%s\n", error.message);
        tfpb_arena_free(arena);
        return 1;
    }

    const Tensorflow__StepStats *stats = tensorflow__run_metadata__get_step_stats(run);
    for (size_t i = 0; i < stats->n_dev_stats; i++) {
        print_device(stats->dev_stats[i]);
    }
    tfpb_arena_free(arena);
    return 0;
}
