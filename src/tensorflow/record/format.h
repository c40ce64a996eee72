/* A record is its length (8 bytes), the length's checksum (4), its data and the data's checksum
 * (4), all little-endian. Compression wraps the whole stream of records. */
#ifndef TFPB_TENSORFLOW_RECORD_FORMAT_H
#define TFPB_TENSORFLOW_RECORD_FORMAT_H

#include "tensorflow/crc32c.h"
#include "tensorflow/cursor.h"

enum {
    TFPB_RECORD_LENGTH_SIZE = 8,
    TFPB_RECORD_CHECKSUM_SIZE = 4,
    TFPB_RECORD_HEADER_SIZE = TFPB_RECORD_LENGTH_SIZE + TFPB_RECORD_CHECKSUM_SIZE,
    TFPB_RECORD_FRAME_SIZE = TFPB_RECORD_HEADER_SIZE + TFPB_RECORD_CHECKSUM_SIZE,
};

static inline void store_le32(uint8_t *data, uint32_t value) {
    value = IS_LITTLE_ENDIAN ? value : __builtin_bswap32(value);
    memcpy(data, &value, sizeof value);
}

static inline uint32_t tfpb_record_checksum(const tfpb_crc32c *crc, const void *data, size_t size) {
    return tfpb_crc32c_mask(tfpb_crc32c_of(crc, data, size));
}

/* Whether the checksum that follows the data is the data's. */
static inline bool tfpb_record_verify(const tfpb_crc32c *crc, const uint8_t *data, size_t size) {
    return load_le32(data + size) == tfpb_record_checksum(crc, data, size);
}

#endif
