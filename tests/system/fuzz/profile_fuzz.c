#include <jansson.h>
#include <tensorflow/core/grappler/costs/op_performance_data.tfpb.h>
#include <tensorflow/core/protobuf/config.tfpb.h>
#include <tfpb/profile.h>
#include <tfpb/trace.h>

#include "system/fuzz/fuzz.h"

static const tfpb_type *type_at(size_t index) {
    static const tfpb_type *const types[] = {
        &tensorflow__run_metadata__type, &tensorflow__step_stats__type,
        &tensorflow__cost_graph_def__type, &tensorflow__op_performance_list__type, NULL};
    return types[index];
}

static uint64_t add(uint64_t a, uint64_t b) {
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

static void require_sorted_sums(fuzz_case *input, const tfpb_costs *costs, tfpb_cost_order order) {
    REQUIRE(input, costs && costs->count > 0);
    tfpb_cost sum = {0};
    uint64_t previous = UINT64_MAX;
    for (const tfpb_cost *cost = costs->items; cost < costs->items + costs->count; cost++) {
        uint64_t measure = order == TFPB_BY_TIME ? cost->nanos : cost->allocated_bytes;
        REQUIRE(input, measure <= previous && cost->name && cost->op && cost->device);
        previous = measure;
        sum.nanos = add(sum.nanos, cost->nanos);
        sum.calls = add(sum.calls, cost->calls);
        sum.allocated_bytes = add(sum.allocated_bytes, cost->allocated_bytes);
    }
    REQUIRE(input, sum.nanos == costs->total.nanos && sum.calls == costs->total.calls &&
                       sum.allocated_bytes == costs->total.allocated_bytes);
}

static void require_profile(fuzz_case *input, const void *message) {
    tfpb_arena *arena = input->arena;
    const tfpb_costs *once = tfpb_slowest_nodes(arena, message, &input->error);
    if (!once) {
        REQUIRE(input, input->error.code == TFPB_ERROR_NOT_FOUND);
        return;
    }
    tfpb_profile *profile = tfpb_profile_new(arena);
    for (int i = 0; i < 2; i++) {
        REQUIRE(input, tfpb_profile_add(profile, message, &input->error));
    }
    tfpb_cost_order order = input->flags & 1 ? TFPB_BY_TIME : TFPB_BY_MEMORY;
    const tfpb_costs *nodes = tfpb_profile_nodes(arena, profile, order, &input->error);
    const tfpb_costs *ops = tfpb_profile_ops(arena, profile, order, &input->error);
    require_sorted_sums(input, nodes, order);
    require_sorted_sums(input, ops, order);
    REQUIRE(input, nodes->count == once->count && ops->total.nanos == nodes->total.nanos);
    REQUIRE(input, nodes->total.nanos == add(once->total.nanos, once->total.nanos));
}

static void require_trace(fuzz_case *input, const void *message) {
    memory_sink sink = fresh_sink();
    if (!tfpb_write_trace(input->arena, message, memory_sink_output(&sink), &input->error)) {
        tfpb_code code = input->error.code;
        REQUIRE(input, sink.size == 0 && (code == TFPB_ERROR_TYPE || code == TFPB_ERROR_NOT_FOUND));
        return;
    }
    json_error_t error;
    json_t *trace = json_loadb((const char *)sink.data, sink.size,
                               JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    /* jansson cannot store a key that holds NUL. */
    REQUIRE(input, trace ? json_array_size(json_object_get(trace, "traceEvents")) > 0
                         : json_error_code(&error) == json_error_null_byte_in_key);
    json_decref(trace);
}

static void run(fuzz_case *input) {
    const void *message = parse_input(input);
    if (message) {
        require_profile(input, message);
        require_trace(input, message);
    }
}

const fuzz_target target = {type_at, ONE_MESSAGE, run};
