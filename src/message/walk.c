#include "message/walk.h"

static bool is_empty(const tfpb_type *type, const void *message) {
    bool has_field = tfpb_has_unknown(message);
    for (uint32_t i = 0; i < type->field_count; i++) {
        has_field = has_field || tfpb_is_set(message, &type->fields[i]);
    }
    return !has_field;
}

tfpb_code tfpb_step_refuse_entry(const tfpb_field *field, const void *message, int depth) {
    if (!tfpb_has_layout(field->message_type, message)) {
        return TFPB_ERROR_ARGUMENT;
    }
    /* A map entry at the limit still has its empty value, which parsing adds without going down. */
    bool is_implied = field->form == TFPB_ENTRY_PART && is_empty(field->message_type, message);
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
