/* What must hold of any run's profile and trace. */
#ifndef TESTS_SYSTEM_FUZZ_PROFILE_CHECKS_H
#define TESTS_SYSTEM_FUZZ_PROFILE_CHECKS_H

#include <jansson.h>
#include <tfpb/profile.h>
#include <tfpb/trace.h>

#include "system/fuzz/fuzz.h"

static inline uint64_t add(uint64_t a, uint64_t b) {
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

static inline bool is_fair_refusal(const fuzz_case *input) {
    return input->error.code == TFPB_ERROR_NOT_FOUND || input->error.code == TFPB_ERROR_SIZE;
}

static inline void require_sorted_sums(fuzz_case *input, const tfpb_costs *costs,
                                       tfpb_cost_order order) {
    REQUIRE(input, costs && costs->count > 0);
    tfpb_cost sum = {0};
    uint64_t previous = UINT64_MAX;
    for (const tfpb_cost *cost = costs->items; cost < costs->items + costs->count; cost++) {
        uint64_t measure = order == TFPB_BY_TIME ? cost->nanos : cost->allocated_bytes;
        REQUIRE(input, measure <= previous && cost->name && cost->op && cost->device);
        REQUIRE(input, cost->caller && cost->calls > 0 && cost->nanos <= cost->inclusive_nanos);
        previous = measure;
        sum.nanos = add(sum.nanos, cost->nanos);
        sum.calls = add(sum.calls, cost->calls);
        sum.allocated_bytes = add(sum.allocated_bytes, cost->allocated_bytes);
    }
    REQUIRE(input, sum.nanos == costs->total.nanos && sum.calls == costs->total.calls &&
                       sum.allocated_bytes == costs->total.allocated_bytes);
}

static inline void require_peaks(fuzz_case *input, const tfpb_profile *profile) {
    const tfpb_peaks *peaks = tfpb_profile_peaks(input->arena, profile, &input->error);
    REQUIRE(input, peaks);
    for (const tfpb_peak *peak = peaks->items; peak < peaks->items + peaks->count; peak++) {
        uint64_t sum = 0;
        for (size_t i = 0; i < peak->tensor_count; i++) {
            sum = add(sum, peak->tensors[i].bytes);
        }
        REQUIRE(input, sum == peak->traced_bytes && sum <= peak->bytes);
    }
}

/* A line for each row with any time, and one space in each. */
static inline void require_folded(fuzz_case *input, const tfpb_costs *costs) {
    memory_sink sink = fresh_sink();
    REQUIRE(input, tfpb_write_folded(input->arena, costs, TFPB_BY_TIME, memory_sink_output(&sink),
                                     &input->error));
    size_t separators = 0;
    for (size_t i = 0; i < sink.size; i++) {
        separators += sink.data[i] == ' ' || sink.data[i] == '\n';
    }
    for (size_t i = 0; i < costs->count; i++) {
        separators -= costs->items[i].nanos > 0 ? 2 : 0;
    }
    REQUIRE(input, separators == 0);
}

static inline void require_profile(fuzz_case *input, const void *message) {
    tfpb_arena *arena = input->arena;
    const tfpb_costs *once = tfpb_slowest_nodes(arena, message, &input->error);
    if (!once) {
        REQUIRE(input, is_fair_refusal(input));
        return;
    }
    tfpb_profile *profile = tfpb_profile_new(arena);
    for (int i = 0; i < 2; i++) {
        REQUIRE(input, tfpb_profile_add(profile, message, &input->error));
    }
    tfpb_cost_options options = {.order = input->flags & 1, .scope_depth = input->flags >> 1 & 3};
    for (; options.group <= TFPB_GROUP_SCOPE; options.group++) {
        const tfpb_costs *twice = tfpb_profile_costs(arena, profile, &options, &input->error);
        require_sorted_sums(input, twice, options.order);
        REQUIRE(input, twice->total.nodes == once->count);
        REQUIRE(input, twice->total.nanos ==
                           add(once->total.nanos, once->is_maxima ? 0 : once->total.nanos));
    }
    const tfpb_changes *changes = tfpb_compare_costs(arena, once, once, options.order, NULL);
    REQUIRE(input, changes && changes->count == once->count);
    const tfpb_costs *path = tfpb_critical_path(arena, message, &input->error);
    REQUIRE(input, path ? path->total.nanos <= once->total.nanos : is_fair_refusal(input));
    require_peaks(input, profile);
    require_folded(input, once);
}

static inline void require_trace(fuzz_case *input, const void *message) {
    memory_sink sink = fresh_sink();
    if (!tfpb_write_trace(input->arena, message, memory_sink_output(&sink), &input->error)) {
        bool is_refused = is_fair_refusal(input) || input->error.code == TFPB_ERROR_ARGUMENT;
        REQUIRE(input, is_refused ? sink.size == 0 : sink.size > sink.capacity / 2);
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

/* A target's names come from a list, since chance would never spell TensorFlow's. The first byte
 * of the string picks one, or leaves it as it is. */
static inline void pick_word(char **string, const char *const *words, size_t count) {
    size_t index = (unsigned char)**string % (count + 2);
    *string = index < count ? (char *)words[index] : *string;
}

#define PICK_WORD(string, words) pick_word(&string, words, sizeof words / sizeof *words)

#endif
