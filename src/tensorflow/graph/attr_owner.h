/* The messages that hold attrs. */
#ifndef TFPB_TENSORFLOW_GRAPH_ATTR_OWNER_H
#define TFPB_TENSORFLOW_GRAPH_ATTR_OWNER_H

#include <tfpb/attr.h>

/* The owner's map of attrs. NULL, with TFPB_ERROR_ARGUMENT, for a bad owner or a NULL name. */
const tfpb_field *tfpb_attr_map(const void *owner, const char *name, tfpb_error *error);

/* Puts `attr "T" of node "x": ` before the error of a valid owner and name. Returns false. */
bool tfpb_attr_blame(const void *owner, const char *name, tfpb_error *error);

#endif
