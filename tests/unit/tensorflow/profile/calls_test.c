/* Function calls in a StepStats: self times, and which body a node ran in. */
#include "unit/tensorflow/profile/runs.h"

/* clang-format off */
static const char *const STEPS[][2] = {
    /* A call keeps the time in which its body did nothing. */
    {DEVICE("cpu", RAN("f", "PartitionedCall()", 10, 100) SOURCE(12) RAN("m", "MatMul()", 20, 80)),
     "f>m:1:80 f:1:19"},
    /* Without a traced body it keeps all, whatever runs beside it. */
    {DEVICE("cpu", SOURCE(1) RAN("w", "StatelessWhile()", 10, 100) RAN("m", "MatMul()", 20, 80)),
     "w:1:100 m:1:80"},
    /* A body that starts within a loop too is the other call's. */
    {DEVICE("cpu", RAN("f", "StatefulPartitionedCall()", 10, 50) RAN("w", "While()", 11, 100)
                   SOURCE(12) RAN("m", "MatMul()", 20, 30)),
     "w:1:100 f>m:1:30 f:1:1"},
    /* Another device's start is no body of a loop, but may be one of a remote call. */
    {DEVICE("a", RAN("w", "While()", 10, 100)) DEVICE("b", SOURCE(12) RAN("m", "MatMul()", 20, 30)),
     "w:1:100 m:1:30"},
    {DEVICE("a", RAN("r", "RemoteCall()", 10, 100)) DEVICE("b", SOURCE(12) RAN("m", "MatMul()", 20, 30)),
     "r:1:69 r>m:1:30"},
    /* Calls within calls: of a function by its name, and of a branch. */
    {DEVICE("cpu", RAN("f", "__inference_f_12()", 10, 100) SOURCE(11) RAN("if", "StatelessIf()", 20, 60)
                   SOURCE(22) RAN("m", "MatMul()", 30, 45) RAN("m", "MatMul(if)", 90, 10)),
     "f/if>m:1:45 f:1:29 f>if:1:14 f>m:1:10"},
    /* The same, where all start and end in the same microsecond. */
    {DEVICE("cpu", RAN("f", "PartitionedCall()", 10, 9) RAN("_SOURCE", "NoOp()", 10, 0)
                   RAN("g", "PartitionedCall()", 11, 8) RAN("_SOURCE", "NoOp()", 11, 0)
                   RAN("m", "MatMul()", 11, 8)),
     "f/g>m:1:8 f:1:1 f>g:1:0"},
    /* Nodes of a body that run at once take their common time from the call once. */
    {DEVICE("cpu", RAN("f", "PartitionedCall()", 10, 100) SOURCE(10) RAN("a", "MatMul()", 20, 70)
                   RAN("b", "MatMul()", 30, 70)),
     "f>a:1:70 f>b:1:70 f:1:19"},
    /* Two calls at once, with the same names in their bodies, beside a node of the graph. */
    {DEVICE("cpu", RAN("f", "PartitionedCall()", 10, 200) RAN("g", "PartitionedCall()", 11, 60)
                   SOURCE(12) SOURCE(14) RAN("m", "MatMul()", 20, 180) RAN("m", "MatMul()", 21, 40)
                   RAN("r", "_Retval(m)", 62, 2) RAN("r", "_Retval(m)", 202, 3)
                   RAN("side", "Add()", 30, 7) RAN("_retval_side", "_Retval(side)", 38, 1)
                   RAN("sum", "Add(f, g)", 210, 1)),
     "f>m:1:180 g>m:1:40 f:1:8 g:1:7 side:1:7 f>r:1:3 g>r:1:2 _retval_side:1:1 sum:1:1"},
    /* One thread, on which two calls wait their turn: no moment counts twice. */
    {DEVICE("cpu", RAN("f", "PartitionedCall()", 10, 50) RAN("g", "PartitionedCall()", 12, 88)
                   SOURCE(19) RAN("a", "MatMul()", 20, 38) SOURCE(61) RAN("b", "MatMul()", 62, 36)),
     "f>a:1:38 g>b:1:36 f:1:11 g:1:3"},
};
/* clang-format on */

START_TEST(calls_give_up_their_bodies_time) {
    const tfpb_costs *costs = tfpb_slowest_nodes(arena, steps_of(STEPS[_i][0]), NULL);
    ck_assert_str_eq(rows_of(costs), STEPS[_i][1]);
}
END_TEST

START_TEST(the_inclusive_time_is_kept_but_not_totalled) {
    const tfpb_costs *costs = tfpb_slowest_nodes(arena, steps_of(STEPS[0][0]), NULL);
    ck_assert(costs->items[0].inclusive_nanos == 80000 &&
              costs->items[1].inclusive_nanos == 100000);
    ck_assert(costs->total.nanos == 100000 && costs->total.inclusive_nanos == 100000);
}
END_TEST

/* make_runs.py has the model. */
START_TEST(a_real_step_with_calls_and_a_loop) {
    const tfpb_costs *costs = tfpb_slowest_nodes(arena, calls_run(), NULL);
    ck_assert_uint_le(costs->total.nanos, costs->steps.longest_nanos);
    ck_assert_uint_gt(costs->total.nanos, costs->steps.longest_nanos / 2);
    const tfpb_cost *found[2] = {0};
    for (const tfpb_cost *cost = costs->items; cost < costs->items + costs->count; cost++) {
        if (strcmp(cost->name, "mm") == 0) {
            found[cost->output_bytes == 3 * sizeof(float[200][200])] = cost;
        }
    }
    ck_assert(found[0] && found[0]->calls == 1 && found[1] && found[1]->calls == 3);
    ck_assert_str_ne(found[0]->caller, found[1]->caller);
}
END_TEST

START_TEST(deep_recursion_keeps_callers_short) {
    const int64_t depth = 20000;
    Tensorflow__StepStats *steps = steps_of(DEVICE("cpu", ""));
    const Tensorflow__DeviceStepStats *level =
        steps_of(DEVICE("", RAN("f", "PartitionedCall()", 0, 0) SOURCE(0)))->dev_stats[0];
    for (int64_t i = 0; i < 2 * depth; i++) {
        Tensorflow__NodeExecStats *node =
            tensorflow__device_step_stats__add_node_stats(arena, steps->dev_stats[0]);
        *node = *level->node_stats[i % 2];
        node->all_start_micros = 1 + i;
        node->all_end_rel_micros = i % 2 ? 1 : 4 * depth - 2 * i;
    }
    const tfpb_costs *costs = tfpb_slowest_nodes(arena, steps, NULL);
    ck_assert_uint_eq(costs->total.nanos, 4000 * (uint64_t)depth);
    ck_assert_uint_le(strlen(costs->items[0].caller), TFPB_MAX_SHARED_NAME);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("calls");
    TCase *tests = add_case(suite, "all");
    tcase_add_loop_test(tests, calls_give_up_their_bodies_time, 0, LENGTH_OF(STEPS));
    tcase_add_test(tests, the_inclusive_time_is_kept_but_not_totalled);
    tcase_add_test(tests, a_real_step_with_calls_and_a_loop);
    tcase_add_test(tests, deep_recursion_keeps_callers_short);
    return suite;
}
