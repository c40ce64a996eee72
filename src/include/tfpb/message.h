/* Whole messages: new, clear, clone, merge, equality and hash.
 *
 * A message is any valid protobuf-c struct of the given type, wherever it lives. Functions that
 * take it as const only read it, so many threads may call them at once. Each fails with
 * TFPB_ERROR_ARGUMENT for a NULL message or one of another type or layout, and with
 * TFPB_ERROR_DEPTH for one that nests too deeply, as none from a reader does. Options may be NULL.
 */
#ifndef TFPB_MESSAGE_H
#define TFPB_MESSAGE_H

#include <tfpb/arena.h>
#include <tfpb/type.h>

TFPB_BEGIN_DECLS

typedef struct tfpb_walk_options {
    int max_depth;
    TFPB_SPARE(4);
} tfpb_walk_options;

/* An empty message in the arena. NULL for a NULL arena or type, and if the arena ran out. */
TFPB_MUST_USE void *tfpb_new(tfpb_arena *arena, const tfpb_type *type);

/* Empties the message and frees nothing. Ignores NULL and a message of another type. */
void tfpb_clear(const tfpb_type *type, void *message);

/* A deep copy in the arena, which shares nothing with `message`. NULL on failure, which an
 * incomplete message is too (see tfpb/failure.h). */
TFPB_MUST_USE void *tfpb_clone(tfpb_arena *arena, const tfpb_type *type, const void *message,
                               const tfpb_walk_options *options, tfpb_error *error);

/* Merges a deep copy of `source`, which may be `message` itself, into `message`. On failure
 * `message` is marked as incomplete. Its fields are unchanged or, if the arena ran out, partly
 * merged. */
bool tfpb_merge(tfpb_arena *arena, const tfpb_type *type, void *message, const void *source,
                const tfpb_walk_options *options, tfpb_error *error);

/* Whether two messages have the same content; two NULLs do. False on failure too, which
 * error->code tells apart. It never fails for lack of memory, and neither does tfpb_hash. */
bool tfpb_equal(const tfpb_type *type, const void *left, const void *right,
                const tfpb_walk_options *options, tfpb_error *error);

/* A hash on which equal messages agree, or 0 on failure. It may differ between versions and
 * machines, so do not store it. */
uint64_t tfpb_hash(const tfpb_type *type, const void *message, const tfpb_walk_options *options,
                   tfpb_error *error);

TFPB_END_DECLS

#endif
