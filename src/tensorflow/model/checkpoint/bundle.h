/* A checkpoint, which TensorFlow also calls a bundle, with all that its index says. */
#ifndef TFPB_TENSORFLOW_MODEL_CHECKPOINT_BUNDLE_H
#define TFPB_TENSORFLOW_MODEL_CHECKPOINT_BUNDLE_H

#include <tfpb/checkpoint.h>

#include "tensorflow/crc32c.h"

/* A whole variable or one slice of it, in one of the data files. No two overlap there. */
typedef struct tfpb_piece {
    int shard;
    uint32_t checksum;
    uint64_t offset;
    uint64_t size;
    uint64_t count;
    const int64_t *dims;
    const int64_t *starts; /* where a slice is in the variable, within which it lies; or NULL */
} tfpb_piece;

typedef struct tfpb_bundle {
    tfpb_checkpoint visible;
    tfpb_variable *variables;
    const tfpb_piece **pieces; /* of each variable: its slices, or else the one whole */
    bool is_big_endian;
    tfpb_error names_error;
    tfpb_crc32c crc;
} tfpb_bundle;

/* Strings and variants have no fixed size. */
static inline bool holds_bytes(tfpb_dtype dtype) {
    return dtype == TFPB_DT(STRING) || dtype == TFPB_DT(VARIANT);
}

/* Of an array in memory. It is 0 for a dtype that cannot be read. */
static inline size_t element_size_of(tfpb_dtype dtype) {
    return holds_bytes(dtype) ? sizeof(ProtobufCBinaryData) : tfpb_dtype_size(dtype);
}

/* The prefix for any path that tfpb_checkpoint_open takes. NULL on failure. */
const char *tfpb_locate_checkpoint(tfpb_arena *arena, const char *path, tfpb_error *error);

/* Fills all of a bundle that has its `crc`, but for its prefix and its variables' names. */
bool tfpb_read_index(tfpb_arena *arena, tfpb_arena *scratch, tfpb_bundle *bundle,
                     ProtobufCBinaryData index, tfpb_error *error);

/* The variable with exactly this key, or NULL. */
tfpb_variable *tfpb_variable_with_key(const tfpb_bundle *bundle, const char *key);

/* Whether the piece's file is there and long enough, so that memory for it is not wasted. */
bool tfpb_check_piece(tfpb_arena *scratch, const tfpb_bundle *bundle, const tfpb_piece *piece,
                      tfpb_error *error);

/* Reads and verifies a piece. The bytes of strings go in `arena`. For other types, `array` may be
 * NULL to keep nothing. */
bool tfpb_read_piece(tfpb_arena *arena, tfpb_arena *scratch, const tfpb_bundle *bundle,
                     const tfpb_piece *piece, tfpb_dtype dtype, void *array, tfpb_error *error);

#endif
