#include "unit/tensorflow/profile/runs.h"

/* A line of "name|op|device calls nanos launch_nanos" for each node. */
static const char *times_of(const void *run) {
    tfpb_error error;
    const tfpb_costs *costs = tfpb_slowest_nodes(arena, run, &error);
    ck_assert_msg(costs, "%s", error.message);
    const char *text = "";
    for (const tfpb_cost *cost = costs->items; cost < costs->items + costs->count; cost++) {
        const char *slash = strrchr(cost->device, '/');
        text = tfpb_arena_printf(arena, "%s%s|%s|%s %" PRIu64 " %" PRIu64 " %" PRIu64 "\n", text,
                                 cost->name, cost->op, slash ? slash + 1 : cost->device,
                                 cost->calls, cost->nanos, cost->launch_nanos);
    }
    return text;
}

static void check_bytes(const tfpb_cost *cost, uint64_t allocated, uint64_t output,
                        uint64_t temporary, uint64_t persistent) {
    ck_assert_uint_eq(cost->allocated_bytes, allocated);
    ck_assert_uint_eq(cost->output_bytes, output);
    ck_assert_uint_eq(cost->temporary_bytes, temporary);
    ck_assert_uint_eq(cost->persistent_bytes, persistent);
}

START_TEST(a_real_step_by_op_is_what_python_adds_up) {
    const Tensorflow__RunMetadata *run = small_run();
    const tfpb_costs *costs = tfpb_slowest_ops(arena, _i ? run->step_stats : (void *)run, NULL);
    const char *text = "";
    for (const tfpb_cost *cost = costs->items; cost < costs->items + costs->count; cost++) {
        text = tfpb_arena_printf(arena, "%s%s\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64 "\n", text,
                                 cost->op, cost->calls, cost->nanos, cost->allocated_bytes);
    }
    ck_assert_str_eq(text, file_text("tests/data/profiles/small.ops.tsv"));
    ck_assert(costs->runs == 1 && costs->total.nodes == 23 && costs->total.calls == 23);
}
END_TEST

START_TEST(gpu_work_counts_once_and_for_the_node_that_launched_it) {
    ck_assert_str_eq(times_of(gpu_run()), "conv|Conv2D|device:GPU:1 1 500000 25000\n"
                                          "conv|Conv2D|device:GPU:0 1 307000 20000\n"
                                          "edge_3_x|MEMCPYHtoD|device:GPU:0 1 9000 0\n"
                                          "reshape|Reshape|device:GPU:0 1 4000 0\n"
                                          "x|Const|device:CPU:0 1 3000 0\n"
                                          "_SOURCE|NoOp|device:GPU:0 1 2000 0\n"
                                          "_SOURCE|NoOp|device:CPU:0 1 1000 0\n");
    check_bytes(&tfpb_slowest_nodes(arena, gpu_run(), NULL)->items[1], 5120, 4096, 1024, 0);
}
END_TEST

#define NODE(name, micros) "node_stats { node_name: '" name "' all_end_rel_micros: " #micros " }"

static const char *const SHAPES[][2] = {
    /* Single streams count where nothing gathers them. */
    {DEVICE("/gpu:0/stream:7", NODE("a:Add", 2)) DEVICE("/gpu:0/stream:8", NODE("a:Add", 3))
         DEVICE("/gpu:1/stream:all", NODE("a:Add", 1)),
     "a|Add|device:GPU:0 2 5000 0\na|Add|device:GPU:1 1 1000 0\n"},
    /* One event under every name that a tracer has used. */
    {DEVICE("/gpu:0 (Tesla)/context#0/stream#1:memcpy", NODE("a:Add", 2))
         DEVICE("/device:GPU:0/memcpy", NODE("a:Add", 2))
             DEVICE("/device:GPU:0/stream:all", NODE("a:Add", 2)),
     "a|Add|device:GPU:0 1 2000 0\n"},
    /* The driver's GPU 3 is the session's GPU 0, and a memset is no repeat of a kernel. */
    {DEVICE("/device:GPU:3/stream:all", NODE("a:Add", 5))
         DEVICE("/device:GPU:3/stream:", NODE("a:Add", 2)) DEVICE("/job:a/gpu:0", NODE("a", 1)),
     "a||gpu:0 1 7000 1000\n"},
    /* Two tasks each have a GPU 0. */
    {DEVICE("/task:0/gpu:0", NODE("a", 1)) DEVICE("/task:1/gpu:0", NODE("a", 2))
         DEVICE("/task:1/gpu:0/stream:all", NODE("a:Add", 5)),
     "a||gpu:0 1 5000 2000\na||gpu:0 1 1000 0\n"},
    {DEVICE("/gpu:0/stream:all", NODE("void cudnn::scale<float>()", 1)),
     "void cudnn::scale<float>()||device:GPU:0 1 1000 0\n"},
    /* Copies have an op, and the name of the GPU that the session has for their stream's. */
    {DEVICE("/job:a/device:GPU:0", NODE("a", 1))
         DEVICE("/gpu:3 (Tesla)/context#0/stream#1:Kernel", NODE("a:Add", 5))
             DEVICE("/gpu:3 (Tesla)/context#0/stream#3:MemcpyDtoH",
                    NODE("edge_4_a::MemcpyDtoH", 3) NODE("MEMCPYHtoD", 2)),
     "a||device:GPU:0 1 5000 1000\nedge_4_a|MemcpyDtoH|device:GPU:0 1 3000 0\n"
     "MEMCPYHtoD|MEMCPYHtoD|device:GPU:0 1 2000 0\n"},
    /* The turns of a loop share their kernels' time without losing any. */
    {DEVICE("/gpu:0", NODE("a", 1) NODE("a", 1) NODE("a", 1))
         DEVICE("/gpu:0/stream:all", NODE("a:Add", 1)),
     "a||gpu:0 3 1000 3000\n"},
    {DEVICE("/host:CPU", NODE("a:Add#id=1#", 1)), "a|Add|host:CPU 1 1000 0\n"},
    /* A loop, and a negative time. */
    {DEVICE("cpu", NODE("a", 1) NODE("RecvTensor", -5) NODE("a", 2)),
     "a||cpu 2 3000 0\nRecvTensor|RecvTensor|cpu 1 0 0\n"},
    {DEVICE("cpu", NODE("a", 9223372036854775807) NODE("a", 9223372036854775807)),
     "a||cpu 2 18446744073709551615 0\n"},
};

START_TEST(other_shapes_of_trace) {
    ck_assert_str_eq(times_of(steps_of(SHAPES[_i][0])), SHAPES[_i][1]);
}
END_TEST

START_TEST(a_cost_graph_takes_its_ops_from_the_partitions) {
    const Tensorflow__RunMetadata *run = parse_text(
        &tensorflow__run_metadata__type,
        "cost_graph {"
        "  node { name: 'a' device: 'x' compute_cost: 3 input_info {} temporary_memory_size: 1"
        "         persistent_memory_size: 2 output_info { size: 10 alias_input_port: 0 }"
        "         output_info { size: 20 alias_input_port: -1 } }"
        "  node { name: 'a' device: 'y' compute_cost: 2 output_info { size: 100 } }"
        "  node { name: 'a' compute_cost: 1 } node { name: 'b' } }"
        "partition_graphs { node { name: 'a' device: 'x' op: 'Add' } node { name: 'b' op: 'Abs' } }"
        "partition_graphs { node { name: 'a' device: 'y' op: 'Mul' } }");
    ck_assert_str_eq(times_of(run),
                     "a|Add|x 1 3000 0\na|Mul|y 1 2000 0\na|| 1 1000 0\nb|Abs| 1 0 0\n");
    const tfpb_costs *costs = tfpb_slowest_nodes(arena, run->cost_graph, NULL);
    ck_assert_str_eq(costs->items[0].op, "");
    check_bytes(&costs->items[0], 31, 30, 1, 2);
    check_bytes(&costs->total, 131, 130, 1, 2);
}
END_TEST

START_TEST(op_performance_is_in_nanoseconds) {
    const void *run = parse_text(
        &tensorflow__op_performance_list__type,
        "op_performance { op { op: 'Add' device { type: 'CPU' } } node: 'a' compute_cost: 7"
        "  temporary_memory_size: 4"
        "  op_memory { output_memory: [10, 20] temp_memory: 4 persistent_memory: 5 } }"
        "op_performance { op { op: 'Mul' } compute_cost: 2 temporary_memory_size: 3 }"
        "op_performance { op { op: 'Abs' } compute_cost: 2 }");
    ck_assert_str_eq(times_of(run), "a|Add|CPU 1 7 0\n|Abs| 1 2 0\n|Mul| 1 2 0\n");
    check_bytes(&tfpb_slowest_ops(arena, run, NULL)->total, 37, 30, 7, 5);
}
END_TEST

START_TEST(estimates_add_up_and_efficiencies_are_means_by_time) {
    const void *run = parse_text(
        &tensorflow__op_performance_list__type,
        "op_performance { node: 'a' compute_cost: 30 compute_time: 3 memory_time: 4"
        "  compute_efficiency: 0.5 memory_efficiency: 0.1 }"
        "op_performance { node: 'b' compute_cost: 10 compute_time: 2 compute_efficiency: 0.25"
        "  memory_efficiency: nan }"
        "op_performance { node: 'c' compute_cost: 20 compute_efficiency: inf }");
    const tfpb_costs *costs = tfpb_slowest_nodes(arena, run, NULL);
    ck_assert(costs->items[0].compute_efficiency == 0.5 && costs->items[1].compute_efficiency == 0);
    ck_assert(costs->total.compute_nanos == 5 && costs->total.memory_nanos == 4);
    ck_assert(costs->total.compute_efficiency == 0.4375 &&
              costs->total.memory_efficiency == (double)0.1);
}
END_TEST

START_TEST(cost_graphs_combine_by_maximum_and_give_way_to_a_trace) {
    tfpb_profile *profile = profile_of(
        cost_graph_of("node { name: 'a' compute_cost: 9 } node { name: 'b' compute_cost: 1 }"));
    const void *graph = cost_graph_of("node { name: 'a' compute_cost: 4 temporary_memory_size: 8 } "
                                      "node { name: 'b' compute_cost: 2 }");
    ck_assert(tfpb_profile_add(profile, graph, NULL));
    const tfpb_costs *costs = tfpb_profile_costs(arena, profile, NULL, NULL);
    ck_assert_str_eq(rows_of(costs), "a:1:9 b:1:2");
    ck_assert(costs->is_maxima && costs->runs == 2 && costs->items[0].allocated_bytes == 8);

    ck_assert(tfpb_profile_add(profile, steps_of(DEVICE("", NODE("a", 3))), NULL));
    ck_assert(tfpb_profile_add(profile, graph, NULL));
    costs = tfpb_profile_costs(arena, profile, NULL, NULL);
    ck_assert_str_eq(rows_of(costs), "a:1:3");
    ck_assert(!costs->is_maxima && costs->runs == 1 && costs->cost_graphs_left_out == 3);
}
END_TEST

#define SUMMARY(plugin)                                                                            \
    "summary { value {} value { tensor { string_val: 'ab' }"                                       \
    "  metadata { plugin_data { plugin_name: '" plugin "' } } } }"

START_TEST(an_event_holds_run_metadata_in_two_ways) {
    static const char *const events[] = {"tagged_run_metadata { run_metadata: 'ab' }",
                                         SUMMARY("graph_run_metadata"), SUMMARY("text"), "step: 1"};
    for (size_t i = 0; i < LENGTH_OF(events); i++) {
        ProtobufCBinaryData bytes =
            tfpb_event_run_metadata(parse_text(&tensorflow__event__type, events[i]));
        ck_assert_pstr_eq(bytes.data ? to_hex(bytes) : NULL, i < 2 ? "6162" : NULL);
    }
    ck_assert_ptr_null(tfpb_event_run_metadata(NULL).data);
}
END_TEST

START_TEST(runs_add_up_without_growing_the_profile) {
    tfpb_arena *own = tfpb_arena_new();
    tfpb_profile *profile = tfpb_profile_new(own);
    ck_assert(tfpb_profile_add(profile, gpu_run(), NULL));
    size_t used = tfpb_arena_used(own);
    tfpb_arena_reset(arena);
    ck_assert(tfpb_profile_add(profile, gpu_run(), NULL));
    ck_assert_uint_eq(tfpb_arena_used(own), used);
    const tfpb_costs *nodes = tfpb_profile_nodes(arena, profile, TFPB_BY_MEMORY, NULL);
    const tfpb_costs *ops = tfpb_profile_ops(arena, profile, TFPB_BY_TIME, NULL);
    tfpb_arena_free(own);

    ck_assert(nodes->runs == 2 && nodes->count == 7 && nodes->total.nanos == 1652000);
    ck_assert(nodes->items[0].nanos == 614000 && nodes->items[0].allocated_bytes == 10240);
    ck_assert_str_eq(ops->items[0].op, "Conv2D");
    ck_assert(ops->items[0].nodes == 2 && ops->items[0].calls == 4);
    ck_assert(ops->items[0].launch_nanos == 90000 && ops->total.nanos == 1652000);
}
END_TEST

/* The names arrive in order, and all have the same unseeded XXH3, whose secret they start with. */
#define NAME(number) "\xb8\xfe\x6c\x39\x23\xa4\x4b\xbe" number "/MatMul/ReadVar_"

START_TEST(many_nodes_stay_apart) {
    const size_t count = 50000;
    Tensorflow__CostGraphDef *graph = tensorflow__cost_graph_def__new(arena);
    for (size_t i = 0; i < 2 * count; i++) {
        Tensorflow__CostGraphDef__Node *node = tensorflow__cost_graph_def__add_node(arena, graph);
        node->name = tfpb_arena_printf(arena, NAME("%08zu"), i % count);
        node->compute_cost = (int64_t)(i % count * (1 + i / count));
    }
    const tfpb_costs *costs = tfpb_slowest_nodes(arena, graph, NULL);
    ck_assert(costs->count == count && costs->items[0].nanos == 2000 * (count - 1));
    ck_assert_str_eq(costs->items[0].name, NAME("00049999"));
}
END_TEST

START_TEST(running_out_of_memory_never_gives_a_partial_result) {
    const void *runs[] = {small_run(), gpu_run(), calls_run(), small_run()->cost_graph,
                          train_space()};
    const void *run = runs[_i / 2];
    bool (*add)(tfpb_profile *, const void *, tfpb_error *) =
        _i % 2 ? tfpb_profile_add_critical_path : tfpb_profile_add;
    const uint64_t nanos =
        (_i % 2 ? tfpb_critical_path : tfpb_slowest_ops)(arena, run, NULL)->total.nanos;
    const tfpb_costs *costs = NULL;
    for (size_t limit = 512; !costs; limit += 256) {
        tfpb_arena *small = tfpb_arena_new_with(&(tfpb_arena_options){.limit = limit});
        tfpb_profile *profile = tfpb_profile_new(small);
        tfpb_error error;
        bool added = add(profile, run, NULL);
        ck_assert(added == (tfpb_profile_nodes(arena, profile, TFPB_BY_TIME, NULL) != NULL));
        costs = tfpb_profile_ops(small, profile, TFPB_BY_TIME, &error);
        ck_assert(costs ? costs->total.nanos == nanos : error.code == TFPB_ERROR_MEMORY);
        costs = costs && tfpb_profile_peaks(small, profile, &error) ? costs : NULL;
        ck_assert(costs || error.code == TFPB_ERROR_MEMORY);
        tfpb_arena_free(small);
    }
}
END_TEST

START_TEST(a_name_that_rows_repeat_has_a_limit) {
    Tensorflow__RunMetadata *run = small_run();
    char **name =
        _i ? &run->partition_graphs[0]->node[1]->op : &run->step_stats->dev_stats[0]->device;
    tfpb_profile *profile = tfpb_profile_new(arena);
    tfpb_error error;
    *name = tfpb_arena_printf(arena, "%*d", TFPB_MAX_SHARED_NAME + 1, 1);
    ck_assert(!tfpb_profile_add(profile, run, &error) && error.code == TFPB_ERROR_SIZE);
    ++*name;
    ck_assert(tfpb_profile_add(profile, run, NULL));
    ck_assert_uint_eq(tfpb_profile_ops(arena, profile, TFPB_BY_TIME, NULL)->runs, 1);
}
END_TEST

START_TEST(what_is_no_run_is_refused_and_not_counted) {
    tfpb_profile *profile = tfpb_profile_new(arena);
    tfpb_error error;
    ck_assert(!tfpb_profile_add(profile, NULL, &error) && error.code == TFPB_ERROR_ARGUMENT);
    ck_assert(!tfpb_profile_add(NULL, gpu_run(), &error) && error.code == TFPB_ERROR_ARGUMENT);
    ck_assert(!tfpb_profile_add(profile, (const void *)tensorflow__graph_def__default(), &error));
    ck_assert(error.code == TFPB_ERROR_ARGUMENT && strstr(error.message, "tensorflow.GraphDef"));
    ck_assert(!tfpb_profile_add(profile, &(Tensorflow__StepStats){0}, &error));
    ck_assert(error.code == TFPB_ERROR_ARGUMENT && strstr(error.message, "not initialised"));
    ck_assert(!tfpb_profile_add(profile, tensorflow__run_metadata__default(), &error));
    ck_assert(error.code == TFPB_ERROR_NOT_FOUND && strstr(error.message, "trace_level"));
    ck_assert(!tfpb_profile_ops(arena, profile, (tfpb_cost_order)3, NULL));
    ck_assert(!tfpb_slowest_nodes(NULL, gpu_run(), &error) && error.code == TFPB_ERROR_MEMORY);
    const tfpb_costs *costs = tfpb_profile_nodes(arena, profile, TFPB_BY_TIME, &error);
    ck_assert(costs->runs == 0 && costs->count == 0 && error.code == TFPB_OK);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("profile");
    TCase *tests = add_case(suite, "all");
    tcase_add_loop_test(tests, a_real_step_by_op_is_what_python_adds_up, 0, 2);
    tcase_add_test(tests, gpu_work_counts_once_and_for_the_node_that_launched_it);
    tcase_add_loop_test(tests, other_shapes_of_trace, 0, LENGTH_OF(SHAPES));
    tcase_add_test(tests, a_cost_graph_takes_its_ops_from_the_partitions);
    tcase_add_test(tests, op_performance_is_in_nanoseconds);
    tcase_add_test(tests, estimates_add_up_and_efficiencies_are_means_by_time);
    tcase_add_test(tests, cost_graphs_combine_by_maximum_and_give_way_to_a_trace);
    tcase_add_test(tests, an_event_holds_run_metadata_in_two_ways);
    tcase_add_test(tests, runs_add_up_without_growing_the_profile);
    tcase_add_test(tests, many_nodes_stay_apart);
    tcase_add_loop_test(tests, running_out_of_memory_never_gives_a_partial_result, 0, 9);
    tcase_add_loop_test(tests, a_name_that_rows_repeat_has_a_limit, 0, 2);
    tcase_add_test(tests, what_is_no_run_is_refused_and_not_counted);
    return suite;
}
