/* Parsing lists of numbers. The lengths of packed varints follow no pattern that a processor
 * could predict, so long runs are decoded without a branch on them. */
#include "core/array.h"
#include "core/bytes.h"
#include "wire/parser.h"

enum {
    WINDOW = 64
};

static size_t count_varints(const uint8_t *next, const uint8_t *end) {
    size_t count = 0;
    /* Each byte of `sums` counts for its own lane. */
    for (; end - next >= WINDOW; next += WINDOW) {
        uint64_t sums = 0;
        for (int i = 0; i < WINDOW; i += 8) {
            sums += (~tfpb_load_le64(next + i) & TFPB_CONTINUATION_BITS) >> 7;
        }
        count += (size_t)(sums * 0x0101010101010101 >> 56);
    }
    for (; next < end; next++) {
        count += *next < 0x80;
    }
    return count;
}

/* One bit for each byte of the window that a varint goes on after. */
TFPB_INLINE uint64_t continuation_mask(const uint8_t *window) {
    uint64_t mask = 0;
#pragma GCC unroll 8
    for (int i = 0; i < WINDOW; i += 8) {
        uint64_t bits = tfpb_load_le64(window + i) & TFPB_CONTINUATION_BITS;
        mask |= (bits * 0x0002040810204081 >> 56) << i;
    }
    return mask;
}

/* Where the mask has eight bits in a row. */
TFPB_INLINE uint64_t runs_of_eight(uint64_t mask) {
    mask &= mask >> 1;
    mask &= mask >> 2;
    return mask & mask >> 4;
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

TFPB_INLINE void decode_varints(tfpb_parser *parser, const uint8_t *next, const uint8_t *end,
                                char *slot, ProtobufCType kind) {
    while (end - next >= WINDOW + TFPB_MAX_VARINT_SIZE) {
        uint64_t mask = continuation_mask(next);
        uint64_t long_varints = runs_of_eight(mask);
        if (!long_varints) {
            next = decode_window(next, ~mask, &slot, kind, false);
        } else if (!(long_varints & long_varints >> 2)) {
            next = decode_window(next, ~mask, &slot, kind, true);
        } else {
            break; /* one is over ten bytes, which the loop below reports */
        }
    }
    tfpb_cursor at = {.parser = parser, .next = next, .end = end};
    for (; at.next < end; slot += tfpb_kind_size(kind)) {
        tfpb_store_from_wire(slot, kind, tfpb_parse_varint(&at));
    }
}

static void decode_fixed(const uint8_t *content, size_t size, char *slots, ProtobufCType kind) {
    if (TFPB_IS_LITTLE_ENDIAN) {
        tfpb_copy(slots, content, size);
        return;
    }
    for (size_t i = 0; i < size; i += tfpb_kind_size(kind)) {
        tfpb_store_bits(slots + i, kind, tfpb_load_fixed(content + i, tfpb_kind_size(kind)));
    }
}

/* Each case gets a loop of its own, with the kind as a constant. */
static void decode(tfpb_parser *parser, const uint8_t *content, size_t size, char *slots,
                   ProtobufCType kind) {
    switch (kind) {
    case PROTOBUF_C_TYPE_INT32:
    case PROTOBUF_C_TYPE_UINT32:
    case PROTOBUF_C_TYPE_ENUM:
        decode_varints(parser, content, content + size, slots, PROTOBUF_C_TYPE_UINT32);
        break;
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_UINT64:
        decode_varints(parser, content, content + size, slots, PROTOBUF_C_TYPE_UINT64);
        break;
    case PROTOBUF_C_TYPE_SINT32:
    case PROTOBUF_C_TYPE_SINT64:
    case PROTOBUF_C_TYPE_BOOL:
        decode_varints(parser, content, content + size, slots, kind);
        break;
    default:
        decode_fixed(content, size, slots, kind);
    }
}

const uint8_t *tfpb_step_parse_packed(tfpb_parser *parser, void *message, const tfpb_field *field,
                                      const uint8_t *content, size_t size) {
    if (size == 0) {
        return content;
    }
    const uint8_t *end = content + size;
    bool is_varint = tfpb_wire_type_of(field->kind) == TFPB_WIRE_VARINT;
    size_t width = tfpb_kind_size(field->kind);
    if (is_varint ? end[-1] >= 0x80 : (size & (width - 1)) != 0) {
        return tfpb_parser_fail(parser, content, TFPB_ERROR_MALFORMED,
                                "the packed run ends in the middle of a number");
    }
    size_t count = is_varint ? count_varints(content, end) : size >> __builtin_ctzll(width);
    char *slots = tfpb_list_grow(parser->arena, message, field, count);
    if (!slots) {
        return tfpb_step_fail_parse(parser, content, TFPB_ERROR_MEMORY);
    }
    decode(parser, content, size, slots, field->kind);
    if (parser->failure) {
        return parser->input_end;
    }
    *tfpb_length(message, field) += count;
    return end;
}

const uint8_t *tfpb_step_parse_unpacked(tfpb_parser *parser, void *message, const tfpb_field *field,
                                        const uint8_t *next, const uint8_t *end) {
    uint64_t batch[TFPB_PARSE_BATCH];
    size_t count = 0;
    tfpb_reader reader = {.next = next, .end = end};
    uint32_t tag = tfpb_field_tag(field);
    do {
        tfpb_unknown_field number;
        next = reader.next;
        if (!tfpb_read_value(&reader, tag, 0, &number)) {
            return tfpb_parser_fail(parser, next, reader.failure, reader.reason);
        }
        tfpb_store_from_wire((char *)batch + count++ * tfpb_kind_size(field->kind), field->kind,
                             number.value);
        next = reader.next;
    } while (count < TFPB_PARSE_BATCH && tfpb_read_tag(&reader, &tag) &&
             tag == tfpb_field_tag(field));
    return tfpb_step_keep_batch(parser, message, field, batch, count, next);
}
