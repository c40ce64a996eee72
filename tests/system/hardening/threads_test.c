/* Many threads read the same messages at once. `make check-threads` adds ThreadSanitizer. */
#include <pthread.h>
#include <tensorflow/core/protobuf/config.tfpb.h>
#include <tfpb/node.h>
#include <tfpb/profile.h>
#include <tfpb/trace.h>

#include "support/memory_stream.h"
#include "support/test.h"

enum {
    THREADS = 8,
    ATTRS = 200,
    TRACE_CAPACITY = 1 << 20,
};

static const tfpb_type *const type = &tensorflow__run_metadata__type;
static const Tensorflow__RunMetadata *run;
static const Tensorflow__NodeDef *node;
static const tfpb_field *attr_field;
static const tfpb_map_index *attr_index;
static pthread_barrier_t start;

static bool copies_agree(tfpb_arena *own) {
    ProtobufCBinaryData bytes = tfpb_serialize_canonical(own, type, run, NULL);
    void *merged = tfpb_new(own, type);
    void *on_heap = tfpb_heap_copy(NULL, type, run, NULL, NULL);
    const void *copies[] = {tfpb_parse(own, type, bytes.data, bytes.len, NULL, NULL),
                            tfpb_clone(own, type, run, NULL, NULL),
                            tfpb_merge(own, type, merged, run, NULL, NULL) ? merged : NULL,
                            on_heap};
    bool agree = tfpb_size(type, run, NULL, NULL) == bytes.len;
    for (size_t i = 0; i < LENGTH_OF(copies); i++) {
        const tfpb_differences *differences = tfpb_diff(own, type, run, copies[i], NULL, NULL);
        agree = agree && differences && differences->count == 0 &&
                tfpb_equal(type, run, copies[i], NULL, NULL) &&
                tfpb_hash(type, run, NULL, NULL) == tfpb_hash(type, copies[i], NULL, NULL);
    }
    protobuf_c_message_free_unpacked(on_heap, NULL);
    return agree;
}

static bool formats_agree(tfpb_arena *own) {
    const char *text = tfpb_to_text(own, type, run, NULL, NULL);
    const char *json = tfpb_to_json(own, type, run, NULL, NULL);
    return text && json &&
           tfpb_equal(type, run, tfpb_from_text(own, type, text, strlen(text), NULL, NULL), NULL,
                      NULL) &&
           tfpb_equal(type, run, tfpb_from_json(own, type, json, strlen(json), NULL, NULL), NULL,
                      NULL);
}

static bool lookups_agree(tfpb_arena *own) {
    bool agree = tfpb_find_type(&tfpb_schema, "RunMetadata", NULL) == type &&
                 tfpb_map_count(node, attr_field) >= ATTRS;
    for (int i = 0; i < ATTRS; i++) {
        const char *name = tfpb_arena_printf(own, "attr%d", i);
        float value;
        agree = agree && tfpb_attr_get_float(node, name, &value, NULL) && value == (float)i / 8 &&
                tfpb_map_index_find(attr_index, attr_field, tfpb_string_value(name));
    }
    return agree;
}

static bool reports_work(tfpb_arena *own) {
    memory_sink sink = {tfpb_arena_alloc(own, TRACE_CAPACITY), TRACE_CAPACITY, 0};
    return tfpb_slowest_nodes(own, run, NULL) &&
           tfpb_write_trace(own, run, memory_sink_output(&sink), NULL);
}

static void *read_everything(void *outcome) {
    tfpb_arena *own = tfpb_arena_new();
    pthread_barrier_wait(&start);
    *(bool *)outcome =
        copies_agree(own) && formats_agree(own) && lookups_agree(own) && reports_work(own);
    tfpb_arena_free(own);
    return NULL;
}

/* Nothing reads the message first, so a cache that filled on first use would race here. */
static void load_run(void) {
    ProtobufCBinaryData bytes = read_test_file("tests/data/small.run_metadata.pb");
    run = tfpb_parse(arena, type, bytes.data, bytes.len, NULL, NULL);
    ck_assert_ptr_nonnull(run);
    Tensorflow__NodeDef *first = run->partition_graphs[0]->node[0];
    for (int i = 0; i < ATTRS; i++) {
        const char *name = tfpb_arena_printf(arena, "attr%d", i);
        ck_assert(tfpb_attr_set_float(arena, first, name, (float)i / 8, NULL));
    }
    node = first;
    attr_field = tfpb_find_field(&tensorflow__node_def__type, "attr");
    attr_index = tfpb_map_index_new(arena, node, attr_field);
}

START_TEST(many_threads_read_one_message) {
    load_run();
    pthread_t threads[THREADS];
    bool outcomes[THREADS];
    ck_assert_int_eq(pthread_barrier_init(&start, NULL, THREADS), 0);
    for (int i = 0; i < THREADS; i++) {
        ck_assert_int_eq(pthread_create(&threads[i], NULL, read_everything, &outcomes[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
        ck_assert(outcomes[i]);
    }
    pthread_barrier_destroy(&start);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("threads");
    tcase_add_test(add_case(suite, "threads"), many_threads_read_one_message);
    return suite;
}
