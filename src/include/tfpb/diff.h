/* The differences between two messages. */
#ifndef TFPB_DIFF_H
#define TFPB_DIFF_H

#include <tfpb/io.h>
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
 * failure, as in tfpb/message.h, and with TFPB_ERROR_SIZE for a message past TFPB_MAX_SIZE or a
 * result past 256 MiB plus 32 times their size. */
TFPB_MUST_USE const tfpb_differences *tfpb_diff(tfpb_arena *arena, const tfpb_type *type,
                                                const void *left, const void *right,
                                                const tfpb_walk_options *options,
                                                tfpb_error *error);

typedef struct tfpb_diff_options {
    int max_depth;
    bool by_index; /* pair elements by index, even where they have names as in tfpb/path.h */
    bool whole;    /* shorten no value, and give each differing element of a list its line */
    bool utf8;     /* as in tfpb_text_write_options */
    TFPB_SPARE(4);
} tfpb_diff_options;

/* Writes a line for each difference, for a person to read, and none exactly when the messages are
 * equal. An element that was added, removed or moved is one line, and so is a large value:
 *
 *     node["conv1"].attr["T"].type: DT_FLOAT != DT_HALF
 *     node["relu"]: (unset) != { name: "relu" op: "Relu" input: "conv1" }
 *     node["bias"]: moved from index 2 to 7
 *
 * Stores the number of lines in `count`, which may be NULL. It fails as in tfpb/message.h and with
 * TFPB_ERROR_IO, and the stream may then have taken some lines. It leaves nothing in the arena,
 * which may be NULL. */
TFPB_MUST_USE bool tfpb_write_diff(tfpb_arena *arena, const tfpb_type *type, const void *left,
                                   const void *right, tfpb_output output,
                                   const tfpb_diff_options *options, uint64_t *count,
                                   tfpb_error *error);

TFPB_END_DECLS

#endif
