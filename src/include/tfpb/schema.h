/* Types made at run time, which work with every generic function. */
#ifndef TFPB_SCHEMA_H
#define TFPB_SCHEMA_H

#include <tfpb/arena.h>
#include <tfpb/type.h>

TFPB_BEGIN_DECLS

/* Loads a serialized google.protobuf.FileDescriptorSet, as `protoc --descriptor_set_out` writes it.
 * The registry has its files and those of `known`, which is usually &tfpb_schema and may be NULL. A
 * type that `known` has is used in place of the set's own, and need not be in the set.
 *
 * The registry is in the arena, which must outlive all messages of its types. It keeps no pointer
 * to `data`. NULL on failure: TFPB_ERROR_MALFORMED for a set that breaks protobuf's rules or uses
 * groups, extensions or editions, and TFPB_ERROR_NOT_FOUND for a type that is in neither. */
TFPB_MUST_USE const tfpb_registry *tfpb_schema_load(tfpb_arena *arena, const void *data,
                                                    size_t size, const tfpb_registry *known,
                                                    tfpb_error *error);

TFPB_END_DECLS

#endif
