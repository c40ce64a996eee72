/* Totals and shapes, as show, signatures and variables print them. */
#ifndef CLI_COMMANDS_MODEL_PARTS_H
#define CLI_COMMANDS_MODEL_PARTS_H

#include <tfpb/summary.h>

#include "cli/figures.h"
#include "cli/job.h"

/* "1,000 values in 3 constants, 3.91 KiB". */
const char *totals_text(const job *work, tfpb_tensor_totals totals, const char *noun);

/* Says how many of a list's rows were left out, if any. */
void print_rest(const job *work, size_t shown, size_t count);

/* The members "dtype" and "shape", after a comma. A NULL dtype and an unknown rank are null. */
void print_json_type(const char *dtype, tfpb_shape shape);

static inline size_t at_most(size_t count, size_t limit) {
    return count < limit ? count : limit;
}

#endif
