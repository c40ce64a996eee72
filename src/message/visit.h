/* Visiting each message in a tree, for the jobs that are too rare to have generated code. */
#ifndef TFPB_MESSAGE_VISIT_H
#define TFPB_MESSAGE_VISIT_H

#include "message/walk.h"

/* Returns false to stop the visit, having set the error and the part of its path that it knows. */
typedef bool tfpb_visitor(const tfpb_type *type, const void *message, tfpb_error *error);

/* Calls the visitor, if any, on the message and on all in it. False, with the path, if it was
 * stopped or a message could not be entered. */
bool tfpb_visit(const tfpb_type *type, const void *message, tfpb_visitor *visitor, int depth,
                tfpb_error *error);

/* Sets the error for a refusal from tfpb_refuse_entry. Returns false. */
TFPB_COLD bool tfpb_fail_entry(tfpb_code refusal, const tfpb_field *field, const void *message,
                               tfpb_error *error);

/* How many values a field holds, and where: these let one loop serve every form. */
static inline size_t tfpb_value_count(const void *message, const tfpb_field *field) {
    return tfpb_is_list_or_map(field) ? *tfpb_length(message, field) : tfpb_is_set(message, field);
}

static inline const void *tfpb_value_slot(const void *message, const tfpb_field *field,
                                          size_t index) {
    return tfpb_is_list_or_map(field) ? tfpb_element(message, field, index)
                                      : tfpb_slot(message, field);
}

/* tfpb_walk_end. If the walk met a message that was not fit for it, the visitor says which. */
static inline bool tfpb_walk_end_on(tfpb_walk *walk, const tfpb_type *type, const void *message,
                                    tfpb_visitor *visitor, tfpb_error *error) {
    if (TFPB_UNLIKELY(walk->failure == TFPB_ERROR_ARGUMENT || walk->failure == TFPB_ERROR_UTF8) &&
        error && !tfpb_visit(type, message, visitor, TFPB_MAX_DEPTH, error)) {
        return tfpb_walk_end(walk, NULL);
    }
    return tfpb_walk_end(walk, error);
}

#endif
