/* The events of an XSpace, which TensorFlow 2's profiler writes, with their names looked up. */
#ifndef TFPB_XSPACE_H
#define TFPB_XSPACE_H

#include <tfpb/value.h>
#include <tsl/profiler/protobuf/xplane.tfpb.h>

TFPB_BEGIN_DECLS

typedef struct tfpb_xspace_walk tfpb_xspace_walk;

/* No pointer in it is NULL: missing metadata is an empty message. */
typedef struct tfpb_xevent {
    const Tensorflow__Profiler__XPlane *plane; /* a device, or the host */
    const Tensorflow__Profiler__XLine *line;   /* a thread, or a stream */
    const Tensorflow__Profiler__XEvent *event;
    const Tensorflow__Profiler__XEventMetadata *metadata;
    const char *name;
    uint64_t start_nanos; /* with the line's own start added */
    uint64_t nanos;
    size_t stat_count;               /* the event's own stats, and then its metadata's */
    const struct tfpb_xplane *names; /* the walk's, for looking up stats */
    TFPB_SPARE(4);
} tfpb_xevent;

/* Each but the first names the member of tfpb_value that is in use. */
typedef enum tfpb_xstat_kind {
    TFPB_XSTAT_NONE,
    TFPB_XSTAT_INT64,
    TFPB_XSTAT_UINT64,
    TFPB_XSTAT_FLOAT64,
    TFPB_XSTAT_STRING, /* a reference to a shared string too */
    TFPB_XSTAT_BYTES,
} tfpb_xstat_kind;

/* A named value of an event. It points into the XSpace. */
typedef struct tfpb_xstat {
    const char *name; /* never NULL */
    tfpb_xstat_kind kind;
    tfpb_value value;
} tfpb_xstat;

/* A walk in the arena, before the first event. The XSpace must outlive it and stay unchanged. NULL
 * if the arena ran out, and for a NULL XSpace (TFPB_ERROR_ARGUMENT). `error` may be NULL. */
TFPB_MUST_USE tfpb_xspace_walk *tfpb_xspace_walk_new(tfpb_arena *arena,
                                                     const Tensorflow__Profiler__XSpace *space,
                                                     tfpb_error *error);

/* The next event, plane by plane and line by line, which lasts until the next call; a copy of it
 * lasts as long as the walk. NULL after the last, and for a NULL walk. */
const tfpb_xevent *tfpb_xspace_next(tfpb_xspace_walk *walk);

/* A stat of an event that tfpb_xspace_next gave, by its position or its name. Where there is none,
 * and for NULL, the name is "" and the kind is TFPB_XSTAT_NONE. */
tfpb_xstat tfpb_xevent_stat(const tfpb_xevent *event, size_t index);
tfpb_xstat tfpb_xevent_find_stat(const tfpb_xevent *event, const char *name);

TFPB_END_DECLS

#endif
