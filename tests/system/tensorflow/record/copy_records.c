/* Usage: copy_records none|gzip|zlib <INPUT >OUTPUT
 * Reads records in any compression and writes them in the one given. */
#include <string.h>
#include <tfpb/record.h>

static bool copy(tfpb_arena *arena, tfpb_compression compression, tfpb_error *error) {
    const tfpb_record_write_options options = {.compression = compression};
    tfpb_record_reader *reader = tfpb_record_reader_new(arena, tfpb_file_input(stdin), NULL, NULL);
    tfpb_record_writer *writer =
        tfpb_record_writer_new(arena, tfpb_file_output(stdout), &options, NULL);
    ProtobufCBinaryData record = tfpb_record_read(reader, error);
    while (record.data && tfpb_record_write(writer, record.data, record.len, error)) {
        record = tfpb_record_read(reader, error);
    }
    return error->code == TFPB_END && tfpb_record_finish(writer, error);
}

int main(int argc, char **argv) {
    tfpb_compression compression = TFPB_COMPRESSION_NONE;
    if (argc > 1 && strcmp(argv[1], "none") != 0) {
        compression = strcmp(argv[1], "gzip") == 0 ? TFPB_COMPRESSION_GZIP : TFPB_COMPRESSION_ZLIB;
    }
    tfpb_arena *arena = tfpb_arena_new();
    tfpb_error error;
    bool copied = copy(arena, compression, &error);
    if (!copied) {
        fprintf(stderr, "%s\n", error.message);
    }
    tfpb_arena_free(arena);
    return copied && fflush(stdout) == 0 ? 0 : 1;
}
