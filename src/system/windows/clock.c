#include "system/clock.h"

#include <stdint.h>
#include <windows.h>

/* Windows counts ticks of 100 ns since 1601. */
#define TICKS_PER_SECOND UINT64_C(10000000)
#define SECONDS_BEFORE_1970 UINT64_C(11644473600)

struct timespec tfpb_time_now(void) {
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    uint64_t ticks = (uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime;
    return (struct timespec){(time_t)(ticks / TICKS_PER_SECOND - SECONDS_BEFORE_1970),
                             (long)(ticks % TICKS_PER_SECOND * 100)};
}
