#include "system/terminal.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

void prepare_standard_streams(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool redirect_output(FILE *file) {
    return fileno(file) == STDOUT_FILENO ||
           (dup2(fileno(file), STDOUT_FILENO) >= 0 && fclose(file) == 0);
}

bool close_output(void) {
    return fflush(stdout) == 0 && (close(STDOUT_FILENO) == 0 || errno == EBADF);
}

bool is_broken_pipe(int cause) {
    return cause == EPIPE;
}

ptrdiff_t read_some(FILE *file, void *buffer, size_t size) {
    return read(fileno(file), buffer, size < INT32_MAX ? size : INT32_MAX);
}

bool is_terminal(FILE *file) {
    return isatty(fileno(file));
}

size_t terminal_columns(void) {
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : SIZE_MAX;
}

/* Loaded on first use, so that a command that draws no table does not pay for it. */
bool locale_is_utf8(void) {
    static int answer = -1;
    if (answer < 0) {
        setlocale(LC_CTYPE, "");
        answer = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    }
    return answer;
}

size_t character_columns(const char *character, size_t length) {
    wchar_t wide;
    bool is_known =
        locale_is_utf8() && mbrtowc(&wide, character, length, &(mbstate_t){0}) == length;
    int width = is_known ? wcwidth(wide) : 1;
    return width < 0 ? 1 : (size_t)width;
}
