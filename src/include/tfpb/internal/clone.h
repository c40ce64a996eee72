/* The steps of cloning. The struct is copied whole, which takes care of its numbers; each step
 * then gives one field of the copy its own content. After a failure the copy is never used.
 *
 * Cloning is little more than allocating, so the arena's position is handed from call to call in a
 * register, as `next`, and stored only when the arena itself is needed. */
#ifndef TFPB_INTERNAL_CLONE_H
#define TFPB_INTERNAL_CLONE_H

#include <tfpb/internal/walk.h>

typedef struct tfpb_cloned {
    void *copy;
    char *next;
} tfpb_cloned;

TFPB_STEP tfpb_cloned tfpb_step_clone_block(tfpb_walk *walk, char *next, size_t size);
TFPB_STEP tfpb_cloned tfpb_step_clone_string(tfpb_walk *walk, char *next, const char *string);
TFPB_STEP tfpb_cloned tfpb_step_clone_bytes(tfpb_walk *walk, char *next, const void *data,
                                            size_t size);
TFPB_STEP char *tfpb_step_clone_extras(tfpb_walk *walk, tfpb_cloned clone, const void *message,
                                       const tfpb_type *type);

TFPB_INLINE tfpb_cloned tfpb_clone_allocate(tfpb_walk *walk, char *next, size_t size) {
    return TFPB_LIKELY(size <= (size_t)(tfpb_space(walk->arena)->end - next))
               ? (tfpb_cloned){tfpb_not_null(next), next + tfpb_round_to_grain(size)}
               : tfpb_step_clone_block(walk, next, size);
}

TFPB_INLINE tfpb_cloned tfpb_clone_begin(tfpb_walk *walk, char *next, const void *message,
                                         const tfpb_type *type) {
    tfpb_cloned clone = tfpb_clone_allocate(walk, next, type->size);
    ProtobufCMessage *base = clone.copy;
    if (TFPB_LIKELY(base)) {
        *base = (ProtobufCMessage){type->descriptor, 0, NULL};
        memcpy(base + 1, (const ProtobufCMessage *)message + 1, type->size - sizeof *base);
        clone.next = tfpb_has_extras(message) ? tfpb_step_clone_extras(walk, clone, message, type)
                                              : clone.next;
    }
    return clone;
}

/* One string, bytes or message. Returns the new `next`. */
TFPB_INLINE char *tfpb_clone_content(tfpb_walk *walk, char *next, void *to, const void *from,
                                     const tfpb_field *field, int depth) {
    tfpb_cloned content = {NULL, next};
    if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        ProtobufCBinaryData bytes = *(const ProtobufCBinaryData *)from;
        content = tfpb_step_clone_bytes(walk, next, bytes.data, bytes.len);
        *(ProtobufCBinaryData *)to = (ProtobufCBinaryData){bytes.len, content.copy};
        return content.next;
    }
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        content = tfpb_step_clone_string(walk, next, tfpb_load_string(from));
    } else if (tfpb_walk_enter(walk, field, from = tfpb_load_message(from, field), depth)) {
        content =
            field->message_type->steps->clone(walk, next, from, depth - 1, field->message_type);
    }
    tfpb_store_pointer(to, content.copy);
    return content.next;
}

TFPB_INLINE void tfpb_clone_delimited(tfpb_walk *walk, tfpb_cloned *clone, const void *message,
                                      const tfpb_field *field, int depth) {
    void *to = tfpb_slot(clone->copy, field);
    if (tfpb_has_delimited(message, field)) {
        clone->next =
            tfpb_clone_content(walk, clone->next, to, tfpb_slot(message, field), field, depth);
    } else if (field->form != TFPB_ONEOF_MEMBER && field->kind != PROTOBUF_C_TYPE_MESSAGE) {
        /* An empty value may still point into the source. */
        memcpy(to, tfpb_slot(field->owner->default_instance, field), tfpb_kind_size(field->kind));
    }
}

TFPB_INLINE void tfpb_clone_list(tfpb_walk *walk, tfpb_cloned *clone, const void *message,
                                 const tfpb_field *field, int depth) {
    size_t size = *tfpb_length(message, field) * tfpb_kind_size(field->kind);
    const char *source = tfpb_array(message, field);
    tfpb_cloned array = {NULL, clone->next};
    if (size > 0 && !tfpb_kind_is_number(field->kind)) {
        array = tfpb_clone_allocate(walk, clone->next, size);
        for (size_t at = 0; array.copy && at < size; at += tfpb_kind_size(field->kind)) {
            array.next = tfpb_clone_content(walk, array.next, (char *)array.copy + at, source + at,
                                            field, depth);
        }
    } else if (size > 0) {
        if (walk->merging && message == walk->merging[0] && *tfpb_length(walk->merging[1], field)) {
            return; /* appending will copy them, and a tensor's values are too many to copy twice */
        }
        array = tfpb_step_clone_bytes(walk, clone->next, source, size);
    }
    tfpb_store_pointer(tfpb_slot(clone->copy, field), array.copy);
    clone->next = array.next;
}

#endif
