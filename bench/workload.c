#include "workload.h"

#include "schema.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TENSOR_VALUES 200000

static const struct {
    const char *name;
    type_id type;
    const char *file;
} corpus_files[] = {
    {"step_stats", TYPE_StepStats, "densenet121.step_stats.pb"},
    {"cost_graph", TYPE_CostGraphDef, "densenet121.cost_graph.pb"},
    {"op_performance", TYPE_OpPerformanceList, "mobilenet_v2.op_performance.pb"},
    {"graph", TYPE_GraphDef, "densenet121.graph.pb"},
    {"frozen", TYPE_GraphDef, "mobilenet_v2.frozen.pb"},
    {"example", TYPE_Example, "one.example.pb"},
    {"node_exec_stats", TYPE_NodeExecStats, "conv.node_exec_stats.pb"},
    {"attr_value", TYPE_AttrValue, "shape.attr_value.pb"},
};

const tfpb_type *type_table(type_id type) {
#define TYPE_TABLE(Name, name) &tensorflow__##name##__type,
    static const tfpb_type *const tables[] = {FOR_EACH_TYPE(TYPE_TABLE)};
    return tables[type];
}

/* TYPE_COUNT where the name is not one of the benchmark's types. */
static type_id find_type(const char *name) {
    const tfpb_type *table = tfpb_find_type(&tfpb_schema, name, NULL);
    type_id type = 0;
    while (type < TYPE_COUNT && type_table(type) != table) {
        type++;
    }
    return type;
}

span finish_message(tfpb_arena *arena, type_id type, const void *message) {
    tfpb_error error;
    ProtobufCBinaryData wire = tfpb_serialize(arena, type_table(type), message, NULL, &error);
    REQUIRE(wire.data, "%s", error.message);
    span copy = span_copy(wire.data, wire.len);
    tfpb_arena_free(arena);
    return copy;
}

workload *add_workload(workload_list *list, const char *name, type_id type, span wire) {
    REQUIRE(wire.size > 0, "%s is empty", name);
    tfpb_arena *arena = tfpb_arena_new();
    tfpb_error error;
    REQUIRE(tfpb_parse(arena, type_table(type), wire.data, wire.size, NULL, &error), "%s: %s", name,
            error.message);
    tfpb_arena_free(arena);
    list->items = reallocarray(list->items, list->count + 1, sizeof *list->items);
    REQUIRE(list->items, "out of memory");
    list->items[list->count++] =
        (workload){.name = format_string("%s", name), .type = type, .wire = wire};
    return &list->items[list->count - 1];
}

size_t wire_size(const workload *work) {
    size_t size = work->stream ? 0 : work->wire.size;
    for (size_t i = 0; work->stream && i < work->stream_length; i++) {
        size += work->stream[i].size;
    }
    return size;
}

static span read_in_folder(const char *folder, const char *file) {
    char *path = format_string("%s/%s", folder, file);
    span content = read_file(path);
    free(path);
    return content;
}

/* A power law like that of word ids: most take one byte, and a few take five. */
static int64_t skewed_value(double fraction) {
    return (int64_t)fmin(pow(1 - fraction, -5), INT32_MAX);
}

static int64_t uniform_value(double fraction) {
    return (int64_t)(fraction * UINT32_MAX);
}

static span packed_tensor(int64_t (*value)(double fraction)) {
    unsigned short seed[3] = {1, 2, 3};
    tfpb_arena *arena = tfpb_arena_new();
    Tensorflow__TensorProto *tensor = tensorflow__tensor_proto__new(arena);
    tensorflow__tensor_proto__set_dtype(tensor, TENSORFLOW__DATA_TYPE__DT_INT64);
    Tensorflow__TensorShapeProto *shape = tensorflow__tensor_proto__mut_tensor_shape(arena, tensor);
    tensorflow__tensor_shape_proto__dim__set_size(
        tensorflow__tensor_shape_proto__add_dim(arena, shape), TENSOR_VALUES);
    for (int i = 0; i < TENSOR_VALUES; i++) {
        tensorflow__tensor_proto__add_int64_val(arena, tensor, value(erand48(seed)));
    }
    return finish_message(arena, TYPE_TensorProto, tensor);
}

/* Names in scripts that take two and three bytes for a letter. */
static span unicode_graph(void) {
    static const char *const words[] = {"свёртка",  "нормализация", "畳み込み層",
                                        "全结合层", "σύνολο",       "layer_3"};
    unsigned short seed[3] = {1, 2, 3};
    tfpb_arena *arena = tfpb_arena_new();
    Tensorflow__GraphDef *graph = tensorflow__graph_def__new(arena);
    for (int i = 0; i < 2000; i++) {
        const char *name = tfpb_arena_printf(arena, "%d", i);
        for (long parts = 1 + nrand48(seed) % 5; parts > 0; parts--) {
            name = tfpb_arena_printf(arena, "%s/%s", words[(size_t)nrand48(seed) % LENGTH(words)],
                                     name);
        }
        tensorflow__node_def__set_name(arena, tensorflow__graph_def__add_node(arena, graph), name);
    }
    return finish_message(arena, TYPE_GraphDef, graph);
}

void add_standard_workloads(workload_list *list, const char *corpus) {
    for (size_t i = 0; i < LENGTH(corpus_files); i++) {
        add_workload(list, corpus_files[i].name, corpus_files[i].type,
                     read_in_folder(corpus, corpus_files[i].file));
    }
    add_workload(list, "packed_skewed", TYPE_TensorProto, packed_tensor(skewed_value));
    add_workload(list, "packed_uniform", TYPE_TensorProto, packed_tensor(uniform_value));
    add_workload(list, "unicode", TYPE_GraphDef, unicode_graph());
    add_hard_workloads(list, corpus);
}

void add_folder_workloads(workload_list *list, const char *folder) {
    char *path = format_string("%s/index.tsv", folder);
    FILE *index = fopen(path, "r");
    REQUIRE(index, "%s: %s", path, strerror(errno));
    size_t count_before = list->count;
    char file[256];
    char type_name[256];
    while (fscanf(index, " %255[^\t] %255s%*[^\n]", file, type_name) == 2) {
        type_id type = find_type(type_name);
        if (type != TYPE_COUNT) {
            add_workload(list, file, type, read_in_folder(folder, file));
        }
    }
    REQUIRE(list->count > count_before, "%s lists no file of a type in bench/workload.h", path);
    fclose(index);
    free(path);
}

void add_file_workload(workload_list *list, const char *argument) {
    const char *equals = strchr(argument, '=');
    REQUIRE(equals, "'%s' is not of the form TYPE=FILE", argument);
    char *type_name = format_string("%.*s", (int)(equals - argument), argument);
    type_id type = find_type(type_name);
#define TYPE_NAME(Name, name) " " #Name
    REQUIRE(type != TYPE_COUNT, "'%s' is not one of:" FOR_EACH_TYPE(TYPE_NAME), type_name);
    add_workload(list, basename(equals + 1), type, read_file(equals + 1));
    free(type_name);
}

void free_workloads(workload_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].name);
        span_free(list->items[i].wire);
        for (size_t j = 0; j < list->items[i].stream_length; j++) {
            span_free(list->items[i].stream[j]);
        }
        free(list->items[i].stream);
    }
    free(list->items);
}
