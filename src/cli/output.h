/* From a message of the job's type to standard output, in the job's format and style. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/job.h"

const char *format_name(tfpb_format format);

/* The format of a message that the name after -o promises, or else `fallback`. */
tfpb_format output_named_format(const job *work, tfpb_format fallback);

/* Sets the job's output format: that of --to or --json, or else `fallback`. */
bool output_choose_format(job *work, tfpb_format fallback);

bool check_not_binary_on_terminal(const job *work);

/* On a terminal, they shorten large values unless --whole is given, and show letters. */
tfpb_text_write_options output_text_options(const job *work);

/* `arena` is the message's, and `name` is what errors call it. */
bool output_message(const job *work, tfpb_arena *arena, const void *message, const char *name);

#endif
