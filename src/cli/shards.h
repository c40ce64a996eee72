/* Files of records, read one after another, with --keep-going, --follow and a progress line. */
#ifndef CLI_SHARDS_H
#define CLI_SHARDS_H

#include <tfpb/record.h>

#include "cli/job.h"
#include "cli/progress.h"

extern const option_spec keep_going_option;
extern const option_spec follow_option;
extern const option_spec compression_option;
extern const option_spec max_record_size_option;

typedef struct shards {
    job *work;
    const char *const *paths;
    progress progress;
    /* Of the current file: */
    const char *name;
    FILE *file;
    bool is_regular;
    tfpb_arena *arena;
    tfpb_record_reader *reader;
    /* Of the run: */
    bool has_failed;
    bool is_stopped; /* no more is read */
} shards;

shards shards_start(job *work, const char *const *paths, size_t count, bool prints_meanwhile);

/* Opens the next file, and with the second also its reader. False when none is left. */
bool shards_next_file(shards *from);
bool shards_next_reader(shards *from);

/* The current file. Before it waits on a pipe, it flushes what has been printed. */
tfpb_input shards_input(shards *from);

/* For a fault that has been reported. Gives whether --keep-going was given, and otherwise stops. */
bool shards_survive(shards *from);

/* Reports a library error about `name`, and then does the same. */
bool shards_report(shards *from, const char *name, const tfpb_error *error);

/* For a failed read of the reader: gives whether to read it again. It waits at the end of a file
 * that is followed, and reports a fault. */
bool shards_retry(shards *from, const tfpb_error *error);

/* Whether the results so far are to be printed: no fault, or none that ended the run. */
bool shards_close(shards *from);

tfpb_compression given_compression(const job *work);

#endif
