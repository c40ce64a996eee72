/* The steps of building, for the accessors of types with generated functions and for the generic
 * ones. A step that fails has changed nothing; the generic function then marks the message. */
#ifndef TFPB_INTERNAL_BUILD_H
#define TFPB_INTERNAL_BUILD_H

#include <tfpb/internal/bytes.h>

enum {
    TFPB_FIRST_CAPACITY = 4
};

/* The slot for one more element, with room left for others. NULL if the arena ran out. */
TFPB_STEP void *tfpb_step_grow_by_one(tfpb_arena *arena, void *member, size_t element_size,
                                      size_t length);

/* Appends an element to a list or a map, and returns its slot to fill, or NULL. */
TFPB_INLINE void *tfpb_list_push(tfpb_arena *arena, void *message, const tfpb_field *field,
                                 size_t element_size) {
    void *member = tfpb_slot(message, field);
    size_t *length = tfpb_length(message, field);
    char *array = tfpb_load_pointer(member);
    tfpb_address *latest = (tfpb_address *)(tfpb_space(arena) + 1);
    void *element;
    if (!array && TFPB_LIKELY(tfpb_room(arena) >= TFPB_FIRST_CAPACITY * element_size)) {
        element = tfpb_bump(arena, TFPB_FIRST_CAPACITY * element_size);
        tfpb_store_pointer(member, element);
        *latest = (tfpb_address){member, element, TFPB_FIRST_CAPACITY};
    } else if (array && latest->key == member && latest->data == array &&
               *length - 1 < latest->size - 1) {
        element = array + *length * element_size;
    } else if (!(element = tfpb_step_grow_by_one(arena, member, element_size, *length))) {
        return NULL;
    }
    ++*length;
    return element;
}

/* Copies a slot, of one of the three sizes that slots have. A tfpb_value starts with one. */
TFPB_INLINE void tfpb_move_value(void *to, const void *from, const tfpb_field *field) {
    if (tfpb_kind_size(field->kind) <= sizeof(uint32_t)) {
        memcpy(to, from, sizeof(uint32_t));
    } else if (field->kind != PROTOBUF_C_TYPE_BYTES) {
        memcpy(to, from, sizeof(uint64_t));
    } else {
        const ProtobufCBinaryData *bytes = from;
        *(ProtobufCBinaryData *)to = (ProtobufCBinaryData){bytes->len, bytes->data};
    }
}

/* Replaces a string or bytes by a copy in the arena, and leaves any other value as it is. */
TFPB_INLINE bool tfpb_build_copy(tfpb_arena *arena, const tfpb_field *field, tfpb_value *value) {
    bool is_string = field->kind == PROTOBUF_C_TYPE_STRING;
    if (!is_string && field->kind != PROTOBUF_C_TYPE_BYTES) {
        return true;
    }
    const void *data = is_string ? (const void *)value->string : value->bytes.data;
    size_t size = is_string && data ? strlen(data) + 1 : value->bytes.len;
    void *copy = arena && data ? tfpb_allocate(arena, size) : NULL;
    if (TFPB_LIKELY(copy)) {
        tfpb_copy(copy, data, size);
        tfpb_store_pointer(is_string ? (void *)&value->string : &value->bytes.data, copy);
    }
    return copy != NULL;
}

/* The size is the type's, which generated code knows only by sizeof if it is from another file. */
TFPB_INLINE void *tfpb_build_new(tfpb_arena *arena, const tfpb_type *type, size_t size) {
    return arena ? tfpb_allocate_copy(arena, type->default_instance, size) : NULL;
}

TFPB_INLINE bool tfpb_build_set(tfpb_arena *arena, void *message, const tfpb_field *field,
                                tfpb_value value) {
    if (!tfpb_build_copy(arena, field, &value)) {
        return false;
    }
    tfpb_move_value(tfpb_claim(message, field), &value, field);
    return true;
}

TFPB_INLINE void *tfpb_build_mut(tfpb_arena *arena, void *message, const tfpb_field *field,
                                 size_t size) {
    bool is_active = field->form != TFPB_ONEOF_MEMBER || tfpb_is_flagged(message, field);
    void *child = is_active ? tfpb_load_pointer(tfpb_slot(message, field)) : NULL;
    if (!child && (child = tfpb_build_new(arena, field->message_type, size))) {
        tfpb_store_pointer(tfpb_claim(message, field), child);
    }
    return child;
}

TFPB_INLINE bool tfpb_build_add(tfpb_arena *arena, void *message, const tfpb_field *field,
                                tfpb_value value) {
    void *slot = arena && tfpb_build_copy(arena, field, &value)
                     ? tfpb_list_push(arena, message, field, tfpb_kind_size(field->kind))
                     : NULL;
    if (TFPB_LIKELY(slot)) {
        tfpb_move_value(slot, &value, field);
    }
    return slot != NULL;
}

/* Appends a message, or NULL if that could not be made, and returns it. */
TFPB_INLINE void *tfpb_build_append(tfpb_arena *arena, void *message, const tfpb_field *field,
                                    void *child) {
    void *slot = child ? tfpb_list_push(arena, message, field, sizeof child) : NULL;
    return slot ? (tfpb_store_pointer(slot, child), child) : NULL;
}

/* Appends an entry with a new message, if the first letters of a few keys show that its is new. */
TFPB_INLINE void *tfpb_build_entry(tfpb_arena *arena, void *message, const tfpb_field *map,
                                   const char *key, size_t size) {
    for (size_t i = *tfpb_length(message, map); i-- > 0;) {
        const void *entry = tfpb_load_message(tfpb_element(message, map, i), map);
        if (i >= TFPB_FEW_KEYS ||
            *tfpb_load_string(tfpb_slot(entry, tfpb_key_field(map))) == *tfpb_load_string(&key)) {
            return NULL;
        }
    }
    void *entry = tfpb_build_new(arena, map->message_type, map->message_type->size);
    void *value = entry && tfpb_build_set(arena, entry, tfpb_key_field(map), tfpb_string_value(key))
                      ? tfpb_build_mut(arena, entry, tfpb_value_field(map), size)
                      : NULL;
    return value && tfpb_build_append(arena, message, map, entry) ? value : NULL;
}

#endif
