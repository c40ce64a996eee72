/* The steps of serializing.
 *
 * Bytes are written from back to front, so that each length is known when its turn comes and no
 * size pass is needed. Each step takes the front of what is written and returns the new front.
 * The bytes before the front are free to scribble on. */
#ifndef TFPB_INTERNAL_WRITE_H
#define TFPB_INTERNAL_WRITE_H

#include <tfpb/internal/bytes.h>
#include <tfpb/internal/walk.h>

typedef struct tfpb_writer {
    uint8_t *begin;
    tfpb_walk walk; /* fails with TFPB_ERROR_SIZE when the buffer is full */
    bool canonical;
    uint8_t **first_gap; /* with one, large bytes are left for a stream to take from their place */
} tfpb_writer;

/* Room for a tag and a number, with the whole words that write them. */
enum {
    TFPB_WRITE_SLACK = 24
};

TFPB_STEP uint8_t *tfpb_step_write_exactly(tfpb_writer *writer, uint8_t *front, uint32_t tag,
                                           uint64_t number);
TFPB_STEP uint8_t *tfpb_step_put_long_varint(uint8_t *front, uint64_t value);
TFPB_STEP uint8_t *tfpb_step_write_string(tfpb_writer *writer, uint8_t *front, uint32_t tag,
                                          const char *string, bool checks_utf8);
TFPB_STEP uint8_t *tfpb_step_write_bytes(tfpb_writer *writer, uint8_t *front, const void *data,
                                         size_t size);
TFPB_STEP uint8_t *tfpb_step_write_numbers(tfpb_writer *writer, uint8_t *front, const void *message,
                                           const tfpb_field *field);
TFPB_STEP uint8_t *tfpb_step_write_sorted_map(tfpb_writer *writer, uint8_t *front,
                                              const void *message, const tfpb_field *field,
                                              int depth);
TFPB_STEP uint8_t *tfpb_step_write_extras(tfpb_writer *writer, uint8_t *front, const void *message,
                                          const tfpb_type *type);

TFPB_INLINE size_t tfpb_write_room(const tfpb_writer *writer, const uint8_t *front) {
    return (size_t)(front - writer->begin);
}

TFPB_INLINE uint8_t *tfpb_put_varint(uint8_t *front, uint64_t value) {
    if (TFPB_LIKELY(value < 0x80)) {
        front[-1] = (uint8_t)value;
        return front - 1;
    }
    if (value < 0x4000) {
        front[-1] = (uint8_t)(value >> 7);
        front[-2] = (uint8_t)(value | 0x80);
        return front - 2;
    }
    return tfpb_step_put_long_varint(front, value);
}

TFPB_INLINE uint8_t *tfpb_put_tagged(uint8_t *front, uint32_t tag, uint64_t number) {
    if ((tag & 7) == TFPB_WIRE_FIXED64) {
        tfpb_store_le64(front - 8, number);
        front -= 8;
    } else if ((tag & 7) == TFPB_WIRE_FIXED32) {
        tfpb_store_le64(front - 8, number << 32);
        front -= 4;
    } else {
        front = tfpb_put_varint(front, number);
    }
    return tfpb_put_varint(front, tag);
}

/* A tag and the number after it. */
TFPB_INLINE uint8_t *tfpb_write_tagged(tfpb_writer *writer, uint8_t *front, uint32_t tag,
                                       uint64_t number) {
    if (TFPB_UNLIKELY(tfpb_write_room(writer, front) < TFPB_WRITE_SLACK)) {
        return tfpb_step_write_exactly(writer, front, tag, number);
    }
    return tfpb_put_tagged(front, tag, number);
}

/* The tag and length of what has just been written. Restating the wire type lets the compiler drop
 * the others where the tag is not a constant. */
TFPB_INLINE uint8_t *tfpb_write_length(tfpb_writer *writer, uint8_t *front, uint32_t tag,
                                       size_t length) {
    return tfpb_write_tagged(writer, front, tfpb_tag(tag >> 3, TFPB_WIRE_BYTES), length);
}

TFPB_INLINE uint8_t *tfpb_write_number(tfpb_writer *writer, uint8_t *front, const void *message,
                                       const tfpb_field *field) {
    if (!tfpb_has_number(message, field)) {
        return front;
    }
    return tfpb_write_tagged(writer, front, tfpb_field_tag(field),
                             tfpb_load_for_wire(tfpb_slot(message, field), field->kind));
}

/* One string, bytes or message, with its tag and length. */
TFPB_INLINE uint8_t *tfpb_write_content(tfpb_writer *writer, uint8_t *front, const void *slot,
                                        const tfpb_field *field, int depth) {
    uint32_t tag = tfpb_tag(field->number, TFPB_WIRE_BYTES);
    if (field->kind == PROTOBUF_C_TYPE_STRING) {
        return tfpb_step_write_string(writer, front, tag, tfpb_load_string(slot),
                                      field->checks_utf8);
    }
    if (field->kind == PROTOBUF_C_TYPE_BYTES) {
        ProtobufCBinaryData bytes = *(const ProtobufCBinaryData *)slot;
        if (bytes.len - 1 < TFPB_CHUNK &&
            TFPB_LIKELY(tfpb_write_room(writer, front) >= TFPB_CHUNK + TFPB_WRITE_SLACK)) {
            tfpb_copy_short(front - bytes.len, bytes.data, bytes.len);
            return tfpb_put_tagged(front - bytes.len, tag, bytes.len);
        }
        front = tfpb_step_write_bytes(writer, front, bytes.data, bytes.len);
        return tfpb_write_length(writer, front, tag, bytes.len);
    }
    const void *child = tfpb_load_message(slot, field);
    if (!tfpb_walk_enter(&writer->walk, field, child, depth)) {
        return front;
    }
    uint8_t *start =
        field->message_type->steps->write(writer, front, child, depth - 1, field->message_type);
    return tfpb_write_length(writer, start, tag, (size_t)(front - start));
}

TFPB_INLINE uint8_t *tfpb_write_delimited_field(tfpb_writer *writer, uint8_t *front,
                                                const void *message, const tfpb_field *field,
                                                int depth) {
    if (!tfpb_has_delimited(message, field)) {
        return front;
    }
    return tfpb_write_content(writer, front, tfpb_slot(message, field), field, depth);
}

TFPB_INLINE uint8_t *tfpb_write_number_list(tfpb_writer *writer, uint8_t *front,
                                            const void *message, const tfpb_field *field) {
    enum {
        FEW = 8
    };
    size_t length = *tfpb_length(message, field);
    if (length == 0) {
        return front;
    }
    if (length > FEW || !field->is_packed || tfpb_wire_type_of(field->kind) != TFPB_WIRE_VARINT ||
        tfpb_write_room(writer, front) < FEW * TFPB_MAX_VARINT_SIZE + TFPB_WRITE_SLACK) {
        return tfpb_step_write_numbers(writer, front, message, tfpb_table_entry(field));
    }
    const char *values = tfpb_array(message, field);
    uint8_t *start = front;
    while (length > 0) {
        start = tfpb_put_varint(
            start,
            tfpb_load_for_wire(values + --length * tfpb_kind_size(field->kind), field->kind));
    }
    return tfpb_put_tagged(start, tfpb_tag(field->number, TFPB_WIRE_BYTES),
                           (size_t)(front - start));
}

TFPB_INLINE uint8_t *tfpb_write_delimited_list(tfpb_writer *writer, uint8_t *front,
                                               const void *message, const tfpb_field *field,
                                               int depth) {
    size_t length = *tfpb_length(message, field);
    if (field->form == TFPB_MAP && TFPB_UNLIKELY(writer->canonical) && length > 1) {
        return tfpb_step_write_sorted_map(writer, front, message, tfpb_table_entry(field), depth);
    }
    /* An Example ends before the look-ahead of tfpb_write_extras can help. */
    bool fetches = field->form == TFPB_MAP && length > 8 && length <= 64;
    for (size_t i = 0; fetches && i < length; i++) {
        const char *entry = tfpb_load_pointer(tfpb_element(message, field, i));
#pragma GCC unroll 4
        for (size_t line = 0; entry && line < 4; line++) {
            __builtin_prefetch(entry + 64 * line);
        }
    }
    while (length > 0) {
        const void *slot = tfpb_element(message, field, --length);
        front = tfpb_write_content(writer, front, slot, field, depth);
    }
    return front;
}

TFPB_INLINE uint8_t *tfpb_write_extras(tfpb_writer *writer, uint8_t *front, const void *message,
                                       const tfpb_type *type) {
    /* Parts mostly lie in the order of their fields, and processors fetch badly backwards. */
    __builtin_prefetch(
        (const void *)((uintptr_t)message - 2048)); // NOLINT(performance-no-int-to-ptr)
    return tfpb_has_extras(message) ? tfpb_step_write_extras(writer, front, message, type) : front;
}

#endif
