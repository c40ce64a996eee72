/* Batches of Examples or SequenceExamples as flat arrays, one for each feature: the counterpart of
 * tf.io.parse_example and tf.io.parse_sequence_example, and the way back.
 *
 * A batch lives in the arena that it was made with, and reuses its memory. Options and errors may
 * be NULL, and a NULL batch is a TFPB_ERROR_ARGUMENT. */
#ifndef TFPB_BATCH_H
#define TFPB_BATCH_H

#include <tfpb/dtype.h>
#include <tfpb/record.h>

TFPB_BEGIN_DECLS

typedef struct tfpb_feature_spec {
    const char *name;
    tfpb_dtype dtype;   /* TFPB_DT(INT64), TFPB_DT(FLOAT) or, for bytes, TFPB_DT(STRING) */
    bool is_list;       /* one of a SequenceExample's feature lists, not part of its context */
    bool allow_missing; /* for a list with a `length`: a record that lacks it has no steps */
    /* The number of values in each record, or in each step of a list. With 0 there may be any
     * number, and a missing feature has none. */
    size_t length;
    /* `length` values for a record that lacks the feature, which is otherwise an error. They are
     * int64_t, float or ProtobufCBinaryData. Not for a list. */
    const void *default_values;
    TFPB_SPARE(2);
} tfpb_feature_spec;

/* One feature of all the records, as in a tf.RaggedTensor. */
typedef struct tfpb_column {
    union {
        const int64_t *int64s;
        const float *floats;
        const ProtobufCBinaryData *bytes;
    };
    size_t count; /* of the values */
    /* Record r has the values, or a list's steps, from row_splits[r] up to row_splits[r + 1].
     * NULL for a feature with a `length` that is no list. */
    const int64_t *row_splits;
    /* Step s has the values from step_splits[s] up to step_splits[s + 1]. Only for a list without
     * a `length`, and otherwise NULL. */
    const int64_t *step_splits;
    TFPB_SPARE(2);
} tfpb_column;

typedef struct tfpb_batch tfpb_batch;

/* Zero in any member means its default. */
typedef struct tfpb_batch_options {
    /* For the arrays. The default is the arena's limit if it has one. Otherwise it is what the
     * specs' lengths call for, plus 256 MiB, plus 32 times what the records take in their input. */
    size_t max_memory;
    TFPB_SPARE(4);
} tfpb_batch_options;

/* An empty batch with a copy of the specs, or NULL on failure. It reads SequenceExamples if any
 * spec is a list. Features that no spec names are skipped unread. */
TFPB_MUST_USE tfpb_batch *tfpb_batch_new(tfpb_arena *arena, const tfpb_feature_spec *specs,
                                         size_t spec_count, const tfpb_batch_options *options,
                                         tfpb_error *error);

/* Adds one serialized record, and keeps no pointer to it. On failure the batch is unchanged, and
 * the error names the feature: TFPB_ERROR_NOT_FOUND if it is missing, TFPB_ERROR_TYPE if it has
 * another kind or length, or TFPB_ERROR_MALFORMED. Past max_memory it is TFPB_ERROR_SIZE. */
TFPB_MUST_USE bool tfpb_batch_add(tfpb_batch *batch, const void *data, size_t size,
                                  tfpb_error *error);

/* Clears the batch, adds the reader's next `most` records, and gives their number. They are fewer
 * only where the input ends or the next record is at fault. The next call then gives 0, with
 * TFPB_END or with an error, as of tfpb_record_read or tfpb_batch_add, that names the record.
 * tfpb_record_keep_going goes past that. A lack of memory gives 0 at once, and the batch then
 * holds the records before that one. */
TFPB_MUST_USE size_t tfpb_batch_read(tfpb_batch *batch, tfpb_record_reader *reader, size_t most,
                                     tfpb_error *error);

/* NULL is ignored. */
void tfpb_batch_clear(tfpb_batch *batch);

/* The number of records. 0 for NULL. */
size_t tfpb_batch_size(const tfpb_batch *batch);

/* A column for each spec, in their order. They are the batch's, and last until it next changes.
 * Each bytes value has a NUL after it. NULL for NULL. */
const tfpb_column *tfpb_batch_columns(tfpb_batch *batch);

/* Writes `record_count` records from a column for each spec: SequenceExamples if any spec is a
 * list, and otherwise Examples. If counts, splits and lengths disagree, it writes nothing and fails
 * with TFPB_ERROR_ARGUMENT. It leaves nothing in the arena, which may be NULL. */
TFPB_MUST_USE bool tfpb_batch_write(tfpb_arena *arena, const tfpb_feature_spec *specs,
                                    const tfpb_column *columns, size_t spec_count,
                                    size_t record_count, tfpb_record_writer *writer,
                                    tfpb_error *error);

TFPB_END_DECLS

#endif
