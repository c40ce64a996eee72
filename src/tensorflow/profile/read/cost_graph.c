/* A CostGraphDef as a run. A loop in it has one turn. */
#include "tensorflow/profile/read/read.h"
#include "tensorflow/profile/steps.h"

typedef Tensorflow__CostGraphDef__Node cost_node;

typedef struct vertex {
    const cost_node *node;
    tfpb_task *task;
    bool ends_turn;
} vertex;

typedef struct linker {
    tfpb_run *run;
    vertex *vertices;
    size_t count;
    tfpb_table by_id;   /* -> vertex *, unless each id is its node's position */
    tfpb_table by_name; /* -> vertex *, if any node receives from another partition */
} linker;

/* Every output counts as allocated. A cost graph's alias_input_port is no guide: on a CPU,
 * TensorFlow 2.19.1 sets it for most outputs, even for those of a convolution. */
static void set_figures(tfpb_figures *figures, const cost_node *node) {
    uint64_t *amounts = figures->amounts;
    tfpb_figures_set_call(figures, tfpb_nanos_of_micros(node->compute_cost));
    amounts[TFPB_COMPUTE_NANOS] = tfpb_nanos_of_micros(node->compute_time);
    amounts[TFPB_MEMORY_NANOS] = tfpb_nanos_of_micros(node->memory_time);
    amounts[TFPB_TEMPORARY_BYTES] = tfpb_amount(node->temporary_memory_size);
    amounts[TFPB_PERSISTENT_BYTES] = tfpb_amount(node->persistent_memory_size);
    for (size_t i = 0; i < node->n_output_info; i++) {
        tfpb_add_amount(&amounts[TFPB_OUTPUT_BYTES],
                        tensorflow__cost_graph_def__node__get_output_info(node, i)->size);
    }
    amounts[TFPB_ALLOCATED_BYTES] =
        tfpb_saturating_add(amounts[TFPB_OUTPUT_BYTES], amounts[TFPB_TEMPORARY_BYTES]);
}

/* Without partition graphs, only the name tells the op: "while/Exit_1" in a loop that TensorFlow 1
 * built, and "while/exit/_18" in one that was lowered from a While. */
static bool is_loop_op(const tfpb_task *task, const char *op, const char *lowered_suffix) {
    tfpb_span name = task->node.parts[TFPB_NAME];
    if (task->node.parts[TFPB_OP].size > 0) {
        return tfpb_span_ends(task->node.parts[TFPB_OP], op);
    }
    size_t slash = tfpb_span_find_last(name, '/');
    return tfpb_span_starts(slash < name.size ? tfpb_span_from(name, slash + 1) : name, op) ||
           tfpb_span_ends(tfpb_sender_of(name), lowered_suffix);
}

static const vertex *find_id(const linker *graph, int32_t id) {
    if (graph->by_id.count == 0) {
        return id >= 0 && (size_t)id < graph->count ? &graph->vertices[id] : NULL;
    }
    vertex **found = tfpb_table_find(&graph->by_id, &(tfpb_key){.number = (uint64_t)id});
    return found ? *found : NULL;
}

/* NULL for NULL, and where there is no such input. */
static const vertex *input_of(const linker *graph, const vertex *to, size_t index) {
    if (!to || index >= to->node->n_input_info) {
        return NULL;
    }
    return find_id(
        graph, tensorflow__cost_graph_def__node__get_input_info(to->node, index)->preceding_node);
}

/* A receiver has no input, only its sender's name. */
static tfpb_span sender_name(const vertex *to) {
    return to->node->n_input_info ? (tfpb_span){0}
                                  : tfpb_sender_of(to->task->node.parts[TFPB_NAME]);
}

static bool note_vertex(tfpb_table *table, const tfpb_key *key, vertex *each) {
    vertex **slot = tfpb_table_mut(table, key);
    if (slot && !*slot) {
        *slot = each;
    }
    return slot != NULL;
}

static bool index_vertices(linker *graph) {
    bool needs_ids = false;
    bool needs_names = false;
    for (size_t i = 0; i < graph->count; i++) {
        needs_ids = needs_ids || (size_t)graph->vertices[i].node->id != i;
        needs_names = needs_names || sender_name(&graph->vertices[i]).size > 0;
    }
    bool ok = true;
    for (vertex *each = graph->vertices; ok && each < graph->vertices + graph->count; each++) {
        tfpb_key id = {.number = (uint64_t)each->node->id};
        ok = (!needs_ids || note_vertex(&graph->by_id, &id, each)) &&
             (!needs_names ||
              note_vertex(&graph->by_name, TFPB_KEY(each->task->node.parts[TFPB_NAME]), each));
    }
    return ok;
}

/* The edge from the end of a turn to the start of the next is left out. */
static bool add_edge(const linker *graph, const vertex *to, const vertex *from) {
    return !from || from->ends_turn || tfpb_run_add_wait(graph->run, to->task, from->task);
}

/* So that a path can go through a loop's body and on, an Exit waits for the end of the turn: it
 * follows a Switch, which follows the Merge of an Enter and a NextIteration. */
static bool link_exit(const linker *graph, const vertex *to) {
    const vertex *merge = input_of(graph, input_of(graph, to, 0), 0);
    bool ok = true;
    for (size_t i = 0; ok && i < 2; i++) {
        const vertex *from = input_of(graph, merge, i);
        ok = !from || !from->ends_turn || tfpb_run_add_wait(graph->run, to->task, from->task);
    }
    return ok;
}

static bool link_vertex(const linker *graph, const vertex *to) {
    tfpb_span name = sender_name(to);
    vertex **sender = name.size > 0 ? tfpb_table_find(&graph->by_name, TFPB_KEY(name)) : NULL;
    bool ok = add_edge(graph, to, sender ? *sender : NULL);
    for (size_t i = 0; ok && i < to->node->n_input_info; i++) {
        ok = add_edge(graph, to, input_of(graph, to, i));
    }
    for (size_t i = 0; ok && i < to->node->n_control_input; i++) {
        ok = add_edge(graph, to, find_id(graph, to->node->control_input[i]));
    }
    return ok && (!is_loop_op(to->task, "Exit", "exit") || link_exit(graph, to));
}

static bool link_tasks(tfpb_run *run, const Tensorflow__CostGraphDef *message) {
    linker graph = {
        .run = run,
        .vertices = tfpb_arena_alloc_array(run->scratch, message->n_node, sizeof(vertex)),
        .by_id = TFPB_TABLE(run->scratch, vertex *),
        .by_name = TFPB_TABLE(run->scratch, vertex *),
    };
    if (!graph.vertices) {
        return false;
    }
    for (tfpb_task *task = run->first; task; task = task->next, graph.count++) {
        graph.vertices[graph.count] =
            (vertex){tensorflow__cost_graph_def__get_node(message, graph.count), task,
                     is_loop_op(task, "NextIteration", "next_iteration")};
    }
    bool ok = index_vertices(&graph);
    for (size_t i = 0; ok && i < graph.count; i++) {
        ok = link_vertex(&graph, &graph.vertices[i]);
    }
    return ok;
}

bool tfpb_read_cost_graph(tfpb_run *run, const Tensorflow__CostGraphDef *graph,
                          tfpb_graph_ops *ops) {
    run->is_maxima = run->has_waits = true;
    for (size_t i = 0; i < graph->n_node; i++) {
        const cost_node *node = tensorflow__cost_graph_def__get_node(graph, i);
        tfpb_span name = tfpb_span_of(node->name);
        tfpb_span device = tfpb_span_of(node->device);
        tfpb_task *task = tfpb_run_add_task(run, name, tfpb_graph_op(ops, name, device), device);
        if (!task) {
            return false;
        }
        set_figures(&task->figures, node);
    }
    return !run->wants_path || link_tasks(run, graph);
}
