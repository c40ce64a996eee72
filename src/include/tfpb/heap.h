/* Messages that protobuf-c owns: those that __unpack gives and __free_unpacked releases.
 *
 * `allocator` is the one that made the message, or NULL for malloc. Errors may be NULL. */
#ifndef TFPB_HEAP_H
#define TFPB_HEAP_H

#include <tfpb/message.h>

TFPB_BEGIN_DECLS

/* Starts changing such a message in place. Until tfpb_edit_end, treat it as a message in the arena
 * that this returns: use any accessor on any part of it, assign members, and free nothing. The two
 * calls take time in proportion to the message's number of parts. tfpb_arena_free in place of
 * tfpb_edit_end puts the message back as it was, but for bytes that you overwrote inside a string
 * or bytes value. tfpb_arena_reset does nothing.
 *
 * NULL if out of memory, for NULL, and for a message that nests past TFPB_MAX_DEPTH. */
TFPB_MUST_USE tfpb_arena *tfpb_edit_begin(void *message, ProtobufCAllocator *allocator);

/* Gives the message its own copy of all that it gained, frees all that it lost, and releases the
 * arena. If memory ran out or a call left the message incomplete, it instead puts the message back
 * as it was, and returns false. Either way the message is wholly protobuf-c's again. It fails too
 * for NULL, and for an arena that tfpb_edit_begin did not give. */
TFPB_MUST_USE bool tfpb_edit_end(tfpb_arena *edit, tfpb_error *error);

/* tfpb_merge into such a message. On failure it is unchanged. It is one edit, so for many merges
 * into a large message, put them all in an edit of your own. */
TFPB_MUST_USE bool tfpb_heap_merge(ProtobufCAllocator *allocator, const tfpb_type *type,
                                   void *message, const void *source,
                                   const tfpb_walk_options *options, tfpb_error *error);

/* A deep copy of any message, which the caller releases with __free_unpacked. NULL on failure, as
 * for tfpb_clone, with nothing left allocated. */
TFPB_MUST_USE void *tfpb_heap_copy(ProtobufCAllocator *allocator, const tfpb_type *type,
                                   const void *message, const tfpb_walk_options *options,
                                   tfpb_error *error);

TFPB_END_DECLS

#endif
