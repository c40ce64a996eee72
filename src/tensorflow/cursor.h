/* Reading numbers and protobuf fields from bytes that cannot be trusted, where building messages
 * would be too slow or the format is not protobuf's. */
#ifndef TFPB_TENSORFLOW_CURSOR_H
#define TFPB_TENSORFLOW_CURSOR_H

#include <string.h>
#include <tfpb/unknown.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#define IS_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
#define TOP_BITS UINT64_C(0x8080808080808080)

#define TAG(number, wire_type) ((number) << 3 | TFPB_WIRE_##wire_type)

static inline uint32_t load_le32(const uint8_t *data) {
    uint32_t value;
    memcpy(&value, data, sizeof value);
    return IS_LITTLE_ENDIAN ? value : __builtin_bswap32(value);
}

static inline uint64_t load_le64(const uint8_t *data) {
    uint64_t value;
    memcpy(&value, data, sizeof value);
    return IS_LITTLE_ENDIAN ? value : __builtin_bswap64(value);
}

/* The value of a varint's bytes: closes the gaps between their groups of seven bits. */
ALWAYS_INLINE uint64_t join_groups(uint64_t word) {
    word = (word & 0x007f007f007f007fU) | (word & 0x7f007f007f007f00U) >> 1;
    word = (word & 0x00003fff00003fffU) | (word & 0x3fff00003fff0000U) >> 2;
    return (word & 0x000000000fffffffU) | (word & 0x0fffffff00000000U) >> 4;
}

/* What is left to read. After a `take_` function has failed, it may be anywhere. */
typedef struct tfpb_unread {
    const uint8_t *at;
    const uint8_t *end;
} tfpb_unread;

static inline size_t size_left(tfpb_unread bytes) {
    return (size_t)(bytes.end - bytes.at);
}

static inline bool is_empty(tfpb_unread bytes) {
    return bytes.at == bytes.end;
}

static inline tfpb_unread cursor_of(ProtobufCBinaryData bytes) {
    return (tfpb_unread){bytes.data, bytes.data + bytes.len};
}

static inline ProtobufCBinaryData bytes_left(tfpb_unread bytes) {
    return (ProtobufCBinaryData){size_left(bytes), (uint8_t *)bytes.at};
}

ALWAYS_INLINE bool take_bytes(tfpb_unread *from, uint64_t size, tfpb_unread *taken) {
    if (size > size_left(*from)) {
        return false;
    }
    *taken = (tfpb_unread){from->at, from->at + size};
    from->at += size;
    return true;
}

ALWAYS_INLINE bool take_varint(tfpb_unread *from, uint64_t *value) {
    if (!is_empty(*from) && *from->at < 0x80) {
        *value = *from->at++;
        return true;
    }
    /* Up to eight bytes need no branch for each. */
    uint64_t stops = size_left(*from) >= 8 ? ~load_le64(from->at) & TOP_BITS : 0;
    if (stops) {
        *value = join_groups(load_le64(from->at) & (stops ^ (stops - 1)));
        from->at += (__builtin_ctzll(stops) + 1) / 8;
        return true;
    }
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

/* These two are the quick way through fields that are in their usual order. Each takes the next
 * field if that has this one-byte tag and is whole, and otherwise takes nothing. */

ALWAYS_INLINE bool try_number(tfpb_unread *from, uint8_t tag, uint64_t *number) {
    if (is_empty(*from) || *from->at != tag) {
        return false;
    }
    tfpb_unread rest = {from->at + 1, from->end};
    bool is_whole = take_varint(&rest, number);
    from->at = is_whole ? rest.at : from->at;
    return is_whole;
}

ALWAYS_INLINE bool try_delimited(tfpb_unread *from, uint8_t tag, tfpb_unread *content) {
    if (size_left(*from) < 2 || from->at[0] != tag) {
        return false;
    }
    uint64_t size = from->at[1];
    tfpb_unread rest = {from->at + 2, from->end};
    if (__builtin_expect(size >= 0x80, false)) {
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

typedef struct tfpb_encoded {
    uint32_t tag;        /* 0 for a field that is malformed, or is a group */
    uint64_t number;     /* of a varint */
    tfpb_unread content; /* of a number, its bytes; the next field starts where it ends */
} tfpb_encoded;

ALWAYS_INLINE tfpb_encoded first_field(tfpb_unread from) {
    tfpb_encoded field = {.content = {from.end, from.end}};
    uint64_t tag = 0;
    bool is_sound = take_varint(&from, &tag) && tag >= TAG(1, VARINT) && tag <= UINT32_MAX;
    uint64_t type = tag & 7;
    uint64_t size = type == TFPB_WIRE_FIXED64 ? 8 : 4;
    if (type == TFPB_WIRE_VARINT) {
        field.content.at = from.at;
        is_sound = is_sound && take_varint(&from, &field.number);
        field.content.end = is_sound ? from.at : from.end;
    } else {
        is_sound =
            is_sound &&
            (type == TFPB_WIRE_BYTES ? take_varint(&from, &size)
                                     : type == TFPB_WIRE_FIXED64 || type == TFPB_WIRE_FIXED32) &&
            take_bytes(&from, size, &field.content);
    }
    field.tag = is_sound ? (uint32_t)tag : 0;
    return field;
}

/* A call, and by value, so that the loops that seldom need it keep their cursors in registers. */
__attribute__((noinline, unused)) static tfpb_encoded unusual_field(tfpb_unread from) {
    return first_field(from);
}

/* Takes the next field, quickly if it is delimited and has the `likely` tag. Gives its tag, or 0 if
 * it is malformed. */
ALWAYS_INLINE uint32_t take_field(tfpb_unread *from, uint8_t likely, tfpb_unread *content) {
    if (try_delimited(from, likely, content)) {
        return likely;
    }
    tfpb_encoded field = unusual_field(*from);
    *content = field.content;
    from->at = field.content.end;
    return field.tag;
}

#endif
