/* Chrome trace JSON on its way out. */
#ifndef TFPB_TENSORFLOW_PROFILE_TRACE_WRITER_H
#define TFPB_TENSORFLOW_PROFILE_TRACE_WRITER_H

#include "tensorflow/profile/span.h"

#include <tfpb/io.h>

typedef struct tfpb_trace {
    tfpb_arena *scratch; /* lasts for the whole trace */
    tfpb_arena *text;    /* lasts for one string */
    tfpb_output output;
    tfpb_error failure; /* the first; nothing is written after it */
    uint64_t origin_micros;
    size_t last_id; /* of a process or thread: Perfetto wants each unique, and none 0 */
    bool has_events;
    size_t pending; /* bytes in the buffer */
    char buffer[16384];
} tfpb_trace;

static inline bool tfpb_trace_ok(const tfpb_trace *trace) {
    return trace->failure.code == TFPB_OK;
}

/* Notes that memory ran out, unless `memory` is there. Returns `memory`. */
void *tfpb_trace_require(tfpb_trace *trace, void *memory);

/* Hands the output what is pending. False if the trace has failed, now or before. */
bool tfpb_trace_flush(tfpb_trace *trace);

void tfpb_trace_put_span(tfpb_trace *trace, tfpb_span text);

/* For punctuation and keys, never for the user's text. */
static inline void tfpb_trace_put(tfpb_trace *trace, const char *text) {
    size_t size = strlen(text);
    if (size > sizeof trace->buffer - trace->pending) {
        tfpb_trace_put_span(trace, (tfpb_span){text, size});
        return;
    }
    for (size_t i = 0; i < size; i++) {
        trace->buffer[trace->pending + i] = text[i];
    }
    trace->pending += size;
}

/* Each writes `before` as it is, and then a value. */
void tfpb_trace_string(tfpb_trace *trace, const char *before, tfpb_span text);
void tfpb_trace_number(tfpb_trace *trace, const char *before, uint64_t number);

/* Starts the trace. Times count from the origin because viewers read them as doubles, in which
 * microseconds since 1970 have no room for nanoseconds. */
void tfpb_trace_begin(tfpb_trace *trace, uint64_t origin_micros);

/* Each starts an event's object, which the caller goes on with and closes. The second is for an
 * event on a thread: a complete one or, where `is_instant`, one without a duration. */
void tfpb_trace_begin_event(tfpb_trace *trace, const char *phase, size_t process);
void tfpb_trace_begin_slice(tfpb_trace *trace, size_t process, size_t thread, uint64_t start_nanos,
                            uint64_t nanos, bool is_instant);

/* Each names a new process or thread, which viewers show after those before it, and returns its id.
 * A device's process is titled so that viewers keep what tells it apart. */
size_t tfpb_trace_add_process(tfpb_trace *trace, const char *name);
size_t tfpb_trace_add_device(tfpb_trace *trace, const char *name);
size_t tfpb_trace_add_thread(tfpb_trace *trace, size_t process, const char *name);

#endif
