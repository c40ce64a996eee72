/* Visiting each message in a tree, for the jobs that are too rare to have generated code. */
#ifndef TFPB_MESSAGE_SEARCH_H
#define TFPB_MESSAGE_SEARCH_H

#include "message/walk.h"

#pragma GCC visibility push(hidden)

/* Returns false to stop the visit, having set the error and the part of its path that it knows. */
typedef bool tfpb_visitor(const tfpb_type *type, const void *message, tfpb_error *error);

/* Calls the visitor on the message and on all in it. False, with the path, if it was stopped. */
bool tfpb_visit(const tfpb_type *type, const void *message, tfpb_visitor *visitor, int depth,
                tfpb_error *error);

/* Sets an error that names the first string which should be UTF-8 and is not. Returns false. */
TFPB_COLD bool tfpb_fail_at_bad_string(const tfpb_type *type, const void *message, int depth,
                                       tfpb_error *error);

#pragma GCC visibility pop

#endif
