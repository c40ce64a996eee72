/* The file that standard output goes to. */
#ifndef CLI_DESTINATION_H
#define CLI_DESTINATION_H

#include <stdbool.h>

/* Sends standard output to a new file beside `path`. */
bool destination_open(const char *path);

/* Once standard output is closed, moves that file to `path` if it is whole, and otherwise removes
 * it. Gives whether the result is whole and in place. */
bool destination_close(bool is_whole);

/* Whether there is such a file, so that nobody sees what a failed command has written. */
bool destination_is_provisional(void);

/* Removes that file, if there is one. A signal handler may call it. */
void destination_abandon(void);

/* Fails if standard output is the file `input`, which the shell has then emptied or is adding to.
 */
bool check_not_the_output(const char *input);

#endif
