/* The fields of a serialized message, one by one. It knows no groups. */
#ifndef TFPB_TENSORFLOW_PROFILE_READ_WIRE_H
#define TFPB_TENSORFLOW_PROFILE_READ_WIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct tfpb_wire {
    const uint8_t *next;
    const uint8_t *end;
    const uint8_t *limit; /* of the whole input, up to which a load may look ahead */
} tfpb_wire;

#define TFPB_VARINT_TAG(number) ((number) << 3)
#define TFPB_FIXED64_TAG(number) ((number) << 3 | 1)
#define TFPB_LENGTH_TAG(number) ((number) << 3 | 2)

typedef struct tfpb_wire_field {
    uint64_t tag;
    uint64_t number; /* of a varint */
    tfpb_wire bytes; /* of any other */
} tfpb_wire_field;

#define TFPB_HOT static inline __attribute__((always_inline))

/* One of up to eight bytes, without a branch for each. False, and nothing is read, for any other.
 */
TFPB_HOT bool tfpb_wire_short_varint(tfpb_wire *wire, uint64_t *number) {
    uint64_t word;
    memcpy(&word, wire->next, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    uint64_t stops = ~word & UINT64_C(0x8080808080808080);
    int size = stops ? (__builtin_ctzll(stops) + 1) / 8 : 0;
    if (size == 0 || size > wire->end - wire->next) {
        return false;
    }
    word &= stops ^ (stops - 1);
    word = (word & UINT64_C(0x007f007f007f007f)) | (word & UINT64_C(0x7f007f007f007f00)) >> 1;
    word = (word & UINT64_C(0x00003fff00003fff)) | (word & UINT64_C(0x3fff00003fff0000)) >> 2;
    *number = (word & UINT64_C(0x0fffffff)) | (word & UINT64_C(0x0fffffff00000000)) >> 4;
    wire->next += size;
    return true;
}

TFPB_HOT bool tfpb_wire_varint(tfpb_wire *wire, uint64_t *number) {
    if (wire->next < wire->end && *wire->next < 0x80) {
        *number = *wire->next++;
        return true;
    }
    if (wire->limit - wire->next >= 8 && tfpb_wire_short_varint(wire, number)) {
        return true;
    }
    *number = 0;
    for (unsigned shift = 0; shift < 64 && wire->next < wire->end; shift += 7) {
        uint8_t byte = *wire->next++;
        *number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}

/* Reads a field with this one-byte tag and a varint, if that comes next: the quick way through a
 * message whose fields are in their usual order. */
TFPB_HOT bool tfpb_wire_take(tfpb_wire *wire, uint8_t tag, uint64_t *number) {
    if (wire->next == wire->end || *wire->next != tag) {
        return false;
    }
    tfpb_wire rest = {wire->next + 1, wire->end, wire->limit};
    if (!tfpb_wire_varint(&rest, number)) {
        return false;
    }
    *wire = rest;
    return true;
}

/* False at the end and, setting `is_irregular`, at what is malformed or a group. */
TFPB_HOT bool tfpb_wire_next(tfpb_wire *wire, tfpb_wire_field *field, bool *is_irregular) {
    if (wire->next == wire->end) {
        return false;
    }
    bool ok = tfpb_wire_varint(wire, &field->tag) && field->tag >= 8 && field->tag <= UINT32_MAX;
    uint64_t type = field->tag & 7;
    uint64_t size = type == 1 ? 8 : 4;
    if (ok && type == 0 && tfpb_wire_varint(wire, &field->number)) {
        return true;
    }
    ok = ok && (type == 2 ? tfpb_wire_varint(wire, &size) : type == 1 || type == 5);
    if (!ok || size > (size_t)(wire->end - wire->next)) {
        *is_irregular = true;
        return false;
    }
    field->bytes = (tfpb_wire){wire->next, wire->next + size, wire->limit};
    wire->next += size;
    return true;
}

/* As tfpb_wire_take, for a field with a length below 128. */
TFPB_HOT bool tfpb_wire_take_bytes(tfpb_wire *wire, uint8_t tag, tfpb_wire *bytes) {
    const uint8_t *start = wire->next;
    if (wire->end - start < 2 || start[0] != tag || start[1] >= 0x80 ||
        start[1] > wire->end - start - 2) {
        return false;
    }
    wire->next += 2 + start[1];
    *bytes = (tfpb_wire){start + 2, wire->next, wire->limit};
    return true;
}

/* Passes over other fields to the next with this tag and a length. */
TFPB_HOT bool tfpb_wire_find(tfpb_wire *wire, uint8_t tag, tfpb_wire *bytes, bool *is_irregular) {
    if (tfpb_wire_take_bytes(wire, tag, bytes)) {
        return true;
    }
    for (tfpb_wire_field field = {0}; tfpb_wire_next(wire, &field, is_irregular);) {
        if (field.tag == tag) {
            *bytes = field.bytes;
            return true;
        }
    }
    return false;
}

#endif
