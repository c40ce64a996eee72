/* Fails each allocation of each operation in turn. The operation has to give what it gives with
 * memory to spare, or else TFPB_ERROR_MEMORY, a valid destination and no leak. */
#include <kinds/kinds.tfpb.h>
#include <stdlib.h>
#include <tensorflow/core/protobuf/config.tfpb.h>
#include <tensorflow/core/protobuf/meta_graph.tfpb.h>
#include <tfpb/record.h>

#include "support/random_message.h"
#include "support/test.h"
#include "system/hardening/operations.h"

enum {
    OUTPUT_CAPACITY = 1 << 20,
    GRAIN = 8,               /* of the arena: limits this far apart stop every allocation */
    LAST_CLOSE_LIMIT = 6000, /* past what most operations need for a small subject */
    PARTS_OF_LARGE_SUBJECT = 30,
    /* With its temporary memory, a call may hold this much more than the arena's limit. */
    LIMIT_FACTOR = 2,
    LIMIT_SLACK = 4096,
    SMALLEST_HEAP_ARENA = 1024,
};

/* ---- A heap that fails on demand ---- */

static struct {
    bool is_watched;
    size_t requests;
    size_t failing; /* the number of the request that fails, from 1 */
    ptrdiff_t live;
    size_t bytes; /* that the allocator has out */
    size_t most_bytes;
} heap;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size);
void __real_free(void *memory);

void *__wrap_malloc(size_t size) {
    if (heap.is_watched && ++heap.requests == heap.failing) {
        return NULL;
    }
    heap.live += heap.is_watched;
    return __real_malloc(size);
}

void __wrap_free(void *memory) {
    heap.live -= heap.is_watched && memory;
    __real_free(memory);
}

/* An offset shows a block that goes to free() although it came from the allocator, or the reverse.
 */
static void *allocate(void *context, size_t size) {
    (void)context;
    max_align_t *block = __wrap_malloc(sizeof *block + size);
    if (!block) {
        return NULL;
    }
    memcpy(block, &size, sizeof size);
    heap.bytes += size;
    heap.most_bytes = heap.bytes > heap.most_bytes ? heap.bytes : heap.most_bytes;
    return block + 1;
}

static void release(void *context, void *memory) {
    (void)context;
    max_align_t *block = (max_align_t *)memory - 1;
    size_t size;
    memcpy(&size, block, sizeof size);
    heap.bytes -= size;
    __wrap_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static ProtobufCAllocator allocator = {allocate, release, NULL};

/* ---- Subjects ---- */

static memory_sink new_sink(void) {
    return (memory_sink){tfpb_arena_alloc(arena, OUTPUT_CAPACITY), OUTPUT_CAPACITY, 0};
}

/* One of several parts has a large `attr` map too. */
static void *random_subject(const tfpb_type *type, int parts, bool is_printable) {
    generator random = {.state = 7, .arena = arena, .is_printable = is_printable};
    void *message = tfpb_new(arena, type);
    for (int i = 0; i < parts; i++) {
        ck_assert(tfpb_merge(arena, type, message, random_message(&random, type), NULL, NULL));
    }
    for (int i = 0; parts > 1 && i < 10 * parts; i++) {
        tfpb_value key = tfpb_string_value(tfpb_arena_printf(arena, "%d", i));
        ck_assert(tfpb_map_mut(arena, message, tfpb_find_field(type, "attr"), key));
    }
    for (uint32_t i = 0; !is_printable && i < 4U * (unsigned)parts; i++) {
        tfpb_unknown_field field = {1000 - i % 3, TFPB_WIRE_GROUP, 0, (const uint8_t *)"\10\1", 2};
        ck_assert(tfpb_unknown_add(arena, message, &field));
    }
    return message;
}

static subject new_subject(const tfpb_type *type, int parts) {
    subject made = {.type = type, .printable = random_subject(type, parts, true)};
    made.message = random_subject(type, parts, false);
    if (type == &tensorflow__run_metadata__type) {
        ProtobufCBinaryData real = read_test_file("tests/data/small.run_metadata.pb");
        made.message = tfpb_parse(arena, type, real.data, real.len, NULL, NULL);
    }
    made.bytes = tfpb_serialize_canonical(arena, type, made.message, NULL);
    made.reordered = tfpb_parse(arena, type, made.bytes.data, made.bytes.len, NULL, NULL);
    made.text = tfpb_to_text(arena, type, made.printable,
                             &(tfpb_text_write_options){.expand_any = true}, NULL);
    made.json = tfpb_to_json(arena, type, made.printable, NULL, NULL);

    memory_sink sink = new_sink();
    ck_assert(
        tfpb_write_delimited(arena, type, made.message, memory_sink_output(&sink), NULL, NULL));
    made.delimited = (ProtobufCBinaryData){sink.size, sink.data};

    sink = new_sink();
    tfpb_record_write_options gzip = {.compression = TFPB_COMPRESSION_GZIP};
    tfpb_record_writer *writer =
        tfpb_record_writer_new(arena, memory_sink_output(&sink), &gzip, NULL);
    ck_assert(tfpb_record_write(writer, made.bytes.data, made.bytes.len, NULL) &&
              tfpb_record_finish(writer, NULL) && made.text && made.json);
    made.compressed = (ProtobufCBinaryData){sink.size, sink.data};
    return made;
}

/* ---- Trials ---- */

typedef struct series {
    const operation *tested;
    subject given;
    tfpb_arena *spare;    /* for one trial's destination and checks */
    memory_sink expected; /* empty until a trial with memory to spare has filled it */
    memory_sink actual;
    size_t refusals;
} series;

/* Check's own assertions make a system call even when they pass, which is too slow here. */
#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0                                                                         \
                 : ck_abort_msg("%s is false for %s, limit %zu, request %zu: %s", #condition,      \
                                type->name, options.limit, heap.failing, attempt.error.message))

static bool append_valid(series *runs, const void *message, memory_sink *sink) {
    const tfpb_type *type = runs->given.type;
    ProtobufCBinaryData bytes = tfpb_serialize_canonical(runs->spare, type, message, NULL);
    const void *again = tfpb_parse(runs->spare, type, bytes.data, bytes.len, NULL, NULL);
    return protobuf_c_message_check(message) && tfpb_equal(type, message, again, NULL, NULL) &&
           tfpb_output_write(memory_sink_output(sink), bytes.data, bytes.len, NULL);
}

/* Whether the operation succeeded. */
static bool run_trial(series *runs, tfpb_arena_options options, size_t failing) {
    const tfpb_type *type = runs->given.type;
    tfpb_arena_reset(runs->spare);
    trial attempt = {.given = &runs->given, .heap = &allocator, .output = runs->actual};
    attempt.destination = tfpb_clone(runs->spare, type, runs->given.message, NULL, NULL);
    attempt.error.code = TFPB_ERROR_MEMORY;

    heap.requests = 0;
    heap.most_bytes = 0;
    heap.failing = failing;
    heap.is_watched = true;
    attempt.home = tfpb_arena_new_with(&options);
    bool succeeded = runs->tested->run(&attempt);
    heap.is_watched = false;

    if (succeeded) {
        EXPECT(append_valid(runs, attempt.destination, &attempt.output));
        EXPECT(!attempt.result || append_valid(runs, attempt.result, &attempt.output));
        if (runs->expected.size == 0) {
            memcpy(runs->expected.data, attempt.output.data, attempt.output.size);
            runs->expected.size = attempt.output.size;
        }
        EXPECT(attempt.output.size == runs->expected.size &&
               memcmp(attempt.output.data, runs->expected.data, runs->expected.size) == 0);
    } else {
        runs->refusals++;
        EXPECT(attempt.error.code == TFPB_ERROR_MEMORY);
        /* What was left half-done is valid, and its arena will not let it be written. */
        EXPECT(tfpb_equal(type, attempt.destination, runs->given.message, NULL, NULL) ||
               (tfpb_forget_failures(type, attempt.destination) &&
                append_valid(runs, attempt.destination, &attempt.output) &&
                !tfpb_serialize(attempt.home, type, attempt.destination, NULL, NULL).data));
    }
    EXPECT(options.limit < SMALLEST_HEAP_ARENA || tfpb_arena_held(attempt.home) <= options.limit);
    EXPECT(!options.limit || !options.allocator || strcmp(runs->tested->name, "heap_copy") == 0 ||
           heap.most_bytes <= LIMIT_FACTOR * options.limit + LIMIT_SLACK);

    heap.is_watched = true;
    tfpb_arena_free(attempt.home);
    heap.is_watched = false;
    EXPECT(heap.live == 0);
    return succeeded;
}

static void fail_each_request(series *runs, ProtobufCAllocator *source) {
    size_t failing = 0;
    do {
        run_trial(runs, (tfpb_arena_options){.allocator = source}, ++failing);
    } while (heap.requests >= failing);
}

/* Each allocation in turn finds the buffer full, and one that overruns it meets the sanitizer. */
static void fail_each_bump(series *runs, size_t last_close_limit) {
    bool fits = false;
    for (size_t limit = GRAIN; !fits; limit += limit < last_close_limit ? GRAIN : limit / 8 + 1) {
        void *buffer = malloc(limit);
        fits = run_trial(
            runs, (tfpb_arena_options){.buffer = buffer, .buffer_size = limit, .limit = limit}, 0);
        free(buffer);
    }
}

static void fail_at_limits(series *runs) {
    for (size_t limit = 1;
         !run_trial(runs, (tfpb_arena_options){.limit = limit, .allocator = &allocator}, 0);) {
        limit += limit / 8 + 200;
    }
}

static size_t run_series(const operation *tested, const tfpb_type *type, int parts) {
    series runs = {.tested = tested, .given = new_subject(type, parts), .spare = tfpb_arena_new()};
    runs.expected = new_sink();
    runs.actual = new_sink();
    ck_assert_msg(run_trial(&runs, (tfpb_arena_options){0}, 0), "it fails with memory to spare");
    fail_each_request(&runs, NULL);
    fail_each_request(&runs, &allocator);
    fail_each_bump(&runs, parts == 1 ? LAST_CLOSE_LIMIT : 0);
    fail_at_limits(&runs);
    tfpb_arena_free(runs.spare);
    return runs.refusals;
}

START_TEST(for_any_message) {
    const operation *tested = &message_operations[_i];
    size_t refusals = run_series(tested, &kinds__lists__type, 1);
    refusals += run_series(tested, &kinds__maps__type, 1);
    refusals += run_series(tested, &tensorflow__meta_graph_def__meta_info_def__type, 1);
    /* Its maps and unknown fields outgrow the scratch space on the stack. */
    refusals += run_series(tested, &tensorflow__name_attr_list__type, PARTS_OF_LARGE_SUBJECT);
    ck_assert((refusals == 0) == (strcmp(tested->name, "equal_and_hash") == 0));
}
END_TEST

START_TEST(for_its_own_message) {
    const operation *tested = &tensorflow_operations[_i];
    ck_assert_uint_gt(run_series(tested, tested->type, 1), 0);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("allocation");
    for (int i = 0; message_operations[i].name; i++) {
        tcase_add_loop_test(add_case(suite, message_operations[i].name), for_any_message, i, i + 1);
    }
    for (int i = 0; tensorflow_operations[i].name; i++) {
        TCase *tests = add_case(suite, tensorflow_operations[i].name);
        tcase_add_loop_test(tests, for_its_own_message, i, i + 1);
    }
    return suite;
}
