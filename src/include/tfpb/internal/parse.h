/* The steps of parsing.
 *
 * A generated parser offers the current tag to each field in turn, and goes round again until the
 * message ends. Writers put fields in order, so one round of well-predicted branches is the rule.
 * Each step returns false at the end of the message.
 *
 * A failure moves the position to the end of the whole input. That ends every open message, so no
 * step has to check its callee. */
#ifndef TFPB_INTERNAL_PARSE_H
#define TFPB_INTERNAL_PARSE_H

#include <tfpb/internal/bytes.h>
#include <tfpb/internal/walk.h>

typedef struct tfpb_parser {
    tfpb_walk walk;
    const uint8_t *input_end;
    const uint8_t *chunks_end; /* before it, a whole chunk of input can be read */
    const uint8_t *failed_at;  /* just after a byte of the field at fault */
    const char *reason;
    struct tfpb_addresses *open_maps;  /* whose repeated keys are dropped at the end */
    struct tfpb_addresses *incomplete; /* messages that have so far lacked a required field */
    struct tfpb_addresses *originals;  /* what messages held before a merge reached them */
    bool is_merge;
    bool alias_bytes;
} tfpb_parser;

/* One open message. Its address never leaves the inlined steps, so it lives in registers. */
typedef struct tfpb_cursor {
    tfpb_parser *parser;
    void *message;
    const uint8_t *next;
    const uint8_t *end;
    const uint8_t *round_start;
    int64_t tag; /* negative while only the first byte of a longer tag has been read */
    int depth;
} tfpb_cursor;

typedef struct tfpb_decoded {
    const uint8_t *next;
    uint64_t value;
} tfpb_decoded;

/* Elements of a list are gathered on the stack, so that a short list gets an exact array. */
enum {
    TFPB_PARSE_BATCH = 32
};

/* These take the position just after a tag, or of the content, and return the position after. */
TFPB_STEP TFPB_COLD const uint8_t *tfpb_step_fail_parse(tfpb_parser *parser, const uint8_t *next,
                                                        tfpb_code failure);
/* Only for a varint that does not end within two bytes. */
TFPB_STEP tfpb_decoded tfpb_step_read_varint(tfpb_parser *parser, const uint8_t *next,
                                             const uint8_t *end);
TFPB_STEP tfpb_decoded tfpb_step_read_tag(tfpb_parser *parser, const uint8_t *next,
                                          const uint8_t *end);
TFPB_STEP const uint8_t *tfpb_step_parse_string(tfpb_parser *parser, void *slot,
                                                const uint8_t *content, size_t size,
                                                bool checks_utf8);
TFPB_STEP const uint8_t *tfpb_step_parse_bytes(tfpb_parser *parser, void *slot,
                                               const uint8_t *content, size_t size);
TFPB_STEP const uint8_t *tfpb_step_parse_packed(tfpb_parser *parser, void *message,
                                                const tfpb_field *field, const uint8_t *content,
                                                size_t size);
TFPB_STEP const uint8_t *tfpb_step_parse_unpacked(tfpb_parser *parser, void *message,
                                                  const tfpb_field *field, const uint8_t *next,
                                                  const uint8_t *end);
TFPB_STEP const uint8_t *tfpb_step_parse_unknown(tfpb_parser *parser, void *message, uint32_t tag,
                                                 const uint8_t *next, const uint8_t *end,
                                                 int depth);
TFPB_STEP const uint8_t *tfpb_step_keep_batch(tfpb_parser *parser, void *message,
                                              const tfpb_field *field, const void *batch,
                                              size_t count, const uint8_t *next);
TFPB_STEP const uint8_t *tfpb_step_reopen(tfpb_parser *parser, const tfpb_type *type, void *message,
                                          const uint8_t *next);
TFPB_STEP const uint8_t *tfpb_step_complete_entry(tfpb_parser *parser, const tfpb_type *type,
                                                  void *entry, const uint8_t *next);

TFPB_INLINE bool tfpb_parse_fail(tfpb_cursor *at, tfpb_code failure) {
    at->next = tfpb_step_fail_parse(at->parser, at->next, failure);
    return false;
}

TFPB_INLINE bool tfpb_parse_next_tag(tfpb_cursor *at) {
    if (at->next >= at->end) {
        return false;
    }
    at->tag = (int64_t) * (const int8_t *)at->next++;
    return true;
}

/* A bad tag leaves 0, which no field has. */
TFPB_INLINE void tfpb_parse_rest_of_tag(tfpb_cursor *at) {
    if (TFPB_LIKELY(at->next < at->end && *at->next < 0x80)) {
        at->tag = (at->tag & 0x7f) | *at->next++ << 7;
    } else {
        tfpb_decoded tag = tfpb_step_read_tag(at->parser, at->next, at->end);
        at->next = tag.next;
        at->tag = (int64_t)tag.value;
    }
}

TFPB_INLINE bool tfpb_parse_is_at(tfpb_cursor *at, uint32_t tag) {
    if (tag >= 0x80 && at->tag < 0) {
        tfpb_parse_rest_of_tag(at);
    }
    return at->tag == tag;
}

TFPB_INLINE uint64_t tfpb_parse_varint(tfpb_cursor *at) {
    if (TFPB_LIKELY(at->next < at->end && *at->next < 0x80)) {
        return *at->next++;
    }
    if (TFPB_LIKELY(at->end - at->next > 1 && at->next[1] < 0x80)) {
        at->next += 2;
        return (at->next[-2] & 0x7fU) | (unsigned)at->next[-1] << 7;
    }
    tfpb_decoded varint = tfpb_step_read_varint(at->parser, at->next, at->end);
    at->next = varint.next;
    return varint.value;
}

/* Reads a length and checks that so many bytes follow. */
TFPB_INLINE bool tfpb_parse_length(tfpb_cursor *at, size_t *size) {
    const uint8_t *next = at->next;
    size_t left = (size_t)(at->end - next);
    if (TFPB_LIKELY(left > 0 && next[0] < 0x80)) {
        *size = next[0];
        left -= 1;
        next += 1;
    } else if (TFPB_LIKELY(left > 1 && next[1] < 0x80)) {
        *size = (next[0] & 0x7fU) | (size_t)next[1] << 7;
        left -= 2;
        next += 2;
    } else {
        tfpb_decoded length = tfpb_step_read_varint(at->parser, next, at->end);
        *size = length.value > TFPB_MAX_SIZE ? SIZE_MAX : (size_t)length.value;
        next = length.next;
        left = (size_t)(at->end - next);
        if (at->parser->walk.failure) {
            at->next = next;
            return false;
        }
    }
    if (TFPB_UNLIKELY(*size > left)) {
        return tfpb_parse_fail(at, TFPB_ERROR_TRUNCATED);
    }
    at->next = next;
    return true;
}

/* Opens *message, which is made first if it is NULL. */
TFPB_INLINE bool tfpb_parse_begin(tfpb_cursor *at, const tfpb_type *type, void **message) {
    at->message = tfpb_load_pointer(message);
    if (TFPB_LIKELY(!at->message)) {
        at->message = tfpb_allocate_message(at->parser->walk.arena, type);
        if (TFPB_UNLIKELY(!at->message)) {
            return tfpb_parse_fail(at, TFPB_ERROR_MEMORY);
        }
        tfpb_store_pointer(message, at->message);
    } else {
        at->next = tfpb_step_reopen(at->parser, type, at->message, at->next);
    }
    at->round_start = at->next + 1;
    return tfpb_parse_next_tag(at);
}

TFPB_INLINE bool tfpb_parse_number(tfpb_cursor *at, const tfpb_field *field) {
    if (!tfpb_parse_is_at(at, tfpb_field_tag(field))) {
        return true;
    }
    uint64_t number;
    if (tfpb_wire_type_of(field->kind) == TFPB_WIRE_VARINT) {
        number = tfpb_parse_varint(at);
    } else {
        size_t size = tfpb_kind_size(field->kind);
        if (TFPB_UNLIKELY((size_t)(at->end - at->next) < size)) {
            return tfpb_parse_fail(at, TFPB_ERROR_TRUNCATED);
        }
        number = tfpb_load_fixed(at->next, size);
        at->next += size;
    }
    tfpb_store_from_wire(tfpb_claim(at->message, field), field->kind, number);
    return tfpb_parse_next_tag(at);
}

/* A string, bytes or a message, of which `size` bytes are known to follow. */
TFPB_INLINE void tfpb_parse_content(tfpb_cursor *at, const tfpb_field *field, void *slot,
                                    size_t size) {
    tfpb_arena *arena = at->parser->walk.arena;
    bool is_string = field->kind == PROTOBUF_C_TYPE_STRING;
    if (field->kind != PROTOBUF_C_TYPE_MESSAGE && size < TFPB_CHUNK &&
        TFPB_LIKELY(at->next < at->parser->chunks_end && tfpb_room(arena) >= TFPB_CHUNK) &&
        (is_string || !at->parser->alias_bytes) &&
        (!tfpb_copy_padded(tfpb_space(arena)->next, at->next, size) || !is_string)) {
        void *copy = tfpb_bump(arena, size + is_string);
        if (is_string) {
            tfpb_store_pointer(slot, copy);
        } else {
            *(ProtobufCBinaryData *)slot = (ProtobufCBinaryData){size, copy};
        }
        at->next += size;
    } else if (is_string) {
        at->next = tfpb_step_parse_string(at->parser, slot, at->next, size, field->checks_utf8);
    } else if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        at->next = tfpb_step_parse_bytes(at->parser, slot, at->next, size);
    } else if (TFPB_UNLIKELY(at->depth == 0)) {
        tfpb_parse_fail(at, TFPB_ERROR_DEPTH);
    } else {
        at->next = field->message_type->steps->parse(at->parser, slot, at->next, at->next + size,
                                                     at->depth - 1, field->message_type);
    }
}

TFPB_INLINE bool tfpb_parse_delimited(tfpb_cursor *at, const tfpb_field *field) {
    size_t size;
    if (!tfpb_parse_is_at(at, tfpb_field_tag(field))) {
        return true;
    }
    if (!tfpb_parse_length(at, &size)) {
        return false;
    }
    tfpb_parse_content(at, field, tfpb_claim(at->message, field), size);
    return tfpb_parse_next_tag(at);
}

/* Most runs are a few dims or strides. They are decoded straight into the arena's free space, with
 * no need to count them first. */
TFPB_INLINE void tfpb_parse_packed(tfpb_cursor *at, const tfpb_field *field, size_t size) {
    enum {
        SHORT_RUN = 16
    };
    tfpb_arena *arena = at->parser->walk.arena;
    size_t width = tfpb_kind_size(field->kind);
    if (tfpb_wire_type_of(field->kind) != TFPB_WIRE_VARINT || size - 1 >= SHORT_RUN ||
        at->next[size - 1] >= 0x80 || tfpb_array(at->message, field) ||
        tfpb_room(arena) < SHORT_RUN * width) {
        at->next = tfpb_step_parse_packed(at->parser, at->message, tfpb_table_entry(field),
                                          at->next, size);
        return;
    }
    tfpb_cursor run = {.parser = at->parser, .next = at->next, .end = at->next + size};
    char *array = tfpb_space(arena)->next;
    size_t count = 0;
    do {
        tfpb_store_from_wire(array + count++ * width, field->kind, tfpb_parse_varint(&run));
    } while (run.next < run.end);
    tfpb_set_array(at->message, field, tfpb_bump(arena, count * width), count);
    at->next = run.next;
}

/* Either form is accepted, whichever the field is written in. */
TFPB_INLINE bool tfpb_parse_number_list(tfpb_cursor *at, const tfpb_field *field) {
    size_t size;
    if (tfpb_parse_is_at(at, tfpb_tag(field->number, TFPB_WIRE_BYTES))) {
        if (!tfpb_parse_length(at, &size)) {
            return false;
        }
        tfpb_parse_packed(at, field, size);
    } else if (at->tag == tfpb_field_tag(field)) {
        at->next = tfpb_step_parse_unpacked(at->parser, at->message, tfpb_table_entry(field),
                                            at->next, at->end);
    } else {
        return true;
    }
    return tfpb_parse_next_tag(at);
}

/* Maps too. It takes one batch; the next round takes the next. */
TFPB_INLINE bool tfpb_parse_delimited_list(tfpb_cursor *at, const tfpb_field *field) {
    if (!tfpb_parse_is_at(at, tfpb_field_tag(field))) {
        return true;
    }
    size_t few = field->form == TFPB_MAP ? TFPB_FEW_KEYS : 4;
    uint64_t keys_seen = 0;
    uint64_t keys_repeated = 0;
    void *batch[TFPB_PARSE_BATCH];
    size_t words = tfpb_kind_size(field->kind) / sizeof batch[0];
    size_t count = 0;
    bool goes_on;
    do {
        size_t size;
        if (!tfpb_parse_length(at, &size)) {
            return false;
        }
        void **slot = &batch[count++ * words];
        *slot = NULL;
        tfpb_parse_content(at, field, slot, size);
        uint64_t key = field->form == TFPB_MAP ? tfpb_key_bit(tfpb_key_field(field), *slot) : 0;
        keys_repeated |= keys_seen & key;
        keys_seen |= key;
        goes_on = tfpb_parse_next_tag(at);
    } while (goes_on && tfpb_parse_is_at(at, tfpb_field_tag(field)) &&
             count < TFPB_PARSE_BATCH / words);
    tfpb_arena *arena = at->parser->walk.arena;
    if (TFPB_LIKELY(count * words <= few && !keys_repeated && !at->parser->walk.failure &&
                    !tfpb_array(at->message, field) && tfpb_room(arena) >= few * sizeof batch[0])) {
        void *array = tfpb_bump(arena, count * words * sizeof batch[0]);
        tfpb_set_array(at->message, field, memcpy(array, batch, few * sizeof batch[0]), count);
        return goes_on;
    }
    at->next = tfpb_step_keep_batch(at->parser, at->message, tfpb_table_entry(field), batch, count,
                                    at->next);
    return goes_on && !at->parser->walk.failure;
}

/* Ends a round. A tag that has been all the way round belongs to no field. */
TFPB_INLINE bool tfpb_parse_other(tfpb_cursor *at) {
    if (at->tag < 0) {
        tfpb_parse_rest_of_tag(at);
    } else if (at->next == at->round_start) {
        at->next = tfpb_step_parse_unknown(at->parser, at->message, (uint32_t)at->tag, at->next,
                                           at->end, at->depth);
        if (!tfpb_parse_next_tag(at)) {
            return false;
        }
    }
    at->round_start = at->next;
    return !at->parser->walk.failure;
}

TFPB_INLINE bool tfpb_entry_part_is_missing(const void *entry, const tfpb_field *part) {
    if (part->state_offset) {
        return !tfpb_is_flagged(entry, part);
    }
    return (part->kind == PROTOBUF_C_TYPE_STRING || part->kind == PROTOBUF_C_TYPE_MESSAGE) &&
           !tfpb_load_pointer(tfpb_slot(entry, part));
}

TFPB_INLINE const uint8_t *tfpb_parse_end(tfpb_cursor *at, const tfpb_type *type) {
    if (type->is_map_entry && at->message &&
        TFPB_UNLIKELY(tfpb_has_unknown(at->message) ||
                      tfpb_entry_part_is_missing(at->message, &type->fields[0]) ||
                      tfpb_entry_part_is_missing(at->message, &type->fields[1]))) {
        return tfpb_step_complete_entry(at->parser, type, at->message, at->next);
    }
    return at->next;
}

#endif
