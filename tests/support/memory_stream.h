/* Streams over memory that allocate nothing of their own. */
#ifndef TESTS_SUPPORT_MEMORY_STREAM_H
#define TESTS_SUPPORT_MEMORY_STREAM_H

#include <tfpb/io.h>

typedef struct memory_source {
    const uint8_t *next;
    size_t left;
    size_t most_at_once; /* or 0 for no limit */
} memory_source;

/* A write past its capacity fails with ENOSPC. */
typedef struct memory_sink {
    uint8_t *data;
    size_t capacity;
    size_t size;
} memory_sink;

tfpb_input memory_source_input(memory_source *source);

/* The same, but it fails with EIO where that one ends. */
tfpb_input memory_source_failing_input(memory_source *source);

tfpb_output memory_sink_output(memory_sink *sink);

#endif
