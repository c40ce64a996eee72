#include "cli/folder.h"
#include "system/file.h"
#include "unit/cli/shell.h"

static bool is_log(const char *name) {
    return strncmp(name, "log", 3) == 0;
}

static const script_case trees[] = {
    {":", ""},
    {"mkdir -p b/deep a log_folder; touch log2 log1 other b/deep/log a/log; mkfifo log_pipe",
     "a/log b/deep/log log1 log2 "},
    {"mkdir run; touch run/log; ln -s run latest; ln -s .. run/up; ln -s . self", "run/log "},
    {"mkdir -p ../far/in; touch ../far/in/log; ln -s ../far z; ln -s ../far y; ln -s ../far/in zz",
     "y/in/log "},
    {"ln -s nowhere log_broken; ln -s other other", "log_broken "},
    {"for i in $(seq 10 49); do mkdir $i; ln -s ../$((i+1)) $i/a; ln -s ../$((i+1)) $i/b; done\n"
     "touch 49/log",
     "49/log "},
};

START_TEST(lists_each_file_once_in_order) {
    const char *top = run_script("printf %s \"$(mktemp -d)\"").output;
    const char *script = "mkdir '%s/logs' && cd '%s/logs' && { %s; }";
    ck_assert_int_eq(
        run_script(tfpb_arena_printf(arena, script, top, top, trees[_i].script)).status, 0);
    const char *folder = tfpb_arena_printf(arena, "%s/logs%s", top, _i % 2 ? "/" : "");
    file_list found;
    bool is_listed = tfpb_is_folder(folder) && list_files(arena, folder, is_log, &found);
    run_script(tfpb_arena_printf(arena, "rm -r '%s'", top));
    ck_assert(is_listed && !tfpb_is_folder(folder));
    const char *listed = "";
    for (size_t i = 0; i < found.count; i++) {
        ck_assert_int_eq(strncmp(found.paths[i], folder, strlen(folder)), 0);
        listed = tfpb_arena_printf(arena, "%s%s ", listed, found.paths[i] + found.start);
    }
    ck_assert_str_eq(listed, trees[_i].expected);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("cli folder");
    tcase_add_loop_test(add_case(suite, "folder"), lists_each_file_once_in_order, 0,
                        LENGTH_OF(trees));
    return suite;
}
