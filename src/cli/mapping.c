#include "cli/mapping.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/console.h"
#include "cli/destination.h"

/* A smaller file is read faster than it is mapped. */
enum {
    SMALLEST_SIZE = 256 << 10
};

typedef struct mapping {
    struct mapping *next;
    const tfpb_arena *owner;
    ProtobufCBinaryData bytes;
    struct stat status;
    char path[];
} mapping;

static mapping *volatile mappings;
static bool has_shrunk;

static void stop_at_missing_page(int signal_number, siginfo_t *cause, void *context) {
    (void)context;
    for (const mapping *each = mappings; each; each = each->next) {
        if ((uintptr_t)cause->si_addr - (uintptr_t)each->bytes.data < each->bytes.len) {
            static const char words[] = "tfpb: " INPUT_SHRANK "\n";
            (void)!write(STDERR_FILENO, words, sizeof words - 1);
            destination_abandon();
            _exit(STATUS_ERROR);
        }
    }
    raise(signal_number);
}

ProtobufCBinaryData mapping_open(const tfpb_arena *owner, FILE *file, const char *path) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size < SMALLEST_SIZE || (uint64_t)status.st_size > SIZE_MAX || ftell(file) != 0) {
        return (ProtobufCBinaryData){0};
    }
    mapping *added = malloc(sizeof *added + strlen(path) + 1);
    size_t size = (size_t)status.st_size;
    void *data = added ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(file), 0) : MAP_FAILED;
    if (data == MAP_FAILED) {
        free(added);
        return (ProtobufCBinaryData){0};
    }
    *added = (mapping){mappings, owner, {size, data}, status};
    memcpy(added->path, path, strlen(path) + 1);
    mappings = added;
    struct sigaction action = {.sa_sigaction = stop_at_missing_page,
                               .sa_flags = (int)(SA_SIGINFO | SA_RESETHAND)};
    sigaction(SIGBUS, &action, NULL);
    return added->bytes;
}

/* What was cut from the last page that is left has read as zeros, with no signal. */
static bool is_shorter_now(const mapping *file) {
    struct stat now;
    return (strcmp(file->path, "-") == 0 ? fstat(STDIN_FILENO, &now) : stat(file->path, &now)) ==
               0 &&
           now.st_dev == file->status.st_dev && now.st_ino == file->status.st_ino &&
           now.st_size < file->status.st_size;
}

void mapping_release(const tfpb_arena *owner) {
    for (mapping *volatile *link = &mappings; *link;) {
        mapping *each = *link;
        if (owner && each->owner != owner) {
            link = &each->next;
            continue;
        }
        has_shrunk = has_shrunk || is_shorter_now(each);
        *link = each->next;
        munmap(each->bytes.data, each->bytes.len);
        free(each);
    }
}

bool mapping_check(void) {
    return !has_shrunk || fail(INPUT_SHRANK);
}
