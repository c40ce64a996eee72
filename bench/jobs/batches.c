/* Usage: batches FILE NAME:KIND:LENGTH...
 * Reads a file of Examples in batches, and writes them back to nowhere. KIND is i, f or b. Prints
 * the number of values, the CPU seconds that each way took, and the peak memory in KiB. */
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <tfpb/batch.h>
#include <time.h>

enum {
    BATCH_SIZE = 256,
};

static tfpb_feature_spec spec_of(char *word) {
    char *colon = strchr(word, ':');
    *colon = '\0';
    tfpb_dtype number = colon[1] == 'i' ? TFPB_DT(INT64) : TFPB_DT(FLOAT);
    return (tfpb_feature_spec){.name = word,
                               .dtype = colon[1] == 'b' ? TFPB_DT(STRING) : number,
                               .length = strtoul(colon + 3, NULL, 10)};
}

static bool discard(void *context, const void *data, size_t size) {
    (void)context;
    (void)data;
    (void)size;
    return true;
}

/* Gives the CPU seconds, or -1. */
static double run(const char *path, const tfpb_feature_spec *specs, size_t count, bool writes,
                  size_t *values) {
    clock_t start = clock();
    tfpb_arena *arena = tfpb_arena_new();
    FILE *file = fopen(path, "rb");
    tfpb_record_reader *reader = tfpb_record_reader_new(arena, tfpb_file_input(file), NULL, NULL);
    tfpb_record_writer *writer =
        tfpb_record_writer_new(arena, (tfpb_output){discard, NULL}, NULL, NULL);
    tfpb_batch *batch = tfpb_batch_new(arena, specs, count, NULL, NULL);
    tfpb_error error;
    *values = 0;
    for (size_t size; (size = tfpb_batch_read(batch, reader, BATCH_SIZE, &error));) {
        const tfpb_column *columns = tfpb_batch_columns(batch);
        for (size_t i = 0; i < count; i++) {
            *values += columns[i].count;
        }
        if (writes && !tfpb_batch_write(arena, specs, columns, count, size, writer, &error)) {
            break;
        }
    }
    tfpb_arena_free(arena);
    if (error.code != TFPB_END) {
        fprintf(stderr, "%s\n", error.message);
    }
    bool is_whole = file && fclose(file) == 0 && error.code == TFPB_END;
    return is_whole ? (double)(clock() - start) / CLOCKS_PER_SEC : -1;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        return 2;
    }
    size_t count = (size_t)argc - 2;
    tfpb_arena *arena = tfpb_arena_new();
    tfpb_feature_spec *specs = tfpb_arena_alloc_array(arena, count, sizeof *specs);
    for (size_t i = 0; specs && i < count; i++) {
        specs[i] = spec_of(argv[i + 2]);
    }
    size_t values;
    double reading = run(argv[1], specs, count, false, &values);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    double both = run(argv[1], specs, count, true, &values);
    printf("%zu %f %f %ld\n", values, reading, both - reading, usage.ru_maxrss);
    tfpb_arena_free(arena);
    return reading < 0 || both < 0;
}
