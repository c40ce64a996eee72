/* Memory that lasts until the plugin ends. If there is none, the plugin exits with a message. */
#ifndef TFPB_PLUGIN_POOL_H
#define TFPB_PLUGIN_POOL_H

#include <stddef.h>

/* Takes over memory from malloc. */
void *pool_keep(void *memory);

/* A zeroed array. */
void *pool_array(size_t count, size_t size);

char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

/* Prints the message and exits with status 1. */
_Noreturn void die(const char *message);

void pool_free(void);

#endif
