/* The differences between two messages. */
#ifndef TFPB_DIFF_H
#define TFPB_DIFF_H

#include <tfpb/message.h>

TFPB_BEGIN_DECLS

/* The values are in one-line text format, and NULL on the side that lacks the field. */
typedef struct tfpb_difference {
    const char *path; /* such as `node[3].attr["T"].type`, or `node[3].99[0]` if unknown */
    const char *left;
    const char *right;
} tfpb_difference;

typedef struct tfpb_differences {
    const tfpb_difference *items;
    size_t count;
} tfpb_differences;

/* Each difference, in order of field number, index and key, with a message's unknown fields last;
 * none exactly when the messages are equal. The result and its strings are in the arena. NULL on
 * failure, as in tfpb/message.h, and for a message past TFPB_MAX_SIZE. */
TFPB_MUST_USE const tfpb_differences *tfpb_diff(tfpb_arena *arena, const tfpb_type *type,
                                                const void *left, const void *right,
                                                const tfpb_walk_options *options,
                                                tfpb_error *error);

TFPB_END_DECLS

#endif
