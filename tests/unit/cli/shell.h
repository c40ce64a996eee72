/* Runs the command as a user would, from sh.
 *
 * A script starts in an empty directory of its own. In it, `tfpb` is the command under test, $root
 * is the project's root and $data is tests/data. `protoc_with decode GraphDef graph` runs protoc on
 * a file of tensorflow/core/framework. `posix_only` skips a script_case if the command is that for
 * Windows. */
#ifndef TESTS_UNIT_CLI_SHELL_H
#define TESTS_UNIT_CLI_SHELL_H

#include "support/test.h"

typedef struct outcome {
    int status;
    const char *output;
    const char *errors;
} outcome;

/* Whether the command runs under wine, which draws a terminal in its own way. */
bool is_for_windows(void);

outcome run_script(const char *script);

/* The same with standard output on a terminal of this width. */
outcome run_on_terminal(const char *script, int columns);

typedef struct script_case {
    const char *script;
    const char *expected;
} script_case;

/* Status 0, exactly the expected output, and nothing on standard error. */
void expect_output(script_case given);

/* Status 2, no output, and one line on standard error, in which `expected` stands. A * in
 * `expected` stands for any text. */
void expect_refusal(script_case given);

/* That line, whatever the output was. */
void expect_error_line(outcome result, const char *expected);

#endif
