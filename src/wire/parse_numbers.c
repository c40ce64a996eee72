/* Parsing lists of numbers. */
#include "core/array.h"
#include "wire/parser.h"
#include "wire/varints.h"

static size_t count_varints(const uint8_t *next, const uint8_t *end) {
    enum {
        STRETCH = 15 * TFPB_CHUNK /* few enough for one byte to count them */
    };
    size_t count = 0;
    for (; end - next >= STRETCH; next += STRETCH) {
        tfpb_chunk sums = {0};
#pragma GCC unroll 15
        for (size_t at = 0; at < STRETCH; at += TFPB_CHUNK) {
            tfpb_chunk chunk;
            sums -= (tfpb_chunk)(*(tfpb_chunk *)memcpy(&chunk, next + at, sizeof chunk) >= 0);
        }
        tfpb_chunk_halves halves = (tfpb_chunk_halves)sums;
        count += (size_t)((halves[0] + halves[1]) * 0x0101010101010101 >> 56);
    }
    for (; next < end; next++) {
        count += *next < 0x80;
    }
    return count;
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
    /* With room for a value to each byte, varints need not be counted first. */
    tfpb_arena *arena = parser->walk.arena;
    bool is_in_place =
        is_varint && !tfpb_array(message, field) && size <= tfpb_room(arena) / sizeof(uint64_t);
    char *slots = arena->space.next;
    if (!is_in_place) {
        size_t count = is_varint ? count_varints(content, end) : size >> __builtin_ctzll(width);
        slots = tfpb_array_grow(arena, tfpb_slot(message, field), width,
                                *tfpb_length(message, field), count);
    }
    if (!slots) {
        return tfpb_step_fail_parse(parser, content, TFPB_ERROR_MEMORY);
    }
    char *filled = slots + size;
    if (!is_varint) {
        tfpb_copy(slots, content, size);
        tfpb_swap_fixed(slots, size, field->kind);
    } else if (!(filled =
                     TFPB_FASTEST(tfpb_decode, field->kind)(content, end, slots, field->kind))) {
        return tfpb_parser_fail(parser, content, TFPB_ERROR_MALFORMED, TFPB_OVERLONG_REASON);
    } else if (is_in_place) {
        tfpb_store_pointer(tfpb_slot(message, field), tfpb_bump(arena, (size_t)(filled - slots)));
    }
    *tfpb_length(message, field) += (size_t)(filled - slots) >> __builtin_ctzll(width);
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
