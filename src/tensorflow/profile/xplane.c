#include "tensorflow/profile/xplane.h"

#include <stdlib.h>

#include "containers/basics.h"

static int compare_names(const void *left, const void *right) {
    const tfpb_xname *a = left;
    const tfpb_xname *b = right;
    int order = (a->id > b->id) - (a->id < b->id);
    return order ? order : tfpb_compare_amounts(a->position, b->position);
}

/* Sorts the `count` that were put in, and keeps one of each id. */
static void settle(tfpb_xnames *names) {
    tfpb_xname *items = names->items;
    qsort(items, names->count, sizeof *items, compare_names);
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++) {
        kept -= kept > 0 && items[kept - 1].id == items[i].id;
        items[kept++] = items[i];
    }
    names->count = kept;
    items[kept] =
        (tfpb_xname){.name = {"", 0}, .metadata = tensorflow__profiler__xevent_metadata__default()};
}

static bool index_plane(tfpb_arena *arena, const xplane *message, tfpb_xplane *plane) {
    *plane = (tfpb_xplane){
        .message = message,
        .name = or_empty(message->name),
        .events.items =
            tfpb_arena_alloc_array(arena, message->n_event_metadata + 1, sizeof(tfpb_xname)),
        .stats.items =
            tfpb_arena_alloc_array(arena, message->n_stat_metadata + 1, sizeof(tfpb_xname)),
    };
    if (!plane->events.items || !plane->stats.items) {
        return false;
    }
    for (size_t i = 0; i < message->n_event_metadata; i++) {
        const Tensorflow__Profiler__XPlane__EventMetadataEntry *entry = message->event_metadata[i];
        if (entry && entry->value) {
            plane->events.items[plane->events.count++] = (tfpb_xname){
                entry->key, tfpb_span_of(or_empty(entry->value->name)), entry->value, i};
        }
    }
    for (size_t i = 0; i < message->n_stat_metadata; i++) {
        const Tensorflow__Profiler__XPlane__StatMetadataEntry *entry = message->stat_metadata[i];
        if (entry && entry->value) {
            plane->stats.items[plane->stats.count++] =
                (tfpb_xname){entry->key, tfpb_span_of(or_empty(entry->value->name)), NULL, i};
        }
    }
    settle(&plane->events);
    settle(&plane->stats);
    return true;
}

tfpb_xplane *tfpb_xplanes_of(tfpb_arena *arena, const xspace *space) {
    tfpb_xplane *planes = tfpb_arena_alloc_array(arena, space->n_planes, sizeof *planes);
    for (size_t i = 0; planes && i < space->n_planes; i++) {
        if (!index_plane(arena, tensorflow__profiler__xspace__get_planes(space, i), &planes[i])) {
            return NULL;
        }
    }
    return planes;
}

size_t tfpb_xnames_search(const tfpb_xnames *names, int64_t id) {
    size_t low = 0;
    size_t high = names->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (names->items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return names->items[low].id == id ? low : names->count;
}

tfpb_xstat tfpb_xplane_stat(const tfpb_xplane *plane, const xstat *stat) {
    const char *name = tfpb_xname_of(&plane->stats, stat->metadata_id)->name.data;
    switch (stat->value_case) {
    case TENSORFLOW__PROFILER__XSTAT__VALUE_INT64_VALUE:
        return (tfpb_xstat){name, TFPB_XSTAT_INT64, {.int64 = stat->int64_value}};
    case TENSORFLOW__PROFILER__XSTAT__VALUE_UINT64_VALUE:
        return (tfpb_xstat){name, TFPB_XSTAT_UINT64, {.uint64 = stat->uint64_value}};
    case TENSORFLOW__PROFILER__XSTAT__VALUE_DOUBLE_VALUE:
        return (tfpb_xstat){name, TFPB_XSTAT_FLOAT64, {.float64 = stat->double_value}};
    case TENSORFLOW__PROFILER__XSTAT__VALUE_STR_VALUE:
        return (tfpb_xstat){name, TFPB_XSTAT_STRING, {.string = or_empty(stat->str_value)}};
    case TENSORFLOW__PROFILER__XSTAT__VALUE_REF_VALUE:
        return (tfpb_xstat){
            name,
            TFPB_XSTAT_STRING,
            {.string = tfpb_xname_of(&plane->stats, (int64_t)stat->ref_value)->name.data}};
    case TENSORFLOW__PROFILER__XSTAT__VALUE_BYTES_VALUE:
        return (tfpb_xstat){name, TFPB_XSTAT_BYTES, {.bytes = stat->bytes_value}};
    default:
        return (tfpb_xstat){.name = name};
    }
}
