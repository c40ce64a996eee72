#include "system/mapping.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void *map_file(FILE *file, size_t size) {
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
    return data == MAP_FAILED ? NULL : data;
}

void unmap_file(void *data, size_t size) {
    munmap(data, size);
}

static const loss_handler *volatile on_loss;

static void stop_at_lost_page(int signal_number, siginfo_t *cause, void *context) {
    (void)context;
    if (on_loss->is_mapped(cause->si_addr)) {
        (void)!write(STDERR_FILENO, on_loss->message, strlen(on_loss->message));
        on_loss->clean_up();
        _exit(on_loss->exit_status);
    }
    raise(signal_number);
}

void handle_lost_pages(const loss_handler *handler) {
    on_loss = handler;
    struct sigaction action = {.sa_sigaction = stop_at_lost_page,
                               .sa_flags = (int)(SA_SIGINFO | SA_RESETHAND)};
    sigaction(SIGBUS, &action, NULL);
}
