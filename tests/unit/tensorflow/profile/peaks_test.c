#include "unit/tensorflow/profile/runs.h"

/* A line for each allocator: its bytes, those traced, and each tensor. */
static const char *peaks_of(const tfpb_profile *profile) {
    const tfpb_peaks *peaks = tfpb_profile_peaks(arena, profile, NULL);
    const char *text = "";
    for (const tfpb_peak *peak = peaks->items; peak < peaks->items + peaks->count; peak++) {
        text = tfpb_arena_printf(arena, "%s%s %" PRIu64 " %" PRIu64, text, peak->allocator,
                                 peak->bytes, peak->traced_bytes);
        for (size_t i = 0; i < peak->tensor_count; i++) {
            const tfpb_live_tensor *tensor = &peak->tensors[i];
            text = tfpb_arena_printf(arena, "%s; %s %s%s %" PRIu64, text, tensor->name,
                                     tensor->dtype ? tfpb_dtype_name(tensor->dtype) : "",
                                     tensor->shape, tensor->bytes);
        }
        text = tfpb_arena_printf(arena, "%s\n", text);
    }
    return text;
}

#define USED(allocator, records) "memory { allocator_name: '" allocator "' " records " }"
#define RECORD(micros, bytes)                                                                      \
    "allocation_records { alloc_micros: " #micros " alloc_bytes: " #bytes " }"
#define OUTPUT(size, sizes)                                                                        \
    "output { tensor_description { dtype: DT_FLOAT shape { dim { size: " #size " } }"              \
    "  allocation_description { allocator_name: 'cpu' " sizes " } } }"

/* clang-format off */
static const char STEP[] = DEVICE("cpu",
    RAN_WITH("a", "A()", 1, 1, USED("cpu", RECORD(1, 40) RECORD(1, 7) RECORD(2, -7) RECORD(9, -40))
                               OUTPUT(10, "requested_bytes: 40"))
    RAN_WITH("b", "B(a)", 3, 2, USED("cpu", RECORD(3, 256) RECORD(4, 256) RECORD(5, -256))
                                USED("gpu", "allocator_bytes_in_use: 900 " RECORD(3, 8))
                                OUTPUT(3, "requested_bytes: 12 allocated_bytes: 256"))
    RAN_WITH("c", "C(b)", 9, 1, USED("cpu", RECORD(9, 290)) USED("idle", "")));

#define CHANGE(id, micros, level, address, more)                                                   \
    EVENT(id, micros, 0, STAT(1, "str_value: 'GPU_0_bfc'") STAT(2, "int64_value: " #level)         \
                         STAT(3, "uint64_value: " #address) more)
#define BLOCK(node, bytes, region)                                                                 \
    STAT(4, "str_value: '" node "'") STAT(5, "int64_value: " #bytes) STAT(6, "int64_value: 10")    \
    STAT(7, "str_value: '" region "'") STAT(8, "str_value: '[2,3]'") STAT(9, "int64_value: 3")

static const char SPACE[] =
    PLANE("/host:CPU", EVENT_NAME(1, "MemoryAllocation") EVENT_NAME(2, "MemoryDeallocation")
          STAT_NAME(1, "allocator_name") STAT_NAME(2, "bytes_allocated") STAT_NAME(3, "addr")
          STAT_NAME(4, "tf_op") STAT_NAME(5, "allocation_bytes") STAT_NAME(6, "requested_bytes")
          STAT_NAME(7, "region_type") STAT_NAME(8, "shape") STAT_NAME(9, "data_type")
          LINE(1, "", CHANGE(1, 1, 120, 1, BLOCK("a", 20, "temp")) CHANGE(1, 3, 130, 1, BLOCK("a", 30, "output"))
                      CHANGE(1, 4, 170, 2, BLOCK("(null)", 40, "")) CHANGE(1, 6, 160, 3, BLOCK("late", 20, "")))
          LINE(2, "", CHANGE(2, 2, 100, 1, "") CHANGE(2, 5, 140, 1, "")))
    PLANE("/device:GPU:0", STAT_NAME(1, "tf_op") LINE(1, "", EVENT(1, 1, 1, STAT(1, "str_value: 'a:Add'"))));
/* clang-format on */

START_TEST(a_steps_peak_has_outputs_and_scratch_space) {
    ck_assert_str_eq(peaks_of(profile_of(steps_of(STEP))),
                     "gpu 900 8; b  8\n"
                     "cpu 552 552; b  256; b float32[3] 256; a float32[10] 40\n");
}
END_TEST

START_TEST(an_xspaces_peak_follows_addresses_across_threads) {
    const tfpb_profile *profile =
        _i ? profile_of(space_of(SPACE)) : profile_of_bytes(space_of(SPACE));
    ck_assert_str_eq(peaks_of(profile), "GPU_0_bfc 170 70;  int32[2, 3] 40; a int32[2, 3] 30\n");
    tfpb_cost total = tfpb_profile_costs(arena, profile, NULL, NULL)->total;
    ck_assert(total.allocated_bytes == 20 && total.output_bytes == 10 &&
              total.temporary_bytes == 10);
}
END_TEST

START_TEST(the_highest_run_counts_and_the_profile_does_not_grow) {
    Tensorflow__StepStats *steps =
        steps_of(DEVICE("", RAN_WITH("a", "A()", 1, 1, USED("cpu", RECORD(1, 1)))));
    int64_t *bytes =
        &steps->dev_stats[0]->node_stats[0]->memory[0]->allocation_records[0]->alloc_bytes;
    tfpb_profile *profile = profile_of(steps);
    size_t used = tfpb_arena_used(arena);
    for (int i = 0; i < 100; i++) {
        *bytes = i < 50 ? i : 100 - i;
        ck_assert(tfpb_profile_add(profile, steps, NULL));
    }
    ck_assert_uint_eq(tfpb_arena_used(arena), used);
    ck_assert_str_eq(peaks_of(profile), "cpu 50 50; a  50\n");
}
END_TEST

START_TEST(a_cost_graph_has_none) {
    ck_assert_str_eq(peaks_of(profile_of(small_run()->cost_graph)), "");
    tfpb_error error;
    ck_assert(!tfpb_profile_peaks(arena, NULL, &error) && error.code == TFPB_ERROR_ARGUMENT);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("peaks");
    TCase *tests = add_case(suite, "all");
    tcase_add_test(tests, a_steps_peak_has_outputs_and_scratch_space);
    tcase_add_loop_test(tests, an_xspaces_peak_follows_addresses_across_threads, 0, 2);
    tcase_add_test(tests, the_highest_run_counts_and_the_profile_does_not_grow);
    tcase_add_test(tests, a_cost_graph_has_none);
    return suite;
}
