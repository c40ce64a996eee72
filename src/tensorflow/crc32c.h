/* CRC-32C, the Castagnoli checksum of RFC 3720. */
#ifndef TFPB_TENSORFLOW_CRC32C_H
#define TFPB_TENSORFLOW_CRC32C_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Each stream has its own, since the library keeps no global state. */
typedef struct tfpb_crc32c {
    bool uses_instruction;
    uint32_t tables[8][256]; /* each way of computing fills them as it needs */
} tfpb_crc32c;

/* The first chooses the CPU's instruction where there is one. */
void tfpb_crc32c_init(tfpb_crc32c *crc);
void tfpb_crc32c_init_portable(tfpb_crc32c *crc);

/* The checksum of the data that gave `before`, followed by this. */
uint32_t tfpb_crc32c_extend(const tfpb_crc32c *crc, uint32_t before, const uint8_t *data,
                            size_t size);

static inline uint32_t tfpb_crc32c_of(const tfpb_crc32c *crc, const uint8_t *data, size_t size) {
    return tfpb_crc32c_extend(crc, 0, data, size);
}

/* As TensorFlow's files hold it, so that data that holds checksums has a good one too. */
static inline uint32_t tfpb_crc32c_mask(uint32_t checksum) {
    return ((checksum >> 15) | (checksum << 17)) + 0xa282ead8U;
}

#endif
