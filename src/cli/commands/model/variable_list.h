/* A checkpoint's variables, as show and variables print them. */
#ifndef CLI_COMMANDS_MODEL_VARIABLE_LIST_H
#define CLI_COMMANDS_MODEL_VARIABLE_LIST_H

#include <tfpb/checkpoint.h>

#include "cli/job.h"

/* Fails if the names are damaged, and warns if their file is missing. */
bool check_names(const job *work, const tfpb_checkpoint *checkpoint);

/* A line of totals, and a table of the `limit` largest variables. */
void print_largest_variables(const job *work, const tfpb_checkpoint *checkpoint, size_t limit);

/* A table of all of them with their keys, and a line of totals. */
void print_variables(const job *work, const tfpb_checkpoint *checkpoint);

/* An array, and the members of one of its objects. */
void print_json_variables(const job *work, const tfpb_checkpoint *checkpoint);
void print_json_variable(const job *work, const tfpb_variable *variable);

#endif
