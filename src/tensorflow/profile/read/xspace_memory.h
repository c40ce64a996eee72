/* An XSpace's MemoryAllocation and MemoryDeallocation events. Each function is false if memory ran
 * out. */
#ifndef TFPB_TENSORFLOW_PROFILE_READ_XSPACE_MEMORY_H
#define TFPB_TENSORFLOW_PROFILE_READ_XSPACE_MEMORY_H

#include "tensorflow/profile/read/xevents.h"
#include "tensorflow/profile/run.h"

typedef struct tfpb_xmemory {
    tfpb_run *run;
    tfpb_table logs;  /* by allocator, for the plane at hand */
    tfpb_table nodes; /* bytes, by name and GPU */
} tfpb_xmemory;

tfpb_xmemory tfpb_xmemory_of(tfpb_run *run);

bool tfpb_xmemory_add(tfpb_xmemory *memory, const tfpb_stat_reader *reader,
                      const tfpb_line_event *event, bool is_allocation);

/* After a plane's events, gives the run their peaks. */
bool tfpb_xmemory_end_plane(tfpb_xmemory *memory, const tfpb_stat_reader *reader);

/* After all planes, gives the run's tasks their bytes. */
void tfpb_xmemory_charge_tasks(const tfpb_xmemory *memory);

#endif
