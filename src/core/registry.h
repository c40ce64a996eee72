/* Looking up types by full name. */
#ifndef TFPB_CORE_REGISTRY_H
#define TFPB_CORE_REGISTRY_H

#include <tfpb/type.h>

#pragma GCC visibility push(hidden)

/* `name` needs no NUL, and `registry` may be NULL. */
const tfpb_type *tfpb_find_type_exactly(const tfpb_registry *registry, const char *name,
                                        size_t length);

/* The type that an Any inside a `root` message holds, in the order that tfpb/text.h gives. */
const tfpb_type *tfpb_find_payload_type(const tfpb_registry *registry, const tfpb_type *root,
                                        const tfpb_type *any, const char *name, size_t length);

#pragma GCC visibility pop

#endif
