/* google.protobuf.Any. They fail as in tfpb/wire.h. */
#ifndef TFPB_ANY_H
#define TFPB_ANY_H

#include <tfpb/wire.h>

TFPB_BEGIN_DECLS

struct Google__Protobuf__Any;

/* Stores the message's canonical bytes and type URL, both in the arena, in `any`. On failure
 * `any` is marked as incomplete. */
bool tfpb_any_pack(tfpb_arena *arena, struct Google__Protobuf__Any *any, const tfpb_type *type,
                   const void *message, tfpb_error *error);

/* The full type name at the end of the URL, borrowed from `any`. "" if there is none. */
const char *tfpb_any_type_name(const struct Google__Protobuf__Any *any);

/* Whether `any` holds this type. False for NULL. */
bool tfpb_any_is(const struct Google__Protobuf__Any *any, const tfpb_type *type);

/* The message in `any`, in the arena. NULL on failure: TFPB_ERROR_TYPE if it holds another type. */
TFPB_MUST_USE void *tfpb_any_unpack(tfpb_arena *arena, const struct Google__Protobuf__Any *any,
                                    const tfpb_type *type, tfpb_error *error);

TFPB_END_DECLS

#endif
