/* The subcommands. Each defines a `const command NAME_command` in commands/, where make finds it.
 */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/job.h"

#define TYPES(...) ((const tfpb_type *const[]){__VA_ARGS__, NULL})

typedef struct command {
    const char *name;
    const char *synopsis; /* what follows the name */
    const char *summary;
    const char *details; /* whole lines */
    const char *examples;
    size_t least_operands;
    size_t most_operands;
    const option_spec *const *options; /* from OPTIONS() */
    const tfpb_type *const *types;     /* from TYPES(), or NULL for any; see input.h */
    bool takes_other_types;            /* `types` are only the likeliest */
    tfpb_format default_format;        /* if unknown, it calls output_choose_format itself */
    bool (*run)(job *work);
} command;

/* `commands` ends with NULL. */
void print_overview(const command *const *commands);
void print_command_help(const command *subject);

#endif
