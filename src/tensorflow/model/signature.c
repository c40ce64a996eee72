/* Describing a model, its meta graphs and their signatures. */
#include "tensorflow/failure.h"
#include "tensorflow/model/signature_port.h"

#include <stdlib.h>
#include <string.h>

/* A map's entries by key. Their keys and values are read through the entry's table. */
typedef struct sorted_map {
    const tfpb_type *entry_type;
    const void *const *entries;
    size_t count;
} sorted_map;

static bool sort_map(tfpb_arena *arena, const tfpb_type *type, const void *message,
                     const char *name, sorted_map *map, tfpb_error *error) {
    const tfpb_field *field = tfpb_find_field(type, name);
    map->entry_type = field->message_type;
    map->entries = tfpb_map_sorted(arena, message, field, &map->count);
    return map->entries || fail_memory(error);
}

static const char *key_at(const sorted_map *map, size_t index) {
    return tfpb_get(map->entries[index], &map->entry_type->fields[0]).string;
}

static const void *value_at(const sorted_map *map, size_t index) {
    return tfpb_get(map->entries[index], &map->entry_type->fields[1]).message;
}

static tfpb_port *describe_ports(tfpb_arena *arena, const Tensorflow__SignatureDef *proto,
                                 const char *field, size_t *count, tfpb_error *error) {
    sorted_map map;
    if (!sort_map(arena, &tensorflow__signature_def__type, proto, field, &map, error)) {
        return NULL;
    }
    tfpb_port *ports = new_array(arena, map.count, sizeof *ports, error);
    for (size_t i = 0; ports && i < map.count; i++) {
        if (!tfpb_port_describe(arena, key_at(&map, i), value_at(&map, i), &ports[i], error)) {
            tfpb_error_prefix(error, "%s[\"%s\"]: ", field, key_at(&map, i));
            return NULL;
        }
    }
    *count = map.count;
    return ports;
}

static bool add_defaults(tfpb_arena *arena, const Tensorflow__SignatureDef *proto,
                         tfpb_port *inputs, size_t count, tfpb_error *error) {
    sorted_map map;
    if (!sort_map(arena, &tensorflow__signature_def__type, proto, "defaults", &map, error)) {
        return false;
    }
    for (size_t i = 0, j = 0; i < count && j < map.count;) {
        int order = strcmp(inputs[i].key, key_at(&map, j));
        if (order == 0) {
            inputs[i].default_value = value_at(&map, j);
        }
        i += order <= 0;
        j += order >= 0;
    }
    return true;
}

static bool describe_signature(tfpb_arena *arena, const char *name,
                               const Tensorflow__SignatureDef *proto, tfpb_signature *signature,
                               tfpb_error *error) {
    *signature = (tfpb_signature){.name = name,
                                  .method_name = tensorflow__signature_def__get_method_name(proto),
                                  .proto = proto,
                                  .is_callable = strcmp(name, "__saved_model_init_op") != 0 &&
                                                 strcmp(name, "__saved_model_train_op") != 0};
    tfpb_port *inputs = describe_ports(arena, proto, "inputs", &signature->input_count, error);
    signature->inputs = inputs;
    if (inputs && add_defaults(arena, proto, inputs, signature->input_count, error)) {
        signature->outputs =
            describe_ports(arena, proto, "outputs", &signature->output_count, error);
    }
    return signature->outputs || tfpb_error_prefix(error, "signature \"%s\": ", name);
}

static int compare_tags(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool describe_tags(tfpb_arena *arena, tfpb_meta_graph *graph, tfpb_error *error) {
    const Tensorflow__MetaGraphDef__MetaInfoDef *info =
        tensorflow__meta_graph_def__get_meta_info_def(graph->proto);
    const char **tags = new_array(arena, info->n_tags, sizeof *tags, error);
    if (!tags) {
        return false;
    }
    for (size_t i = 0; i < info->n_tags; i++) {
        tags[i] = tensorflow__meta_graph_def__meta_info_def__get_tags(info, i);
    }
    qsort(tags, info->n_tags, sizeof *tags, compare_tags);
    graph->tags = tags;
    graph->tag_count = info->n_tags;
    return true;
}

static bool describe_meta_graph(tfpb_arena *arena, const Tensorflow__MetaGraphDef *proto,
                                tfpb_meta_graph *graph, tfpb_error *error) {
    if (!check_message(&tensorflow__meta_graph_def__type, proto, "the meta graph", error)) {
        return false;
    }
    *graph = (tfpb_meta_graph){.proto = proto};
    sorted_map map;
    if (!describe_tags(arena, graph, error) ||
        !sort_map(arena, &tensorflow__meta_graph_def__type, proto, "signature_def", &map, error)) {
        return false;
    }
    tfpb_signature *signatures = new_array(arena, map.count, sizeof *signatures, error);
    if (!signatures) {
        return false;
    }
    for (size_t i = 0; i < map.count; i++) {
        if (!describe_signature(arena, key_at(&map, i), value_at(&map, i), &signatures[i], error)) {
            return false;
        }
    }
    graph->signatures = signatures;
    graph->signature_count = map.count;
    return tfpb_error_clear(error);
}

const tfpb_meta_graph *tfpb_meta_graph_describe(tfpb_arena *arena,
                                                const Tensorflow__MetaGraphDef *proto,
                                                tfpb_error *error) {
    tfpb_meta_graph *graph = new_array(arena, 1, sizeof *graph, error);
    return graph && describe_meta_graph(arena, proto, graph, error) ? graph : NULL;
}

const tfpb_model *tfpb_model_describe(tfpb_arena *arena, const Tensorflow__SavedModel *proto,
                                      tfpb_error *error) {
    if (!check_message(&tensorflow__saved_model__type, proto, "the model", error)) {
        return NULL;
    }
    tfpb_model *model = new_array(arena, 1, sizeof *model, error);
    tfpb_meta_graph *graphs = new_array(arena, proto->n_meta_graphs, sizeof *graphs, error);
    if (!model || !graphs) {
        return NULL;
    }
    for (size_t i = 0; i < proto->n_meta_graphs; i++) {
        if (!describe_meta_graph(arena, proto->meta_graphs[i], &graphs[i], error)) {
            tfpb_error_prefix(error, "meta graph %zu: ", i);
            return NULL;
        }
    }
    *model = (tfpb_model){
        .meta_graphs = graphs, .meta_graph_count = proto->n_meta_graphs, .proto = proto};
    tfpb_error_clear(error);
    return model;
}
