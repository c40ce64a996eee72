/* Binary messages on streams, whole or each after its length. They fail as in tfpb/wire.h, and
 * with TFPB_ERROR_IO. Their buffers are temporary, and count towards the arena's limit. */
#ifndef TFPB_STREAM_H
#define TFPB_STREAM_H

#include <tfpb/io.h>
#include <tfpb/wire.h>

TFPB_BEGIN_DECLS

/* Parses the rest of the input as one message, in the arena. NULL on failure. */
TFPB_MUST_USE void *tfpb_read(tfpb_arena *arena, const tfpb_type *type, tfpb_input input,
                              const tfpb_parse_options *options, tfpb_error *error);

/* Parses a varint length and a message of that length, and reads nothing beyond it. NULL with
 * TFPB_END if the input ended before the record, or TFPB_ERROR_TRUNCATED if inside it. */
TFPB_MUST_USE void *tfpb_read_delimited(tfpb_arena *arena, const tfpb_type *type, tfpb_input input,
                                        const tfpb_parse_options *options, tfpb_error *error);

/* Write a message, alone or after its length. Nothing is written for one that cannot be
 * serialized. They leave nothing in the arena, which may be NULL. */
TFPB_MUST_USE bool tfpb_write(tfpb_arena *arena, const tfpb_type *type, const void *message,
                              tfpb_output output, const tfpb_serialize_options *options,
                              tfpb_error *error);
TFPB_MUST_USE bool tfpb_write_delimited(tfpb_arena *arena, const tfpb_type *type,
                                        const void *message, tfpb_output output,
                                        const tfpb_serialize_options *options, tfpb_error *error);

TFPB_END_DECLS

#endif
