/* Each line of cases.jsonl is a test case of its own, so CK_RUN_CASE=NAME runs one. */
#include <jansson.h>
#include <stdlib.h>

#include "support/exact.h"
#include "support/run_time_types.h"
#include "support/test.h"

#define CASES_PATH "tests/data/cases.jsonl"

static json_t *cases;

static const char *member(const json_t *line, const char *key) {
    const char *value = json_string_value(json_object_get(line, key));
    ck_assert_msg(value, "the case has no \"%s\"", key);
    return value;
}

static const tfpb_type *type_of(const json_t *line) {
    tfpb_error error;
    const tfpb_type *type = tfpb_find_type(&tfpb_schema, member(line, "type"), &error);
    ck_assert_msg(type, "%s", error.message);
    return type_under_test(type);
}

static void *parse_member(const json_t *line, const char *key) {
    tfpb_error error;
    ProtobufCBinaryData bytes = from_hex(member(line, key));
    void *message = parse_exact(arena, type_of(line), BINARY_FORMAT, bytes.data, bytes.len, &error);
    ck_assert_msg(message, "%s", error.message);
    return message;
}

/* The references leave unknown fields in their order of arrival, as our plain serializer does. */
static void check_output(const json_t *line, const void *message) {
    const tfpb_type *type = type_of(line);
    const char *actual = tfpb_unknown_check_none(type, message, NULL, NULL)
                             ? canonical_hex(type, message)
                             : to_hex(tfpb_serialize(arena, type, message, NULL, NULL));
    ck_assert_str_eq(actual, member(line, "output"));
    ck_assert_uint_eq(tfpb_size(type_of(line), message, NULL, NULL), strlen(actual) / 2);
}

static void check_reading(const json_t *line, format syntax, const void *input, size_t size) {
    tfpb_error error;
    void *message = parse_exact(arena, type_of(line), syntax, input, size, &error);
    if (json_is_true(json_object_get(line, "error"))) {
        ck_assert_ptr_null(message);
        ck_assert_int_gt(error.code, TFPB_ERROR_ARGUMENT);
        ck_assert_str_ne(error.message, "");
        ck_assert_uint_le(error.offset, size);
    } else {
        ck_assert_msg(message, "%s", error.message);
        check_output(line, message);
    }
}

static void check_merge(const json_t *line) {
    void *destination = parse_member(line, "dst");
    ck_assert(tfpb_merge(arena, type_of(line), destination, parse_member(line, "src"), NULL, NULL));
    check_output(line, destination);
}

static void check_equal(const json_t *line) {
    const tfpb_type *type = type_of(line);
    const void *a = parse_member(line, "a");
    const void *b = parse_member(line, "b");
    bool expected = json_is_true(json_object_get(line, "equal"));
    tfpb_error error;
    ck_assert_int_eq(tfpb_equal(type, a, b, NULL, &error), expected);
    ck_assert_int_eq(error.code, TFPB_OK);
    ck_assert_int_eq(tfpb_equal(type, b, a, NULL, NULL), expected);
    ck_assert_int_eq(tfpb_hash(type, a, NULL, NULL) == tfpb_hash(type, b, NULL, NULL), expected);
}

START_TEST(agrees_with_the_references) {
    const json_t *line = json_array_get(cases, (size_t)_i);
    const char *op = member(line, "op");
    if (strcmp(op, "parse") == 0) {
        ProtobufCBinaryData bytes = from_hex(member(line, "input"));
        check_reading(line, BINARY_FORMAT, bytes.data, bytes.len);
    } else if (strcmp(op, "text") == 0 || strcmp(op, "json") == 0) {
        check_reading(line, strcmp(op, "text") == 0 ? TEXT_FORMAT : JSON_FORMAT,
                      member(line, "input"), json_string_length(json_object_get(line, "input")));
    } else if (strcmp(op, "merge") == 0) {
        check_merge(line);
    } else {
        ck_assert_str_eq(op, "equal");
        check_equal(line);
    }
}
END_TEST

static void load_cases(void) {
    FILE *file = fopen(CASES_PATH, "r");
    if (!file) {
        perror(CASES_PATH);
        exit(EXIT_FAILURE);
    }
    cases = json_array();
    for (int next; (next = getc(file)) != EOF;) {
        if (next != '{') {
            continue;
        }
        ungetc(next, file);
        json_error_t error;
        json_t *line = json_loadf(file, JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK, &error);
        if (json_array_append_new(cases, line) != 0) {
            fprintf(stderr, CASES_PATH ":%zu: %s\n", json_array_size(cases) + 1, error.text);
            exit(EXIT_FAILURE);
        }
    }
    fclose(file);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("cases");
    load_cases();
    for (int i = 0; i < (int)json_array_size(cases); i++) {
        const char *name =
            json_string_value(json_object_get(json_array_get(cases, (size_t)i), "name"));
        tcase_add_loop_test(add_case(suite, name), agrees_with_the_references, i, i + 1);
    }
    return suite;
}
