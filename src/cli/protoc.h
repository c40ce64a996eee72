/* Running protoc. */
#ifndef CLI_PROTOC_H
#define CLI_PROTOC_H

#include <tfpb/tfpb.h>

/* The descriptor set of a .proto file and its imports, in the arena. These are sought in the file's
 * folder, in each folder above that, in the current one, and among the files of `known`. `.data` is
 * NULL on failure, with nothing reported. */
ProtobufCBinaryData compile_proto(tfpb_arena *arena, const char *path, const tfpb_registry *known,
                                  tfpb_error *error);

#endif
