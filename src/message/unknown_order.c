#include "message/unknown_order.h"

#include <stdlib.h>

#include "core/unknown.h"

typedef struct arrival {
    tfpb_unknown_field field;
    size_t position;
} arrival;

static int compare_arrivals(const void *left, const void *right) {
    const arrival *a = left;
    const arrival *b = right;
    if (a->field.number != b->field.number) {
        return a->field.number < b->field.number ? -1 : 1;
    }
    return a->position < b->position ? -1 : 1;
}

static uint8_t *encode_in_order(tfpb_arena *scratch, uint8_t *out, arrival *fields, size_t count);

static uint8_t *encode_group(tfpb_arena *scratch, uint8_t *out, const tfpb_unknown_field *group) {
    const uint8_t *end = group->data + group->size;
    tfpb_unknown_field inner;
    size_t count = 0;
    for (const uint8_t *next = group->data; tfpb_unknown_next(&next, end, &inner);) {
        count++;
    }
    arrival *fields = tfpb_arena_alloc_array(scratch, count, sizeof *fields);
    if (!fields) {
        return NULL;
    }
    const uint8_t *next = group->data;
    for (size_t i = 0; i < count; i++) {
        tfpb_unknown_next(&next, end, &fields[i].field);
    }
    out = encode_in_order(scratch, out, fields, count);
    return out ? tfpb_encode_varint(out, tfpb_tag(group->number, TFPB_WIRE_GROUP_END)) : NULL;
}

static uint8_t *encode_in_order(tfpb_arena *scratch, uint8_t *out, arrival *fields, size_t count) {
    for (size_t i = 0; i < count; i++) {
        fields[i].position = i;
    }
    qsort(fields, count, sizeof *fields, compare_arrivals);
    for (size_t i = 0; out && i < count; i++) {
        const tfpb_unknown_field *field = &fields[i].field;
        out = tfpb_encode_varint(out, tfpb_tag(field->number, field->wire_type));
        out = field->wire_type == TFPB_WIRE_GROUP ? encode_group(scratch, out, field)
                                                  : tfpb_encode_value(out, field);
    }
    return out;
}

ProtobufCBinaryData tfpb_unknown_in_order(tfpb_walk *walk, const void *message) {
    tfpb_arena *scratch = tfpb_walk_scratch(walk);
    size_t count = tfpb_unknown_count(message);
    arrival *fields = tfpb_arena_alloc_array(scratch, count, sizeof *fields);
    size_t bound = 0;
    for (size_t i = 0; fields && i < count; i++) {
        tfpb_code failure = tfpb_unknown_read(message, i, &fields[i].field);
        if (failure) {
            tfpb_walk_fail(walk, failure);
            return (ProtobufCBinaryData){0, NULL};
        }
        bound += TFPB_MAX_TAG_SIZE + tfpb_encoded_value_bound(&fields[i].field);
    }
    uint8_t *bytes = fields ? tfpb_allocate(scratch, bound) : NULL;
    uint8_t *end = bytes ? encode_in_order(scratch, bytes, fields, count) : NULL;
    if (!end) {
        tfpb_walk_fail(walk, TFPB_ERROR_MEMORY);
        return (ProtobufCBinaryData){0, NULL};
    }
    return (ProtobufCBinaryData){(size_t)(end - bytes), bytes};
}
