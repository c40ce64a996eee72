/* The tensors of a checkpoint, or a SavedModel's variables, without libtensorflow.
 *
 * Errors may be NULL, and name the file at fault. A damaged file gives TFPB_ERROR_CHECKSUM,
 * TFPB_ERROR_TRUNCATED or TFPB_ERROR_MALFORMED, and a missing one TFPB_ERROR_NOT_FOUND. No file
 * stays open between calls, and many threads may read one checkpoint. */
#ifndef TFPB_CHECKPOINT_H
#define TFPB_CHECKPOINT_H

#include <tfpb/tensor.h>

TFPB_BEGIN_DECLS

/* The key of a string that is no variable, but the serialized TrackableObjectGraph. */
#define TFPB_OBJECT_GRAPH_KEY "_CHECKPOINTABLE_OBJECT_GRAPH"

/* How the key of a TensorFlow 2 variable ends. */
#define TFPB_VALUE_SUFFIX "/.ATTRIBUTES/VARIABLE_VALUE"

typedef struct tfpb_variable {
    const char *key; /* unique, such as "layer-1/kernel/.ATTRIBUTES/VARIABLE_VALUE" */
    /* What the program called it, such as "dense/kernel", which need not be unique. Failing that,
     * the key without TFPB_VALUE_SUFFIX. */
    const char *name;
    tfpb_dtype dtype;
    tfpb_shape shape;
    uint64_t count;     /* of elements */
    uint64_t size;      /* in bytes, as stored */
    size_t slice_count; /* 0 if it is stored in one piece */
    TFPB_SPARE(2);
} tfpb_variable;

typedef struct tfpb_checkpoint {
    const char *prefix;             /* the path of the index without ".index" */
    const tfpb_variable *variables; /* by key, bytewise, as tf.train.list_variables gives them */
    size_t variable_count;
    int shard_count;
    /* NULL, or why the object graph could not be read. The names then come from the keys, and
     * every tensor that is intact can still be read. */
    const tfpb_error *names_error;
    TFPB_SPARE(4);
} tfpb_checkpoint;

/* Reads and checks the index and the names, into the arena. NULL on failure. `path` is
 *   a prefix such as "train/ckpt-7", or its .index, .meta or a .data file;
 *   a SavedModel's directory, or its saved_model.pb or variables directory;
 *   a `checkpoint` file or its directory, for the latest one. */
TFPB_MUST_USE const tfpb_checkpoint *tfpb_checkpoint_open(tfpb_arena *arena, const char *path,
                                                          tfpb_error *error);

/* The variable with this key or else, by a scan, the only one that has it as its key without
 * TFPB_VALUE_SUFFIX or as its name, to which Python adds ":0". Copies, with one dtype, shape and
 * checksum, count as one. Otherwise NULL, with TFPB_ERROR_NOT_FOUND and a message that lists
 * candidates. The functions below take `key` in the same way. */
const tfpb_variable *tfpb_checkpoint_find(const tfpb_checkpoint *checkpoint, const char *key,
                                          tfpb_error *error);

/* One variable's elements, in the arena, as tfpb_tensor_to_array gives them. It reads only that
 * variable, verifies its checksums and joins its slices. A variant's elements are like strings,
 * each a serialized VariantTensorDataProto. Stores their number in `count`, which may be NULL.
 * NULL on failure, with a count of 0: TFPB_ERROR_TYPE if the variable's dtype is not `dtype`. */
TFPB_MUST_USE void *tfpb_checkpoint_read(tfpb_arena *arena, const tfpb_checkpoint *checkpoint,
                                         const char *key, tfpb_dtype dtype, size_t *count,
                                         tfpb_error *error);

/* The same for any dtype that tfpb_array_to_floats takes, converted to floats. */
TFPB_MUST_USE float *tfpb_checkpoint_read_floats(tfpb_arena *arena,
                                                 const tfpb_checkpoint *checkpoint, const char *key,
                                                 size_t *count, tfpb_error *error);

/* tfpb_checkpoint_read into the caller's array of `capacity` bytes, for numbers and bools only.
 * TFPB_ERROR_SIZE if it is too small. After any other failure it may hold anything. */
TFPB_MUST_USE bool tfpb_checkpoint_read_to(const tfpb_checkpoint *checkpoint, const char *key,
                                           tfpb_dtype dtype, void *buffer, size_t capacity,
                                           size_t *count, tfpb_error *error);

/* Makes every check that reading a variable does, but keeps nothing. */
TFPB_MUST_USE bool tfpb_checkpoint_verify(const tfpb_checkpoint *checkpoint, const char *key,
                                          tfpb_error *error);

TFPB_END_DECLS

#endif
