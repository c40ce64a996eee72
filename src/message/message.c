/* New and empty messages. */
#include "message/walk.h"

void *tfpb_new(tfpb_arena *arena, const tfpb_type *type) {
    return arena && type ? tfpb_allocate_message(arena, type) : NULL;
}

void tfpb_clear(const tfpb_type *type, void *message) {
    if (!tfpb_is_a(type, message)) {
        return;
    }
    /* One from another copy of protoc-c's code stays that copy's to free. */
    const ProtobufCMessageDescriptor *descriptor = ((ProtobufCMessage *)message)->descriptor;
    if (descriptor != type->descriptor && descriptor->message_init) {
        descriptor->message_init(message);
    } else {
        memcpy(message, type->default_instance, type->size);
    }
}
