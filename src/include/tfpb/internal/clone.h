/* The steps of cloning. The struct is copied whole, which takes care of its numbers; each step
 * then gives one field of the copy its own content. After a failure the copy is never used.
 *
 * Cloning is little more than allocating, so the arena's position is handed from call to call in a
 * register, as `next`, and stored only when the arena itself is needed. */
#ifndef TFPB_INTERNAL_CLONE_H
#define TFPB_INTERNAL_CLONE_H

#include <tfpb/internal/walk.h>

typedef struct tfpb_cloner {
    tfpb_walk walk;
    const void *merge_source; /* for the clone that a merge begins with */
    const void *merge_target;
} tfpb_cloner;

typedef struct tfpb_cloned {
    void *copy;
    char *next;
} tfpb_cloned;

TFPB_STEP tfpb_cloned tfpb_step_clone_block(tfpb_cloner *cloner, char *next, size_t size);
TFPB_STEP tfpb_cloned tfpb_step_clone_string(tfpb_cloner *cloner, char *next, const char *string);
TFPB_STEP tfpb_cloned tfpb_step_clone_bytes(tfpb_cloner *cloner, char *next, const void *data,
                                            size_t size);
TFPB_STEP char *tfpb_step_clone_extras(tfpb_cloner *cloner, char *next, void *copy,
                                       const void *message, const tfpb_type *type);

TFPB_INLINE size_t tfpb_clone_room(const tfpb_cloner *cloner, const char *next) {
    return (size_t)(tfpb_space(cloner->walk.arena)->end - next);
}

TFPB_INLINE tfpb_cloned tfpb_clone_allocate(tfpb_cloner *cloner, char *next, size_t size) {
    if (TFPB_UNLIKELY(size > tfpb_clone_room(cloner, next))) {
        return tfpb_step_clone_block(cloner, next, size);
    }
    if (!next) {
        __builtin_unreachable();
    }
    return (tfpb_cloned){next, next + tfpb_round_to_grain(size)};
}

TFPB_INLINE tfpb_cloned tfpb_clone_begin(tfpb_cloner *cloner, char *next, const void *message,
                                         const tfpb_type *type) {
    tfpb_cloned clone = tfpb_clone_allocate(cloner, next, type->size);
    ProtobufCMessage *base = clone.copy;
    if (TFPB_LIKELY(base)) {
        memcpy(base, message, type->size);
        *base = (ProtobufCMessage){type->descriptor, 0, NULL};
        if (tfpb_has_extras(message)) {
            clone.next = tfpb_step_clone_extras(cloner, clone.next, base, message, type);
        }
    }
    return clone;
}

/* One string, bytes or message. Returns the new `next`. */
TFPB_INLINE char *tfpb_clone_content(tfpb_cloner *cloner, char *next, void *to, const void *from,
                                     const tfpb_field *field, int depth) {
    tfpb_cloned content = {NULL, next};
    if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        ProtobufCBinaryData bytes = *(const ProtobufCBinaryData *)from;
        content = tfpb_step_clone_bytes(cloner, next, bytes.data, bytes.len);
        *(ProtobufCBinaryData *)to = (ProtobufCBinaryData){bytes.len, content.copy};
        return content.next;
    }
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        content = tfpb_step_clone_string(cloner, next, tfpb_load_string(from));
    } else {
        const void *child = tfpb_load_message(from, field);
        if (tfpb_walk_enter(&cloner->walk, field, child, depth)) {
            content = field->message_type->steps->clone(cloner, next, child, depth - 1,
                                                        field->message_type);
        }
    }
    tfpb_store_pointer(to, content.copy);
    return content.next;
}

TFPB_INLINE void tfpb_clone_delimited(tfpb_cloner *cloner, tfpb_cloned *clone, const void *message,
                                      const tfpb_field *field, int depth) {
    void *to = tfpb_slot(clone->copy, field);
    if (tfpb_has_delimited(message, field)) {
        clone->next =
            tfpb_clone_content(cloner, clone->next, to, tfpb_slot(message, field), field, depth);
    } else if (field->form != TFPB_ONEOF_MEMBER && field->kind != PROTOBUF_C_TYPE_MESSAGE) {
        /* An empty value may still point into the source. */
        memcpy(to, tfpb_slot(field->owner->default_instance, field), tfpb_kind_size(field->kind));
    }
}

TFPB_INLINE void tfpb_clone_number_list(tfpb_cloner *cloner, tfpb_cloned *clone,
                                        const void *message, const tfpb_field *field) {
    size_t size = *tfpb_length(message, field) * tfpb_kind_size(field->kind);
    tfpb_cloned array = {NULL, clone->next};
    if (size > 0) {
        if (message == cloner->merge_source && *tfpb_length(cloner->merge_target, field) > 0) {
            return; /* appending will copy them, and a tensor's values are too many to copy twice */
        }
        array = tfpb_step_clone_bytes(cloner, clone->next, tfpb_array(message, field), size);
    }
    tfpb_store_pointer(tfpb_slot(clone->copy, field), array.copy);
    clone->next = array.next;
}

TFPB_INLINE void tfpb_clone_delimited_list(tfpb_cloner *cloner, tfpb_cloned *clone,
                                           const void *message, const tfpb_field *field,
                                           int depth) {
    size_t size = *tfpb_length(message, field) * tfpb_kind_size(field->kind);
    tfpb_cloned array = {NULL, clone->next};
    if (size > 0) {
        array = tfpb_clone_allocate(cloner, clone->next, size);
    }
    tfpb_store_pointer(tfpb_slot(clone->copy, field), array.copy);
    const char *source = tfpb_array(message, field);
    for (size_t at = 0; array.copy && at < size; at += tfpb_kind_size(field->kind)) {
        array.next = tfpb_clone_content(cloner, array.next, (char *)array.copy + at, source + at,
                                        field, depth);
    }
    clone->next = array.next;
}

#endif
