/* Reading numbers from bytes that cannot be trusted. After a false, the cursor may be anywhere. */
#ifndef TFPB_TENSORFLOW_MODEL_CURSOR_H
#define TFPB_TENSORFLOW_MODEL_CURSOR_H

#include <tfpb/base.h>

/* What is left to read. */
typedef ProtobufCBinaryData tfpb_cursor;

static inline bool take_bytes(tfpb_cursor *rest, uint64_t size, ProtobufCBinaryData *bytes) {
    if (size > rest->len) {
        return false;
    }
    *bytes = (ProtobufCBinaryData){(size_t)size, rest->data};
    *rest = (tfpb_cursor){rest->len - bytes->len, rest->data + bytes->len};
    return true;
}

static inline bool take_varint(tfpb_cursor *rest, uint64_t *value) {
    *value = 0;
    for (unsigned shift = 0; shift < 64 && rest->len > 0; shift += 7) {
        uint8_t byte = *rest->data++;
        rest->len--;
        *value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}

static inline uint32_t load_little_32(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

#endif
