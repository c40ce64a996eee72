/* Moving one value between a caller and a message. */
#ifndef TFPB_MESSAGE_VALUE_H
#define TFPB_MESSAGE_VALUE_H

#include <tfpb/message.h>
#include <tfpb/value.h>

#include "core/checks.h"
#include "core/mark.h"
#include <tfpb/internal/build.h>

static inline bool tfpb_field_is_in(const void *message, const tfpb_field *field) {
    return field && message && tfpb_has_layout(field->owner, message);
}

bool tfpb_convert_value(tfpb_value *value, tfpb_held wanted);

/* Makes a caller's value one of the field's kind, if that loses nothing. */
static inline bool tfpb_fit_value(tfpb_value *value, const tfpb_field *field) {
    tfpb_held wanted = tfpb_kind_of(field->kind)->held;
    return TFPB_LIKELY(value->held == wanted) || tfpb_convert_value(value, wanted);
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
    value.held = tfpb_kind_of(field->kind)->held;
    return value;
}

static inline bool tfpb_kind_is_pointer(ProtobufCType kind) {
    return kind == PROTOBUF_C_TYPE_STRING || kind == PROTOBUF_C_TYPE_MESSAGE;
}

/* Replaces a message by its clone. A failure, here and below, marks `field` of `message`. */
bool tfpb_own_message(tfpb_arena *arena, void *message, const tfpb_field *field,
                      const tfpb_type *type, tfpb_value *value);

/* Readies a caller's value for the steps, to store in `part`: the field, or a part of its entry. */
TFPB_INLINE bool tfpb_take_value(tfpb_arena *arena, void *message, const tfpb_field *field,
                                 const tfpb_field *part, tfpb_value *value) {
    if (!tfpb_fit_value(value, part)) {
        return tfpb_mark(message, field, TFPB_BAD_VALUE);
    }
    bool is_bytes = part->kind == PROTOBUF_C_TYPE_BYTES;
    if (is_bytes ? !value->bytes.data : part->kind == PROTOBUF_C_TYPE_STRING && !value->string) {
        /* NULL is empty, unless it may be what a call on this arena failed to make. */
        int cause = is_bytes && value->bytes.len > 0 ? TFPB_NULL_DATA : TFPB_ERROR_MEMORY;
        *value = is_bytes ? tfpb_bytes_value("", 0) : tfpb_string_value("");
        return (cause != TFPB_NULL_DATA && tfpb_arena_ok(arena)) ||
               tfpb_mark(message, field, cause);
    }
    return !part->message_type ||
           tfpb_own_message(arena, message, field, part->message_type, value);
}

/* Passes on what has been built, which is NULL if the arena ran out. */
static inline void *tfpb_built(void *message, const tfpb_field *field, void *part) {
    return part || tfpb_mark(message, field, TFPB_ERROR_MEMORY) ? part : NULL;
}

#endif
