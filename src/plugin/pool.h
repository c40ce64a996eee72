/* Memory that lasts until the plugin ends. If there is none, the plugin exits with a message. */
#ifndef TFPB_PLUGIN_POOL_H
#define TFPB_PLUGIN_POOL_H

#include <tfpb/arena.h>

tfpb_arena *pool(void);

/* A zeroed array, with one element to spare. */
void *pool_array(size_t count, size_t size);

char *format(const char *pattern, ...) TFPB_PRINTF(1, 2);

/* Bytes that grow at their end, with a NUL after them. It starts as all zero. */
typedef struct buffer {
    char *data;
    size_t size;
    size_t capacity;
} buffer;

void append(buffer *to, const void *data, size_t size);

/* Appends a protobuf field. */
void append_bytes_field(buffer *to, uint32_t number, const void *data, size_t size);
void append_number_field(buffer *to, uint32_t number, uint64_t value);

/* Prints the message and exits with status 1. */
_Noreturn void die(const char *message);

void pool_free(void);

#endif
