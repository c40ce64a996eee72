#include "message/visit.h"

#include "core/path.h"

bool tfpb_fail_entry(tfpb_code refusal, const tfpb_field *field, const void *message,
                     tfpb_error *error) {
    return refusal == TFPB_ERROR_DEPTH ? tfpb_fail(error, refusal)
                                       : tfpb_fail_message(field->message_type, message, error);
}

static bool visit(const tfpb_type *type, const void *message, tfpb_visitor *visitor, int depth,
                  tfpb_error *error) {
    if (visitor && !visitor(type, message, error)) {
        return false;
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        const tfpb_field *field = &type->fields[i];
        size_t count = field->message_type ? tfpb_value_count(message, field) : 0;
        for (size_t j = 0; j < count; j++) {
            const void *child = tfpb_load_message(tfpb_value_slot(message, field, j), field);
            tfpb_code refusal = tfpb_refuse_entry(field, child, depth);
            if (refusal ? !tfpb_fail_entry(refusal, field, child, error)
                        : !visit(field->message_type, child, visitor, depth - 1, error)) {
                tfpb_path_prepend(error, field, j, refusal == TFPB_ERROR_ARGUMENT ? NULL : child);
                return false;
            }
        }
    }
    return true;
}

bool tfpb_visit(const tfpb_type *type, const void *message, tfpb_visitor *visitor, int depth,
                tfpb_error *error) {
    if (!tfpb_check_message(type, message, error)) {
        return false;
    }
    return visit(type, message, visitor, depth, error) ? tfpb_error_clear(error)
                                                       : tfpb_path_finish(error);
}
