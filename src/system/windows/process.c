#include "system/process.h"

#include <stdlib.h>
#include <string.h>

#include "system/tree.h"
#include "system/windows/handle.h"

/* The shells of Windows leave patterns such as *.tfrecord to the program, and this has the C
 * library expand them. */
int _dowildcard = -1; // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

/* In quotes, a backslash is doubled only where a quote follows it or its run. */
static char *put_quoted(char *out, const char *argument) {
    *out++ = '"';
    for (; *argument; argument++) {
        char after_run = argument[strspn(argument, "\\")];
        if (after_run == '"' || after_run == '\0') {
            *out++ = '\\';
        }
        *out++ = *argument;
    }
    *out++ = '"';
    return out;
}

/* For free to release. */
static char *command_line_of(const char *const *arguments) {
    size_t capacity = 1;
    for (size_t i = 0; arguments[i]; i++) {
        capacity += 2 * strlen(arguments[i]) + strlen("\"\" ");
    }
    char *line = calloc(capacity, 1);
    char *out = line;
    for (size_t i = 0; line && arguments[i]; i++) {
        out = put_quoted(out, arguments[i]);
        *out++ = arguments[i + 1] ? ' ' : '\0';
    }
    return line;
}

static HANDLE inheritable(FILE *file) {
    SetHandleInformation(handle_of(file), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle_of(file);
}

int run_program(const char *const *arguments, FILE *const streams[3]) {
    /* Left to itself, CreateProcess would prefer a program in the current folder. */
    char program[LONGEST_PATH];
    const char *folders = getenv("PATH");
    if (!folders || !SearchPathA(folders, arguments[0], ".exe", sizeof program, program, NULL)) {
        errno = ENOENT;
        return -1;
    }
    STARTUPINFOA start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = inheritable(streams[0] ? streams[0] : stdin),
                          .hStdOutput = inheritable(streams[1] ? streams[1] : stdout),
                          .hStdError = inheritable(streams[2] ? streams[2] : stderr)};
    PROCESS_INFORMATION child;
    char *line = command_line_of(arguments);
    bool has_started = line && check_call(CreateProcessA(program, line, NULL, NULL, TRUE, 0, NULL,
                                                         NULL, &start, &child));
    free(line);
    if (!has_started) {
        return -1;
    }
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return status <= INT_MAX ? (int)status : INT_MAX;
}

/* The older C library's tmpfile writes to the root of the drive, which few users may. */
FILE *open_temporary_file(void) {
    char folder[MAX_PATH + 1];
    char path[MAX_PATH];
    if (!check_call(GetTempPathA(sizeof folder, folder) &&
                    GetTempFileNameA(folder, "tfp", 0, path))) {
        return NULL;
    }
    return stream_of(CreateFileA(path, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, NULL, CREATE_ALWAYS,
                                 FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL),
                     "w+b");
}

void sleep_milliseconds(unsigned count) {
    Sleep(count);
}

static void (*volatile last_call)(void);

static BOOL WINAPI clean_up_and_stop(DWORD event) {
    (void)event;
    last_call();
    return FALSE;
}

void call_when_stopped(void (*clean_up)(void)) {
    last_call = clean_up;
    SetConsoleCtrlHandler(clean_up_and_stop, TRUE);
}
