/* Moving one value between a caller and a message. A tfpb_value has the layout of a slot. */
#ifndef TFPB_MESSAGE_VALUE_H
#define TFPB_MESSAGE_VALUE_H

#include <tfpb/internal/build.h>
#include <tfpb/message.h>
#include <tfpb/value.h>

#include "core/bytes.h"
#include "core/checks.h"

#pragma GCC visibility push(hidden)

static inline bool tfpb_field_is_in(const void *message, const tfpb_field *field) {
    return field && tfpb_is_a(field->owner, message);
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
    return value;
}

static inline bool tfpb_kind_is_pointer(ProtobufCType kind) {
    return kind == PROTOBUF_C_TYPE_STRING || kind == PROTOBUF_C_TYPE_MESSAGE;
}

/* Replaces what a caller's value points to by a copy in the arena. */
TFPB_INLINE bool tfpb_own_value(tfpb_arena *arena, const tfpb_field *field, tfpb_value *value) {
    if (tfpb_kind_is_number(field->kind)) {
        return true;
    }
    if (field->message_type) {
        value->message = tfpb_clone(arena, field->message_type, value->message, NULL, NULL);
        return value->message != NULL;
    }
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        value->string = tfpb_build_string(arena, value->string);
        return value->string != NULL;
    }
    bool is_valid = arena && (value->bytes.data || value->bytes.len == 0);
    uint8_t *copy = is_valid ? tfpb_allocate(arena, value->bytes.len) : NULL;
    if (copy) {
        tfpb_copy(copy, value->bytes.data, value->bytes.len);
        value->bytes.data = copy;
    }
    return copy != NULL;
}

/* The message in a slot, made first if the slot holds NULL. NULL if the arena ran out. */
static inline void *tfpb_message_in(tfpb_arena *arena, void *slot, const tfpb_field *field) {
    return tfpb_build_mut(arena, slot, 0, field->message_type, field->message_type->size);
}

#pragma GCC visibility pop

#endif
