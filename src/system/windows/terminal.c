#include "system/terminal.h"

#include <stdint.h>
#include <stdlib.h>

#include "system/file.h"
#include "system/windows/handle.h"

/* The console outlives the process. */
static UINT earlier_code_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(earlier_code_page);
}

static BOOL WINAPI restore_console_and_stop(DWORD event) {
    (void)event;
    SetConsoleOutputCP(earlier_code_page);
    return FALSE;
}

static bool prepare_console(FILE *file) {
    DWORD mode;
    if (!GetConsoleMode(handle_of(file), &mode)) {
        return false;
    }
    /* Otherwise printf writes byte by byte, which is slow and tears characters apart. */
    setvbuf(file, NULL, _IOFBF, BUFSIZ * (size_t)32);
    SetConsoleMode(handle_of(file), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    return true;
}

void prepare_standard_streams(void) {
    tfpb_as_binary(stdin);
    bool shows_output = prepare_console(tfpb_as_binary(stdout));
    if (prepare_console(tfpb_as_binary(stderr)) || shows_output) {
        earlier_code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        atexit(restore_console);
        SetConsoleCtrlHandler(restore_console_and_stop, TRUE);
    }
}

bool redirect_output(FILE *file) {
    return _dup2(_fileno(file), _fileno(stdout)) == 0 && fclose(file) == 0;
}

bool close_output(void) {
    return fflush(stdout) == 0 && (_close(_fileno(stdout)) == 0 || errno == EBADF);
}

/* The C library has no name for ERROR_NO_DATA, which is what such a write gets. */
bool is_broken_pipe(int cause) {
    return cause == EPIPE || cause == EINVAL;
}

ptrdiff_t read_some(FILE *file, void *buffer, size_t size) {
    DWORD count = 0;
    bool is_read =
        ReadFile(handle_of(file), buffer, size < INT32_MAX ? (DWORD)size : INT32_MAX, &count, NULL);
    return check_call(is_read || GetLastError() == ERROR_BROKEN_PIPE) ? (ptrdiff_t)count : -1;
}

/* _isatty holds for NUL too. */
bool is_terminal(FILE *file) {
    DWORD mode;
    return GetConsoleMode(handle_of(file), &mode);
}

size_t terminal_columns(void) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(stdout), &screen)) {
        return SIZE_MAX;
    }
    return (size_t)screen.srWindow.Right - (size_t)screen.srWindow.Left + 1;
}

/* What reads a pipe or a file here may expect any code page. */
bool locale_is_utf8(void) {
    return is_terminal(stdout);
}

size_t character_columns(const char *character, size_t length) {
    wchar_t wide[2];
    WORD kind = 0;
    int count = length > 1 ? MultiByteToWideChar(CP_UTF8, 0, character, (int)length, wide, 2) : 0;
    if (count == 1) {
        GetStringTypeW(CT_CTYPE3, wide, 1, &kind);
    }
    if (kind & C3_NONSPACING && !(kind & C3_ALPHA)) {
        return 0;
    }
    /* Most of what takes two units of UTF-16 is an emoji or an ideograph. */
    bool is_wide = count == 2 || kind & (C3_FULLWIDTH | C3_IDEOGRAPH | C3_HIRAGANA | C3_KATAKANA);
    return is_wide && !(kind & C3_HALFWIDTH) ? 2 : 1;
}
