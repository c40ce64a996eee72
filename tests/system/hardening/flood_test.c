/* A million of one thing. FLOOD_COUNT sets another number, and CK_RUN_CASE picks one to time. */
#include <kinds/kinds.tfpb.h>
#include <stdlib.h>
#include <tensorflow/core/framework/node_def.tfpb.h>

#include "support/bytes.h"
#include "system/hardening/capped.h"

static size_t count;
static tfpb_error error;

static void *parse_capped(const tfpb_type *type, format syntax, ProtobufCBinaryData input) {
    tfpb_arena *home = capped_arena((1 << 20) + count * 400);
    void *message = parse_exact(home, type, syntax, input.data, input.len, &error);
    ck_assert_msg(message, "%s", error.message);
    return message;
}

static void *parse_repeats(const tfpb_type *type, format syntax, ProtobufCBinaryData unit) {
    return parse_capped(type, syntax, repeat(BYTES(""), unit, count, BYTES("")));
}

START_TEST(one_submessage) {
    /* list { i: 7 } */
    const Tensorflow__AttrValue *value =
        parse_repeats(&tensorflow__attr_value__type, BINARY_FORMAT, BYTES("\x0a\x03\x1a\x01\x07"));
    ck_assert_uint_eq(value->list->n_i, count);
}
END_TEST

START_TEST(one_submessage_with_a_map) {
    /* func { attr { key: ... } }, with a new key each time */
    ProtobufCBinaryData input =
        repeat(BYTES(""), BYTES("\x52\x08\x12\x06\x0a\x04...."), count, BYTES(""));
    for (size_t i = 0; i < 4 * count; i++) {
        input.data[i / 4 * 10 + 6 + i % 4] = (uint8_t)('0' + (i / 4 >> i % 4 * 6 & 63));
    }
    const Tensorflow__AttrValue *value =
        parse_capped(&tensorflow__attr_value__type, BINARY_FORMAT, input);
    ck_assert_uint_eq(value->func->n_attr, count);
}
END_TEST

START_TEST(one_oneof) {
    /* i: 1 shape { dim {} } */
    const Tensorflow__AttrValue *value = parse_repeats(&tensorflow__attr_value__type, BINARY_FORMAT,
                                                       BYTES("\x18\x01\x3a\x02\x12\x00"));
    ck_assert_int_eq(value->value_case, TENSORFLOW__ATTR_VALUE__VALUE_SHAPE);
    ck_assert_uint_eq(value->shape->n_dim, 1);
}
END_TEST

START_TEST(one_map_key) {
    const Kinds__Maps *maps =
        parse_repeats(&kinds__maps__type, BINARY_FORMAT, BYTES("\x0a\x05\x0a\x01k\x10\x07"));
    ck_assert_uint_eq(maps->n_by_text, 1);
}
END_TEST

START_TEST(one_map_key_in_text) {
    const Kinds__Maps *maps =
        parse_repeats(&kinds__maps__type, TEXT_FORMAT, BYTES("by_text{key:'k'}"));
    ck_assert_uint_eq(kinds__maps__count_by_text(maps), 1);
}
END_TEST

START_TEST(lists_in_turn) {
    const Kinds__Lists *lists =
        parse_repeats(&kinds__lists__type, BINARY_FORMAT, BYTES("\x7a\x00\x08\x01\x0a\x01\x02"));
    ck_assert_uint_eq(lists->n_i32, 2 * count);
    ck_assert_uint_eq(lists->n_text, count);
}
END_TEST

START_TEST(lists_in_turn_in_text) {
    const Kinds__Lists *lists =
        parse_repeats(&kinds__lists__type, TEXT_FORMAT, BYTES("text:'' i32:[1,2] "));
    ck_assert_uint_eq(lists->n_i32, 2 * count);
    ck_assert_uint_eq(lists->n_text, count);
}
END_TEST

START_TEST(pieces_of_one_string_in_text) {
    ProtobufCBinaryData input = repeat(BYTES("text:"), BYTES(" 'a\\n'"), count, BYTES(""));
    const Kinds__Scalars *scalars = parse_capped(&kinds__scalars__type, TEXT_FORMAT, input);
    ck_assert_uint_eq(strlen(scalars->text), 2 * count);
}
END_TEST

/* Varint fields with four-byte tags, each of a number of its own. */
static void *parse_unknown_fields(bool is_reversed) {
    ProtobufCBinaryData input = repeat(BYTES(""), BYTES("tag.\x01"), count, BYTES(""));
    for (size_t i = 0; i < count; i++) {
        size_t tag = (100 + (is_reversed ? count - 1 - i : i)) << 3;
        memcpy(&input.data[5 * i],
               (uint8_t[]){tag | 0x80, tag >> 7 | 0x80, tag >> 14 | 0x80, tag >> 21}, 4);
    }
    return parse_capped(&kinds__lists__type, BINARY_FORMAT, input);
}

START_TEST(unknown_fields_in_equality) {
    const Kinds__Lists *forwards = parse_unknown_fields(false);
    const Kinds__Lists *backwards = parse_unknown_fields(true);
    ck_assert_uint_eq(tfpb_unknown_count(forwards), count);
    ck_assert(kinds__lists__equal(forwards, backwards));
    ck_assert(kinds__lists__hash(forwards) == kinds__lists__hash(backwards));
    backwards->base.unknown_fields[count / 2].data[0] = 2;
    ck_assert(!kinds__lists__equal(forwards, backwards));
}
END_TEST

/* Keys alike in length and in their first, middle and last bytes, and with one value under the
 * hash h * 31 + c, since "Aa" and "BB" have. */
static uint8_t *put_colliding_key(uint8_t *out, size_t index) {
    for (int bit = 0; bit < 24; bit++) {
        out = copy_bytes(out, bit % 12 == 0 ? "--" : "", bit % 12 == 0 ? 2 : 0);
        out = copy_bytes(out, index >> bit & 1 ? "Aa" : "BB", 2);
    }
    return copy_bytes(out, "--", 2);
}

static void check_large_map(Kinds__Maps *maps, const char *name, bool canonical) {
    const tfpb_field *field = tfpb_find_field(&kinds__maps__type, name);
    ck_assert_uint_eq(tfpb_map_count(maps, field), count);
    tfpb_serialize_options options = {.canonical = canonical};
    ProtobufCBinaryData bytes = tfpb_serialize(arena, &kinds__maps__type, maps, &options, NULL);
    const Kinds__Maps *again = parse_capped(&kinds__maps__type, BINARY_FORMAT, bytes);
    ck_assert(kinds__maps__merge(arena, maps, again));
    ck_assert(kinds__maps__equal(maps, again));
}

START_TEST(string_keys_chosen_to_collide) {
    uint8_t *data = tfpb_arena_alloc_array(arena, count + 1, 64);
    ck_assert_ptr_nonnull(data);
    uint8_t *out = copy_bytes(data, "{\"byText\":{", 11);
    for (size_t i = 0; i < count; i++) {
        *out++ = '"';
        out = copy_bytes(put_colliding_key(out, i), "\":1,", 4);
    }
    out = copy_bytes(out - 1, "}}", 2);
    ProtobufCBinaryData json = {(size_t)(out - data), data};
    check_large_map(parse_capped(&kinds__maps__type, JSON_FORMAT, json), "by_text", false);
}
END_TEST

/* They differ only above bit 35, in the order that troubles a quicksort: up, then down. */
START_TEST(number_keys_chosen_to_collide) {
    ProtobufCBinaryData input =
        repeat(BYTES(""), BYTES("\x1a\x0a\x08\x80\x80\x80\x80\x80key."), count, BYTES(""));
    for (size_t i = 0; i < count; i++) {
        size_t key = i < count / 2 ? 2 * i : 2 * (count - i) - 1;
        memcpy(&input.data[12 * i + 8],
               (uint8_t[]){key | 0x80, key >> 7 | 0x80, key >> 14 | 0x80, key >> 21}, 4);
    }
    check_large_map(parse_capped(&kinds__maps__type, BINARY_FORMAT, input), "by_u64", true);
}
END_TEST

Suite *test_suite(void) {
    const char *setting = getenv("FLOOD_COUNT");
    count = setting ? strtoul(setting, NULL, 10) : 1000000;
    const TTest *tests[] = {one_submessage,
                            one_submessage_with_a_map,
                            one_oneof,
                            one_map_key,
                            one_map_key_in_text,
                            lists_in_turn,
                            lists_in_turn_in_text,
                            pieces_of_one_string_in_text,
                            unknown_fields_in_equality,
                            string_keys_chosen_to_collide,
                            number_keys_chosen_to_collide};
    Suite *suite = suite_create("flood");
    for (size_t i = 0; i < LENGTH_OF(tests); i++) {
        tcase_add_test(add_case(suite, tests[i]->name), tests[i]);
    }
    return suite;
}
