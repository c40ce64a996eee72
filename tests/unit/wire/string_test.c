/* Cloning and writing strings that end at every distance from an unreadable page. */
#include <tensorflow/core/framework/node_def.tfpb.h>

#include "support/test.h"

enum {
    PAGE = 1 << 16 /* a multiple of every system's */
};

#ifdef _WIN32
#include <windows.h>

static char *new_guarded_page(void) {
    char *pages = VirtualAlloc(NULL, 2 * (size_t)PAGE, MEM_RESERVE, PAGE_NOACCESS);
    return VirtualAlloc(pages, PAGE, MEM_COMMIT, PAGE_READWRITE);
}
#else
#include <sys/mman.h>

static char *new_guarded_page(void) {
    char *pages = mmap(NULL, 2 * (size_t)PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return mprotect(pages, PAGE, PROT_READ | PROT_WRITE) == 0 ? pages : NULL;
}
#endif

static void check_copies(char *string, size_t length) {
    Tensorflow__NodeDef node = TENSORFLOW__NODE_DEF__INIT;
    node.name = string;
    ck_assert_str_eq(tensorflow__node_def__clone(arena, &node)->name, string);
    ProtobufCBinaryData bytes = tensorflow__node_def__serialize(arena, &node, NULL);
    ck_assert_uint_eq(bytes.len, length ? (length < 128 ? 2 : 3) + length : 0);
    ck_assert(memcmp(bytes.data + bytes.len - length, string, length) == 0);
}

START_TEST(no_copy_reads_the_next_page) {
    char *page = new_guarded_page();
    ck_assert_ptr_nonnull(page);
    for (size_t gap = 1; gap < 70; gap++) {
        for (size_t i = 0; i < PAGE; i++) {
            page[i] = (char)('a' + i % 26);
        }
        char *end = page + PAGE - gap;
        *end = '\0';
        for (size_t length = 0; length < 240; length += 1 + length / 70) {
            check_copies(end - length, length);
        }
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("wire/string");
    tcase_add_test(add_case(suite, "strings"), no_copy_reads_the_next_page);
    return suite;
}
