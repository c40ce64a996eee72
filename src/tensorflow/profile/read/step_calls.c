/* Which function body each execution ran in, and what it waited for. A StepStats lists the nodes of
 * all bodies together and names no thread, so this is worked out from times and inputs, in a sweep
 * from the step's end to its start:
 *
 * - A call has a traced body if a _SOURCE ran within it. Otherwise it is a node like any other.
 * - An execution belongs to a body that was running, and best to one in which a later node needs
 *   its result. That node waited for it.
 * - A call's self time is the time in which it was the innermost, and no other node ran. */
#include "tensorflow/profile/read/step.h"

#include <stdlib.h>

enum {
    /* How many of the calls that run at once are considered, so that the time stays linear. */
    MOST_CANDIDATES = 256
};

/* One execution of a function's body, or the graph itself. */
typedef struct tfpb_frame {
    struct tfpb_frame *outer; /* the next in the list of those that are running */
    const tfpb_step_item *call;
    tfpb_task *entry; /* waits for the call's inputs, and the body waits for it */
    tfpb_span path;
    uint64_t next_start; /* of a node in it, or else its end */
    bool is_traced;
} frame;

/* The nodes of one frame that need a result which the sweep has yet to reach. */
typedef struct demand {
    tfpb_wait *consumers;
    uint64_t since; /* the earliest one's start */
} demand;

/* In the order of the sweep, where times are equal. */
typedef enum moment_kind {
    NODE_START,
    CALL_START,
    CALL_END,
    INSTANT,
    NODE_END,
} moment_kind;

typedef struct moment {
    uint64_t nanos;
    tfpb_step_item *item;
    moment_kind kind;
} moment;

typedef struct sweep {
    tfpb_run *run;
    moment *moments;
    size_t count;
    frame graph;
    frame *running;     /* the call that ends first is first */
    size_t busy_nodes;  /* that are running and are no such call */
    tfpb_table demands; /* frame, name, and "copy" for the copy of that node's result -> demand */
} sweep;

static bool is_loop(tfpb_span op) {
    return tfpb_span_ends(op, "While") || tfpb_span_is(op, "For");
}

/* A function's own name may stand for an op, and unlike an op's it has an underscore within. */
static bool is_call(const tfpb_step_item *item) {
    tfpb_span op = item->execution.op;
    tfpb_span inner = tfpb_span_from(op, 1);
    return item->device->role == TFPB_ROLE_EXECUTOR && item->execution.nanos > 0 &&
           (tfpb_span_ends(op, "Call") || tfpb_span_ends(op, "If") || tfpb_span_ends(op, "Case") ||
            is_loop(op) || tfpb_span_is(op, "SymbolicGradient") ||
            tfpb_span_find(inner, '_') < inner.size);
}

static bool has_traced_body(const tfpb_step_item *item) {
    return item->body && item->body->is_traced;
}

static int compare_moments(const void *left, const void *right) {
    const moment *a = left;
    const moment *b = right;
    int order = tfpb_compare_amounts(b->nanos, a->nanos);
    order = order ? order : (int)a->kind - (int)b->kind;
    if (order == 0 && a->kind == CALL_END) {
        order =
            tfpb_compare_amounts(a->item->execution.start_nanos, b->item->execution.start_nanos);
    }
    return order ? order : (a->item < b->item) - (a->item > b->item);
}

static void add_moments(sweep *state, tfpb_step_item *item) {
    uint64_t start = item->execution.start_nanos;
    uint64_t end = tfpb_end_nanos(&item->execution);
    if (start == end) {
        state->moments[state->count++] = (moment){start, item, INSTANT};
        return;
    }
    state->moments[state->count++] = (moment){start, item, item->body ? CALL_START : NODE_START};
    state->moments[state->count++] = (moment){end, item, item->body ? CALL_END : NODE_END};
}

/* The frame at `link`, after dropping those whose call started later than `nanos`. */
static frame *running_at(frame **link, uint64_t nanos) {
    while (*link && (*link)->call->execution.start_nanos > nanos) {
        *link = (*link)->outer;
    }
    return *link;
}

static void open_frame(sweep *state, frame *body) {
    body->outer = state->running;
    state->running = body;
}

/* Lists the running calls that an item lies within, and returns their number. */
static size_t list_candidates(sweep *state, const tfpb_step_item *item, frame **candidates) {
    size_t count = 0;
    frame **link = &state->running;
    for (size_t i = 0; i < MOST_CANDIDATES && running_at(link, tfpb_end_nanos(&item->execution));
         i++, link = &(*link)->outer) {
        if ((*link)->call->execution.start_nanos <= item->execution.start_nanos) {
            candidates[count++] = *link;
        }
    }
    return count;
}

/* A loop is the last choice, since TensorFlow does not trace the body of one that it runs whole. */
static bool is_likelier_source(const frame *body, const frame *other) {
    const tfpb_execution *call = &body->call->execution;
    const tfpb_execution *rival = &other->call->execution;
    return is_loop(call->op) != is_loop(rival->op) ? is_loop(rival->op)
                                                   : call->start_nanos > rival->start_nanos;
}

/* Only a PartitionedCall or a RemoteCall has its body on another device. */
static void claim_source(sweep *state, const tfpb_step_item *source) {
    frame *candidates[MOST_CANDIDATES];
    frame *best = NULL;
    for (size_t i = 0, count = list_candidates(state, source, candidates); i < count; i++) {
        frame *body = candidates[i];
        bool is_near = body->call->device == source->device ||
                       tfpb_span_ends(body->call->execution.op, "Call");
        if (!body->is_traced && is_near && (!best || is_likelier_source(body, best))) {
            best = body;
        }
    }
    if (best) {
        best->is_traced = true;
    }
}

static void find_traced_bodies(sweep *state) {
    for (const moment *now = state->moments; now < state->moments + state->count; now++) {
        if (now->kind == CALL_END) {
            open_frame(state, now->item->body);
        } else if (now->kind >= INSTANT && tfpb_span_is(now->item->execution.name, "_SOURCE")) {
            claim_source(state, now->item);
        }
    }
    state->running = NULL;
}

static tfpb_key demand_key(const frame *place, tfpb_span name, bool is_copy) {
    return *TFPB_NUMBERED_KEY((uintptr_t)place, name, tfpb_span_of(is_copy ? "copy" : ""));
}

/* The node whose result a GPU's copy carries. Empty for any other item. */
static tfpb_span carried_by(const tfpb_step_item *item) {
    return tfpb_is_gpu_work(item->device) ? tfpb_copied_node(item->execution.name) : (tfpb_span){0};
}

static demand *demand_for(const sweep *state, const frame *place, const tfpb_step_item *item) {
    tfpb_span carried = carried_by(item);
    tfpb_key key = demand_key(place, carried.size ? carried : item->execution.name, carried.size);
    return tfpb_table_find(&state->demands, &key);
}

/* How well an item fits a frame: by a need for its result, now or in another turn of a loop, and
 * then by how soon after its end the frame went on. */
typedef struct fit {
    int need;
    uint64_t pause;
} fit;

static fit fit_of(const sweep *state, const frame *place, const tfpb_step_item *item) {
    const demand *wanted = demand_for(state, place, item);
    bool is_open = wanted && wanted->consumers;
    return (fit){(wanted != NULL) + is_open,
                 tfpb_saturating_subtract(is_open ? wanted->since : place->next_start,
                                          tfpb_end_nanos(&item->execution))};
}

static frame *choose_frame(sweep *state, const tfpb_step_item *item) {
    frame *candidates[MOST_CANDIDATES];
    size_t count = list_candidates(state, item, candidates);
    frame *best = &state->graph;
    /* A session names its feeds and fetches so. */
    if (count == 0 || tfpb_span_starts(item->execution.name, "_arg_") ||
        tfpb_span_starts(item->execution.name, "_retval_")) {
        return best;
    }
    bool is_of_a_body = tfpb_span_ends(item->execution.op, "Retval") ||
                        tfpb_span_is(item->execution.name, "_SOURCE");
    fit best_fit = is_of_a_body ? (fit){.need = -1} : fit_of(state, best, item);
    while (count-- > 0) {
        fit own = fit_of(state, candidates[count], item);
        if (own.need != best_fit.need ? own.need > best_fit.need : own.pause <= best_fit.pause) {
            best = candidates[count];
            best_fit = own;
        }
    }
    return best;
}

/* Past the limit on names, a body is listed under the innermost caller that fits. */
static bool begin_body(sweep *state, const tfpb_step_item *call) {
    frame *body = call->body;
    tfpb_span outer = call->frame->path;
    tfpb_span name = call->execution.name;
    body->path = outer;
    if (outer.size + name.size < TFPB_MAX_SHARED_NAME) {
        body->path =
            outer.size == 0
                ? name
                : tfpb_span_of(tfpb_arena_printf(state->run->scratch, "%.*s/%.*s", (int)outer.size,
                                                 outer.data, (int)name.size, name.data));
    }
    body->next_start = tfpb_end_nanos(&call->execution);
    body->entry = tfpb_run_add_task(state->run, (tfpb_span){0}, (tfpb_span){0}, (tfpb_span){0});
    call->task->figures.amounts[TFPB_NANOS] = 0;
    open_frame(state, body);
    return body->entry && tfpb_run_add_wait(state->run, call->task, body->entry);
}

/* The task that waits for an item's inputs. */
static tfpb_task *first_task(const tfpb_step_item *item) {
    return has_traced_body(item) ? item->body->entry : item->task;
}

static void satisfy_demand(sweep *state, const tfpb_step_item *item) {
    demand *wanted = demand_for(state, item->frame, item);
    /* Each consumer's place in the list becomes its wait. */
    while (wanted && wanted->consumers) {
        tfpb_wait *wait = wanted->consumers;
        tfpb_task *consumer = wait->task;
        wanted->consumers = wait->next;
        *wait = (tfpb_wait){item->task, consumer->waits};
        consumer->waits = wait;
    }
}

static bool reach_end(sweep *state, tfpb_step_item *item) {
    frame *place = item->frame = choose_frame(state, item);
    item->task->node.parts[TFPB_CALLER] = place->path;
    satisfy_demand(state, item);
    if (!has_traced_body(item)) {
        state->busy_nodes++;
    } else if (!begin_body(state, item)) {
        return false;
    }
    return !place->call || (tfpb_run_add_wait(state->run, place->call->task, item->task) &&
                            tfpb_run_add_wait(state->run, first_task(item), place->entry));
}

static bool add_demand(sweep *state, const tfpb_step_item *item, tfpb_span name, bool is_copy) {
    tfpb_key key = demand_key(item->frame, name, is_copy);
    demand *wanted = tfpb_table_mut(&state->demands, &key);
    tfpb_wait *consumer = tfpb_arena_alloc(state->run->scratch, sizeof *consumer);
    if (!wanted || !consumer) {
        return false;
    }
    *consumer = (tfpb_wait){first_task(item), wanted->consumers};
    *wanted = (demand){consumer, item->execution.start_nanos};
    return true;
}

/* An input is "node", "node:1" or "^node". The nodes that send and receive are not traced. */
static bool add_input(sweep *state, const tfpb_step_item *item, tfpb_span input) {
    tfpb_span name = tfpb_span_from(input, tfpb_span_starts(input, "^"));
    name = tfpb_span_head(name, tfpb_span_find(name, ':'));
    tfpb_span sender = tfpb_sender_of(name);
    return add_demand(state, item, name, false) &&
           (sender.size == 0 ||
            (add_demand(state, item, sender, false) && add_demand(state, item, sender, true)));
}

static bool reach_start(sweep *state, const tfpb_step_item *item) {
    state->busy_nodes -= !has_traced_body(item);
    item->frame->next_start = item->execution.start_nanos;
    tfpb_span carried = carried_by(item);
    bool ok = carried.size == 0 || add_demand(state, item, carried, false);
    tfpb_span inputs = item->execution.inputs;
    for (tfpb_span input; ok && tfpb_next_input(&inputs, &input);) {
        ok = add_input(state, item, input);
    }
    return ok;
}

static bool follow(sweep *state) {
    bool ok = true;
    for (const moment *now = state->moments; ok && now < state->moments + state->count; now++) {
        const frame *innermost = running_at(&state->running, now->nanos);
        if (innermost && state->busy_nodes == 0) {
            innermost->call->task->figures.amounts[TFPB_NANOS] += now[-1].nanos - now->nanos;
        }
        ok = (now->kind < CALL_END || reach_end(state, now->item)) &&
             (now->kind == CALL_END || now->kind == NODE_END || reach_start(state, now->item));
    }
    return ok;
}

bool tfpb_step_follow_calls(tfpb_step *step) {
    tfpb_run *run = step->run;
    tfpb_step_item *end = step->items + step->count;
    bool has_calls = false;
    for (tfpb_step_item *item = step->items; item < end; item++) {
        run->has_waits = run->has_waits || (item->execution.inputs.data && run->steps.count > 0);
        if (is_call(item)) {
            has_calls = true;
            item->body = tfpb_arena_alloc(run->scratch, sizeof(frame));
            if (!item->body) {
                return false;
            }
            *item->body = (frame){.call = item};
        }
    }
    if (!has_calls && !run->wants_path) {
        return true;
    }
    sweep state = {
        .run = run,
        .moments = tfpb_arena_alloc_array(run->scratch, step->count, 2 * sizeof(moment)),
        .graph = {.next_start = UINT64_MAX},
        .demands = TFPB_TABLE(run->scratch, demand),
    };
    if (!state.moments) {
        return false;
    }
    for (tfpb_step_item *item = step->items; item < end; item++) {
        if (item->task) {
            add_moments(&state, item);
        }
    }
    qsort(state.moments, state.count, sizeof(moment), compare_moments);
    find_traced_bodies(&state);
    return follow(&state);
}
