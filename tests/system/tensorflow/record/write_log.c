/* Usage: write_log FOLDER
 * Writes the log that tensorboard_logs.py expects. */
#include <math.h>
#include <tfpb/tensorboard.h>

int main(int argc, char **argv) {
    tfpb_arena *arena = tfpb_arena_new();
    tfpb_log *log = tfpb_log_open(arena, argc == 2 ? argv[1] : NULL, NULL);
    float weights[1000];
    for (int i = 0; i < 1000; i++) {
        weights[i] = (float)(i * i % 997 - 300) / 64;
    }
    for (int step = 0; step < 5; step++) {
        tfpb_log_scalar(log, "loss/é", step, step < 4 ? 1 / (float)(step + 1) : NAN, NULL);
    }
    tfpb_log_histogram(log, "weights", 0, weights, 1000, NULL);
    tfpb_log_histogram(log, "weights", 1, weights, 1, NULL);
    tfpb_log_histogram(log, "weights", 2, NULL, 0, NULL);
    tfpb_log_text(log, "notes", INT64_MAX, "**é**", NULL);
    tfpb_error error;
    bool is_whole = tfpb_log_close(log, &error);
    if (!is_whole) {
        fprintf(stderr, "%s\n", error.message);
    }
    tfpb_arena_free(arena);
    return !is_whole;
}
