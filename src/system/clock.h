/* The time of day. Not every C library of Windows has timespec_get. */
#ifndef TFPB_SYSTEM_CLOCK_H
#define TFPB_SYSTEM_CLOCK_H

#include <time.h>

/* Since 1970, in UTC. */
struct timespec tfpb_time_now(void);

static inline double tfpb_seconds_now(void) {
    struct timespec time = tfpb_time_now();
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

#endif
