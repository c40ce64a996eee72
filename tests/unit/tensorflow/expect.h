/* Assertions about messages and errors. */
#ifndef TESTS_UNIT_TENSORFLOW_EXPECT_H
#define TESTS_UNIT_TENSORFLOW_EXPECT_H

#include "support/test.h"

/* A failed call, whose error has this code and holds these words. */
#define expect_failure(result, error, expected_code, words)                                        \
    do {                                                                                           \
        ck_assert(!(result));                                                                      \
        ck_assert_msg((error).code == (expected_code) && strstr((error).message, words),           \
                      "code %d: %s", (error).code, (error).message);                               \
    } while (0)

static inline void expect_message(const tfpb_type *type, const void *message, const char *text) {
    ck_assert_ptr_nonnull(message);
    ck_assert_msg(tfpb_equal(type, message, parse_text(type, text), NULL, NULL), "found %s",
                  tfpb_to_text(arena, type, message, NULL, NULL));
}

/* A writer refuses the message, with these words as the cause. Then it forgets that. */
static inline void expect_mark(const tfpb_type *type, void *message, const char *words) {
    tfpb_error cause;
    ck_assert_msg(!tfpb_serialize(arena, type, message, NULL, &cause).data &&
                      strstr(cause.message, words),
                  "%s", cause.message);
    ck_assert(tfpb_forget_failures(type, message));
}

/* The message as another copy of protoc-c's code would have made it. */
static inline void *made_elsewhere(void *message) {
    ProtobufCMessage *base = message;
    ProtobufCMessageDescriptor *copy = tfpb_arena_alloc(arena, sizeof *copy);
    *copy = *base->descriptor;
    base->descriptor = copy;
    return message;
}

/* Runs `job` in ever larger arenas, so that each allocation fails in turn, until it succeeds. */
static inline void expect_clean_exhaustion(bool (*job)(tfpb_arena *, tfpb_error *)) {
    static _Alignas(max_align_t) char buffer[1 << 18];
    size_t failures = 0;
    for (size_t size = 256; size <= sizeof buffer; size += 8) {
        tfpb_arena_options options = {.buffer = buffer, .buffer_size = size, .limit = size};
        tfpb_arena *small = tfpb_arena_new_with(&options);
        tfpb_error error;
        bool succeeded = job(small, &error);
        bool is_whole = tfpb_arena_ok(small);
        tfpb_arena_free(small);
        if (succeeded) {
            ck_assert(is_whole && error.code == TFPB_OK && failures > 0);
            return;
        }
        if (error.code != TFPB_ERROR_MEMORY) {
            ck_abort_msg("in %zu bytes: %s", size, error.message);
        }
        failures++;
    }
    ck_abort_msg("the job never succeeded");
}

#endif
