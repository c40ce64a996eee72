/* One way to visit what a message, a list of messages or a map holds. */
#ifndef TFPB_TENSORFLOW_HELD_MESSAGES_H
#define TFPB_TENSORFLOW_HELD_MESSAGES_H

#include <tfpb/type.h>

/* The pointers in such a field, which must be set if it is singular. Any may be NULL. */
static inline const void *const *held_messages(const void *message, const tfpb_field *field,
                                               size_t *count) {
    const char *base = message;
    if (field->form != TFPB_REPEATED && field->form != TFPB_MAP) {
        *count = 1;
        return (const void *const *)(base + field->offset);
    }
    *count = *(const size_t *)(base + field->state_offset);
    return *(const void *const *const *)(base + field->offset);
}

static inline const void *or_default(const tfpb_type *type, const void *message) {
    return message ? message : type->default_instance;
}

#endif
