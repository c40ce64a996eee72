/* Just enough of the wire format to walk an Example without building it. */
#ifndef TFPB_TENSORFLOW_RECORD_SPAN_H
#define TFPB_TENSORFLOW_RECORD_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef struct span {
    const uint8_t *at;
    const uint8_t *end;
} span;

enum {
    WIRE_VARINT = 0,
    WIRE_FIXED64 = 1,
    WIRE_DELIMITED = 2,
    WIRE_FIXED32 = 5,
};

#define TAG(number, wire_type) ((number) << 3 | (wire_type))
#define DELIMITED(number) TAG(number, WIRE_DELIMITED)

static inline size_t size_of(span bytes) {
    return (size_t)(bytes.end - bytes.at);
}

static inline bool is_empty(span bytes) {
    return bytes.at == bytes.end;
}

static inline bool take_varint(span *from, uint64_t *value) {
    *value = 0;
    for (int shift = 0; shift < 64 && !is_empty(*from); shift += 7) {
        uint8_t byte = *from->at++;
        *value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return true;
        }
    }
    return false;
}

static inline bool take_bytes(span *from, uint64_t size, span *taken) {
    if (size > size_of(*from)) {
        return false;
    }
    *taken = (span){from->at, from->at + size};
    from->at += size;
    return true;
}

/* Takes the next field if it is delimited, has this tag and is whole. Otherwise takes nothing. */
ALWAYS_INLINE bool take_expected(span *from, uint8_t tag, span *content) {
    if (size_of(*from) < 2 || from->at[0] != tag) {
        return false;
    }
    uint64_t size = from->at[1];
    span rest = {from->at + 2, from->end};
    if (size >= 0x80) {
        rest.at--;
        if (!take_varint(&rest, &size)) {
            return false;
        }
    }
    if (!take_bytes(&rest, size, content)) {
        return false;
    }
    *from = rest;
    return true;
}

typedef struct wire_field {
    uint32_t tag; /* 0 for one that is malformed */
    span content; /* of a number, its bytes */
    const uint8_t *next;
} wire_field;

/* The first field, of any kind but a group, which TensorFlow refuses too. */
__attribute__((noinline, unused)) static wire_field first_field(span from) {
    wire_field field = {0};
    uint64_t tag = 0;
    uint64_t size = 0;
    bool is_sound = take_varint(&from, &tag) && tag >= TAG(1, 0) && tag <= UINT32_MAX;
    span number = from;
    switch (tag & 7) {
    case WIRE_VARINT:
        is_sound = is_sound && take_varint(&number, &size);
        size = (size_t)(number.at - from.at);
        break;
    case WIRE_DELIMITED:
        is_sound = is_sound && take_varint(&from, &size);
        break;
    case WIRE_FIXED32:
        size = 4;
        break;
    case WIRE_FIXED64:
        size = 8;
        break;
    default:
        is_sound = false;
    }
    if (is_sound && take_bytes(&from, size, &field.content)) {
        field.tag = (uint32_t)tag;
    }
    field.next = from.at;
    return field;
}

/* Takes the next field, quickly if it is delimited and has the `likely` tag. Gives its tag, or 0 if
 * it is malformed. */
ALWAYS_INLINE uint32_t take_field(span *from, uint8_t likely, span *content) {
    if (take_expected(from, likely, content)) {
        return likely;
    }
    wire_field field = first_field(*from);
    *content = field.content;
    from->at = field.next;
    return field.tag;
}

#endif
