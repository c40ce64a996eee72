#include "schema/descriptor.h"

#include <tfpb/value.h>

bool tfpb_piece_next(tfpb_piece *rest, tfpb_unknown_field *field) {
    const uint8_t *start = rest->data;
    bool is_read = rest->size > 0 && tfpb_unknown_next(&rest->data, start + rest->size, field);
    rest->size -= is_read ? (size_t)(rest->data - start) : 0;
    return is_read;
}

tfpb_piece tfpb_piece_take(tfpb_piece *rest, uint32_t number) {
    for (tfpb_unknown_field field; tfpb_piece_next(rest, &field);) {
        if (field.number == number && field.wire_type == TFPB_WIRE_BYTES) {
            return (tfpb_piece){field.data, field.size};
        }
    }
    return (tfpb_piece){NULL, 0};
}

bool tfpb_piece_is_well_formed(tfpb_piece message) {
    tfpb_piece_take(&message, 0);
    return message.size == 0;
}

size_t tfpb_piece_count(tfpb_piece message, uint32_t number) {
    size_t count = 0;
    while (tfpb_piece_take(&message, number).data) {
        count++;
    }
    return count;
}

tfpb_piece tfpb_piece_get(tfpb_piece message, uint32_t number) {
    tfpb_piece last = {NULL, 0};
    FOR_EACH_PIECE(each, message, number) {
        last = each;
    }
    return last;
}

int64_t tfpb_piece_number(tfpb_piece message, uint32_t number, int64_t fallback) {
    for (tfpb_unknown_field field; tfpb_piece_next(&message, &field);) {
        if (field.number == number && field.wire_type == TFPB_WIRE_VARINT) {
            fallback = (int32_t)field.value;
        }
    }
    return fallback;
}

const char *tfpb_piece_string(tfpb_arena *arena, tfpb_piece message, uint32_t number) {
    tfpb_piece string = tfpb_piece_get(message, number);
    return tfpb_string_from_bytes(arena, string.data, string.size);
}
