/* Checksums would stop nearly any input at once, so this puts right ones around it. */
#include <tensorflow/core/protobuf/tensor_bundle.tfpb.h>
#include <tensorflow/core/protobuf/trackable_object_graph.tfpb.h>
#include <tfpb/checkpoint.h>

#include "system/fuzz/fuzz.h"
#include "unit/tensorflow/model/model_files.h"

#define REAL "tests/data/tensorflow/checkpoints/"
#define COPY BUILD_DIR "/checkpoint_fuzz"

static const tfpb_type *type_at(size_t index) {
    static const tfpb_type *const types[] = {&tensorflow__bundle_entry_proto__type,
                                             &tensorflow__trackable_object_graph__type, NULL};
    return types[index];
}

static ProtobufCBinaryData real_file(fuzz_case *input, const char *name, const char *ending) {
    ProtobufCBinaryData bytes = tfpb_read_file(
        input->arena, tfpb_arena_printf(input->arena, REAL "%s%s", name, ending), &input->error);
    REQUIRE(input, bytes.data);
    return bytes;
}

/* Takes the input as changes to a file: a place, in two bytes, and the byte for it. */
static void change(const fuzz_case *input, ProtobufCBinaryData file) {
    for (size_t i = 0; i + 3 <= input->size; i += 3) {
        file.data[(input->data[i] | (size_t)input->data[i + 1] << 8) % file.len] =
            input->data[i + 2];
    }
}

/* The first block, which ends where its checksum follows it and its kind of compression. */
static ProtobufCBinaryData first_block(ProtobufCBinaryData index) {
    for (size_t size = 1;; size++) {
        const uint8_t *sum = index.data + size + 1;
        bool may_end = index.data[size] == 1 || memcmp(index.data + size - 2, "\0\0", 3) == 0;
        if (may_end && masked_checksum(index.data, size + 1) ==
                           (sum[0] | sum[1] << 8 | sum[2] << 16 | (uint32_t)sum[3] << 24)) {
            return (ProtobufCBinaryData){size, index.data};
        }
    }
}

/* A real checkpoint with changes to its index's first block, to its whole index or to its data. */
static void write_changed(fuzz_case *input) {
    static const struct {
        const char *name;
        const char *shards[2];
    } real[] = {
        {"dtypes", {".data-00000-of-00002", ".data-00001-of-00002"}},
        {"foreign", {".data-00000-of-00001"}},
        {"objects/ckpt-1", {".data-00000-of-00002", ".data-00001-of-00002"}},
    };
    unsigned part = input->flags >> 2 & 3;
    size_t which = (input->flags >> 4) % 3;
    ProtobufCBinaryData index = real_file(input, real[which].name, ".index");
    if (part < 2) {
        ProtobufCBinaryData block = first_block(index);
        change(input, block);
        index = index_around(input->arena, block, block.data[block.len]);
    } else if (part == 2) {
        change(input, index);
    }
    REQUIRE(input, write_file(COPY ".index", index));
    for (size_t i = 0; i < 2 && real[which].shards[i]; i++) {
        ProtobufCBinaryData data = real_file(input, real[which].name, real[which].shards[i]);
        if (part == 3) {
            change(input, data);
        }
        REQUIRE(input, write_file(tfpb_arena_printf(input->arena, COPY "%s", real[which].shards[i]),
                                  data));
    }
}

/* A checkpoint whose one entry, or else whose object graph, is the input. */
static void write_message(fuzz_case *input, ProtobufCBinaryData message) {
    ProtobufCBinaryData data = {0, tfpb_arena_alloc(input->arena, message.len + 16)};
    uint8_t length[4] = {message.len, message.len >> 8, message.len >> 16, message.len >> 24};
    put_bytes(&data, length, sizeof length);
    put_checksum(&data, 0);
    put_bytes(&data, message.data, message.len);
    Tensorflow__BundleEntryProto entry = *tensorflow__bundle_entry_proto__default();
    entry.dtype = TFPB_DT(STRING);
    entry.crc32c = masked_checksum(data.data, data.len);
    /* The file has the length as a varint, where the checksum has four bytes. */
    ProtobufCBinaryData stored = {0, tfpb_arena_alloc(input->arena, data.len + 8)};
    put_varint(&stored, message.len);
    put_bytes(&stored, data.data + sizeof length, data.len - sizeof length);
    entry.size = (int64_t)stored.len;

    ProtobufCBinaryData block = {0, tfpb_arena_alloc(input->arena, message.len + 128)};
    put_row(&block, 0, (ProtobufCBinaryData){0, length},
            (ProtobufCBinaryData){2, (uint8_t *)"\10\1"});
    put_row(&block, 0,
            (ProtobufCBinaryData){strlen(TFPB_OBJECT_GRAPH_KEY), (uint8_t *)TFPB_OBJECT_GRAPH_KEY},
            input->type == &tensorflow__bundle_entry_proto__type
                ? message
                : tensorflow__bundle_entry_proto__serialize(input->arena, &entry, NULL));
    put_no_restarts(&block);
    REQUIRE(input, write_file(COPY ".index", index_around(input->arena, block, 0)) &&
                       write_file(COPY ".data-00000-of-00001", stored));
}

static void require_variable(fuzz_case *input, const tfpb_checkpoint *checkpoint,
                             const tfpb_variable *variable) {
    tfpb_error *error = &input->error;
    size_t count = 0;
    REQUIRE(input,
            variable->name && tfpb_checkpoint_find(checkpoint, variable->key, error) == variable);
    bool is_verified = tfpb_checkpoint_verify(checkpoint, variable->key, error);
    const ProtobufCBinaryData *values = tfpb_checkpoint_read(
        input->arena, checkpoint, variable->key, variable->dtype, &count, error);
    REQUIRE(input, is_verified == (values != NULL));
    if (!values) {
        require_clean_error(input);
        return;
    }
    REQUIRE(input, count == variable->count);
    for (size_t i = 0; variable->dtype == TFPB_DT(STRING) && i < count; i++) {
        REQUIRE(input, values[i].data[values[i].len] == '\0');
    }
}

static void run(fuzz_case *input) {
    ProtobufCBinaryData bytes = {input->size, (uint8_t *)input->data};
    if ((input->flags & 3) == 0) {
        write_message(input, bytes);
    } else if ((input->flags & 3) == 1) {
        REQUIRE(input, write_file(COPY ".index",
                                  index_around(input->arena, bytes, input->flags >> 2 & 1)));
    } else {
        write_changed(input);
    }
    const tfpb_checkpoint *checkpoint = tfpb_checkpoint_open(input->arena, COPY, &input->error);
    if (!checkpoint) {
        require_clean_error(input);
    }
    for (size_t i = 0; checkpoint && i < checkpoint->variable_count; i++) {
        require_variable(input, checkpoint, &checkpoint->variables[i]);
    }
}

const fuzz_target target = {type_at, ONE_MESSAGE, run};
