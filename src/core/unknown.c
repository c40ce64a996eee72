#include "core/unknown.h"

#include "core/array.h"
#include "core/mark.h"

typedef ProtobufCMessageUnknownField stored_field;

static bool append(tfpb_arena *arena, ProtobufCMessage *base, const stored_field *fields,
                   size_t count) {
    if (count > UINT_MAX - base->n_unknown_fields) {
        return tfpb_arena_fail(arena);
    }
    uintptr_t mark = tfpb_get_mark(base);
    stored_field *stored = tfpb_array_grow(arena, &base->unknown_fields, sizeof *stored,
                                           base->n_unknown_fields, count);
    if (!stored) {
        return false;
    }
    memmove(stored, fields, count * sizeof *stored);
    stored->wire_type &= TFPB_WIRE_TYPE_MASK;
    base->n_unknown_fields += (unsigned)count;
    if (mark) {
        tfpb_set_mark(base, mark);
    }
    return true;
}

bool tfpb_unknown_append(tfpb_arena *arena, void *message, const tfpb_unknown_field *field) {
    bool has_data = field->wire_type == TFPB_WIRE_BYTES || field->wire_type == TFPB_WIRE_GROUP;
    uint8_t *data = tfpb_allocate(arena, (has_data ? field->size : 0) + TFPB_MAX_VARINT_SIZE);
    if (!data) {
        return false;
    }
    stored_field stored = {.tag = field->number,
                           .wire_type = (ProtobufCWireType)field->wire_type,
                           .len = (size_t)(tfpb_encode_value(data, field) - data),
                           .data = data};
    return append(arena, message, &stored, 1);
}

bool tfpb_unknown_adopt(tfpb_arena *arena, void *message, const void *source) {
    const ProtobufCMessage *from = source;
    return append(arena, message, from->unknown_fields, from->n_unknown_fields);
}

tfpb_code tfpb_unknown_read(const void *message, size_t index, tfpb_unknown_field *field) {
    const stored_field *stored = &((const ProtobufCMessage *)message)->unknown_fields[index];
    tfpb_reader reader = tfpb_reader_of(stored->data, stored->len);
    tfpb_read_value(
        &reader, tfpb_tag(stored->tag, (tfpb_wire_type)(stored->wire_type & TFPB_WIRE_TYPE_MASK)),
        TFPB_MAX_DEPTH, field);
    return reader.failure;
}

size_t tfpb_unknown_count(const void *message) {
    return message ? ((const ProtobufCMessage *)message)->n_unknown_fields : 0;
}

bool tfpb_unknown_get(const void *message, size_t index, tfpb_unknown_field *field) {
    return field && index < tfpb_unknown_count(message) &&
           tfpb_unknown_read(message, index, field) == TFPB_OK;
}

bool tfpb_unknown_next(const uint8_t **next, const uint8_t *end, tfpb_unknown_field *field) {
    tfpb_reader reader = {.next = *next, .end = end};
    if (!tfpb_read_field(&reader, TFPB_MAX_DEPTH, field)) {
        return false;
    }
    *next = reader.next;
    return true;
}

static bool is_valid(const tfpb_unknown_field *field) {
    if (field->number == 0 || field->number > TFPB_MAX_FIELD_NUMBER) {
        return false;
    }
    if (field->wire_type != TFPB_WIRE_BYTES && field->wire_type != TFPB_WIRE_GROUP) {
        return field->wire_type == TFPB_WIRE_VARINT || field->wire_type == TFPB_WIRE_FIXED64 ||
               (field->wire_type == TFPB_WIRE_FIXED32 && field->value <= UINT32_MAX);
    }
    bool is_whole = (field->data || field->size == 0) && field->size <= TFPB_MAX_SIZE;
    tfpb_reader reader = tfpb_reader_of(field->data, is_whole ? field->size : 0);
    for (tfpb_unknown_field inner;
         is_whole && field->wire_type == TFPB_WIRE_GROUP && reader.next != reader.end;) {
        is_whole = tfpb_read_field(&reader, TFPB_MAX_DEPTH - 1, &inner);
    }
    return is_whole;
}

bool tfpb_unknown_add(tfpb_arena *arena, void *message, const tfpb_unknown_field *field) {
    if (!message || !field || !is_valid(field)) {
        return tfpb_mark(message, NULL, TFPB_ERROR_ARGUMENT);
    }
    return (arena && tfpb_unknown_append(arena, message, field)) ||
           tfpb_mark(message, NULL, TFPB_ERROR_MEMORY);
}

bool tfpb_unknown_merge(tfpb_arena *arena, void *message, const void *source) {
    ProtobufCMessage *base = message;
    if (!arena || !base) {
        return tfpb_mark(message, NULL, TFPB_ERROR_MEMORY);
    }
    const ProtobufCMessage before = *base;
    bool is_copied = tfpb_unknown_count(source) == 0 || tfpb_unknown_adopt(arena, message, source);
    for (unsigned i = before.n_unknown_fields; is_copied && i < base->n_unknown_fields; i++) {
        stored_field *stored = &base->unknown_fields[i];
        uint8_t *data = tfpb_allocate(arena, stored->len);
        tfpb_copy(data, stored->data, data ? stored->len : 0);
        stored->data = data;
        is_copied = data != NULL;
    }
    if (!is_copied) {
        *base = before;
    }
    return is_copied || tfpb_mark(message, NULL, TFPB_ERROR_MEMORY);
}
