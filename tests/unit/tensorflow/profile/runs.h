/* The runs that the tests of profiles and traces share, and ways to write more. */
#ifndef TESTS_UNIT_TENSORFLOW_PROFILE_RUNS_H
#define TESTS_UNIT_TENSORFLOW_PROFILE_RUNS_H

#include "support/test.h"

#include <inttypes.h>
#include <tfpb/profile.h>

/* Parts of a StepStats in text format. Times are in microseconds. */
#define DEVICE(name, nodes) "dev_stats { device: '" name "' " nodes " }"
#define RAN_WITH(name, op_and_inputs, start, micros, more)                                         \
    "node_stats { node_name: '" name "' timeline_label: '" name " = " op_and_inputs                \
    "' all_start_micros: " #start " all_end_rel_micros: " #micros " " more " }"
#define RAN(name, op_and_inputs, start, micros) RAN_WITH(name, op_and_inputs, start, micros, "")
#define SOURCE(start) RAN("_SOURCE", "NoOp()", start, 1)

/* Parts of an XSpace, likewise. */
#define PLANE(name, content) "planes { name: '" name "' " content " }"
#define LINE(id, name, events) "lines { id: " #id " name: '" name "' " events " }"
#define EVENT(id, start, micros, stats)                                                            \
    "events { metadata_id: " #id " offset_ps: " #start "000000 duration_ps: " #micros              \
    "000000 " stats " }"
#define STAT(id, value) "stats { metadata_id: " #id " " value " }"
#define EVENT_NAME(id, name) "event_metadata { key: " #id " value { name: '" name "' } }"
#define STAT_NAME(id, name) "stat_metadata { key: " #id " value { name: '" name "' } }"

static inline char *file_text(const char *path) {
    return (char *)read_test_file(path).data;
}

static inline Tensorflow__StepStats *steps_of(const char *text) {
    return parse_text(&tensorflow__step_stats__type, text);
}

static inline Tensorflow__CostGraphDef *cost_graph_of(const char *text) {
    return parse_text(&tensorflow__cost_graph_def__type, text);
}

static inline Tensorflow__Profiler__XSpace *space_of(const char *text) {
    return parse_text(&tensorflow__profiler__xspace__type, text);
}

static inline void *message_in(const tfpb_type *type, const char *path) {
    ProtobufCBinaryData bytes = read_test_file(path);
    void *message = tfpb_parse(arena, type, bytes.data, bytes.len, NULL, NULL);
    ck_assert_ptr_nonnull(message);
    return message;
}

static inline Tensorflow__StepStats *gpu_run(void) {
    return steps_of(file_text("tests/data/profiles/gpu.step_stats.pbtxt"));
}

static inline Tensorflow__RunMetadata *small_run(void) {
    return message_in(&tensorflow__run_metadata__type, "tests/data/small.run_metadata.pb");
}

static inline Tensorflow__RunMetadata *calls_run(void) {
    return message_in(&tensorflow__run_metadata__type, "tests/data/profiles/calls.run_metadata.pb");
}

static inline Tensorflow__Profiler__XSpace *train_space(void) {
    return message_in(&tensorflow__profiler__xspace__type, "tests/data/profiles/train.xplane.pb");
}

static inline tfpb_profile *profile_of(const void *run) {
    tfpb_profile *profile = tfpb_profile_new(arena);
    tfpb_error error;
    ck_assert_msg(tfpb_profile_add(profile, run, &error), "%s", error.message);
    return profile;
}

/* The same from an XSpace's bytes. */
static inline tfpb_profile *profile_of_bytes(const Tensorflow__Profiler__XSpace *space) {
    ProtobufCBinaryData bytes =
        tfpb_serialize(arena, &tensorflow__profiler__xspace__type, space, NULL, NULL);
    tfpb_profile *profile = tfpb_profile_new(arena);
    tfpb_error error;
    ck_assert_msg(tfpb_profile_add_xspace_bytes(profile, bytes.data, bytes.len, &error), "%s",
                  error.message);
    return profile;
}

/* "caller>name:calls:micros" for each row, with spaces between them and no _SOURCE. */
static inline const char *rows_of(const tfpb_costs *costs) {
    ck_assert_ptr_nonnull(costs);
    const char *text = "";
    for (const tfpb_cost *cost = costs->items; cost < costs->items + costs->count; cost++) {
        if (strcmp(cost->name, "_SOURCE") != 0) {
            text = tfpb_arena_printf(arena, "%s%s%s%s%s:%" PRIu64 ":%" PRIu64, text,
                                     *text ? " " : "", cost->caller, *cost->caller ? ">" : "",
                                     cost->name, cost->calls, cost->nanos / 1000);
        }
    }
    return text;
}

#endif
