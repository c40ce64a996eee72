#include <tfpb/example.h>

#include "system/fuzz/fuzz.h"

enum {
    PIECES = 4
};

static const tfpb_type *type_at(size_t index) {
    return index == 0 ? &tensorflow__example__type : NULL;
}

static tfpb_record_reader *open_reader(fuzz_case *input, memory_source *source) {
    tfpb_record_read_options options = {.max_record_size = 1 << 20};
    source->most_at_once = input->flags >> 5;
    return tfpb_record_reader_new(input->arena, memory_source_input(source), &options, NULL);
}

static void require_lasting_end(fuzz_case *input, tfpb_record_reader *reader) {
    if (input->error.code != TFPB_END) {
        require_clean_error(input);
    }
    tfpb_error again;
    REQUIRE(input, !tfpb_record_read(reader, &again).data && again.code == input->error.code);
}

static void read_as_it_is(fuzz_case *input) {
    memory_source source = {input->data, input->size, 0};
    tfpb_record_reader *reader = open_reader(input, &source);
    for (uint64_t count = 0; tfpb_record_count(reader) == count; count++) {
        const void *example = tfpb_example_read(input->arena, reader, &input->error);
        if (example) {
            require_binary_round_trip(input, example);
        }
    }
    require_lasting_end(input, reader);
}

static ProtobufCBinaryData piece(const fuzz_case *input, size_t index) {
    size_t start = input->size * index * index / PIECES / PIECES;
    size_t end = input->size * (index + 1) * (index + 1) / PIECES / PIECES;
    return (ProtobufCBinaryData){end - start, (uint8_t *)input->data + start};
}

static memory_sink write_pieces(fuzz_case *input) {
    memory_sink sink = fresh_sink();
    tfpb_record_write_options options = {.compression = (tfpb_compression)(input->flags & 3)};
    tfpb_record_writer *writer =
        tfpb_record_writer_new(input->arena, memory_sink_output(&sink), &options, &input->error);
    for (size_t i = 0; i < PIECES; i++) {
        ProtobufCBinaryData record = piece(input, i);
        REQUIRE(input, tfpb_record_write(writer, record.data, record.len, &input->error));
        REQUIRE(input, i != 1 || tfpb_record_flush(writer, &input->error));
    }
    REQUIRE(input, tfpb_record_finish(writer, &input->error));
    return sink;
}

/* A fuzzer cannot guess checksums, so this writes good records and then does them harm. Only a
 * cut between two plain records may pass for a clean end. */
static void write_harm_and_read(fuzz_case *input) {
    memory_sink sink = write_pieces(input);
    size_t place = (size_t)(input->data[0] | input->data[1] << 8) % sink.size;
    bool is_cut = input->flags & 8;
    uint8_t flipped = input->flags & 16 ? input->data[2] : 0;
    sink.data[place] ^= flipped;

    memory_source source = {sink.data, is_cut ? place : sink.size, 0};
    tfpb_record_reader *reader = open_reader(input, &source);
    size_t count = 0;
    bool is_intact = true;
    for (ProtobufCBinaryData record; (record = tfpb_record_read(reader, &input->error)).data;) {
        is_intact = is_intact && count < PIECES && same_bytes(record, piece(input, count));
        count++;
    }
    bool ended_cleanly = input->error.code == TFPB_END;
    bool is_plain = (input->flags & 3) <= TFPB_COMPRESSION_NONE;
    /* Harmed deflate data can repeat or skip whole records, which only its last checksum shows. */
    REQUIRE(input, is_intact || (flipped && !is_plain && !ended_cleanly));
    if (is_cut) {
        REQUIRE(input,
                ended_cleanly == (tfpb_record_offset(reader) == place && (is_plain || !place)));
    } else {
        REQUIRE(input, ended_cleanly ? count == PIECES && !(is_plain && flipped) : flipped);
    }
    require_lasting_end(input, reader);
}

static void run(fuzz_case *input) {
    if (input->flags & 4 && input->size >= 3) {
        write_harm_and_read(input);
    } else {
        read_as_it_is(input);
    }
}

const fuzz_target target = {type_at, RECORDS, run};
