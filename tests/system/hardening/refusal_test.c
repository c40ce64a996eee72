/* Small inputs that ask for a great deal. Each is refused by name, within a small arena. */
#include <google/protobuf/any.tfpb.h>
#include <kinds/kinds.tfpb.h>
#include <tfpb/record.h>
#include <tfpb/tensor.h>

#include "support/bytes.h"
#include "support/memory_stream.h"
#include "system/hardening/capped.h"

enum {
    CAP = 1 << 20,
    LEVELS = 100000, /* enough to overflow the stack of a parser without a limit */
};

static const tfpb_type *const scalars = &kinds__scalars__type;
static const tfpb_type *const maps = &kinds__maps__type;
static tfpb_error error;

#define ASSERT_REFUSED(result, expected)                                                           \
    do {                                                                                           \
        ck_assert(!(result));                                                                      \
        ck_assert_msg(error.code == (expected), "%s", error.message);                              \
    } while (0)

static void *parse_capped(const tfpb_type *type, format syntax, ProtobufCBinaryData input) {
    return parse_exact(capped_arena(CAP), type, syntax, input.data, input.len, &error);
}

/* Wraps nothing in `prefix` and a length, `levels` times. */
static ProtobufCBinaryData nest_binary(ProtobufCBinaryData prefix, size_t levels) {
    size_t capacity = levels * (prefix.len + 4);
    uint8_t *end = (uint8_t *)tfpb_arena_alloc(arena, capacity) + capacity;
    uint8_t *front = end;
    for (size_t i = 0; i < levels; i++) {
        size_t size = (size_t)(end - front);
        uint8_t length[] = {size | 0x80, size >> 7 | 0x80, size >> 14 | 0x80, size >> 21};
        front -= prefix.len + sizeof length;
        memcpy(copy_bytes(front, prefix.data, prefix.len), length, sizeof length);
    }
    return (ProtobufCBinaryData){capacity, front};
}

static const struct {
    const tfpb_type *type;
    const char *head;
    const char *opening;
    const char *closing;
    const char *tail;
    format syntax;
    unsigned levels_each;
} nestings[] = {
    {&kinds__scalars__type, "", "\xa3\x06", "\xa4\x06", "", BINARY_FORMAT, 1},
    {&kinds__scalars__type, "", "child {", "}", "", TEXT_FORMAT, 1},
    {&kinds__scalars__type, "", "child: <", ">", "", TEXT_FORMAT, 1},
    {&kinds__maps__type, "", "by_i64: [{ value {", "}}]", "", TEXT_FORMAT, 2},
    {&google__protobuf__any__type, "", "[type.googleapis.com/google.protobuf.Any] {", "}", "",
     TEXT_FORMAT, 1},
    {&kinds__scalars__type, "{", "\"child\": {", "}", "}", JSON_FORMAT, 1},
    {&kinds__maps__type, "{", "\"byI64\": {\"1\": {", "}}", "}", JSON_FORMAT, 2},
    {&google__protobuf__any__type, "{",
     "\"@type\": \"type.googleapis.com/google.protobuf.Any\", \"value\": {", "}", "}", JSON_FORMAT,
     1},
    {&google__protobuf__any__type, "{", "\"value\": {",
     "}, \"@type\": \"type.googleapis.com/google.protobuf.Any\"", "}", JSON_FORMAT, 1},
};

static void *parse_nested(int index, size_t levels) {
    size_t count = levels / nestings[index].levels_each;
    ProtobufCBinaryData closings =
        repeat(BYTES(""), bytes_of(nestings[index].closing), count, bytes_of(nestings[index].tail));
    return parse_capped(
        nestings[index].type, nestings[index].syntax,
        repeat(bytes_of(nestings[index].head), bytes_of(nestings[index].opening), count, closings));
}

START_TEST(nesting_stops_at_the_limit) {
    ck_assert_msg(parse_nested(_i, TFPB_DEFAULT_DEPTH), "%s", error.message);
    ASSERT_REFUSED(parse_nested(_i, TFPB_DEFAULT_DEPTH + nestings[_i].levels_each),
                   TFPB_ERROR_DEPTH);
    ASSERT_REFUSED(parse_nested(_i, LEVELS), TFPB_ERROR_DEPTH);
}
END_TEST

START_TEST(nested_binary_messages_stop_at_the_limit) {
    ProtobufCBinaryData child = BYTES("\x82\x80\x01");
    ck_assert(parse_capped(scalars, BINARY_FORMAT, nest_binary(child, TFPB_DEFAULT_DEPTH)));
    ASSERT_REFUSED(parse_capped(scalars, BINARY_FORMAT, nest_binary(child, TFPB_DEFAULT_DEPTH + 1)),
                   TFPB_ERROR_DEPTH);
    ProtobufCBinaryData deep = nest_binary(child, LEVELS);
    tfpb_parse_options unbounded = {.max_depth = INT32_MAX};
    ASSERT_REFUSED(tfpb_parse(capped_arena(CAP), scalars, deep.data, deep.len, &unbounded, &error),
                   TFPB_ERROR_DEPTH);
}
END_TEST

START_TEST(skipped_json_stops_at_the_limit) {
    ProtobufCBinaryData json =
        repeat(BYTES("{\"unheardOf\": "), _i ? BYTES("[") : BYTES("{\"a\":"), LEVELS, BYTES(""));
    tfpb_json_read_options lenient = {.ignore_unknown_fields = true};
    ASSERT_REFUSED(
        tfpb_from_json(capped_arena(CAP), scalars, (char *)json.data, json.len, &lenient, &error),
        TFPB_ERROR_DEPTH);
}
END_TEST

/* The parser takes these bytes for one string; only a writer that opens it sees the levels. */
START_TEST(nesting_inside_bytes_does_not_reach_the_stack) {
    ProtobufCBinaryData unknown = nest_binary(BYTES("\xa2\x06"), LEVELS);
    const void *message = tfpb_parse(arena, scalars, unknown.data, unknown.len, NULL, NULL);
    const char *text = tfpb_to_text(capped_arena(16 * (size_t)CAP), scalars, message, NULL, &error);
    ck_assert_msg(text, "%s", error.message);

    const tfpb_type *any = &google__protobuf__any__type;
    ProtobufCBinaryData packed = nest_binary(BYTES("\n\025a/google.protobuf.Any\022"), 1000);
    message = tfpb_parse(arena, any, packed.data, packed.len, NULL, NULL);
    ASSERT_REFUSED(tfpb_to_json(capped_arena(CAP), any, message, NULL, &error), TFPB_ERROR_DEPTH);
}
END_TEST

/* Each level leads back twice, so a walk that went on after the limit would take 2^50 steps. */
static Kinds__Maps *new_cycle(void) {
    Kinds__Maps *message = kinds__maps__new(arena);
    for (int key = 0; key < 2; key++) {
        ck_assert(kinds__maps__mut_by_i64(arena, message, key));
        message->by_i64[key]->value = message;
    }
    return message;
}

START_TEST(a_cycle_is_refused_by_every_walk) {
    Kinds__Maps *cycle = new_cycle();
    tfpb_arena *home = capped_arena(CAP);
    const tfpb_code depth = TFPB_ERROR_DEPTH;
    ASSERT_REFUSED(tfpb_clone(home, maps, cycle, NULL, &error), depth);
    ASSERT_REFUSED(tfpb_merge(home, maps, kinds__maps__new(home), cycle, NULL, &error), depth);
    ASSERT_REFUSED(tfpb_merge(home, maps, cycle, cycle, NULL, &error), depth);
    ASSERT_REFUSED(tfpb_equal(maps, cycle, new_cycle(), NULL, &error), depth);
    ASSERT_REFUSED(tfpb_hash(maps, cycle, NULL, &error), depth);
    ASSERT_REFUSED(tfpb_diff(home, maps, cycle, new_cycle(), NULL, &error), depth);
    ASSERT_REFUSED(tfpb_diff(home, maps, cycle, maps->default_instance, NULL, &error), depth);
    ASSERT_REFUSED(tfpb_heap_copy(NULL, maps, cycle, NULL, &error), depth);
    ASSERT_REFUSED(tfpb_size(maps, cycle, NULL, &error) != SIZE_MAX, depth);
    ASSERT_REFUSED(tfpb_serialize(home, maps, cycle, NULL, &error).data, depth);
    ASSERT_REFUSED(tfpb_serialize_canonical(home, maps, cycle, &error).data, depth);
    ASSERT_REFUSED(tfpb_to_text(home, maps, cycle, NULL, &error), depth);
    ASSERT_REFUSED(tfpb_to_json(home, maps, cycle, NULL, &error), depth);
    ASSERT_REFUSED(tfpb_unknown_check_none(maps, cycle, NULL, &error), depth);
    ASSERT_REFUSED(tfpb_unknown_discard(maps, cycle, NULL, &error), depth);
    ck_assert(!kinds__maps__put_by_i64(home, kinds__maps__new(home), 1, cycle));
}
END_TEST

START_TEST(a_length_without_data_allocates_nothing) {
    /* A string, bytes, a message, packed varints, packed doubles and an unknown field. */
    static const char *const tags[] = {"7a", "8201", "8a01", "22", "62", "a206"};
    for (size_t i = 0; i < LENGTH_OF(tags); i++) {
        const char *hex = tfpb_arena_printf(arena, "%sf8ffffff07", tags[i]);
        ASSERT_REFUSED(parse_capped(&kinds__lists__type, BINARY_FORMAT, from_hex(hex)),
                       TFPB_ERROR_TRUNCATED);
    }
    memory_source source = {(const uint8_t *)"\xff\xff\xff\xff\x07\x08", 6, 0};
    ASSERT_REFUSED(
        tfpb_read_delimited(capped_arena(CAP), scalars, memory_source_input(&source), NULL, &error),
        TFPB_ERROR_TRUNCATED);
}
END_TEST

START_TEST(a_tiny_tensor_with_a_huge_shape_is_refused) {
    static const char *const tensors[] = {
        "dtype: DT_FLOAT float_val: 1 tensor_shape { dim { size: 1000000000 } }",
        "dtype: DT_INT8 tensor_shape { dim { size: 4294967296 } dim { size: 4294967296 } }",
        "dtype: DT_STRING string_val: 'a' tensor_shape { dim { size: 9223372036854775807 } }",
        "dtype: DT_STRING string_val: 'a' tensor_shape { dim { size: 1000000000 } }",
    };
    for (size_t i = 0; i < LENGTH_OF(tensors); i++) {
        const Tensorflow__TensorProto *tensor =
            parse_capped(&tensorflow__tensor_proto__type, TEXT_FORMAT, bytes_of(tensors[i]));
        ck_assert_ptr_nonnull(tensor);
        ASSERT_REFUSED(tfpb_tensor_to_array(capped_arena(CAP), tensor, tensor->dtype, NULL, &error),
                       TFPB_ERROR_SIZE);
    }
}
END_TEST

/* Records of zeros, which gzip shrinks a thousandfold. */
static memory_sink gzip_zeros(size_t record_size, size_t records) {
    memory_sink sink = {tfpb_arena_alloc(arena, CAP), CAP, 0};
    tfpb_record_write_options gzip = {.compression = TFPB_COMPRESSION_GZIP};
    tfpb_record_writer *writer =
        tfpb_record_writer_new(arena, memory_sink_output(&sink), &gzip, NULL);
    ProtobufCBinaryData zeros = repeat(BYTES(""), BYTES("\0\0\0\0"), record_size / 4, BYTES(""));
    for (size_t i = 0; i < records; i++) {
        ck_assert(tfpb_record_write(writer, zeros.data, zeros.len, NULL));
    }
    ck_assert(tfpb_record_finish(writer, NULL));
    return sink;
}

static uint64_t read_records(memory_sink file, size_t max_record_size) {
    memory_source source = {file.data, file.size, 0};
    tfpb_record_read_options options = {.max_record_size = max_record_size};
    tfpb_record_reader *reader =
        tfpb_record_reader_new(capped_arena(CAP), memory_source_input(&source), &options, NULL);
    while (tfpb_record_read(reader, &error).data) {
    }
    return tfpb_record_count(reader);
}

START_TEST(a_gzip_bomb_stays_within_the_caps) {
    memory_sink one_large = gzip_zeros(8 * (size_t)CAP, 1);
    ASSERT_REFUSED(read_records(one_large, CAP), TFPB_ERROR_SIZE);
    ASSERT_REFUSED(read_records(one_large, 0), TFPB_ERROR_MEMORY);
    ck_assert_uint_eq(read_records(gzip_zeros(CAP / 16, 128), 0), 128);
    ck_assert_int_eq(error.code, TFPB_END);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("refusal");
    TCase *tests = add_case(suite, "refusal");
    tcase_add_loop_test(tests, nesting_stops_at_the_limit, 0, LENGTH_OF(nestings));
    tcase_add_test(tests, nested_binary_messages_stop_at_the_limit);
    tcase_add_loop_test(tests, skipped_json_stops_at_the_limit, 0, 2);
    tcase_add_test(tests, nesting_inside_bytes_does_not_reach_the_stack);
    tcase_add_test(tests, a_cycle_is_refused_by_every_walk);
    tcase_add_test(tests, a_length_without_data_allocates_nothing);
    tcase_add_test(tests, a_tiny_tensor_with_a_huge_shape_is_refused);
    tcase_add_test(tests, a_gzip_bomb_stays_within_the_caps);
    return suite;
}
