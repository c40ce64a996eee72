/* TensorFlow's types, then those of kinds.proto, which has the kinds of field that they lack.
 * A program that includes this links KINDS_OBJECTS. */
#ifndef TESTS_SUPPORT_TESTED_TYPES_H
#define TESTS_SUPPORT_TESTED_TYPES_H

#include <kinds/kinds.tfpb.h>

#include "support/random_message.h"
#include "support/run_time_types.h"

/* NULL after the last. */
static inline const tfpb_type *tested_type(size_t index) {
    static const tfpb_type *const others[] = {&kinds__scalars__type, &kinds__lists__type,
                                              &kinds__maps__type, NULL};
    const tfpb_type *type = schema_type(index);
    return type_under_test(type ? type : others[index - schema_type_count()]);
}

#endif
