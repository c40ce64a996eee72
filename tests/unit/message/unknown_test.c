/* Unknown fields. The bytes follow the encoding guide's rules for each wire type. */
#include <tensorflow/core/framework/graph.tfpb.h>
#include <tensorflow/core/framework/step_stats.tfpb.h>

#include "support/test.h"

#define STATS (&tensorflow__step_stats__type)

static const char every_wire_type[] = "10ac02190100000000000000220268692b08012c3502000000";

START_TEST(each_is_read_and_can_be_added) {
    const void *m = parse_hex(STATS, every_wire_type);
    void *rebuilt = tfpb_new(arena, STATS);
    tfpb_unknown_field fields[5];
    for (size_t i = 0; i < LENGTH_OF(fields); i++) {
        ck_assert(tfpb_unknown_get(m, i, &fields[i]));
        ck_assert_uint_eq(fields[i].number, i + 2);
        ck_assert(tfpb_unknown_add(arena, rebuilt, &fields[i]));
    }
    ck_assert(!tfpb_unknown_get(m, 5, &fields[0]));
    ck_assert_uint_eq(fields[0].value, 300);
    ck_assert_uint_eq(fields[1].value, 1);
    ck_assert_mem_eq(fields[2].data, "hi", 2);
    ck_assert_uint_eq(fields[4].value, 2);
    const uint8_t *next = fields[3].data;
    const uint8_t *end = next + fields[3].size;
    ck_assert(tfpb_unknown_next(&next, end, &fields[0]) && fields[0].number == 1);
    ck_assert(!tfpb_unknown_next(&next, end, &fields[0]));
    ck_assert_str_eq(canonical_hex(STATS, rebuilt), every_wire_type);

    uint8_t packed[32];
    size_t size = tensorflow__step_stats__pack(rebuilt, packed);
    ck_assert_str_eq(to_hex((ProtobufCBinaryData){size, packed}), every_wire_type);
}
END_TEST

START_TEST(invalid_ones_are_refused) {
    const tfpb_unknown_field invalid[] = {
        {.number = 0},
        {.number = 1 << 29},
        {.number = 2, .wire_type = TFPB_WIRE_GROUP_END},
        {.number = 2, .wire_type = TFPB_WIRE_FIXED32, .value = UINT64_MAX},
        {.number = 2, .wire_type = TFPB_WIRE_BYTES, .size = 1},
        {.number = 2, .wire_type = TFPB_WIRE_GROUP, .data = (const uint8_t *)"\x14", .size = 1},
    };
    void *m = tfpb_new(arena, STATS);
    for (size_t i = 0; i < LENGTH_OF(invalid); i++) {
        ck_assert_msg(!tfpb_unknown_add(arena, m, &invalid[i]), "field %zu", i);
    }
    ck_assert(!tfpb_unknown_merge(arena, NULL, m));
    ck_assert_uint_eq(tfpb_unknown_count(m), 0);
}
END_TEST

START_TEST(padding_and_order_in_groups_do_not_count) {
    const void *m = parse_hex(STATS, "1b080110021c1005");
    const void *other = parse_hex(STATS, "1085001b1002880081001c");
    ck_assert_str_eq(to_hex(tfpb_serialize(arena, STATS, other, NULL, NULL)), "10051b100208011c");
    ck_assert_str_eq(canonical_hex(STATS, other), "10051b080110021c");
    ck_assert_str_eq(canonical_hex(STATS, m), "10051b080110021c");
    ck_assert(tensorflow__step_stats__equal(m, other));
    ck_assert_uint_eq(tensorflow__step_stats__hash(m), tensorflow__step_stats__hash(other));
    ck_assert_uint_ne(tensorflow__step_stats__hash(parse_hex(STATS, "10011002")),
                      tensorflow__step_stats__hash(parse_hex(STATS, "10021001")));

    const void *stock =
        tensorflow__step_stats__unpack(tfpb_arena_allocator(arena), 3, from_hex("108500").data);
    ck_assert(tensorflow__step_stats__equal(stock, parse_hex(STATS, "1005")));
}
END_TEST

START_TEST(they_are_found_and_discarded_at_any_depth) {
    const tfpb_type *type = &tensorflow__graph_def__type;
    /* node {} node { attr { key: "T" value { 15: 1 } } } */
    void *graph = parse_hex(type, "0a000a092a070a015412027801");
    tfpb_error error;
    ck_assert(!tfpb_unknown_check_none(type, graph, NULL, &error));
    ck_assert_int_eq(error.code, TFPB_ERROR_LOSSY);
    ck_assert_str_eq(error.message,
                     "node[1].attr[\"T\"]: unknown field 15 in tensorflow.AttrValue");
    ck_assert(tfpb_unknown_discard(type, graph, NULL, &error));
    ck_assert(tfpb_unknown_check_none(type, graph, NULL, &error));
    ck_assert_str_eq(canonical_hex(type, graph), "0a000a072a050a01541200");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("message/unknown");
    TCase *tests = add_case(suite, "unknown fields");
    tcase_add_test(tests, each_is_read_and_can_be_added);
    tcase_add_test(tests, invalid_ones_are_refused);
    tcase_add_test(tests, padding_and_order_in_groups_do_not_count);
    tcase_add_test(tests, they_are_found_and_discarded_at_any_depth);
    return suite;
}
