/* The subcommands. Each file that implements one describes it too. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/job.h"

typedef struct command {
    const char *name;
    const char *synopsis; /* what follows the name */
    const char *summary;
    const char *details; /* whole lines */
    const char *examples;
    size_t least_operands;
    size_t most_operands;
    option_set options;
    const char *default_type; /* NULL if --type is needed, where it is an option */
    file_format default_format;
    bool (*run)(job *work);
} command;

#define PARSING_OPTIONS (WITH(TYPE) | WITH(FORCE) | WITH(MAX_DEPTH) | WITH(MAX_MEMORY))
#define READING_OPTIONS (PARSING_OPTIONS | WITH(FROM) | WITH(IGNORE_UNKNOWN))
#define JSON_STYLE_OPTIONS (WITH(PROTO_NAMES) | WITH(DEFAULTS) | WITH(ENUM_NUMBERS))

extern const command convert_command;
extern const command merge_command;
extern const command diff_command;
extern const command types_command;
extern const command signatures_command;
extern const command top_command;
extern const command trace_command;
extern const command records_command;

/* `commands` ends with NULL. */
void print_overview(const command *const *commands);
void print_command_help(const command *subject);

#endif
