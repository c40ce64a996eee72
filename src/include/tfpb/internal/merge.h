/* The steps of merging. A merge clones its source and then absorbs the clone: it moves the clone's
 * parts into the destination, going down only where both have a message. So a source that is too
 * deep changes nothing, and one that overlaps the destination needs no care. Each step returns
 * false if the walk failed. */
#ifndef TFPB_INTERNAL_MERGE_H
#define TFPB_INTERNAL_MERGE_H

#include <tfpb/internal/walk.h>

TFPB_STEP bool tfpb_step_absorb_array(tfpb_walk *walk, void *message, const void *source,
                                      const tfpb_field *field);
TFPB_STEP bool tfpb_step_absorb_unknown(tfpb_walk *walk, void *message, const void *source);

TFPB_INLINE bool tfpb_absorb_number(void *message, const void *source, const tfpb_field *field) {
    if (tfpb_has_number(source, field)) {
        memcpy(tfpb_claim(message, field), tfpb_slot(source, field), tfpb_kind_size(field->kind));
    }
    return true;
}

TFPB_INLINE bool tfpb_absorb_delimited(tfpb_walk *walk, void *message, const void *source,
                                       const tfpb_field *field) {
    if (!tfpb_has_delimited(source, field)) {
        return true;
    }
    void *slot = tfpb_claim(message, field);
    if (field->kind == PROTOBUF_C_TYPE_MESSAGE && tfpb_load_pointer(slot)) {
        void *child = tfpb_load_pointer(slot);
        const tfpb_type *type = field->message_type;
        return tfpb_walk_enter(walk, field, child, 1) &&
               type->steps->absorb(walk, child, tfpb_load_pointer(tfpb_slot(source, field)), type);
    }
    memcpy(slot, tfpb_slot(source, field), tfpb_kind_size(field->kind));
    return true;
}

TFPB_INLINE bool tfpb_absorb_list(tfpb_walk *walk, void *message, const void *source,
                                  const tfpb_field *field) {
    size_t length = *tfpb_length(source, field);
    if (length == 0) {
        return true;
    }
    if (*tfpb_length(message, field) > 0) {
        return tfpb_step_absorb_array(walk, message, source, tfpb_table_entry(field));
    }
    tfpb_set_array(message, field, tfpb_array(source, field), length);
    return true;
}

TFPB_INLINE bool tfpb_absorb_unknown(tfpb_walk *walk, void *message, const void *source) {
    return !tfpb_has_unknown(source) || tfpb_step_absorb_unknown(walk, message, source);
}

#endif
