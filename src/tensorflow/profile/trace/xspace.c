/* A process for each plane of an XSpace, and a thread for each line. */
#include "tensorflow/profile/trace/lanes.h"
#include "tensorflow/profile/trace/parts.h"

#include <google/protobuf/wrappers.tfpb.h>
#include <stdlib.h>
#include <tfpb/json.h>

/* The most that a viewer's doubles hold exactly. */
#define LARGEST_EXACT (UINT64_C(1) << 53)

typedef struct slice {
    tfpb_interval time;
    const xevent *event;
    size_t position;
    const struct slice *outer;
} slice;

static int compare_slices(const void *left, const void *right) {
    const slice *a = left;
    const slice *b = right;
    int order = tfpb_compare_intervals(a, b);
    return order ? order : tfpb_compare_amounts(a->position, b->position);
}

static void write_integer(tfpb_trace *trace, bool is_negative, uint64_t magnitude) {
    const char *quote = magnitude > LARGEST_EXACT ? "\"" : "";
    tfpb_trace_put(trace, quote);
    tfpb_trace_number(trace, is_negative ? "-" : "", magnitude);
    tfpb_trace_put(trace, quote);
}

/* JSON's form of a DoubleValue is the bare number, in any locale. */
static void write_double(tfpb_trace *trace, double number) {
    Google__Protobuf__DoubleValue wrapped = GOOGLE__PROTOBUF__DOUBLE_VALUE__INIT;
    wrapped.value = number;
    char *text =
        tfpb_to_json(trace->text, &google__protobuf__double_value__type, &wrapped, NULL, NULL);
    tfpb_trace_put_span(trace, tfpb_span_of(tfpb_trace_require(trace, text)));
    tfpb_arena_reset(trace->text);
}

static void write_value(tfpb_trace *trace, tfpb_xstat stat) {
    tfpb_value value = stat.value;
    switch (stat.kind) {
    case TFPB_XSTAT_INT64:
        write_integer(trace, value.int64 < 0,
                      value.int64 < 0 ? 0 - (uint64_t)value.int64 : (uint64_t)value.int64);
        break;
    case TFPB_XSTAT_UINT64:
        write_integer(trace, false, value.uint64);
        break;
    case TFPB_XSTAT_FLOAT64:
        write_double(trace, value.float64);
        break;
    case TFPB_XSTAT_STRING:
        tfpb_trace_string(trace, "", tfpb_span_of(value.string));
        break;
    case TFPB_XSTAT_BYTES:
        tfpb_trace_number(trace, "\"", value.bytes.len);
        tfpb_trace_put(trace, " bytes\"");
        break;
    default:
        tfpb_trace_put(trace, "null");
    }
}

/* As in TensorFlow's own traces, the title is the short name where there is one. */
static void write_arguments(tfpb_trace *trace, const tfpb_xplane *plane, const xevent *event) {
    const xevent_metadata *metadata = tfpb_xname_of(&plane->events, event->metadata_id)->metadata;
    tfpb_span name = tfpb_span_of(metadata->name);
    tfpb_span title = tfpb_span_of(metadata->display_name);
    tfpb_trace_string(trace, ",\"name\":", title.size > 0 ? title : name);
    tfpb_trace_put(trace, ",\"args\":{");
    if (title.size > 0) {
        tfpb_trace_string(trace, "\"long_name\":", name);
    }
    for (size_t i = 0; i < event->n_stats + metadata->n_stats; i++) {
        tfpb_xstat stat = tfpb_xplane_stat(plane, tfpb_xevent_stat_at(event, metadata, i));
        tfpb_trace_string(trace, i > 0 || title.size > 0 ? "," : "", tfpb_span_of(stat.name));
        tfpb_trace_put(trace, ":");
        write_value(trace, stat);
    }
    tfpb_trace_put(trace, "}}");
}

static slice *sorted_slices(tfpb_trace *trace, const xline *line) {
    slice *slices = tfpb_arena_alloc_array(trace->scratch, line->n_events, sizeof *slices);
    if (!tfpb_trace_require(trace, slices)) {
        return NULL;
    }
    bool is_sorted = true;
    for (size_t i = 0; i < line->n_events; i++) {
        const xevent *event = tfpb_xevent_at(line, i);
        slices[i] = (slice){tfpb_xevent_interval(line, event), event, i, NULL};
        is_sorted = is_sorted && (i == 0 || compare_slices(&slices[i - 1], &slices[i]) < 0);
    }
    if (!is_sorted) {
        qsort(slices, line->n_events, sizeof *slices, compare_slices);
    }
    return slices;
}

/* An event that starts within another and outlasts it goes in a lane below its line. */
static void write_line(tfpb_trace *trace, size_t process, const tfpb_xplane *plane,
                       const xline *line) {
    const char *name = tensorflow__profiler__xline__get_display_name(line);
    name = *name ? name : tensorflow__profiler__xline__get_name(line);
    size_t own_thread = tfpb_trace_add_thread(trace, process, name);
    tfpb_lanes lanes = {.process = process, .name = "(overlapping)", .most = line->n_events};
    slice *slices = sorted_slices(trace, line);
    const slice *outer = NULL;
    for (size_t i = 0; slices && i < line->n_events && tfpb_trace_ok(trace); i++) {
        tfpb_interval time = slices[i].time;
        while (outer && outer->time.end <= time.start) {
            outer = outer->outer;
        }
        size_t thread = own_thread;
        if (outer && outer->time.end < time.end) {
            thread = tfpb_take_lane(trace, &lanes, time.start, time.end);
        } else {
            slices[i].outer = outer;
            outer = &slices[i];
        }
        tfpb_trace_begin_slice(trace, process, thread, time.start, time.end - time.start,
                               slices[i].event->duration_ps <= 0);
        write_arguments(trace, plane, slices[i].event);
    }
}

/* UINT64_MAX if there is no event. */
static uint64_t first_start(const xspace *space) {
    uint64_t earliest = UINT64_MAX;
    for (size_t i = 0; i < space->n_planes; i++) {
        const xplane *plane = tensorflow__profiler__xspace__get_planes(space, i);
        for (size_t j = 0; j < plane->n_lines; j++) {
            const xline *line = tensorflow__profiler__xplane__get_lines(plane, j);
            for (size_t k = 0; k < line->n_events; k++) {
                uint64_t start = tfpb_xevent_interval(line, tfpb_xevent_at(line, k)).start;
                earliest = tfpb_smaller(earliest, start);
            }
        }
    }
    return earliest;
}

void tfpb_trace_xspace(tfpb_trace *trace, const xspace *space) {
    uint64_t earliest = first_start(space);
    tfpb_xplane *planes = tfpb_xplanes_of(trace->scratch, space);
    if (earliest == UINT64_MAX || !tfpb_trace_require(trace, planes)) {
        return;
    }
    /* The profiler counts from its own start, and such times stay as TensorBoard shows them. */
    tfpb_trace_begin(trace, earliest > LARGEST_EXACT ? earliest / 1000 : 0);
    for (const tfpb_xplane *plane = planes; plane < planes + space->n_planes; plane++) {
        size_t count = plane->message->n_lines;
        size_t process = count > 0 ? tfpb_trace_add_device(trace, plane->name) : 0;
        for (size_t i = 0; i < count; i++) {
            write_line(trace, process, plane,
                       tensorflow__profiler__xplane__get_lines(plane->message, i));
        }
    }
}
