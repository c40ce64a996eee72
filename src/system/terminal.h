/* For the command and the plugin: the standard streams, and the terminal that they may lead to. */
#ifndef SYSTEM_TERMINAL_H
#define SYSTEM_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Makes them binary, has a terminal take UTF-8 and escape sequences, and makes a write that cannot
 * be done fail instead of ending the process. Standard error may then be buffered too. */
void prepare_standard_streams(void);

/* Sends standard output to a file, which this closes. Both set errno on failure. */
bool redirect_output(FILE *file);
bool close_output(void);

/* Whether this errno of a write means that the reader has stopped listening. */
bool is_broken_pipe(int cause);

/* Like fread, on a stream that nothing else reads, but waits for no more than one byte. -1 on
 * failure. */
ptrdiff_t read_some(FILE *file, void *buffer, size_t size);

bool is_terminal(FILE *file);

/* Of the terminal on standard output, or SIZE_MAX if there is none. */
size_t terminal_columns(void);

/* Whether the user's settings call for UTF-8 on standard output. */
bool locale_is_utf8(void);

/* The columns that one character of UTF-8 fills. */
size_t character_columns(const char *character, size_t length);

#endif
