#include "support/test.h"
#include "tensorflow/crc32c.h"

/* RFC 3720, appendix B.4, and the check value of the catalogues of CRCs. */
START_TEST(both_ways_give_the_published_values) {
    tfpb_crc32c crc;
    (_i ? tfpb_crc32c_init : tfpb_crc32c_init_portable)(&crc);
    uint8_t data[32] = {0};
    ck_assert_uint_eq(tfpb_crc32c_of(&crc, data, sizeof data), 0x8a9136aa);
    memset(data, 0xff, sizeof data);
    ck_assert_uint_eq(tfpb_crc32c_of(&crc, data, sizeof data), 0x62a8ab43);
    for (size_t i = 0; i < sizeof data; i++) {
        data[i] = (uint8_t)i;
    }
    ck_assert_uint_eq(tfpb_crc32c_of(&crc, data, sizeof data), 0x46dd794e);
    ck_assert_uint_eq(tfpb_crc32c_of(&crc, (const uint8_t *)"123456789", 9), 0xe3069283);
    ck_assert_uint_eq(tfpb_crc32c_of(&crc, NULL, 0), 0);
}
END_TEST

START_TEST(the_instruction_agrees_with_the_tables_at_every_size_and_alignment) {
    tfpb_crc32c chosen;
    tfpb_crc32c portable;
    tfpb_crc32c_init(&chosen);
    tfpb_crc32c_init_portable(&portable);
    ck_assert(!portable.uses_instruction);
#ifdef __x86_64__
    ck_assert(chosen.uses_instruction == (__builtin_cpu_supports("sse4.2") != 0));
#endif
    uint8_t data[700];
    for (uint32_t i = 0; i < sizeof data; i++) {
        data[i] = (uint8_t)((i * i * 2654435761U) >> 24);
    }
    size_t mismatches = 0;
    for (size_t start = 0; start < 8; start++) {
        for (size_t size = 0; start + size <= sizeof data; size++) {
            mismatches += tfpb_crc32c_of(&chosen, data + start, size) !=
                          tfpb_crc32c_of(&portable, data + start, size);
        }
    }
    ck_assert_uint_eq(mismatches, 0);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("crc32c");
    TCase *tests = add_case(suite, "all");
    tcase_add_loop_test(tests, both_ways_give_the_published_values, 0, 2);
    tcase_add_test(tests, the_instruction_agrees_with_the_tables_at_every_size_and_alignment);
    return suite;
}
