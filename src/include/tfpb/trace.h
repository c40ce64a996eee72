/* A traced run as Chrome trace JSON, which Perfetto and Chrome's developer tools show. */
#ifndef TFPB_TRACE_H
#define TFPB_TRACE_H

#include <tensorflow/core/protobuf/config.tfpb.h>
#include <tfpb/io.h>
#include <tfpb/one_of.h>
#include <tsl/profiler/protobuf/xplane.tfpb.h>

TFPB_BEGIN_DECLS

/* Writes the trace of `run`, with a final newline. For a RunMetadata or a StepStats, that is an
 * event for each execution of a node, in lanes by device, and counters for each allocator. For an
 * XSpace, it is each event of each line.
 *
 * It leaves nothing in the arena, which may be NULL, and needs heap memory meanwhile, up to twice
 * the unused part of the arena's limit. `error` may be NULL. It writes nothing for NULL or a
 * message of another type (TFPB_ERROR_ARGUMENT), a run without any event (TFPB_ERROR_NOT_FOUND) and
 * a name past TFPB_MAX_SHARED_NAME in tfpb/profile.h (TFPB_ERROR_SIZE). After other failures, the
 * output may have taken part of the text. */
TFPB_MUST_USE bool tfpb_write_trace(tfpb_arena *arena, const void *run, tfpb_output output,
                                    tfpb_error *error);

/* A pointer to any other type does not compile. */
#define TFPB_EACH_TRACED_(X)                                                                       \
    X(Tensorflow__RunMetadata) X(Tensorflow__StepStats) X(Tensorflow__Profiler__XSpace)
#define tfpb_write_trace(arena, run, ...)                                                          \
    tfpb_write_trace(arena, TFPB_ONE_OF(run, TFPB_EACH_TRACED_), __VA_ARGS__)

TFPB_END_DECLS

#endif
