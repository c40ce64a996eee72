/* One plane of an XSpace, with its metadata ready to be looked up by id. */
#ifndef TFPB_TENSORFLOW_PROFILE_XPLANE_H
#define TFPB_TENSORFLOW_PROFILE_XPLANE_H

#include "tensorflow/profile/amount.h"
#include "tensorflow/profile/span.h"

#include <tfpb/xspace.h>

typedef Tensorflow__Profiler__XSpace xspace;
typedef Tensorflow__Profiler__XPlane xplane;
typedef Tensorflow__Profiler__XLine xline;
typedef Tensorflow__Profiler__XEvent xevent;
typedef Tensorflow__Profiler__XStat xstat;
typedef Tensorflow__Profiler__XEventMetadata xevent_metadata;

typedef struct tfpb_xname {
    int64_t id;
    tfpb_span name;                  /* with a NUL after it */
    const xevent_metadata *metadata; /* of an event */
    size_t position;                 /* in the map, where the last of one id counts */
} tfpb_xname;

/* In order of id. After the last comes an empty one, which stands for every missing id. */
typedef struct tfpb_xnames {
    tfpb_xname *items;
    size_t count;
} tfpb_xnames;

typedef struct tfpb_xplane {
    const xplane *message;
    const char *name;
    tfpb_xnames events;
    tfpb_xnames stats;
} tfpb_xplane;

/* An array with one for each plane, or NULL if the arena ran out. */
tfpb_xplane *tfpb_xplanes_of(tfpb_arena *arena, const xspace *space);

size_t tfpb_xnames_search(const tfpb_xnames *names, int64_t id);

/* The id's place in `items`. TensorFlow numbers them from 1, without gaps. */
static inline size_t tfpb_xnames_find(const tfpb_xnames *names, int64_t id) {
    uint64_t guess = (uint64_t)id - (uint64_t)names->items[0].id;
    return guess < names->count && names->items[guess].id == id ? (size_t)guess
                                                                : tfpb_xnames_search(names, id);
}

static inline const tfpb_xname *tfpb_xname_of(const tfpb_xnames *names, int64_t id) {
    return &names->items[tfpb_xnames_find(names, id)];
}

/* The accessors' results, without their calls: an XSpace has millions of these. */
static inline const xevent *tfpb_xevent_at(const xline *line, size_t index) {
    return line->events[index] ? line->events[index] : tensorflow__profiler__xevent__default();
}

static inline const xstat *tfpb_xstat_at(xstat *const *stats, size_t index) {
    return stats[index] ? stats[index] : tensorflow__profiler__xstat__default();
}

typedef struct tfpb_interval {
    uint64_t start;
    uint64_t end;
} tfpb_interval;

/* In nanoseconds. Both ends are rounded alike, so what was nested stays nested. */
static inline tfpb_interval tfpb_xevent_interval(const xline *line, const xevent *event) {
    bool has_offset = event->data_case == TENSORFLOW__PROFILER__XEVENT__DATA_OFFSET_PS;
    int64_t offset = has_offset ? event->offset_ps : 0;
    uint64_t origin = tfpb_amount(line->timestamp_ns);
    uint64_t start = offset >= 0 ? origin + (uint64_t)offset / 1000
                                 : tfpb_saturating_subtract(origin, (uint64_t) - (offset / 1000));
    uint64_t picos = tfpb_amount(offset) % 1000 + tfpb_amount(event->duration_ps);
    return (tfpb_interval){start, start + picos / 1000};
}

/* For qsort, on anything that starts with an interval: an outer one comes before what it holds. */
static inline int tfpb_compare_intervals(const void *left, const void *right) {
    const tfpb_interval *a = left;
    const tfpb_interval *b = right;
    int order = tfpb_compare_amounts(a->start, b->start);
    return order ? order : tfpb_compare_amounts(b->end, a->end);
}

tfpb_xstat tfpb_xplane_stat(const tfpb_xplane *plane, const xstat *stat);

/* The event's own stats, and then its metadata's. */
static inline const xstat *tfpb_xevent_stat_at(const xevent *event, const xevent_metadata *metadata,
                                               size_t index) {
    return index < event->n_stats ? tfpb_xstat_at(event->stats, index)
                                  : tfpb_xstat_at(metadata->stats, index - event->n_stats);
}

#endif
