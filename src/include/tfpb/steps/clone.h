/* The steps of cloning. The struct is copied whole, which takes care of its numbers; each step
 * then gives one field of the copy its own content. After a failure the copy is never used. */
#ifndef TFPB_STEPS_CLONE_H
#define TFPB_STEPS_CLONE_H

#include <tfpb/steps/walk.h>

char *tfpb_step_clone_string(tfpb_walk *walk, const char *string);
void *tfpb_step_clone_bytes(tfpb_walk *walk, const void *data, size_t size);
void tfpb_step_clone_unknown(tfpb_walk *walk, void *copy, const void *message);

TFPB_INLINE void *tfpb_clone_allocate(tfpb_walk *walk, size_t size) {
    void *memory = tfpb_allocate(walk->arena, size);
    if (TFPB_UNLIKELY(!memory)) {
        walk->failure = TFPB_ERROR_MEMORY;
    }
    return memory;
}

TFPB_INLINE void *tfpb_clone_begin(tfpb_walk *walk, const void *message, const tfpb_type *type) {
    ProtobufCMessage *copy = tfpb_clone_allocate(walk, type->size);
    if (TFPB_LIKELY(copy)) {
        memcpy(copy, message, type->size);
        copy->n_unknown_fields = 0;
        copy->unknown_fields = NULL;
        if (tfpb_keeps_unknown(message, type)) {
            tfpb_step_clone_unknown(walk, copy, message);
        }
    }
    return copy;
}

/* One string, bytes or message. */
TFPB_INLINE void tfpb_clone_content(tfpb_walk *walk, void *to, const void *from,
                                    const tfpb_field *field, int depth) {
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        tfpb_store_pointer(to, tfpb_step_clone_string(walk, tfpb_load_string(from)));
    } else if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        ProtobufCBinaryData bytes = *(const ProtobufCBinaryData *)from;
        bytes.data = tfpb_step_clone_bytes(walk, bytes.data, bytes.len);
        *(ProtobufCBinaryData *)to = bytes;
    } else {
        const void *child = tfpb_load_message(from, field);
        if (tfpb_walk_enter(walk, field, child, depth)) {
            tfpb_store_pointer(to, field->message_type->steps.clone(walk, child, depth - 1));
        }
    }
}

TFPB_INLINE void tfpb_clone_delimited(tfpb_walk *walk, void *copy, const void *message,
                                      const tfpb_field *field, int depth) {
    if (tfpb_has_delimited(message, field)) {
        tfpb_clone_content(walk, tfpb_slot(copy, field), tfpb_slot(message, field), field, depth);
    } else if (field->form != TFPB_ONEOF_MEMBER && field->kind != PROTOBUF_C_TYPE_MESSAGE) {
        /* An empty value may still point into the source. */
        memcpy(tfpb_slot(copy, field), tfpb_slot(field->owner->default_instance, field),
               tfpb_kind_size(field->kind));
    }
}

TFPB_INLINE void tfpb_clone_number_list(tfpb_walk *walk, void *copy, const void *message,
                                        const tfpb_field *field) {
    size_t size = *tfpb_length(message, field) * tfpb_kind_size(field->kind);
    if (size && message == walk->merge_source && tfpb_array(walk->merge_target, field)) {
        return; /* appending will copy them, and a tensor's values are too many to copy twice */
    }
    void *array = size ? tfpb_step_clone_bytes(walk, tfpb_array(message, field), size) : NULL;
    tfpb_store_pointer(tfpb_slot(copy, field), array);
}

TFPB_INLINE void tfpb_clone_delimited_list(tfpb_walk *walk, void *copy, const void *message,
                                           const tfpb_field *field, int depth) {
    size_t size = *tfpb_length(message, field) * tfpb_kind_size(field->kind);
    char *array = size ? tfpb_clone_allocate(walk, size) : NULL;
    tfpb_store_pointer(tfpb_slot(copy, field), array);
    if (array) {
        const char *source = tfpb_array(message, field);
        for (size_t offset = 0; offset < size; offset += tfpb_kind_size(field->kind)) {
            tfpb_clone_content(walk, array + offset, source + offset, field, depth);
        }
    }
}

#endif
