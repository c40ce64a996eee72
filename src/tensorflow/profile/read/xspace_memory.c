/* Each memory event has its allocator's level, and an address. */
#include "tensorflow/profile/read/xspace_memory.h"

typedef struct change {
    struct change *next;
    uint64_t nanos;
    uint64_t address;
    tfpb_xstats *allocation; /* NULL for a release */
} change;

typedef struct allocator_log {
    change *changes; /* the last read comes first */
    uint64_t highest;
    uint64_t highest_at;
} allocator_log;

typedef struct node_bytes {
    uint64_t allocated;
    uint64_t output;
    uint64_t temporary;
} node_bytes;

tfpb_xmemory tfpb_xmemory_of(tfpb_run *run) {
    return (tfpb_xmemory){run, TFPB_TABLE(run->scratch, allocator_log),
                          TFPB_TABLE(run->scratch, node_bytes)};
}

/* Many events may refer to one text, so a long one is cut. */
static tfpb_span text_of(const tfpb_stat_reader *reader, const tfpb_known_stats *stats,
                         tfpb_stat_role role) {
    return tfpb_span_head(tfpb_stat_text(reader, stats, role), TFPB_MAX_SHARED_NAME);
}

static tfpb_span gpu_after(tfpb_span name, const char *prefix) {
    return tfpb_span_starts(name, prefix) ? tfpb_span_digits(tfpb_span_from(name, strlen(prefix)))
                                          : (tfpb_span){0};
}

static bool charge_node(tfpb_xmemory *memory, const tfpb_stat_reader *reader, tfpb_span allocator,
                        const tfpb_known_stats *stats) {
    tfpb_span name = text_of(reader, stats, TFPB_STAT_TF_OP);
    node_bytes *node = tfpb_table_mut(&memory->nodes, TFPB_KEY(name, gpu_after(allocator, "GPU_")));
    if (!node) {
        return false;
    }
    uint64_t bytes = tfpb_stat_amount(stats, TFPB_STAT_REQUESTED_BYTES);
    tfpb_span region = text_of(reader, stats, TFPB_STAT_REGION);
    node->allocated = tfpb_saturating_add(node->allocated, bytes);
    node->output = tfpb_saturating_add(node->output, tfpb_span_is(region, "output") ? bytes : 0);
    node->temporary =
        tfpb_saturating_add(node->temporary, tfpb_span_is(region, "temp") ? bytes : 0);
    return true;
}

bool tfpb_xmemory_add(tfpb_xmemory *memory, const tfpb_stat_reader *reader,
                      const tfpb_line_event *event, bool is_allocation) {
    tfpb_known_stats stats;
    tfpb_read_stats(reader, &event->stats, &stats);
    tfpb_span allocator = text_of(reader, &stats, TFPB_STAT_ALLOCATOR);
    allocator_log *log = tfpb_table_mut(&memory->logs, TFPB_KEY(allocator));
    change *added = tfpb_arena_alloc(memory->run->scratch,
                                     sizeof *added + (is_allocation ? sizeof(tfpb_xstats) : 0));
    if (!log || !added) {
        return false;
    }
    *added = (change){log->changes, event->time.start, tfpb_stat_amount(&stats, TFPB_STAT_ADDRESS),
                      is_allocation ? memcpy(added + 1, &event->stats, sizeof event->stats) : NULL};
    log->changes = added;
    uint64_t level = tfpb_stat_amount(&stats, TFPB_STAT_BYTES_IN_USE);
    /* Of equal peaks, the last has the most of its blocks in the trace. */
    if (level > log->highest || (level == log->highest && added->nanos > log->highest_at)) {
        log->highest = level;
        log->highest_at = added->nanos;
    }
    return !is_allocation || charge_node(memory, reader, allocator, &stats);
}

/* "[2,3]" as tfpb_shape_text has it. */
static tfpb_span spaced_shape(tfpb_arena *arena, tfpb_span shape) {
    char *text = tfpb_span_starts(shape, "[") ? tfpb_arena_alloc(arena, 2 * shape.size) : NULL;
    size_t size = 0;
    for (size_t i = 0; text && i < shape.size; i++) {
        text[size++] = shape.data[i];
        if (shape.data[i] == ',') {
            text[size++] = ' ';
        }
    }
    return (tfpb_span){text, size};
}

static bool add_block(tfpb_run *run, const tfpb_stat_reader *reader, tfpb_allocator_peak *peak,
                      const tfpb_xstats *allocation) {
    tfpb_known_stats stats;
    tfpb_read_stats(reader, allocation, &stats);
    tfpb_block block = {
        .name = text_of(reader, &stats, TFPB_STAT_TF_OP),
        .shape = spaced_shape(run->scratch, text_of(reader, &stats, TFPB_STAT_SHAPE)),
        .dtype = (tfpb_dtype)tfpb_smaller(tfpb_stat_amount(&stats, TFPB_STAT_DTYPE), INT32_MAX),
        .bytes = tfpb_stat_amount(&stats, TFPB_STAT_BLOCK_BYTES),
    };
    block.name.size = tfpb_span_is(block.name, "(null)") ? 0 : block.name.size;
    return tfpb_run_add_block(run, peak, block);
}

/* A block is alive if the last change at its address, up to the peak, allocated it. */
static bool add_peak(tfpb_run *run, const tfpb_stat_reader *reader, tfpb_span allocator,
                     const allocator_log *log) {
    tfpb_allocator_peak *peak = tfpb_table_mut(&run->peaks, TFPB_KEY(allocator));
    if (!peak || log->highest <= peak->bytes) {
        return peak != NULL;
    }
    *peak = (tfpb_allocator_peak){.bytes = log->highest};
    tfpb_table last_changes = TFPB_TABLE(run->scratch, const change *);
    for (const change *each = log->changes; each; each = each->next) {
        if (each->nanos > log->highest_at) {
            continue;
        }
        const change **last = tfpb_table_mut(&last_changes, &(tfpb_key){.number = each->address});
        if (!last) {
            return false;
        }
        *last = *last && (*last)->nanos >= each->nanos ? *last : each;
    }
    bool ok = true;
    for (const tfpb_entry *entry = last_changes.first; ok && entry; entry = entry->next) {
        const change *last = *(const change **)tfpb_value_of(entry);
        ok = !last->allocation || add_block(run, reader, peak, last->allocation);
    }
    return ok;
}

bool tfpb_xmemory_end_plane(tfpb_xmemory *memory, const tfpb_stat_reader *reader) {
    bool ok = true;
    for (const tfpb_entry *entry = memory->logs.first; ok && entry; entry = entry->next) {
        ok = add_peak(memory->run, reader, entry->key.parts[0], tfpb_value_of(entry));
    }
    memory->logs = TFPB_TABLE(memory->run->scratch, allocator_log);
    return ok;
}

void tfpb_xmemory_charge_tasks(const tfpb_xmemory *memory) {
    for (tfpb_task *task = memory->run->first; task; task = task->next) {
        tfpb_span gpu = gpu_after(task->node.parts[TFPB_DEVICE], "/device:GPU:");
        node_bytes *node =
            tfpb_table_find(&memory->nodes, TFPB_KEY(task->node.parts[TFPB_NAME], gpu));
        if (node) {
            task->figures.amounts[TFPB_ALLOCATED_BYTES] = node->allocated;
            task->figures.amounts[TFPB_OUTPUT_BYTES] = node->output;
            task->figures.amounts[TFPB_TEMPORARY_BYTES] = node->temporary;
            *node = (node_bytes){0};
        }
    }
}
