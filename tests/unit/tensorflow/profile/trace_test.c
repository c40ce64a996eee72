#include "support/memory_stream.h"
#include "unit/tensorflow/profile/runs.h"

#include <stdlib.h>
#include <tfpb/trace.h>

static char *try_trace(tfpb_arena *limited, const void *run, tfpb_error *error) {
    static uint8_t text[1 << 18];
    memory_sink sink = {.data = text, .capacity = sizeof text};
    bool written = tfpb_write_trace(limited, run, memory_sink_output(&sink), error);
    return written ? tfpb_arena_copy(arena, text, sink.size) : NULL;
}

static char *trace_of(const void *run) {
    tfpb_error error;
    char *trace = try_trace(arena, run, &error);
    ck_assert_msg(trace && error.code == TFPB_OK, "%s", error.message);
    return trace;
}

static void check_has(const char *trace, const char *part) {
    ck_assert_msg(strstr(trace, part), "the trace lacks %s", part);
}

/* What follows `key` in a line, up to a quote. NULL if the line lacks it. */
static char *after(const char *line, const char *key) {
    const char *start = strstr(line, key);
    start = start ? start + strlen(key) : NULL;
    return start ? tfpb_arena_copy(arena, start, strcspn(start, "\"")) : NULL;
}

static uint64_t nanos_after(const char *line, const char *key) {
    char *end = NULL;
    uint64_t nanos = 1000 * strtoull(after(line, key), &end, 10);
    return nanos + (*end == '.' ? strtoull(end + 1, NULL, 10) : 0);
}

/* A device's title ends with its name in parentheses. */
static const char *process_of(const char *line) {
    char *title = after(line, "{\"name\":\"");
    char *name = strchr(title, '(');
    title[strcspn(title, ")")] = '\0';
    return name ? name + 1 : title;
}

/* An event in the form of timeline_events.py, or NULL if that has no row for it. */
static char *row_of(const char *line, const char *process, uint64_t origin) {
    if (strstr(line, "\"ph\":\"C\"") && strcmp(process, "Allocators") == 0) {
        return tfpb_arena_printf(arena, "C\t%s\t%" PRIu64 "\t%llu", after(line, "\"name\":\""),
                                 (origin + nanos_after(line, "\"ts\":")) / 1000,
                                 strtoull(strrchr(line, ':') + 1, NULL, 10));
    }
    if (!strstr(line, "\"ph\":\"X\"")) {
        return NULL;
    }
    uint64_t start = origin + nanos_after(line, "\"ts\":");
    char *row = tfpb_arena_printf(arena, "X\t%s\t%" PRIu64 "\t%" PRIu64 "\t%s\t%s", process,
                                  start / 1000, (start + nanos_after(line, "\"dur\":")) / 1000,
                                  after(line, "{\"name\":\""), after(line, "\"op\":\""));
    for (const char *key = strstr(line, "\"input"); key; key = strstr(key + 1, "\"input")) {
        row = tfpb_arena_printf(arena, "%s\t%s", row, after(key, "\":\""));
    }
    return row;
}

START_TEST(events_and_counters_are_those_of_timeline_py) {
    char *trace = trace_of(_i ? (void *)gpu_run() : small_run());
    char *expected = file_text(_i ? "tests/data/profiles/gpu.timeline.tsv"
                                  : "tests/data/profiles/small.timeline.tsv");
    uint64_t origin = nanos_after(trace, "\"origin_micros\":");
    const char *process = "";
    for (char *line = strtok(trace, "\n"); line; line = strtok(NULL, "\n")) {
        process = strstr(line, "\"process_name\"") ? process_of(line) : process;
        const char *row = row_of(line, process, origin);
        if (row) {
            char *match = strstr(expected, tfpb_arena_printf(arena, "%s\n", row));
            ck_assert_msg(match, "timeline.py has no %s", row);
            memset(match, '\n', strlen(row));
        }
    }
    ck_assert_str_eq(expected + strspn(expected, "\n"), "");
}
END_TEST

START_TEST(allocation_records_have_a_counter_of_their_own) {
    const char *records = strstr(trace_of(gpu_run()), "\"Allocation records\"");
    check_has(records, "\"ts\":11,\"name\":\"GPU_0_bfc\",\"args\":{\"bytes\":4096}}");
    check_has(records, "\"ts\":12,\"name\":\"GPU_0_bfc\",\"args\":{\"bytes\":5120}}");
    check_has(records, "\"ts\":29,\"name\":\"GPU_0_bfc\",\"args\":{\"bytes\":4096}}\n]}\n");
}
END_TEST

START_TEST(a_devices_title_starts_with_what_tells_it_apart) {
    const char *trace = trace_of(gpu_run());
    check_has(trace, "\"GPU:1/stream:all (/device:GPU:1/stream:all)\"");
    check_has(trace, "\"CPU:0 (/job:localhost/replica:0/task:0/device:CPU:0)\"");
    check_has(trace, "\"/host:CPU\"");
}
END_TEST

START_TEST(each_event_takes_the_first_free_lane_to_the_nanosecond) {
    const char *trace = trace_of(steps_of(
        "dev_stats { node_stats { all_start_nanos: 1798902128366605900 all_end_rel_nanos: 1 }"
        "            node_stats { all_start_nanos: 1798902128366605001 all_end_rel_nanos: 500 }"
        "            node_stats { all_start_nanos: 1798902128366605500 all_end_rel_nanos: 2 }"
        "            node_stats { all_start_nanos: 1798902128366605501 all_end_rel_nanos: 5 } }"));
    check_has(trace, "\"origin_micros\":1798902128366605}");
    check_has(trace, "\"tid\":2,\"cat\":\"Op\",\"ts\":0.001,\"dur\":0.500");
    check_has(trace, "\"tid\":3,\"cat\":\"Op\",\"ts\":0.500,\"dur\":0.002");
    check_has(trace, "\"tid\":2,\"cat\":\"Op\",\"ts\":0.501,\"dur\":0.005");
    check_has(trace, "\"tid\":2,\"cat\":\"Op\",\"ts\":0.900,\"dur\":0.001");
}
END_TEST

START_TEST(each_turn_of_a_loop_has_its_own_tensor) {
    Tensorflow__StepStats *steps =
        steps_of("dev_stats { node_stats { node_name: 'a' all_start_micros: 5 all_end_rel_micros: 1"
                 "  output { tensor_description { allocation_description {"
                 "    requested_bytes: 8 allocator_name: 'cpu' } } } } }");
    Tensorflow__DeviceStepStats *device = steps->dev_stats[0];
    ck_assert(
        tensorflow__device_step_stats__add_copy_node_stats(arena, device, device->node_stats[0]));
    device->node_stats[1]->all_start_micros = 15;
    const char *trace = trace_of(steps);
    check_has(trace, "\"ts\":1,\"name\":\"cpu\",\"args\":{\"bytes\":0}");
    check_has(trace, "\"ts\":10,\"name\":\"cpu\",\"args\":{\"bytes\":8}");
}
END_TEST

START_TEST(text_stays_text) {
    const char *trace = trace_of(
        steps_of("dev_stats { device: 'd\"\\n' node_stats { node_name: '\\033[2J\\0\\\\'"
                 "  timeline_label: 'n = \"%s(\\t)'"
                 "  memory { allocator_name: '\"' allocation_records { alloc_bytes: 1 } } } }"));
    check_has(trace, "{\"name\":\"d\\\"\\n\"}");
    check_has(trace, "{\"name\":\"\\u001b[2J\\u0000\\\\\",\"op\":\"\\\"%s\",\"input0\":\"\\t\"}");
    check_has(trace, "\"name\":\"\\\"\",\"args\":{\"bytes\":1}");
}
END_TEST

START_TEST(extreme_numbers_do_not_wrap) {
    const char *trace = trace_of(steps_of(
        "dev_stats { node_stats { all_start_micros: -1 all_end_rel_micros: -9223372036854775808 }"
        "  node_stats { all_start_micros: 9223372036854775807 all_end_rel_nanos: "
        "9223372036854775807"
        "    memory { allocation_records { alloc_micros: -1 alloc_bytes: 9223372036854775807 }"
        "             allocation_records { alloc_bytes: 9223372036854775807 } } } }"));
    check_has(trace, "\"ts\":0.000,\"dur\":0.000");
    check_has(trace, "\"ts\":18446744073709551.615,\"dur\":9223372036854775.807");
    check_has(trace, "{\"bytes\":9223372036854775807}");
}
END_TEST

START_TEST(an_xspace_has_every_line_with_its_names_and_stats) {
    /* clang-format off */
    const char *trace = trace_of(space_of(PLANE("no lines", "") PLANE("/device:GPU:0",
        "event_metadata { key: 1 value { name: 'a:Add' display_name: 'Add' " STAT(1, "double_value: 0.25") " } }"
        EVENT_NAME(2, "k\\\"") STAT_NAME(1, "s") STAT_NAME(2, "shared") LINE(1, "idle", "")
        "lines { name: 'long' display_name: 'short' timestamp_ns: 1 "
        EVENT(2, 20, 15, STAT(1, "ref_value: 2") STAT(2, "int64_value: -9007199254740993"))
        EVENT(1, 10, 20, "") EVENT(2, 12, 0, STAT(1, "bytes_value: 'abc'") STAT(2, "uint64_value: 7"))
        EVENT(2, 25, 5, STAT(1, "double_value: nan") STAT(2, "")) " }")));
    /* clang-format on */
    ck_assert(!strstr(trace, "no lines"));
    check_has(trace, "\"origin_micros\":0}");
    check_has(trace, "\"tid\":2,\"name\":\"thread_name\",\"args\":{\"name\":\"idle\"}");
    check_has(trace, "\"tid\":3,\"name\":\"thread_name\",\"args\":{\"name\":\"short\"}");
    check_has(trace, "\"tid\":3,\"cat\":\"Op\",\"ts\":10.001,\"dur\":20.000,\"name\":\"Add\","
                     "\"args\":{\"long_name\":\"a:Add\",\"s\":0.25}},\n{\"ph\":\"i\"");
    check_has(trace, "\"name\":\"k\\\"\",\"args\":{\"s\":\"3 bytes\",\"shared\":7}");
    check_has(trace, "\"tid\":4,\"cat\":\"Op\",\"ts\":20.001");
    check_has(trace, "{\"s\":\"shared\",\"shared\":\"-9007199254740993\"}");
    check_has(trace, "\"tid\":3,\"cat\":\"Op\",\"ts\":25.001");
    check_has(trace, "{\"s\":\"NaN\",\"shared\":null}");
}
END_TEST

START_TEST(an_xspaces_times_since_1970_keep_their_nanoseconds) {
    const char *trace = trace_of(
        space_of(PLANE("", "lines { timestamp_ns: 1798902128366605001 " EVENT(1, 2, 1, "") " }")));
    check_has(trace, "\"origin_micros\":1798902128366607}");
    check_has(trace, "\"ts\":0.001,\"dur\":1.000");
}
END_TEST

static bool count_write(void *count, const void *data, size_t size) {
    (void)data;
    (void)size;
    ++*(size_t *)count;
    return true;
}

START_TEST(the_output_gets_few_large_pieces) {
    Tensorflow__StepStats *steps = gpu_run();
    char *name = tfpb_arena_printf(arena, "%020000d", 7);
    steps->dev_stats[0]->node_stats[0]->node_name = name;
    const char *trace = trace_of(steps);
    ck_assert(strstr(trace, tfpb_arena_printf(arena, "{\"name\":\"%s\",\"op\"", name)));
    size_t writes = 0;
    ck_assert(tfpb_write_trace(arena, steps, (tfpb_output){count_write, &writes}, NULL));
    ck_assert_uint_le(writes, strlen(trace) / 1000);
}
END_TEST

START_TEST(every_arena_limit_ends_cleanly) {
    const void *run = _i ? (void *)gpu_run() : train_space();
    const char *trace = NULL;
    for (size_t limit = 512; !trace; limit += 64) {
        tfpb_arena *small = tfpb_arena_new_with(&(tfpb_arena_options){.limit = limit});
        tfpb_error error;
        trace = try_trace(small, run, &error);
        ck_assert_int_eq(error.code, trace ? TFPB_OK : TFPB_ERROR_MEMORY);
        tfpb_arena_free(small);
    }
    ck_assert_str_eq(trace, try_trace(NULL, run, NULL));
}
END_TEST

START_TEST(failures_say_why) {
    tfpb_error error;
    ck_assert(!try_trace(arena, NULL, &error) && error.code == TFPB_ERROR_ARGUMENT);
    ck_assert(!try_trace(arena, small_run()->cost_graph, &error) &&
              error.code == TFPB_ERROR_ARGUMENT);
    ck_assert(!try_trace(arena, &(Tensorflow__StepStats){0}, &error));
    ck_assert(error.code == TFPB_ERROR_ARGUMENT && strstr(error.message, "not initialised"));
    ck_assert(!try_trace(arena, steps_of("dev_stats {}"), &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_NOT_FOUND);
    ck_assert(!try_trace(arena, space_of(PLANE("", LINE(1, "", ""))), &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_NOT_FOUND);
    Tensorflow__StepStats *steps = gpu_run();
    steps->dev_stats[1]->node_stats[1]->memory[0]->allocator_name =
        tfpb_arena_printf(arena, "%2000d", 1);
    ck_assert(!try_trace(arena, steps, &error) && error.code == TFPB_ERROR_SIZE);
    ck_assert(!tfpb_write_trace(arena, gpu_run(), tfpb_file_output(NULL), &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_IO);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("trace");
    TCase *tests = add_case(suite, "all");
    tcase_add_loop_test(tests, events_and_counters_are_those_of_timeline_py, 0, 2);
    tcase_add_test(tests, allocation_records_have_a_counter_of_their_own);
    tcase_add_test(tests, a_devices_title_starts_with_what_tells_it_apart);
    tcase_add_test(tests, each_event_takes_the_first_free_lane_to_the_nanosecond);
    tcase_add_test(tests, each_turn_of_a_loop_has_its_own_tensor);
    tcase_add_test(tests, text_stays_text);
    tcase_add_test(tests, extreme_numbers_do_not_wrap);
    tcase_add_test(tests, an_xspace_has_every_line_with_its_names_and_stats);
    tcase_add_test(tests, an_xspaces_times_since_1970_keep_their_nanoseconds);
    tcase_add_test(tests, the_output_gets_few_large_pieces);
    tcase_add_loop_test(tests, every_arena_limit_ends_cleanly, 0, 2);
    tcase_add_test(tests, failures_say_why);
    return suite;
}
