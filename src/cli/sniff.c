#include "cli/sniff.h"

#include <ctype.h>
#include <string.h>
#include <tfpb/record.h>

enum {
    SAMPLE_SIZE = 256
};

static bool has_at(ProtobufCBinaryData bytes, size_t offset, const char *mark) {
    size_t length = strlen(mark);
    return bytes.len >= offset + length && memcmp(bytes.data + offset, mark, length) == 0;
}

/* A length with a good checksum leaves no doubt, and the reader sees through compression. */
static bool starts_with_record(tfpb_arena *arena, ProtobufCBinaryData bytes) {
    FILE *file = fmemopen(bytes.data, bytes.len, "rb");
    if (!file) {
        return false;
    }
    tfpb_record_read_options header_only = {.max_record_size = 1};
    tfpb_record_reader *reader =
        tfpb_record_reader_new(arena, tfpb_file_input(file), &header_only, NULL);
    tfpb_error error;
    bool has_record = tfpb_record_read(reader, &error).data || error.code == TFPB_ERROR_SIZE;
    fclose(file);
    return has_record;
}

const char *sniff_container(tfpb_arena *arena, ProtobufCBinaryData bytes) {
    static const struct {
        size_t offset;
        const char *mark;
        const char *description;
    } containers[] = {
        {0, "\x1f\x8b\x08", "a gzip file; decompress it first, as with gzip -dc"},
        {0, "PK\x03\x04", "a zip archive, such as a .keras model, and not a protobuf message"},
        {0, "\x89HDF", "an HDF5 file, such as a .h5 model, and not a protobuf message"},
        {4, "TFL3", "a TensorFlow Lite model, which is a FlatBuffer and not a protobuf message"},
        {0, "version https://git-lfs", "a Git LFS pointer; git lfs pull fetches the real file"},
        {0, "\xff\xfe", "UTF-16 text; save it as UTF-8"},
        {0, "\xfe\xff", "UTF-16 text; save it as UTF-8"},
    };
    if (starts_with_record(arena, bytes)) {
        return "a TFRecord file, not one message; read it with tfpb records";
    }
    for (size_t i = 0; i < LENGTH_OF(containers); i++) {
        if (has_at(bytes, containers[i].offset, containers[i].mark)) {
            return containers[i].description;
        }
    }
    return NULL;
}

static bool has_control_characters(const uint8_t *next, const uint8_t *end) {
    while (next < end && (*next >= ' ' || isspace(*next))) {
        next++;
    }
    return next < end;
}

/* A name and then a colon or a brace. */
static bool starts_with_field(const uint8_t *next, const uint8_t *end) {
    const uint8_t *name = next;
    while (next < end && (isalnum(*next) || *next == '_' || (next > name && *next == ' '))) {
        next++;
    }
    return next > name && next < end && (*next == ':' || *next == '{');
}

file_format sniff_format(ProtobufCBinaryData bytes, file_format expected) {
    const uint8_t *next = bytes.data + (has_at(bytes, 0, "\xef\xbb\xbf") ? 3 : 0);
    const uint8_t *end = bytes.data + (bytes.len < SAMPLE_SIZE ? bytes.len : SAMPLE_SIZE);
    if (has_control_characters(next, end)) {
        return FORMAT_BINARY;
    }
    while (next < end && isspace(*next)) {
        next++;
    }
    if (next < end && *next == '{') {
        return FORMAT_JSON;
    }
    return next < end && (*next == '#' || starts_with_field(next, end)) ? FORMAT_TEXT : expected;
}
