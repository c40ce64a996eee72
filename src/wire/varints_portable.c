/* Packed varints, eight bytes at a time in ordinary registers. */
#include "core/encoded.h"
#include "wire/varints.h"

enum {
    WINDOW = 64,
    GROUP = 16,
};

static size_t count(const uint8_t *next, const uint8_t *end) {
    size_t total = 0;
    for (; end - next >= WINDOW; next += WINDOW) {
        uint64_t sums = 0; /* one in each byte */
#pragma GCC unroll 8
        for (int i = 0; i < WINDOW; i += 8) {
            sums += (~tfpb_load_le64(next + i) & TFPB_CONTINUATION_BITS) >> 7;
        }
        total += (size_t)(sums * 0x0101010101010101 >> 56);
    }
    for (; next < end; next++) {
        total += *next < 0x80;
    }
    return total;
}

/* One bit for each byte of the window that a varint goes on after. */
TFPB_INLINE uint64_t continuations_in(const uint8_t *window) {
    uint64_t mask = 0;
#pragma GCC unroll 8
    for (int i = 0; i < WINDOW; i += 8) {
        uint64_t bits = tfpb_load_le64(window + i) & TFPB_CONTINUATION_BITS;
        mask |= (bits * 0x0002040810204081 >> 56) << i;
    }
    return mask;
}

/* Decodes the varints that end in one window, of which there is at least one. */
TFPB_INLINE const uint8_t *decode_window(const uint8_t *window, uint64_t stops, char **slot,
                                         ProtobufCType kind, bool has_long_varints) {
    static const uint64_t bytes_up_to[TFPB_MAX_VARINT_SIZE] = {
        0xff,           0xffff,           0xffffff,   0xffffffff, 0xffffffffff,
        0xffffffffffff, 0xffffffffffffff, UINT64_MAX, UINT64_MAX, UINT64_MAX,
    };
    size_t start = 0;
    do {
        size_t last = (size_t)__builtin_ctzll(stops);
        uint64_t word = tfpb_load_le64(window + start) & bytes_up_to[last - start];
        uint64_t value = tfpb_gather_septets(word);
        if (has_long_varints) {
            value |= tfpb_top_septets(window + start) & (0 - (word >> 63));
        }
        tfpb_store_from_wire(*slot, kind, value);
        *slot += tfpb_kind_size(kind);
        start = last + 1;
        stops &= stops - 1;
    } while (stops);
    return window + start;
}

TFPB_INLINE bool decode_as(const uint8_t *next, const uint8_t *end, char *slot,
                           ProtobufCType kind) {
    while (end - next >= WINDOW + TFPB_MAX_VARINT_SIZE) {
        uint64_t mask = continuations_in(next);
        if (!tfpb_runs_of_eight(mask)) {
            next = decode_window(next, ~mask, &slot, kind, false);
        } else if (!tfpb_has_overlong_varint(mask)) {
            next = decode_window(next, ~mask, &slot, kind, true);
        } else {
            return false;
        }
    }
    for (; next < end; slot += tfpb_kind_size(kind)) {
        uint64_t value = *next & 0x7f;
        for (unsigned shift = 7; *next++ >= 0x80; shift += 7) {
            if (shift > 63) {
                return false;
            }
            value |= (uint64_t)(*next & 0x7f) << shift;
        }
        tfpb_store_from_wire(slot, kind, value);
    }
    return true;
}

/* Here and in `encode`, each common kind gets a loop of its own, with the kind as a constant. */
static bool decode(const uint8_t *next, const uint8_t *end, char *slots, ProtobufCType kind) {
    switch (kind) {
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_UINT32:
    case PROTOBUF_C_TYPE_ENUM:
        return decode_as(next, end, slots, PROTOBUF_C_TYPE_UINT32);
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_UINT64:
        return decode_as(next, end, slots, PROTOBUF_C_TYPE_UINT64);
    default:
        return decode_as(next, end, slots, kind);
    }
}

/* One look at the whole group picks the cheapest way that serves all of it. */
TFPB_INLINE uint8_t *put_group(uint8_t *front, const char *values, ProtobufCType kind) {
    size_t width = tfpb_kind_size(kind);
    uint64_t all_bits = 0;
    for (size_t i = 0; i < GROUP; i++) {
        all_bits |= tfpb_load_for_wire(values + i * width, kind);
    }
    if (all_bits < 0x80) {
        for (size_t i = GROUP; i-- > 0;) {
            *--front = (uint8_t)tfpb_load_for_wire(values + i * width, kind);
        }
    } else if (all_bits >> 56 == 0) {
        for (size_t i = GROUP; i-- > 0;) {
            front = tfpb_put_short_varint(front, tfpb_load_for_wire(values + i * width, kind));
        }
    } else {
        for (size_t i = GROUP; i-- > 0;) {
            front = tfpb_put_any_varint(front, tfpb_load_for_wire(values + i * width, kind));
        }
    }
    return front;
}

TFPB_INLINE uint8_t *encode_as(const uint8_t *begin, uint8_t *front, const char *values,
                               size_t length, ProtobufCType kind) {
    while (length >= GROUP && (front - begin) / TFPB_MAX_VARINT_SIZE >= GROUP) {
        length -= GROUP;
        front = put_group(front, values + length * tfpb_kind_size(kind), kind);
    }
    while (length > 0) {
        uint64_t value = tfpb_load_for_wire(values + --length * tfpb_kind_size(kind), kind);
        size_t size = tfpb_varint_size(value);
        if (size > (size_t)(front - begin)) {
            return NULL;
        }
        front -= size;
        tfpb_encode_varint(front, value);
    }
    return front;
}

static uint8_t *encode(const uint8_t *begin, uint8_t *front, const char *values, size_t length,
                       ProtobufCType kind) {
    switch (kind) {
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_ENUM:
        return encode_as(begin, front, values, length, PROTOBUF_C_TYPE_INT32);
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_UINT64:
        return encode_as(begin, front, values, length, PROTOBUF_C_TYPE_UINT64);
    case PROTOBUF_C_TYPE_BOOL:
        return encode_as(begin, front, values, length, PROTOBUF_C_TYPE_BOOL);
    default:
        return encode_as(begin, front, values, length, kind);
    }
}

const tfpb_varint_codec tfpb_portable_varints = {count, decode, encode};
