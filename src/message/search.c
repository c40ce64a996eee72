#include "message/search.h"

#include <inttypes.h>
#include <tfpb/unknown.h>

#include "core/path.h"
#include "core/utf8.h"

/* How many values a field holds, and where: these let one loop serve every form. */
static size_t value_count(const void *message, const tfpb_field *field) {
    return tfpb_is_list_or_map(field) ? *tfpb_length(message, field) : tfpb_is_set(message, field);
}

static const void *value_slot(const void *message, const tfpb_field *field, size_t index) {
    return tfpb_is_list_or_map(field) ? tfpb_element(message, field, index)
                                      : tfpb_slot(message, field);
}

static bool stop_at(tfpb_error *error, const tfpb_field *field, size_t index, const void *entry) {
    if (field->form != TFPB_ENTRY_PART) {
        tfpb_path_prepend(error, field, index, entry);
    }
    return false;
}

static bool visit(const tfpb_type *type, const void *message, tfpb_visitor *visitor, int depth,
                  tfpb_error *error) {
    if (!visitor(type, message, error)) {
        return false;
    }
    for (uint32_t i = 0; i < type->field_count; i++) {
        const tfpb_field *field = &type->fields[i];
        size_t count = field->message_type ? value_count(message, field) : 0;
        for (size_t j = 0; j < count; j++) {
            const void *child = tfpb_load_message(value_slot(message, field, j), field);
            bool goes_on = tfpb_may_descend(field, child, depth)
                               ? visit(field->message_type, child, visitor, depth - 1, error)
                               : tfpb_fail(error, TFPB_ERROR_DEPTH);
            if (!goes_on) {
                return stop_at(error, field, j, child);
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

static bool has_good_strings(const tfpb_type *type, const void *message, tfpb_error *error) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        const tfpb_field *field = &type->fields[i];
        size_t count = field->checks_utf8 ? value_count(message, field) : 0;
        for (size_t j = 0; j < count; j++) {
            const char *string = tfpb_load_string(value_slot(message, field, j));
            if (!tfpb_string_is_utf8(string, strlen(string))) {
                tfpb_fail(error, TFPB_ERROR_UTF8);
                return stop_at(error, field, j, NULL);
            }
        }
    }
    return true;
}

bool tfpb_fail_at_bad_string(const tfpb_type *type, const void *message, int depth,
                             tfpb_error *error) {
    if (error && tfpb_visit(type, message, has_good_strings, depth, error)) {
        tfpb_fail(error, TFPB_ERROR_UTF8);
    }
    return false;
}

static bool discard_unknown(const tfpb_type *type, const void *message, tfpb_error *error) {
    (void)type;
    (void)error;
    /* The test also keeps this from writing to a constant default instance. */
    if (tfpb_has_unknown(message)) {
        ProtobufCMessage *base = (ProtobufCMessage *)message;
        base->n_unknown_fields = 0;
        base->unknown_fields = NULL;
    }
    return true;
}

bool tfpb_unknown_discard(const tfpb_type *type, void *message, const tfpb_walk_options *options,
                          tfpb_error *error) {
    return tfpb_visit(type, message, discard_unknown, tfpb_walk_depth(options), error);
}

static bool has_no_unknown(const tfpb_type *type, const void *message, tfpb_error *error) {
    return !tfpb_keeps_unknown(message, type) ||
           tfpb_error_set(error, TFPB_ERROR_LOSSY, "unknown field %" PRIu32 " in %s",
                          ((const ProtobufCMessage *)message)->unknown_fields[0].tag, type->name);
}

bool tfpb_unknown_check_none(const tfpb_type *type, const void *message,
                             const tfpb_walk_options *options, tfpb_error *error) {
    return tfpb_visit(type, message, has_no_unknown, tfpb_walk_depth(options), error);
}
