/* A table with a row for each series of scalars. */
#ifndef CLI_COMMANDS_SCALARS_OVERVIEW_H
#define CLI_COMMANDS_SCALARS_OVERVIEW_H

#include <tfpb/tensorboard.h>

#include "cli/job.h"

/* Its size does not depend on the number of points. */
typedef struct series series;

/* An empty series, in the job's arena, at the front of `list`. NULL if the arena ran out. */
series *series_new(const job *work, series **list, const char *run, const char *tag);

void series_add(series *subject, const tfpb_scalar *point);

bool print_overview_of(const job *work, const series *list);

#endif
