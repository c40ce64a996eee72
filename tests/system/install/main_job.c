/* A user's program, valid as C11 and as C++17. It takes a RunMetadata through each operation and
 * format, and prints what is left of it as text. */
#include <string.h>
#include <tensorflow/core/protobuf/config.tfpb.h>
#include <tfpb/record.h>

#include "require.h"

typedef Tensorflow__RunMetadata run_metadata;

static void build_an_attr(tfpb_arena *arena) {
    Tensorflow__AttrValue *value = tensorflow__attr_value__new(arena);
    tensorflow__attr_value__set_i(value, 7);
    Tensorflow__TensorShapeProto *shape = tensorflow__attr_value__mut_shape(arena, value);
    tensorflow__tensor_shape_proto__add_dim(arena, shape)->size = 224;

    /* What protoc encodes for `shape { dim { size: 224 } }`. */
    static const uint8_t expected[] = {0x3a, 0x05, 0x12, 0x03, 0x08, 0xe0, 0x01};
    ProtobufCBinaryData wire = tensorflow__attr_value__serialize(arena, value, NULL);
    REQUIRE(wire.len == sizeof expected && memcmp(wire.data, expected, wire.len) == 0);
}

static void clone_and_merge(tfpb_arena *arena, const Tensorflow__StepStats *stats) {
    Tensorflow__StepStats *copy = tensorflow__step_stats__clone(arena, stats);
    REQUIRE(tensorflow__step_stats__equal(copy, stats));
    REQUIRE(tensorflow__step_stats__hash(copy) == tensorflow__step_stats__hash(stats));
    REQUIRE(tensorflow__step_stats__merge(arena, copy, stats));
    REQUIRE(stats->n_dev_stats > 0 && copy->n_dev_stats == 2 * stats->n_dev_stats);
    REQUIRE(!tensorflow__step_stats__equal(copy, stats));
}

/* The program and the library must agree on the address of each descriptor. */
static run_metadata *through_stock_protobuf_c(tfpb_arena *arena, const run_metadata *run) {
    ProtobufCBinaryData wire = tensorflow__run_metadata__serialize(arena, run, NULL);
    run_metadata *stock =
        tensorflow__run_metadata__unpack(tfpb_arena_allocator(arena), wire.len, wire.data);
    REQUIRE(stock && stock->base.descriptor == &tensorflow__run_metadata__descriptor);
    return stock;
}

static run_metadata *through_json_and_text(tfpb_arena *arena, const run_metadata *run) {
    const char *json = tensorflow__run_metadata__to_json(arena, run, NULL);
    REQUIRE(json);
    run = tensorflow__run_metadata__from_json(arena, json, strlen(json), NULL);
    const char *text = tensorflow__run_metadata__to_text(arena, run, NULL);
    REQUIRE(text);
    return tensorflow__run_metadata__from_text(arena, text, strlen(text), NULL);
}

/* This is the part that needs zlib. */
static run_metadata *through_a_gzip_record(tfpb_arena *arena, const run_metadata *run) {
    const tfpb_type *type = &tensorflow__run_metadata__type;
    FILE *file = tmpfile();
    tfpb_record_write_options options;
    memset(&options, 0, sizeof options);
    options.compression = TFPB_COMPRESSION_GZIP;
    tfpb_record_writer *writer =
        tfpb_record_writer_new(arena, tfpb_file_output(file), &options, NULL);
    ProtobufCBinaryData wire = tensorflow__run_metadata__serialize(arena, run, NULL);
    REQUIRE(tfpb_record_write(writer, wire.data, wire.len, NULL));
    REQUIRE(tfpb_record_finish(writer, NULL));
    rewind(file);
    tfpb_record_reader *reader = tfpb_record_reader_new(arena, tfpb_file_input(file), NULL, NULL);
    void *copy = tfpb_record_read_message(arena, type, reader, NULL, NULL);
    fclose(file);
    return (run_metadata *)copy;
}

int main(int argc, char **argv) {
    REQUIRE(argc == 2);
    REQUIRE(strcmp(tfpb_version(), TFPB_VERSION) == 0);
    tfpb_arena *arena = tfpb_arena_new();
    ProtobufCBinaryData file = tfpb_read_file(arena, argv[1], NULL);
    const run_metadata *run = tensorflow__run_metadata__parse(arena, file.data, file.len, NULL);
    REQUIRE(run);

    build_an_attr(arena);
    clone_and_merge(arena, tensorflow__run_metadata__get_step_stats(run));
    run = through_stock_protobuf_c(arena, run);
    run = through_json_and_text(arena, run);
    run = through_a_gzip_record(arena, run);
    REQUIRE(tfpb_write_text(arena, &tensorflow__run_metadata__type, run, tfpb_file_output(stdout),
                            NULL, NULL));
    tfpb_arena_free(arena);
    return 0;
}
