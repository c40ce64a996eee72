/* Cloning and writing strings that end at every distance from an unreadable page. */
#include <sys/mman.h>
#include <tensorflow/core/framework/node_def.tfpb.h>
#include <unistd.h>

#include "support/test.h"

static void check_copies(char *string, size_t length) {
    Tensorflow__NodeDef node = TENSORFLOW__NODE_DEF__INIT;
    node.name = string;
    ck_assert_str_eq(tensorflow__node_def__clone(arena, &node)->name, string);
    ProtobufCBinaryData bytes = tensorflow__node_def__serialize(arena, &node, NULL);
    ck_assert_uint_eq(bytes.len, length ? (length < 128 ? 2 : 3) + length : 0);
    ck_assert(memcmp(bytes.data + bytes.len - length, string, length) == 0);
}

START_TEST(no_copy_reads_the_next_page) {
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
            check_copies(end - length, length);
        }
    }
    munmap(pages, 2 * page);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("wire/string");
    tcase_add_test(add_case(suite, "strings"), no_copy_reads_the_next_page);
    return suite;
}
