/* Storing unknown fields as stock protobuf-c does: each holds the bytes that follow its tag. */
#ifndef TFPB_CORE_UNKNOWN_H
#define TFPB_CORE_UNKNOWN_H

#include "core/encoded.h"

/* Appends a copy of a field that is known to be valid. False if the arena ran out. */
bool tfpb_unknown_append(tfpb_arena *arena, void *message, const tfpb_unknown_field *field);

/* Appends those of `source` without copying their data. False if the arena ran out. */
bool tfpb_unknown_adopt(tfpb_arena *arena, void *message, const void *source);

/* Reads a stored one. */
tfpb_code tfpb_unknown_read(const void *message, size_t index, tfpb_unknown_field *field);

#endif
