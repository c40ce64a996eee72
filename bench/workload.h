/* The messages that the benchmark works on. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "support.h"

/* The types that every side has generated code for: their names in the schema and in protoc-c. */
#define FOR_EACH_TYPE(X)                                                                           \
    X(StepStats, step_stats)                                                                       \
    X(NodeExecStats, node_exec_stats)                                                              \
    X(CostGraphDef, cost_graph_def)                                                                \
    X(OpPerformanceList, op_performance_list)                                                      \
    X(GraphDef, graph_def)                                                                         \
    X(AttrValue, attr_value)                                                                       \
    X(TensorProto, tensor_proto)                                                                   \
    X(Example, example)

#define TYPE_ID(Name, name) TYPE_##Name,
typedef enum type_id {
    FOR_EACH_TYPE(TYPE_ID) TYPE_COUNT
} type_id;

typedef enum format {
    FORMAT_WIRE,
    FORMAT_TEXT,
    FORMAT_JSON,
} format;

typedef struct workload {
    char *name;
    type_id type;
    span wire;
    /* A stream's messages, of which `wire` is the last. Each step goes through them all. */
    span *stream;
    size_t stream_length;
    bool is_hard; /* too large and varied for a branch predictor to learn */
} workload;

typedef struct workload_list {
    workload *items;
    size_t count;
} workload_list;

const struct tfpb_type *type_table(type_id type);

/* Of the message, or of the whole stream. */
size_t wire_size(const workload *work);

/* Eight files of the corpus, two generated tensors, and the hard workloads. */
void add_standard_workloads(workload_list *list, const char *corpus);

/* Takes over `wire`. The result lasts until the next is added. */
workload *add_workload(workload_list *list, const char *name, type_id type, span wire);

void add_hard_workloads(workload_list *list, const char *corpus);

/* The files of a folder's index.tsv whose types are among those above. */
void add_folder_workloads(workload_list *list, const char *folder);

/* One file, given as TYPE=FILE. */
void add_file_workload(workload_list *list, const char *argument);

void free_workloads(workload_list *list);

/* The bytes of a message that was built in `arena`, which this frees. Release with span_free. */
struct tfpb_arena;
span finish_message(struct tfpb_arena *arena, type_id type, const void *message);

#endif
