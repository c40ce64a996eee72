/* Usage: models JOB FILE [NODE]
 * Prints the least processor time, in seconds, that a job takes in a few runs, and what it counted.
 * A graph's jobs do not include parsing it. */
#include <stdlib.h>
#include <string.h>
#include <tfpb/checkpoint.h>
#include <tfpb/summary.h>
#include <time.h>

static tfpb_error error;

static size_t read_checkpoint(tfpb_arena *arena, const char *path, bool reads_values) {
    const tfpb_checkpoint *checkpoint = tfpb_checkpoint_open(arena, path, &error);
    tfpb_arena *values = tfpb_arena_new();
    size_t count = checkpoint ? checkpoint->variable_count : 0;
    for (size_t i = 0; reads_values && i < count; i++) {
        const tfpb_variable *variable = &checkpoint->variables[i];
        tfpb_arena_reset(values);
        if (!tfpb_checkpoint_read(values, checkpoint, variable->key, variable->dtype, NULL,
                                  &error)) {
            count = 0;
        }
    }
    tfpb_arena_free(values);
    return count;
}

static size_t use_graph(tfpb_arena *arena, const char *job, Tensorflow__GraphDef *graph,
                        const char *node) {
    if (strcmp(job, "summarize") == 0) {
        const tfpb_graph_summary *summary = tfpb_graph_summarize(arena, graph, &error);
        return summary ? summary->op_count + summary->input_count : 0;
    }
    if (strcmp(job, "prune") == 0) {
        return tfpb_graph_prune(arena, graph, &node, 1, &error) ? graph->n_node : 0;
    }
    if (strcmp(job, "order") == 0) {
        return tfpb_graph_order(arena, tfpb_graph_index_new(arena, graph, &error), &error) != NULL;
    }
    if (strcmp(job, "rename") == 0) {
        return tfpb_graph_rename(arena, graph, node, "renamed", &error);
    }
    return tfpb_graph_redirect(arena, graph, graph->node[0]->name, node, NULL, &error);
}

int main(int argc, char **argv) {
    double least = 1e9;
    size_t count = argc > 2;
    for (int round = 0; count > 0 && round < 5; round++) {
        tfpb_arena *arena = tfpb_arena_new();
        Tensorflow__GraphDef *graph = NULL;
        if (argc > 3) {
            ProtobufCBinaryData file = tfpb_read_file(arena, argv[2], &error);
            graph = tensorflow__graph_def__parse(arena, file.data, file.len, &error);
        }
        clock_t start = clock();
        count = graph ? use_graph(arena, argv[1], graph, argv[3])
                      : read_checkpoint(arena, argv[2], strcmp(argv[1], "read") == 0);
        double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
        least = seconds < least ? seconds : least;
        tfpb_arena_free(arena);
    }
    printf("%f %zu\n", least, count);
    fputs(error.message, stderr);
    return count > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
