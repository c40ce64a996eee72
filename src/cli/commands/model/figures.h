/* Counts, sizes, shapes and errors, as show, signatures and variables print them. */
#ifndef CLI_COMMANDS_MODEL_FIGURES_H
#define CLI_COMMANDS_MODEL_FIGURES_H

#include <tfpb/summary.h>

#include "cli/job.h"

/* "12,345", "1 node" or "12,345 nodes", and "1.5 MiB", in the job's arena. */
const char *number_text(const job *work, uint64_t number);
const char *count_text(const job *work, uint64_t count, const char *noun);
const char *size_text(const job *work, uint64_t bytes);

/* "1,000 values in 3 constants, 3.9 KiB". */
const char *totals_text(const job *work, tfpb_tensor_totals totals, const char *noun);

/* Says how many of a list's rows were left out, if any. */
void print_rest(const job *work, size_t shown, size_t count);

/* The members "dtype" and "shape", after a comma. A NULL dtype and an unknown rank are null. */
void print_json_type(const char *dtype, tfpb_shape shape);

/* Reports an error that names its own file. */
static inline bool fail_with(const job *work, const tfpb_error *error) {
    return error->code == TFPB_ERROR_MEMORY ? job_fail_for_memory(work)
                                            : fail("%s", error->message);
}

static inline size_t at_most(size_t count, size_t limit) {
    return count < limit ? count : limit;
}

#endif
