#include "cli/console.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <tfpb/value.h>

#include "system/terminal.h"
#include "system/tree.h"

enum {
    /* Room for a path and for all that is said about it. */
    LONGEST_LINE = LONGEST_PATH + 2048,
    DOUBTS_KEPT = 10,
};

/* The errno of the first write that failed. */
static int write_failure;
static char doubts[DOUBTS_KEPT][LONGEST_LINE];
static size_t doubt_count;

static bool check_write(bool succeeded) {
    if (!succeeded && !write_failure) {
        write_failure = errno ? errno : EIO;
    }
    return !write_failure;
}

static void print_error_line(const char *start, const char *separator, const char *end) {
    /* On the stack, since the news may be that the heap is full. An escape takes four bytes. */
    char memory[LONGEST_LINE * 12];
    tfpb_arena *arena =
        tfpb_arena_new_with(&(tfpb_arena_options){.buffer = memory, .buffer_size = sizeof memory});
    fprintf(stderr, "tfpb: %s%s%s\n", tfpb_printable(arena, start, strlen(start)), separator,
            tfpb_printable(arena, end, strlen(end)));
    fflush(stderr);
    tfpb_arena_free(arena);
}

bool console_close(void) {
    /* Some file systems report a full disk only on closing. */
    check_write(close_output());
    /* The bytes that were to be written lay in a mapped file. */
    if (write_failure == EFAULT) {
        print_error_line(INPUT_SHRANK, "", "");
        return false;
    }
    if (write_failure && !is_broken_pipe(write_failure)) {
        print_error_line("cannot write the output", ": ", strerror(write_failure));
        return false;
    }
    for (size_t i = 0; i < doubt_count && i < DOUBTS_KEPT; i++) {
        print_error_line("warning", ": ", doubts[i]);
    }
    if (doubt_count > DOUBTS_KEPT) {
        fprintf(stderr, "tfpb: warning: and %zu more\n", doubt_count - DOUBTS_KEPT);
    }
    return true;
}

bool console_is_terminal(void) {
    /* It is asked for each record of many. */
    static int answer = -1;
    answer = answer < 0 ? is_terminal(stdout) : answer;
    return answer;
}

bool console_shows_utf8(void) {
    return console_is_terminal() && locale_is_utf8();
}

bool console_has_failed(void) {
    return write_failure != 0;
}

bool print(const char *format, ...) {
    va_list values;
    va_start(values, format);
    /* That of mingw-w64 gives no sign of a failure. */
    bool printed = !write_failure && check_write(vprintf(format, values) >= 0 && !ferror(stdout));
    va_end(values);
    return printed;
}

bool print_bytes(const void *data, size_t size) {
    return !write_failure && check_write(fwrite(data, 1, size, stdout) == size);
}

bool console_flush(void) {
    return check_write(fflush(stdout) == 0);
}

static bool write_to_console(void *context, const void *data, size_t size) {
    (void)context;
    return print_bytes(data, size);
}

tfpb_output console_output(void) {
    return (tfpb_output){write_to_console, NULL};
}

void report(const char *format, ...) {
    /* Results come before the line that ends them, and a failed write has its own line. */
    if (!console_flush()) {
        return;
    }
    char cause[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    print_error_line(cause, doubt_count ? "; " : "", doubt_count ? doubts[0] : "");
    doubt_count = 0;
}

void doubt(const char *format, ...) {
    char line[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    for (size_t i = 0; i < doubt_count && i < DOUBTS_KEPT; i++) {
        if (strcmp(doubts[i], line) == 0) {
            return;
        }
    }
    if (doubt_count < DOUBTS_KEPT) {
        memcpy(doubts[doubt_count], line, strlen(line) + 1);
    }
    doubt_count++;
}
