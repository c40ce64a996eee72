/* An XSpace as a run, with a task for each op of each plane. As in TensorFlow's op statistics, a
 * host's event is an op by its name, and a GPU's kernel belongs to the op that a stat names. */
#include "tensorflow/profile/read/op_name.h"
#include "tensorflow/profile/read/read.h"
#include "tensorflow/profile/read/xspace_memory.h"
#include "tensorflow/profile/read/xstats.h"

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

/* A name's task, or NULL for a name that is no op's. */
typedef struct memo {
    tfpb_task *task;
    bool is_known;
} memo;

typedef struct op_event {
    tfpb_interval time;
    tfpb_task *task;
    uint64_t self_nanos;
    struct op_event *outer;
} op_event;

typedef struct reader {
    tfpb_run *run;
    tfpb_stat_role stand_in; /* the stat that makes a host's event an op, if no name does */
    tfpb_table tasks;        /* name, op, device -> tfpb_task * */
    tfpb_table kernels;      /* task, kernel -> how often it ran */
    op_event *ops;           /* room for the longest line */
    tfpb_interval extent;    /* of all ops */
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
    const uint8_t *roles;
    memo *by_event;
    memo *by_stat;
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
static tfpb_op_name plain_name(const char *text) {
    tfpb_span name = tfpb_span_of(text);
    return (tfpb_op_name){name, tfpb_span_head(name, tfpb_span_find(name, '.'))};
}

/* The task that one of an event's stats names, or NULL. */
static tfpb_task *task_of_stat(reader *state, const tfpb_known_stats *stats, tfpb_stat_role role) {
    const xstat *stat = stats->of[role];
    if (!stat) {
        return NULL;
    }
    bool is_shared = stat->value_case == TENSORFLOW__PROFILER__XSTAT__VALUE_REF_VALUE;
    memo *known =
        is_shared
            ? &state->by_stat[tfpb_xnames_find(&state->plane->stats, (int64_t)stat->ref_value)]
            : &(memo){0};
    if (!known->is_known) {
        const char *text = tfpb_stat_text(state->plane, stat);
        tfpb_op_name name = role == TFPB_STAT_TF_OP ? tfpb_parse_op_name(text) : plain_name(text);
        *known = (memo){name.node.size > 0 ? task_for(state, name) : NULL, true};
    }
    return known->task;
}

/* The task that an event's metadata names, or NULL. A TPU's events all count. */
static tfpb_task *task_of_metadata(reader *state, const tfpb_xname *event) {
    if (state->kind == HOST) {
        tfpb_op_name name = tfpb_parse_op_name(event->name);
        return name.op.size > 0 ? task_for(state, name) : NULL;
    }
    tfpb_known_stats stats;
    tfpb_find_stats(state->plane, state->roles, event->metadata->stats, event->metadata->n_stats,
                    &stats);
    tfpb_task *task = task_of_stat(state, &stats, TFPB_STAT_TF_OP);
    if (task || state->kind == GPU) {
        return task;
    }
    const char *shown = tensorflow__profiler__xevent_metadata__get_display_name(event->metadata);
    return task_for(state, plain_name(*shown ? shown : event->name));
}

static void add_mark(marks *kind, tfpb_interval time) {
    if (time.start >= kind->busy_until) {
        tfpb_tally_step(&kind->steps, time.end - time.start);
        kind->busy_until = time.end;
    }
}

static void note_host_marks(reader *state, const tfpb_xname *name, const tfpb_known_stats *stats,
                            tfpb_interval time) {
    if (stats->of[TFPB_STAT_STEP_NUMBER]) {
        add_mark(&state->marks[NUMBERED_STEP], time);
    }
    if (stats->of[TFPB_STAT_FUNCTION_CALL] &&
        time.start >= state->marks[FUNCTION_CALL].busy_until) {
        state->function = state->function ? state->function : name;
        state->has_other_functions = state->has_other_functions || state->function != name;
        add_mark(&state->marks[FUNCTION_CALL], time);
    }
}

/* The task that an event counts for, or NULL. */
static tfpb_task *read_event(reader *state, const xevent *event, tfpb_interval time) {
    size_t index = tfpb_xnames_find(&state->plane->events, event->metadata_id);
    const tfpb_xname *name = &state->plane->events.items[index];
    memo *known = &state->by_event[index];
    if (!known->is_known) {
        *known = (memo){task_of_metadata(state, name), true};
    }
    if (known->task || (state->kind == HOST && time.start == time.end)) {
        return known->task;
    }
    tfpb_known_stats stats;
    tfpb_find_stats(state->plane, state->roles, event->stats, event->n_stats, &stats);
    if (state->kind == HOST) {
        note_host_marks(state, name, &stats, time);
        return state->stand_in ? task_of_stat(state, &stats, state->stand_in) : NULL;
    }
    tfpb_task *task = task_of_stat(state, &stats, TFPB_STAT_TF_OP);
    return task ? task : task_of_stat(state, &stats, TFPB_STAT_HLO_OP);
}

/* An op within another takes its time from that one. */
static void subtract_inner_ops(op_event *ops, size_t count) {
    bool is_sorted = true;
    for (size_t i = 1; is_sorted && i < count; i++) {
        is_sorted = tfpb_compare_intervals(&ops[i - 1], &ops[i]) <= 0;
    }
    if (!is_sorted) {
        qsort(ops, count, sizeof *ops, tfpb_compare_intervals);
    }
    op_event *outer = NULL;
    for (op_event *op = ops; op < ops + count; outer = op++) {
        while (outer && outer->time.end < op->time.end) {
            outer = outer->outer;
        }
        op->outer = outer;
        if (outer) {
            outer->self_nanos = tfpb_saturating_subtract(outer->self_nanos, op->self_nanos);
        }
    }
}

static void add_to(tfpb_task *task, int figure, uint64_t amount) {
    task->figures.amounts[figure] = tfpb_saturating_add(task->figures.amounts[figure], amount);
}

/* An op may launch several kernels, so on a GPU its calls are those of its most frequent one. */
static void count_calls(reader *state, tfpb_task *task, const xevent *event, uint64_t count) {
    uint64_t *calls = &task->figures.amounts[TFPB_CALLS];
    tfpb_span kernel = {(const char *)&event->metadata_id, sizeof event->metadata_id};
    uint64_t *sum = state->kind == GPU ? tfpb_table_mut(&state->kernels,
                                                        TFPB_NUMBERED_KEY((uintptr_t)task, kernel))
                                       : calls;
    if (sum) {
        *sum = tfpb_saturating_add(*sum, count);
        *calls = tfpb_larger(*calls, *sum);
    }
}

static void read_ops(reader *state, const xline *line) {
    size_t count = 0;
    for (size_t i = 0; i < line->n_events; i++) {
        const xevent *event = tfpb_xevent_at(line, i);
        tfpb_interval time = tfpb_xevent_interval(line, event);
        tfpb_task *task = read_event(state, event, time);
        uint64_t nanos = time.end - time.start;
        if (!task) {
            continue;
        }
        add_to(task, TFPB_INCLUSIVE_NANOS, nanos);
        /* Such an event is a sum already, and has no start. */
        if (event->data_case == TENSORFLOW__PROFILER__XEVENT__DATA_NUM_OCCURRENCES) {
            count_calls(state, task, event, tfpb_larger(tfpb_amount(event->num_occurrences), 1));
            add_to(task, TFPB_NANOS, nanos);
        } else {
            count_calls(state, task, event, 1);
            state->ops[count++] = (op_event){.time = time, .task = task, .self_nanos = nanos};
        }
    }
    if (state->kind != GPU) {
        subtract_inner_ops(state->ops, count);
    }
    for (const op_event *op = state->ops; op < state->ops + count; op++) {
        add_to(op->task, TFPB_NANOS, op->self_nanos);
        state->extent.start = tfpb_smaller(state->extent.start, op->time.start);
        state->extent.end = tfpb_larger(state->extent.end, op->time.end);
    }
}

/* The profiler derives lines such as "TensorFlow Ops" from the others, and numbers them so. */
static bool is_derived(const xline *line) {
    return (uint32_t)((uint32_t)line->id - UINT32_C(0xdeadbeef)) <= 289;
}

static void read_line(reader *state, const xline *line) {
    tfpb_span name = tfpb_span_of(line->name);
    for (int i = 0; i < MARK_COUNT; i++) {
        state->marks[i].busy_until = 0;
    }
    if (state->kind != HOST && tfpb_span_is(name, "Steps")) {
        /* Each device has the same steps. */
        marks *steps = &state->marks[DEVICE_STEP];
        for (size_t i = 0, count = steps->steps.count ? 0 : line->n_events; i < count; i++) {
            tfpb_interval time = tfpb_xevent_interval(line, tfpb_xevent_at(line, i));
            tfpb_tally_step(&steps->steps, time.end - time.start);
        }
    } else if (state->kind == TPU ? tfpb_span_is(name, "XLA Ops") : !is_derived(line)) {
        read_ops(state, line);
    }
}

static memo *new_memos(tfpb_arena *arena, const tfpb_xnames *names) {
    memo *memos = tfpb_arena_alloc_array(arena, names->count + 1, sizeof *memos);
    return memos ? memset(memos, 0, (names->count + 1) * sizeof *memos) : NULL;
}

static bool read_plane(reader *state, const tfpb_xplane *plane) {
    tfpb_arena *scratch = state->run->scratch;
    tfpb_span name = tfpb_span_of(plane->name);
    state->plane = plane;
    state->kind = tfpb_span_starts(name, "/device:") ? GPU : HOST;
    state->kind = tfpb_span_starts(name, "/device:TPU") ? TPU : state->kind;
    state->roles = tfpb_stat_roles(scratch, plane);
    state->by_event = new_memos(scratch, &plane->events);
    state->by_stat = new_memos(scratch, &plane->stats);
    if (!state->roles || !state->by_event || !state->by_stat) {
        return false;
    }
    for (size_t i = 0; i < plane->message->n_lines; i++) {
        read_line(state, tensorflow__profiler__xplane__get_lines(plane->message, i));
    }
    return tfpb_arena_ok(scratch);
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

static size_t longest_line(const xspace *space) {
    size_t longest = 0;
    for (size_t i = 0; i < space->n_planes; i++) {
        const xplane *plane = tensorflow__profiler__xspace__get_planes(space, i);
        for (size_t j = 0; j < plane->n_lines; j++) {
            size_t count = tensorflow__profiler__xplane__get_lines(plane, j)->n_events;
            longest = count > longest ? count : longest;
        }
    }
    return longest;
}

bool tfpb_read_xspace(tfpb_run *run, const xspace *space) {
    /* A run of XLA alone, or of eager ops alone, has no event with an op's name. */
    static const tfpb_stat_role stand_ins[] = {TFPB_STAT_OTHER, TFPB_STAT_HLO_OP,
                                               TFPB_STAT_EAGER_OP};
    const tfpb_xplane *planes = tfpb_xplanes_of(run->scratch, space);
    op_event *ops = tfpb_arena_alloc_array(run->scratch, longest_line(space), sizeof *ops);
    bool ok = planes && ops;
    for (size_t i = 0; ok && !run->first && i < sizeof stand_ins / sizeof stand_ins[0]; i++) {
        reader state = {
            .run = run,
            .stand_in = stand_ins[i],
            .tasks = TFPB_TABLE(run->scratch, tfpb_task *),
            .kernels = TFPB_TABLE(run->scratch, uint64_t),
            .ops = ops,
            .extent = {.start = UINT64_MAX},
        };
        for (size_t j = 0; ok && j < space->n_planes; j++) {
            ok = read_plane(&state, &planes[j]);
        }
        choose_steps(&state);
    }
    return ok && tfpb_read_xspace_memory(run, planes, space->n_planes);
}
