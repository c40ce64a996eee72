/* What features a data set has: each one's kind, lengths and range, and how often it is missing.
 *
 * A census lives in the arena that it was made with. Its memory follows the number of different
 * names, not of records. Errors may be NULL, and a NULL census is a TFPB_ERROR_ARGUMENT. */
#ifndef TFPB_CENSUS_H
#define TFPB_CENSUS_H

#include <tfpb/dtype.h>
#include <tfpb/example.h>

TFPB_BEGIN_DECLS

/* One feature in one kind. A feature whose kind varies has several of these. */
typedef struct tfpb_feature_stats {
    const char *name;
    bool is_list;      /* one of a SequenceExample's feature lists */
    tfpb_dtype dtype;  /* INT64, FLOAT or STRING; INVALID for a feature that never has a kind */
    uint64_t records;  /* that have it in this kind */
    uint64_t missing;  /* records that have it in no kind */
    size_t min_length; /* values in a record, or in a step of a list */
    size_t max_length;
    size_t min_steps; /* of a list, in the records that have it */
    size_t max_steps;
    uint64_t value_count;
    uint64_t nan_count;
    /* Of the values other than NaN, or of the sizes of bytes values. 0 if there are none. */
    int64_t min_int64;
    int64_t max_int64;
    float min_float;
    float max_float;
    TFPB_SPARE(2);
} tfpb_feature_stats;

typedef struct tfpb_census tfpb_census;

/* A census of no records, or NULL on failure. */
TFPB_MUST_USE tfpb_census *tfpb_census_new(tfpb_arena *arena, tfpb_error *error);

/* Counts an Example, a Features or a SequenceExample, and keeps no pointer to it. More than a
 * million different names, or 16 MiB of them, is a TFPB_ERROR_SIZE. After that, or if the arena ran
 * out, the record is partly counted. */
TFPB_MUST_USE bool tfpb_census_add(tfpb_census *census, const void *example, tfpb_error *error);
#define tfpb_census_add(census, ...) tfpb_census_add(census, TFPB_EXAMPLE_(__VA_ARGS__))

/* The features so far, in `arena`, in order of name with the lists last. Their names are the
 * census's. Stores their number in `count`, which may be NULL. NULL only on failure. */
TFPB_MUST_USE tfpb_feature_stats *tfpb_census_features(tfpb_arena *arena, const tfpb_census *census,
                                                       size_t *count, tfpb_error *error);

TFPB_END_DECLS

#endif
