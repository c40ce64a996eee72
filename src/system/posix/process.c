#include "system/process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>

/* NOLINTNEXTLINE(readability-redundant-declaration): only some systems' headers have it */
extern char **environ;

enum {
    STATUS_NOT_STARTED = 127,
    STATUS_SIGNALLED = 128,
};

int run_program(const char *const *arguments, FILE *const streams[3]) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++) {
        if (streams[i]) {
            posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
        }
    }
    pid_t child;
    int cause =
        posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    errno = cause;
    int status;
    if (cause || waitpid(child, &status, 0) != child) {
        return -1;
    }
    /* Some systems tell only by this status that the program could not be started. */
    if (WIFEXITED(status) && WEXITSTATUS(status) == STATUS_NOT_STARTED) {
        errno = ENOENT;
        return -1;
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : STATUS_SIGNALLED + WTERMSIG(status);
}

FILE *open_temporary_file(void) {
    return tmpfile();
}

void sleep_milliseconds(unsigned count) {
    nanosleep(&(struct timespec){count / 1000, (long)(count % 1000) * 1000000}, NULL);
}

static void (*volatile last_call)(void);

static void clean_up_and_stop(int signal_number) {
    last_call();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void call_when_stopped(void (*clean_up)(void)) {
    last_call = clean_up;
    const int stops[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < sizeof stops / sizeof stops[0]; i++) {
        if (signal(stops[i], clean_up_and_stop) == SIG_IGN) {
            signal(stops[i], SIG_IGN);
        }
    }
}
