/* A traced step as Chrome trace JSON, which Perfetto and chrome://tracing show. */
#ifndef TFPB_TRACE_H
#define TFPB_TRACE_H

#include <tfpb/io.h>

TFPB_BEGIN_DECLS

/* Writes the trace of `run`, a RunMetadata or a StepStats, with a final newline: one complete
 * event for each execution of a node, in lanes by device, and counters for each allocator.
 *
 * It leaves nothing in the arena, which may be NULL, and needs heap memory meanwhile, held to twice
 * what the arena's limit leaves. `error` may be NULL. It writes nothing for a message of another
 * type (TFPB_ERROR_TYPE), a run without a traced node (TFPB_ERROR_NOT_FOUND) and a name past
 * TFPB_MAX_SHARED_NAME in tfpb/profile.h (TFPB_ERROR_SIZE). After other failures, the output may
 * have taken part of the text. */
TFPB_MUST_USE bool tfpb_write_trace(tfpb_arena *arena, const void *run, tfpb_output output,
                                    tfpb_error *error);

TFPB_END_DECLS

#endif
