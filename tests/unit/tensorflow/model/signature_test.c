#include <stdlib.h>
#include <tfpb/node.h>
#include <tfpb/signature.h>

#include "unit/tensorflow/expect.h"
#include "unit/tensorflow/model/model_files.h"

#define MODELS "tests/data/tensorflow/models"
#define META_GRAPH (&tensorflow__meta_graph_def__type)

static tfpb_error error;

static void list_ports(FILE *out, const tfpb_port *ports, size_t count) {
    for (const tfpb_port *port = ports; port < ports + count; port++) {
        if (port->encoding == TFPB_DENSE) {
            fprintf(out, "%s %s %d", port->key, port->operation, port->index);
        } else {
            ck_assert(!port->name && !port->operation);
            fprintf(out, "%s %s", port->key,
                    port->encoding == TFPB_SPARSE ? "sparse" : "composite");
        }
        fprintf(out, " %s %s\n", tfpb_dtype_name(port->dtype), tfpb_shape_text(arena, port->shape));
        if (port->component_count) {
            list_ports(out, port->components, port->component_count);
        }
    }
}

/* In the form of list_signatures.py. */
static void list_meta_graph(FILE *out, const tfpb_meta_graph *graph) {
    fputs("tags", out);
    for (size_t i = 0; i < graph->tag_count; i++) {
        fprintf(out, " %s", graph->tags[i]);
    }
    fputs("\n", out);
    for (size_t i = 0; i < graph->signature_count; i++) {
        const tfpb_signature *signature = &graph->signatures[i];
        fprintf(out, "signature %s (%s)\ninputs\n", signature->name, signature->method_name);
        list_ports(out, signature->inputs, signature->input_count);
        fputs("outputs\n", out);
        list_ports(out, signature->outputs, signature->output_count);
    }
}

static void expect_listing(const tfpb_model *model, const char *path) {
    ck_assert_msg(model, "%s", error.message);
    FILE *out = tmpfile();
    for (size_t i = 0; i < model->meta_graph_count; i++) {
        list_meta_graph(out, &model->meta_graphs[i]);
    }
    rewind(out);
    ck_assert_str_eq((char *)tfpb_input_read_all(arena, tfpb_file_input(out), NULL).data,
                     (char *)read_test_file(tfpb_arena_printf(arena, "%s.txt", path)).data);
    fclose(out);
}

/* TFPB_MODELS names other models that have listings, with spaces between them. */
START_TEST(models_read_as_python_loads_them) {
    const char *others = getenv("TFPB_MODELS");
    char *paths = tfpb_arena_printf(arena, "%s/affine %s/mixed %s/weighted %s", MODELS, MODELS,
                                    MODELS, others ? others : "");
    for (const char *path = strtok(paths, " "); path; path = strtok(NULL, " ")) {
        expect_listing(tfpb_model_load(arena, path, &error), path);
        expect_listing(tfpb_model_load_signatures(arena, path, &error), path);
    }
}
END_TEST

START_TEST(a_path_may_name_the_file) {
    ck_assert(tfpb_model_load(arena, MODELS "/affine/", NULL));
    ck_assert(tfpb_model_load(arena, MODELS "/affine/saved_model.pb", NULL));
    ck_assert(tfpb_model_load(arena, MODELS "/mixed/saved_model.pbtxt", NULL));
}
END_TEST

START_TEST(what_is_no_model_is_named) {
    expect_failure(tfpb_model_load(arena, MODELS, &error), error, TFPB_ERROR_NOT_FOUND,
                   MODELS ": the directory has neither saved_model.pb nor saved_model.pbtxt");
    expect_failure(tfpb_model_load(arena, MODELS "/absent", &error), error, TFPB_ERROR_NOT_FOUND,
                   MODELS "/absent");
    expect_failure(tfpb_model_load(arena, "", &error), error, TFPB_ERROR_NOT_FOUND, "");
    expect_failure(tfpb_model_load(arena, NULL_DEVICE, &error), error, TFPB_ERROR_MALFORMED,
                   NULL_DEVICE ": not a SavedModel");
    expect_failure(tfpb_model_load(arena, NULL, &error), error, TFPB_ERROR_ARGUMENT, "NULL");
    ck_assert(!tfpb_model_load(arena, MODELS "/mixed.txt", &error));
    ck_assert(strstr(error.message, "mixed.txt: "));
}
END_TEST

#define SCRATCH_FILE BUILD_DIR "/signature_test.pb"

/* Both loaders must agree on whether it is a model. */
static const tfpb_model *load_hex(const char *hex) {
    ck_assert(write_file(SCRATCH_FILE, from_hex(hex)));
    bool is_model = tfpb_model_load(arena, SCRATCH_FILE, NULL);
    const tfpb_model *model = tfpb_model_load_signatures(arena, SCRATCH_FILE, &error);
    ck_assert(is_model == (model != NULL));
    return model;
}

START_TEST(a_message_that_only_parses_as_a_model_is_refused) {
    /* A TensorProto of shape [1], and a GraphDef with a node and an empty library. */
    expect_failure(load_hex("08041204120208012201ff"), error, TFPB_ERROR_MALFORMED, "another");
    expect_failure(load_hex("0a030a01781200"), error, TFPB_ERROR_MALFORMED, "another");
    /* Models: one without signatures, and one with a field that a later schema may add. */
    ck_assert(load_hex("08011200"));
    ck_assert(load_hex("080112052a030a01667801"));
}
END_TEST

START_TEST(tags_match_as_sets) {
    const tfpb_model *model = tfpb_model_load(arena, MODELS "/mixed", NULL);
    const char *tags[] = {"serve", "gpu", "serve", "tpu"};
    ck_assert_ptr_eq(tfpb_model_find_meta_graph(model, tags, 1, NULL), &model->meta_graphs[1]);
    ck_assert_ptr_eq(tfpb_model_find_meta_graph(model, tags, 2, NULL), &model->meta_graphs[0]);
    ck_assert_ptr_eq(tfpb_model_find_meta_graph(model, tags, 3, NULL), &model->meta_graphs[0]);
    expect_failure(tfpb_model_find_meta_graph(model, tags + 1, 1, &error), error,
                   TFPB_ERROR_NOT_FOUND,
                   "the tags {\"gpu\"}; the model has {\"gpu\", \"serve\"}, {\"serve\"}");
    ck_assert(!tfpb_model_find_meta_graph(model, tags, 4, NULL));
    ck_assert(!tfpb_model_find_meta_graph(model, NULL, 0, NULL));
    expect_failure(tfpb_model_find_meta_graph(model, NULL, 1, &error), error, TFPB_ERROR_ARGUMENT,
                   "NULL");
}
END_TEST

START_TEST(look_ups_list_what_there_is) {
    const char *serve = "serve";
    const tfpb_signature *signature =
        tfpb_signature_load(arena, MODELS "/affine", &serve, 1, "serving_default", NULL);
    ck_assert_str_eq(tfpb_signature_find_input(signature, "x", NULL)->name, "serving_default_x:0");
    ck_assert_int_eq(tfpb_signature_find_output(signature, "y", NULL)->index, 2);
    expect_failure(tfpb_signature_find_output(signature, "x", &error), error, TFPB_ERROR_NOT_FOUND,
                   "no output \"x\"; found \"Text\", \"count\", \"y\"");
    expect_failure(tfpb_signature_load(arena, MODELS "/mixed", &serve, 1, "f", &error), error,
                   TFPB_ERROR_NOT_FOUND, "mixed: no signature \"f\"; found \"clé\"");
    ck_assert(!tfpb_signature_find_input(signature, NULL, NULL));
    ck_assert(!tfpb_signature_find_input(NULL, "x", NULL));
    ck_assert(!tfpb_signature_find_output(NULL, "x", NULL));
    ck_assert(!tfpb_meta_graph_find_signature(NULL, "x", NULL));
    ck_assert(!tfpb_model_find_meta_graph(NULL, NULL, 0, NULL));
    ck_assert(!tfpb_model_describe(arena, NULL, NULL));
    ck_assert(!tfpb_meta_graph_describe(arena, NULL, NULL));
}
END_TEST

static Tensorflow__MetaGraphDef *with_input(const char *info) {
    const char *text = tfpb_arena_printf(
        arena, "signature_def { key: 'f' value { inputs { key: 'x' value { %s } } } }", info);
    return parse_text(META_GRAPH, text);
}

static const tfpb_port *describe_input(const Tensorflow__MetaGraphDef *proto) {
    const tfpb_meta_graph *graph = tfpb_meta_graph_describe(arena, proto, &error);
    return graph ? graph->signatures[0].inputs : NULL;
}

START_TEST(odd_tensor_infos_are_described_or_refused) {
    const tfpb_port *port = describe_input(with_input(""));
    ck_assert(port->encoding == TFPB_DENSE && !port->operation);
    port = describe_input(with_input("composite_tensor { components { name: 'a:3' } }"));
    ck_assert(port->dtype == TFPB_DT(INVALID) && port->shape.rank == TFPB_UNKNOWN);
    ck_assert_int_eq(port->components[0].index, 3);
    port = describe_input(with_input("coo_sparse {} tensor_shape { unknown_rank: true }"));
    ck_assert_str_eq(tfpb_shape_text(arena, port->components[0].shape), "[-1, -1]");
    expect_failure(describe_input(with_input("name: ':0'")), error, TFPB_ERROR_MALFORMED,
                   "signature \"f\": inputs[\"x\"]: tensor name \":0\"");
}
END_TEST

START_TEST(a_cycle_of_components_is_refused) {
    Tensorflow__MetaGraphDef *proto = with_input("composite_tensor { components {} }");
    Tensorflow__TensorInfo *info = proto->signature_def[0]->value->inputs[0]->value;
    info->composite_tensor->components[0] = info;
    expect_failure(describe_input(proto), error, TFPB_ERROR_DEPTH, "nest");
}
END_TEST

static const Tensorflow__SavedModel *mixed;

static bool describe_mixed(tfpb_arena *small, tfpb_error *result) {
    const tfpb_model *model = tfpb_model_describe(small, mixed, result);
    return model && tfpb_signature_flatten(small, model->meta_graphs->signatures, result);
}

START_TEST(every_allocation_may_fail) {
    mixed = tfpb_model_load(arena, MODELS "/mixed", NULL)->proto;
    expect_clean_exhaustion(describe_mixed);
    expect_failure(tfpb_model_load(NULL, MODELS "/mixed", &error), error, TFPB_ERROR_MEMORY, "");
}
END_TEST

START_TEST(a_cut_model_is_refused) {
    expect_failure(load_hex("080112092a030a0166"), error, TFPB_ERROR_TRUNCATED, "");
    expect_failure(load_hex("080112052a040a0166"), error, TFPB_ERROR_TRUNCATED, "signature_def");
}
END_TEST

START_TEST(signatures_load_without_the_graph) {
    Tensorflow__SavedModel *proto = (void *)tfpb_model_load(arena, MODELS "/affine", NULL)->proto;
    for (int i = 0; i < 100000; i++) {
        tfpb_graph_add_node(arena, proto->meta_graphs[0]->graph_def, "node", "NoOp", NULL, NULL);
    }
    ck_assert(write_file(SCRATCH_FILE, tensorflow__saved_model__serialize(arena, proto, NULL)));
    tfpb_arena *small = tfpb_arena_new_with(&(tfpb_arena_options){.limit = 200000});
    const tfpb_model *model = tfpb_model_load_signatures(small, SCRATCH_FILE, &error);
    expect_listing(model, MODELS "/affine");
    ck_assert(!model->proto && !model->meta_graphs->proto);
    tfpb_arena_free(small);
}
END_TEST

START_TEST(defaults_and_the_init_op_are_marked) {
    const tfpb_meta_graph *graph = tfpb_model_load(arena, MODELS "/weighted", NULL)->meta_graphs;
    ck_assert(!tfpb_meta_graph_find_signature(graph, "__saved_model_init_op", NULL)->is_callable);
    const tfpb_signature *signature =
        tfpb_meta_graph_find_signature(graph, "serving_default", NULL);
    ck_assert(signature->is_callable &&
              !tfpb_signature_find_input(signature, "x", NULL)->default_value);
    const tfpb_port *scale = tfpb_signature_find_input(signature, "scale", NULL);
    ck_assert_float_eq(*tfpb_tensor_to_floats(arena, scale->default_value, NULL, NULL), 2);
}
END_TEST

START_TEST(compound_ports_flatten) {
    const tfpb_signature *flat = tfpb_signature_flatten(
        arena,
        tfpb_signature_load(arena, MODELS "/mixed", TFPB_INPUTS("gpu", "serve"), 2, "compound",
                            NULL),
        NULL);
    ck_assert(flat->input_count == 3 && flat->output_count == 2);
    ck_assert_str_eq(tfpb_signature_find_input(flat, "sparse/values", NULL)->name,
                     "sparse/values:0");
    ck_assert_str_eq(flat->outputs[0].key, "ragged/0");
    expect_failure(tfpb_signature_flatten(arena, NULL, &error), error, TFPB_ERROR_ARGUMENT, "NULL");
}
END_TEST

START_TEST(tensors_are_checked_against_inputs) {
    const tfpb_port *port = describe_input(
        with_input("dtype: DT_FLOAT_REF tensor_shape { dim { size: -1 } dim { size: 2 } }"));
    ck_assert(tfpb_port_check(port, TFPB_DT(FLOAT), TFPB_SHAPE(0, 2), NULL));
    expect_failure(tfpb_port_check(port, TFPB_DT(DOUBLE), TFPB_SHAPE(1, 2), &error), error,
                   TFPB_ERROR_TYPE, "input \"x\" must be float32, not float64");
    expect_failure(tfpb_port_check(port, TFPB_DT(FLOAT), TFPB_SHAPE(2, 1), &error), error,
                   TFPB_ERROR_ARGUMENT, "must have the shape [-1, 2], not [2, 1]");
    ck_assert(!tfpb_port_check(port, TFPB_DT(FLOAT), TFPB_SHAPE(2), NULL));
    ck_assert(!tfpb_port_check(port, TFPB_DT(FLOAT), TFPB_SHAPE(-1, 2), NULL));
    ck_assert(!tfpb_port_check(NULL, TFPB_DT(FLOAT), TFPB_SCALAR, NULL));
    ck_assert(tfpb_port_check(describe_input(with_input("dtype: DT_BOOL")), TFPB_DT(BOOL),
                              TFPB_SHAPE(3), NULL));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("signature");
    TCase *tests = add_case(suite, "signature");
    tcase_add_test(tests, models_read_as_python_loads_them);
    tcase_add_test(tests, a_path_may_name_the_file);
    tcase_add_test(tests, what_is_no_model_is_named);
    tcase_add_test(tests, a_message_that_only_parses_as_a_model_is_refused);
    tcase_add_test(tests, tags_match_as_sets);
    tcase_add_test(tests, look_ups_list_what_there_is);
    tcase_add_test(tests, odd_tensor_infos_are_described_or_refused);
    tcase_add_test(tests, a_cycle_of_components_is_refused);
    tcase_add_test(tests, every_allocation_may_fail);
    tcase_add_test(tests, a_cut_model_is_refused);
    tcase_add_test(tests, signatures_load_without_the_graph);
    tcase_add_test(tests, defaults_and_the_init_op_are_marked);
    tcase_add_test(tests, compound_ports_flatten);
    tcase_add_test(tests, tensors_are_checked_against_inputs);
    return suite;
}
