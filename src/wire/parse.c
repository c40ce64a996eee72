#include <tfpb/wire.h>

#include "core/array.h"
#include "core/bytes.h"
#include "core/checks.h"
#include "core/map.h"
#include "core/unknown.h"
#include "core/utf8.h"
#include "wire/parser.h"
#include "wire/varints.h"

const uint8_t *tfpb_parser_fail(tfpb_parser *parser, const uint8_t *next, tfpb_code failure,
                                const char *reason) {
    if (!parser->failure) {
        parser->failure = failure;
        parser->failed_at = next;
        parser->reason = reason;
    }
    return parser->input_end;
}

const uint8_t *tfpb_step_fail_parse(tfpb_parser *parser, const uint8_t *next, tfpb_code failure) {
    const char *reason = failure == TFPB_ERROR_TRUNCATED ? TFPB_OVERRUN_REASON : NULL;
    return tfpb_parser_fail(parser, next, failure, reason);
}

static __attribute__((noinline)) tfpb_decoded
read_varint_bytewise(tfpb_parser *parser, const uint8_t *next, const uint8_t *end) {
    tfpb_reader reader = {.next = next, .end = end};
    uint64_t value;
    if (!tfpb_read_varint(&reader, &value)) {
        return (tfpb_decoded){tfpb_parser_fail(parser, next, reader.failure, reader.reason), 0};
    }
    return (tfpb_decoded){reader.next, value};
}

/* The length comes from branches, not arithmetic: a field's values tend to be of one length, and a
 * predicted branch lets the processor start on the next field at once. */
tfpb_decoded tfpb_step_read_varint(tfpb_parser *parser, const uint8_t *next, const uint8_t *end) {
    if (TFPB_UNLIKELY(parser->input_end - next < TFPB_MAX_VARINT_SIZE || end - next < 3)) {
        return read_varint_bytewise(parser, next, end);
    }
    uint64_t word = tfpb_load_le64(next);
    if (next[2] < 0x80) {
        return (tfpb_decoded){next + 3,
                              (word & 0x7f) | (word >> 1 & 0x3f80) | (word >> 2 & 0x1fc000)};
    }
    size_t size = 4;
#pragma GCC unroll 7
    for (; size <= TFPB_MAX_VARINT_SIZE; size++) {
        if (next[size - 1] < 0x80) {
            break;
        }
    }
    if (TFPB_UNLIKELY(size > TFPB_MAX_VARINT_SIZE || size > (size_t)(end - next))) {
        return read_varint_bytewise(parser, next, end);
    }
    uint64_t value = size > 8 ? tfpb_gather_septets(word) | tfpb_top_septets(next)
                              : tfpb_gather_septets(word & UINT64_MAX >> (64 - 8 * size));
    return (tfpb_decoded){next + size, value};
}

tfpb_decoded tfpb_step_read_tag(tfpb_parser *parser, const uint8_t *next, const uint8_t *end) {
    tfpb_reader reader = {.next = next - 1, .end = end};
    uint32_t tag;
    if (!tfpb_read_tag(&reader, &tag)) {
        return (tfpb_decoded){tfpb_parser_fail(parser, next, reader.failure, reader.reason), 0};
    }
    return (tfpb_decoded){reader.next, tag};
}

static __attribute__((noinline)) const uint8_t *parse_any_string(tfpb_parser *parser, void *slot,
                                                                 const uint8_t *content,
                                                                 size_t size, bool checks_utf8) {
    char *string;
    tfpb_code failure = tfpb_string_encode(parser->arena, content, size, checks_utf8, &string);
    if (failure) {
        bool holds_stand_in = failure == TFPB_ERROR_UTF8 && !checks_utf8;
        return tfpb_parser_fail(parser, content, failure,
                                holds_stand_in ? "the string holds the bytes C0 80" : NULL);
    }
    tfpb_store_pointer(slot, string);
    return content + size;
}

const uint8_t *tfpb_step_parse_string(tfpb_parser *parser, void *slot, const uint8_t *content,
                                      size_t size, bool checks_utf8) {
    tfpb_arena *arena = parser->arena;
    uint8_t *string = (uint8_t *)tfpb_space(arena)->next;
    if (TFPB_UNLIKELY(size >= tfpb_room(arena) || !tfpb_copy_ascii(string, content, size))) {
        return parse_any_string(parser, slot, content, size, checks_utf8);
    }
    string[size] = '\0';
    tfpb_store_pointer(slot, tfpb_bump(arena, size + 1));
    return content + size;
}

const uint8_t *tfpb_step_parse_bytes(tfpb_parser *parser, void *slot, const uint8_t *content,
                                     size_t size) {
    uint8_t *data = parser->alias_bytes ? (uint8_t *)content : tfpb_allocate(parser->arena, size);
    if (TFPB_UNLIKELY(!data)) {
        return tfpb_step_fail_parse(parser, content, TFPB_ERROR_MEMORY);
    }
    *(ProtobufCBinaryData *)slot = (ProtobufCBinaryData){size, data};
    if (data != content) {
        tfpb_copy(data, content, size);
    }
    return content + size;
}

const uint8_t *tfpb_step_parse_unknown(tfpb_parser *parser, void *message, uint32_t tag,
                                       const uint8_t *next, const uint8_t *end, int depth) {
    tfpb_reader reader = {.next = next, .end = end};
    tfpb_unknown_field field;
    if (!tfpb_read_value(&reader, tag, depth, &field)) {
        return tfpb_parser_fail(parser, next, reader.failure, reader.reason);
    }
    if (!tfpb_unknown_append(parser->arena, message, &field)) {
        return tfpb_step_fail_parse(parser, next, TFPB_ERROR_MEMORY);
    }
    return reader.next;
}

const uint8_t *tfpb_step_keep_batch(tfpb_parser *parser, void *message, const tfpb_field *field,
                                    const void *batch, size_t count, const uint8_t *next) {
    bool is_kept =
        !parser->failure &&
        (field->form == TFPB_MAP ? tfpb_map_adopt(parser->arena, message, field, batch, count)
                                 : tfpb_list_adopt(parser->arena, message, field, batch, count));
    return is_kept ? next : tfpb_step_fail_parse(parser, next, TFPB_ERROR_MEMORY);
}

const uint8_t *tfpb_step_complete_entry(tfpb_parser *parser, const tfpb_type *type, void *entry,
                                        const uint8_t *next) {
    bool is_complete = tfpb_map_complete_entry(parser->arena, type, entry);
    return is_complete ? next : tfpb_step_fail_parse(parser, next, TFPB_ERROR_MEMORY);
}

/* Makes the message if it is NULL. */
TFPB_INLINE void *parse_into(tfpb_arena *arena, const tfpb_type *type, void *message,
                             const uint8_t *data, size_t size, const tfpb_parse_options *options,
                             tfpb_error *error) {
    if (!tfpb_check_input(arena, type, data, size, error)) {
        return NULL;
    }
    data = data ? data : (const uint8_t *)"";
    tfpb_parser parser = {
        .arena = arena, .input_end = data + size, .alias_bytes = options && options->alias_bytes};
    int depth = tfpb_depth_limit(options ? options->max_depth : 0);
    type->steps.parse(&parser, &message, data, data + size, depth);
    if (TFPB_UNLIKELY(parser.failure)) {
        tfpb_parser_explain(&parser, type, data, depth, error);
        return NULL;
    }
    tfpb_error_clear(error);
    return message;
}

void *tfpb_parse(tfpb_arena *arena, const tfpb_type *type, const void *data, size_t size,
                 const tfpb_parse_options *options, tfpb_error *error) {
    return parse_into(arena, type, NULL, data, size, options, error);
}

bool tfpb_merge_from_bytes(tfpb_arena *arena, const tfpb_type *type, void *message,
                           const void *data, size_t size, const tfpb_parse_options *options,
                           tfpb_error *error) {
    if (!tfpb_check_input(arena, type, data, size, error) ||
        !tfpb_check_message(type, message, error)) {
        return false;
    }
    /* A trial run keeps bad input away from the message. Merging its result would not do, since
     * an explicit zero on the wire has to overwrite. */
    tfpb_scratch scratch;
    tfpb_arena *trial_arena = tfpb_scratch_begin(&scratch, arena);
    tfpb_parse_options trial = {.max_depth = options ? options->max_depth : 0, .alias_bytes = true};
    bool is_valid = tfpb_parse(trial_arena, type, data, size, &trial, error) != NULL;
    tfpb_scratch_end(trial_arena, arena);
    return is_valid && parse_into(arena, type, message, data, size, options, error);
}
