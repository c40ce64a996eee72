/* A checkpoint's index is a sorted table in LevelDB's format: blocks of keys and values, a block
 * that says where those are, and a footer that says where that one is. */
#ifndef TFPB_TENSORFLOW_MODEL_CHECKPOINT_TABLE_H
#define TFPB_TENSORFLOW_MODEL_CHECKPOINT_TABLE_H

#include <tfpb/arena.h>

#include "tensorflow/crc32c.h"

typedef struct tfpb_table_row {
    ProtobufCBinaryData key;   /* in the arena, with a NUL after it */
    ProtobufCBinaryData value; /* in the file's bytes, or in the scratch arena */
} tfpb_table_row;

/* All rows, in order of key and in `scratch`, after checking every block. NULL on failure. */
tfpb_table_row *tfpb_read_table(tfpb_arena *arena, tfpb_arena *scratch, const tfpb_crc32c *crc,
                                ProtobufCBinaryData file, size_t *count, tfpb_error *error);

/* For bsearch, with a row's address or a key's. */
int tfpb_compare_table_keys(const void *left, const void *right);

#endif
