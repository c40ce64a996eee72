/* Usage: edit_graph [meta] EDIT... <GRAPH >GRAPH
 * With "meta", GRAPH is a MetaGraphDef, which cannot be sorted.
 * An EDIT is one of these. "in FUNCTION" makes the later ones apply to that function's body.
 *   prune OUTPUT | prefix TEXT | redirect FROM TO | sort | in FUNCTION */
#include <stdlib.h>
#include <string.h>
#include <tfpb/graph.h>

static tfpb_error error;
static tfpb_arena *arena;

static bool add_prefix(void *body, const char *prefix) {
    const tfpb_graph_index *index = tfpb_graph_index_new(arena, body, &error);
    size_t count = index ? index->node_count : 0;
    const char **names = tfpb_arena_alloc_array(arena, count, 2 * sizeof *names);
    for (size_t i = 0; i < count; i++) {
        names[i] = index->nodes[i].proto->name;
        names[count + i] = tfpb_arena_printf(arena, "%s%s", prefix, names[i]);
    }
    return index && tfpb_graph_rename_many(arena, body, names, names + count, count, &error);
}

static bool sort(Tensorflow__GraphDef *graph) {
    const tfpb_node *const *order =
        tfpb_graph_order(arena, tfpb_graph_index_new(arena, graph, &error), &error);
    for (size_t i = 0; order && i < graph->n_node; i++) {
        graph->node[i] = order[i]->proto;
    }
    return order != NULL;
}

static void *find_function(const Tensorflow__GraphDef *graph, const char *name) {
    for (size_t i = 0; i < graph->library->n_function; i++) {
        if (strcmp(graph->library->function[i]->signature->name, name) == 0) {
            return graph->library->function[i];
        }
    }
    return NULL;
}

static bool edit(void *graph, const char *const *words) {
    void *body = graph;
    bool is_done = true;
    while (is_done && *words) {
        const char *verb = *words++;
        if (strcmp(verb, "prune") == 0) {
            is_done = tfpb_graph_prune(arena, body, words++, 1, &error);
        } else if (strcmp(verb, "prefix") == 0) {
            is_done = add_prefix(body, *words++);
        } else if (strcmp(verb, "redirect") == 0) {
            is_done = tfpb_graph_redirect(arena, body, words[0], words[1], NULL, &error);
            words += 2;
        } else if (strcmp(verb, "in") == 0) {
            body = find_function(graph, *words++);
        } else {
            is_done = sort(graph);
        }
    }
    return is_done;
}

int main(int argc, char **argv) {
    arena = tfpb_arena_new();
    bool is_meta = argc > 1 && strcmp(argv[1], "meta") == 0;
    const tfpb_type *type =
        is_meta ? &tensorflow__meta_graph_def__type : &tensorflow__graph_def__type;
    ProtobufCBinaryData bytes = tfpb_input_read_all(arena, tfpb_file_input(stdin), &error);
    void *graph = tfpb_parse(arena, type, bytes.data, bytes.len, NULL, &error);
    bool is_done = argc > 1 && graph && edit(graph, (const char *const *)argv + 1 + is_meta) &&
                   tfpb_write(arena, type, graph, tfpb_file_output(stdout), NULL, &error);
    fputs(error.message, stderr);
    tfpb_arena_free(arena);
    return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
