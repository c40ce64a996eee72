/* The parsing steps that are too long to inline, other than for lists of numbers. */
#include "core/addresses.h"
#include "core/array.h"
#include "core/map.h"
#include "core/string.h"
#include "core/unknown.h"
#include "message/walk.h"
#include "wire/parser.h"
#include "wire/varints.h"

const uint8_t *tfpb_parser_fail(tfpb_parser *parser, const uint8_t *next, tfpb_code failure,
                                const char *reason) {
    if (!parser->walk.failure) {
        parser->walk.failure = failure;
        parser->failed_at = next;
        parser->reason = reason;
    }
    return parser->input_end;
}

const uint8_t *tfpb_step_fail_parse(tfpb_parser *parser, const uint8_t *next, tfpb_code failure) {
    const char *reason = failure == TFPB_ERROR_TRUNCATED ? TFPB_OVERRUN_REASON : NULL;
    return tfpb_parser_fail(parser, next, failure, reason);
}

static tfpb_decoded fail_reading(tfpb_parser *parser, const uint8_t *next,
                                 const tfpb_reader *reader) {
    return (tfpb_decoded){tfpb_parser_fail(parser, next, reader->failure, reader->reason), 0};
}

static TFPB_NOINLINE tfpb_decoded read_varint_bytewise(tfpb_parser *parser, const uint8_t *next,
                                                       const uint8_t *end) {
    tfpb_reader reader = {.next = next, .end = end};
    uint64_t value;
    return tfpb_read_varint(&reader, &value) ? (tfpb_decoded){reader.next, value}
                                             : fail_reading(parser, next, &reader);
}

/* The length comes from branches, not arithmetic: a field's values tend to be of one length, and a
 * predicted branch lets the processor start on the next field at once. */
tfpb_decoded tfpb_step_read_varint(tfpb_parser *parser, const uint8_t *next, const uint8_t *end) {
    if (TFPB_UNLIKELY(parser->input_end - next < TFPB_MAX_VARINT_SIZE)) {
        return read_varint_bytewise(parser, next, end);
    }
    uint64_t word = tfpb_load_le64(next);
    size_t size = 3;
#pragma GCC unroll 8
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
    return tfpb_read_tag(&reader, &tag) ? (tfpb_decoded){reader.next, tag}
                                        : fail_reading(parser, next, &reader);
}

static TFPB_NOINLINE const uint8_t *parse_any_string(tfpb_parser *parser, void *slot,
                                                     const uint8_t *content, size_t size,
                                                     bool checks_utf8) {
    char *string;
    tfpb_code failure = tfpb_string_encode(parser->walk.arena, content, size, checks_utf8, &string);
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
    tfpb_arena *arena = parser->walk.arena;
    uint8_t *string = (uint8_t *)tfpb_space(arena)->next;
    if (TFPB_UNLIKELY(size >= tfpb_room(arena) ||
                      (size < TFPB_CHUNK
                           ? !tfpb_copy_ascii(string, content, size) || memchr(content, 0, size)
                           : tfpb_copy_chunks(string, content, size, true)))) {
        return parse_any_string(parser, slot, content, size, checks_utf8);
    }
    string[size] = '\0';
    tfpb_store_pointer(slot, tfpb_bump(arena, size + 1));
    return content + size;
}

const uint8_t *tfpb_step_parse_bytes(tfpb_parser *parser, void *slot, const uint8_t *content,
                                     size_t size) {
    uint8_t *data =
        parser->alias_bytes ? (uint8_t *)content : tfpb_allocate(parser->walk.arena, size);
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
    if (!tfpb_unknown_append(parser->walk.arena, message, &field)) {
        return tfpb_step_fail_parse(parser, next, TFPB_ERROR_MEMORY);
    }
    return reader.next;
}

/* A map that comes in several pieces is settled once, at the end, to keep the time linear. */
static bool settle_now_or_later(tfpb_parser *parser, void *message, const tfpb_field *field,
                                size_t count) {
    if (count == *tfpb_length(message, field) && count < TFPB_PARSE_BATCH) {
        return tfpb_map_settle(parser->walk.arena, message, field);
    }
    tfpb_address *map = tfpb_addresses_add(tfpb_walk_scratch(&parser->walk), &parser->open_maps,
                                           tfpb_slot(message, field));
    if (map) {
        map->data = (void *)field;
    }
    return map != NULL;
}

const uint8_t *tfpb_step_keep_batch(tfpb_parser *parser, void *message, const tfpb_field *field,
                                    const void *batch, size_t count, const uint8_t *next) {
    bool is_kept = !parser->walk.failure &&
                   tfpb_list_adopt(parser->walk.arena, message, field, batch, count) &&
                   (field->form != TFPB_MAP || settle_now_or_later(parser, message, field, count));
    return is_kept ? next : tfpb_step_fail_parse(parser, next, TFPB_ERROR_MEMORY);
}

/* Parsing only appends to arrays, so putting back the structs that it opened undoes a merge. */
const uint8_t *tfpb_step_reopen(tfpb_parser *parser, const tfpb_type *type, void *message,
                                const uint8_t *next) {
    if (!parser->is_merge) {
        return next;
    }
    if (!tfpb_has_layout(type, message)) {
        return tfpb_parser_fail(parser, next, TFPB_ERROR_ARGUMENT,
                                "the message here is of another type or layout");
    }
    tfpb_arena *scratch = tfpb_walk_scratch(&parser->walk);
    tfpb_address *original = tfpb_addresses_add(scratch, &parser->originals, message);
    if (original && !original->data) {
        *original =
            (tfpb_address){message, tfpb_allocate_copy(scratch, message, type->size), type->size};
    }
    return original && original->data ? next
                                      : tfpb_step_fail_parse(parser, next, TFPB_ERROR_MEMORY);
}

const uint8_t *tfpb_step_complete_entry(tfpb_parser *parser, const tfpb_type *type, void *entry,
                                        const uint8_t *next) {
    /* A missing message is parsed as an empty one, which may lack a required field. */
    const tfpb_type *child = type->fields[1].message_type;
    void *value = tfpb_slot(entry, &type->fields[1]);
    if (child && !tfpb_load_pointer(value)) {
        next = child->steps->parse(parser, value, next, next, 0, child);
    }
    bool is_complete = tfpb_map_complete_entry(parser->walk.arena, type, entry);
    return is_complete ? next : tfpb_step_fail_parse(parser, next, TFPB_ERROR_MEMORY);
}
