/* Fills FUZZ_SEED_DIR, if it is set, with a target's first inputs: random messages of each of its
 * types, and the start of the real ones in tests/data. */
#include <stdlib.h>
#include <tfpb/record.h>

#include "support/random_message.h"
#include "support/run_time_types.h"
#include "system/fuzz/fuzz.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);

enum {
    LEAST_SEEDS = 200,
    MOST_ELEMENTS = 3,
};

static const struct {
    const char *type;
    const char *path;
} real_files[] = {
    {"tensorflow.NodeExecStats", "tests/data/conv.node_exec_stats.pb"},
    {"tensorflow.CostGraphDef", "tests/data/mobilenet_v2.cost_graph.pb"},
    {"tensorflow.GraphDef", "tests/data/mobilenet_v2.graph.pb"},
    {"tensorflow.OpPerformanceList", "tests/data/mobilenet_v2.op_performance.pb"},
    {"tensorflow.Example", "tests/data/one.example.pb"},
    {"tensorflow.AttrValue", "tests/data/shape.attr_value.pb"},
    {"tensorflow.RunMetadata", "tests/data/small.run_metadata.pb"},
};

/* Random fields seldom make a valid message of a well-known type. */
static const char *const well_known_samples[] = {
    "{\"time\": \"2024-02-29T23:59:59.125+05:30\"}",
    "{\"span\": \"-315576000000.000001s\", \"count\": \"7\"}",
    "{\"mask\": \"fooBar.baz,a\", \"alias\": \"x\"}",
    "{\"object\": {\"a\": [1.5, null, true, {\"b\": \"c\"}]}, \"value\": []}",
    "{\"any\": {\"@type\": \"a/formats.Known\", \"span\": \"1s\"}}",
    "{\"more\": [{\"value\": \"1s\", \"@type\": \"a/google.protobuf.Duration\"}, {}]}",
};

/* A fuzzer does best with short inputs. */
static void shorten(tfpb_arena *arena, const tfpb_type *type, void *message) {
    for (const tfpb_field *field = NULL; (field = tfpb_next_set_field(type, message, field));) {
        while (tfpb_list_count(message, field) > MOST_ELEMENTS) {
            tfpb_list_remove(message, field, tfpb_list_count(message, field) - 1);
        }
        for (size_t i = 0; field->message_type && i < tfpb_list_count(message, field); i++) {
            shorten(arena, field->message_type, tfpb_list_mut(arena, message, field, i));
        }
        if (field->message_type && field->form != TFPB_REPEATED && field->form != TFPB_MAP) {
            shorten(arena, field->message_type, tfpb_mut(arena, message, field));
        }
    }
}

static bool write_records(fuzz_case *seed, const void *message, tfpb_output output) {
    tfpb_record_write_options options = {.compression = (tfpb_compression)(seed->flags & 3)};
    tfpb_record_writer *writer = tfpb_record_writer_new(seed->arena, output, &options, NULL);
    return tfpb_record_write_message(seed->arena, seed->type, message, writer, NULL, NULL) &&
           tfpb_record_write(writer, NULL, 0, NULL) && tfpb_record_finish(writer, NULL);
}

static bool write_message(fuzz_case *seed, const void *message, tfpb_output output) {
    tfpb_arena *arena = seed->arena;
    tfpb_text_write_options text = {.one_line = seed->flags & 1, .expand_any = true};
    tfpb_json_write_options json = {.indent = (int)(seed->flags & 1)};
    switch (target.form) {
    case ONE_MESSAGE:
        return tfpb_write(arena, seed->type, message, output, NULL, &seed->error);
    case DELIMITED_MESSAGES:
        return tfpb_write_delimited(arena, seed->type, message, output, NULL, &seed->error) &&
               tfpb_output_write(output, "", 1, &seed->error);
    case TEXT:
        return tfpb_write_text(arena, seed->type, message, output, &text, &seed->error);
    case JSON:
        return tfpb_write_json(arena, seed->type, message, output, &json, &seed->error);
    case DESCRIPTOR_SET: {
        ProtobufCBinaryData set = descriptor_set_of(arena, &seed->type->file->visible);
        return tfpb_output_write(output, set.data, set.len, &seed->error);
    }
    default:
        return write_records(seed, message, output);
    }
}

static void write_seed(generator *random, size_t type_index, const void *message) {
    static size_t count;
    fuzz_case seed = {.arena = random->arena, .type = target.type_at(type_index)};
    seed.flags = (uint8_t)random_bits(random);
    FILE *file =
        fopen(tfpb_arena_printf(seed.arena, "%s/seed-%zu", getenv("FUZZ_SEED_DIR"), count++), "wb");
    REQUIRE(&seed, file);
    uint8_t header[HEADER_SIZE] = {(uint8_t)type_index, (uint8_t)(type_index >> 8),
                                   (uint8_t)seed.flags};
    fwrite(header, 1, sizeof header, file);
    REQUIRE(&seed, write_message(&seed, message, tfpb_file_output(file)) && fclose(file) == 0);
}

static void write_invented_seed(generator *random, size_t type_index) {
    const tfpb_type *type = target.type_at(type_index);
    if (type != &formats__known__type) {
        write_seed(random, type_index, random_message(random, type));
        return;
    }
    for (size_t i = 0; i < sizeof well_known_samples / sizeof well_known_samples[0]; i++) {
        const char *json = well_known_samples[i];
        write_seed(random, type_index,
                   tfpb_from_json(random->arena, type, json, strlen(json), NULL, NULL));
    }
}

static void write_real_seeds(generator *random, size_t type_index) {
    const tfpb_type *type = target.type_at(type_index);
    for (size_t i = 0; i < sizeof real_files / sizeof real_files[0]; i++) {
        if (strcmp(real_files[i].type, type->name) == 0) {
            ProtobufCBinaryData bytes = tfpb_read_file(random->arena, real_files[i].path, NULL);
            void *message = tfpb_parse(random->arena, type, bytes.data, bytes.len, NULL, NULL);
            shorten(random->arena, type, message);
            write_seed(random, type_index, message);
        }
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    if (!getenv("FUZZ_SEED_DIR")) {
        return 0;
    }
    generator random = {.arena = tfpb_arena_new(),
                        .is_printable = target.form == TEXT || target.form == JSON};
    for (size_t count = 0; count < LEAST_SEEDS;) {
        for (size_t i = 0; target.type_at(i); i++, count++) {
            write_invented_seed(&random, i);
        }
    }
    for (size_t i = 0; target.type_at(i); i++) {
        write_real_seeds(&random, i);
    }
    tfpb_arena_free(random.arena);
    return 0;
}
