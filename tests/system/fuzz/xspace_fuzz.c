#include <tfpb/xspace.h>

#include "system/fuzz/profile_checks.h"

static const tfpb_type *type_at(size_t index) {
    return index == 0 ? &tensorflow__profiler__xspace__type : NULL;
}

static const char *const PLANES[] = {"/host:CPU", "/device:GPU:0", "/device:TPU:0"};
static const char *const LINES[] = {"Steps", "XLA Ops"};
static const char *const EVENTS[] = {
    "a:Add", "b/c:Mul", "Iterator::Zip", "MemoryAllocation", "MemoryDeallocation", "f"};
static const char *const STATS[] = {
    "tf_op", "hlo_op", "eager_op", "step_num", "tf_function_call", "allocator_name",
    "addr",  "shape",  "a:Add",    "[1,2]",    "bytes_allocated",  "allocation_bytes"};

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Gives the plane TensorFlow's names under the first ids, and has its events use those. */
static void make_plane_likely(tfpb_arena *arena, Tensorflow__Profiler__XPlane *plane) {
    PICK_WORD(plane->name, PLANES);
    for (size_t i = 0; i < LENGTH_OF(EVENTS); i++) {
        tensorflow__profiler__xplane__mut_event_metadata(arena, plane, (int64_t)i)->name =
            (char *)EVENTS[i];
    }
    for (size_t i = 0; i < LENGTH_OF(STATS); i++) {
        tensorflow__profiler__xplane__mut_stat_metadata(arena, plane, (int64_t)i)->name =
            (char *)STATS[i];
    }
    for (size_t i = 0; i < plane->n_lines; i++) {
        PICK_WORD(plane->lines[i]->name, LINES);
        for (size_t j = 0; j < plane->lines[i]->n_events; j++) {
            Tensorflow__Profiler__XEvent *event = plane->lines[i]->events[j];
            event->metadata_id &= 7;
            for (size_t k = 0; k < event->n_stats; k++) {
                event->stats[k]->metadata_id &= 15;
            }
        }
    }
}

static void require_walk(fuzz_case *input, const Tensorflow__Profiler__XSpace *space) {
    tfpb_xspace_walk *walk = tfpb_xspace_walk_new(input->arena, space, &input->error);
    for (size_t i = 0; i < space->n_planes; i++) {
        for (size_t j = 0; j < space->planes[i]->n_lines; j++) {
            const Tensorflow__Profiler__XLine *line = space->planes[i]->lines[j];
            for (size_t k = 0; k < line->n_events; k++) {
                const tfpb_xevent *event = tfpb_xspace_next(walk);
                REQUIRE(input, event && event->event == line->events[k]);
                const Tensorflow__Profiler__XEventMetadata *metadata =
                    tensorflow__profiler__xplane__get_event_metadata(event->plane,
                                                                     event->event->metadata_id);
                REQUIRE(input, strcmp(event->name, metadata ? metadata->name : "") == 0);
                const char *last = tfpb_xevent_stat(event, event->stat_count - 1).name;
                REQUIRE(input, strcmp(tfpb_xevent_find_stat(event, last).name, last) == 0);
            }
        }
    }
    REQUIRE(input, !tfpb_xspace_next(walk));
}

/* Reading the bytes must give what parsing them does. */
static void require_same_from_bytes(fuzz_case *input, const Tensorflow__Profiler__XSpace *space) {
    tfpb_arena *arena = input->arena;
    ProtobufCBinaryData bytes = tfpb_serialize(arena, input->type, space, NULL, &input->error);
    tfpb_profile *profile = tfpb_profile_new(arena);
    const tfpb_costs *expected = tfpb_slowest_ops(arena, space, NULL);
    REQUIRE(input,
            tfpb_profile_add_xspace_bytes(profile, bytes.data, bytes.len, NULL) == !!expected);
    if (expected) {
        const tfpb_costs *costs = tfpb_profile_ops(arena, profile, TFPB_BY_TIME, NULL);
        REQUIRE(input, costs->total.nanos == expected->total.nanos &&
                           costs->total.calls == expected->total.calls &&
                           costs->steps.count == expected->steps.count);
    }
}

static void run(fuzz_case *input) {
    if (!tfpb_profile_add_xspace_bytes(tfpb_profile_new(input->arena), input->data, input->size,
                                       &input->error)) {
        require_clean_error(input);
    }
    Tensorflow__Profiler__XSpace *space = parse_input(input);
    if (!space) {
        return;
    }
    for (size_t i = 0; input->flags & 24 && i < space->n_planes && i < 8; i++) {
        make_plane_likely(input->arena, space->planes[i]);
    }
    require_walk(input, space);
    require_profile(input, space);
    require_same_from_bytes(input, space);
    require_trace(input, space);
}

const fuzz_target target = {type_at, ONE_MESSAGE, run};
