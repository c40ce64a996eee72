#include "console.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <tfpb/value.h>
#include <unistd.h>

/* Room for a path and for all that is said about it. */
enum {
    LONGEST_LINE = PATH_MAX + 2048
};

/* The errno of the first write that failed. */
static int write_failure;

static bool check_write(bool succeeded) {
    if (!succeeded && !write_failure) {
        write_failure = errno ? errno : EIO;
    }
    return !write_failure;
}

void console_open(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool console_close(void) {
    /* Some file systems report a full disk only on closing. */
    check_write(fflush(stdout) == 0 && (close(STDOUT_FILENO) == 0 || errno == EBADF));
    if (write_failure && write_failure != EPIPE) {
        fprintf(stderr, "tfpb: cannot write to standard output: %s\n", strerror(write_failure));
        return false;
    }
    return true;
}

bool console_is_terminal(void) {
    return isatty(STDOUT_FILENO);
}

bool console_has_failed(void) {
    return write_failure != 0;
}

bool print(const char *format, ...) {
    va_list values;
    va_start(values, format);
    bool printed = !write_failure && check_write(vprintf(format, values) >= 0);
    va_end(values);
    return printed;
}

bool print_bytes(const void *data, size_t size) {
    return !write_failure && check_write(fwrite(data, 1, size, stdout) == size);
}

static bool write_to_console(void *context, const void *data, size_t size) {
    (void)context;
    return print_bytes(data, size);
}

tfpb_output console_output(void) {
    return (tfpb_output){write_to_console, NULL};
}

void warn(const char *format, ...) {
    /* Results come before the line that ends them, and a failed write has its own line. */
    if (!check_write(fflush(stdout) == 0)) {
        return;
    }
    char line[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);

    /* On the stack, since the news may be that the heap is full. */
    char memory[LONGEST_LINE * 8];
    tfpb_arena *arena =
        tfpb_arena_new_with(&(tfpb_arena_options){.buffer = memory, .buffer_size = sizeof memory});
    fprintf(stderr, "tfpb: %s\n", tfpb_printable(arena, line, strlen(line)));
    tfpb_arena_free(arena);
}
