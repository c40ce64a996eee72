#include <glob.h>
#include <stdlib.h>
#include <tfpb/signature.h>
#include <unistd.h>

#include "unit/tensorflow/expect.h"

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

static void expect_listing(const char *listing_path) {
    const char *path = tfpb_arena_copy(arena, listing_path, strlen(listing_path) - strlen(".txt"));
    const tfpb_model *model = tfpb_model_load(arena, path, &error);
    ck_assert_msg(model, "%s", error.message);
    char *found = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&found, &size);
    for (size_t i = 0; i < model->meta_graph_count; i++) {
        list_meta_graph(out, &model->meta_graphs[i]);
    }
    ck_assert_int_eq(fclose(out), 0);
    ck_assert_str_eq(found, (char *)read_test_file(listing_path).data);
    free(found);
}

/* TFPB_MODELS names another directory of models and listings. */
START_TEST(models_read_as_python_loads_them) {
    const char *directory = getenv("TFPB_MODELS");
    const char *pattern = tfpb_arena_printf(arena, "%s/*.txt", directory ? directory : MODELS);
    glob_t listings;
    ck_assert_int_eq(glob(pattern, 0, NULL, &listings), 0);
    for (size_t i = 0; i < listings.gl_pathc; i++) {
        expect_listing(listings.gl_pathv[i]);
    }
    globfree(&listings);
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
    expect_failure(tfpb_model_load(arena, "/dev/null", &error), error, TFPB_ERROR_MALFORMED,
                   "/dev/null: not a SavedModel");
    expect_failure(tfpb_model_load(arena, NULL, &error), error, TFPB_ERROR_ARGUMENT, "NULL");
    ck_assert(!tfpb_model_load(arena, MODELS "/mixed.txt", &error));
    ck_assert(strstr(error.message, "mixed.txt: "));
}
END_TEST

static const tfpb_model *load_hex(const char *hex) {
    char path[] = "/tmp/tfpb-model-XXXXXX";
    int file = mkstemp(path);
    ProtobufCBinaryData bytes = from_hex(hex);
    ck_assert(write(file, bytes.data, bytes.len) == (ssize_t)bytes.len && close(file) == 0);
    const tfpb_model *model = tfpb_model_load(arena, path, &error);
    unlink(path);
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
    return tfpb_model_describe(small, mixed, result);
}

START_TEST(every_allocation_may_fail) {
    mixed = tfpb_model_load(arena, MODELS "/mixed", NULL)->proto;
    expect_clean_exhaustion(describe_mixed);
    expect_failure(tfpb_model_load(NULL, MODELS "/mixed", &error), error, TFPB_ERROR_MEMORY, "");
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
    return suite;
}
