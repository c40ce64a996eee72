#include <tfpb/summary.h>

#include "tensorflow/failure.h"
#include "tensorflow/graph/body.h"
#include "tensorflow/tensor/shape_dims.h"

#include <stdlib.h>

typedef enum op_role {
    COMPUTES,
    TAKES_INPUT,
    HOLDS_CONSTANT,
    HOLDS_VARIABLE,
    SERVES, /* it loads, saves or checks, so it is no output even if nothing uses it */
} op_role;

static const struct {
    const char *op;
    op_role role;
} roles[] = {
    {"Placeholder", TAKES_INPUT},
    {"PlaceholderV2", TAKES_INPUT},
    {"PlaceholderWithDefault", TAKES_INPUT},
    {"_Arg", TAKES_INPUT},
    {"Const", HOLDS_CONSTANT},
    {"HostConst", HOLDS_CONSTANT},
    {"VarHandleOp", HOLDS_VARIABLE},
    {"Variable", HOLDS_VARIABLE},
    {"VariableV2", HOLDS_VARIABLE},
    {"Assert", SERVES},
    {"Assign", SERVES},
    {"AssignVariableOp", SERVES},
    {"IsVariableInitialized", SERVES},
    {"MergeV2Checkpoints", SERVES},
    {"NoOp", SERVES},
    {"ReadVariableOp", SERVES},
    {"SaveV2", SERVES},
    {"VarIsInitializedOp", SERVES},
};

/* Up to this version of GraphDef, a placeholder's empty shape stood for an unknown one. */
enum {
    LAST_WITHOUT_SCALAR_PLACEHOLDERS = 21
};

static op_role role_of(const char *op) {
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++) {
        if (strcmp(op, roles[i].op) == 0) {
            return roles[i].role;
        }
    }
    return COMPUTES;
}

static uint64_t add_up(uint64_t sum, uint64_t count, uint64_t each) {
    return each && count > (UINT64_MAX - sum) / each ? UINT64_MAX : sum + count * each;
}

void tfpb_tensor_totals_add(tfpb_tensor_totals *totals, tfpb_dtype dtype, tfpb_shape shape) {
    int64_t count = 0;
    if (!totals) {
        return;
    }
    totals->tensors++;
    if (tfpb_shape_count(shape, &count, NULL)) {
        totals->elements = add_up(totals->elements, (uint64_t)count, 1);
        totals->bytes =
            add_up(totals->bytes, (uint64_t)count, tfpb_dtype_size(tfpb_dtype_base(dtype)));
    }
}

static const Tensorflow__AttrValue *attr_of(const Tensorflow__NodeDef *node, const char *name) {
    const Tensorflow__AttrValue *value = tensorflow__node_def__get_attr(node, name);
    return value ? value : tensorflow__attr_value__default();
}

static void add_tensor(tfpb_tensor_totals *totals, tfpb_dtype dtype,
                       const Tensorflow__TensorShapeProto *proto) {
    int64_t dims[TFPB_MAX_RANK];
    tfpb_shape shape = TFPB_UNKNOWN_SHAPE;
    tfpb_shape_read(proto, dims, &shape, NULL);
    tfpb_tensor_totals_add(totals, dtype, shape);
}

typedef struct op_entry {
    size_t count;
    op_role role;
} op_entry;

typedef struct op_table {
    tfpb_names names;
    op_entry *entries;
} op_table;

static bool new_op_table(tfpb_arena *scratch, op_table *ops, size_t nodes, tfpb_error *error) {
    ops->entries = new_array(scratch, nodes, sizeof *ops->entries, error);
    return ops->entries && (tfpb_names_init(scratch, &ops->names, nodes) || fail_memory(error));
}

/* Counts the node's op and its parameters. */
static op_role count_node(tfpb_graph_summary *summary, op_table *ops,
                          const Tensorflow__NodeDef *node) {
    size_t known = ops->names.count;
    size_t number = tfpb_names_intern(&ops->names, or_empty(node->op));
    op_entry *op = &ops->entries[number];
    if (number == known) {
        *op = (op_entry){0, role_of(or_empty(node->op))};
    }
    op->count++;
    if (op->role == HOLDS_CONSTANT) {
        const Tensorflow__TensorProto *value =
            tensorflow__attr_value__get_tensor(attr_of(node, "value"));
        add_tensor(&summary->constants, value->dtype, value->tensor_shape);
    } else if (op->role == HOLDS_VARIABLE) {
        add_tensor(&summary->variables, tensorflow__attr_value__get_type(attr_of(node, "dtype")),
                   tensorflow__attr_value__get_shape(attr_of(node, "shape")));
    }
    return op->role;
}

static int compare_tallies(const void *left, const void *right) {
    const tfpb_tally *a = left;
    const tfpb_tally *b = right;
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    return strcmp(a->name, b->name);
}

static const tfpb_tally *rank_ops(tfpb_arena *arena, const op_table *ops, size_t *count,
                                  tfpb_error *error) {
    *count = ops->names.count;
    tfpb_tally *tallies = new_array(arena, *count, sizeof *tallies, error);
    if (tallies) {
        for (size_t i = 0; i < *count; i++) {
            tallies[i] = (tfpb_tally){ops->names.items[i], ops->entries[i].count};
        }
        qsort(tallies, *count, sizeof *tallies, compare_tallies);
    }
    return tallies;
}

static bool summarize_functions(tfpb_arena *arena, tfpb_arena *scratch,
                                const Tensorflow__FunctionDefLibrary *library,
                                tfpb_graph_summary *summary, tfpb_error *error) {
    tfpb_tally *functions = new_array(arena, library->n_function, sizeof *functions, error);
    for (size_t i = 0; functions && i < library->n_function; i++) {
        const Tensorflow__FunctionDef *function =
            tensorflow__function_def_library__get_function(library, i);
        functions[i] = (tfpb_tally){
            tensorflow__op_def__get_name(tensorflow__function_def__get_signature(function)),
            function->n_node_def};
        summary->function_node_count += function->n_node_def;
    }
    op_table ops;
    if (!functions || !new_op_table(scratch, &ops, summary->function_node_count, error)) {
        return false;
    }
    for (size_t i = 0; i < library->n_function; i++) {
        for (size_t j = 0; j < functions[i].count; j++) {
            count_node(summary, &ops,
                       tensorflow__function_def__get_node_def(library->function[i], j));
        }
    }
    qsort(functions, library->n_function, sizeof *functions, compare_tallies);
    summary->functions = functions;
    summary->function_count = library->n_function;
    summary->function_ops = rank_ops(arena, &ops, &summary->function_op_count, error);
    return summary->function_ops != NULL;
}

/* For most ops, T need not be the type of the output. */
static tfpb_dtype dtype_of(const Tensorflow__NodeDef *node, const char *op) {
    bool passes_on =
        strcmp(op, "Identity") == 0 || strcmp(op, "_Arg") == 0 || strcmp(op, "_Retval") == 0;
    return tensorflow__attr_value__get_type(attr_of(node, passes_on ? "T" : "dtype"));
}

static const Tensorflow__TensorShapeProto *shape_of(const Tensorflow__GraphDef *graph,
                                                    const Tensorflow__NodeDef *node, op_role role) {
    const Tensorflow__AttrValue *declared = attr_of(node, "shape");
    if (role == TAKES_INPUT && tensorflow__attr_value__has_shape(declared)) {
        const Tensorflow__TensorShapeProto *shape = tensorflow__attr_value__get_shape(declared);
        bool is_old = tensorflow__graph_def__get_versions(graph)->producer <=
                          LAST_WITHOUT_SCALAR_PLACEHOLDERS &&
                      strcmp(node->op, "Placeholder") == 0;
        return is_old && shape->n_dim == 0 ? NULL : shape;
    }
    const Tensorflow__AttrValue__ListValue *inferred =
        tensorflow__attr_value__get_list(attr_of(node, "_output_shapes"));
    return inferred->n_shape == 1 ? inferred->shape[0] : NULL;
}

typedef struct node_state {
    uint8_t role;
    bool is_used;
    bool has_later_inputs;
} node_state;

static bool is_end(node_state state, op_role role) {
    return state.role == role && (role == TAKES_INPUT || !state.is_used);
}

static const tfpb_graph_end *list_ends(tfpb_arena *arena, const Tensorflow__GraphDef *graph,
                                       const node_state *states, op_role role, size_t *count,
                                       tfpb_error *error) {
    for (size_t i = 0; i < graph->n_node; i++) {
        *count += is_end(states[i], role);
    }
    tfpb_graph_end *ends = new_array(arena, *count, sizeof *ends, error);
    for (size_t i = 0, found = 0; ends && found < *count; i++) {
        ends[found].proto = graph->node[i];
        found += is_end(states[i], role);
    }
    for (size_t i = 0; ends && i < *count; i++) {
        prefetch_node(i + 4 < *count ? ends[i + 4].proto : NULL);
        const Tensorflow__NodeDef *node = ends[i].proto;
        const char *op = or_empty(node->op);
        ends[i] = (tfpb_graph_end){.name = or_empty(node->name),
                                   .op = op,
                                   .dtype = dtype_of(node, op),
                                   .shape = TFPB_UNKNOWN_SHAPE,
                                   .proto = node};
        const Tensorflow__TensorShapeProto *shape = shape_of(graph, node, role);
        tfpb_error cause; /* a shape that is not valid stays unknown */
        if (shape && !tfpb_shape_from_proto(arena, shape, &ends[i].shape, &cause) &&
            cause.code == TFPB_ERROR_MEMORY) {
            fail_memory(error);
            return NULL;
        }
    }
    return ends;
}

/* TensorFlow 1 follows each variable with an Identity, which freezing leaves behind. */
static bool only_reads_parameter(const Tensorflow__NodeDef *node, op_role input_role) {
    const char *last = strrchr(or_empty(node->name), '/');
    return (input_role == HOLDS_CONSTANT || input_role == HOLDS_VARIABLE) && last &&
           strcmp(last, "/read") == 0;
}

/* Marks the node's producers as used. Returns an input that no node so far gives, or NULL. */
static const char *follow_inputs(const tfpb_names *names, const Tensorflow__NodeDef *node,
                                 node_state *own, node_state *states) {
    const char *missing = NULL;
    for (size_t i = 0; i < node->n_input; i++) {
        const char *input = or_empty(node->input[i]);
        tfpb_tensor_name name = tfpb_tensor_name_of(input);
        size_t from = tfpb_names_find(names, name.node, name.node_length);
        if (from == TFPB_NO_NAME) {
            missing = missing ? missing : input;
        } else {
            states[from].is_used = true;
            own->is_used |= node->n_input == 1 && only_reads_parameter(node, states[from].role);
        }
    }
    return missing;
}

/* A large graph is not in the processor's cache, so all that can be is done in one pass. */
static bool summarize(tfpb_arena *arena, tfpb_arena *scratch, const Tensorflow__GraphDef *graph,
                      tfpb_graph_summary *summary, tfpb_error *error) {
    size_t count = graph->n_node;
    tfpb_names names;
    op_table ops;
    node_state *states = new_zeros(scratch, count, sizeof *states, error);
    if (!states || !tfpb_names_init(scratch, &names, count) ||
        !new_op_table(scratch, &ops, count, error)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < count; i++) {
        const Tensorflow__NodeDef *node = graph->node[i];
        if (!node) {
            return tfpb_error_set(error, TFPB_ERROR_ARGUMENT, "node %zu is NULL", i);
        }
        tfpb_prefetch_nodes(&names, graph->node, i, count);
        if (!tfpb_names_append(&names, or_empty(node->name)) && !summary->duplicate_name) {
            summary->duplicate_name = or_empty(node->name);
        }
        states[i].role = (uint8_t)count_node(summary, &ops, node);
        states[i].has_later_inputs = follow_inputs(&names, node, &states[i], states) != NULL;
    }
    for (size_t i = count; i-- > 0;) {
        const char *missing = states[i].has_later_inputs
                                  ? follow_inputs(&names, graph->node[i], &states[i], states)
                                  : NULL;
        summary->missing_input = missing ? missing : summary->missing_input;
    }
    summary->node_count = count;
    summary->ops = rank_ops(arena, &ops, &summary->op_count, error);
    summary->inputs = list_ends(arena, graph, states, TAKES_INPUT, &summary->input_count, error);
    summary->outputs = list_ends(arena, graph, states, COMPUTES, &summary->output_count, error);
    return summary->ops && summary->inputs && summary->outputs &&
           summarize_functions(arena, scratch, tensorflow__graph_def__get_library(graph), summary,
                               error);
}

const tfpb_graph_summary *tfpb_graph_summarize(tfpb_arena *arena, const Tensorflow__GraphDef *graph,
                                               tfpb_error *error) {
    if (!check_message(&tensorflow__graph_def__type, graph, "the graph", error)) {
        return NULL;
    }
    tfpb_graph_summary *summary = new_zeros(arena, 1, sizeof *summary, error);
    tfpb_arena *scratch = tfpb_arena_new_scratch(arena);
    bool is_made = summary && summarize(arena, scratch, graph, summary, error);
    tfpb_arena_free(scratch);
    return is_made && tfpb_error_clear(error) ? summary : NULL;
}
