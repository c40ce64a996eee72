/* Depth, size, memory and streams, in both formats. */
#include <errno.h>

#include "formats.h"
#include "support/memory_stream.h"

/* A step of nesting, and how many levels the wire parser counts for it. */
static const struct {
    const tfpb_type *type;
    format syntax;
    int levels;
    const char *open;
    const char *close;
} nestings[] = {
    {SCALARS, TEXT_FORMAT, 1, "child {", "}"},
    {SCALARS, JSON_FORMAT, 1, "\"child\": {", "}"},
    {MAPS, TEXT_FORMAT, 2, "by_i64 {value {", "}}"},
    {MAPS, JSON_FORMAT, 2, "\"byI64\": {\"0\": {", "}}"},
    {KNOWN, TEXT_FORMAT, 2, "any {[a/formats.Known] {", "}}"},
    {KNOWN, JSON_FORMAT, 2, "\"more\": [{", ", \"@type\": \"a/formats.Known\"}]"},
};

static char *repeat(const char *text, size_t count) {
    char *result = tfpb_arena_alloc(arena, count * strlen(text) + 1);
    size_t length = strlen(text);
    *result = '\0';
    for (size_t i = 0; i < count; i++) {
        memcpy(result + i * length, text, length + 1);
    }
    return result;
}

static void *read_in(tfpb_arena *home, format syntax, const tfpb_type *type, const char *text,
                     int depth, tfpb_error *error) {
    if (syntax == TEXT_FORMAT) {
        return tfpb_from_text(home, type, text, strlen(text),
                              &(tfpb_text_read_options){.max_depth = depth}, error);
    }
    tfpb_json_read_options options = {.max_depth = depth, .ignore_unknown_fields = true};
    return tfpb_from_json(home, type, text, strlen(text), &options, error);
}

static char *write_in(tfpb_arena *home, format syntax, const tfpb_type *type, const void *message,
                      int depth, tfpb_error *error) {
    if (syntax == TEXT_FORMAT) {
        tfpb_text_write_options options = {.max_depth = depth, .expand_any = true};
        return tfpb_to_text(home, type, message, &options, error);
    }
    return tfpb_to_json(home, type, message, &(tfpb_json_write_options){.max_depth = depth}, error);
}

static bool stream(format syntax, const tfpb_type *type, const void *message, tfpb_output output,
                   tfpb_error *error) {
    if (syntax == TEXT_FORMAT) {
        return tfpb_write_text(NULL, type, message, output,
                               &(tfpb_text_write_options){.expand_any = true}, error);
    }
    return tfpb_write_json(NULL, type, message, output, NULL, error);
}

static const char *nest(int row, size_t count) {
    const char *open = repeat(nestings[row].open, count);
    const char *close = repeat(nestings[row].close, count);
    return nestings[row].syntax == TEXT_FORMAT
               ? tfpb_arena_printf(arena, "%s%s", open, close)
               : tfpb_arena_printf(arena, "{%s\"a\": 1%s}", open, close);
}

START_TEST(depth_is_counted_as_on_the_wire) {
    format syntax = nestings[_i].syntax;
    const tfpb_type *type = nestings[_i].type;
    const char *text = nest(_i, (size_t)(TFPB_DEFAULT_DEPTH / nestings[_i].levels));
    tfpb_error error;
    void *message = read_in(arena, syntax, type, text, 0, &error);
    ck_assert_msg(message, "%s", error.message);
    ck_assert_ptr_null(read_in(arena, syntax, type, text, TFPB_DEFAULT_DEPTH - 1, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_DEPTH);
    ck_assert_ptr_null(read_in(arena, syntax, type, nest(_i, 20000), INT32_MAX, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_DEPTH);

    /* What is written within a limit is read within it, but as on the wire, a map entry that is
     * just at the limit is written with an empty value that is past it. */
    for (int depth = TFPB_DEFAULT_DEPTH - 4; depth <= TFPB_DEFAULT_DEPTH;
         depth += type == MAPS ? 2 : 1) {
        text = write_in(arena, syntax, type, message, depth, &error);
        ck_assert(text ? tfpb_equal(type, read_in(arena, syntax, type, text, depth, NULL), message,
                                    NULL, NULL)
                       : error.code == TFPB_ERROR_DEPTH && depth < TFPB_DEFAULT_DEPTH);
    }
}
END_TEST

START_TEST(what_is_skipped_has_a_depth_too) {
    tfpb_error error;
    const char *text = tfpb_arena_printf(arena, "retired {%s", repeat("a: [{", 20000));
    ck_assert_ptr_null(read_in(arena, TEXT_FORMAT, KNOWN, text, 0, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_DEPTH);
    text = tfpb_arena_printf(arena, "{\"a\": %s", repeat("[", 20000));
    ck_assert_ptr_null(read_in(arena, JSON_FORMAT, KNOWN, text, 0, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_DEPTH);
}
END_TEST

START_TEST(unknown_groups_count_as_levels) {
    void *message = parse_hex(SCALARS, "0b0b0c0c");
    tfpb_error error;
    ck_assert_ptr_nonnull(write_in(arena, TEXT_FORMAT, SCALARS, message, 2, &error));
    ck_assert_ptr_null(write_in(arena, TEXT_FORMAT, SCALARS, message, 1, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_DEPTH);
}
END_TEST

START_TEST(a_cycle_is_refused) {
    Kinds__Scalars cycle = KINDS__SCALARS__INIT;
    cycle.child = &cycle;
    tfpb_error error;
    ck_assert_ptr_null(write_in(arena, _i, SCALARS, &cycle, 0, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_DEPTH);
}
END_TEST

/* It has a long list, a large map, long strings with escapes, and nested payloads. */
static void *large_message(void) {
    const char *fields = "";
    for (int i = 0; i < 150; i++) {
        fields =
            tfpb_arena_printf(arena, "%s fields {key: '%d' value {bool_value: true}}", fields, i);
    }
    return read_as(
        TEXT_FORMAT, KNOWN,
        tfpb_arena_printf(arena,
                          "%s mask {paths: '%s'} any {[a/formats.Known] {object {%s} renamed: '%s' "
                          "any {[a/google.protobuf.BytesValue] {value: '%s'}}}}",
                          repeat("more {}", 300), repeat("p", 20000), fields, repeat("é\\0", 2000),
                          repeat("\\377a", 3000)));
}

START_TEST(a_stream_gets_the_same_text) {
    const void *message = large_message();
    const char *text = write_in(arena, _i, KNOWN, message, 0, NULL);
    memory_sink sink = {tfpb_arena_alloc(arena, strlen(text)), strlen(text), 0};
    ck_assert(stream(_i, KNOWN, message, memory_sink_output(&sink), NULL));
    ck_assert(sink.size == sink.capacity && memcmp(sink.data, text, sink.size) == 0);
    ck_assert(tfpb_equal(KNOWN, read_as(_i, KNOWN, text), message, NULL, NULL));
}
END_TEST

START_TEST(text_that_outgrows_blocks_counts_as_used) {
    tfpb_arena *home = tfpb_arena_new();
    size_t length = strlen(write_in(home, _i, KNOWN, large_message(), 0, NULL));
    ck_assert_uint_gt(tfpb_arena_used(home), length);
    ck_assert_uint_le(tfpb_arena_used(home), tfpb_arena_held(home));
    tfpb_arena_free(home);
}
END_TEST

static bool write_until_full(void *writes_left, const void *data, size_t size) {
    (void)data;
    (void)size;
    errno = ENOSPC;
    return (*(int *)writes_left)-- > 0;
}

START_TEST(a_stream_that_fails_is_not_written_again) {
    const void *message = large_message();
    tfpb_error error;
    int writes = 0;
    for (int left = 0; !stream(_i, KNOWN, message, (tfpb_output){write_until_full, &left}, &error);
         left = ++writes) {
        ck_assert(left == -1 && error.code == TFPB_ERROR_IO && !error.path[0]);
    }
    ck_assert_int_gt(writes, 2);
}
END_TEST

static bool count_bytes(void *total, const void *data, size_t size) {
    (void)data;
    *(uint64_t *)total += size;
    return true;
}

START_TEST(a_stream_has_no_size_limit) {
    enum {
        COUNT = 2100,
        SIZE = 1 << 20
    };
    char *letters = memset(tfpb_arena_alloc(arena, SIZE + 1), 'a', SIZE);
    letters[SIZE] = '\0';
    char *strings[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        strings[i] = letters;
    }
    Kinds__Lists message = KINDS__LISTS__INIT;
    message.text = strings;
    message.n_text = COUNT;
    uint64_t total = 0;
    ck_assert(stream(_i, LISTS, &message, (tfpb_output){count_bytes, &total}, NULL));
    ck_assert_uint_gt(total, (uint64_t)COUNT * SIZE);
}
END_TEST

START_TEST(running_out_of_memory_is_a_clean_error) {
    const void *message = large_message();
    const char *text = write_in(arena, _i, KNOWN, message, 0, NULL);
    bool is_done = false;
    for (size_t limit = 64; !is_done; limit += limit / 8) {
        tfpb_arena *small = tfpb_arena_new_with(&(tfpb_arena_options){.limit = limit});
        tfpb_error error;
        const void *read = read_in(small, _i, KNOWN, text, 0, &error);
        ck_assert(read ? tfpb_equal(KNOWN, read, message, NULL, NULL)
                       : error.code == TFPB_ERROR_MEMORY);
        tfpb_arena_reset(small);
        const tfpb_differences *found =
            tfpb_diff(small, KNOWN, message, KNOWN->default_instance, NULL, &error);
        ck_assert(found ? found->count == 302 : error.code == TFPB_ERROR_MEMORY);
        tfpb_arena_reset(small);
        const char *written = write_in(small, _i, KNOWN, message, 0, &error);
        ck_assert(written ? strcmp(written, text) == 0 : error.code == TFPB_ERROR_MEMORY);
        is_done = read && found && written;
        tfpb_arena_free(small);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("limits");
    TCase *tests = add_case(suite, "limits");
    tcase_add_loop_test(tests, depth_is_counted_as_on_the_wire, 0, LENGTH_OF(nestings));
    tcase_add_test(tests, what_is_skipped_has_a_depth_too);
    tcase_add_test(tests, unknown_groups_count_as_levels);
    tcase_add_loop_test(tests, a_cycle_is_refused, TEXT_FORMAT, JSON_FORMAT + 1);
    tcase_add_loop_test(tests, a_stream_gets_the_same_text, TEXT_FORMAT, JSON_FORMAT + 1);
    tcase_add_loop_test(tests, a_stream_that_fails_is_not_written_again, TEXT_FORMAT,
                        JSON_FORMAT + 1);
    tcase_add_loop_test(tests, text_that_outgrows_blocks_counts_as_used, 0, 2);
    if (IS_FAST_MACHINE) {
        tcase_add_loop_test(tests, a_stream_has_no_size_limit, 0, 2);
    }
    tcase_add_loop_test(tests, running_out_of_memory_is_a_clean_error, TEXT_FORMAT,
                        JSON_FORMAT + 1);
    return suite;
}
