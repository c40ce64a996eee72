/* The arrays of one feature in a batch, filled from the bytes of Feature messages. */
#ifndef TFPB_TENSORFLOW_RECORD_COLUMN_H
#define TFPB_TENSORFLOW_RECORD_COLUMN_H

#include "tensorflow/cursor.h"
#include "tensorflow/record/feature_spec.h"

/* The memory that a batch's columns share. */
typedef struct column_store {
    tfpb_arena *arena;
    tfpb_vector text; /* the latest block of bytes values; earlier ones stay where they are */
    uint64_t held;    /* by the arrays in use */
    uint64_t limit;
} column_store;

typedef struct column {
    /* The current record's Feature or FeatureList, or all NULL. The four bytes before it may be
     * read, so that any number in it can be loaded as a word that ends with it. */
    tfpb_unread found;
    tfpb_vector values;
    uint32_t length;
    uint8_t kind_tag;       /* of its list in a Feature */
    uint8_t one_number_tag; /* the same if each record has one value, and otherwise 0 */
    bool is_list;
    const tfpb_feature_spec *spec;
    tfpb_vector row_splits;
    tfpb_vector step_splits;
} column;

/* It keeps the pointer to the spec. */
bool tfpb_column_init(column *subject, const tfpb_feature_spec *spec, column_store *store,
                      tfpb_error *error);

/* Adds to each column what it has found, as one record, and forgets that. After a failure, they
 * must all be cut back. */
bool tfpb_columns_append(column *columns, size_t count, column_store *store, tfpb_error *error);

/* Keeps the first records only, and forgets what it has found. */
void tfpb_column_cut(column *subject, size_t record_count);

/* `size` bytes that last until the store's text is emptied, or NULL. */
uint8_t *tfpb_store_text(column_store *store, size_t size, tfpb_error *error);

static inline bool fail_malformed(tfpb_error *error, const char *what) {
    return tfpb_error_set(error, TFPB_ERROR_MALFORMED, "the data is not a valid %s", what);
}

#endif
