#include "plugin/pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/encoded.h"

static tfpb_arena *arena;

tfpb_arena *pool(void) {
    arena = arena ? arena : tfpb_arena_new();
    return arena;
}

void pool_free(void) {
    tfpb_arena_free(arena);
    arena = NULL;
}

void die(const char *message) {
    fprintf(stderr, "protoc-gen-tfpb: %s\n", message);
    exit(1);
}

void *pool_array(size_t count, size_t size) {
    void *array = tfpb_arena_alloc_array(pool(), count + 1, size);
    if (!array) {
        die("out of memory");
    }
    return memset(array, 0, (count + 1) * size);
}

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    size_t length = (size_t)vsnprintf(NULL, 0, pattern, arguments);
    va_end(arguments);
    char *text = pool_array(length, 1);
    va_start(arguments, pattern);
    vsnprintf(text, length + 1, pattern, arguments);
    va_end(arguments);
    return text;
}

void append(buffer *to, const void *data, size_t size) {
    if (!to->data || size > to->capacity - to->size) {
        to->capacity = 2 * to->size + size;
        to->data = memcpy(pool_array(to->capacity, 1), to->data ? to->data : "", to->size);
    }
    memcpy(to->data + to->size, size ? data : "", size);
    to->size += size;
}

static void append_varints(buffer *to, uint32_t tag, uint64_t value) {
    uint8_t bytes[TFPB_MAX_TAG_SIZE + TFPB_MAX_VARINT_SIZE];
    append(to, bytes, (size_t)(tfpb_encode_varint(tfpb_encode_varint(bytes, tag), value) - bytes));
}

void append_bytes_field(buffer *to, uint32_t number, const void *data, size_t size) {
    append_varints(to, tfpb_tag(number, TFPB_WIRE_BYTES), size);
    append(to, data, size);
}

void append_number_field(buffer *to, uint32_t number, uint64_t value) {
    append_varints(to, tfpb_tag(number, TFPB_WIRE_VARINT), value);
}
