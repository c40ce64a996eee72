#include "cli/commands/model/signature_list.h"

#include <string.h>

#include "cli/commands/model/parts.h"
#include "cli/table.h"
#include "cli/values.h"

enum {
    ROLE,
    KEY,
    DTYPE,
    SHAPE,
    TENSOR,
    DEFAULT,
};

/* Of a default in a table. */
enum {
    MOST_VALUES = 8,
    MOST_LETTERS = 60,
};

static const char *encoding_name(tfpb_encoding encoding) {
    static const char *const names[] = {
        [TFPB_DENSE] = "dense",
        [TFPB_SPARSE] = "sparse",
        [TFPB_COMPOSITE] = "composite",
    };
    return names[encoding];
}

static size_t count_ports(const tfpb_port *ports, size_t count) {
    size_t total = count;
    for (size_t i = 0; i < count; i++) {
        total += count_ports(ports[i].components, ports[i].component_count);
    }
    return total;
}

static const char *default_text(const job *work, const Tensorflow__TensorProto *tensor) {
    union {
        ProtobufCBinaryData string;
        double complex_parts[2];
    } values[MOST_VALUES];
    size_t count = 0;
    bool is_small =
        tfpb_tensor_to_buffer(tensor, tensor->dtype, values, sizeof values, &count, NULL) &&
        count <= MOST_VALUES;
    if (is_small && tensor->dtype == TFPB_DT(STRING)) {
        for (size_t i = 0; i < count; i++) {
            is_small = is_small && ((ProtobufCBinaryData *)values)[i].len <= MOST_LETTERS;
        }
    }
    if (!is_small) {
        return "has a default";
    }
    bool is_scalar = tensorflow__tensor_proto__get_tensor_shape(tensor)->n_dim == 0;
    return tfpb_arena_printf(
        work->arena, is_scalar ? "default %s" : "default [%s]",
        job_printable(work, values_as_json(work->arena, tensor->dtype, values, count)));
}

/* Fills a row for each port, with its components indented below it. Returns the next free row. */
static table_row *add_ports(const job *work, table_row *row, const char *role,
                            const tfpb_port *ports, size_t count, int indent) {
    tfpb_arena *arena = work->arena;
    for (const tfpb_port *port = ports; count > 0; port++, count--) {
        *row = (table_row){{
            [ROLE] = role,
            [KEY] = tfpb_arena_printf(arena, "%*s%s", indent, "", job_printable(work, port->key)),
            [DTYPE] = tfpb_dtype_name(port->dtype),
            [SHAPE] = tfpb_shape_text(arena, port->shape),
            [TENSOR] = port->encoding == TFPB_DENSE
                           ? job_printable(work, port->name)
                           : tfpb_arena_printf(arena, "(%s)", encoding_name(port->encoding)),
            [DEFAULT] = port->default_value ? default_text(work, port->default_value) : NULL,
        }};
        row = add_ports(work, row + 1, "", port->components, port->component_count, indent + 2);
    }
    return row;
}

void print_signature(const job *work, const tfpb_signature *signature, size_t limit) {
    print("\nsignature %s", job_printable(work, signature->name));
    if (*signature->method_name) {
        print(" (%s)", job_printable(work, signature->method_name));
    }
    print("\n");
    size_t inputs = at_most(signature->input_count, limit);
    size_t outputs = at_most(signature->output_count, limit);
    size_t count =
        count_ports(signature->inputs, inputs) + count_ports(signature->outputs, outputs);
    table_row *rows = tfpb_arena_alloc_array(work->arena, count, sizeof *rows);
    if (rows) {
        table_row *next = add_ports(work, rows, "input", signature->inputs, inputs, 0);
        add_ports(work, next, "output", signature->outputs, outputs, 0);
        table_print(&(table){
            .styles = {[DEFAULT] = COLUMN_CLIPPED}, .rows = rows, .row_count = count, .indent = 2});
    }
    print_rest(work, inputs + outputs, signature->input_count + signature->output_count);
}

/* For a signature that is not callable: "init_op" or "train_op", and that operation. */
static const char *op_kind(const tfpb_signature *signature) {
    return signature->name + strlen("__saved_model_");
}

static const char *op_name(const tfpb_signature *signature) {
    return signature->output_count ? signature->outputs->name : NULL;
}

void print_tags(const job *work, const tfpb_meta_graph *graph) {
    print("tags:%s", graph->tag_count ? "" : " (none)");
    for (size_t i = 0; i < graph->tag_count; i++) {
        print("%s %s", i ? "," : "", job_printable(work, graph->tags[i]));
    }
    print("\n");
    for (size_t i = 0; i < graph->signature_count; i++) {
        const tfpb_signature *signature = &graph->signatures[i];
        if (!signature->is_callable) {
            print("%s: %s\n", op_kind(signature), job_printable(work, op_name(signature)));
        }
    }
}

static void print_json_ports(const job *work, const char *label, const tfpb_port *ports,
                             size_t count) {
    print(",\"%s\":[", label);
    for (size_t i = 0; i < count; i++) {
        const tfpb_port *port = &ports[i];
        print("%s{\"key\":%s,\"encoding\":\"%s\"", i ? "," : "", job_json_string(work, port->key),
              encoding_name(port->encoding));
        print_json_type(tfpb_dtype_name(port->dtype), port->shape);
        if (port->name) {
            print(",\"name\":%s,\"operation\":%s,\"index\":%d", job_json_string(work, port->name),
                  job_json_string(work, port->operation), port->index);
        }
        if (port->default_value) {
            const tfpb_json_write_options lenient = {.max_depth = TFPB_MAX_DEPTH,
                                                     .discard_unknown_fields = true};
            print(",\"default\":%s",
                  or_empty(tfpb_to_json(work->arena, &tensorflow__tensor_proto__type,
                                        port->default_value, &lenient, NULL)));
        }
        if (port->encoding != TFPB_DENSE) {
            print_json_ports(work, "components", port->components, port->component_count);
        }
        print("}");
    }
    print("]");
}

static void print_json_graph(const job *work, const tfpb_meta_graph *graph) {
    print("{\"tags\":[");
    for (size_t i = 0; i < graph->tag_count; i++) {
        print("%s%s", i ? "," : "", job_json_string(work, graph->tags[i]));
    }
    print("]");
    for (size_t i = 0; i < graph->signature_count; i++) {
        const tfpb_signature *signature = &graph->signatures[i];
        if (!signature->is_callable) {
            print(",\"%s\":%s", op_kind(signature), job_json_string(work, op_name(signature)));
        }
    }
    print(",\"signatures\":[");
    for (size_t i = 0, printed = 0; i < graph->signature_count; i++) {
        const tfpb_signature *signature = &graph->signatures[i];
        if (!signature->is_callable) {
            continue;
        }
        print("%s\n{\"name\":%s,\"method_name\":%s", printed++ ? "," : "",
              job_json_string(work, signature->name),
              job_json_string(work, signature->method_name));
        print_json_ports(work, "inputs", signature->inputs, signature->input_count);
        print_json_ports(work, "outputs", signature->outputs, signature->output_count);
        print("}");
    }
    print("\n]}");
}

void print_json_meta_graphs(const job *work, const tfpb_model *model) {
    print("\"meta_graphs\":[");
    for (size_t i = 0; i < model->meta_graph_count; i++) {
        print("%s", i ? "," : "");
        print_json_graph(work, &model->meta_graphs[i]);
    }
    print("]");
}

const tfpb_model *describe_model(const job *work, const char *name, void *message) {
    Tensorflow__SavedModel *proto = message;
    if (work->type == &tensorflow__meta_graph_def__type) {
        proto = tensorflow__saved_model__new(work->arena);
        if (!tensorflow__saved_model__add_meta_graphs(work->arena, proto)) {
            job_fail_for_memory(work);
            return NULL;
        }
        proto->meta_graphs[0] = message;
    }
    tfpb_error error;
    const tfpb_model *model = tfpb_model_describe(work->arena, proto, &error);
    if (!model) {
        job_fail(work, name, &error);
    } else if (model->meta_graph_count == 0) {
        report("%s: holds no meta graph, so it is no SavedModel", name);
        return NULL;
    }
    return model;
}
