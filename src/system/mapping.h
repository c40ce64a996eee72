/* For the command: files mapped into memory. */
#ifndef SYSTEM_MAPPING_H
#define SYSTEM_MAPPING_H

#include <stdbool.h>
#include <stdio.h>

/* The file's first `size` bytes, for reading only, even after it is closed. NULL on failure. */
void *map_file(FILE *file, size_t size);
void unmap_file(void *data, size_t size);

/* What to do when a part is read that a mapped file has lost by shrinking. */
typedef struct loss_handler {
    bool (*is_mapped)(const void *address);
    void (*clean_up)(void);
    const char *message; /* for standard error */
    int exit_status;
} loss_handler;

/* The handler must last, and its functions may do only what a signal handler may. */
void handle_lost_pages(const loss_handler *handler);

#endif
