#include "tensorflow/failure.h"
#include "tensorflow/profile/input.h"
#include "tensorflow/profile/run.h"

#include <tensorflow/core/grappler/costs/op_performance_data.tfpb.h>
#include <tensorflow/core/protobuf/config.tfpb.h>

/* The parts of a run. At most one of them counts. */
typedef struct sources {
    const Tensorflow__RunMetadata *metadata;
    const Tensorflow__StepStats *steps;
    const Tensorflow__CostGraphDef *graph;
    const Tensorflow__OpPerformanceList *list;
} sources;

tfpb_cost *tfpb_run_node(tfpb_run *run, tfpb_span name, tfpb_span op, tfpb_span device) {
    if (op.size == 0 && run->graph_ops.count > 0) {
        const char **found = tfpb_table_find(&run->graph_ops, (tfpb_table_key){{name, device}});
        found = found ? found : tfpb_table_find(&run->graph_ops, (tfpb_table_key){{name}});
        op = found ? tfpb_span_of(*found) : op;
    }
    tfpb_cost *cost = tfpb_table_mut(&run->profile->nodes, (tfpb_table_key){{name, op, device}});
    if (cost) {
        cost->nodes = 1;
    }
    return cost;
}

/* A key that the partitions give two ops has none. */
static bool note_op(tfpb_run *run, tfpb_table_key key, const char *op) {
    const char **known = tfpb_table_mut(&run->graph_ops, key);
    if (known) {
        *known = !*known || strcmp(*known, op) == 0 ? op : "";
    }
    return known != NULL;
}

static bool note_partition_ops(tfpb_run *run, const Tensorflow__RunMetadata *metadata,
                               tfpb_error *error) {
    for (size_t i = 0; i < tensorflow__run_metadata__count_partition_graphs(metadata); i++) {
        const Tensorflow__GraphDef *graph =
            tensorflow__run_metadata__get_partition_graphs(metadata, i);
        for (size_t j = 0; j < graph->n_node; j++) {
            const Tensorflow__NodeDef *node = tensorflow__graph_def__get_node(graph, j);
            tfpb_span name = tfpb_span_of(tensorflow__node_def__get_name(node));
            tfpb_span device = tfpb_span_of(tensorflow__node_def__get_device(node));
            const char *op = tensorflow__node_def__get_op(node);
            if (!tfpb_check_shared_name("an op", op, error)) {
                return false;
            }
            if (!note_op(run, (tfpb_table_key){{name, device}}, op) ||
                !note_op(run, (tfpb_table_key){{name}}, op)) {
                run->profile->is_incomplete = true;
                return fail_memory(error);
            }
        }
    }
    return true;
}

/* Every output counts as allocated. A cost graph's alias_input_port is no guide: on a CPU,
 * TensorFlow 2.19.1 sets it for most outputs, even for those of a convolution. */
static bool add_call(tfpb_run *run, const char *name, const char *op, const char *device,
                     tfpb_cost call) {
    tfpb_cost *cost =
        tfpb_run_node(run, tfpb_span_of(name), tfpb_span_of(op), tfpb_span_of(device));
    if (cost) {
        call.calls = 1;
        call.allocated_bytes = tfpb_saturating_add(call.output_bytes, call.temporary_bytes);
        tfpb_cost_add(cost, &call);
    }
    return cost != NULL;
}

static bool add_cost_node(tfpb_run *run, const Tensorflow__CostGraphDef__Node *node) {
    tfpb_cost call = {
        .nanos = tfpb_nanos_of_micros(node->compute_cost),
        .temporary_bytes = tfpb_amount(node->temporary_memory_size),
        .persistent_bytes = tfpb_amount(node->persistent_memory_size),
    };
    for (size_t i = 0; i < node->n_output_info; i++) {
        const Tensorflow__CostGraphDef__Node__OutputInfo *output =
            tensorflow__cost_graph_def__node__get_output_info(node, i);
        tfpb_add_amount(&call.output_bytes, output->size);
    }
    return add_call(run, tensorflow__cost_graph_def__node__get_name(node), "",
                    tensorflow__cost_graph_def__node__get_device(node), call);
}

static bool add_op_performance(tfpb_run *run, const Tensorflow__OpPerformance *performance) {
    const Tensorflow__OpInfo *info = tensorflow__op_performance__get_op(performance);
    const Tensorflow__OpPerformance__OpMemory *memory =
        tensorflow__op_performance__get_op_memory(performance);
    /* Producers state the scratch space in one place or in both. */
    int64_t temporary = memory->temp_memory;
    tfpb_cost call = {
        .nanos = tfpb_amount(performance->compute_cost),
        .temporary_bytes =
            tfpb_amount(temporary > 0 ? temporary : performance->temporary_memory_size),
        .persistent_bytes = tfpb_amount(memory->persistent_memory),
    };
    for (size_t i = 0; i < memory->n_output_memory; i++) {
        tfpb_add_amount(&call.output_bytes, memory->output_memory[i]);
    }
    return add_call(
        run, tensorflow__op_performance__get_node(performance), tensorflow__op_info__get_op(info),
        tensorflow__device_properties__get_type(tensorflow__op_info__get_device(info)), call);
}

static bool add_sources(tfpb_run *run, const sources *from) {
    if (tfpb_count_executions(from->steps) > 0) {
        return tfpb_run_add_step_stats(run, from->steps);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < tensorflow__cost_graph_def__count_node(from->graph); i++) {
        ok = add_cost_node(run, tensorflow__cost_graph_def__get_node(from->graph, i));
    }
    size_t count = tensorflow__op_performance_list__count_op_performance(from->list);
    for (size_t i = 0; ok && i < count; i++) {
        ok = add_op_performance(run,
                                tensorflow__op_performance_list__get_op_performance(from->list, i));
    }
    return ok;
}

static bool find_sources(const void *message, sources *from, tfpb_error *error) {
    from->steps = tfpb_step_stats_of(message);
    if (is_a(message, &tensorflow__run_metadata__descriptor)) {
        from->metadata = message;
        from->graph = from->metadata->cost_graph;
    } else if (is_a(message, &tensorflow__cost_graph_def__descriptor)) {
        from->graph = message;
    } else if (is_a(message, &tensorflow__op_performance_list__descriptor)) {
        from->list = message;
    } else if (!from->steps) {
        return tfpb_error_set(error, TFPB_ERROR_TYPE,
                              "a profile takes a RunMetadata, StepStats, CostGraphDef or "
                              "OpPerformanceList, not a %s",
                              type_name_of(message));
    }
    return tfpb_count_executions(from->steps) > 0 ||
           tensorflow__cost_graph_def__count_node(from->graph) > 0 ||
           tensorflow__op_performance_list__count_op_performance(from->list) > 0 ||
           tfpb_fail_no_nodes(message, error);
}

tfpb_profile *tfpb_profile_new(tfpb_arena *arena) {
    tfpb_profile *profile = tfpb_arena_alloc(arena, sizeof *profile);
    if (profile) {
        *profile = (tfpb_profile){.nodes = {.arena = arena, .value_size = sizeof(tfpb_cost)}};
    }
    return profile;
}

bool tfpb_profile_add(tfpb_profile *profile, const void *run, tfpb_error *error) {
    if (!profile || !run) {
        return fail_null(error, profile ? "the run" : "the profile");
    }
    sources from = {0};
    if (!find_sources(run, &from, error) || !tfpb_check_shared_names(from.steps, error)) {
        return false;
    }
    tfpb_arena *scratch = tfpb_arena_new_scratch(profile->nodes.arena);
    tfpb_run state = {
        .profile = profile,
        .scratch = scratch,
        .graph_ops = {.arena = scratch, .value_size = sizeof(const char *)},
    };
    bool added = note_partition_ops(&state, from.metadata, error);
    if (added) {
        profile->is_incomplete = profile->is_incomplete || !add_sources(&state, &from);
        profile->runs++;
        added = profile->is_incomplete ? fail_memory(error) : tfpb_error_clear(error);
    }
    tfpb_arena_free(scratch);
    return added;
}
