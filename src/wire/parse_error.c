/* The parser records only where it failed. Reading the input again, down to that byte, finds the
 * path at no cost to the parses that succeed. */
#include <inttypes.h>

#include "core/arena.h"
#include "core/path.h"
#include "wire/parser.h"

typedef struct fault {
    const uint8_t *after; /* the byte before this one belongs to the field at fault */
    const uint8_t *field_start;
    uint32_t unknown_number;
    int depth; /* the parser's limit, so that skipping groups needs no more stack than it did */
    tfpb_error *error;
} fault;

static size_t count_elements(tfpb_reader reader, uint32_t number) {
    size_t count = 0;
    tfpb_unknown_field field;
    while (tfpb_read_field(&reader, TFPB_MAX_DEPTH, &field)) {
        count += field.number == number && field.wire_type == TFPB_WIRE_BYTES;
    }
    return count;
}

/* An entry that holds the key, if that comes first and can be read. */
static const void *parse_key(tfpb_scratch *scratch, const tfpb_field *map,
                             const tfpb_unknown_field *encoded_entry) {
    tfpb_reader reader = tfpb_reader_of(encoded_entry->data, encoded_entry->size);
    tfpb_unknown_field key;
    if (!tfpb_read_field(&reader, 0, &key) || key.number != tfpb_key_field(map)->number) {
        return NULL;
    }
    void *entry = NULL;
    tfpb_parser parser = {.walk = {&scratch->arena, TFPB_OK, true, {scratch}},
                          .input_end = reader.next,
                          .chunks_end = encoded_entry->data};
    map->message_type->steps->parse(&parser, &entry, encoded_entry->data, reader.next, 0,
                                    map->message_type);
    return parser.walk.failure ? NULL : entry;
}

static TFPB_NOINLINE void name_field(tfpb_error *error, const tfpb_field *field,
                                     tfpb_reader earlier_fields,
                                     const tfpb_unknown_field *encoded) {
    tfpb_scratch scratch;
    tfpb_arena *arena = tfpb_scratch_begin(&scratch, NULL);
    size_t index = tfpb_kind_is_number(field->kind) ? TFPB_NO_INDEX
                                                    : count_elements(earlier_fields, field->number);
    tfpb_path_prepend(error, field, index,
                      field->message_type && field->form == TFPB_MAP
                          ? parse_key(&scratch, field, encoded)
                          : NULL);
    tfpb_arena_free(arena);
}

static const tfpb_field *field_with_tag(const tfpb_type *type, uint32_t tag) {
    const tfpb_field *field = tfpb_find_field_by_number(type, tag >> 3);
    bool is_packed_run = field && field->form == TFPB_REPEATED && (tag & 7) == TFPB_WIRE_BYTES;
    return field && (is_packed_run || tag == tfpb_field_tag(field)) ? field : NULL;
}

static void trace(fault *at, const tfpb_type *type, const uint8_t *begin, const uint8_t *end) {
    tfpb_reader reader = {.next = begin, .end = end};
    while (reader.next < end && reader.next < at->after) {
        const uint8_t *start = reader.next;
        uint32_t tag;
        tfpb_unknown_field encoded;
        if (!tfpb_read_tag(&reader, &tag)) {
            at->field_start = start;
            return;
        }
        bool is_whole = tfpb_read_value(&reader, tag, at->depth, &encoded);
        if (is_whole && reader.next < at->after) {
            continue;
        }
        at->field_start = start;
        const tfpb_field *field = field_with_tag(type, tag);
        if (!field) {
            at->unknown_number = tag >> 3;
            return;
        }
        if (!is_whole) {
            encoded.size = 0;
        } else if (field->message_type) {
            trace(at, field->message_type, encoded.data, reader.next);
        }
        name_field(at->error, field, (tfpb_reader){.next = begin, .end = start}, &encoded);
        return;
    }
}

void tfpb_parser_explain(const tfpb_parser *parser, const tfpb_type *type, const uint8_t *input,
                         int depth, tfpb_error *error) {
    if (!error) {
        return;
    }
    tfpb_error_set(error, parser->walk.failure, "%s",
                   parser->reason ? parser->reason : tfpb_code_text(parser->walk.failure));
    fault at = {.after = parser->failed_at, .field_start = input, .depth = depth, .error = error};
    trace(&at, type, input, parser->input_end);
    if (at.unknown_number) {
        tfpb_error_prefix(error, "unknown field %" PRIu32 ": ", at.unknown_number);
    }
    tfpb_path_finish(error);
    error->offset = (uint64_t)(at.field_start - input);
    tfpb_error_prefix(error, "byte %" PRIu64 ": ", error->offset);
}
