/* Packed runs of every length and mix of sizes, against stock protobuf-c. */
#include <kinds/kinds.tfpb.h>
#include <stdlib.h>

#include "support/random_message.h"
#include "support/test.h"
#include "wire/varints.h"

static const unsigned most_bits[] = {7, 14, 21, 32, 56, 57, 64};

static Kinds__Lists *random_lists(generator *dice, size_t length, unsigned most) {
    Kinds__Lists *m = kinds__lists__new(arena);
    for (size_t i = 0; i < length; i++) {
        size_t bits = 1 + random_below(dice, most);
        uint64_t number = random_bits(dice) >> (64 - bits);
        kinds__lists__add_i32(arena, m, (int32_t)number);
        kinds__lists__add_s32(arena, m, (int32_t)number);
        kinds__lists__add_sf32(arena, m, (int32_t)number);
        kinds__lists__add_i64(arena, m, (int64_t)number);
        kinds__lists__add_s64(arena, m, (int64_t)number);
        kinds__lists__add_u32(arena, m, (uint32_t)number);
        kinds__lists__add_double(arena, m, (double)number);
        kinds__lists__add_flag(arena, m, number & 1);
        kinds__lists__add_color(arena, m, (Kinds__Color)(int32_t)number);
        kinds__lists__add_unpacked(arena, m, (int64_t)number);
    }
    return m;
}

START_TEST(runs_agree_with_stock_protobuf_c) {
    generator dice = {.state = (uint64_t)_i};
    for (size_t length = 1; length < 600; length += 1 + length / 40) {
        tfpb_arena_reset(arena);
        const Kinds__Lists *m = random_lists(&dice, length, most_bits[_i]);
        size_t size = kinds__lists__get_packed_size(m);
        uint8_t *expected = malloc(size);
        uint8_t *exact = malloc(size);
        kinds__lists__pack(m, expected);

        ck_assert_uint_eq(kinds__lists__size(m), size);
        ProtobufCBinaryData wire = kinds__lists__serialize(arena, m, NULL);
        ck_assert(wire.len == size && memcmp(wire.data, expected, size) == 0);
        ck_assert(kinds__lists__serialize_to(arena, m, exact, size, NULL, NULL));
        ck_assert(memcmp(exact, expected, size) == 0);
        ck_assert(kinds__lists__equal(kinds__lists__parse(arena, expected, size, NULL), m));
        free(expected);
        free(exact);
    }
}
END_TEST

static void check_twins(tfpb_encoder *encode, tfpb_decoder *decode, const void *values,
                        size_t length, ProtobufCType kind) {
    size_t capacity = length * TFPB_MAX_VARINT_SIZE;
    uint8_t *expected = tfpb_arena_alloc(arena, capacity);
    uint8_t *end = expected + capacity;
    expected = tfpb_encode_portable(expected, end, values, length, kind);
    size_t size = (size_t)(end - expected);

    uint8_t *exact = malloc(size);
    char *decoded = malloc(length * tfpb_kind_size(kind));
    ck_assert(!encode(exact + 1, exact + size, values, length, kind));
    ck_assert(encode(exact, exact + size, values, length, kind) == exact);
    ck_assert(memcmp(exact, expected, size) == 0);
    ck_assert(decode(exact, exact + size, decoded, kind) ==
              decoded + length * tfpb_kind_size(kind));
    ck_assert(memcmp(decoded, values, length * tfpb_kind_size(kind)) == 0);
    if (size > TFPB_MAX_VARINT_SIZE) {
        memset(exact + (size - TFPB_MAX_VARINT_SIZE) / 2, 0x80, TFPB_MAX_VARINT_SIZE);
        ck_assert(!decode(exact, exact + size, decoded, kind));
    }
    free(exact);
    free(decoded);
}

/* The test above ties whichever codec this processor picks to the reference. */
START_TEST(the_vector_codec_agrees_with_the_portable_one) {
    tfpb_encoder *encoders[] = {tfpb_encode_portable,
                                TFPB_FASTEST(tfpb_encode, PROTOBUF_C_TYPE_INT64)};
    tfpb_decoder *decoders[] = {tfpb_decode_portable,
                                TFPB_FASTEST(tfpb_decode, PROTOBUF_C_TYPE_INT64)};
    generator dice = {.state = (uint64_t)_i};
    for (size_t length = 1; length < 300; length += 1 + length / 40) {
        tfpb_arena_reset(arena);
        const Kinds__Lists *m = random_lists(&dice, length, most_bits[_i]);
        for (size_t i = 0; i < LENGTH_OF(encoders); i++) {
            check_twins(encoders[i], decoders[i], m->i32, length, PROTOBUF_C_TYPE_INT32);
            check_twins(encoders[i], decoders[i], m->u32, length, PROTOBUF_C_TYPE_UINT32);
            check_twins(encoders[i], decoders[i], m->i64, length, PROTOBUF_C_TYPE_INT64);
        }
    }
}
END_TEST

START_TEST(septets_are_the_same_without_bmi2) {
    generator dice = {.state = 1};
    bool is_fast = tfpb_has_fast_bmi2;
    for (int i = 0; i < 2000; i++) {
        tfpb_has_fast_bmi2 = is_fast && i % 2;
        uint64_t bits = random_bits(&dice);
        uint64_t gathered = 0;
        for (int byte = 0; byte < 8; byte++) {
            gathered |= (bits >> 8 * byte & 0x7f) << 7 * byte;
        }
        ck_assert(tfpb_gather_septets(bits) == gathered);
        ck_assert(tfpb_spread_septets(gathered) == (bits & ~TFPB_CONTINUATION_BITS));
    }
    tfpb_has_fast_bmi2 = is_fast;
}
END_TEST

START_TEST(an_overlong_varint_is_refused_anywhere_in_a_run) {
    enum {
        RUN = 300
    };
    for (size_t position = 0; position + 10 < RUN; position++) {
        uint8_t input[3 + RUN] = {0x22, (RUN & 0x7f) | 0x80, RUN >> 7};
        memset(input + 3 + position, 0xff, 9);
        input[3 + position + 9] = 0x7f;
        const Kinds__Lists *m = kinds__lists__parse(arena, input, sizeof input, NULL);
        ck_assert(m && m->n_i64 == RUN - 9 && m->i64[position] == -1);
        input[3 + position + 9] = 0xff;
        ck_assert(!kinds__lists__parse(arena, input, sizeof input, NULL));
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("wire/numbers");
    TCase *tests = add_case(suite, "numbers");
    tcase_add_test(tests, septets_are_the_same_without_bmi2);
    tcase_add_test(tests, an_overlong_varint_is_refused_anywhere_in_a_run);
    tcase_add_loop_test(tests, runs_agree_with_stock_protobuf_c, 0, LENGTH_OF(most_bits));
    tcase_add_loop_test(tests, the_vector_codec_agrees_with_the_portable_one, 0,
                        LENGTH_OF(most_bits));
    return suite;
}
