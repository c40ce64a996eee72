/* For the command and the plugin: running other programs, waiting, and being stopped. */
#ifndef SYSTEM_PROCESS_H
#define SYSTEM_PROCESS_H

#include <stdio.h>

/* Runs a program from the PATH to its end, and gives its exit status. `arguments` starts with its
 * name and ends with NULL. `streams` stand in for its standard input, output and error, where they
 * are not NULL. -1, with errno set, if it could not be started: ENOENT if it was not found. */
int run_program(const char *const *arguments, FILE *const streams[3]);

/* An empty binary file for reading and writing, which goes when it is closed. NULL on failure. */
FILE *open_temporary_file(void);

void sleep_milliseconds(unsigned count);

/* Has the function called if the user or the system stops this process, as by Ctrl-C. It may do
 * only what a signal handler may. */
void call_when_stopped(void (*clean_up)(void));

#endif
