/* Fields that were parsed but that the schema does not know. A NULL message has none. */
#ifndef TFPB_UNKNOWN_H
#define TFPB_UNKNOWN_H

#include <tfpb/message.h>

TFPB_BEGIN_DECLS

typedef enum tfpb_wire_type {
    TFPB_WIRE_VARINT = 0,
    TFPB_WIRE_FIXED64 = 1,
    TFPB_WIRE_BYTES = 2,
    TFPB_WIRE_GROUP = 3,
    TFPB_WIRE_GROUP_END = 4,
    TFPB_WIRE_FIXED32 = 5,
} tfpb_wire_type;

typedef struct tfpb_unknown_field {
    uint32_t number;
    tfpb_wire_type wire_type;
    uint64_t value;      /* of a varint, fixed32 or fixed64 */
    const uint8_t *data; /* the content of bytes, or the encoded fields in a group; borrowed */
    size_t size;
} tfpb_unknown_field;

/* How many the message itself holds, not counting those of its submessages. */
size_t tfpb_unknown_count(const void *message);

/* Stores one, by order of arrival. False for a NULL `field`, a bad index, or malformed data. */
bool tfpb_unknown_get(const void *message, size_t index, tfpb_unknown_field *field);

/* Reads the encoded field at *next, such as one in a group, and moves *next past it. False at
 * `end` and for malformed data, with *next unchanged. No argument may be NULL. */
bool tfpb_unknown_next(const uint8_t **next, const uint8_t *end, tfpb_unknown_field *field);

/* Appends a copy of a field. False if the arena ran out, or for NULL or an invalid field. A
 * failure marks the message: see tfpb/failure.h. */
bool tfpb_unknown_add(tfpb_arena *arena, void *message, const tfpb_unknown_field *field);

/* Appends copies of all that `source`, a message of any type, holds itself: all or none. A NULL
 * source adds nothing. Fails as tfpb_unknown_add does. */
bool tfpb_unknown_merge(tfpb_arena *arena, void *message, const void *source);

/* Drops those of the message and of every message in it. Fails as in tfpb/message.h; a message
 * that nests too deeply loses them only down to the limit. */
bool tfpb_unknown_discard(const tfpb_type *type, void *message, const tfpb_walk_options *options,
                          tfpb_error *error);

/* True if no message in the tree holds one. Otherwise false with TFPB_ERROR_LOSSY, and the error
 * names the first one and its path. Also fails as in tfpb/message.h. */
bool tfpb_unknown_check_none(const tfpb_type *type, const void *message,
                             const tfpb_walk_options *options, tfpb_error *error);

TFPB_END_DECLS

#endif
