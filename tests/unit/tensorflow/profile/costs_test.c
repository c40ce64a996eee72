/* Lists of costs: grouped, picked by device, compared and folded. */
#include "support/memory_stream.h"
#include "unit/tensorflow/profile/runs.h"

/* clang-format off */
static const char LAYERS[] =
    DEVICE("/job:localhost/task:0/device:GPU:1", RAN("net/conv/kernel/read", "A()", 1, 1) RAN("net/conv/Relu", "A()", 1, 2))
    DEVICE("/job:localhost/task:1/device:GPU:10", RAN("net/head/MatMul", "A()", 1, 4))
    DEVICE("/job:localhost/task:0/device:CPU:0", RAN("x", "A()", 1, 8));
/* clang-format on */

static const struct {
    tfpb_cost_options options;
    const char *rows;
} VIEWS[] = {
    {{.group = TFPB_GROUP_SCOPE}, ":1:8 net/head:1:4 net/conv:1:2 net/conv/kernel:1:1"},
    {{.group = TFPB_GROUP_SCOPE, .scope_depth = 2}, ":1:8 net/head:1:4 net/conv:2:3"},
    {{.group = TFPB_GROUP_SCOPE, .scope_depth = 1, .order = TFPB_BY_APPEARANCE}, "net:3:7 :1:8"},
    {{.group = TFPB_GROUP_OP, .device = "gpu"}, ":3:7"},
    {{.group = TFPB_GROUP_OP, .device = "/gpu:1"}, ":2:3"},
    {{.group = TFPB_GROUP_OP, .device = "task:0"}, ":3:11"},
    {{.device = "/job:localhost/task:0/device:CPU:0"}, "x:1:8"},
};

START_TEST(groups_and_devices) {
    const tfpb_profile *profile = profile_of(steps_of(LAYERS));
    ck_assert_str_eq(rows_of(tfpb_profile_costs(arena, profile, &VIEWS[_i].options, NULL)),
                     VIEWS[_i].rows);
}
END_TEST

START_TEST(bad_options_say_why) {
    const tfpb_profile *profile = profile_of(steps_of(LAYERS));
    tfpb_error error;
    ck_assert(!tfpb_profile_costs(arena, profile, &(tfpb_cost_options){.device = "host"}, &error));
    ck_assert(error.code == TFPB_ERROR_NOT_FOUND && strstr(error.message, "GPU:10\", \""));
    ck_assert(!tfpb_profile_costs(arena, profile, &(tfpb_cost_options){.group = 3}, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_ARGUMENT);
}
END_TEST

START_TEST(steps_vary_over_runs) {
    tfpb_profile *profile =
        profile_of(steps_of(DEVICE("", RAN("a", "A()", 5, 1) RAN("b", "B()", 6, 1))));
    ck_assert(tfpb_profile_add(profile, steps_of(DEVICE("", RAN("a", "A()", 50, 8))), NULL));
    ck_assert(tfpb_profile_add(profile, steps_of(DEVICE("", RAN("a", "A()", 90, 5))), NULL));
    tfpb_steps steps = tfpb_profile_costs(arena, profile, NULL, NULL)->steps;
    ck_assert(steps.count == 3 && steps.shortest_nanos == 2000 && steps.longest_nanos == 8000);
    ck_assert_double_eq_tol(steps.mean_nanos, 5000, 1e-6);
    ck_assert_double_eq_tol(steps.deviation_nanos, 3000, 1e-6);
}
END_TEST

START_TEST(a_baseline_is_compared_step_for_step) {
    const void *old = steps_of(DEVICE("", RAN("same", "A()", 1, 5) RAN("slower", "A()", 1, 2)
                                              RAN("gone", "A()", 1, 9) RAN("idle", "A()", 1, 0)));
    tfpb_profile *baseline = profile_of(old);
    ck_assert(tfpb_profile_add(baseline, old, NULL));
    const void *new =
        steps_of(DEVICE("", RAN("same", "A()", 1, 5) RAN("slower", "A()", 1, 8)
                                RAN_WITH("new", "A()", 1, 3, "memory { total_bytes: 7 }")));
    const tfpb_costs *before = tfpb_profile_costs(arena, baseline, NULL, NULL);
    const tfpb_costs *after = tfpb_slowest_nodes(arena, new, NULL);
    const tfpb_changes *changes = tfpb_compare_costs(arena, before, after, TFPB_BY_TIME, NULL);
    const char *text = "";
    for (const tfpb_change *each = changes->items; each < changes->items + changes->count; each++) {
        text = tfpb_arena_printf(
            arena, "%s%s>%s %g\n", text, each->before ? each->before->name : "",
            each->after ? each->after->name : "", each->after_nanos - each->before_nanos);
    }
    ck_assert_str_eq(text, "slower>slower 6000\n>new 3000\nsame>same 0\nidle> 0\ngone> -9000\n");
    ck_assert(changes->total.before_nanos == 16000 && changes->total.after_nanos == 16000);
    changes = tfpb_compare_costs(arena, before, after, TFPB_BY_MEMORY, NULL);
    ck_assert(changes->items[0].after_bytes == 7 && !changes->items[0].before);
}
END_TEST

START_TEST(what_cannot_be_compared) {
    const tfpb_costs *sums = tfpb_slowest_nodes(arena, small_run(), NULL);
    const tfpb_costs *maxima = tfpb_slowest_nodes(arena, small_run()->cost_graph, NULL);
    tfpb_error error;
    ck_assert(!tfpb_compare_costs(arena, sums, maxima, TFPB_BY_TIME, &error));
    ck_assert(error.code == TFPB_ERROR_ARGUMENT && strstr(error.message, "maxima"));
    ck_assert(!tfpb_compare_costs(arena, NULL, sums, TFPB_BY_TIME, NULL));
    ck_assert(!tfpb_compare_costs(arena, sums, sums, TFPB_BY_APPEARANCE, NULL));
    ck_assert(!tfpb_compare_costs(NULL, sums, sums, TFPB_BY_TIME, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_MEMORY);
}
END_TEST

static const char *folded(const tfpb_costs *costs, tfpb_cost_order measure) {
    uint8_t bytes[256];
    memory_sink sink = {.data = bytes, .capacity = sizeof bytes};
    ck_assert(tfpb_write_folded(NULL, costs, measure, memory_sink_output(&sink), NULL));
    return tfpb_arena_copy(arena, bytes, sink.size);
}

START_TEST(stacks_follow_callers_and_scopes) {
    const void *run = steps_of(DEVICE(
        "/cpu:0", RAN("m/f", "PartitionedCall()", 1, 9) RAN("_SOURCE", "NoOp()", 2, 0)
                      RAN_WITH("net/a;b 1\\n", "Add()", 3, 6, "memory { total_bytes: 64 }")));
    const tfpb_costs *costs = tfpb_slowest_nodes(arena, run, NULL);
    ck_assert_str_eq(folded(costs, TFPB_BY_TIME),
                     "/cpu:0;m;f;net;a_b_1\\n 6000\n/cpu:0;m;f 3000\n");
    ck_assert_str_eq(folded(tfpb_slowest_ops(arena, run, NULL), TFPB_BY_MEMORY), "Add 64\n");
    tfpb_error error;
    ck_assert(!tfpb_write_folded(arena, NULL, TFPB_BY_TIME, tfpb_file_output(NULL), NULL));
    ck_assert(!tfpb_write_folded(arena, costs, TFPB_BY_APPEARANCE, tfpb_file_output(NULL), NULL));
    ck_assert(!tfpb_write_folded(arena, costs, TFPB_BY_TIME, tfpb_file_output(NULL), &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_IO);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("costs");
    TCase *tests = add_case(suite, "all");
    tcase_add_loop_test(tests, groups_and_devices, 0, LENGTH_OF(VIEWS));
    tcase_add_test(tests, bad_options_say_why);
    tcase_add_test(tests, steps_vary_over_runs);
    tcase_add_test(tests, a_baseline_is_compared_step_for_step);
    tcase_add_test(tests, what_cannot_be_compared);
    tcase_add_test(tests, stacks_follow_callers_and_scopes);
    return suite;
}
