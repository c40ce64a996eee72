/* Where the differences go: to a stream as lines, or to an arena as tfpb_difference. */
#ifndef TFPB_FORMAT_DIFF_REPORT_H
#define TFPB_FORMAT_DIFF_REPORT_H

#include <tfpb/diff.h>

#include "format/text/write.h"

typedef struct tfpb_comparison {
    tfpb_text_printer printer;
    tfpb_diff_options options;
    uint64_t count;
    char *out; /* in the stream */
    /* Or, where that is NULL: */
    tfpb_arena *arena;
    tfpb_stack found;
    uint64_t allowance; /* the bytes that the strings may still take */
} tfpb_comparison;

/* The last part of a path. An unknown field has only a number and an index. */
typedef struct tfpb_diff_step {
    const struct tfpb_diff_step *parent;
    const tfpb_field *field;
    uint32_t number;
    size_t index;
    const char *name;  /* in place of the index, or NULL */
    const void *entry; /* likewise, for its key */
} tfpb_diff_step;

/* One side of a difference: a slot of `field`, or for an unknown field, the message and which. */
typedef struct tfpb_side {
    const void *holder; /* NULL if this side lacks it */
    size_t unknown_index;
} tfpb_side;

/* `field` is NULL for an unknown one. A stream's line ends with `note`, unless that is NULL. */
bool tfpb_report(tfpb_comparison *state, const tfpb_diff_step *at, const tfpb_field *field,
                 tfpb_side left, tfpb_side right, const char *note);

/* Only to a stream. */
bool tfpb_report_move(tfpb_comparison *state, const tfpb_diff_step *at, size_t from, size_t to);

#endif
