/* The index of a graph's edges, and the order that they give. */
#include "tensorflow/failure.h"
#include "tensorflow/graph/body.h"

#include <limits.h>

typedef struct whole_index {
    tfpb_graph_index visible;
    tfpb_body body;
} whole_index;

/* Also counts each node's consumers. */
static void link_inputs(const tfpb_body *body, tfpb_node *nodes, tfpb_edge *edges) {
    for (size_t i = 0; i < body->count; i++) {
        Tensorflow__NodeDef *proto = body->nodes[i];
        nodes[i].proto = proto;
        nodes[i].inputs = edges;
        nodes[i].input_count = proto->n_input;
        for (size_t j = 0; j < proto->n_input; j++) {
            tfpb_tensor_name name = tfpb_tensor_name_of(or_empty(proto->input[j]));
            size_t from = name.index > INT_MAX ? TFPB_NO_NAME : position_of(body, name);
            *edges = (tfpb_edge){NULL, &nodes[i], (int)name.index, (int)j};
            if (from < body->count) {
                edges->producer = &nodes[from];
                nodes[from].consumer_count++;
            }
            edges++;
        }
    }
}

static void link_consumers(tfpb_node *nodes, size_t count, const tfpb_edge *inputs,
                           size_t edge_count, tfpb_edge *edges) {
    for (size_t i = 0; i < count; i++) {
        nodes[i].consumers = edges;
        edges += nodes[i].consumer_count;
        nodes[i].consumer_count = 0;
    }
    for (const tfpb_edge *edge = inputs; edge < inputs + edge_count; edge++) {
        if (edge->producer) {
            tfpb_node *from = &nodes[edge->producer - nodes];
            ((tfpb_edge *)from->consumers)[from->consumer_count++] = *edge;
        }
    }
}

const tfpb_graph_index *(tfpb_graph_index_new)(tfpb_arena *arena, const void *graph,
                                               tfpb_error *error) {
    whole_index *index = new_array(arena, 1, sizeof *index, error);
    if (!index || !tfpb_body_open(arena, graph, &index->body, error)) {
        return NULL;
    }
    const tfpb_body *body = &index->body;
    size_t edge_count = 0;
    for (size_t i = 0; i < body->count; i++) {
        edge_count += body->nodes[i]->n_input;
    }
    tfpb_node *nodes = new_zeros(arena, body->count, sizeof *nodes, error);
    tfpb_edge *edges = new_array(arena, edge_count, 2 * sizeof *edges, error);
    if (!nodes || !edges) {
        return NULL;
    }
    link_inputs(body, nodes, edges);
    link_consumers(nodes, body->count, edges, edge_count, edges + edge_count);
    index->visible = (tfpb_graph_index){.nodes = nodes, .node_count = body->count};
    tfpb_error_clear(error);
    return &index->visible;
}

const tfpb_node *tfpb_graph_index_find(const tfpb_graph_index *index, const char *name,
                                       tfpb_error *error) {
    size_t position = 0;
    if (!(index || fail_null(error, "the index")) ||
        !tfpb_body_find_node(&((const whole_index *)index)->body, name, &position, error)) {
        return NULL;
    }
    tfpb_error_clear(error);
    return &index->nodes[position];
}

typedef struct visit {
    const tfpb_node *waiting; /* the consumer to go back to */
    size_t inputs_seen;
    enum {
        UNSEEN,
        OPEN,
        PLACED
    } state;
} visit;

/* A depth-first search from one node. Returns the next free place, or NULL at a cycle. */
static const tfpb_node **place(const tfpb_node *nodes, visit *visits, const tfpb_node *node,
                               const tfpb_node **next, tfpb_error *error) {
    while (node) {
        visit *current = &visits[node - nodes];
        current->state = OPEN;
        if (current->inputs_seen == node->input_count) {
            current->state = PLACED;
            *next++ = node;
            node = current->waiting;
            continue;
        }
        const tfpb_node *from = node->inputs[current->inputs_seen++].producer;
        if (!from || visits[from - nodes].state == PLACED || tfpb_closes_loop(from->proto)) {
            continue;
        }
        if (visits[from - nodes].state == OPEN) {
            tfpb_error_set(error, TFPB_ERROR_MALFORMED, "node \"%s\" is on a cycle",
                           or_empty(from->proto->name));
            return NULL;
        }
        visits[from - nodes].waiting = node;
        node = from;
    }
    return next;
}

const tfpb_node *const *tfpb_graph_order(tfpb_arena *arena, const tfpb_graph_index *index,
                                         tfpb_error *error) {
    if (!index) {
        fail_null(error, "the index");
        return NULL;
    }
    const tfpb_node **order = new_array(arena, index->node_count, sizeof(void *), error);
    tfpb_arena *scratch = tfpb_arena_new_scratch(arena);
    visit *visits = new_zeros(scratch, index->node_count, sizeof *visits, error);
    const tfpb_node **next = visits ? order : NULL;
    for (size_t i = 0; next && i < index->node_count; i++) {
        if (visits[i].state == UNSEEN) {
            next = place(index->nodes, visits, &index->nodes[i], next, error);
        }
    }
    tfpb_arena_free(scratch);
    return next && tfpb_error_clear(error) ? order : NULL;
}
