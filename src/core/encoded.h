/* Reading and writing encoded fields one at a time, without a schema. */
#ifndef TFPB_CORE_ENCODED_H
#define TFPB_CORE_ENCODED_H

#include <tfpb/internal/encoding.h>

#define TFPB_OVERLONG_REASON "a varint is longer than 10 bytes"
#define TFPB_OVERRUN_REASON "the value runs past the end of its message"

/* A position in encoded bytes. A function that returns false has set `failure` and `reason`. */
typedef struct tfpb_reader {
    const uint8_t *next;
    const uint8_t *end;
    tfpb_code failure;
    const char *reason;
} tfpb_reader;

/* `data` may be NULL where size is 0. */
static inline tfpb_reader tfpb_reader_of(const uint8_t *data, size_t size) {
    return (tfpb_reader){.next = data, .end = size ? data + size : data};
}

bool tfpb_read_varint(tfpb_reader *reader, uint64_t *value);

/* It checks the length of the tag; tfpb_read_value checks what it says. */
bool tfpb_read_tag(tfpb_reader *reader, uint32_t *tag);

/* Reads what follows a tag. Groups may nest `depth` levels. */
bool tfpb_read_value(tfpb_reader *reader, uint32_t tag, int depth, tfpb_unknown_field *field);

/* A tag and what follows it. */
bool tfpb_read_field(tfpb_reader *reader, int depth, tfpb_unknown_field *field);

/* These write forwards and return the position after. */
static inline uint8_t *tfpb_encode_varint(uint8_t *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        *out++ = (uint8_t)(value | 0x80);
    }
    *out++ = (uint8_t)value;
    return out;
}

/* What follows a valid field's tag, with every varint in its shortest form. It needs room
 * for the field's size and 10 bytes more. */
uint8_t *tfpb_encode_value(uint8_t *out, const tfpb_unknown_field *field);

#endif
