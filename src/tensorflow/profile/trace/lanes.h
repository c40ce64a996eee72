/* Viewers need the events of one thread not to overlap, which asynchronous work does even on its
 * real thread. So each such event goes in the first of some made-up threads that is free. */
#ifndef TFPB_TENSORFLOW_PROFILE_TRACE_LANES_H
#define TFPB_TENSORFLOW_PROFILE_TRACE_LANES_H

#include "tensorflow/profile/trace/writer.h"

/* New lanes have only the first three set. No other thread is added while they are in use. */
typedef struct tfpb_lanes {
    size_t process;
    const char *name;
    size_t most; /* events */
    size_t first_thread;
    /* A binary tree in an array, from index 1. Each leaf is the time from which a lane is free, and
     * every other element is the earliest below it. */
    uint64_t *free_from;
    size_t capacity;
} tfpb_lanes;

/* The thread for an event that starts no earlier than those before it. */
size_t tfpb_take_lane(tfpb_trace *trace, tfpb_lanes *lanes, uint64_t start, uint64_t end);

#endif
