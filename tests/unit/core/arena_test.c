#include <stdalign.h>
#include <stdlib.h>

#include "support/test.h"

typedef struct heap_use {
    size_t calls;
    size_t live;
    size_t bytes;
} heap_use;

static void *counted_alloc(void *context, size_t size) {
    heap_use *use = context;
    use->calls++;
    use->live++;
    use->bytes += size;
    return malloc(size);
}

static void counted_free(void *context, void *memory) {
    ((heap_use *)context)->live--;
    free(memory);
}

static size_t fill(tfpb_arena *target, size_t piece, size_t most) {
    size_t total = 0;
    for (void *memory; total < most && (memory = tfpb_arena_alloc(target, piece)); total += piece) {
        ck_assert((uintptr_t)memory % alignof(max_align_t) == 0);
        memset(memory, 0xaa, piece);
    }
    return total;
}

/* Under AddressSanitizer, an unused gap follows each piece. */
static size_t with_gaps(size_t total, size_t piece) {
    tfpb_arena *probe = tfpb_arena_new();
    size_t gap = tfpb_arena_copy(probe, "", 0) ? tfpb_arena_used(probe) - 8 : 0;
    tfpb_arena_free(probe);
    ck_assert_uint_le(gap, 16);
    return total / piece * (piece + gap);
}

START_TEST(a_buffer_alone_never_touches_the_heap) {
    char buffer[4096];
    heap_use use = {0};
    ProtobufCAllocator heap = {counted_alloc, counted_free, &use};
    tfpb_arena_options options = {.buffer = buffer + 1,
                                  .buffer_size = sizeof buffer - 1,
                                  .limit = sizeof buffer - 1,
                                  .allocator = &heap};
    tfpb_arena *fixed = tfpb_arena_new_with(&options);
    size_t total = fill(fixed, 16, SIZE_MAX);
    ck_assert_uint_gt(with_gaps(total, 16), sizeof buffer - 256);
    ck_assert(!tfpb_arena_ok(fixed));
    tfpb_arena_reset(fixed);
    ck_assert(tfpb_arena_ok(fixed));
    ck_assert_uint_eq(tfpb_arena_used(fixed), 0);
    ck_assert_uint_eq(fill(fixed, 16, SIZE_MAX), total);
    tfpb_arena_free(fixed);
    options.buffer_size = options.limit = 16;
    ck_assert_ptr_null(tfpb_arena_new_with(&options));
    ck_assert_uint_eq(use.calls, 0);
}
END_TEST

static const size_t pieces[] = {16, 1000, 30000};

START_TEST(a_limit_is_kept_and_mostly_usable) {
    enum {
        LIMIT = 1 << 20
    };
    heap_use use = {0};
    ProtobufCAllocator heap = {counted_alloc, counted_free, &use};
    tfpb_arena *limited =
        tfpb_arena_new_with(&(tfpb_arena_options){.limit = LIMIT, .allocator = &heap});
    size_t total = fill(limited, pieces[_i], SIZE_MAX);
    ck_assert_uint_gt(with_gaps(total, pieces[_i]), LIMIT * 3 / 4);
    ck_assert_uint_le(tfpb_arena_held(limited), tfpb_arena_limit(limited));
    ck_assert_uint_le(use.bytes, LIMIT);
    tfpb_arena_reset(limited);
    ck_assert_uint_eq(fill(limited, pieces[_i], SIZE_MAX), total);
    tfpb_arena_free(limited);
    ck_assert_uint_eq(use.live, 0);
}
END_TEST

START_TEST(a_small_limit_counts_all_that_comes_from_the_heap) {
    for (size_t limit = 256; limit < 6000; limit += 97) {
        heap_use use = {0};
        ProtobufCAllocator heap = {counted_alloc, counted_free, &use};
        tfpb_arena *limited =
            tfpb_arena_new_with(&(tfpb_arena_options){.limit = limit, .allocator = &heap});
        ck_assert_uint_gt(fill(limited, 16, SIZE_MAX), 0);
        ck_assert_uint_le(use.bytes, limit);
        ck_assert_uint_eq(tfpb_arena_held(limited), use.bytes);
        tfpb_arena_free(limited);
    }
}
END_TEST

START_TEST(a_reset_arena_repeats_its_work_without_the_heap) {
    heap_use use = {0};
    ProtobufCAllocator heap = {counted_alloc, counted_free, &use};
    tfpb_arena *reused = tfpb_arena_new_with(&(tfpb_arena_options){.allocator = &heap});
    fill(reused, pieces[_i], 300000);
    tfpb_arena_reset(reused);
    size_t calls = use.calls;
    for (int round = 0; round < 3; round++) {
        fill(reused, pieces[_i], 300000);
        tfpb_arena_reset(reused);
    }
    ck_assert_uint_eq(use.calls, calls);
    tfpb_arena_free(reused);
    ck_assert_uint_eq(use.live, 0);
}
END_TEST

START_TEST(scratch_has_the_allocator_and_the_rest_of_the_limit) {
    heap_use use = {0};
    ProtobufCAllocator heap = {counted_alloc, counted_free, &use};
    tfpb_arena *parent =
        tfpb_arena_new_with(&(tfpb_arena_options){.limit = 100000, .allocator = &heap});
    ck_assert_ptr_nonnull(tfpb_arena_alloc(parent, 60000));
    size_t calls = use.calls;
    tfpb_arena *scratch = tfpb_arena_new_scratch(parent);
    ck_assert_ptr_nonnull(tfpb_arena_alloc(scratch, 35000));
    ck_assert_ptr_null(tfpb_arena_alloc(scratch, 6000));
    ck_assert_uint_gt(use.calls, calls);
    tfpb_arena_free(scratch);
    tfpb_arena_free(parent);
    ck_assert_uint_eq(use.live, 0);
}
END_TEST

START_TEST(impossible_sizes_fail) {
    ck_assert_ptr_nonnull(tfpb_arena_alloc(arena, 0));
    ck_assert_ptr_null(tfpb_arena_copy(arena, NULL, 1));
    ck_assert(tfpb_arena_ok(arena));
    ck_assert_ptr_null(tfpb_arena_alloc(arena, SIZE_MAX));
    ck_assert_ptr_null(tfpb_arena_alloc_array(arena, SIZE_MAX / 2, 4));
    ck_assert_ptr_null(tfpb_arena_copy(arena, "", SIZE_MAX));
    ck_assert(!tfpb_arena_ok(arena));
}
END_TEST

START_TEST(null_acts_as_an_arena_that_ran_out) {
    ProtobufCAllocator *allocator = tfpb_arena_allocator(NULL);
    ck_assert_ptr_null(allocator->alloc(allocator->allocator_data, 1));
    allocator->free(allocator->allocator_data, NULL);
    ck_assert_ptr_null(tfpb_arena_printf(NULL, "%d", 1));
    ck_assert_ptr_null(tfpb_arena_copy(NULL, "a", 1));
    ck_assert(!tfpb_arena_ok(NULL));
    ck_assert_uint_eq(tfpb_arena_used(NULL) + tfpb_arena_held(NULL) + tfpb_arena_limit(NULL), 0);
    tfpb_arena_reset(NULL);
    tfpb_arena_free(NULL);
}
END_TEST

START_TEST(copies_end_in_nul) {
    tfpb_arena *plain = tfpb_arena_new_with(NULL);
    ck_assert_str_eq(tfpb_arena_copy(plain, "abc", 2), "ab");
    ck_assert_str_eq(tfpb_arena_copy(plain, NULL, 0), "");
    ck_assert_str_eq(tfpb_arena_printf(plain, "%s-%d", "a", 1), "a-1");
    tfpb_arena_free(plain);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("core/arena");
    TCase *tests = add_case(suite, "arena");
    tcase_add_test(tests, a_buffer_alone_never_touches_the_heap);
    tcase_add_test(tests, scratch_has_the_allocator_and_the_rest_of_the_limit);
    tcase_add_test(tests, impossible_sizes_fail);
    tcase_add_test(tests, null_acts_as_an_arena_that_ran_out);
    tcase_add_test(tests, copies_end_in_nul);
    tcase_add_test(tests, a_small_limit_counts_all_that_comes_from_the_heap);
    tcase_add_loop_test(tests, a_limit_is_kept_and_mostly_usable, 0, LENGTH_OF(pieces));
    tcase_add_loop_test(tests, a_reset_arena_repeats_its_work_without_the_heap, 0,
                        LENGTH_OF(pieces));
    return suite;
}
