/* Writing the files of models that TensorFlow would never write. */
#ifndef TESTS_UNIT_TENSORFLOW_MODEL_MODEL_FILES_H
#define TESTS_UNIT_TENSORFLOW_MODEL_MODEL_FILES_H

#include <string.h>
#include <tfpb/tfpb.h>

#include "tensorflow/crc32c.h"

static inline bool write_file(const char *path, ProtobufCBinaryData bytes) {
    remove(path); /* some file systems are slow to write over a file */
    FILE *file = fopen(path, "wb");
    return file && (bytes.len == 0 || fwrite(bytes.data, bytes.len, 1, file) == 1) &&
           fclose(file) == 0;
}

static inline void put_bytes(ProtobufCBinaryData *out, const void *data, size_t size) {
    memcpy(out->data + out->len, data, size);
    out->len += size;
}

static inline void put_varint(ProtobufCBinaryData *out, size_t number) {
    for (; number > 127; number >>= 7) {
        out->data[out->len++] = (uint8_t)(number | 128);
    }
    out->data[out->len++] = (uint8_t)number;
}

static inline uint32_t masked_checksum(const uint8_t *data, size_t size) {
    static tfpb_crc32c crc;
    if (!crc.tables[0][1]) {
        tfpb_crc32c_init_portable(&crc);
    }
    return tfpb_crc32c_mask(tfpb_crc32c_of(&crc, data, size));
}

/* Appends the checksum of all from `start` on. */
static inline void put_checksum(ProtobufCBinaryData *out, size_t start) {
    uint32_t sum = masked_checksum(out->data + start, out->len - start);
    put_bytes(out, (uint8_t[]){sum, sum >> 8, sum >> 16, sum >> 24}, 4);
}

static inline void put_row(ProtobufCBinaryData *out, size_t shared, ProtobufCBinaryData key,
                           ProtobufCBinaryData value) {
    put_varint(out, shared);
    put_varint(out, key.len);
    put_varint(out, value.len);
    put_bytes(out, key.data, key.len);
    put_bytes(out, value.data, value.len);
}

static inline void put_no_restarts(ProtobufCBinaryData *out) {
    put_bytes(out, (uint8_t[4]){0}, 4);
}

/* Ends the block that began at `start`, and appends where it is to `handle`. */
static inline void end_block(ProtobufCBinaryData *out, size_t start, uint8_t compression,
                             ProtobufCBinaryData *handle) {
    put_varint(handle, start);
    put_varint(handle, out->len - start);
    put_bytes(out, &compression, 1);
    put_checksum(out, start);
}

/* An index around one block, with all checksums right. */
static inline ProtobufCBinaryData index_around(tfpb_arena *home, ProtobufCBinaryData block,
                                               uint8_t compression) {
    ProtobufCBinaryData out = {0, tfpb_arena_alloc(home, block.len + 128)};
    ProtobufCBinaryData handle = {0, (uint8_t[20]){0}};
    ProtobufCBinaryData footer = {0, (uint8_t[40]){0}};
    put_bytes(&out, block.data, block.len);
    end_block(&out, 0, compression, &handle);
    for (int is_index = 0; is_index < 2; is_index++) {
        size_t start = out.len;
        if (is_index) {
            put_row(&out, 0, (ProtobufCBinaryData){1, (uint8_t *)"\xff"}, handle);
        }
        put_no_restarts(&out);
        end_block(&out, start, 0, &footer);
    }
    put_bytes(&out, footer.data, 40);
    put_bytes(&out, "\x57\xfb\x80\x8b\x24\x75\x47\xdb", 8);
    return out;
}

#endif
