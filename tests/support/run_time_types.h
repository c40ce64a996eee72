/* The compiled types once more, loaded from their descriptors. */
#ifndef TESTS_SUPPORT_RUN_TIME_TYPES_H
#define TESTS_SUPPORT_RUN_TIME_TYPES_H

#include <tfpb/tfpb.h>

/* A serialized FileDescriptorSet of the files. */
ProtobufCBinaryData descriptor_set_of(tfpb_arena *home, const tfpb_registry *files);

/* The type, loaded with its file and that file's imports. It lasts as long as the program. */
const tfpb_type *run_time_twin(const tfpb_type *compiled);

/* That if the environment has RUN_TIME_TYPES, and otherwise `compiled`. Passes on NULL. */
const tfpb_type *type_under_test(const tfpb_type *compiled);

#endif
