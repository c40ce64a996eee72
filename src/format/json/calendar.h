/* Timestamps and durations as JSON spells them. time_t may be too narrow for libc to do it. */
#ifndef TFPB_FORMAT_JSON_CALENDAR_H
#define TFPB_FORMAT_JSON_CALENDAR_H

#include <tfpb/base.h>

enum {
    TFPB_TIME_ROOM = 32 /* for the longest text and a NUL */
};

typedef struct tfpb_time {
    int64_t seconds;
    int32_t nanos;
} tfpb_time;

/* Each returns the end of its text, or NULL if the value is out of range. */
char *tfpb_put_timestamp(char *out, tfpb_time time);
char *tfpb_put_duration(char *out, tfpb_time time);

/* False unless the whole text is one value in range. */
bool tfpb_get_timestamp(const char *next, const char *end, tfpb_time *time);
bool tfpb_get_duration(const char *next, const char *end, tfpb_time *time);

#endif
