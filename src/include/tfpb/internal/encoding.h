/* How numbers and tags are laid out on the wire. */
#ifndef TFPB_INTERNAL_ENCODING_H
#define TFPB_INTERNAL_ENCODING_H

#include <tfpb/internal/storage.h>

enum {
    TFPB_MAX_VARINT_SIZE = 10,
    TFPB_MAX_TAG_SIZE = 5,
    TFPB_MAX_FIELD_NUMBER = (1 << 29) - 1,
};

#define TFPB_CONTINUATION_BITS UINT64_C(0x8080808080808080)
#define TFPB_IS_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

TFPB_INLINE uint64_t tfpb_load_le64(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return TFPB_IS_LITTLE_ENDIAN ? word : __builtin_bswap64(word);
}

TFPB_INLINE uint32_t tfpb_load_le32(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return TFPB_IS_LITTLE_ENDIAN ? word : __builtin_bswap32(word);
}

TFPB_INLINE void tfpb_store_le64(uint8_t *bytes, uint64_t word) {
    word = TFPB_IS_LITTLE_ENDIAN ? word : __builtin_bswap64(word);
    memcpy(bytes, &word, sizeof word);
}

TFPB_INLINE tfpb_wire_type tfpb_wire_type_of(ProtobufCType kind) {
    return (tfpb_wire_type)tfpb_kind_of(kind)->wire_type;
}

TFPB_INLINE uint32_t tfpb_tag(uint32_t number, tfpb_wire_type wire_type) {
    return number << 3 | (uint32_t)wire_type;
}

/* The tag of one value of a field, outside a packed run. */
TFPB_INLINE uint32_t tfpb_field_tag(const tfpb_field *field) {
    return tfpb_tag(field->number, tfpb_wire_type_of(field->kind));
}

TFPB_INLINE uint64_t tfpb_load_fixed(const uint8_t *bytes, size_t size) {
    return size == sizeof(uint64_t) ? tfpb_load_le64(bytes) : tfpb_load_le32(bytes);
}

/* The number on the wire that stands for the value in a slot. */
TFPB_INLINE uint64_t tfpb_load_for_wire(const void *slot, ProtobufCType kind) {
    uint64_t bits = tfpb_load_bits(slot, kind);
    if (kind == PROTOBUF_C_TYPE_INT32 || kind == PROTOBUF_C_TYPE_ENUM) {
        return (uint64_t)(int64_t)(int32_t)bits;
    }
    if (kind == PROTOBUF_C_TYPE_SINT32) {
        return (uint32_t)((bits << 1) ^ (0 - (bits >> 31)));
    }
    return kind == PROTOBUF_C_TYPE_SINT64 ? (bits << 1) ^ (0 - (bits >> 63)) : bits;
}

TFPB_INLINE void tfpb_store_from_wire(void *slot, ProtobufCType kind, uint64_t number) {
    if (kind == PROTOBUF_C_TYPE_SINT32 || kind == PROTOBUF_C_TYPE_SINT64) {
        number = kind == PROTOBUF_C_TYPE_SINT32 ? (uint32_t)number : number;
        number = (number >> 1) ^ (0 - (number & 1));
    }
    tfpb_store_bits(slot, kind, number);
}

/* Seven bits to a byte; 9/64 is close enough to 1/7 up to 64 bits. */
TFPB_INLINE size_t tfpb_varint_size(uint64_t value) {
    return ((size_t)(63 ^ __builtin_clzll(value | 1)) * 9 + 73) / 64;
}

#endif
