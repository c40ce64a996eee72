/* From a file named on the command line to a message of the job's type. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "cli/job.h"

/* The bytes of one message. */
typedef struct source {
    const char *name; /* for errors */
    ProtobufCBinaryData bytes;
    file_format format;
} source;

/* What errors call a path. */
const char *input_name(const char *path);

/* The path "-" is standard input. */
FILE *input_open(const char *path);
void input_close(FILE *file);

/* Parses, and reports nothing. The message may point into the source's bytes. */
void *source_parse(const job *work, tfpb_arena *arena, const tfpb_type *type, source from,
                   tfpb_error *error);

/* The message in a source, or in a file, unless that is seen to hold something else. */
void *source_message(const job *work, tfpb_arena *arena, source from);
void *input_message(const job *work, tfpb_arena *arena, const char *path);

/* Reports that the file at `path` was refused as a run to profile or trace. */
bool fail_on_run(const job *work, const char *path, const tfpb_error *error);

#endif
