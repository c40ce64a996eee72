/* The data is its full size as a varint, and then runs: literal bytes, or copies of earlier ones.
 * The low two bits of a run's first byte say which. */
#include "tensorflow/model/checkpoint/snappy.h"

#include <string.h>

#include "tensorflow/cursor.h"

enum {
    LITERAL = 0,
    SHORT_COPY = 1,
    LONGEST_LITERAL_IN_TAG = 60,
    MOST_GROWTH = 22, /* three bytes can copy 64 */
};

static bool take_number(tfpb_unread *rest, size_t size, uint64_t *number) {
    tfpb_unread bytes;
    if (!take_bytes(rest, size, &bytes)) {
        return false;
    }
    *number = 0;
    while (size-- > 0) {
        *number = *number << 8 | bytes.at[size];
    }
    return true;
}

static bool add_literal(tfpb_unread *rest, uint64_t code, ProtobufCBinaryData *output,
                        size_t room) {
    tfpb_unread bytes;
    if ((code >= LONGEST_LITERAL_IN_TAG &&
         !take_number(rest, (size_t)code - LONGEST_LITERAL_IN_TAG + 1, &code)) ||
        code >= room || !take_bytes(rest, code + 1, &bytes)) {
        return false;
    }
    memcpy(output->data + output->len, bytes.at, size_left(bytes));
    output->len += size_left(bytes);
    return true;
}

static bool add_copy(tfpb_unread *rest, uint64_t tag, ProtobufCBinaryData *output, size_t room) {
    bool is_short = (tag & 3) == SHORT_COPY;
    size_t length = (size_t)(is_short ? 4 + (tag >> 2 & 7) : 1 + (tag >> 2));
    uint64_t distance = 0;
    if (!take_number(rest, (size_t)1 << ((tag & 3) - 1), &distance)) {
        return false;
    }
    distance |= is_short ? tag >> 5 << 8 : 0;
    if (distance == 0 || distance > output->len || length > room) {
        return false;
    }
    /* A copy may run into itself, to repeat a pattern. */
    for (; length > 0; length--, output->len++) {
        output->data[output->len] = output->data[output->len - distance];
    }
    return true;
}

ProtobufCBinaryData tfpb_unsnap(tfpb_arena *arena, ProtobufCBinaryData data) {
    tfpb_unread input = cursor_of(data);
    const ProtobufCBinaryData failure = {0, NULL};
    uint64_t size = 0;
    if (!take_varint(&input, &size) || size / MOST_GROWTH > size_left(input) ||
        size > TFPB_MAX_SIZE) {
        return failure;
    }
    ProtobufCBinaryData output = {0, tfpb_arena_alloc(arena, (size_t)size)};
    for (uint64_t tag = 0; output.data && take_number(&input, 1, &tag);) {
        size_t room = (size_t)size - output.len;
        if (!((tag & 3) == LITERAL ? add_literal(&input, tag >> 2, &output, room)
                                   : add_copy(&input, tag, &output, room))) {
            return failure;
        }
    }
    return output.len == size ? output : failure;
}
