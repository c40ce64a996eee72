/* The tables that time one operation on every workload. */
#include "reference.h"
#include "suite.h"
#include "verify.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SIDE_COUNT 4
#define BULK_COLUMN SIDE_COUNT

/* A side is at memory speed if it reaches this share of memcpy's or memcmp's. */
#define MEMORY_SPEED_SHARE 0.7

/* The targets of one group of merges hold this much wire format, so that they stay in cache. */
#define MERGE_GROUP_BYTES 16384

typedef struct row {
    table heading;
    operation op;
    format encoding;    /* of the input or the output */
    operation baseline; /* tfpb's own operation to compare with, unless there are peers */
    bool has_peers;
    const side *ours;
} row;

#define SPEED "MB of wire format a second"
#define PEERS "tfpb", "upb", "C++"
#define AGAINST_PEERS(name, caption, mean, each, op, encoding, ...)                                \
    {                                                                                              \
        {name, SPEED caption ".", {__VA_ARGS__}, (mean)*SHARE, each, false}, op, encoding, op,     \
            true, &tfpb_side                                                                       \
    }
#define LOADED(name, op)                                                                           \
    {                                                                                              \
        {name, SPEED ", with types loaded at run time.", {"tfpb", "upb"}, 1.5, 0, false}, op,      \
            FORMAT_WIRE, op, true, &loaded_side                                                    \
    }
#define AGAINST_OURSELVES(name, caption, op, baseline)                                             \
    {                                                                                              \
        {name, SPEED caption ".", {"generic", "typed"}, 0, 0, false}, op, FORMAT_WIRE, baseline,   \
            false, &tfpb_side                                                                      \
    }

/* Of each target for a mean. */
#ifdef TFPB_NO_AVX512
#define SHARE 0.85
#else
#define SHARE 1
#endif

static const row rows[] = {
    AGAINST_PEERS("parse", "", 4, 2, OP_PARSE, FORMAT_WIRE, PEERS, "protobuf-c", "memcpy"),
    AGAINST_PEERS("serialize", "", 3.5, 2, OP_SERIALIZE, FORMAT_WIRE, PEERS, "protobuf-c",
                  "memcpy"),
    AGAINST_PEERS("clone", "", 4, 2, OP_CLONE, FORMAT_WIRE, PEERS, "protobuf-c", "memcpy"),
    AGAINST_PEERS("merge", ", into another parse of the same bytes", 3, 2, OP_MERGE, FORMAT_WIRE,
                  PEERS, "protobuf-c", "memcpy"),
    AGAINST_PEERS("equal", ", on two parses of the same bytes", 12, 2, OP_EQUAL, FORMAT_WIRE, PEERS,
                  "protobuf-c", "memcmp"),
    AGAINST_PEERS("text-in", "", 16, 2, OP_TEXT_IN, FORMAT_TEXT, PEERS),
    AGAINST_PEERS("text-out", "", 10, 2, OP_TEXT_OUT, FORMAT_TEXT, PEERS),
    AGAINST_PEERS("json-in", "", 6, 2, OP_JSON_IN, FORMAT_JSON, PEERS),
    AGAINST_PEERS("json-out", "", 8, 2, OP_JSON_OUT, FORMAT_JSON, PEERS),
    AGAINST_PEERS("cold-parse", ", with a new arena for each message", 0, 1, OP_COLD_PARSE,
                  FORMAT_WIRE, PEERS),
    AGAINST_PEERS("cold-serialize", ", with a new arena or string for each message", 0, 1,
                  OP_COLD_SERIALIZE, FORMAT_WIRE, PEERS),
    LOADED("loaded-parse", OP_PARSE),
    LOADED("loaded-serialize", OP_SERIALIZE),
    AGAINST_OURSELVES("generic-parse", ": `tfpb_parse` against the typed function",
                      OP_GENERIC_PARSE, OP_PARSE),
    AGAINST_OURSELVES("generic-serialize", ": `tfpb_serialize` against the typed function",
                      OP_GENERIC_SERIALIZE, OP_SERIALIZE),
};

typedef struct bulk {
    char *left;
    char *right;
    size_t size;
} bulk;

static bool copy_bulk(void *context) {
    bulk *bytes = context;
    memcpy(bytes->left, bytes->right, bytes->size);
    return true;
}

static bool compare_bulk(void *context) {
    bulk *bytes = context;
    return memcmp(bytes->left, bytes->right, bytes->size) == 0;
}

/* As many bytes as the operation cannot avoid touching. */
static bulk new_bulk(operation op, const workload *work) {
    size_t size = work->wire.size;
    if (op != OP_PARSE && op != OP_SERIALIZE) {
        payload content = reference_payload(work);
        size = content.total + (op == OP_MERGE ? content.top_lists : 0);
    }
    size = size * (wire_size(work) / work->wire.size);
    return (bulk){memset(allocate(size), 1, size), memset(allocate(size), 1, size), size};
}

static operation column_operation(const row *spec, size_t column) {
    return column == 0 ? spec->op : spec->baseline;
}

static contender enter(const settings *run, const row *spec, const workload *work, size_t column,
                       const span *inputs) {
    static const side *const sides[SIDE_COUNT] = {&tfpb_side, &upb_side, &cpp_side, &stock_side};
    const side *owner = spec->has_peers && column > 0 ? sides[column] : spec->ours;
    const char *label = spec->heading.columns[column];
    operation op = column_operation(spec, column);
    if (!label || !wants_side(run, owner->name) || !owner->step(work->type, op)) {
        return (contender){0};
    }
    session *state = open_session(owner, work);
    state->input = inputs[0];
    for (size_t i = 0; i < work->stream_length; i++) {
        state->stream[i].input = inputs[i];
    }
    state->stream_step = owner->step(work->type, op);
    size_t group_size = MERGE_GROUP_BYTES / (wire_size(work) + 1) + 1;
    return (contender){
        .name = format_string("%s of %s (%s)", spec->heading.name, work->name, label),
        .step = work->stream ? run_stream : state->stream_step,
        .context = state,
        .prepare = op == OP_MERGE ? prepare_targets : NULL,
        .group_size = group_size < MAX_TARGETS ? group_size : MAX_TARGETS,
    };
}

static void verify(const contender *entry, operation op, format encoding, const workload *work) {
    session *state = entry->context;
    span expected = op == OP_MERGE ? canonical_merged_bytes(work) : canonical_bytes(work);
    if (op == OP_EQUAL) {
        verify_equal(entry->name, state, work);
    } else if (state->message) {
        verify_message(entry->name, state, expected);
    } else {
        verify_output(entry->name, work->type, state->output, encoding, expected);
    }
    span_free(expected);
}

static cell rate_cell(const row *spec, const workload *work, const contender *entries) {
    cell result = {.name = work->name, .is_hard = work->is_hard};
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        result.values[i] = rate((double)wire_size(work) / 1e6, entries[i].seconds);
    }
    result.ratio = ratio_to_best(result.values, spec->has_peers ? 2 : 1);
    if (result.ratio > 0 && entries[BULK_COLUMN].step) {
        double slower_side = fmin(result.values[0], result.values[0] / result.ratio);
        result.at_memory_speed = slower_side >= MEMORY_SPEED_SHARE * result.values[BULK_COLUMN];
    }
    return result;
}

static void run_cell(const settings *run, const row *spec, const workload *work) {
    size_t count = work->stream ? work->stream_length : 1;
    span *inputs = allocate(count * sizeof *inputs);
    for (size_t i = 0; i < count; i++) {
        span wire = work->stream ? work->stream[i] : work->wire;
        inputs[i] = spec->op == OP_TEXT_IN || spec->op == OP_JSON_IN
                        ? reference_convert(work->type, wire, FORMAT_WIRE, spec->encoding)
                        : span_copy(wire.data, wire.size);
        REQUIRE(inputs[i].data, "%s is not a valid message of its type", work->name);
    }
    contender entries[MAX_COLUMNS] = {0};
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        entries[i] = enter(run, spec, work, i, inputs);
    }
    bulk bytes = {0};
    const char *bulk_name = spec->heading.columns[BULK_COLUMN];
    if (bulk_name && wants_side(run, bulk_name)) {
        bytes = new_bulk(spec->op, work);
        entries[BULK_COLUMN] = (contender){.name = bulk_name,
                                           .step = spec->op == OP_EQUAL ? compare_bulk : copy_bulk,
                                           .context = &bytes};
    }

    race(entries, MAX_COLUMNS, run->seconds);
    cell result = rate_cell(spec, work, entries);

    for (size_t i = 0; i < SIDE_COUNT; i++) {
        if (entries[i].step) {
            verify(&entries[i], column_operation(spec, i), spec->encoding, work);
            close_session(entries[i].context);
            free((void *)entries[i].name);
        }
    }
    print_cell(&spec->heading, &result);
    free(bytes.left);
    free(bytes.right);
    for (size_t i = 0; i < count; i++) {
        span_free(inputs[i]);
    }
    free(inputs);
}

void run_operations(const settings *run) {
    for (const row *spec = rows; spec < rows + LENGTH(rows); spec++) {
        for (size_t i = 0; i < run->workloads.count; i++) {
            if (wants_cell(run, &spec->heading, run->workloads.items[i].name)) {
                run_cell(run, spec, &run->workloads.items[i]);
            }
        }
    }
}
