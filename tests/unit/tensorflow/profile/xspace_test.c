/* The ops and steps of an XSpace, and the walk over its events. */
#include "unit/tensorflow/profile/runs.h"

#include <tfpb/xspace.h>

/* clang-format off */
#define OPS EVENT_NAME(1, "a:Add") EVENT_NAME(2, "b:Mul") EVENT_NAME(3, "ExecutorState::Process")
#define OP_STATS STAT_NAME(1, "tf_op") STAT_NAME(2, "level 0") STAT_NAME(3, "hlo_op")              \
    STAT_NAME(4, "eager_op") STAT_NAME(5, "a:Add")

static const char *const SPACES[][2] = {
    /* Only an op takes time from the op around it, on its own thread, in any order. */
    {PLANE("/host:CPU", OPS LINE(1, "", EVENT(2, 20, 30, "") EVENT(3, 15, 60, "") EVENT(1, 10, 90, "")
                                        EVENT(2, 100, 5, ""))
                            LINE(2, "", EVENT(2, 30, 10, ""))),
     "a:1:60 b:3:45"},
    /* An op that outlasts another is not within it. */
    {PLANE("/host:CPU", OPS LINE(1, "", EVENT(1, 10, 20, "") EVENT(2, 20, 15, ""))), "a:1:20 b:1:15"},
    {PLANE("/host:CPU", OPS LINE(1, "", "events { metadata_id: 1 num_occurrences: 4 duration_ps: 8000000 }")),
     "a:4:8"},
    /* Kernels under both names of the stat, one of XLA's, one of no op, and a derived line. */
    {PLANE("/device:GPU:0", OPS OP_STATS EVENT_NAME(8, "gemm") EVENT_NAME(9, "scale")
           LINE(7, "", EVENT(8, 10, 20, STAT(1, "ref_value: 5")) EVENT(9, 12, 5, STAT(2, "str_value: 'a:Add'"))
                       EVENT(8, 40, 3, STAT(3, "str_value: 'fusion.2'")) EVENT(8, 50, 9, STAT(1, "str_value: ''")))
           LINE(-559038734, "TensorFlow Ops", EVENT(1, 10, 20, STAT(1, "ref_value: 5")))
           LINE(3735928564, "XLA Ops", EVENT(1, 40, 3, STAT(3, "str_value: 'fusion.2'")))),
     "a:1:25 fusion.2:1:3"},
    {PLANE("/device:TPU:0", OP_STATS EVENT_NAME(2, "while.1")
           "event_metadata { key: 1 value { name: 'add.1' " STAT(1, "ref_value: 5") " } }"
           LINE(1, "XLA Modules", EVENT(2, 1, 99, ""))
           LINE(2, "XLA Ops", EVENT(2, 10, 50, "") EVENT(1, 20, 30, ""))),
     "a:1:30 while.1:1:20"},
    /* Where no event has an op's name, XLA's instructions count, or else the eager calls. */
    {PLANE("/host:CPU", OP_STATS LINE(1, "", EVENT(8, 1, 9, STAT(4, "str_value: 'f'")))
                                 LINE(2, "", EVENT(9, 2, 5, STAT(3, "str_value: 'dot.3'")))),
     "dot.3:1:5"},
    {PLANE("/host:CPU", OP_STATS LINE(1, "", EVENT(8, 1, 9, STAT(4, "str_value: 'MatMul'")))), "MatMul:1:9"},
    {PLANE("/host:CPU", OPS OP_STATS LINE(1, "", EVENT(8, 1, 9, STAT(4, "str_value: 'f'")) EVENT(1, 2, 3, ""))),
     "a:1:3"},
};

#define MARKS OPS EVENT_NAME(4, "f") EVENT_NAME(5, "g") STAT_NAME(1, "step_num")                   \
    STAT_NAME(2, "tf_function_call") LINE(9, "", EVENT(1, 10, 1, "") EVENT(1, 90, 1, ""))
#define NUMBERED(start, micros) EVENT(3, start, micros, STAT(1, "int64_value: 0"))
#define CALLED(id, start, micros) EVENT(id, start, micros, STAT(2, ""))

static const struct {
    const char *space;
    uint64_t count;
    double mean_micros;
} STEPS[] = {
    {PLANE("/host:CPU", MARKS), 1, 81},
    {PLANE("/host:CPU", MARKS LINE(1, "", CALLED(4, 1, 10) CALLED(5, 2, 3) CALLED(4, 20, 20))), 2, 15},
    {PLANE("/host:CPU", MARKS LINE(1, "", CALLED(4, 1, 10) CALLED(5, 20, 20))), 1, 81},
    {PLANE("/host:CPU", MARKS LINE(1, "", NUMBERED(1, 30) NUMBERED(2, 3) CALLED(4, 9, 2) NUMBERED(40, 50))), 2, 40},
    {PLANE("/host:CPU", MARKS LINE(1, "", NUMBERED(1, 30)))
     PLANE("/device:GPU:0", LINE(-559038737, "Steps", EVENT(1, 5, 70, "")))
     PLANE("/device:GPU:1", LINE(-559038737, "Steps", EVENT(1, 5, 72, ""))), 1, 70},
};
/* clang-format on */

/* Odd tests read the space from its bytes. */
static const tfpb_costs *costs_of(const Tensorflow__Profiler__XSpace *space, int test,
                                  tfpb_cost_group group) {
    return tfpb_profile_costs(arena, test % 2 ? profile_of_bytes(space) : profile_of(space),
                              &(tfpb_cost_options){.group = group}, NULL);
}

START_TEST(what_counts_as_an_op) {
    ck_assert_str_eq(rows_of(costs_of(space_of(SPACES[_i / 2][0]), _i, TFPB_GROUP_NODE)),
                     SPACES[_i / 2][1]);
}
END_TEST

/* Events of the op "a:Add", in hex, that TensorFlow would not write so. NULL if it is malformed. */
static const char *const ODD_EVENTS[][2] = {
    {"18c0843d220010000801", "a:1:1"},                     /* backwards */
    {"0802100118c0843d28030801", "a:3:1"},                 /* fields twice */
    {"08013d000000004100000000000000001880897a", "a:1:2"}, /* unknown fields */
    {"08013b18013c18c0843d", "a:1:1"},                     /* a group */
    {"080110ffffffffffffffffff01188080808080808001", "a:1:562949953"},
    {"08011880"},
    {"08012205"},
    {"08010000"},
};

START_TEST(bytes_are_read_as_the_parser_reads_them) {
    int size = (int)strlen(ODD_EVENTS[_i][0]) / 2;
    ProtobufCBinaryData bytes =
        from_hex(tfpb_arena_printf(arena, "0a%02x220b080112071205613a4164641a%02x22%02x%s",
                                   size + 17, size + 2, size, ODD_EVENTS[_i][0]));
    tfpb_profile *profile = tfpb_profile_new(arena);
    tfpb_error error;
    tfpb_error expected;
    bool is_added = tfpb_profile_add_xspace_bytes(profile, bytes.data, bytes.len, &error);
    ck_assert(is_added ==
              !!tensorflow__profiler__xspace__parse(arena, bytes.data, bytes.len, &expected));
    ck_assert_str_eq(error.message, expected.message);
    ck_assert_str_eq(rows_of(tfpb_profile_costs(arena, profile, NULL, NULL)),
                     ODD_EVENTS[_i][1] ? ODD_EVENTS[_i][1] : "");
}
END_TEST

/* The id after its event makes this line a derived one. */
START_TEST(a_line_may_have_its_fields_in_any_order) {
    ProtobufCBinaryData bytes = from_hex("0a19220b080112071205613a4164641a0a2202080108f2fdb6f50d");
    tfpb_error error;
    ck_assert(
        !tfpb_profile_add_xspace_bytes(tfpb_profile_new(arena), bytes.data, bytes.len, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_NOT_FOUND);
}
END_TEST

START_TEST(bytes_that_are_no_run_are_refused) {
    tfpb_profile *profile = tfpb_profile_new(arena);
    tfpb_error error;
    ck_assert(!tfpb_profile_add_xspace_bytes(NULL, "", 0, &error) &&
              error.code == TFPB_ERROR_ARGUMENT);
    ck_assert(!tfpb_profile_add_xspace_bytes(profile, NULL, 1, &error) &&
              error.code == TFPB_ERROR_ARGUMENT);
    ck_assert(!tfpb_profile_add_xspace_bytes(profile, NULL, 0, &error) &&
              error.code == TFPB_ERROR_NOT_FOUND);
    ck_assert(!tfpb_profile_add_xspace_bytes(profile, "\n\5", 2, &error) &&
              error.code == TFPB_ERROR_TRUNCATED);
}
END_TEST

/* The rules of ParseTfOpFullname in TensorFlow's tf_op_utils.cc. */
static const char *const NAMES[][3] = {
    {"dense_1/MatMul:_MklMatMul", "dense_1/MatMul", "_MklMatMul"},
    {"Iterator::Model::Zip", "Iterator::Model::Zip", "Dataset"},
    {"jit(f)/transpose:transpose[permutation=(1, 0)]", "jit(f)/transpose", "transpose"},
    {"model/MatMul_12:", "model/MatMul_12", "MatMul"},
    {"Relu:", "Relu", "Relu"},
    {"MEMCPYHtoD", "MEMCPYHtoD", "MEMCPYHtoD"},
    {"MemcpyH2D"},
    {"EagerExecute: MatMul"},
    {"ExecutorState::Process"},
    {"_SOURCE:NoOp"},
    {"$train.py:12 step"},
    {""},
};

START_TEST(names_are_read_as_tensorflow_reads_them) {
    Tensorflow__Profiler__XSpace *space =
        space_of(PLANE("/host:CPU", EVENT_NAME(1, "") LINE(1, "", EVENT(1, 1, 1, ""))));
    space->planes[0]->event_metadata[0]->value->name = (char *)NAMES[_i][0];
    tfpb_error error;
    const tfpb_costs *costs = tfpb_slowest_nodes(arena, space, &error);
    ck_assert_int_eq(error.code, NAMES[_i][1] ? TFPB_OK : TFPB_ERROR_NOT_FOUND);
    ck_assert_pstr_eq(costs ? costs->items[0].name : NULL, NAMES[_i][1]);
    ck_assert_pstr_eq(costs ? costs->items[0].op : NULL, NAMES[_i][2]);
}
END_TEST

START_TEST(what_counts_as_a_step) {
    tfpb_steps steps = costs_of(space_of(STEPS[_i / 2].space), _i, TFPB_GROUP_OP)->steps;
    ck_assert_uint_eq(steps.count, STEPS[_i / 2].count);
    ck_assert_double_eq(steps.mean_nanos, 1000 * STEPS[_i / 2].mean_micros);
}
END_TEST

START_TEST(a_real_profile_by_op_is_what_python_adds_up) {
    const tfpb_costs *costs = costs_of(train_space(), _i, TFPB_GROUP_OP);
    const char *text = "";
    for (const tfpb_cost *cost = costs->items; cost < costs->items + costs->count; cost++) {
        text = tfpb_arena_printf(arena, "%s%s\t%" PRIu64 "\t%" PRIu64 "\n", text, cost->op,
                                 cost->calls, cost->nanos);
    }
    ck_assert_str_eq(text, file_text("tests/data/profiles/train.ops.tsv"));
    ck_assert(costs->runs == 1 && costs->steps.count == 3);
}
END_TEST

START_TEST(the_walk_looks_up_names_and_stats) {
    /* clang-format off */
    Tensorflow__Profiler__XSpace *space = space_of(
        PLANE("empty", LINE(1, "", ""))
        PLANE("p", STAT_NAME(-5, "low") STAT_NAME(900, "high") STAT_NAME(7, "shared") EVENT_NAME(2, "other")
              "event_metadata { key: 40 value { name: 'e' " STAT(7, "double_value: 0.5") " } }"
              "lines { timestamp_ns: 7 " EVENT(40, 1, 2, STAT(900, "ref_value: 7") STAT(-5, "int64_value: -3")
                                                         STAT(8, "bytes_value: 'ab'") STAT(8, "uint64_value: 4")) " }"
              LINE(2, "", "") "lines { timestamp_ns: 5000 " EVENT(41, -2, 1, "") " }"));
    /* clang-format on */
    tfpb_xspace_walk *walk = tfpb_xspace_walk_new(arena, space, NULL);
    tfpb_xevent first = *tfpb_xspace_next(walk);
    const tfpb_xevent *second = tfpb_xspace_next(walk);
    ck_assert(second->start_nanos == 3000 && !*second->name && second->stat_count == 0);
    ck_assert(!tfpb_xspace_next(walk) && !tfpb_xspace_next(walk));

    ck_assert(first.plane == space->planes[1] && first.line == first.plane->lines[0]);
    ck_assert(first.start_nanos == 1007 && first.nanos == 2000 && first.stat_count == 5);
    ck_assert_str_eq(first.name, "e");
    ck_assert_str_eq(tfpb_xevent_find_stat(&first, "high").value.string, "shared");
    ck_assert_int_eq(tfpb_xevent_find_stat(&first, "low").value.int64, -3);
    ck_assert_double_eq(tfpb_xevent_find_stat(&first, "shared").value.float64, 0.5);
    ck_assert(tfpb_xevent_stat(&first, 2).kind == TFPB_XSTAT_BYTES);
    ck_assert(tfpb_xevent_stat(&first, 3).value.uint64 == 4 && !*tfpb_xevent_stat(&first, 3).name);
    ck_assert(tfpb_xevent_stat(&first, 5).kind == TFPB_XSTAT_NONE);
    ck_assert(tfpb_xevent_find_stat(&first, "none").kind == TFPB_XSTAT_NONE);
}
END_TEST

START_TEST(holes_in_a_hand_made_space_are_empty_messages) {
    Tensorflow__Profiler__XSpace *space = space_of(
        PLANE("", OPS LINE(1, "", EVENT(1, 1, 1, "") EVENT(1, 5, 2, STAT(1, "")))) PLANE("", ""));
    space->planes[0]->name = NULL;
    space->planes[0]->event_metadata[1]->key = 1;
    space->planes[0]->event_metadata[2]->value = NULL;
    space->planes[0]->lines[0]->events[0] = NULL;
    space->planes[0]->lines[0]->events[1]->stats[0] = NULL;
    space->planes[1] = NULL;
    ck_assert_str_eq(rows_of(tfpb_slowest_nodes(arena, space, NULL)), "b:1:2");
}
END_TEST

START_TEST(the_walk_takes_null) {
    tfpb_error error;
    ck_assert(!tfpb_xspace_walk_new(arena, NULL, &error) && error.code == TFPB_ERROR_ARGUMENT);
    ck_assert(!tfpb_xspace_walk_new(NULL, train_space(), &error) &&
              error.code == TFPB_ERROR_MEMORY);
    ck_assert(!tfpb_xspace_next(NULL) && !*tfpb_xevent_stat(NULL, 0).name);
    ck_assert(tfpb_xevent_find_stat(NULL, NULL).kind == TFPB_XSTAT_NONE);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("xspace");
    TCase *tests = add_case(suite, "all");
    tcase_add_loop_test(tests, what_counts_as_an_op, 0, 2 * LENGTH_OF(SPACES));
    tcase_add_loop_test(tests, bytes_are_read_as_the_parser_reads_them, 0, LENGTH_OF(ODD_EVENTS));
    tcase_add_test(tests, a_line_may_have_its_fields_in_any_order);
    tcase_add_test(tests, bytes_that_are_no_run_are_refused);
    tcase_add_loop_test(tests, names_are_read_as_tensorflow_reads_them, 0, LENGTH_OF(NAMES));
    tcase_add_loop_test(tests, what_counts_as_a_step, 0, 2 * LENGTH_OF(STEPS));
    tcase_add_loop_test(tests, a_real_profile_by_op_is_what_python_adds_up, 0, 2);
    tcase_add_test(tests, the_walk_looks_up_names_and_stats);
    tcase_add_test(tests, holes_in_a_hand_made_space_are_empty_messages);
    tcase_add_test(tests, the_walk_takes_null);
    return suite;
}
