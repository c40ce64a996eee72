/* Where a message keeps its fields, and how it shows that they are set. */
#ifndef TFPB_INTERNAL_STORAGE_H
#define TFPB_INTERNAL_STORAGE_H

#include <tfpb/internal/arena.h>
#include <tfpb/type.h>
#include <tfpb/unknown.h>
#include <tfpb/value.h>

/* Whether a message's descriptor, which is not the one last checked, has the type's layout. */
TFPB_STEP bool tfpb_step_has_layout(const tfpb_type *type, const void *message);

/* Even the type's own descriptor is checked once: another library may have supplied that symbol. */
TFPB_INLINE bool tfpb_is_checked(const tfpb_type *type, const void *message) {
    return TFPB_LIKELY(((const ProtobufCMessage *)message)->descriptor ==
                       __atomic_load_n(type->checked_descriptor, __ATOMIC_RELAXED));
}

TFPB_INLINE bool tfpb_has_layout(const tfpb_type *type, const void *message) {
    return tfpb_is_checked(type, message) || tfpb_step_has_layout(type, message);
}

/* A step may be given a copy of a field's table entry. Calls get the entry itself, so that the copy
 * can stay in registers. */
TFPB_INLINE const tfpb_field *tfpb_table_entry(const tfpb_field *field) {
    return &field->owner->fields[field->index];
}

TFPB_INLINE void *tfpb_allocate_message(tfpb_arena *arena, const tfpb_type *type) {
    return tfpb_allocate_copy(arena, type->default_instance, type->size);
}

typedef struct tfpb_kind {
    tfpb_held held;
    uint8_t size; /* of one value in a struct or an array */
    uint8_t wire_type;
    char name[sizeof "sfixed32"];
} tfpb_kind;

TFPB_INLINE const tfpb_kind *tfpb_kind_of(ProtobufCType kind) {
    static const tfpb_kind kinds[] = {
        [PROTOBUF_C_TYPE_INT32] = {TFPB_HOLDS_INT32, 4, TFPB_WIRE_VARINT, "int32"},
        [PROTOBUF_C_TYPE_SINT32] = {TFPB_HOLDS_INT32, 4, TFPB_WIRE_VARINT, "sint32"},
        [PROTOBUF_C_TYPE_SFIXED32] = {TFPB_HOLDS_INT32, 4, TFPB_WIRE_FIXED32, "sfixed32"},
        [PROTOBUF_C_TYPE_INT64] = {TFPB_HOLDS_INT64, 8, TFPB_WIRE_VARINT, "int64"},
        [PROTOBUF_C_TYPE_SINT64] = {TFPB_HOLDS_INT64, 8, TFPB_WIRE_VARINT, "sint64"},
        [PROTOBUF_C_TYPE_SFIXED64] = {TFPB_HOLDS_INT64, 8, TFPB_WIRE_FIXED64, "sfixed64"},
        [PROTOBUF_C_TYPE_UINT32] = {TFPB_HOLDS_UINT32, 4, TFPB_WIRE_VARINT, "uint32"},
        [PROTOBUF_C_TYPE_FIXED32] = {TFPB_HOLDS_UINT32, 4, TFPB_WIRE_FIXED32, "fixed32"},
        [PROTOBUF_C_TYPE_UINT64] = {TFPB_HOLDS_UINT64, 8, TFPB_WIRE_VARINT, "uint64"},
        [PROTOBUF_C_TYPE_FIXED64] = {TFPB_HOLDS_UINT64, 8, TFPB_WIRE_FIXED64, "fixed64"},
        [PROTOBUF_C_TYPE_FLOAT] = {TFPB_HOLDS_FLOAT32, 4, TFPB_WIRE_FIXED32, "float"},
        [PROTOBUF_C_TYPE_DOUBLE] = {TFPB_HOLDS_FLOAT64, 8, TFPB_WIRE_FIXED64, "double"},
        [PROTOBUF_C_TYPE_BOOL] = {TFPB_HOLDS_BOOLEAN, 4, TFPB_WIRE_VARINT, "bool"},
        [PROTOBUF_C_TYPE_ENUM] = {TFPB_HOLDS_INT32, 4, TFPB_WIRE_VARINT, "enum"},
        [PROTOBUF_C_TYPE_STRING] = {TFPB_HOLDS_STRING, sizeof(char *), TFPB_WIRE_BYTES, "string"},
        [PROTOBUF_C_TYPE_BYTES] = {TFPB_HOLDS_BYTES, sizeof(ProtobufCBinaryData), TFPB_WIRE_BYTES,
                                   "bytes"},
        [PROTOBUF_C_TYPE_MESSAGE] = {TFPB_HOLDS_MESSAGE, sizeof(void *), TFPB_WIRE_BYTES,
                                     "message"},
    };
    return &kinds[kind];
}

TFPB_INLINE size_t tfpb_kind_size(ProtobufCType kind) {
    return tfpb_kind_of(kind)->size;
}

/* Bools and enums count as numbers. */
TFPB_INLINE bool tfpb_kind_is_number(ProtobufCType kind) {
    return kind < PROTOBUF_C_TYPE_STRING;
}

TFPB_INLINE bool tfpb_is_list_or_map(const tfpb_field *field) {
    return field->form >= TFPB_REPEATED;
}

/* The step of an operation that suits a field, of four. */
#define TFPB_STEP_FOR(field, number, delimited, number_list, delimited_list)                       \
    (tfpb_is_list_or_map(field)                                                                    \
         ? (tfpb_kind_is_number((field)->kind) ? (number_list) : (delimited_list))                 \
         : (tfpb_kind_is_number((field)->kind) ? (number) : (delimited)))

/* A slot is the address of one value: a struct member or an array element. Like strchr, these
 * drop const so that readers and writers share them. */
TFPB_INLINE void *tfpb_slot(const void *message, const tfpb_field *field) {
    return (char *)message + field->offset;
}

/* A number's bits, zero-extended; 0 or 1 for a bool. */
TFPB_INLINE uint64_t tfpb_load_bits(const void *slot, ProtobufCType kind) {
    if (tfpb_kind_size(kind) == sizeof(uint64_t)) {
        uint64_t wide;
        memcpy(&wide, slot, sizeof wide);
        return wide;
    }
    uint32_t narrow;
    memcpy(&narrow, slot, sizeof narrow);
    return kind == PROTOBUF_C_TYPE_BOOL ? narrow != 0 : narrow;
}

TFPB_INLINE void tfpb_store_bits(void *slot, ProtobufCType kind, uint64_t bits) {
    if (tfpb_kind_size(kind) == sizeof(uint64_t)) {
        memcpy(slot, &bits, sizeof bits);
    } else {
        uint32_t narrow = kind == PROTOBUF_C_TYPE_BOOL ? bits != 0 : (uint32_t)bits;
        memcpy(slot, &narrow, sizeof narrow);
    }
}

/* Hand-built messages may hold NULL for an empty string or message; these two never give it. */
TFPB_INLINE const char *tfpb_load_string(const void *slot) {
    const char *string = tfpb_load_pointer(slot);
    return TFPB_LIKELY(string) ? string : "";
}

TFPB_INLINE const void *tfpb_load_message(const void *slot, const tfpb_field *field) {
    const void *message = tfpb_load_pointer(slot);
    return TFPB_LIKELY(message) ? message : field->message_type->default_instance;
}

/* The n_<field> and the array of a list or a map. */
TFPB_INLINE size_t *tfpb_length(const void *message, const tfpb_field *field) {
    return (size_t *)(void *)((char *)message + field->state_offset);
}

TFPB_INLINE char *tfpb_array(const void *message, const tfpb_field *field) {
    return tfpb_load_pointer(tfpb_slot(message, field));
}

TFPB_INLINE void *tfpb_element(const void *message, const tfpb_field *field, size_t index) {
    return tfpb_array(message, field) + index * tfpb_kind_size(field->kind);
}

TFPB_INLINE void tfpb_set_array(void *message, const tfpb_field *field, const void *array,
                                size_t length) {
    tfpb_store_pointer(tfpb_slot(message, field), array);
    *tfpb_length(message, field) = length;
}

/* Up to this many entries, a scan for a key costs less than a table. */
#define TFPB_FEW_KEYS 8

TFPB_INLINE const tfpb_field *tfpb_key_field(const tfpb_field *map) {
    return &map->message_type->fields[0];
}

TFPB_INLINE const tfpb_field *tfpb_value_field(const tfpb_field *map) {
    return &map->message_type->fields[1];
}

/* One of 64 bits, the same for entries with equal keys. It tells most short maps' keys apart. */
TFPB_INLINE uint64_t tfpb_key_bit(const tfpb_field *key, const void *entry) {
    if (key->kind != PROTOBUF_C_TYPE_STRING || TFPB_UNLIKELY(!entry)) {
        return UINT64_MAX;
    }
    const uint8_t *text = (const uint8_t *)tfpb_load_string(tfpb_slot(entry, key));
    return UINT64_C(1) << ((text[0] * 5U + text[text[0] != 0]) & 63);
}

/* The has_<field> or the <oneof>_case of a singular field. */
TFPB_INLINE uint32_t *tfpb_state(const void *message, const tfpb_field *field) {
    return (uint32_t *)(void *)((char *)message + field->state_offset);
}

TFPB_INLINE bool tfpb_is_flagged(const void *message, const tfpb_field *field) {
    uint32_t state = *tfpb_state(message, field);
    return field->form == TFPB_ONEOF_MEMBER ? state == field->number : state != 0;
}

/* Whether a singular number is set. */
TFPB_INLINE bool tfpb_has_number(const void *message, const tfpb_field *field) {
    if (field->form == TFPB_IMPLICIT) {
        return tfpb_load_bits(tfpb_slot(message, field), field->kind) != 0;
    }
    return field->form >= TFPB_ENTRY_PART || tfpb_is_flagged(message, field);
}

/* protoc-c points an unset proto2 string at its default, of which each copy of its code has one. */
TFPB_INLINE const void *tfpb_declared_default(const void *message, const tfpb_field *field) {
    return ((const ProtobufCMessage *)message)->descriptor->fields[field->index].default_value;
}

/* Whether a singular string, bytes or message is set. */
TFPB_INLINE bool tfpb_has_delimited(const void *message, const tfpb_field *field) {
    if (field->form == TFPB_ENTRY_PART || field->state_offset) {
        return field->form == TFPB_ENTRY_PART || tfpb_is_flagged(message, field);
    }
    const void *slot = tfpb_slot(message, field);
    if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        return field->form == TFPB_REQUIRED || ((const ProtobufCBinaryData *)slot)->len != 0;
    }
    const char *pointer = tfpb_load_pointer(slot);
    if (field->form == TFPB_IMPLICIT) {
        return pointer && *pointer;
    }
    return pointer && (field->kind == PROTOBUF_C_TYPE_MESSAGE ||
                       pointer != tfpb_declared_default(message, field));
}

/* Whether a field of any form and kind is set. */
TFPB_INLINE bool tfpb_is_set(const void *message, const tfpb_field *field) {
    if (tfpb_is_list_or_map(field)) {
        return *tfpb_length(message, field) != 0;
    }
    return tfpb_kind_is_number(field->kind) ? tfpb_has_number(message, field)
                                            : tfpb_has_delimited(message, field);
}

TFPB_INLINE uint32_t *tfpb_case(const void *message, const tfpb_oneof *oneof) {
    return (uint32_t *)(void *)((char *)message + oneof->case_offset);
}

/* Marks a singular field as set and returns its slot. A oneof that changes member is zeroed. */
TFPB_INLINE void *tfpb_claim(void *message, const tfpb_field *field) {
    if (field->form == TFPB_ONEOF_MEMBER) {
        if (*tfpb_state(message, field) != field->number) {
            *tfpb_state(message, field) = field->number;
            memset(tfpb_slot(message, field), 0, field->oneof->union_size);
        }
    } else if (field->state_offset) {
        *tfpb_state(message, field) = 1;
    }
    return tfpb_slot(message, field);
}

TFPB_INLINE bool tfpb_has_unknown(const void *message) {
    return TFPB_UNLIKELY(((const ProtobufCMessage *)message)->n_unknown_fields != 0);
}

/* Whether a message may have unknown fields or be incomplete, which it shows in the same member. */
TFPB_INLINE bool tfpb_has_extras(const void *message) {
    return TFPB_UNLIKELY(((const ProtobufCMessage *)message)->unknown_fields != NULL);
}

/* Those that stock protobuf-c left in a map entry do not count. */
TFPB_INLINE bool tfpb_keeps_unknown(const void *message, const tfpb_type *type) {
    return !type->is_map_entry && tfpb_has_unknown(message);
}

#endif
