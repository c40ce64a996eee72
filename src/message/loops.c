#include <tfpb/internal/all.h>

#include "message/walk.h"

tfpb_cloned tfpb_clone_loop(tfpb_walk *walk, char *next, const void *message, int depth,
                            const tfpb_type *type) {
    tfpb_cloned clone = tfpb_clone_begin(walk, next, message, type);
    for (uint32_t i = 0; clone.copy && i < type->field_count; i++) {
        const tfpb_field *field = &type->fields[i];
        if (tfpb_is_list_or_map(field)) {
            tfpb_clone_list(walk, &clone, message, field, depth);
        } else if (!tfpb_kind_is_number(field->kind)) {
            tfpb_clone_delimited(walk, &clone, message, field, depth);
        }
    }
    return clone;
}

bool tfpb_absorb_loop(tfpb_walk *walk, void *message, const void *source, const tfpb_type *type) {
    bool goes_on = true;
    for (uint32_t i = 0; goes_on && i < type->field_count; i++) {
        const tfpb_field *field = &type->fields[i];
        if (tfpb_is_list_or_map(field)) {
            goes_on = tfpb_absorb_list(walk, message, source, field);
        } else {
            goes_on = tfpb_kind_is_number(field->kind)
                          ? tfpb_absorb_number(message, source, field)
                          : tfpb_absorb_delimited(walk, message, source, field);
        }
    }
    return goes_on && tfpb_absorb_unknown(walk, message, source);
}

bool tfpb_equal_loop(tfpb_walk *walk, const void *left, const void *right, int depth,
                     const tfpb_type *type) {
    bool is_equal = true;
    for (uint32_t i = 0; is_equal && i < type->oneof_count; i++) {
        is_equal = tfpb_equal_case(left, right, &type->oneofs[i]);
    }
    for (uint32_t i = 0; is_equal && i < type->field_count; i++) {
        const tfpb_field *field = &type->fields[i];
        is_equal = TFPB_STEP_FOR(field, tfpb_equal_number(left, right, field),
                                 tfpb_equal_delimited(walk, left, right, field, depth),
                                 tfpb_equal_number_list(left, right, field),
                                 tfpb_equal_delimited_list(walk, left, right, field, depth));
    }
    return is_equal && tfpb_equal_unknown(walk, left, right, type);
}
