/* The steps of cloning. The struct is copied whole, which takes care of its numbers; each step
 * then gives one field of the copy its own content. After a failure the copy is never used. */
#ifndef TFPB_INTERNAL_CLONE_H
#define TFPB_INTERNAL_CLONE_H

#include <tfpb/internal/walk.h>

/* Each gives NULL if the arena ran out, which the arena remembers. */
TFPB_STEP void *tfpb_step_clone_string(tfpb_arena *arena, const char *string);
TFPB_STEP void *tfpb_step_clone_bytes(tfpb_arena *arena, const void *data, size_t size);

TFPB_STEP void tfpb_step_clone_extras(tfpb_walk *walk, void *copy, const void *message,
                                      const tfpb_type *type);

TFPB_INLINE void *tfpb_clone_begin(tfpb_walk *walk, const void *message, const tfpb_type *type) {
    ProtobufCMessage *copy = tfpb_allocate_copy(walk->arena, message, type->size);
    if (TFPB_UNLIKELY(!copy)) {
        walk->failure = TFPB_ERROR_MEMORY;
        return NULL;
    }
    *copy = (ProtobufCMessage){type->descriptor, 0, NULL};
    if (tfpb_has_extras(message)) {
        tfpb_step_clone_extras(walk, copy, message, type);
    }
    return copy;
}

/* One string, bytes or message. */
TFPB_INLINE void tfpb_clone_content(tfpb_walk *walk, void *to, const void *from,
                                    const tfpb_field *field, int depth) {
    if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        ProtobufCBinaryData bytes = *(const ProtobufCBinaryData *)from;
        *(ProtobufCBinaryData *)to = (ProtobufCBinaryData){
            bytes.len, tfpb_step_clone_bytes(walk->arena, bytes.data, bytes.len)};
    } else if (field->kind == PROTOBUF_C_TYPE_STRING) {
        tfpb_store_pointer(to, tfpb_step_clone_string(walk->arena, tfpb_load_string(from)));
    } else if (tfpb_walk_enter(walk, field, from = tfpb_load_message(from, field), depth)) {
        const tfpb_type *type = field->message_type;
        tfpb_store_pointer(to, type->steps->clone(walk, from, depth - 1, type));
    }
}

TFPB_INLINE void tfpb_clone_delimited(tfpb_walk *walk, void *copy, const void *message,
                                      const tfpb_field *field, int depth) {
    void *to = tfpb_slot(copy, field);
    if (tfpb_has_delimited(message, field)) {
        tfpb_clone_content(walk, to, tfpb_slot(message, field), field, depth);
    } else if (field->form != TFPB_ONEOF_MEMBER && field->kind != PROTOBUF_C_TYPE_MESSAGE) {
        /* An empty value may still point into the source. */
        memcpy(to, tfpb_slot(field->owner->default_instance, field), tfpb_kind_size(field->kind));
    }
}

TFPB_INLINE void tfpb_clone_number_list(tfpb_walk *walk, void *copy, const void *message,
                                        const tfpb_field *field) {
    size_t size = *tfpb_length(message, field) * tfpb_kind_size(field->kind);
    if (size > 0 && walk->merging && message == walk->merging[0] &&
        *tfpb_length(walk->merging[1], field) > 0) {
        return; /* appending will copy them, and a tensor's values are too many to copy twice */
    }
    tfpb_store_pointer(tfpb_slot(copy, field),
                       size ? tfpb_step_clone_bytes(walk->arena, tfpb_array(message, field), size)
                            : NULL);
}

TFPB_INLINE void tfpb_clone_delimited_list(tfpb_walk *walk, void *copy, const void *message,
                                           const tfpb_field *field, int depth) {
    size_t size = *tfpb_length(message, field) * tfpb_kind_size(field->kind);
    char *array = size ? tfpb_allocate(walk->arena, size) : NULL;
    tfpb_store_pointer(tfpb_slot(copy, field), array);
    const char *source = tfpb_array(message, field);
    for (size_t at = 0; array && at < size; at += tfpb_kind_size(field->kind)) {
        tfpb_clone_content(walk, array + at, source + at, field, depth);
    }
}

#endif
