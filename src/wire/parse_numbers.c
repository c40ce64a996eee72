/* Parsing lists of numbers. */
#include "core/array.h"
#include "wire/parser.h"
#include "wire/varints.h"
#include <tfpb/internal/bytes.h>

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
    const tfpb_varint_codec *codec = tfpb_varint_codec_for(field->kind, size);
    size_t count = is_varint ? codec->count(content, end) : size >> __builtin_ctzll(width);
    char *slots = tfpb_list_grow(parser->walk.arena, message, field, count);
    if (!slots) {
        return tfpb_step_fail_parse(parser, content, TFPB_ERROR_MEMORY);
    }
    if (!is_varint) {
        tfpb_copy(slots, content, size);
        tfpb_swap_fixed(slots, size, field->kind);
    } else if (!codec->decode(content, end, slots, field->kind)) {
        return tfpb_parser_fail(parser, content, TFPB_ERROR_MALFORMED, TFPB_OVERLONG_REASON);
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
