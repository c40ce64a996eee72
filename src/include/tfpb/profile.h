/* Where a graph's time and memory go, by node and by op type, over one run or many.
 *
 * A run is a RunMetadata, StepStats, CostGraphDef or OpPerformanceList. Of a RunMetadata, the
 * step_stats count or, where they hold no node, the cost_graph. Errors may be NULL. */
#ifndef TFPB_PROFILE_H
#define TFPB_PROFILE_H

#include <tfpb/arena.h>

TFPB_BEGIN_DECLS

/* The longest name of a device, an allocator or a partition graph's op, in bytes. */
#define TFPB_MAX_SHARED_NAME 1024

typedef struct tfpb_profile tfpb_profile;

/* Each number is a sum over all runs. A negative input counts as 0, and a sum stops at UINT64_MAX.
 * The strings are never NULL, and hold whatever the run held: see tfpb_printable. */
typedef struct tfpb_cost {
    const char *name;          /* the node's; by op type, "" */
    const char *op;            /* "" if the run does not say, as a CostGraphDef alone never does */
    const char *device;        /* "" if the run does not say; by op type, "" */
    uint64_t nodes;            /* distinct nodes: 1 for a node */
    uint64_t calls;            /* executions; a node in a loop has many in one run */
    uint64_t nanos;            /* for a node with traced GPU kernels, the time of those alone */
    uint64_t launch_nanos;     /* the host's time in launching such kernels; not part of `nanos` */
    uint64_t allocated_bytes;  /* as traced; without a trace, outputs and scratch space */
    uint64_t output_bytes;     /* the size of the outputs, new or not */
    uint64_t temporary_bytes;  /* scratch space */
    uint64_t persistent_bytes; /* kept from one run to the next */
} tfpb_cost;

typedef struct tfpb_costs {
    const tfpb_cost *items; /* the largest first; ties in order of name, op and device */
    size_t count;
    uint64_t runs;
    tfpb_cost total;
} tfpb_costs;

typedef enum tfpb_cost_order {
    TFPB_BY_TIME,   /* nanos */
    TFPB_BY_MEMORY, /* allocated_bytes */
} tfpb_cost_order;

/* A profile of no runs, in the arena, or NULL if the arena ran out. It grows in that arena, by
 * the number of distinct nodes and not by the number of runs. */
TFPB_MUST_USE tfpb_profile *tfpb_profile_new(tfpb_arena *arena);

/* Adds a run, to which the profile keeps no pointer. Nodes are the same where name, op and device
 * are. It needs heap memory meanwhile, held to what the arena's limit leaves.
 *
 * It fails, and changes nothing, for NULL (TFPB_ERROR_ARGUMENT), a message of another type
 * (TFPB_ERROR_TYPE), a run without any node (TFPB_ERROR_NOT_FOUND) and a name past
 * TFPB_MAX_SHARED_NAME (TFPB_ERROR_SIZE). After TFPB_ERROR_MEMORY, every later call on the profile
 * fails too. */
TFPB_MUST_USE bool tfpb_profile_add(tfpb_profile *profile, const void *run, tfpb_error *error);

/* The costs so far, one for each node or for each op type, in the arena. They share nothing with
 * the profile. NULL on failure. */
TFPB_MUST_USE const tfpb_costs *tfpb_profile_nodes(tfpb_arena *arena, const tfpb_profile *profile,
                                                   tfpb_cost_order order, tfpb_error *error);
TFPB_MUST_USE const tfpb_costs *tfpb_profile_ops(tfpb_arena *arena, const tfpb_profile *profile,
                                                 tfpb_cost_order order, tfpb_error *error);

/* The same for a single run, by time, in one call. They fail as tfpb_profile_add does, and need
 * up to twice its heap memory. */
TFPB_MUST_USE const tfpb_costs *tfpb_slowest_nodes(tfpb_arena *arena, const void *run,
                                                   tfpb_error *error);
TFPB_MUST_USE const tfpb_costs *tfpb_slowest_ops(tfpb_arena *arena, const void *run,
                                                 tfpb_error *error);

TFPB_END_DECLS

#endif
