/* What a step's nodes allocated, and what was alive when each allocator's records were highest. */
#include "containers/prefetch.h"
#include "tensorflow/profile/read/step.h"

#include <stdlib.h>
#include <tfpb/shape.h>

typedef struct allocator_state {
    tfpb_span name;
    tfpb_allocator_peak *peak;
    uint64_t level;
    uint64_t highest;
    const struct record *top; /* the record that reached it */
} allocator_state;

/* An allocation or, with negative bytes, a release. */
typedef struct record {
    int64_t micros;
    int64_t bytes;
    const tfpb_step_item *item;
    allocator_state *allocator;
} record;

/* Records have no addresses, so a node's blocks of one size are told apart only by their number. */
typedef struct live_blocks {
    const record *example;
    uint64_t count;
} live_blocks;

typedef struct ledger {
    tfpb_step *step;
    record *records; /* as the trace lists them: by execution, and each one's in order */
    size_t count;
    tfpb_table allocators; /* name -> allocator_state */
    allocator_state *last_used;
    tfpb_table live; /* bytes, item, allocator -> live_blocks */
} ledger;

void tfpb_step_count_bytes(tfpb_step *step, const tfpb_step_item *item) {
    const Tensorflow__NodeExecStats *stats = item->execution.stats;
    const Tensorflow__MemoryStats *memory = tensorflow__node_exec_stats__get_memory_stats(stats);
    uint64_t *amounts = item->task->figures.amounts;

    amounts[TFPB_TEMPORARY_BYTES] = tfpb_amount(memory->temp_memory_size);
    amounts[TFPB_PERSISTENT_BYTES] = tfpb_amount(memory->persistent_memory_size);
    for (size_t i = 0; i < stats->n_memory; i++) {
        const Tensorflow__AllocatorMemoryUsed *used =
            tensorflow__node_exec_stats__get_memory(stats, i);
        tfpb_add_amount(&amounts[TFPB_ALLOCATED_BYTES], used->total_bytes);
        step->record_count += used->n_allocation_records;
    }
    for (size_t i = 0; i < stats->n_output; i++) {
        tfpb_add_amount(
            &amounts[TFPB_OUTPUT_BYTES],
            tfpb_buffer_of(tensorflow__node_exec_stats__get_output(stats, i))->requested_bytes);
    }
}

static allocator_state *allocator_named(ledger *book, tfpb_span name) {
    if (book->last_used && tfpb_span_equals(book->last_used->name, name)) {
        return book->last_used;
    }
    tfpb_allocator_peak *peak = tfpb_table_mut(&book->step->run->peaks, TFPB_KEY(name));
    book->last_used = peak ? tfpb_table_mut(&book->allocators, TFPB_KEY(name)) : NULL;
    if (book->last_used) {
        book->last_used->name = name;
        book->last_used->peak = peak;
    }
    return book->last_used;
}

static bool add_records(ledger *book, const tfpb_step_item *item,
                        const Tensorflow__AllocatorMemoryUsed *used) {
    allocator_state *allocator = allocator_named(book, tfpb_span_of(used->allocator_name));
    if (!allocator) {
        return false;
    }
    tfpb_allocator_peak *peak = allocator->peak;
    peak->bytes = tfpb_larger(peak->bytes, tfpb_amount(used->allocator_bytes_in_use));
    for (size_t i = 0; i < used->n_allocation_records; i++) {
        const Tensorflow__AllocationRecord *each =
            tensorflow__allocator_memory_used__get_allocation_records(used, i);
        book->records[book->count++] =
            (record){each->alloc_micros, each->alloc_bytes, item, allocator};
    }
    return true;
}

static int compare_records(const void *left, const void *right) {
    const record *a = *(const record *const *)left;
    const record *b = *(const record *const *)right;
    int order = (a->micros > b->micros) - (a->micros < b->micros);
    return order ? order : (a > b) - (a < b);
}

static uint64_t size_of(const record *each) {
    return each->bytes < 0 ? 0 - (uint64_t)each->bytes : (uint64_t)each->bytes;
}

static bool find_tops(const ledger *book) {
    const record **by_time =
        tfpb_arena_alloc_array(book->step->run->scratch, book->count, sizeof(const record *));
    if (!by_time) {
        return false;
    }
    for (size_t i = 0; i < book->count; i++) {
        by_time[i] = &book->records[i];
    }
    qsort(by_time, book->count, sizeof(const record *), compare_records);
    for (size_t i = 0; i < book->count; i++) {
        const record *each = by_time[i];
        allocator_state *allocator = each->allocator;
        allocator->level = each->bytes < 0
                               ? tfpb_saturating_subtract(allocator->level, size_of(each))
                               : tfpb_saturating_add(allocator->level, size_of(each));
        if (allocator->level > allocator->highest) {
            allocator->highest = allocator->level;
            allocator->top = each;
        }
    }
    return true;
}

static bool counts_at_top(const record *each) {
    return each->bytes != 0 && each->allocator->top &&
           compare_records(&each, &each->allocator->top) <= 0;
}

/* An item is known by the bytes of its task's address. */
static tfpb_key live_key(const tfpb_step_item *item, tfpb_span allocator, uint64_t bytes) {
    return *TFPB_NUMBERED_KEY(bytes, {(const char *)&item->task, sizeof(tfpb_task *)}, allocator);
}

/* `tensor` is NULL for scratch space. */
static bool take_block(const ledger *book, live_blocks *live,
                       const Tensorflow__TensorDescription *tensor) {
    tfpb_run *run = book->step->run;
    const tfpb_span *node = live->example->item->task->node.parts;
    tfpb_block block = {
        .caller = node[TFPB_CALLER], .name = node[TFPB_NAME], .bytes = size_of(live->example)};
    /* A node may hold many blocks, each of which repeats its name. */
    block.name = tfpb_span_head(block.name, TFPB_MAX_SHARED_NAME);
    tfpb_shape shape;
    if (tensor && tfpb_shape_from_proto(run->scratch, tensor->shape, &shape, NULL)) {
        block.shape = tfpb_span_of(tfpb_shape_text(run->scratch, shape));
        block.dtype = tensor->dtype;
    }
    live->count--;
    return tfpb_run_add_block(run, live->example->allocator->peak, block);
}

/* A live block is the output of its node that has its size. */
static bool take_output(const ledger *book, const tfpb_step_item *item,
                        const Tensorflow__NodeOutput *output) {
    const Tensorflow__AllocationDescription *buffer = tfpb_buffer_of(output);
    const int64_t sizes[] = {buffer->allocated_bytes, buffer->requested_bytes};
    for (size_t i = 0; i < 2; i++) {
        tfpb_key key = live_key(item, tfpb_span_of(buffer->allocator_name), tfpb_amount(sizes[i]));
        live_blocks *live = tfpb_table_find(&book->live, &key);
        if (live && live->count > 0) {
            return take_block(book, live, output->tensor_description);
        }
    }
    return true;
}

/* For the records of one execution. */
static bool take_outputs(ledger *book, const record *first, const record *end) {
    for (const record *each = first; each < end; each++) {
        if (counts_at_top(each)) {
            tfpb_key key = live_key(each->item, each->allocator->name, size_of(each));
            live_blocks *live = tfpb_table_mut(&book->live, &key);
            if (!live) {
                return false;
            }
            live->example = each;
            live->count =
                each->bytes > 0 ? live->count + 1 : tfpb_saturating_subtract(live->count, 1);
        }
    }
    const Tensorflow__NodeExecStats *stats = first->item->execution.stats;
    bool ok = true;
    for (size_t i = 0; ok && i < stats->n_output; i++) {
        ok = take_output(book, first->item, tensorflow__node_exec_stats__get_output(stats, i));
    }
    return ok;
}

/* Most executions have released all that they allocated by the top, or have yet to run. */
static bool list_live_blocks(ledger *book) {
    const record *end = book->records + book->count;
    bool ok = true;
    for (const record *next = book->records; ok && next < end;) {
        const record *first = next;
        uint64_t held = 0;
        for (; next < end && next->item == first->item; next++) {
            held += counts_at_top(next) ? (uint64_t)next->bytes : 0;
        }
        ok = held == 0 || take_outputs(book, first, next);
    }
    for (const tfpb_entry *entry = book->live.first; entry; entry = entry->next) {
        for (live_blocks *live = tfpb_value_of(entry); ok && live->count > 0;) {
            ok = take_block(book, live, NULL);
        }
    }
    return ok;
}

bool tfpb_step_find_peaks(tfpb_step *step) {
    tfpb_arena *scratch = step->run->scratch;
    ledger book = {
        .step = step,
        .records = tfpb_arena_alloc_array(scratch, step->record_count, sizeof(record)),
        .allocators = TFPB_TABLE(scratch, allocator_state),
        .live = TFPB_TABLE(scratch, live_blocks),
    };
    bool ok = book.records != NULL;
    for (const tfpb_step_item *item = step->items; item < step->items + step->count; item++) {
        const Tensorflow__NodeExecStats *stats = item->execution.stats;
        if (step->items + step->count - item > LOOK_AHEAD) {
            prefetch_node(item[LOOK_AHEAD].execution.stats);
        }
        for (size_t i = 0; ok && item->task && i < stats->n_memory; i++) {
            ok = add_records(&book, item, tensorflow__node_exec_stats__get_memory(stats, i));
        }
    }
    return ok && find_tops(&book) && list_live_blocks(&book);
}
