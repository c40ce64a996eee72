/* What a step's nodes allocated, and what was alive when each allocator's records were highest. */
#include "tensorflow/profile/read/step.h"

#include <stdlib.h>
#include <tfpb/shape.h>

typedef struct allocator_state {
    uint64_t level;
    uint64_t highest;
    const struct record *top; /* the record that reached it */
} allocator_state;

/* An allocation or, with negative bytes, a release. */
typedef struct record {
    int64_t micros;
    int64_t bytes;
    size_t position; /* the trace lists executions as they end, and their records in order */
    const tfpb_step_item *item;
    const char *allocator_name;
    allocator_state *allocator;
} record;

/* Records have no addresses, so a node's blocks of one size are told apart only by their number. */
typedef struct live_blocks {
    const record *example;
    uint64_t count;
} live_blocks;

typedef struct ledger {
    tfpb_step *step;
    record *records;
    size_t count;
    tfpb_table allocators; /* name -> allocator_state */
    tfpb_table live;       /* bytes, item, allocator -> live_blocks */
} ledger;

/* Returns the number of its records. */
static size_t set_figures(const tfpb_step_item *item) {
    const Tensorflow__NodeExecStats *stats = item->execution.stats;
    const Tensorflow__MemoryStats *memory = tensorflow__node_exec_stats__get_memory_stats(stats);
    uint64_t *amounts = item->task->figures.amounts;
    size_t records = 0;
    amounts[TFPB_TEMPORARY_BYTES] = tfpb_amount(memory->temp_memory_size);
    amounts[TFPB_PERSISTENT_BYTES] = tfpb_amount(memory->persistent_memory_size);
    for (size_t i = 0; i < stats->n_memory; i++) {
        const Tensorflow__AllocatorMemoryUsed *used =
            tensorflow__node_exec_stats__get_memory(stats, i);
        tfpb_add_amount(&amounts[TFPB_ALLOCATED_BYTES], used->total_bytes);
        records += used->n_allocation_records;
    }
    for (size_t i = 0; i < stats->n_output; i++) {
        tfpb_add_amount(
            &amounts[TFPB_OUTPUT_BYTES],
            tfpb_buffer_of(tensorflow__node_exec_stats__get_output(stats, i))->requested_bytes);
    }
    return records;
}

static tfpb_allocator_peak *peak_of(const ledger *book, const char *allocator) {
    return tfpb_table_mut(&book->step->run->peaks, TFPB_KEY(tfpb_span_of(allocator)));
}

static bool add_records(ledger *book, const tfpb_step_item *item,
                        const Tensorflow__AllocatorMemoryUsed *used) {
    const char *name = used->allocator_name;
    tfpb_allocator_peak *peak = peak_of(book, name);
    allocator_state *allocator = tfpb_table_mut(&book->allocators, TFPB_KEY(tfpb_span_of(name)));
    if (!peak || !allocator) {
        return false;
    }
    peak->bytes = tfpb_larger(peak->bytes, tfpb_amount(used->allocator_bytes_in_use));
    for (size_t i = 0; i < used->n_allocation_records; i++, book->count++) {
        const Tensorflow__AllocationRecord *each =
            tensorflow__allocator_memory_used__get_allocation_records(used, i);
        book->records[book->count] =
            (record){each->alloc_micros, each->alloc_bytes, book->count, item, name, allocator};
    }
    return true;
}

static int compare_records(const void *left, const void *right) {
    const record *a = left;
    const record *b = right;
    int order = (a->micros > b->micros) - (a->micros < b->micros);
    return order ? order : tfpb_compare_amounts(a->position, b->position);
}

static uint64_t size_of(const record *each) {
    return each->bytes < 0 ? 0 - (uint64_t)each->bytes : (uint64_t)each->bytes;
}

static void find_tops(const ledger *book) {
    for (const record *each = book->records; each < book->records + book->count; each++) {
        allocator_state *allocator = each->allocator;
        allocator->level = each->bytes < 0
                               ? tfpb_saturating_subtract(allocator->level, size_of(each))
                               : tfpb_saturating_add(allocator->level, size_of(each));
        if (allocator->level > allocator->highest) {
            allocator->highest = allocator->level;
            allocator->top = each;
        }
    }
}

/* An item is known by the bytes of its task's address. */
static tfpb_key live_key(const tfpb_step_item *item, const char *allocator, uint64_t bytes) {
    return *TFPB_NUMBERED_KEY(bytes, {(const char *)&item->task, sizeof(tfpb_task *)},
                              tfpb_span_of(allocator));
}

static bool count_live_blocks(ledger *book) {
    for (const record *each = book->records; each < book->records + book->count; each++) {
        if (each->bytes == 0 || !each->allocator->top || each > each->allocator->top) {
            continue;
        }
        tfpb_key key = live_key(each->item, each->allocator_name, size_of(each));
        live_blocks *live = tfpb_table_mut(&book->live, &key);
        if (!live) {
            return false;
        }
        live->example = each;
        live->count = each->bytes > 0 ? live->count + 1 : tfpb_saturating_subtract(live->count, 1);
    }
    return true;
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
    tfpb_allocator_peak *peak = peak_of(book, live->example->allocator_name);
    return peak && tfpb_run_add_block(run, peak, block);
}

/* A live block is the output of its node that has its size. */
static bool take_output(const ledger *book, const tfpb_step_item *item,
                        const Tensorflow__NodeOutput *output) {
    const Tensorflow__AllocationDescription *buffer = tfpb_buffer_of(output);
    const int64_t sizes[] = {buffer->allocated_bytes, buffer->requested_bytes};
    for (size_t i = 0; i < 2; i++) {
        tfpb_key key = live_key(item, buffer->allocator_name, tfpb_amount(sizes[i]));
        live_blocks *live = tfpb_table_find(&book->live, &key);
        if (live && live->count > 0) {
            return take_block(book, live, output->tensor_description);
        }
    }
    return true;
}

static bool list_live_blocks(const ledger *book) {
    const tfpb_step *step = book->step;
    bool ok = true;
    for (const tfpb_step_item *item = step->items; item < step->items + step->count; item++) {
        const Tensorflow__NodeExecStats *stats = item->execution.stats;
        for (size_t i = 0; ok && stats->n_memory > 0 && i < stats->n_output; i++) {
            ok = take_output(book, item, tensorflow__node_exec_stats__get_output(stats, i));
        }
    }
    for (const tfpb_entry *entry = book->live.first; entry; entry = entry->next) {
        for (live_blocks *live = tfpb_value_of(entry); ok && live->count > 0;) {
            ok = take_block(book, live, NULL);
        }
    }
    return ok;
}

static bool find_peaks(tfpb_step *step, size_t record_count) {
    tfpb_arena *scratch = step->run->scratch;
    ledger book = {
        .step = step,
        .records = tfpb_arena_alloc_array(scratch, record_count, sizeof(record)),
        .allocators = TFPB_TABLE(scratch, allocator_state),
        .live = TFPB_TABLE(scratch, live_blocks),
    };
    bool ok = book.records != NULL;
    for (const tfpb_step_item *item = step->items; item < step->items + step->count; item++) {
        const Tensorflow__NodeExecStats *stats = item->execution.stats;
        for (size_t i = 0; ok && item->task && i < stats->n_memory; i++) {
            ok = add_records(&book, item, tensorflow__node_exec_stats__get_memory(stats, i));
        }
    }
    if (!ok) {
        return false;
    }
    qsort(book.records, book.count, sizeof(record), compare_records);
    find_tops(&book);
    return count_live_blocks(&book) && list_live_blocks(&book);
}

bool tfpb_step_measure_memory(tfpb_step *step) {
    size_t record_count = 0;
    for (const tfpb_step_item *item = step->items; item < step->items + step->count; item++) {
        record_count += item->task ? set_figures(item) : 0;
    }
    return step->run->wants_path || find_peaks(step, record_count);
}
