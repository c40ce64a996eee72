/* Cloning and writing strings that end at every distance from an unreadable page, by the form that
 * this processor picks and by the portable one. */
#include <sys/mman.h>
#include <unistd.h>

#include "message/clone_string.h"
#include "support/test.h"
#include "wire/writer.h"

static void check_both_forms(const char *string, size_t length) {
    tfpb_cloner cloner = {.walk.arena = arena};
    tfpb_cloned chosen = tfpb_step_clone_string(&cloner, tfpb_space(arena)->next, string);
    tfpb_cloned portable = tfpb_clone_string_portable(&cloner, chosen.next, string);
    tfpb_space(arena)->next = portable.next;
    ck_assert(strcmp(chosen.copy, string) == 0 && strcmp(portable.copy, string) == 0);

    uint8_t buffers[2][256];
    uint8_t *fronts[2];
    for (size_t i = 0; i < 2; i++) {
        tfpb_writer writer = {.begin = buffers[i]};
        fronts[i] = (i ? tfpb_write_string_portable : tfpb_step_write_string)(
            &writer, buffers[i] + sizeof buffers[i], 0x0a, string, true);
    }
    size_t size = (length < 128 ? 2 : 3) + length;
    ck_assert(fronts[0] + size == buffers[0] + sizeof buffers[0] &&
              memcmp(fronts[0], fronts[1], size) == 0 &&
              memcmp(fronts[0] + size - length, string, length) == 0);
}

START_TEST(no_form_reads_the_next_page) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ck_assert_int_eq(mprotect(pages + page, page, PROT_NONE), 0);
    for (size_t gap = 1; gap < 70; gap++) {
        for (size_t i = 0; i < page; i++) {
            pages[i] = (char)('a' + i % 26);
        }
        char *end = pages + page - gap;
        *end = '\0';
        for (size_t length = 0; length < 240; length += 1 + length / 70) {
            check_both_forms(end - length, length);
        }
    }
    munmap(pages, 2 * page);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("wire/string");
    tcase_add_test(add_case(suite, "strings"), no_form_reads_the_next_page);
    return suite;
}
