#ifndef TFPB_TENSORFLOW_PROFILE_READ_XSPACE_MEMORY_H
#define TFPB_TENSORFLOW_PROFILE_READ_XSPACE_MEMORY_H

#include "tensorflow/profile/run.h"
#include "tensorflow/profile/xplane.h"

#pragma GCC visibility push(hidden)

/* From an XSpace's memory events, gives the run its peaks and its tasks their bytes. False if
 * memory ran out. */
bool tfpb_read_xspace_memory(tfpb_run *run, const tfpb_xplane *planes, size_t count);

#pragma GCC visibility pop

#endif
