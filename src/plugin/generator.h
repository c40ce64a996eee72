/* Running another of protoc's plugins. */
#ifndef TFPB_PLUGIN_GENERATOR_H
#define TFPB_PLUGIN_GENERATOR_H

#include "schema/descriptor.h"

/* What the program on PATH writes for this input, in the pool. It is absent if the program failed.
 */
tfpb_piece run_generator(const char *program, const void *input, size_t size);

#endif
