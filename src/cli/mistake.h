/* Tells the user when a file is not what --type and --from say that it is. */
#ifndef CLI_MISTAKE_H
#define CLI_MISTAKE_H

#include "cli/input.h"

/* Reports a failed parse, with what the source seems to be instead. */
void explain_failure(const job *work, tfpb_arena *arena, source from, const tfpb_error *error);

/* For a source that parsed. It fails if that is plainly something else, and doubts if it may be. */
bool check_for_mistake(const job *work, tfpb_arena *arena, source from);

#endif
