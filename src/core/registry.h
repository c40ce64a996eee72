/* Looking up types by full name. */
#ifndef TFPB_CORE_REGISTRY_H
#define TFPB_CORE_REGISTRY_H

#include <tfpb/type.h>

/* `registry` may be NULL. */
const tfpb_type *tfpb_find_type_exactly(const tfpb_registry *registry, const char *name);

#endif
