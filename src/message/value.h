/* Moving one value between a caller and a message. A tfpb_value starts with the layout of a slot.
 */
#ifndef TFPB_MESSAGE_VALUE_H
#define TFPB_MESSAGE_VALUE_H

#include <tfpb/message.h>
#include <tfpb/value.h>

#include "core/checks.h"
#include "core/mark.h"
#include <tfpb/internal/bytes.h>

static inline bool tfpb_field_is_in(const void *message, const tfpb_field *field) {
    return field && message && tfpb_has_layout(field->owner, message);
}

static inline tfpb_held tfpb_held_for(ProtobufCType kind) {
    static const tfpb_held members[] = {
        [PROTOBUF_C_TYPE_INT32] = TFPB_HOLDS_INT32,
        [PROTOBUF_C_TYPE_SINT32] = TFPB_HOLDS_INT32,
        [PROTOBUF_C_TYPE_SFIXED32] = TFPB_HOLDS_INT32,
        [PROTOBUF_C_TYPE_INT64] = TFPB_HOLDS_INT64,
        [PROTOBUF_C_TYPE_SINT64] = TFPB_HOLDS_INT64,
        [PROTOBUF_C_TYPE_SFIXED64] = TFPB_HOLDS_INT64,
        [PROTOBUF_C_TYPE_UINT32] = TFPB_HOLDS_UINT32,
        [PROTOBUF_C_TYPE_FIXED32] = TFPB_HOLDS_UINT32,
        [PROTOBUF_C_TYPE_UINT64] = TFPB_HOLDS_UINT64,
        [PROTOBUF_C_TYPE_FIXED64] = TFPB_HOLDS_UINT64,
        [PROTOBUF_C_TYPE_FLOAT] = TFPB_HOLDS_FLOAT32,
        [PROTOBUF_C_TYPE_DOUBLE] = TFPB_HOLDS_FLOAT64,
        [PROTOBUF_C_TYPE_BOOL] = TFPB_HOLDS_BOOLEAN,
        [PROTOBUF_C_TYPE_ENUM] = TFPB_HOLDS_INT32,
        [PROTOBUF_C_TYPE_STRING] = TFPB_HOLDS_STRING,
        [PROTOBUF_C_TYPE_BYTES] = TFPB_HOLDS_BYTES,
        [PROTOBUF_C_TYPE_MESSAGE] = TFPB_HOLDS_MESSAGE,
    };
    return members[kind];
}

bool tfpb_convert_value(tfpb_value *value, tfpb_held wanted);

/* Makes a caller's value one of the field's kind, if that loses nothing. */
static inline bool tfpb_fit_value(tfpb_value *value, const tfpb_field *field) {
    tfpb_held wanted = tfpb_held_for(field->kind);
    return TFPB_LIKELY(value->held == wanted) || tfpb_convert_value(value, wanted);
}

/* Copies a slot, of one of the three sizes that slots have. */
static inline void tfpb_move_value(void *to, const void *from, const tfpb_field *field) {
    size_t size = tfpb_kind_size(field->kind);
    if (size == sizeof(uint32_t)) {
        memcpy(to, from, sizeof(uint32_t));
    } else if (size == sizeof(uint64_t)) {
        memcpy(to, from, sizeof(uint64_t));
    } else {
        memcpy(to, from, sizeof(ProtobufCBinaryData));
    }
}

/* The value in a slot, with no NULL in it. */
static inline tfpb_value tfpb_load_value(const void *slot, const tfpb_field *field) {
    tfpb_value value = tfpb_bytes_value(NULL, 0);
    tfpb_move_value(&value, slot, field);
    if (field->kind == PROTOBUF_C_TYPE_MESSAGE) {
        value.message = tfpb_load_message(slot, field);
    } else if (field->kind == PROTOBUF_C_TYPE_STRING) {
        value.string = tfpb_load_string(slot);
    } else if (field->kind == PROTOBUF_C_TYPE_BYTES && !value.bytes.data) {
        value = tfpb_bytes_value("", 0);
    } else if (field->kind == PROTOBUF_C_TYPE_BOOL) {
        value.boolean = value.boolean != 0;
    }
    value.held = tfpb_held_for(field->kind);
    return value;
}

static inline bool tfpb_kind_is_pointer(ProtobufCType kind) {
    return kind == PROTOBUF_C_TYPE_STRING || kind == PROTOBUF_C_TYPE_MESSAGE;
}

/* Those below mark `field` of `message` when they fail. */

bool tfpb_own_message(tfpb_arena *arena, void *message, const tfpb_field *field,
                      const tfpb_type *type, tfpb_value *value);

/* Fits a caller's value to `part`, which is the field or a part of its entry, and replaces what it
 * points to by a copy in the arena. */
TFPB_INLINE bool tfpb_own_value(tfpb_arena *arena, void *message, const tfpb_field *field,
                                const tfpb_field *part, tfpb_value *value) {
    if (!tfpb_fit_value(value, part)) {
        return tfpb_mark(message, field, TFPB_BAD_VALUE);
    }
    if (tfpb_kind_is_number(part->kind)) {
        return true;
    }
    if (part->message_type) {
        return tfpb_own_message(arena, message, field, part->message_type, value);
    }
    bool is_string = part->kind == PROTOBUF_C_TYPE_STRING;
    const void *data = is_string ? (const void *)tfpb_load_string(value) : value->bytes.data;
    size_t size = is_string ? strlen(data) + 1 : value->bytes.len;
    if (!data && size > 0) {
        return tfpb_mark(message, field, TFPB_NULL_DATA);
    }
    void *copy = arena ? tfpb_allocate(arena, size) : NULL;
    if (!copy) {
        return tfpb_mark(message, field, TFPB_ERROR_MEMORY);
    }
    tfpb_copy(copy, data, size);
    tfpb_store_pointer(is_string ? (void *)&value->string : &value->bytes.data, copy);
    return true;
}

/* The message in a slot, made first if the slot holds NULL. */
TFPB_INLINE void *tfpb_message_in(tfpb_arena *arena, void *message, const tfpb_field *field,
                                  const tfpb_type *type, void *slot) {
    if (!tfpb_load_pointer(slot) && arena) {
        tfpb_store_pointer(slot, tfpb_allocate_message(arena, type));
    }
    if (TFPB_UNLIKELY(!tfpb_load_pointer(slot))) {
        tfpb_mark(message, field, TFPB_ERROR_MEMORY);
    }
    return tfpb_load_pointer(slot);
}

#endif
