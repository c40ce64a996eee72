/* The walk over two messages that finds their differences. */
#ifndef TFPB_FORMAT_DIFF_COMPARE_H
#define TFPB_FORMAT_DIFF_COMPARE_H

#include "format/diff/report.h"

/* The messages have `depth` levels left, and `parent` is NULL for the top ones. */
bool tfpb_compare(tfpb_comparison *state, const tfpb_diff_step *parent, const tfpb_type *type,
                  const void *left, const void *right, int depth);

#endif
