/* Parsing only some fields. */
#ifndef TFPB_WIRE_SELECTION_H
#define TFPB_WIRE_SELECTION_H

#include <tfpb/wire.h>

/* A type in the arena, only for parsing, which skips all but the options' fields. NULL on failure.
 */
const tfpb_type *tfpb_select_fields(tfpb_arena *arena, const tfpb_type *type,
                                    const tfpb_parse_options *options, tfpb_error *error);

#endif
