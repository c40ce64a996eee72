/* NaNs with a sign or a payload, which text format and JSON cannot spell. */
#ifndef CLI_NAN_H
#define CLI_NAN_H

#include <tfpb/field.h>

/* The first field that holds one, at any depth of a parsed message. NULL if there is none. */
const tfpb_field *find_unusual_nan(const tfpb_type *type, const void *message);

#endif
