#include "tensorflow/graph/body.h"

#include "tensorflow/failure.h"

static const char colocation_attr[] = "_class";
static const char colocation_prefix[] = "loc:@";

static bool find_nodes(const void *graph, tfpb_body *body, tfpb_error *error) {
    if (tfpb_is_a(&tensorflow__function_def__type, graph)) {
        Tensorflow__FunctionDef *function = (void *)graph;
        *body = (tfpb_body){
            .function = function, .nodes = function->node_def, .count = function->n_node_def};
        return true;
    }
    Tensorflow__MetaGraphDef *meta =
        tfpb_is_a(&tensorflow__meta_graph_def__type, graph) ? (void *)graph : NULL;
    graph = meta ? tensorflow__meta_graph_def__get_graph_def(meta) : graph;
    if (!check_message(&tensorflow__graph_def__type, graph, "the graph", error)) {
        return false;
    }
    Tensorflow__GraphDef *whole = (void *)graph;
    *body = (tfpb_body){.graph = whole, .meta = meta, .nodes = whole->node, .count = whole->n_node};
    return true;
}

void tfpb_prefetch_nodes(const tfpb_names *names, Tensorflow__NodeDef *const *nodes,
                         size_t position, size_t count) {
    if (position + LOOK_AHEAD < count && nodes[position + LOOK_AHEAD / 2]) {
        prefetch_node(nodes[position + LOOK_AHEAD]);
        tfpb_names_expect(names, or_empty(nodes[position + LOOK_AHEAD / 2]->name));
    }
}

static void add_name(tfpb_body *body, const char *name) {
    if (!tfpb_names_append(&body->names, name) && !body->duplicate) {
        body->duplicate = name;
    }
}

bool tfpb_body_read(tfpb_arena *arena, const void *graph, tfpb_body *body, tfpb_error *error) {
    if (!find_nodes(graph, body, error)) {
        return false;
    }
    const Tensorflow__OpDef *signature = tensorflow__function_def__get_signature(body->function);
    if (!tfpb_names_init(arena, &body->names, body->count + signature->n_input_arg)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < body->count; i++) {
        if (!body->nodes[i]) {
            return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "node %zu is NULL", i);
        }
        tfpb_prefetch_nodes(&body->names, body->nodes, i, body->count);
        add_name(body, or_empty(body->nodes[i]->name));
    }
    for (size_t i = 0; i < signature->n_input_arg; i++) {
        add_name(body, tensorflow__op_def__arg_def__get_name(signature->input_arg[i]));
    }
    return true;
}

bool tfpb_body_open(tfpb_arena *arena, const void *graph, tfpb_body *body, tfpb_error *error) {
    return tfpb_body_read(arena, graph, body, error) &&
           (!body->duplicate || tfpb_error_set(error, TFPB_ERROR_MALFORMED,
                                               "two nodes are named \"%s\"", body->duplicate));
}

bool tfpb_body_find(const tfpb_body *body, const char *tensor, size_t *position,
                    tfpb_error *error) {
    if (!tensor) {
        return fail_null(error, "the node's name");
    }
    tfpb_tensor_name name = tfpb_tensor_name_of(tensor);
    *position = position_of(body, name);
    return *position != TFPB_NO_NAME ||
           tfpb_error_set(error, TFPB_ERROR_NOT_FOUND,
                          "none of the graph's %zu nodes is named \"%.*s\"", body->count,
                          (int)name.node_length, name.node);
}

bool tfpb_body_find_node(const tfpb_body *body, const char *tensor, size_t *position,
                         tfpb_error *error) {
    return tfpb_body_find(body, tensor, position, error) &&
           (*position < body->count || tfpb_error_set(error, TFPB_ERROR_NOT_FOUND,
                                                      "\"%s\" is an argument, not a node", tensor));
}

bool tfpb_closes_loop(const Tensorflow__NodeDef *node) {
    const char *op = or_empty(node->op);
    return strcmp(op, "NextIteration") == 0 || strcmp(op, "RefNextIteration") == 0;
}

static bool next_of_node(tfpb_reference *at) {
    if (at->kind == TFPB_INPUT) {
        if (at->passed < at->node->n_input) {
            at->name = tfpb_tensor_name_of(or_empty(at->node->input[at->passed++]));
            return true;
        }
        at->kind = TFPB_COLOCATION;
        at->passed = 0;
        at->colocations = tensorflow__attr_value__get_list(
            tensorflow__node_def__get_attr(at->node, colocation_attr));
    }
    const size_t skip = sizeof colocation_prefix - 1;
    while (at->passed < at->colocations->n_s) {
        ProtobufCBinaryData text = at->colocations->s[at->passed++];
        if (text.len > skip && memcmp(text.data, colocation_prefix, skip) == 0) {
            at->name = (tfpb_tensor_name){(char *)text.data + skip, text.len - skip, 0, 0};
            return true;
        }
    }
    return false;
}

static bool next_result(tfpb_reference *at) {
    if (at->kind == TFPB_RESULT) {
        if (at->passed < at->function->n_ret) {
            at->name = tfpb_tensor_name_of(
                tensorflow__function_def__ret_entry__get_value(at->function->ret[at->passed++]));
            return true;
        }
        at->kind = TFPB_CONTROL_RESULT;
        at->passed = 0;
    }
    if (at->passed == at->function->n_control_ret) {
        return false;
    }
    const char *node = tensorflow__function_def__control_ret_entry__get_value(
        at->function->control_ret[at->passed++]);
    at->name = (tfpb_tensor_name){node, strlen(node), 0, TFPB_CONTROL};
    return true;
}

bool tfpb_next_reference(tfpb_reference *reference) {
    return reference->node ? next_of_node(reference)
                           : reference->function && next_result(reference);
}

static bool set_text(tfpb_arena *arena, const tfpb_reference *at, const char *text) {
    size_t index = at->passed - 1;
    switch (at->kind) {
    case TFPB_INPUT:
        return tensorflow__node_def__set_input(arena, at->node, index, text);
    case TFPB_COLOCATION:
        return tensorflow__attr_value__list_value__set_s(arena, (void *)at->colocations, index,
                                                         text, strlen(text));
    case TFPB_RESULT:
        return tensorflow__function_def__ret_entry__set_value(arena, at->function->ret[index],
                                                              text);
    default:
        return tensorflow__function_def__control_ret_entry__set_value(
            arena, at->function->control_ret[index], text);
    }
}

bool tfpb_set_reference(tfpb_arena *arena, const tfpb_reference *reference, const char *node,
                        const char *suffix, tfpb_error *error) {
    const char *prefix = "";
    if (reference->kind == TFPB_COLOCATION) {
        prefix = colocation_prefix;
    } else if (reference->kind == TFPB_INPUT && reference->name.index == TFPB_CONTROL) {
        prefix = "^";
    }
    const char *text =
        *prefix || *suffix ? tfpb_arena_printf(arena, "%s%s%s", prefix, node, suffix) : node;
    return (text && set_text(arena, reference, text)) || fail_memory(error);
}
