/* The mark on an incomplete message.
 *
 * protoc-c's structs have no member for it, and it must be set when there is no memory. So it is an
 * odd number in the pointer to the unknown fields or, if there are any, above the first one's wire
 * type. Stock __pack looks at neither. */
#ifndef TFPB_CORE_MARK_H
#define TFPB_CORE_MARK_H

#include <tfpb/failure.h>

#include "core/arena.h"

/* Why a message is incomplete: a tfpb_code, or one of these. */
typedef enum tfpb_cause {
    TFPB_BAD_INDEX = 32,
    TFPB_BAD_VALUE,
    TFPB_BAD_FIELD,
    TFPB_NULL_DATA,
    TFPB_PARTLY_PARSED,
} tfpb_cause;

/* The bits of a stored wire type that are not a mark. */
enum {
    TFPB_WIRE_TYPE_MASK = 0xff
};

/* Each marks a message that has no mark yet, and returns false. `message` and `field` may be NULL.
 */
TFPB_COLD bool tfpb_mark(void *message, const tfpb_field *field, int cause);
TFPB_COLD bool tfpb_mark_with_error(tfpb_arena *arena, void *message, const tfpb_field *field,
                                    const tfpb_error *error);

/* 0 for none. */
uintptr_t tfpb_get_mark(const void *message);
void tfpb_set_mark(void *message, uintptr_t mark);

bool tfpb_is_partly_parsed(const void *message);

/* For a message with a mark, sets the error and the start of its path, and gives false. */
bool tfpb_check_unmarked(const void *message, tfpb_error *error);

#endif
