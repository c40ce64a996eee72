/* tfpb signatures. */
#include <inttypes.h>
#include <sys/stat.h>
#include <tfpb/signature.h>

#include "cli/command.h"
#include "cli/input.h"
#include "cli/table.h"

enum {
    ROLE,
    KEY,
    DTYPE,
    SHAPE,
    TENSOR,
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
        }};
        row = add_ports(work, row + 1, "", port->components, port->component_count, indent + 2);
    }
    return row;
}

static void print_signature(const job *work, const tfpb_signature *signature) {
    print("\nsignature %s", job_printable(work, signature->name));
    if (*signature->method_name) {
        print(" (%s)", job_printable(work, signature->method_name));
    }
    print("\n");
    size_t count = count_ports(signature->inputs, signature->input_count) +
                   count_ports(signature->outputs, signature->output_count);
    table_row *rows = tfpb_arena_alloc_array(work->arena, count, sizeof *rows);
    if (rows) {
        table_row *next =
            add_ports(work, rows, "input", signature->inputs, signature->input_count, 0);
        add_ports(work, next, "output", signature->outputs, signature->output_count, 0);
        table_print(&(table){.rows = rows, .row_count = count, .indent = 2});
    }
}

static void print_text(const job *work, const tfpb_model *model) {
    for (size_t i = 0; i < model->meta_graph_count; i++) {
        const tfpb_meta_graph *graph = &model->meta_graphs[i];
        print("%stags:%s", i ? "\n" : "", graph->tag_count ? "" : " (none)");
        for (size_t j = 0; j < graph->tag_count; j++) {
            print("%s %s", j ? "," : "", job_printable(work, graph->tags[j]));
        }
        print("\n%s", graph->signature_count ? "" : "\nno signatures\n");
        for (size_t j = 0; j < graph->signature_count; j++) {
            print_signature(work, &graph->signatures[j]);
        }
    }
}

static void print_json_shape(tfpb_shape shape) {
    if (shape.rank == TFPB_UNKNOWN) {
        print("null");
        return;
    }
    print("[");
    for (int i = 0; i < shape.rank; i++) {
        print("%s%" PRId64, i ? "," : "", shape.dims[i]);
    }
    print("]");
}

static void print_json_ports(const job *work, const char *label, const tfpb_port *ports,
                             size_t count) {
    print(",\"%s\":[", label);
    for (size_t i = 0; i < count; i++) {
        const tfpb_port *port = &ports[i];
        print("%s{\"key\":%s,\"encoding\":\"%s\",\"dtype\":\"%s\",\"shape\":", i ? "," : "",
              job_json_string(work, port->key), encoding_name(port->encoding),
              tfpb_dtype_name(port->dtype));
        print_json_shape(port->shape);
        if (port->name) {
            print(",\"name\":%s,\"operation\":%s,\"index\":%d", job_json_string(work, port->name),
                  job_json_string(work, port->operation), port->index);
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
    print("],\"signatures\":[");
    for (size_t i = 0; i < graph->signature_count; i++) {
        const tfpb_signature *signature = &graph->signatures[i];
        print("%s\n{\"name\":%s,\"method_name\":%s", i ? "," : "",
              job_json_string(work, signature->name),
              job_json_string(work, signature->method_name));
        print_json_ports(work, "inputs", signature->inputs, signature->input_count);
        print_json_ports(work, "outputs", signature->outputs, signature->output_count);
        print("}");
    }
    print("\n]}");
}

static void print_json(const job *work, const tfpb_model *model) {
    print("{\"meta_graphs\":[");
    for (size_t i = 0; i < model->meta_graph_count; i++) {
        print("%s", i ? "," : "");
        print_json_graph(work, &model->meta_graphs[i]);
    }
    print("]}\n");
}

/* A model of the one meta graph. */
static const tfpb_model *describe_meta_graph(tfpb_arena *arena, void *meta_graph,
                                             tfpb_error *error) {
    Tensorflow__SavedModel *model = tensorflow__saved_model__new(arena);
    Tensorflow__MetaGraphDef **graphs = tfpb_arena_copy(arena, &meta_graph, sizeof meta_graph);
    if (!model || !graphs) {
        tfpb_error_set(error, TFPB_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    model->meta_graphs = graphs;
    model->n_meta_graphs = 1;
    return tfpb_model_describe(arena, model, error);
}

static const tfpb_model *read_file(job *work, const char *path) {
    void *message = input_message(work, work->arena, path);
    if (!message) {
        return NULL;
    }
    tfpb_error error;
    const tfpb_model *model = work->type == &tensorflow__saved_model__type
                                  ? tfpb_model_describe(work->arena, message, &error)
                                  : describe_meta_graph(work->arena, message, &error);
    if (!model) {
        job_fail(work, input_name(path), &error);
    } else if (model->meta_graph_count == 0) {
        report("%s: holds no meta graph, so it is no SavedModel", input_name(path));
        return NULL;
    }
    return model;
}

static const tfpb_model *read_model(job *work, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        return read_file(work, path);
    }
    const option_spec *option =
        first_given(&work->arguments, OPTIONS(&force_option, &max_depth_option, &from_option,
                                              &ignore_unknown_option));
    if (option) {
        report("%s: --%s needs the model's file, not its directory", path, option->name);
        return NULL;
    }
    tfpb_error error;
    const tfpb_model *model = tfpb_model_load(work->arena, path, &error);
    if (!model && error.code == TFPB_ERROR_MEMORY) {
        job_fail(work, path, &error);
    } else if (!model) {
        report("%s", error.message);
    }
    return model;
}

static bool signatures(job *work) {
    const tfpb_model *model = read_model(work, work->arguments.operands[0]);
    if (model && work->output_format == FORMAT_JSON) {
        print_json(work, model);
    } else if (model) {
        print_text(work, model);
    }
    return model;
}

const command signatures_command = {
    .name = "signatures",
    .synopsis = "[OPTION]... SAVED_MODEL_DIR",
    .summary = "Show a SavedModel's tags, signatures, inputs and outputs",
    .details = "Each input and output has its key, dtype, shape and tensor. A tensor NAME:N is\n"
               "output N of the operation NAME, as TF_GraphOperationByName and TF_Output take\n"
               "them. In place of the directory, name a SavedModel's file or, with --type, a\n"
               "MetaGraphDef's.\n",
    .examples = "  tfpb signatures models/resnet/1\n"
                "  tfpb signatures --type MetaGraphDef --json model.ckpt.meta\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTIONS(READING_OPTIONS, &output_option, &json_option),
    .types = TYPES(&tensorflow__saved_model__type, &tensorflow__meta_graph_def__type),
    .default_format = FORMAT_TEXT,
    .run = signatures,
};
