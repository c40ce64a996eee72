/* Checks of what the timed steps left behind. A wrong result ends the program. */
#ifndef BENCH_VERIFY_H
#define BENCH_VERIFY_H

#include "side.h"

/* The reference's deterministic bytes for a workload, to release with span_free. */
span canonical_bytes(const workload *work);

/* The same for the workload merged with itself, which is what its bytes give twice over. */
span canonical_merged_bytes(const workload *work);

/* That `output`, which `who` wrote, holds the message whose canonical bytes are `expected`. */
void verify_output(const char *who, type_id type, span output, format from, span expected);

/* The same for the session's last message. */
void verify_message(const char *who, session *state, span expected);

/* That the side's equality or hash tells the workload from one that differs in one late bit. */
void verify_equal(const char *who, session *state, const workload *work);

#endif
