#include "message/walk.h"

#include <tfpb/field.h>

tfpb_code tfpb_step_refuse_entry(const tfpb_field *field, const void *message, int depth) {
    if (!tfpb_has_layout(field->message_type, message)) {
        return TFPB_ERROR_ARGUMENT;
    }
    /* A map entry at the limit still has its empty value, which parsing adds without going down. */
    bool is_implied = field->form == TFPB_ENTRY_PART && !tfpb_has_unknown(message) &&
                      !tfpb_next_set_field(field->message_type, message, NULL);
    return depth > 0 || is_implied ? TFPB_OK : TFPB_ERROR_DEPTH;
}

bool tfpb_walk_enter_all(tfpb_walk *walk, const void *message, const tfpb_field *map) {
    for (size_t i = 0; i < *tfpb_length(message, map); i++) {
        tfpb_walk_enter(walk, map, tfpb_load_message(tfpb_element(message, map, i), map), 1);
    }
    return !walk->failure;
}

bool tfpb_walk_index(tfpb_walk *walk, tfpb_key_index *index, const void *message,
                     const tfpb_field *map) {
    if (tfpb_walk_enter_all(walk, message, map)) {
        tfpb_keys_index(tfpb_walk_scratch(walk), index, tfpb_entries_of(message, map));
    }
    return !walk->failure;
}
