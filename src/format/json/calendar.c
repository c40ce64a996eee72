#include "format/json/calendar.h"

#include <stdlib.h>

#include "format/lexical/number.h"

enum {
    SECONDS_A_DAY = 86400,
    NANOS_A_SECOND = 1000000000,
    NANO_DIGITS = 9,
};

static const int64_t first_second = -62135596800; /* 0001-01-01T00:00:00Z */
static const int64_t last_second = 253402300799;  /* 9999-12-31T23:59:59Z */
static const int64_t longest_duration = 315576000000;

/* Days from 0001-01-01 to the first of a month. Month 13 is the next January. */
static int64_t days_before(int64_t year, int64_t month) {
    static const int16_t starts[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365};
    /* A year's leap day counts from March. Starting 400 years early keeps the quotients exact. */
    int64_t leap_years = 400 + (month > 2 ? year : year - 1);
    return 365 * (year - 1) + leap_years / 4 - leap_years / 100 + leap_years / 400 - 97 +
           starts[month - 1];
}

static char *put_part(char *out, int64_t value, int width, char after) {
    for (int i = width - 1; i >= 0; i--, value /= 10) {
        out[i] = (char)('0' + value % 10);
    }
    out[width] = after;
    return out + width + 1;
}

/* No fraction, or 3, 6 or 9 digits of it, and then the suffix. */
static char *put_nanos(char *out, int32_t nanos, char suffix) {
    int width = NANO_DIGITS;
    for (; width > 0 && nanos % 1000 == 0; width -= 3) {
        nanos /= 1000;
    }
    *out = '.';
    return put_part(out + (width > 0), nanos, width, suffix);
}

static bool is_timestamp(tfpb_time time) {
    return time.seconds >= first_second && time.seconds <= last_second && time.nanos >= 0 &&
           time.nanos < NANOS_A_SECOND;
}

static bool is_duration(tfpb_time time) {
    return time.seconds >= -longest_duration && time.seconds <= longest_duration &&
           time.nanos > -NANOS_A_SECOND && time.nanos < NANOS_A_SECOND &&
           !(time.seconds < 0 && time.nanos > 0) && !(time.seconds > 0 && time.nanos < 0);
}

char *tfpb_put_timestamp(char *out, tfpb_time time) {
    if (!is_timestamp(time)) {
        return NULL;
    }
    int64_t day = (time.seconds - first_second) / SECONDS_A_DAY;
    int64_t second = (time.seconds - first_second) % SECONDS_A_DAY;
    int64_t year = day / 365 + 1;
    while (days_before(year, 1) > day) {
        year--;
    }
    int64_t month = 12;
    while (days_before(year, month) > day) {
        month--;
    }
    out = put_part(out, year, 4, '-');
    out = put_part(out, month, 2, '-');
    out = put_part(out, day - days_before(year, month) + 1, 2, 'T');
    out = put_part(out, second / 3600, 2, ':');
    out = put_part(out, second / 60 % 60, 2, ':');
    out = put_part(out, second % 60, 2, '.');
    return put_nanos(out - 1, time.nanos, 'Z');
}

char *tfpb_put_duration(char *out, tfpb_time time) {
    if (!is_duration(time)) {
        return NULL;
    }
    *out = '-';
    out += time.seconds < 0 || time.nanos < 0;
    return put_nanos(tfpb_put_unsigned(out, (uint64_t)llabs(time.seconds)), abs(time.nanos), 's');
}

/* Each reader takes and passes on NULL for bad text. */
static const char *get_digits(const char *next, const char *end, int fewest, int most,
                              int64_t *value) {
    *value = 0;
    int count = 0;
    for (; next && next < end && count < most && tfpb_is_digit(*next); count++) {
        *value = *value * 10 + (*next++ - '0');
    }
    return count >= fewest ? next : NULL;
}

static const char *get_character(const char *next, const char *end, char wanted) {
    return next && next < end && *next == wanted ? next + 1 : NULL;
}

static const char *get_nanos(const char *next, const char *end, int32_t *nanos) {
    *nanos = 0;
    const char *digits = get_character(next, end, '.');
    if (!digits) {
        return next;
    }
    int64_t value;
    if ((next = get_digits(digits, end, 1, NANO_DIGITS, &value))) {
        *nanos =
            (int32_t)(value * (int64_t)tfpb_power_of_ten(NANO_DIGITS - (size_t)(next - digits)));
    }
    return next;
}

/* Hours and minutes, as seconds. */
static const char *get_clock(const char *next, const char *end, int64_t *seconds) {
    int64_t hour;
    int64_t minute;
    next = get_character(get_digits(next, end, 2, 2, &hour), end, ':');
    next = get_digits(next, end, 2, 2, &minute);
    *seconds = hour * 3600 + minute * 60;
    return hour < 24 && minute < 60 ? next : NULL;
}

static const char *get_date(const char *next, const char *end, int64_t *days) {
    int64_t year;
    int64_t month;
    int64_t day;
    next = get_character(get_digits(next, end, 4, 4, &year), end, '-');
    next = get_character(get_digits(next, end, 2, 2, &month), end, '-');
    next = get_digits(next, end, 2, 2, &day);
    *days = 0;
    if (month < 1 || month > 12 || day < 1) {
        return NULL;
    }
    *days = days_before(year, month) + day - 1;
    return *days < days_before(year, month + 1) ? next : NULL;
}

bool tfpb_get_timestamp(const char *next, const char *end, tfpb_time *time) {
    int64_t days;
    int64_t clock;
    int64_t second;
    int64_t offset = 0;
    next = get_character(get_date(next, end, &days), end, 'T');
    next = get_character(get_clock(next, end, &clock), end, ':');
    next = get_nanos(get_digits(next, end, 2, 2, &second), end, &time->nanos);
    if (get_character(next, end, '+')) {
        next = get_clock(next + 1, end, &offset);
    } else if (get_character(next, end, '-')) {
        next = get_clock(next + 1, end, &offset);
        offset = -offset;
    } else {
        next = get_character(next, end, 'Z');
    }
    time->seconds = first_second + days * SECONDS_A_DAY + clock + second - offset;
    return next == end && second < 60 && is_timestamp(*time);
}

bool tfpb_get_duration(const char *next, const char *end, tfpb_time *time) {
    bool is_negative = get_character(next, end, '-');
    next = get_digits(next + is_negative, end, 1, TFPB_SAFE_DIGITS - 1, &time->seconds);
    next = get_character(get_nanos(next, end, &time->nanos), end, 's');
    if (is_negative) {
        *time = (tfpb_time){-time->seconds, -time->nanos};
    }
    return next == end && is_duration(*time);
}
