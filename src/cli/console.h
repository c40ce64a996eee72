/* Standard output and standard error.
 *
 * Throughout the command, a function that returns false or NULL has reported why. A failed write
 * is the exception: it is remembered, later writes do nothing, and console_close reports it. */
#ifndef CLI_CONSOLE_H
#define CLI_CONSOLE_H

#include <tfpb/io.h>

enum {
    STATUS_SUCCESS = 0,
    STATUS_DIFFERENT = 1,
    STATUS_ERROR = 2,
};

#define INPUT_SHRANK "an input file shrank while it was being read"

/* False if output was lost. A reader that stopped listening, as `head` does, lost nothing. */
bool console_close(void);

bool console_is_terminal(void);

/* Whether it is a terminal, in a locale that has UTF-8. */
bool console_shows_utf8(void);

bool console_has_failed(void);

bool print(const char *format, ...) TFPB_PRINTF(1, 2);
bool print_bytes(const void *data, size_t size);
bool console_flush(void);
tfpb_output console_output(void);

/* Each writes the one line that says why the command fails. `fail` is false. */
void report(const char *format, ...) TFPB_PRINTF(1, 2);
#define fail(...) (report(__VA_ARGS__), false)

/* Keeps a doubt about an input. The first ends that line; without one, each is a warning on
 * closing. */
void doubt(const char *format, ...) TFPB_PRINTF(1, 2);

#endif
