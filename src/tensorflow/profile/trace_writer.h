/* The state that the parts of a trace share while it is written. */
#ifndef TFPB_TENSORFLOW_PROFILE_TRACE_WRITER_H
#define TFPB_TENSORFLOW_PROFILE_TRACE_WRITER_H

#include "tensorflow/profile/steps.h"

#include <tfpb/trace.h>

#pragma GCC visibility push(hidden)

typedef struct tfpb_trace {
    tfpb_arena *scratch; /* lasts for the whole trace */
    tfpb_arena *text;    /* lasts for one string */
    tfpb_output output;
    tfpb_error failure; /* the first; nothing is written after it */
    uint64_t origin_micros;
    size_t last_id; /* of a process or thread: Perfetto wants each unique, and none 0 */
    bool has_events;
    size_t pending; /* bytes in the buffer */
    char buffer[4096];
} tfpb_trace;

/* Notes that memory ran out, unless `memory` is there. Returns `memory`. */
void *tfpb_trace_require(tfpb_trace *trace, void *memory);

/* Hands the output what is pending. False if the trace has failed, now or before. */
bool tfpb_trace_flush(tfpb_trace *trace);

/* Writes `before` as it is, and then `text` as a JSON string. */
void tfpb_trace_string(tfpb_trace *trace, const char *before, tfpb_span text);

/* For a short run of punctuation and numbers, never for the user's text. */
void tfpb_trace_print(tfpb_trace *trace, const char *format, ...) TFPB_PRINTF(2, 3);

/* Starts an event's object, which the caller goes on with and closes. */
void tfpb_trace_begin_event(tfpb_trace *trace, char phase, size_t process);

/* Names a new process, which viewers show after those before it, and returns its id. */
size_t tfpb_trace_add_process(tfpb_trace *trace, const char *name);

/* A process with the events of one device, whose executions are sorted by start. */
void tfpb_trace_write_lanes(tfpb_trace *trace, const Tensorflow__DeviceStepStats *device,
                            const tfpb_execution *executions, size_t count);

/* The processes with the counters of all devices, whose executions are sorted together. */
void tfpb_trace_write_counters(tfpb_trace *trace, const tfpb_execution *executions, size_t count);

#pragma GCC visibility pop

#endif
