/* Each MemoryAllocation and MemoryDeallocation event has its allocator's level, and an address. */
#include "tensorflow/profile/read/xspace_memory.h"

#include "tensorflow/profile/read/xstats.h"

typedef struct change {
    struct change *next;
    const xevent *allocation; /* NULL for a release */
    uint64_t nanos;
    uint64_t address;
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

typedef struct memory_reader {
    tfpb_run *run;
    const tfpb_xplane *plane;
    const uint8_t *roles;
    tfpb_table logs;  /* allocator -> allocator_log, for this plane */
    tfpb_table nodes; /* name, GPU -> node_bytes */
} memory_reader;

/* Many events may refer to one text, so a long one is cut. */
static tfpb_span text_of(const memory_reader *reader, const xstat *stat) {
    const char *text = tfpb_stat_text(reader->plane, stat);
    return (tfpb_span){text, strnlen(text, TFPB_MAX_SHARED_NAME)};
}

static tfpb_span gpu_after(tfpb_span name, const char *prefix) {
    return tfpb_span_starts(name, prefix) ? tfpb_span_digits(tfpb_span_from(name, strlen(prefix)))
                                          : (tfpb_span){0};
}

static bool charge_node(memory_reader *reader, tfpb_span allocator, const tfpb_known_stats *stats) {
    tfpb_span name = text_of(reader, stats->of[TFPB_STAT_TF_OP]);
    node_bytes *node = tfpb_table_mut(&reader->nodes, TFPB_KEY(name, gpu_after(allocator, "GPU_")));
    if (!node) {
        return false;
    }
    uint64_t bytes = tfpb_stat_amount(stats->of[TFPB_STAT_REQUESTED_BYTES]);
    const char *region = tfpb_stat_text(reader->plane, stats->of[TFPB_STAT_REGION]);
    node->allocated = tfpb_saturating_add(node->allocated, bytes);
    node->output = tfpb_saturating_add(node->output, strcmp(region, "output") == 0 ? bytes : 0);
    node->temporary = tfpb_saturating_add(node->temporary, strcmp(region, "temp") == 0 ? bytes : 0);
    return true;
}

static bool add_change(memory_reader *reader, const xline *line, const xevent *event,
                       bool is_allocation) {
    tfpb_known_stats stats;
    tfpb_find_stats(reader->plane, reader->roles, event->stats, event->n_stats, &stats);
    tfpb_span allocator = text_of(reader, stats.of[TFPB_STAT_ALLOCATOR]);
    allocator_log *log = tfpb_table_mut(&reader->logs, TFPB_KEY(allocator));
    change *added = tfpb_arena_alloc(reader->run->scratch, sizeof *added);
    if (!log || !added) {
        return false;
    }
    *added = (change){log->changes, is_allocation ? event : NULL,
                      tfpb_xevent_interval(line, event).start,
                      tfpb_stat_amount(stats.of[TFPB_STAT_ADDRESS])};
    log->changes = added;
    uint64_t level = tfpb_stat_amount(stats.of[TFPB_STAT_BYTES_IN_USE]);
    /* Of equal peaks, the last has the most of its blocks in the trace. */
    if (level > log->highest || (level == log->highest && added->nanos > log->highest_at)) {
        log->highest = level;
        log->highest_at = added->nanos;
    }
    return !is_allocation || charge_node(reader, allocator, &stats);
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

static bool add_block(const memory_reader *reader, tfpb_allocator_peak *peak, const xevent *event) {
    tfpb_known_stats stats;
    tfpb_find_stats(reader->plane, reader->roles, event->stats, event->n_stats, &stats);
    tfpb_block block = {
        .name = text_of(reader, stats.of[TFPB_STAT_TF_OP]),
        .shape = spaced_shape(reader->run->scratch, text_of(reader, stats.of[TFPB_STAT_SHAPE])),
        .dtype = (tfpb_dtype)tfpb_smaller(tfpb_stat_amount(stats.of[TFPB_STAT_DTYPE]), INT32_MAX),
        .bytes = tfpb_stat_amount(stats.of[TFPB_STAT_BLOCK_BYTES]),
    };
    block.name.size = tfpb_span_is(block.name, "(null)") ? 0 : block.name.size;
    return tfpb_run_add_block(reader->run, peak, block);
}

/* A block is alive if the last change at its address, up to the peak, allocated it. */
static bool add_peak(const memory_reader *reader, tfpb_span allocator, const allocator_log *log) {
    tfpb_allocator_peak *peak = tfpb_table_mut(&reader->run->peaks, TFPB_KEY(allocator));
    if (!peak || log->highest <= peak->bytes) {
        return peak != NULL;
    }
    *peak = (tfpb_allocator_peak){.bytes = log->highest};
    tfpb_table last_changes = TFPB_TABLE(reader->run->scratch, const change *);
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
        ok = !last->allocation || add_block(reader, peak, last->allocation);
    }
    return ok;
}

static const tfpb_xname *find_event(const tfpb_xplane *plane, const char *name) {
    for (size_t i = 0; i < plane->events.count; i++) {
        if (strcmp(plane->events.items[i].name, name) == 0) {
            return &plane->events.items[i];
        }
    }
    return NULL;
}

static bool read_plane(memory_reader *reader, const tfpb_xplane *plane) {
    const tfpb_xname *allocation = find_event(plane, "MemoryAllocation");
    const tfpb_xname *release = find_event(plane, "MemoryDeallocation");
    if (!allocation) {
        return true;
    }
    reader->plane = plane;
    reader->roles = tfpb_stat_roles(reader->run->scratch, plane);
    reader->logs = TFPB_TABLE(reader->run->scratch, allocator_log);
    bool ok = reader->roles != NULL;
    for (size_t i = 0; i < plane->message->n_lines; i++) {
        const xline *line = tensorflow__profiler__xplane__get_lines(plane->message, i);
        for (size_t j = 0; ok && j < line->n_events; j++) {
            const xevent *event = tfpb_xevent_at(line, j);
            bool is_allocation = event->metadata_id == allocation->id;
            if (is_allocation || (release && event->metadata_id == release->id)) {
                ok = add_change(reader, line, event, is_allocation);
            }
        }
    }
    for (const tfpb_entry *entry = reader->logs.first; ok && entry; entry = entry->next) {
        ok = add_peak(reader, entry->key.parts[0], tfpb_value_of(entry));
    }
    return ok;
}

bool tfpb_read_xspace_memory(tfpb_run *run, const tfpb_xplane *planes, size_t count) {
    memory_reader reader = {.run = run, .nodes = TFPB_TABLE(run->scratch, node_bytes)};
    for (size_t i = 0; i < count; i++) {
        if (!read_plane(&reader, &planes[i])) {
            return false;
        }
    }
    for (tfpb_task *task = run->first; task; task = task->next) {
        tfpb_span gpu = gpu_after(task->node.parts[TFPB_DEVICE], "/device:GPU:");
        node_bytes *node =
            tfpb_table_find(&reader.nodes, TFPB_KEY(task->node.parts[TFPB_NAME], gpu));
        if (node) {
            task->figures.amounts[TFPB_ALLOCATED_BYTES] = node->allocated;
            task->figures.amounts[TFPB_OUTPUT_BYTES] = node->output;
            task->figures.amounts[TFPB_TEMPORARY_BYTES] = node->temporary;
            *node = (node_bytes){0};
        }
    }
    return true;
}
