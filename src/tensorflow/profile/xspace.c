/* The public walk over an XSpace's events. */
#include "tensorflow/failure.h"
#include "tensorflow/profile/xplane.h"

#include <string.h>

struct tfpb_xspace_walk {
    tfpb_xevent current;
    const tfpb_xplane *plane;
    const tfpb_xplane *end;
    size_t line;
    size_t event; /* the next */
};

tfpb_xspace_walk *tfpb_xspace_walk_new(tfpb_arena *arena, const xspace *space, tfpb_error *error) {
    if (!space) {
        fail_null(error, "the XSpace");
        return NULL;
    }
    tfpb_xspace_walk *walk = tfpb_arena_alloc(arena, sizeof *walk);
    const tfpb_xplane *planes = tfpb_xplanes_of(arena, space);
    if (!walk || !planes) {
        fail_memory(error);
        return NULL;
    }
    *walk = (tfpb_xspace_walk){.plane = planes, .end = planes + space->n_planes};
    tfpb_error_clear(error);
    return walk;
}

static const tfpb_xevent *take_event(tfpb_xspace_walk *walk, const xline *line) {
    const xevent *event = tfpb_xevent_at(line, walk->event++);
    const tfpb_xname *name = tfpb_xname_of(&walk->plane->events, event->metadata_id);
    tfpb_interval time = tfpb_xevent_interval(line, event);
    walk->current = (tfpb_xevent){
        .plane = walk->plane->message,
        .line = line,
        .names = walk->plane,
        .event = event,
        .metadata = name->metadata,
        .name = name->name.data,
        .start_nanos = time.start,
        .nanos = time.end - time.start,
        .stat_count = event->n_stats + name->metadata->n_stats,
    };
    return &walk->current;
}

const tfpb_xevent *tfpb_xspace_next(tfpb_xspace_walk *walk) {
    if (!walk) {
        return NULL;
    }
    if (walk->current.line && walk->event < walk->current.line->n_events) {
        return take_event(walk, walk->current.line);
    }
    for (; walk->plane < walk->end; walk->plane++, walk->line = 0) {
        while (walk->line < walk->plane->message->n_lines) {
            const xline *line =
                tensorflow__profiler__xplane__get_lines(walk->plane->message, walk->line++);
            if (line->n_events > 0) {
                walk->event = 0;
                return take_event(walk, line);
            }
        }
    }
    walk->current = (tfpb_xevent){0};
    return NULL;
}

tfpb_xstat tfpb_xevent_stat(const tfpb_xevent *event, size_t index) {
    if (!event || index >= event->stat_count) {
        return (tfpb_xstat){.name = ""};
    }
    return tfpb_xplane_stat(event->names,
                            tfpb_xevent_stat_at(event->event, event->metadata, index));
}

tfpb_xstat tfpb_xevent_find_stat(const tfpb_xevent *event, const char *name) {
    for (size_t i = 0; event && name && i < event->stat_count; i++) {
        tfpb_xstat stat = tfpb_xevent_stat(event, i);
        if (strcmp(stat.name, name) == 0) {
            return stat;
        }
    }
    return (tfpb_xstat){.name = ""};
}
