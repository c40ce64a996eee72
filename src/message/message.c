/* New and empty messages. */
#include <tfpb/field.h>

#include "message/walk.h"

void *tfpb_new(tfpb_arena *arena, const tfpb_type *type) {
    return arena && type ? tfpb_allocate_message(arena, type) : NULL;
}

void tfpb_clear(const tfpb_type *type, void *message) {
    if (tfpb_is_a(type, message)) {
        memcpy(message, type->default_instance, type->size);
    }
}

bool tfpb_step_is_implied_value(const tfpb_field *field, const void *message) {
    return field->form == TFPB_ENTRY_PART && !tfpb_has_unknown(message) &&
           !tfpb_next_set_field(field->message_type, message, NULL);
}
