/* The steps of comparing two messages. Each returns false for a difference or a failure. The
 * oneofs' cases are compared before their members. */
#ifndef TFPB_INTERNAL_EQUAL_H
#define TFPB_INTERNAL_EQUAL_H

#include <tfpb/internal/walk.h>

TFPB_STEP bool tfpb_step_equal_maps(tfpb_walk *walk, const void *left, const void *right,
                                    const tfpb_field *field, int depth, size_t equal_pairs);
TFPB_STEP bool tfpb_step_equal_unknown(tfpb_walk *walk, const void *left, const void *right);

TFPB_INLINE bool tfpb_equal_case(const void *left, const void *right, const tfpb_oneof *oneof) {
    return *tfpb_case(left, oneof) == *tfpb_case(right, oneof);
}

/* One value of any kind. */
TFPB_INLINE bool tfpb_equal_content(tfpb_walk *walk, const void *left, const void *right,
                                    const tfpb_field *field, int depth) {
    if (tfpb_kind_is_number(field->kind)) {
        return tfpb_load_bits(left, field->kind) == tfpb_load_bits(right, field->kind);
    }
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        return tfpb_load_pointer(left) == tfpb_load_pointer(right) ||
               strcmp(tfpb_load_string(left), tfpb_load_string(right)) == 0;
    }
    if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        const ProtobufCBinaryData *a = left;
        const ProtobufCBinaryData *b = right;
        return a->len == b->len && (a->len == 0 || memcmp(a->data, b->data, a->len) == 0);
    }
    const void *a = tfpb_load_message(left, field);
    const void *b = tfpb_load_message(right, field);
    const tfpb_type *type = field->message_type;
    return ((TFPB_LIKELY(depth > 0) && tfpb_is_checked(type, a) && tfpb_is_checked(type, b)) ||
            (tfpb_walk_enter(walk, field, a, depth) && tfpb_walk_enter(walk, field, b, 1))) &&
           type->steps->equal(walk, a, b, depth - 1, type);
}

TFPB_INLINE bool tfpb_equal_number(const void *left, const void *right, const tfpb_field *field) {
    if (field->form == TFPB_OPTIONAL || field->form == TFPB_ONEOF_MEMBER) {
        bool is_set = tfpb_is_flagged(left, field);
        if (field->form == TFPB_OPTIONAL && is_set != tfpb_is_flagged(right, field)) {
            return false;
        }
        if (!is_set) {
            return true;
        }
    }
    return tfpb_load_bits(tfpb_slot(left, field), field->kind) ==
           tfpb_load_bits(tfpb_slot(right, field), field->kind);
}

TFPB_INLINE bool tfpb_equal_delimited(tfpb_walk *walk, const void *left, const void *right,
                                      const tfpb_field *field, int depth) {
    if (field->form != TFPB_IMPLICIT && !tfpb_has_delimited(left, field)) {
        return field->form == TFPB_ONEOF_MEMBER || !tfpb_has_delimited(right, field);
    }
    if ((field->form == TFPB_OPTIONAL || field->form == TFPB_REQUIRED) &&
        !tfpb_has_delimited(right, field)) {
        return false;
    }
    return tfpb_equal_content(walk, tfpb_slot(left, field), tfpb_slot(right, field), field, depth);
}

TFPB_INLINE bool tfpb_equal_number_list(const void *left, const void *right,
                                        const tfpb_field *field) {
    size_t length = *tfpb_length(left, field);
    if (length != *tfpb_length(right, field)) {
        return false;
    }
    bool is_equal = length == 0 || memcmp(tfpb_array(left, field), tfpb_array(right, field),
                                          length * tfpb_kind_size(field->kind)) == 0;
    /* True has many spellings. */
    while (!is_equal && field->kind == PROTOBUF_C_TYPE_BOOL &&
           tfpb_equal_content(NULL, tfpb_element(left, field, length - 1),
                              tfpb_element(right, field, length - 1), field, 0)) {
        is_equal = --length == 0;
    }
    return is_equal;
}

/* Maps too, since they are mostly in the same order. */
TFPB_INLINE bool tfpb_equal_delimited_list(tfpb_walk *walk, const void *left, const void *right,
                                           const tfpb_field *field, int depth) {
    size_t length = *tfpb_length(left, field);
    size_t pairs = 0;
    if (length == *tfpb_length(right, field)) {
        while (pairs < length &&
               tfpb_equal_content(walk, tfpb_element(left, field, pairs),
                                  tfpb_element(right, field, pairs), field, depth)) {
            pairs++;
        }
        if (TFPB_LIKELY(pairs == length)) {
            return true;
        }
    }
    return field->form == TFPB_MAP &&
           tfpb_step_equal_maps(walk, left, right, tfpb_table_entry(field), depth, pairs);
}

TFPB_INLINE bool tfpb_equal_unknown(tfpb_walk *walk, const void *left, const void *right,
                                    const tfpb_type *type) {
    return (!tfpb_keeps_unknown(left, type) && !tfpb_keeps_unknown(right, type)) ||
           tfpb_step_equal_unknown(walk, left, right);
}

#endif
