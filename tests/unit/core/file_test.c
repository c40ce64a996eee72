/* What must be the same on every system: names beyond ASCII, and bytes that look like line ends. */
#include <tfpb/tensorboard.h>
#include <wchar.h>

#include "support/test.h"
#include "system/file.h"

/* Windows would make two of a line feed and one of CR LF, and end the file at Ctrl-Z. */
static const char awkward[] = "a\nb\r\nc\032d";

START_TEST(streams_are_binary_however_they_were_opened) {
    static const char path[] = BUILD_DIR "/tests/unit/core/awkward";
    FILE *file = fopen(path, "w");
    ck_assert(tfpb_output_write(tfpb_file_output(file), awkward, strlen(awkward), NULL));
    ck_assert_int_eq(fclose(file), 0);
    ck_assert_uint_eq(tfpb_path_status(path).size, strlen(awkward));
    ck_assert_str_eq((char *)read_test_file(path).data, awkward);
    file = fopen(path, "r");
    ck_assert_str_eq((char *)tfpb_input_read_all(arena, tfpb_file_input(file), NULL).data, awkward);
    ck_assert(fclose(file) == 0 && remove(path) == 0);
}
END_TEST

START_TEST(paths_are_utf8) {
    tfpb_log *log = tfpb_log_open(arena, BUILD_DIR "/tests/unit/core/données/模型", NULL);
    ck_assert(tfpb_log_close(log, NULL));
    ck_assert_uint_gt(read_test_file(tfpb_log_path(log)).len, 0);
#ifdef _WIN32
    ck_assert_int_eq(_waccess(L"" BUILD_DIR "/tests/unit/core/données/模型", 0), 0);
#endif
    tfpb_remove_file(tfpb_log_path(log));
    tfpb_error error;
    ck_assert_ptr_null(tfpb_read_file(arena, tfpb_log_path(log), &error).data);
    ck_assert_int_eq(error.code, TFPB_ERROR_NOT_FOUND);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("core/file");
    TCase *tests = add_case(suite, "files");
    tcase_add_test(tests, streams_are_binary_however_they_were_opened);
    tcase_add_test(tests, paths_are_utf8);
    return suite;
}
