#include "message/failure.h"

#include "core/mark.h"
#include "core/path.h"
#include "core/string.h"
#include "message/visit.h"

const tfpb_field *tfpb_first_required(const tfpb_type *type, uint64_t bits) {
    const tfpb_field *field = type->fields;
    while (!(field->required_bit & bits)) {
        field++;
    }
    return field;
}

bool tfpb_check_parts(const tfpb_type *type, const void *message, tfpb_error *error) {
    if (!tfpb_check_unmarked(message, error)) {
        return false;
    }
    for (uint32_t i = 0; type->required_bits && i < type->field_count; i++) {
        const tfpb_field *field = &type->fields[i];
        if (field->required_bit && !tfpb_is_set(message, field)) {
            return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, TFPB_MISSING_REASON, type->name,
                                  field->name);
        }
    }
    return true;
}

bool tfpb_check_parts_and_strings(const tfpb_type *type, const void *message, tfpb_error *error) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const tfpb_field *field = &type->fields[i];
        size_t count = field->checks_utf8 ? tfpb_value_count(message, field) : 0;
        for (size_t j = 0; j < count; j++) {
            const char *string = tfpb_load_string(tfpb_value_slot(message, field, j));
            if (!tfpb_string_is_utf8(string, strlen(string))) {
                tfpb_fail(error, TFPB_ERROR_UTF8);
                tfpb_path_prepend(error, field, j, NULL);
                return false;
            }
        }
    }
    return tfpb_check_parts(type, message, error);
}

bool tfpb_check_complete(const tfpb_type *type, const void *message, tfpb_error *error) {
    return tfpb_visit(type, message, tfpb_check_parts, TFPB_MAX_DEPTH, error);
}

static bool forget(const tfpb_type *type, const void *message, tfpb_error *error) {
    (void)type;
    (void)error;
    if (tfpb_get_mark(message) && !tfpb_is_partly_parsed(message)) {
        tfpb_set_mark((void *)message, 0);
    }
    return true;
}

bool tfpb_forget_failures(const tfpb_type *type, void *message) {
    return tfpb_visit(type, message, forget, TFPB_MAX_DEPTH, NULL);
}
