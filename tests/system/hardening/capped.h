/* What the tests of hostile input share. Each runs in an arena with a limit, and under Check's
 * timeout, which work that grows as the square of a million would exceed. */
#ifndef TESTS_SYSTEM_HARDENING_CAPPED_H
#define TESTS_SYSTEM_HARDENING_CAPPED_H

#include "support/bytes.h"
#include "support/exact.h"
#include "support/test.h"

#define BYTES(literal) ((ProtobufCBinaryData){sizeof(literal) - 1, (uint8_t *)(literal)})

static inline ProtobufCBinaryData bytes_of(const char *string) {
    return (ProtobufCBinaryData){strlen(string), (uint8_t *)string};
}

/* An arena in `arena`, which is freed with it. */
static inline tfpb_arena *capped_arena(size_t limit) {
    tfpb_arena_options options = {.limit = limit, .allocator = tfpb_arena_allocator(arena)};
    return tfpb_arena_new_with(&options);
}

/* `head`, `count` times `unit`, and `tail`. */
static inline ProtobufCBinaryData repeat(ProtobufCBinaryData head, ProtobufCBinaryData unit,
                                         size_t count, ProtobufCBinaryData tail) {
    size_t size = head.len + count * unit.len + tail.len;
    uint8_t *data = tfpb_arena_alloc(arena, size);
    uint8_t *out = copy_bytes(data, head.data, head.len);
    for (size_t i = 0; i < count; i++) {
        out = copy_bytes(out, unit.data, unit.len);
    }
    memcpy(out, tail.data, tail.len);
    return (ProtobufCBinaryData){size, data};
}

#endif
