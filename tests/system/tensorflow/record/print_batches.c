/* Usage: print_batches SIZE COPY NAME:KIND:LENGTH:FLAGS... <RECORDS
 * Prints a line of JSON for each batch and for each bad record, and writes the batches to the file
 * COPY. KIND is i, f or b. FLAGS may hold l for a list, and m if the feature may be missing, in
 * which case a default is all sevens. Floats are printed as their bits, and bytes in hex. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <tfpb/batch.h>

enum {
    MOST_SPECS = 64,
};

static tfpb_feature_spec spec_of(char *word) {
    static const int64_t int64s[] = {7, 7, 7};
    static const float floats[] = {7, 7, 7};
    static const ProtobufCBinaryData bytes[] = {
        {1, (uint8_t *)"7"}, {1, (uint8_t *)"7"}, {1, (uint8_t *)"7"}};
    char *rest = strchr(word, ':');
    *rest++ = '\0';
    tfpb_feature_spec spec = {.name = word,
                              .dtype = TFPB_DT(STRING),
                              .length = strtoul(rest + 2, NULL, 10),
                              .default_values = bytes,
                              .is_list = strchr(rest, 'l')};
    if (*rest != 'b') {
        spec.dtype = *rest == 'i' ? TFPB_DT(INT64) : TFPB_DT(FLOAT);
        spec.default_values = *rest == 'i' ? (const void *)int64s : floats;
    }
    spec.allow_missing = spec.is_list && strchr(rest, 'm');
    if (spec.is_list || spec.length == 0 || !strchr(rest, 'm')) {
        spec.default_values = NULL;
    }
    return spec;
}

static void print_splits(const int64_t *splits, size_t row_count) {
    printf(", [");
    for (size_t i = 0; splits && i <= row_count; i++) {
        printf("%s%" PRId64, i ? ", " : "", splits[i]);
    }
    printf("]");
}

static void print_value(tfpb_dtype dtype, const tfpb_column *column, size_t index) {
    if (dtype == TFPB_DT(INT64)) {
        printf("%" PRId64, column->int64s[index]);
    } else if (dtype == TFPB_DT(FLOAT)) {
        uint32_t bits;
        memcpy(&bits, &column->floats[index], sizeof bits);
        printf("%" PRIu32, bits);
    } else {
        printf("\"");
        for (size_t i = 0; i < column->bytes[index].len; i++) {
            printf("%02x", column->bytes[index].data[i]);
        }
        printf("\"");
    }
}

static void print_batch(const tfpb_feature_spec *specs, const tfpb_column *columns, size_t count,
                        size_t size) {
    printf("{\"size\": %zu, \"columns\": [", size);
    for (size_t i = 0; i < count; i++) {
        printf("%s[[", i ? ", " : "");
        for (size_t j = 0; j < columns[i].count; j++) {
            printf("%s", j ? ", " : "");
            print_value(specs[i].dtype, &columns[i], j);
        }
        printf("]");
        print_splits(columns[i].row_splits, size);
        print_splits(columns[i].step_splits,
                     columns[i].step_splits ? (size_t)columns[i].row_splits[size] : 0);
        printf("]");
    }
    printf("]}\n");
}

int main(int argc, char **argv) {
    FILE *copy = argc > 3 && argc - 3 <= MOST_SPECS ? fopen(argv[2], "wb") : NULL;
    if (!copy) {
        return 2;
    }
    tfpb_feature_spec specs[MOST_SPECS];
    size_t count = (size_t)argc - 3;
    for (size_t i = 0; i < count; i++) {
        specs[i] = spec_of(argv[i + 3]);
    }
    tfpb_arena *arena = tfpb_arena_new();
    tfpb_record_reader *reader = tfpb_record_reader_new(arena, tfpb_file_input(stdin), NULL, NULL);
    tfpb_record_writer *writer = tfpb_record_writer_new(arena, tfpb_file_output(copy), NULL, NULL);
    tfpb_batch *batch = tfpb_batch_new(arena, specs, count, NULL, NULL);
    tfpb_error error;
    for (bool goes_on = true; goes_on;) {
        size_t size = tfpb_batch_read(batch, reader, strtoul(argv[1], NULL, 10), &error);
        const tfpb_column *columns = tfpb_batch_columns(batch);
        if (size > 0) {
            print_batch(specs, columns, count, size);
            goes_on = tfpb_batch_write(arena, specs, columns, count, size, writer, &error);
        } else if ((goes_on = tfpb_record_keep_going(reader))) {
            printf("{\"fault\": \"%s\"}\n", tfpb_code_text(error.code));
        }
    }
    if (error.code != TFPB_END) {
        fprintf(stderr, "%s\n", error.message);
    }
    tfpb_arena_free(arena);
    return fclose(copy) != 0 || error.code != TFPB_END;
}
