/* An XSpace as a run, with a task for each op of each plane. As in TensorFlow's op statistics, a
 * host's event is an op by its name, and a GPU's kernel belongs to the op that a stat names. */
#include "containers/vector.h"
#include "tensorflow/failure.h"
#include "tensorflow/profile/read/op_name.h"
#include "tensorflow/profile/read/read.h"
#include "tensorflow/profile/read/xspace_memory.h"

#include <stdlib.h>

/* What marks a step, the best first. */
enum {
    DEVICE_STEP,
    NUMBERED_STEP,
    FUNCTION_CALL,
    MARK_COUNT
};

typedef struct marks {
    tfpb_step_tally steps;
    uint64_t busy_until; /* on this line: a mark within another is no step */
} marks;

/* What a name of the plane's stands for. */
typedef struct meaning {
    enum {
        UNREAD,
        ACTIVITY,
        ALLOCATION,
        RELEASE
    } kind;
    tfpb_task *task; /* of an activity that is an op */
} meaning;

typedef struct op_event {
    tfpb_interval time;
    tfpb_task *task;
    uint64_t self_nanos;
    struct op_event *outer;
} op_event;

typedef struct reader {
    tfpb_run *run;
    tfpb_xsource *source;
    tfpb_stat_role stand_in; /* the stat that makes a host's event an op, if no name does */
    tfpb_table tasks;        /* name, op, device -> tfpb_task * */
    tfpb_table kernels;      /* task, kernel -> how often it ran */
    tfpb_xmemory memory;
    tfpb_interval extent; /* of all ops */
    marks marks[MARK_COUNT];
    const tfpb_xname *function; /* that the first call was of */
    bool has_other_functions;
    /* For the plane at hand. */
    const tfpb_xplane *plane;
    enum {
        HOST,
        GPU,
        TPU
    } kind;
    tfpb_stat_reader stats;
    meaning *by_event;
    meaning *by_stat;
    /* For the line at hand. */
    tfpb_vector ops; /* of op_event */
} reader;

static tfpb_task *task_for(reader *state, tfpb_op_name name) {
    tfpb_span device = tfpb_span_of(state->plane->name);
    tfpb_task **task = tfpb_table_mut(&state->tasks, TFPB_KEY(name.node, name.op, device));
    if (task && !*task) {
        *task = tfpb_run_add_task(state->run, name.node, name.op, device);
    }
    return task ? *task : NULL;
}

/* XLA numbers its instructions, as in "fusion.3". */
static tfpb_op_name plain_name(tfpb_span name) {
    return (tfpb_op_name){name, tfpb_span_head(name, tfpb_span_find(name, '.'))};
}

/* The task that one of an event's stats names, or NULL. */
static tfpb_task *task_of_stat(reader *state, const tfpb_known_stats *stats, tfpb_stat_role role) {
    const tfpb_xname *shared = tfpb_stat_reference(&state->stats, stats, role);
    meaning *known = shared ? &state->by_stat[shared - state->plane->stats.items] : &(meaning){0};
    if (known->kind == UNREAD) {
        tfpb_span text = tfpb_stat_text(&state->stats, stats, role);
        tfpb_op_name name = role == TFPB_STAT_TF_OP ? tfpb_parse_op_name(text) : plain_name(text);
        *known = (meaning){ACTIVITY, name.node.size > 0 ? task_for(state, name) : NULL};
    }
    return known->task;
}

static meaning meaning_on_host(reader *state, tfpb_span text) {
    if (tfpb_span_is(text, "MemoryAllocation")) {
        return (meaning){.kind = ALLOCATION};
    }
    if (tfpb_span_is(text, "MemoryDeallocation")) {
        return (meaning){.kind = RELEASE};
    }
    tfpb_op_name name = tfpb_parse_op_name(text);
    return (meaning){ACTIVITY, name.op.size > 0 ? task_for(state, name) : NULL};
}

/* The op may be in the metadata's stats. A TPU's events all count. */
static meaning meaning_on_device(reader *state, const tfpb_xname *event) {
    const xevent_metadata *metadata = event->metadata;
    tfpb_known_stats stats;
    tfpb_read_stats(&state->stats,
                    &(tfpb_xstats){.parsed = metadata->stats, .count = metadata->n_stats}, &stats);
    tfpb_task *task = task_of_stat(state, &stats, TFPB_STAT_TF_OP);
    if (!task && state->kind == TPU) {
        tfpb_span shown = tfpb_span_of(metadata->display_name);
        task = task_for(state, plain_name(shown.size > 0 ? shown : event->name));
    }
    return (meaning){ACTIVITY, task};
}

static void add_mark(marks *kind, tfpb_interval time) {
    if (time.start >= kind->busy_until) {
        tfpb_tally_step(&kind->steps, time.end - time.start);
        kind->busy_until = time.end;
    }
}

static void note_host_marks(reader *state, const tfpb_xname *name, const tfpb_known_stats *stats,
                            tfpb_interval time) {
    if (tfpb_has_stat(stats, TFPB_STAT_STEP_NUMBER)) {
        add_mark(&state->marks[NUMBERED_STEP], time);
    }
    if (tfpb_has_stat(stats, TFPB_STAT_FUNCTION_CALL) &&
        time.start >= state->marks[FUNCTION_CALL].busy_until) {
        state->function = state->function ? state->function : name;
        state->has_other_functions = state->has_other_functions || state->function != name;
        add_mark(&state->marks[FUNCTION_CALL], time);
    }
}

/* The task that an event counts for, or NULL. */
static tfpb_task *read_event(reader *state, const tfpb_line_event *event) {
    size_t index = tfpb_xnames_find(&state->plane->events, event->metadata_id);
    const tfpb_xname *name = &state->plane->events.items[index];
    meaning *known = &state->by_event[index];
    if (known->kind == UNREAD) {
        *known = state->kind == HOST ? meaning_on_host(state, name->name)
                                     : meaning_on_device(state, name);
    }
    if (known->kind != ACTIVITY) {
        tfpb_xmemory_add(&state->memory, &state->stats, event, known->kind == ALLOCATION);
        return NULL;
    }
    if (known->task || (state->kind == HOST && event->time.start == event->time.end)) {
        return known->task;
    }
    tfpb_known_stats stats;
    tfpb_read_stats(&state->stats, &event->stats, &stats);
    if (state->kind == HOST) {
        note_host_marks(state, name, &stats, event->time);
        return state->stand_in ? task_of_stat(state, &stats, state->stand_in) : NULL;
    }
    tfpb_task *task = task_of_stat(state, &stats, TFPB_STAT_TF_OP);
    return task ? task : task_of_stat(state, &stats, TFPB_STAT_HLO_OP);
}

static void add_to(tfpb_task *task, int figure, uint64_t amount) {
    task->figures.amounts[figure] = tfpb_saturating_add(task->figures.amounts[figure], amount);
}

/* An op may launch several kernels, so on a GPU its calls are those of its most frequent one. */
static void count_calls(reader *state, tfpb_task *task, const tfpb_line_event *event) {
    uint64_t *calls = &task->figures.amounts[TFPB_CALLS];
    uint64_t *sum = calls;
    if (state->kind == GPU) {
        const tfpb_xname *name = tfpb_xname_of(&state->plane->events, event->metadata_id);
        tfpb_span kernel = {(const char *)&name->id, sizeof name->id};
        sum = tfpb_table_mut(&state->kernels, TFPB_NUMBERED_KEY((uintptr_t)task, kernel));
    }
    if (sum) {
        *sum = tfpb_saturating_add(*sum, tfpb_larger(event->occurrences, 1));
        *calls = tfpb_larger(*calls, *sum);
    }
}

static void add_op(reader *state, tfpb_task *task, const tfpb_line_event *event) {
    uint64_t nanos = event->time.end - event->time.start;
    count_calls(state, task, event);
    add_to(task, TFPB_INCLUSIVE_NANOS, nanos);
    if (event->occurrences == 0) {
        state->extent.start = tfpb_smaller(state->extent.start, event->time.start);
        state->extent.end = tfpb_larger(state->extent.end, event->time.end);
    }
    if (event->occurrences > 0 || state->kind == GPU) {
        add_to(task, TFPB_NANOS, nanos);
    } else {
        op_event op = {.time = event->time, .task = task, .self_nanos = nanos};
        tfpb_vector_append(state->run->scratch, &state->ops, &op, sizeof op);
    }
}

/* An op within another takes its time from that one. */
static void add_self_times(op_event *ops, size_t count) {
    bool is_sorted = true;
    for (size_t i = 1; is_sorted && i < count; i++) {
        is_sorted = tfpb_compare_intervals(&ops[i - 1], &ops[i]) <= 0;
    }
    if (!is_sorted) {
        qsort(ops, count, sizeof *ops, tfpb_compare_intervals);
    }
    op_event *outer = NULL;
    for (size_t i = 0; i < count; outer = &ops[i++]) {
        while (outer && outer->time.end < ops[i].time.end) {
            outer = outer->outer;
        }
        ops[i].outer = outer;
        if (outer) {
            outer->self_nanos = tfpb_saturating_subtract(outer->self_nanos, ops[i].self_nanos);
        }
    }
    for (size_t i = 0; i < count; i++) {
        add_to(ops[i].task, TFPB_NANOS, ops[i].self_nanos);
    }
}

/* The profiler derives lines such as "TensorFlow Ops" from the others, and numbers them so. */
static bool is_derived(const xline *line) {
    return (uint32_t)((uint32_t)line->id - UINT32_C(0xdeadbeef)) <= 289;
}

static void read_line(reader *state, const xline *line) {
    tfpb_line_cursor cursor = tfpb_line_cursor_of(state->source, line);
    tfpb_span name = tfpb_span_of(line->name);
    bool has_steps = state->kind != HOST && tfpb_span_is(name, "Steps");
    bool has_ops = state->kind == TPU ? tfpb_span_is(name, "XLA Ops") : !is_derived(line);
    /* Each device has the same steps. */
    if (has_steps ? state->marks[DEVICE_STEP].steps.count > 0 : !has_ops) {
        return;
    }
    state->marks[NUMBERED_STEP].busy_until = state->marks[FUNCTION_CALL].busy_until = 0;
    state->ops.count = 0;
    for (tfpb_line_event event; tfpb_next_event(&cursor, &event);) {
        tfpb_task *task = has_steps ? NULL : read_event(state, &event);
        if (task) {
            add_op(state, task, &event);
        } else if (has_steps) {
            tfpb_tally_step(&state->marks[DEVICE_STEP].steps, event.time.end - event.time.start);
        }
    }
    add_self_times(state->ops.data, state->ops.count);
}

/* The arena is asked once, at the end, whether it ran out on some event. */
static bool read_plane(reader *state, const tfpb_xplane *plane) {
    tfpb_arena *scratch = state->run->scratch;
    tfpb_span name = tfpb_span_of(plane->name);
    state->plane = plane;
    state->kind = tfpb_span_starts(name, "/device:") ? GPU : HOST;
    state->kind = tfpb_span_starts(name, "/device:TPU") ? TPU : state->kind;
    state->by_event = new_zeros(scratch, plane->events.count + 1, sizeof(meaning), NULL);
    state->by_stat = new_zeros(scratch, plane->stats.count + 1, sizeof(meaning), NULL);
    if (!state->by_event || !state->by_stat ||
        !tfpb_stat_reader_of(scratch, state->source, plane, &state->stats)) {
        return false;
    }
    for (size_t i = 0; i < plane->message->n_lines; i++) {
        read_line(state, tensorflow__profiler__xplane__get_lines(plane->message, i));
    }
    return tfpb_xmemory_end_plane(&state->memory, &state->stats) && tfpb_arena_ok(scratch);
}

/* Calls of a function are steps only if no other was called. Without marks, all is one step. */
static void choose_steps(const reader *state) {
    tfpb_step_tally *steps = &state->run->steps;
    for (int i = 0; i < MARK_COUNT - state->has_other_functions && steps->count == 0; i++) {
        *steps = state->marks[i].steps;
    }
    if (steps->count == 0 && state->extent.end >= state->extent.start) {
        tfpb_tally_step(steps, state->extent.end - state->extent.start);
    }
}

bool tfpb_read_xspace(tfpb_run *run, tfpb_xsource *source) {
    /* A run of XLA alone, or of eager ops alone, has no event with an op's name. */
    static const tfpb_stat_role stand_ins[] = {TFPB_STAT_OTHER, TFPB_STAT_HLO_OP,
                                               TFPB_STAT_EAGER_OP};
    const tfpb_xplane *planes = tfpb_xplanes_of(run->scratch, source->space);
    bool ok = planes != NULL;
    for (size_t i = 0; ok && !run->first && i < sizeof stand_ins / sizeof stand_ins[0]; i++) {
        reader state = {
            .run = run,
            .source = source,
            .stand_in = stand_ins[i],
            .tasks = TFPB_TABLE(run->scratch, tfpb_task *),
            .kernels = TFPB_TABLE(run->scratch, uint64_t),
            .memory = tfpb_xmemory_of(run),
            .extent = {.start = UINT64_MAX},
        };
        for (size_t j = 0; ok && j < source->space->n_planes; j++) {
            ok = read_plane(&state, &planes[j]);
        }
        choose_steps(&state);
        tfpb_xmemory_charge_tasks(&state.memory);
    }
    return ok;
}
