/* The stack that parsing needs follows the depth limit, whatever the input holds. */
#include <kinds/kinds.tfpb.h>
#include <pthread.h>
#include <stdlib.h>

#include "support/test.h"

enum {
    STACK_SIZE = 2 << 20,
    STACK_ALIGNMENT = 1 << 16,
    PAINT = 0xa5,
    GROUP_START = 0x1b,
};

typedef struct attempt {
    size_t levels;
    tfpb_error error;
} attempt;

static void *parse_open_groups(void *context) {
    attempt *run = context;
    void *input = memset(tfpb_arena_alloc(arena, run->levels), GROUP_START, run->levels);
    return kinds__scalars__parse(arena, input, run->levels, &run->error);
}

__attribute__((no_sanitize("address"))) static size_t bytes_touched(const uint8_t *stack) {
    size_t untouched = 0;
    while (stack[untouched] == PAINT) {
        untouched++;
    }
    return STACK_SIZE - untouched;
}

static size_t stack_to_refuse(size_t levels) {
    uint8_t *stack = aligned_alloc(STACK_ALIGNMENT, STACK_SIZE);
    ck_assert_ptr_nonnull(stack);
    memset(stack, PAINT, STACK_SIZE);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    ck_assert_int_eq(pthread_attr_setstack(&attributes, stack, STACK_SIZE), 0);
    attempt run = {.levels = levels};
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, &attributes, parse_open_groups, &run), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    ck_assert_str_eq(run.error.message,
                     "byte 0: unknown field 3: groups nest past the depth limit");
    size_t size = bytes_touched(stack);
    free(stack);
    return size;
}

START_TEST(groups_far_past_the_limit_need_no_more_stack) {
    size_t just_past = stack_to_refuse(TFPB_DEFAULT_DEPTH + 1);
    ck_assert_uint_le(stack_to_refuse(TFPB_MAX_DEPTH + 1), just_past + 4096);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("wire/stack");
    tcase_add_test(add_case(suite, "stack"), groups_far_past_the_limit_need_no_more_stack);
    return suite;
}
