/* The runs that a path holds: a message, the run metadata in a tfevents file, or those and the
 * XSpaces anywhere below a log directory. */
#ifndef CLI_RUNS_H
#define CLI_RUNS_H

#include "cli/job.h"

/* Besides these, a number from 1 picks one run. */
#define ALL_RUNS UINT64_C(0)
#define LAST_RUN UINT64_MAX

extern const option_spec run_option;

/* A run lasts only for the call. Where it is one of several, TFPB_ERROR_NOT_FOUND passes over it
 * with a warning. */
typedef struct run_visitor {
    bool (*take)(void *context, const void *run, tfpb_error *error);
    /* NULL, or a way to take a binary XSpace unparsed. */
    bool (*take_xspace)(void *context, ProtobufCBinaryData bytes, tfpb_error *error);
    void *context;
} run_visitor;

/* Fails unless the visitor took some run. */
bool visit_runs(job *work, const char *path, uint64_t wanted, run_visitor visitor);

#endif
