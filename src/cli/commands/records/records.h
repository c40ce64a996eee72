/* The parts of tfpb records. */
#ifndef CLI_COMMANDS_RECORDS_RECORDS_H
#define CLI_COMMANDS_RECORDS_RECORDS_H

#include <tfpb/census.h>

#include "cli/job.h"

extern const option_spec text_bytes_option;

bool print_summary(job *work, const tfpb_census *census, uint64_t record_count);

/* --write. */
bool write_records(job *work);

/* Each copies a line of JSON, with the values of every bytes_list turned from base64 into text or
 * back. As text, a value that is not readable is {"b64": "..."}. What they do not understand is
 * copied as it is. They fail if the output does. */
bool bytes_to_text(const char *json, size_t size, tfpb_output output, tfpb_error *error);
bool bytes_from_text(const char *json, size_t size, tfpb_output output, tfpb_error *error);

#endif
