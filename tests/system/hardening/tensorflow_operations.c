/* The helpers for particular messages. */
#include <tensorflow/core/protobuf/config.tfpb.h>
#include <tfpb/example.h>
#include <tfpb/node.h>
#include <tfpb/profile.h>
#include <tfpb/signature.h>
#include <tfpb/trace.h>

#include "system/hardening/operations.h"

static const ProtobufCBinaryData words[] = {{3, (uint8_t *)"one"}, {5, (uint8_t *)"three"}};
static const int64_t numbers[] = {1, -2, 3, 4};
static const float fractions[] = {0.5F, -0.0F};

static bool build_graph(trial *t) {
    return tfpb_graph_add_placeholder(t->home, t->destination, "x", TFPB_DT(FLOAT),
                                      TFPB_SHAPE(-1, 2), &t->error) &&
           tfpb_graph_add_constant(t->home, t->destination, "c", TFPB_DT(INT64), TFPB_SHAPE(2, 2),
                                   numbers, sizeof numbers, &t->error) &&
           tfpb_graph_add_node(t->home, t->destination, "y", "Mul", TFPB_INPUTS("x", "c"),
                               &t->error) &&
           give_string(t, tfpb_split_tensor_name(t->home, "y:1", NULL, &t->error));
}

static bool round_trip_tensor(trial *t) {
    const Tensorflow__TensorProto *tensor = tfpb_tensor_from_array(
        t->home, TFPB_DT(STRING), TFPB_SHAPE(2, 1), words, sizeof words, &t->error);
    const ProtobufCBinaryData *values =
        tensor ? tfpb_tensor_to_array(t->home, tensor, TFPB_DT(STRING), NULL, &t->error) : NULL;
    return values && give_bytes(t, values[1].data, values[1].len) && give_message(t, tensor);
}

static bool set_attrs(trial *t) {
    tfpb_arena *home = t->home;
    void *node = t->destination;
    tfpb_error *error = &t->error;
    const Tensorflow__TensorProto *tensor = tensorflow__tensor_proto__type.default_instance;
    const Tensorflow__NameAttrList *func = tensorflow__name_attr_list__type.default_instance;
    return tfpb_attr_set_int(home, node, "int", 1, error) &&
           tfpb_attr_set_string(home, node, "string", "text", error) &&
           tfpb_attr_set_shape(home, node, "shape", TFPB_SHAPE(2, 3), error) &&
           tfpb_attr_set_tensor(home, node, "tensor", tensor, error) &&
           tfpb_attr_set_func(home, node, "func", func, error) &&
           tfpb_attr_set_int_list(home, node, "ints", numbers, 4, error) &&
           tfpb_attr_set_float_list(home, node, "floats", fractions, 2, error) &&
           tfpb_attr_set_bool_list(home, node, "bools", (bool[]){true, false}, 2, error) &&
           tfpb_attr_set_shape_list(home, node, "shapes", (tfpb_shape[]){TFPB_SHAPE(4)}, 1,
                                    error) &&
           tfpb_attr_set_tensor_list(home, node, "tensors", &tensor, 1, error) &&
           tfpb_attr_set_func_list(home, node, "funcs", &func, 1, error) &&
           tfpb_attr_set_bytes_list(home, node, "bytes", words, 2, error) &&
           tfpb_attr_set_string_list(home, node, "strings", TFPB_INPUTS("a", "b"), 2, error);
}

static bool set_and_get_attrs(trial *t) {
    const void *node = t->destination;
    const char *string;
    const char *const *strings;
    const bool *bools;
    tfpb_shape shape;
    const tfpb_shape *shapes;
    size_t count;
    return set_attrs(t) && tfpb_attr_get_string(t->home, node, "string", &string, &t->error) &&
           tfpb_attr_get_shape(t->home, node, "shape", &shape, &t->error) &&
           tfpb_attr_get_bool_list(t->home, node, "bools", &bools, &count, &t->error) &&
           tfpb_attr_get_shape_list(t->home, node, "shapes", &shapes, &count, &t->error) &&
           tfpb_attr_get_string_list(t->home, node, "strings", &strings, &count, &t->error) &&
           give_string(t, string) && give_string(t, strings[1]) && give_bytes(t, bools, 2) &&
           give_bytes(t, shape.dims, 2 * sizeof *shape.dims) &&
           give_bytes(t, shapes[0].dims, sizeof *shape.dims);
}

static bool set_and_get_features(trial *t) {
    void *example = t->destination;
    const char *string;
    return tfpb_example_set_string(t->home, example, "string", "text", &t->error) &&
           tfpb_example_set_int64_list(t->home, example, "ints", numbers, 4, &t->error) &&
           tfpb_example_set_float_list(t->home, example, "floats", fractions, 2, &t->error) &&
           tfpb_example_set_bytes_list(t->home, example, "bytes", words, 2, &t->error) &&
           tfpb_example_get_string(t->home, example, "string", &string, &t->error) &&
           give_string(t, string);
}

static bool give_costs(trial *t, const tfpb_costs *costs) {
    bool is_done = costs != NULL;
    for (size_t i = 0; is_done && i < costs->count; i++) {
        const tfpb_cost *cost = &costs->items[i];
        is_done = give_string(t, cost->name) && give_string(t, cost->op) &&
                  give_string(t, cost->device) && give_bytes(t, &cost->nanos, sizeof cost->nanos);
    }
    return is_done;
}

static bool profile_runs(trial *t) {
    const Tensorflow__RunMetadata *run = t->given->message;
    tfpb_profile *profile = tfpb_profile_new(t->home);
    /* The cost graph's rows count only until a trace is added. */
    return profile && tfpb_profile_add(profile, run->cost_graph, &t->error) &&
           give_costs(t, tfpb_profile_nodes(t->home, profile, TFPB_BY_TIME, &t->error)) &&
           tfpb_profile_add(profile, run, &t->error) &&
           give_costs(t, tfpb_profile_nodes(t->home, profile, TFPB_BY_TIME, &t->error)) &&
           give_costs(t, tfpb_profile_ops(t->home, profile, TFPB_BY_MEMORY, &t->error));
}

static bool find_slowest(trial *t) {
    return give_costs(t, tfpb_slowest_ops(t->home, t->given->message, &t->error));
}

static bool write_trace(trial *t) {
    return tfpb_write_trace(t->home, t->given->message, memory_sink_output(&t->output), &t->error);
}

static bool describe_model(trial *t) {
    static const char text[] =
        "meta_graphs { meta_info_def { tags: ['serve', 'gpu'] } signature_def { key: 's' value {"
        "  inputs { key: 'x' value { name: 'x:0' tensor_shape { dim { size: 2 } } } }"
        "  inputs { key: 'y' value { coo_sparse { values_tensor_name: 'v:0'"
        "    indices_tensor_name: 'i:0' dense_shape_tensor_name: 'd:0' } } }"
        "  outputs { key: 'z' value { composite_tensor { components { name: 'z:1' } } } } } } }";
    const Tensorflow__SavedModel *proto =
        tensorflow__saved_model__from_text(t->home, text, sizeof text - 1, &t->error);
    const tfpb_model *model = proto ? tfpb_model_describe(t->home, proto, &t->error) : NULL;
    const tfpb_signature *signature = model ? model->meta_graphs[0].signatures : NULL;
    return signature && give_string(t, model->meta_graphs[0].tags[1]) &&
           give_string(t, signature->inputs[1].components[2].operation) &&
           give_string(t, signature->outputs[0].components[0].key);
}

const operation tensorflow_operations[] = {
    OPERATION(build_graph, &tensorflow__graph_def__type),
    OPERATION(round_trip_tensor, &tensorflow__tensor_proto__type),
    OPERATION(set_and_get_attrs, &tensorflow__node_def__type),
    OPERATION(set_and_get_features, &tensorflow__example__type),
    OPERATION(profile_runs, &tensorflow__run_metadata__type),
    OPERATION(find_slowest, &tensorflow__run_metadata__type),
    OPERATION(write_trace, &tensorflow__run_metadata__type),
    OPERATION(describe_model, &tensorflow__saved_model__type),
    {NULL, NULL, NULL},
};
