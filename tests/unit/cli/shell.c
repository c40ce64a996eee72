#include "unit/cli/shell.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

static const char prelude[] =
    "export LC_ALL=C\n"
    "root=$PWD data=$PWD/tests/data program=$(cd ${PROGRAM_DIR:-" BUILD_DIR "} && pwd)/tfpb\n"
    "tfpb() { $RUN \"$program\" \"$@\"; }\n"
    "protoc_with() {\n"
    "    protoc -I\"$root/proto\" --$1=tensorflow.$2 tensorflow/core/framework/$3.proto\n"
    "}\n"
    "posix_only() { [ -z \"$WINDOWS\" ] || exit 77; }\n"
    "directory=$(mktemp -d) && cd \"$directory\" || exit 99\n"
    "trap 'rm -rf \"$directory\"' EXIT\n"
    "eval \"$1\"\n";

enum {
    STATUS_SKIPPED = 77
};

bool is_for_windows(void) {
    return getenv("WINDOWS") != NULL;
}

static bool was_skipped(outcome result) {
    return is_for_windows() && result.status == STATUS_SKIPPED;
}

/* Both ends close when a program starts. */
static void open_pipe(int ends[2]) {
    ck_assert_int_eq(pipe(ends), 0);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

/* A terminal ends with EIO instead of 0. */
static ptrdiff_t read_to_hangup(void *descriptor, void *buffer, size_t size) {
    ssize_t count = read(*(int *)descriptor, buffer, size);
    return count < 0 ? 0 : count;
}

static const char *drain(int descriptor) {
    ProtobufCBinaryData text =
        tfpb_input_read_all(arena, (tfpb_input){read_to_hangup, &descriptor}, NULL);
    ck_assert_ptr_nonnull(text.data);
    close(descriptor);
    return (const char *)text.data;
}

/* Takes both ends of the channel for standard output. */
static outcome run_through(const char *script, int reading_end, int writing_end) {
    int errors[2];
    open_pipe(errors);
    pid_t child = fork();
    ck_assert_int_ge(child, 0);
    if (child == 0) {
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(writing_end, STDOUT_FILENO);
        dup2(errors[1], STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", prelude, "sh", script, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    close(writing_end);
    close(errors[1]);
    outcome result;
    result.output = drain(reading_end);
    result.errors = drain(errors[0]);
    int status;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFEXITED(status));
    result.status = WEXITSTATUS(status);
    return result;
}

outcome run_script(const char *script) {
    int output[2];
    open_pipe(output);
    return run_through(script, output[0], output[1]);
}

outcome run_on_terminal(const char *script, int columns) {
    int keyboard = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    ck_assert(keyboard >= 0 && grantpt(keyboard) == 0 && unlockpt(keyboard) == 0);
    int screen = open(ptsname(keyboard), O_RDWR | O_NOCTTY | O_CLOEXEC);
    struct termios mode;
    ck_assert_int_eq(tcgetattr(screen, &mode), 0);
    cfmakeraw(&mode);
    ck_assert_int_eq(tcsetattr(screen, TCSANOW, &mode), 0);
    struct winsize size = {.ws_row = 24, .ws_col = (unsigned short)columns};
    ck_assert_int_eq(ioctl(screen, TIOCSWINSZ, &size), 0);
    return run_through(script, keyboard, screen);
}

void expect_output(script_case given) {
    outcome result = run_script(given.script);
    if (was_skipped(result)) {
        return;
    }
    ck_assert_msg(result.status == 0 && !*result.errors, "%s\nstatus %d: %.900s", given.script,
                  result.status, result.errors);
    ck_assert_str_eq(result.output, given.expected);
}

void expect_error_line(outcome result, const char *expected) {
    const char *pattern = tfpb_arena_printf(arena, "tfpb: *%s*\n", expected);
    ck_assert_msg(fnmatch(pattern, result.errors, FNM_NOESCAPE) == 0, "expected %s, got %.900s",
                  expected, result.errors);
    ck_assert_str_eq(strchr(result.errors, '\n'), "\n");
}

void expect_refusal(script_case given) {
    outcome result = run_script(given.script);
    if (was_skipped(result)) {
        return;
    }
    expect_error_line(result, given.expected);
    ck_assert_int_eq(result.status, 2);
    ck_assert_str_eq(result.output, "");
}
