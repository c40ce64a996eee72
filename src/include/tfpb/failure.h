/* Incomplete messages.
 *
 * A call that fails to build something marks the message that it was to change. Every writer, and
 * clone, then refuses a message with a mark anywhere in it, and gives the cause. So a chain of
 * calls needs one check, at its end. A message keeps its first mark. Like any other part, a mark
 * may be in the arena that the call was given. */
#ifndef TFPB_FAILURE_H
#define TFPB_FAILURE_H

#include <tfpb/arena.h>
#include <tfpb/type.h>

TFPB_BEGIN_DECLS

/* True if a writer would find nothing missing: no mark, and no required field unset. Otherwise
 * false with the cause and its path. It also fails as in tfpb/message.h. */
TFPB_MUST_USE bool tfpb_check_complete(const tfpb_type *type, const void *message,
                                       tfpb_error *error);

/* Removes the marks from a message and all in it, once the caller has dealt with the failures. A
 * message of which only some fields were parsed stays marked. False as in tfpb/message.h. */
bool tfpb_forget_failures(const tfpb_type *type, void *message);

/* Marks a message, for building functions of your own. The cause's text is copied into the arena;
 * if that is NULL or runs out, only its code is kept. A NULL message is ignored, and a NULL cause
 * is TFPB_ERROR_ARGUMENT. Returns false. */
bool tfpb_mark_failure(tfpb_arena *arena, void *message, const tfpb_error *cause);

/* protobuf_c_message_free_unpacked, which it replaces, for a message that may have a mark. */
void tfpb_free_unpacked(ProtobufCMessage *message, ProtobufCAllocator *allocator);
#define protobuf_c_message_free_unpacked(message, allocator) tfpb_free_unpacked(message, allocator)

TFPB_END_DECLS

#endif
