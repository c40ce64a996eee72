/* The types that --schema adds. */
#ifndef CLI_SCHEMA_H
#define CLI_SCHEMA_H

#include "cli/job.h"

/* Sets the job's registry: TensorFlow's files, and then those of each --schema. */
bool load_schemas(job *work);

#endif
