#include "support/random_message.h"
#include "unit/tensorflow/expect.h"
#include "unit/tensorflow/record/streams.h"

#include <inttypes.h>
#include <stdlib.h>
#include <tfpb/batch.h>
#include <tfpb/example.h>

static void expect_same_bits(const void *found, const void *expected, size_t size) {
    ck_assert_int_eq(memcmp(found, expected, size), 0);
}

#define EXPECT_ARRAY(type, array, ...)                                                             \
    expect_same_bits(array, (const type[]){__VA_ARGS__}, sizeof(type[]){__VA_ARGS__})

static const tfpb_feature_spec FIXTURE_SPECS[] = {
    {.name = "score", .dtype = TFPB_DT(FLOAT), .length = 1},
    {.name = "id", .dtype = TFPB_DT(INT64), .length = 1},
    {.name = "ids", .dtype = TFPB_DT(INT64), .length = 3},
    {.name = "raw", .dtype = TFPB_DT(STRING)},
    {.name = "none", .dtype = TFPB_DT(FLOAT)},
    {.name = "label", .dtype = TFPB_DT(STRING), .length = 1},
    {.name = "weights", .dtype = TFPB_DT(FLOAT)},
    {.name = "absent",
     .dtype = TFPB_DT(STRING),
     .length = 1,
     .default_values = &(const ProtobufCBinaryData){1, (uint8_t *)"?!"}},
};

static tfpb_batch *batch_of(const tfpb_feature_spec *specs, size_t count) {
    tfpb_error error;
    tfpb_batch *batch = tfpb_batch_new(arena, specs, count, NULL, &error);
    ck_assert_msg(batch && error.code == TFPB_OK, "%s", error.message);
    return batch;
}

/* From a block of just that size, which is gone afterwards, for the sanitizer to watch. */
static bool add_bytes(tfpb_batch *batch, ProtobufCBinaryData bytes, tfpb_error *error) {
    uint8_t *copy = bytes.len > 0 ? memcpy(malloc(bytes.len), bytes.data, bytes.len) : NULL;
    bool is_added = tfpb_batch_add(batch, copy, bytes.len, error);
    free(copy);
    return is_added;
}

static ProtobufCBinaryData sequence_bytes(const char *text) {
    const tfpb_type *type = &tensorflow__sequence_example__type;
    return tfpb_serialize(arena, type, parse_text(type, text), NULL, NULL);
}

START_TEST(reads_what_tensorflow_wrote) {
    tfpb_batch *batch = batch_of(FIXTURE_SPECS, LENGTH_OF(FIXTURE_SPECS));
    tfpb_record_reader *reader = reader_of(fixture(_i));
    tfpb_error error;
    ck_assert_uint_eq(tfpb_batch_read(batch, reader, 3, &error), 3);
    EXPECT_ARRAY(float, tfpb_batch_columns(batch)[0].floats, 0, 0.25F, 0.5F);
    ck_assert(tfpb_batch_read(batch, reader, 3, &error) == 2 && error.code == TFPB_OK);
    const tfpb_column *columns = tfpb_batch_columns(batch);
    ck_assert(columns[1].count == 2 && !columns[1].row_splits && !columns[3].step_splits);
    EXPECT_ARRAY(int64_t, columns[1].int64s, 3, 4);
    EXPECT_ARRAY(int64_t, columns[2].int64s, INT64_MIN, -3, INT64_MAX, INT64_MIN, -4, INT64_MAX);
    EXPECT_ARRAY(int64_t, columns[3].row_splits, 0, 3, 6);
    ck_assert_str_eq(to_hex(columns[3].bytes[3]), "610062");
    ck_assert_str_eq((const char *)columns[3].bytes[4].data, "");
    EXPECT_ARRAY(int64_t, columns[4].row_splits, 0, 0, 0);
    ck_assert_str_eq((const char *)columns[5].bytes[1].data, "café");
    EXPECT_ARRAY(float, columns[6].floats, -0.0F, 1.5F, -0.0F, 1.5F);
    ck_assert_str_eq((const char *)columns[7].bytes[1].data, "?");
    expect_failure(tfpb_batch_read(batch, reader, 3, &error), error, TFPB_END, "");
    ck_assert_uint_eq(tfpb_batch_size(batch), 0);
}
END_TEST

START_TEST(writes_what_tensorflow_wrote) {
    size_t count = LENGTH_OF(FIXTURE_SPECS) - 1;
    tfpb_batch *batch = batch_of(FIXTURE_SPECS, count);
    ck_assert_uint_eq(tfpb_batch_read(batch, reader_of(fixture(0)), 9, NULL), FIXTURE_RECORDS);
    memory_sink to = new_sink(1000);
    ck_assert(tfpb_batch_write(NULL, FIXTURE_SPECS, tfpb_batch_columns(batch), count,
                               FIXTURE_RECORDS, writer_to(&to, 0), NULL));
    ck_assert_uint_eq(to.size, fixture(0).len);
    tfpb_record_reader *ours = reader_of(bytes_in(to));
    tfpb_record_reader *theirs = reader_of(fixture(0));
    for (int i = 0; i < FIXTURE_RECORDS; i++) {
        ck_assert(tensorflow__example__equal(tfpb_example_read(arena, ours, NULL),
                                             tfpb_example_read(arena, theirs, NULL)));
    }
}
END_TEST

/* In these, N(...) is field N with that content, and the rest is hex. */
static ProtobufCBinaryData encode(const char *text) {
    uint8_t *bytes = tfpb_arena_alloc(arena, strlen(text) + 1);
    size_t starts[8] = {0};
    size_t depth = 0;
    size_t size = 0;
    for (; *text; text++) {
        if (*text == ')') {
            depth--;
            bytes[starts[depth] - 1] = (uint8_t)(size - starts[depth]);
        } else if (*text != ' ' && *++text == '(') {
            bytes[size] = (uint8_t)((text[-1] - '0') << 3 | 2);
            starts[depth++] = size += 2;
        } else if (*text != ' ') {
            bytes[size++] = *from_hex((char[]){text[-1], *text, '\0'}).data;
        }
    }
    return (ProtobufCBinaryData){size, bytes};
}

#define A(feature) "1(1(61) 2(" feature "))"
#define PADDING "1(1(62) 2(1(1(000000000000000000000000000000))))"

/* The feature "a" as int64s of any length, and of length 1 with the default 9. These are what
 * tf.io.parse_example gives, and then, where it refuses or drops good data, what protobuf does. */
static const char *const encodings[][3] = {
    {"", "", "9"},
    {A("3(1(05))"), "5", "5"},
    {A("3(1(ffffffffffffff7f))"), "72057594037927935", "72057594037927935"},
    {A("3(1(ffffffffffffffffff01))"), "-1", "-1"},
    {A("3(0805)"), "5", "5"},
    {A("3(0805 08ac02)"), "5 300", "wrong type"},
    {A("3(1(05 06))"), "5 6", "wrong type"},
    {A(""), "", "9"},
    {A("3()"), "", "wrong type"},
    {A("2()"), "wrong type", "wrong type"},
    {A("3(1(07))") A("3(1(01))"), "1", "1"},
    {A("3(1(07))") ") 1(" A("3(1(01))"), "1", "1"},
    {A("3(1(07))") A(""), "", "7"},
    {A("1(1(78))") A("3(1(81))") A("3(1(07))"), "7", "7"},
    {"1(2(3(1(01))) 1(61))", "1", "1"},
    {") 2801 2d00000000 290000000000000000 2(ff) 1(" A("3(1(01))"), "1", "1"},
    {"1(1(6100) 2(3(1(01))))", "", "9"},
    {A("3(1(81))"), "malformed input", "malformed input"},
    {A("3(1(8080808080808080808000))"), "malformed input", "malformed input"},
    {A("3(0a05 01)"), "malformed input", "malformed input"},
    {A("1a05"), "malformed input", "malformed input"},
    {"1(1(61) 1205)", "malformed input", "malformed input"},
    {"0a7f", "malformed input", "malformed input"},
    {") 2b 2c 1(", "malformed input", "malformed input"},
    {") 00 1(", "malformed input", "malformed input"},

    {A("3(1(01) 1(02) 0803)"), "1 2 3", "wrong type"},
    {A("3(1(01)) 3(1(02))"), "1 2", "wrong type"},
    {A("3(1(01)) 2(1(00000000)) 3(1(02))"), "2", "2"},
    {A("2001 3(1001 0d00000000 1(01))"), "1", "1"},
    {"1(1(61) 2(3(1(01))) 1801 2() 2(3(1(02))))", "1 2", "wrong type"},
    {"1001 1(1(61))", "", "9"},
};

static const char *int64s_from(const char *record, size_t length) {
    const tfpb_feature_spec spec = {.name = "a",
                                    .dtype = TFPB_DT(INT64),
                                    .length = length,
                                    .default_values = length ? &(int64_t){9} : NULL};
    tfpb_batch *batch = batch_of(&spec, 1);
    tfpb_error error;
    const char *text = add_bytes(batch, encode(record), &error) ? "" : tfpb_code_text(error.code);
    const tfpb_column *column = tfpb_batch_columns(batch);
    for (size_t i = 0; i < column->count; i++) {
        text = tfpb_arena_printf(arena, "%s%s%" PRId64, text, i ? " " : "", column->int64s[i]);
    }
    return text;
}

/* An entry near the end of a record takes another path, so each is tried with more after it. */
START_TEST(every_encoding_gives_the_reference_values) {
    for (size_t i = 0; i < 4; i++) {
        const char *padding = i / 2 ? PADDING : "";
        const char *record = tfpb_arena_printf(arena, "1(%s%s)", encodings[_i][0], padding);
        ck_assert_str_eq(int64s_from(record, i % 2), encodings[_i][1 + i % 2]);
    }
}
END_TEST

static const tfpb_feature_spec SEQUENCE_SPECS[] = {
    {.name = "a", .dtype = TFPB_DT(STRING), .is_list = true},
    {.name = "a", .dtype = TFPB_DT(FLOAT), .length = 1},
    {.name = "xy", .dtype = TFPB_DT(FLOAT), .length = 2, .is_list = true},
    {.name = "n", .dtype = TFPB_DT(INT64), .length = 1, .is_list = true, .allow_missing = true},
};

#define CONTEXT "context { feature { key: 'a' value { float_list { value: 2 } } } }"
#define LIST(key, steps) "feature_list { key: '" key "' value { feature: [" steps "] } } "
#define FLOATS(values) "{ float_list { value: [" values "] } }"

static const char *const SEQUENCES[] = {
    CONTEXT "feature_lists {" LIST("a", "{ bytes_list { value: ['x', 'y'] } }, { bytes_list {} }")
        LIST("xy", FLOATS("1, 2") "," FLOATS("3, 4")) LIST("n", "") "}",
    CONTEXT "feature_lists {" LIST("a", "{ bytes_list { value: 'z' } }") LIST("xy", "")
        LIST("n", "{ int64_list { value: 8 } }") "}",
};

static const struct {
    const char *record;
    tfpb_code code;
    const char *message;
} faults[] = {
    {"", TFPB_ERROR_NOT_FOUND, "record 2 of the batch: feature \"a\": it is missing"},
    {"1(" A("") ")", TFPB_ERROR_TYPE, "feature \"a\": it has 0 values, not 1"},
    {"1(" A("1(1(78))") ")", TFPB_ERROR_TYPE, "it is of kind bytes_list, not float_list"},
    {"1(" A("2(1(000000))") ")", TFPB_ERROR_MALFORMED, "not a valid FloatList"},
    {"1(" A("2(0d00000000)") ") 2(" A("1(1(1(78))) 1(1(0a))") ")", TFPB_ERROR_MALFORMED,
     "feature list \"a\": step 2: the data is not a valid BytesList"},
    {"1(" A("2(0d00000000)") ") 2(" A("0a") ")", TFPB_ERROR_MALFORMED, "valid FeatureList"},
    {"1(" A("2(0d00000000)") ") 2(" A("1001 1(1(1(78)))") ")", TFPB_ERROR_NOT_FOUND,
     "feature list \"xy\": it is missing, and its spec has no allow_missing"},
};

START_TEST(a_bad_record_is_named_and_leaves_no_trace) {
    tfpb_batch *batch = batch_of(SEQUENCE_SPECS, LENGTH_OF(SEQUENCE_SPECS));
    tfpb_error error;
    ck_assert(add_bytes(batch, sequence_bytes(SEQUENCES[0]), &error));
    expect_failure(add_bytes(batch, encode(faults[_i].record), &error), error, faults[_i].code,
                   faults[_i].message);
    ck_assert(add_bytes(batch, sequence_bytes(SEQUENCES[1]), &error));
    const tfpb_column *columns = tfpb_batch_columns(batch);
    EXPECT_ARRAY(int64_t, columns[0].row_splits, 0, 2, 3);
    EXPECT_ARRAY(int64_t, columns[0].step_splits, 0, 2, 2, 3);
    EXPECT_ARRAY(int64_t, columns[2].row_splits, 0, 2, 2);
    EXPECT_ARRAY(float, columns[2].floats, 1, 2, 3, 4);
    EXPECT_ARRAY(int64_t, columns[3].row_splits, 0, 0, 1);

    memory_sink to = new_sink(1000);
    ck_assert(tfpb_batch_write(arena, SEQUENCE_SPECS, columns, LENGTH_OF(SEQUENCE_SPECS), 2,
                               writer_to(&to, 0), &error));
    tfpb_record_reader *reader = reader_of(bytes_in(to));
    const tfpb_type *type = &tensorflow__sequence_example__type;
    expect_message(type, tfpb_record_read_message(arena, type, reader, NULL, NULL), SEQUENCES[0]);
    expect_message(type, tfpb_record_read_message(arena, type, reader, NULL, NULL), SEQUENCES[1]);
}
END_TEST

START_TEST(good_records_come_before_a_fault_and_after_it) {
    memory_sink to = new_sink(1000);
    tfpb_record_writer *writer = writer_to(&to, 0);
    const char *const records[] = {"1(" A("3(0801)") ")", "", "1(" A("3(0803)") ")"};
    for (size_t i = 0; i < LENGTH_OF(records); i++) {
        ck_assert(tfpb_record_write(writer, encode(records[i]).data, encode(records[i]).len, NULL));
    }
    tfpb_record_reader *reader = reader_of(bytes_in(to));
    tfpb_batch *batch =
        batch_of(&(tfpb_feature_spec){.name = "a", .dtype = TFPB_DT(INT64), .length = 1}, 1);
    tfpb_error error;
    ck_assert(tfpb_batch_read(batch, reader, 9, &error) == 1 && error.code == TFPB_OK);
    expect_failure(tfpb_batch_read(batch, reader, 9, &error), error, TFPB_ERROR_NOT_FOUND,
                   "record 2 at byte 29: feature \"a\"");
    ck_assert(tfpb_record_keep_going(reader) && tfpb_batch_read(batch, reader, 9, NULL) == 1);
    EXPECT_ARRAY(int64_t, tfpb_batch_columns(batch)->int64s, 3);
}
END_TEST

/* Names that differ only at their start, in their middle or at their end, in ever other orders. */
START_TEST(many_features_of_any_name_and_width_are_told_apart) {
    enum {
        COUNT = 300,
        LONGEST = 150
    };
    generator dice = {.state = 3};
    tfpb_feature_spec specs[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const char *name = tfpb_arena_printf(arena, "%*d%*s", i % 5 * 9, i, i % 3 * 17, "");
        specs[i] = (tfpb_feature_spec){.name = name, .dtype = TFPB_DT(INT64)};
    }
    tfpb_batch *batch = batch_of(specs, COUNT);
    static int64_t values[COUNT][LONGEST];
    for (size_t round = 0; round < 6; round++) {
        Tensorflow__Example *example = tensorflow__example__new(arena);
        size_t lengths[COUNT];
        for (size_t j = 0; j < COUNT; j++) {
            size_t i = j * (round < 3 ? 7 : 11) % COUNT;
            lengths[i] = random_below(&dice, i % 4 ? 4 : LONGEST);
            for (size_t k = 0; k < lengths[i]; k++) {
                values[i][k] = (int64_t)(i % 8 ? random_number(&dice) : k % 128);
            }
            tfpb_example_set_int64_list(arena, example, specs[i].name, values[i], lengths[i], NULL);
        }
        tfpb_batch_clear(batch);
        ck_assert(add_bytes(
            batch, tfpb_serialize(arena, &tensorflow__example__type, example, NULL, NULL), NULL));
        const tfpb_column *columns = tfpb_batch_columns(batch);
        for (size_t i = 0; i < COUNT; i++) {
            ck_assert(columns[i].count == lengths[i] &&
                      memcmp(columns[i].int64s, values[i], lengths[i] * sizeof(int64_t)) == 0);
        }
    }
}
END_TEST

START_TEST(memory_is_reused) {
    tfpb_batch *batch = batch_of(FIXTURE_SPECS, LENGTH_OF(FIXTURE_SPECS));
    ProtobufCBinaryData record = tfpb_record_read(reader_of(fixture(0)), NULL);
    size_t used = 0;
    for (int i = 0; i < 2000; i++) {
        if (i % 100 == 0) {
            tfpb_batch_clear(batch);
            used = i == 300 ? tfpb_arena_used(arena) : used;
        }
        ck_assert(tfpb_batch_add(batch, record.data, record.len, NULL));
    }
    ck_assert_uint_eq(tfpb_arena_used(arena), used);
}
END_TEST

/* Forty million zeros take 320 MB as an array, and 40 MB or, compressed, far less in a file. */
START_TEST(the_limit_on_memory_follows_the_size_of_the_input) {
    ProtobufCBinaryData file = compressed_repeats("11231", "\0", 1, 40000000);
    const tfpb_feature_spec spec = {.name = "", .dtype = TFPB_DT(INT64)};
    tfpb_error error;
    expect_failure(tfpb_batch_read(batch_of(&spec, 1), reader_of(file), 1, &error), error,
                   TFPB_ERROR_SIZE, "max_memory raises it");

    const tfpb_batch_options small = {.max_memory = 2000};
    tfpb_batch *batch = tfpb_batch_new(arena, FIXTURE_SPECS + 2, 2, &small, NULL);
    ProtobufCBinaryData fixture_record = tfpb_record_read(reader_of(fixture(0)), NULL);
    while (tfpb_batch_add(batch, fixture_record.data, fixture_record.len, &error)) {
        ck_assert_uint_lt(tfpb_batch_size(batch), 2000 / (3 * sizeof(int64_t)));
    }
    expect_failure(false, error, TFPB_ERROR_SIZE, "limit of 2000 bytes");
}
END_TEST

static bool copy_sequences(tfpb_arena *small, tfpb_error *error) {
    tfpb_batch *batch = tfpb_batch_new(small, FIXTURE_SPECS + 7, 1, NULL, error);
    batch = batch ? tfpb_batch_new(small, SEQUENCE_SPECS, 4, NULL, error) : NULL;
    static ProtobufCBinaryData record;
    static tfpb_record_writer *writer;
    static memory_sink to;
    if (!writer) {
        record = sequence_bytes(SEQUENCES[0]);
        to = new_sink(10000);
        writer = writer_to(&to, 0);
    }
    for (int i = 0; batch && i < 30; i++) {
        batch = tfpb_batch_add(batch, record.data, record.len, error) ? batch : NULL;
    }
    return batch &&
           tfpb_batch_write(small, SEQUENCE_SPECS, tfpb_batch_columns(batch), 4, 30, writer, error);
}

START_TEST(every_arena_limit_ends_cleanly) {
    expect_clean_exhaustion(copy_sequences);
}
END_TEST

static const struct {
    tfpb_feature_spec spec;
    const char *message;
} bad_specs[] = {
    {{.dtype = TFPB_DT(FLOAT)}, "the name of spec 1 is NULL"},
    {{.name = "a", .dtype = TFPB_DT(FLOAT)}, "feature \"a\": two specs have this name"},
    {{.name = "b", .dtype = TFPB_DT(INT32)}, "must be INT64, FLOAT or STRING"},
    {{.name = "b", .dtype = TFPB_DT(FLOAT), .length = SIZE_MAX}, "more than a record can hold"},
    {{.name = "b", .dtype = TFPB_DT(FLOAT), .default_values = ""}, "need a length"},
    {{.name = "b", .dtype = TFPB_DT(FLOAT), .length = 1, .allow_missing = true}, "for a list"},
    {{.name = "b",
      .dtype = TFPB_DT(STRING),
      .length = 1,
      .default_values = &(const ProtobufCBinaryData){1, NULL}},
     "element 0"},
};

START_TEST(a_bad_spec_is_named) {
    const tfpb_feature_spec specs[] = {{.name = "a", .dtype = TFPB_DT(INT64)}, bad_specs[_i].spec};
    tfpb_error error;
    expect_failure(tfpb_batch_new(arena, specs, 2, NULL, &error), error, TFPB_ERROR_ARGUMENT,
                   bad_specs[_i].message);
}
END_TEST

static const float TWO_FLOATS[2];

static const struct {
    size_t length;
    tfpb_column column;
    const char *message;
} bad_columns[] = {
    {2, {.floats = TWO_FLOATS, .count = 2}, "feature \"a\": its count is 2, but should be 4"},
    {1, {.count = 2}, "the array is NULL"},
    {0, {.floats = TWO_FLOATS, .count = 2}, "row_splits is NULL"},
    {0, {.floats = TWO_FLOATS, .count = 2, .row_splits = (const int64_t[]){0, 3, 2}}, "never fall"},
    {0, {.floats = TWO_FLOATS, .count = 2, .row_splits = (const int64_t[]){1, 1, 2}}, "start at 0"},
    {0,
     {.floats = TWO_FLOATS, .count = 2, .row_splits = (const int64_t[]){0, 1, 3}},
     "should be 3"},
};

START_TEST(a_bad_column_writes_nothing) {
    const tfpb_feature_spec spec = {
        .name = "a", .dtype = TFPB_DT(FLOAT), .length = bad_columns[_i].length};
    memory_sink to = new_sink(100);
    tfpb_error error;
    expect_failure(
        tfpb_batch_write(arena, &spec, &bad_columns[_i].column, 1, 2, writer_to(&to, 0), &error),
        error, TFPB_ERROR_ARGUMENT, bad_columns[_i].message);
    ck_assert_uint_eq(to.size, 0);
}
END_TEST

START_TEST(bad_arguments_are_errors) {
    tfpb_error error;
    tfpb_batch *batch = batch_of(NULL, 0);
    memory_sink to = new_sink(1);
    ck_assert(tfpb_batch_add(batch, NULL, 0, NULL) && tfpb_batch_size(batch) == 1);
    tfpb_batch_clear(NULL);
    ck_assert(tfpb_batch_size(NULL) == 0 && !tfpb_batch_columns(NULL));
    expect_failure(tfpb_batch_new(arena, NULL, 1, NULL, &error), error, TFPB_ERROR_ARGUMENT, "");
    expect_failure(tfpb_batch_add(batch, NULL, 1, &error), error, TFPB_ERROR_ARGUMENT, "data");
    expect_failure(tfpb_batch_read(NULL, NULL, 1, &error), error, TFPB_ERROR_ARGUMENT, "batch");
    expect_failure(tfpb_batch_read(batch, NULL, 1, &error), error, TFPB_ERROR_ARGUMENT, "reader");
    expect_failure(tfpb_batch_write(arena, NULL, NULL, 0, 1, NULL, &error), error,
                   TFPB_ERROR_ARGUMENT, "writer");
    expect_failure(tfpb_batch_write(arena, NULL, NULL, 0, 1, writer_to(&to, 0), &error), error,
                   TFPB_ERROR_IO, "record 1 of the batch");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("batch");
    TCase *tests = add_case(suite, "all");
    tcase_add_loop_test(tests, reads_what_tensorflow_wrote, 0, FORMAT_COUNT);
    tcase_add_test(tests, writes_what_tensorflow_wrote);
    tcase_add_loop_test(tests, every_encoding_gives_the_reference_values, 0, LENGTH_OF(encodings));
    tcase_add_loop_test(tests, a_bad_record_is_named_and_leaves_no_trace, 0, LENGTH_OF(faults));
    tcase_add_test(tests, good_records_come_before_a_fault_and_after_it);
    tcase_add_test(tests, many_features_of_any_name_and_width_are_told_apart);
    tcase_add_test(tests, memory_is_reused);
    tcase_add_test(tests, the_limit_on_memory_follows_the_size_of_the_input);
    tcase_add_test(tests, every_arena_limit_ends_cleanly);
    tcase_add_loop_test(tests, a_bad_spec_is_named, 0, LENGTH_OF(bad_specs));
    tcase_add_loop_test(tests, a_bad_column_writes_nothing, 0, LENGTH_OF(bad_columns));
    tcase_add_test(tests, bad_arguments_are_errors);
    return suite;
}
