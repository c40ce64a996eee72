/* Two counters for each allocator. One follows the nodes' outputs, each from its producer's start
 * to its last consumer's end, as TensorFlow's timeline.py does. The other follows the allocator's
 * own records, which count a shared buffer once and include scratch space. */
#include "tensorflow/profile/trace_writer.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct change {
    const char *allocator;
    uint64_t micros;
    int64_t bytes;
    bool is_recorded;
} change;

typedef struct change_log {
    tfpb_trace *trace;
    change *changes;
    size_t count;
    tfpb_table nodes;    /* name -> its number from 1, so that no output repeats a long name */
    tfpb_table releases; /* node's number, slot -> the change that releases its latest tensor */
} change_log;

static uint64_t end_micros(const tfpb_execution *execution) {
    return tfpb_saturating_add(execution->start_nanos, execution->nanos) / 1000;
}

static size_t most_changes(const tfpb_execution *executions, size_t count) {
    size_t most = 0;
    for (size_t i = 0; i < count; i++) {
        const Tensorflow__NodeExecStats *stats = executions[i].stats;
        most += 2 * stats->n_output;
        for (size_t j = 0; j < stats->n_memory; j++) {
            most += tensorflow__node_exec_stats__get_memory(stats, j)->n_allocation_records;
        }
    }
    return most;
}

static void add_records(change_log *counters, const Tensorflow__AllocatorMemoryUsed *memory) {
    for (size_t i = 0; i < memory->n_allocation_records; i++) {
        const Tensorflow__AllocationRecord *record =
            tensorflow__allocator_memory_used__get_allocation_records(memory, i);
        uint64_t micros = tfpb_amount(record->alloc_micros);
        uint64_t origin = counters->trace->origin_micros;
        counters->changes[counters->count++] = (change){
            .allocator = tensorflow__allocator_memory_used__get_allocator_name(memory),
            .micros = micros > origin ? micros : origin,
            .bytes = record->alloc_bytes,
            .is_recorded = true,
        };
    }
}

static tfpb_table_key tensor_key(const size_t *node, tfpb_span slot) {
    return (tfpb_table_key){{{(const char *)node, sizeof *node}, slot}};
}

static void produce(change_log *counters, const tfpb_execution *execution, const size_t *node,
                    const Tensorflow__NodeOutput *output) {
    const Tensorflow__AllocationDescription *buffer = tfpb_buffer_of(output);
    const char *allocator = tensorflow__allocation_description__get_allocator_name(buffer);
    char slot[16];
    snprintf(slot, sizeof slot, "%" PRId32, output->slot);
    change **release = tfpb_table_mut(&counters->releases, tensor_key(node, tfpb_span_of(slot)));
    if (!tfpb_trace_require(counters->trace, release)) {
        return;
    }
    *release = NULL;
    if (buffer->requested_bytes > 0) {
        change *pair = &counters->changes[counters->count];
        pair[0] =
            (change){allocator, execution->start_nanos / 1000, buffer->requested_bytes, false};
        pair[1] = (change){allocator, end_micros(execution), -buffer->requested_bytes, false};
        *release = &pair[1];
        counters->count += 2;
    }
}

/* An input is "node" or "node:slot". */
static change **find_release(change_log *counters, tfpb_span input) {
    const char *colon = memrchr(input.data, ':', input.size);
    tfpb_span name = colon ? tfpb_span_between(input.data, colon) : input;
    tfpb_span slot =
        colon ? tfpb_span_between(colon + 1, input.data + input.size) : tfpb_span_of("0");
    const size_t *node = tfpb_table_find(&counters->nodes, (tfpb_table_key){{name}});
    return node ? tfpb_table_find(&counters->releases, tensor_key(node, slot)) : NULL;
}

static void consume(change_log *counters, const tfpb_execution *execution, tfpb_span input) {
    change **release = find_release(counters, input);
    /* "node/_3" receives what "node" made in another partition. */
    const char *slash = memrchr(input.data, '/', input.size);
    if (!release && slash && slash[1] == '_') {
        release = find_release(counters, tfpb_span_between(input.data, slash));
    }
    uint64_t end = end_micros(execution);
    if (release && *release && end > (*release)->micros) {
        (*release)->micros = end - 1;
    }
}

static void add_changes(change_log *counters, const tfpb_execution *execution) {
    const Tensorflow__NodeExecStats *stats = execution->stats;
    tfpb_span inputs = execution->inputs;
    tfpb_span input;
    while (tfpb_next_input(&inputs, &input)) {
        consume(counters, execution, input);
    }
    size_t *node = tfpb_table_mut(&counters->nodes, (tfpb_table_key){{execution->name}});
    if (!tfpb_trace_require(counters->trace, node)) {
        return;
    }
    *node = *node ? *node : counters->nodes.count;
    for (size_t i = 0; i < stats->n_output; i++) {
        produce(counters, execution, node, tensorflow__node_exec_stats__get_output(stats, i));
    }
    for (size_t i = 0; i < stats->n_memory; i++) {
        add_records(counters, tensorflow__node_exec_stats__get_memory(stats, i));
    }
}

static int compare_counters(const change *left, const change *right) {
    int order = left->is_recorded - right->is_recorded;
    return order ? order : strcmp(left->allocator, right->allocator);
}

static int compare_changes(const void *left, const void *right) {
    const change *a = left;
    const change *b = right;
    int order = compare_counters(a, b);
    return order ? order : tfpb_compare_amounts(a->micros, b->micros);
}

static int64_t add_bytes(int64_t level, int64_t bytes) {
    int64_t sum;
    if (__builtin_add_overflow(level, bytes, &sum)) {
        return bytes > 0 ? INT64_MAX : INT64_MIN;
    }
    return sum;
}

static void write_sample(tfpb_trace *trace, size_t process, const change *last, int64_t level) {
    tfpb_trace_begin_event(trace, 'C', process);
    tfpb_trace_print(trace, ",\"cat\":\"Memory\",\"ts\":%" PRIu64,
                     last->micros - trace->origin_micros);
    tfpb_trace_string(trace, ",\"name\":", tfpb_span_of(last->allocator));
    tfpb_trace_print(trace, ",\"args\":{\"bytes\":%" PRIu64 "}}", tfpb_amount(level));
}

/* One sample for each microsecond in which a counter changes. */
static void write_samples(tfpb_trace *trace, const change *changes, size_t count) {
    size_t processes[2] = {0};
    int64_t level = 0;
    int64_t shown = 0;
    for (const change *next = changes; next < changes + count; next++) {
        bool is_last = next + 1 == changes + count || compare_counters(next, next + 1) != 0;
        size_t *process = &processes[next->is_recorded];
        if (*process == 0) {
            *process = tfpb_trace_add_process(trace, next->is_recorded ? "Allocation records"
                                                                       : "Allocators");
        }
        level = add_bytes(level, next->bytes);
        if (level != shown && (is_last || next[1].micros != next->micros)) {
            write_sample(trace, *process, next, level);
            shown = level;
        }
        if (is_last) {
            level = shown = 0;
        }
    }
}

void tfpb_trace_write_counters(tfpb_trace *trace, const tfpb_execution *executions, size_t count) {
    change_log counters = {
        .trace = trace,
        .changes =
            tfpb_arena_alloc_array(trace->scratch, most_changes(executions, count), sizeof(change)),
        .nodes = {.arena = trace->scratch, .value_size = sizeof(size_t)},
        .releases = {.arena = trace->scratch, .value_size = sizeof(change *)},
    };
    if (!tfpb_trace_require(trace, counters.changes)) {
        return;
    }
    for (size_t i = 0; i < count && trace->failure.code == TFPB_OK; i++) {
        add_changes(&counters, &executions[i]);
    }
    qsort(counters.changes, counters.count, sizeof(change), compare_changes);
    write_samples(trace, counters.changes, counters.count);
}
