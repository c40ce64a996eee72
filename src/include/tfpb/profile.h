/* Where a graph's time and memory go, over one run or many.
 *
 * A run is a RunMetadata, StepStats, XSpace, CostGraphDef or OpPerformanceList. Of a RunMetadata,
 * the step_stats count or, where they hold no node, the cost_graph.
 *
 * Each result is in the arena given, shares nothing with the profile or the run, and is NULL on
 * failure. Its strings are never NULL, and hold whatever the run held: see tfpb_printable. Calls
 * need heap memory meanwhile, up to the unused part of the arena's limit. Options and errors may be
 * NULL; any other NULL, and a message of another type, is a TFPB_ERROR_ARGUMENT. */
#ifndef TFPB_PROFILE_H
#define TFPB_PROFILE_H

#include <tensorflow/core/grappler/costs/op_performance_data.tfpb.h>
#include <tensorflow/core/protobuf/config.tfpb.h>
#include <tensorflow/core/util/event.tfpb.h>
#include <tfpb/dtype.h>
#include <tfpb/io.h>
#include <tfpb/one_of.h>
#include <tsl/profiler/protobuf/xplane.tfpb.h>

TFPB_BEGIN_DECLS

/* The longest name of a device, an allocator or a partition graph's op, in bytes. */
#define TFPB_MAX_SHARED_NAME 1024

/* ---- Costs ---- */

/* A node, or a group of them. Its numbers are sums over all runs, unless the list `is_maxima`. A
 * negative input counts as 0, and a sum stops at UINT64_MAX. */
typedef struct tfpb_cost {
    const char *name;          /* the node's or the scope's; by op type, "" */
    const char *op;            /* "" if the run does not say, as a CostGraphDef alone never does */
    const char *device;        /* "" if the run does not say, and for a group */
    uint64_t nodes;            /* distinct nodes: 1 for a node */
    uint64_t calls;            /* executions; a node in a loop has many in one run */
    uint64_t nanos;            /* self time; for a node with traced GPU kernels, theirs alone */
    uint64_t launch_nanos;     /* the host's time in launching such kernels; not part of `nanos` */
    uint64_t allocated_bytes;  /* as traced; without a trace, outputs and scratch space */
    uint64_t output_bytes;     /* the size of the outputs, new or not */
    uint64_t temporary_bytes;  /* scratch space */
    uint64_t persistent_bytes; /* kept from one run to the next */
    const char *caller;        /* the calls that led to a node, as "outer/inner", or "" */
    uint64_t inclusive_nanos;  /* `nanos` and the time of what it called; in a total, `nanos` */
    /* The next four are 0 unless an OpPerformanceList or a CostGraphDef states them. */
    uint64_t compute_nanos;    /* an estimate of the time for the arithmetic alone */
    uint64_t memory_nanos;     /* an estimate of the time for moving the data alone */
    double compute_efficiency; /* a share of the device's peak; of several, the mean by time */
    double memory_efficiency;
    TFPB_SPARE(4);
} tfpb_cost;

/* How long the steps took by the clock. All 0 where no run has start times. */
typedef struct tfpb_steps {
    uint64_t count; /* a StepStats is one step, and an XSpace may hold many */
    uint64_t shortest_nanos;
    uint64_t longest_nanos;
    double mean_nanos;
    double deviation_nanos; /* the sample's standard deviation; 0 for one step */
    TFPB_SPARE(2);
} tfpb_steps;

typedef struct tfpb_costs {
    const tfpb_cost *items;
    size_t count;
    uint64_t runs;
    tfpb_cost total;
    tfpb_steps steps;
    /* The runs are cost graphs, so a node's figures are those of its costliest execution in a
     * session's life, and a group's are the sums of those. */
    bool is_maxima;
    uint64_t cost_graphs_left_out; /* because the profile has runs of another kind too */
    TFPB_SPARE(4);
} tfpb_costs;

/* The first two put the largest first, and ties in order of name, op, device and caller. */
typedef enum tfpb_cost_order {
    TFPB_BY_TIME,       /* nanos */
    TFPB_BY_MEMORY,     /* allocated_bytes */
    TFPB_BY_APPEARANCE, /* as first added: for a critical path, from its start to its end */
} tfpb_cost_order;

typedef enum tfpb_cost_group {
    TFPB_GROUP_NODE,
    TFPB_GROUP_OP,
    TFPB_GROUP_SCOPE, /* the node's name up to its last slash, or "" */
} tfpb_cost_group;

/* Zero in any member means its default. */
typedef struct tfpb_cost_options {
    tfpb_cost_group group;
    tfpb_cost_order order;
    size_t scope_depth; /* the most parts of a scope to keep; by default, all */
    /* Only the devices with this as a whole part of their name, in any case: "GPU", "gpu:1",
     * "task:0". If there is none, TFPB_ERROR_NOT_FOUND names those there are. */
    const char *device;
    TFPB_SPARE(4);
} tfpb_cost_options;

/* The costs of a single run, by node or by op type, the slowest first. They fail as
 * tfpb_profile_add does. */
TFPB_MUST_USE const tfpb_costs *tfpb_slowest_nodes(tfpb_arena *arena, const void *run,
                                                   tfpb_error *error);
TFPB_MUST_USE const tfpb_costs *tfpb_slowest_ops(tfpb_arena *arena, const void *run,
                                                 tfpb_error *error);

/* The chain of dependent nodes with the most time, from first to last; its length is total.nanos.
 * A node of a loop is listed once, with all its turns on the path. It fails as
 * tfpb_profile_add_critical_path does. */
TFPB_MUST_USE const tfpb_costs *tfpb_critical_path(tfpb_arena *arena, const void *run,
                                                   tfpb_error *error);

/* ---- Many runs ---- */

typedef struct tfpb_profile tfpb_profile;

/* A profile of no runs, in the arena, or NULL if the arena ran out. It grows in that arena, by
 * the number of distinct nodes and not by the number of runs. */
TFPB_MUST_USE tfpb_profile *tfpb_profile_new(tfpb_arena *arena);

/* Adds a run, to which the profile keeps no pointer. Nodes are the same where caller, name, op and
 * device are. Cost graphs are combined by maximum, and count only while there is no other run.
 *
 * It fails, and changes nothing, for a run without any node (TFPB_ERROR_NOT_FOUND) and a name past
 * TFPB_MAX_SHARED_NAME (TFPB_ERROR_SIZE). After TFPB_ERROR_MEMORY, every later call on the profile
 * fails too. */
TFPB_MUST_USE bool tfpb_profile_add(tfpb_profile *profile, const void *run, tfpb_error *error);

/* The same, but adds only what lies on the run's critical path. A run that does not say what its
 * nodes depend on, as an XSpace or an OpPerformanceList never does, is a TFPB_ERROR_NOT_FOUND. */
TFPB_MUST_USE bool tfpb_profile_add_critical_path(tfpb_profile *profile, const void *run,
                                                  tfpb_error *error);

/* Adds a serialized XSpace without parsing its events, which is several times as fast and takes a
 * fraction of the memory. It also fails as tfpb_parse does, but only for damage in what it reads.
 */
TFPB_MUST_USE bool tfpb_profile_add_xspace_bytes(tfpb_profile *profile, const void *data,
                                                 size_t size, tfpb_error *error);

/* The costs so far. */
TFPB_MUST_USE const tfpb_costs *tfpb_profile_costs(tfpb_arena *arena, const tfpb_profile *profile,
                                                   const tfpb_cost_options *options,
                                                   tfpb_error *error);

/* Short for that, by node and by op type. */
TFPB_MUST_USE const tfpb_costs *tfpb_profile_nodes(tfpb_arena *arena, const tfpb_profile *profile,
                                                   tfpb_cost_order order, tfpb_error *error);
TFPB_MUST_USE const tfpb_costs *tfpb_profile_ops(tfpb_arena *arena, const tfpb_profile *profile,
                                                 tfpb_cost_order order, tfpb_error *error);

/* The serialized RunMetadata in an Event of a tfevents file, as TensorFlow 1 or 2 logs it. The
 * bytes are the event's. `.data` is NULL if it holds none, and for NULL. */
ProtobufCBinaryData tfpb_event_run_metadata(const Tensorflow__Event *event);

/* ---- Peak memory ---- */

/* A block of memory that a node allocated: an output, or scratch space. */
typedef struct tfpb_live_tensor {
    const char *caller; /* as in tfpb_cost */
    const char *name;   /* the node's */
    const char *shape;  /* such as "[32, 10]", or "" if the run does not say */
    tfpb_dtype dtype;   /* or DT_INVALID */
    uint64_t bytes;
    TFPB_SPARE(2);
} tfpb_live_tensor;

typedef struct tfpb_peak {
    const char *allocator;
    uint64_t bytes; /* the most that it is known to have had in use, weights and inputs included */
    uint64_t traced_bytes;           /* the sum of `tensors` */
    const tfpb_live_tensor *tensors; /* the run's own, alive at its peak; the largest first */
    size_t tensor_count;
    TFPB_SPARE(4);
} tfpb_peak;

typedef struct tfpb_peaks {
    const tfpb_peak *items; /* the largest first */
    size_t count;
    TFPB_SPARE(2);
} tfpb_peaks;

/* Each allocator's highest peak in any run so far. Only a StepStats and an XSpace have any. */
TFPB_MUST_USE const tfpb_peaks *tfpb_profile_peaks(tfpb_arena *arena, const tfpb_profile *profile,
                                                   tfpb_error *error);

/* ---- Comparing and drawing ---- */

/* Figures for one step: a sum divided by its list's steps or, where those are more, its runs. */
typedef struct tfpb_change {
    const tfpb_cost *before; /* in the baseline; NULL for an added row */
    const tfpb_cost *after;  /* NULL for a removed row */
    double before_nanos;
    double after_nanos;
    double before_bytes; /* allocated */
    double after_bytes;
    TFPB_SPARE(4);
} tfpb_change;

typedef struct tfpb_changes {
    const tfpb_change *items; /* from the largest rise to the largest fall */
    size_t count;
    tfpb_change total;
    TFPB_SPARE(2);
} tfpb_changes;

/* Pairs the rows of two lists that are grouped alike, and points into both. The order is by time or
 * by memory. To compare maxima with sums is a TFPB_ERROR_ARGUMENT. */
TFPB_MUST_USE const tfpb_changes *tfpb_compare_costs(tfpb_arena *arena, const tfpb_costs *before,
                                                     const tfpb_costs *after, tfpb_cost_order order,
                                                     tfpb_error *error);

/* Writes a line such as "device;caller;scope;node 1500" for each row that has any nanoseconds or,
 * TFPB_BY_MEMORY, allocated bytes: what flame graph tools read. It leaves nothing in the arena,
 * which may be NULL. On failure, the output may have taken part of the text. */
TFPB_MUST_USE bool tfpb_write_folded(tfpb_arena *arena, const tfpb_costs *costs,
                                     tfpb_cost_order measure, tfpb_output output,
                                     tfpb_error *error);

/* A pointer to any other type than a run's does not compile. */
#define TFPB_EACH_RUN_(X)                                                                          \
    X(Tensorflow__RunMetadata)                                                                     \
    X(Tensorflow__StepStats)                                                                       \
    X(Tensorflow__Profiler__XSpace) X(Tensorflow__CostGraphDef) X(Tensorflow__OpPerformanceList)
#define TFPB_RUN_(run) TFPB_ONE_OF(run, TFPB_EACH_RUN_)
#define tfpb_slowest_nodes(arena, run, error) tfpb_slowest_nodes(arena, TFPB_RUN_(run), error)
#define tfpb_slowest_ops(arena, run, error) tfpb_slowest_ops(arena, TFPB_RUN_(run), error)
#define tfpb_critical_path(arena, run, error) tfpb_critical_path(arena, TFPB_RUN_(run), error)
#define tfpb_profile_add(profile, run, error) tfpb_profile_add(profile, TFPB_RUN_(run), error)
#define tfpb_profile_add_critical_path(profile, run, error)                                        \
    tfpb_profile_add_critical_path(profile, TFPB_RUN_(run), error)

TFPB_END_DECLS

#endif
