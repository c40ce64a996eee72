/* The elements of a tensor, for people and for JSON. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include <tfpb/tensor.h>

/* An array such as tfpb/tensor.h has, as JSON values with commas between them. A complex number is
 * two, and bytes that are not UTF-8 are {"b64":"..."}. In the arena; NULL if that ran out. */
char *values_as_json(tfpb_arena *arena, tfpb_dtype dtype, const void *values, size_t count);

#endif
