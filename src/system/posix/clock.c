#include "system/clock.h"

struct timespec tfpb_time_now(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_REALTIME, &time);
    return time;
}
