/* Two counters for each allocator. One follows the nodes' outputs, each from its producer's start
 * to its last consumer's end, as TensorFlow's timeline.py does. The other follows the allocator's
 * own records, which count a shared buffer once and include scratch space. */
#include "tensorflow/profile/table.h"
#include "tensorflow/profile/trace/parts.h"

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
    tfpb_table releases; /* node's number and slot -> the change that releases its latest tensor */
} change_log;

static uint64_t end_micros(const tfpb_execution *execution) {
    return tfpb_end_nanos(execution) / 1000;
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

static tfpb_key tensor_key(const size_t *node, uint32_t slot) {
    return (tfpb_key){.number = (uint64_t)*node << 32 | slot};
}

static void produce(change_log *counters, const tfpb_execution *execution, const size_t *node,
                    const Tensorflow__NodeOutput *output) {
    const Tensorflow__AllocationDescription *buffer = tfpb_buffer_of(output);
    const char *allocator = tensorflow__allocation_description__get_allocator_name(buffer);
    tfpb_key key = tensor_key(node, (uint32_t)output->slot);
    change **release = tfpb_table_mut(&counters->releases, &key);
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
    size_t colon = tfpb_span_find_last(input, ':');
    const size_t *node = tfpb_table_find(&counters->nodes, TFPB_KEY(tfpb_span_head(input, colon)));
    if (!node) {
        return NULL;
    }
    uint32_t slot = 0;
    for (size_t i = colon + 1; i < input.size; i++) {
        slot = 10 * slot + (uint32_t)(input.data[i] - '0');
    }
    tfpb_key key = tensor_key(node, slot);
    return tfpb_table_find(&counters->releases, &key);
}

static void consume(change_log *counters, const tfpb_execution *execution, tfpb_span input) {
    change **release = find_release(counters, input);
    tfpb_span sender = tfpb_sender_of(input);
    if (!release && sender.size > 0) {
        release = find_release(counters, sender);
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
    size_t *node = tfpb_table_mut(&counters->nodes, TFPB_KEY(execution->name));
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
    tfpb_trace_begin_event(trace, "C", process);
    tfpb_trace_number(trace, ",\"cat\":\"Memory\",\"ts\":", last->micros - trace->origin_micros);
    tfpb_trace_string(trace, ",\"name\":", tfpb_span_of(last->allocator));
    tfpb_trace_number(trace, ",\"args\":{\"bytes\":", tfpb_amount(level));
    tfpb_trace_put(trace, "}}");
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
        .nodes = TFPB_TABLE(trace->scratch, size_t),
        .releases = TFPB_TABLE(trace->scratch, change *),
    };
    if (!tfpb_trace_require(trace, counters.changes)) {
        return;
    }
    for (size_t i = 0; i < count && tfpb_trace_ok(trace); i++) {
        add_changes(&counters, &executions[i]);
    }
    qsort(counters.changes, counters.count, sizeof(change), compare_changes);
    write_samples(trace, counters.changes, counters.count);
}
