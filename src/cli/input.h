/* From a file named on the command line to a message.
 *
 * A command says which types it takes, in its `command`:
 *
 *     .types = TYPES(&tensorflow__run_metadata__type, &tensorflow__step_stats__type),
 *
 * and calls input_message for each file, after which `work->type` is the type that was found. A
 * file or a --type of any other type is refused. Without `.types` it takes any type; with
 * `.takes_other_types` too, but those listed are preferred.
 *
 * Each file's type is found anew. To hold later files to the type of the first, copy `work->type`
 * to `work->expected_type`. To read further records with no detection at all, set
 * `work->trusts_type`. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include <tfpb/detect.h>
#include <tfpb/signature.h>

#include "cli/job.h"

/* The bytes of one message. */
typedef struct source {
    const char *name; /* for errors */
    const char *path; /* a hint of the type, or NULL */
    ProtobufCBinaryData bytes;
    tfpb_format format;    /* or unknown */
    const tfpb_type *type; /* or NULL, until it is found */
    /* To read only some fields, set these, as in tfpb_parse_options, once the type is found. The
     * rest of a binary file is then not even loaded. Text and JSON are still read whole. */
    const char *const *fields;
    size_t field_count;
} source;

/* What errors call a path. */
const char *input_name(const char *path);

/* The path "-" is standard input. */
FILE *input_open(const char *path);
void input_close(FILE *file);

/* The message in a file, or in a SavedModel's directory. */
void *input_message(job *work, tfpb_arena *arena, const char *path);

/* The same in steps, for a command that needs to look in between: gets the bytes, finds their
 * format and type, and parses them. source_message does the second step if that is still to do.
 * The message may point into the bytes, which last as long as the arena's contents. */
bool input_load(const job *work, tfpb_arena *arena, const char *path, source *from);
bool source_identify(job *work, tfpb_arena *arena, source *from);
void *source_message(job *work, tfpb_arena *arena, source from);

/* What source_identify finds, with nothing reported or stored: for a command that also takes files
 * that are no message, or records of no known type. It fails as tfpb_detect does. */
bool source_detect(const job *work, tfpb_arena *arena, source from, tfpb_detection *found,
                   tfpb_error *error);

/* Fails, about `name`, unless the command takes this type. */
bool check_type_is_taken(const job *work, const char *name, const tfpb_type *type);

#endif
