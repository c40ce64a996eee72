/* What the parser's files share. */
#ifndef TFPB_WIRE_PARSER_H
#define TFPB_WIRE_PARSER_H

#include <tfpb/internal/parse.h>
#include <tfpb/wire.h>

#include "core/encoded.h"

/* What parser->incomplete holds for a message. */
typedef struct tfpb_incomplete {
    const tfpb_type *type;
    const uint8_t *start;
    uint64_t missing_bits;
} tfpb_incomplete;

/* Fails the field that holds the byte before `next`, and returns the end of the input. `reason`
 * lasts until the error is made, or is NULL for the code's own text. */
TFPB_COLD const uint8_t *tfpb_parser_fail(tfpb_parser *parser, const uint8_t *next,
                                          tfpb_code failure, const char *reason);

/* Turns a failure into an error with the offset and the path of the field at fault. */
TFPB_COLD void tfpb_parser_explain(const tfpb_parser *parser, const tfpb_type *type,
                                   const uint8_t *input, int depth, tfpb_error *error);

/* A type, made in the arena, whose parser keeps only the options' fields. NULL on failure. */
const tfpb_type *tfpb_select_fields(tfpb_arena *arena, const tfpb_type *type,
                                    const tfpb_parse_options *options, tfpb_error *error);

#endif
