/* The bridge, against the real libtensorflow. `make check-tensorflow` runs it. */
#include <tfpb/c_api.h>

#include "unit/tensorflow/tensor/tensor_cases.h"

#define TENSOR (&tensorflow__tensor_proto__type)

static tfpb_error error;

/* What TF_TensorFromProto gives, or NULL. */
static TF_Tensor *runtime_tensor(const Tensorflow__TensorProto *proto) {
    TF_Buffer bytes = tfpb_to_tf_buffer(arena, TENSOR, proto, NULL);
    ck_assert_ptr_nonnull(bytes.data);
    TF_Tensor *tensor = TF_AllocateTensor(TF_FLOAT, NULL, 0, sizeof(float));
    TF_Status *status = TF_NewStatus();
    TF_TensorFromProto(&bytes, tensor, status);
    if (!tfpb_tf_ok(status, NULL)) {
        TF_DeleteTensor(tensor);
        tensor = NULL;
    }
    TF_DeleteStatus(status);
    return tensor;
}

static bool same_strings(const TF_TString *left, const TF_TString *right, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        size_t size = TF_StringGetSize(left + i);
        if (size != TF_StringGetSize(right + i) ||
            memcmp(TF_StringGetDataPointer(left + i), TF_StringGetDataPointer(right + i), size) !=
                0) {
            return false;
        }
    }
    return true;
}

static bool same_tensors(const TF_Tensor *left, const TF_Tensor *right) {
    bool same = left && right && TF_TensorType(left) == TF_TensorType(right) &&
                TF_NumDims(left) == TF_NumDims(right);
    for (int i = 0; same && i < TF_NumDims(left); i++) {
        same = TF_Dim(left, i) == TF_Dim(right, i);
    }
    if (!same || TF_TensorElementCount(left) == 0) {
        return same;
    }
    if (TF_TensorType(left) == TF_STRING) {
        return same_strings(TF_TensorData(left), TF_TensorData(right), TF_TensorElementCount(left));
    }
    return TF_TensorByteSize(left) == TF_TensorByteSize(right) &&
           memcmp(TF_TensorData(left), TF_TensorData(right), TF_TensorByteSize(left)) == 0;
}

static void check_both_ways(const tensor_case *test) {
    TF_Tensor *expected = runtime_tensor(test->proto);
    TF_Tensor *ours = tfpb_to_tf_tensor(test->proto, &error);
    ck_assert_msg(!expected == !test->expected && !expected == !ours, "%s", test->text);
    if (expected) {
        ck_assert_msg(same_tensors(ours, expected), "reading %s", test->text);
        TF_Tensor *again = runtime_tensor(tfpb_from_tf_tensor(arena, expected, NULL));
        ck_assert_msg(same_tensors(again, expected), "writing %s", test->text);
        TF_DeleteTensor(again);
        TF_DeleteTensor(ours);
        TF_DeleteTensor(expected);
    }
}

START_TEST(tensors_agree_with_the_runtime) {
    for_each_tensor_case(check_both_ways);
}
END_TEST

START_TEST(the_constants_of_a_real_graph_agree) {
    ProtobufCBinaryData bytes = read_test_file("tests/data/mobilenet_v2.graph.pb");
    Tensorflow__GraphDef *graph = tensorflow__graph_def__parse(arena, bytes.data, bytes.len, NULL);
    size_t count = 0;
    for (size_t i = 0; i < tensorflow__graph_def__count_node(graph); i++) {
        tensor_case test = {.text = graph->node[i]->name, .expected = ""};
        if (tfpb_attr_get_tensor(graph->node[i], "value", &test.proto, NULL)) {
            check_both_ways(&test);
            count++;
        }
    }
    ck_assert_uint_gt(count, 0);
}
END_TEST

START_TEST(sizes_agree_with_the_runtime) {
    for (uint32_t i = 0; i < tensorflow__data_type__enum.value_count; i++) {
        int32_t number = tensorflow__data_type__enum.values[i].number;
        ck_assert_uint_eq(tfpb_dtype_size((tfpb_dtype)number),
                          TF_DataTypeSize((TF_DataType)number));
    }
}
END_TEST

START_TEST(a_huge_fill_is_refused) {
    Tensorflow__TensorProto *proto =
        parse_text(TENSOR, "dtype: DT_STRING tensor_shape { dim { size: 1000000000 } }");
    expect_failure(tfpb_to_tf_tensor(proto, &error), error, TFPB_ERROR_SIZE, "max_fill");
}
END_TEST

/* TF_NewTensor aborts on a shape that it dislikes. */
START_TEST(the_most_extreme_shapes_suit_the_runtime) {
    int64_t dims[TFPB_MAX_RANK] = {INT64_MAX, 0, INT64_MAX};
    for (int rank = 3; rank <= TFPB_MAX_RANK; rank += TFPB_MAX_RANK - 3) {
        tensor_case test = {.text = "an empty tensor", .expected = ""};
        test.proto =
            tfpb_tensor_from_array(arena, TFPB_DT(FLOAT), tfpb_shape_of(dims, rank), NULL, 0, NULL);
        check_both_ways(&test);
    }
}
END_TEST

START_TEST(placeholders_keep_their_rank_in_the_runtime) {
    Tensorflow__GraphDef *def = tensorflow__graph_def__new(arena);
    ck_assert(tfpb_graph_add_placeholder(arena, def, "0", TFPB_DT(FLOAT), TFPB_SCALAR, NULL));
    ck_assert(
        tfpb_graph_add_placeholder(arena, def, "u", TFPB_DT(FLOAT), TFPB_UNKNOWN_SHAPE, NULL));
    TF_Graph *graph = tfpb_to_tf_graph(arena, def, NULL);
    TF_Status *status = TF_NewStatus();
    TF_Output scalar = {TF_GraphOperationByName(graph, "0"), 0};
    TF_Output unknown = {TF_GraphOperationByName(graph, "u"), 0};
    ck_assert_int_eq(TF_GraphGetTensorNumDims(graph, scalar, status), 0);
    ck_assert_int_eq(TF_GraphGetTensorNumDims(graph, unknown, status), -1);

    TF_Buffer *bytes = TF_NewBuffer();
    TF_GraphVersions(graph, bytes, status);
    Tensorflow__VersionDef *versions =
        tfpb_from_tf_buffer(arena, &tensorflow__version_def__type, bytes, NULL);
    ck_assert_int_eq(versions->producer, TFPB_GRAPH_VERSION);
    TF_DeleteBuffer(bytes);
    TF_DeleteStatus(status);
    TF_DeleteGraph(graph);

    ck_assert(tfpb_graph_add_node(arena, def, "bad", "Abs", TFPB_INPUTS("absent"), NULL));
    expect_failure(tfpb_to_tf_graph(arena, def, &error), error, TFPB_ERROR_ARGUMENT, "absent");
}
END_TEST

START_TEST(ports_are_found_in_the_graph) {
    const tfpb_model *model = tfpb_model_load(arena, "tests/data/tensorflow/models/mixed", NULL);
    const tfpb_meta_graph *meta_graph = &model->meta_graphs[0];
    TF_Graph *graph = tfpb_to_tf_graph(arena, meta_graph->proto->graph_def, NULL);
    TF_Output output = {NULL, 0};
    tfpb_port port = *tfpb_meta_graph_find_signature(meta_graph, "dense", NULL)->outputs;
    ck_assert(tfpb_to_tf_output(graph, &port, &output, NULL));
    ck_assert_str_eq(TF_OperationOpType(output.oper), "Unique");
    ck_assert_int_eq(output.index, 1);
    port.index = 2;
    expect_failure(tfpb_to_tf_output(graph, &port, &output, &error), error, TFPB_ERROR_NOT_FOUND,
                   "no tensor");
    port = *tfpb_meta_graph_find_signature(meta_graph, "compound", NULL)->inputs;
    expect_failure(tfpb_to_tf_output(graph, &port, &output, &error), error, TFPB_ERROR_TYPE,
                   "is sparse");
    ck_assert(tfpb_to_tf_output(graph, &port.components[1], &output, NULL));
    ck_assert_int_eq(TF_OperationOutputType(output), TF_DOUBLE);
    TF_DeleteGraph(graph);
}
END_TEST

START_TEST(null_is_an_error) {
#define expect_refusal(call) expect_failure(call, error, TFPB_ERROR_ARGUMENT, "NULL")
    expect_refusal(tfpb_tf_ok(NULL, &error));
    expect_refusal(tfpb_to_tf_buffer(arena, TENSOR, NULL, &error).data);
    expect_refusal(tfpb_from_tf_buffer(arena, TENSOR, NULL, &error));
    expect_refusal(tfpb_tf_set_config(arena, NULL, tensorflow__config_proto__default(), &error));
    expect_refusal(tfpb_to_tf_session_options(arena, NULL, &error));
    expect_refusal(tfpb_to_tf_graph(arena, NULL, &error));
    expect_refusal(tfpb_to_tf_output(NULL, NULL, NULL, &error));
    expect_refusal(tfpb_to_tf_tensor(NULL, &error));
    expect_refusal(tfpb_from_tf_tensor(arena, NULL, &error));
}
END_TEST

START_TEST(a_status_keeps_its_code) {
    TF_Status *status = TF_NewStatus();
    for (int code = TF_CANCELLED; code <= TF_UNAUTHENTICATED; code++) {
        TF_SetStatus(status, (TF_Code)code, "TensorFlow: OK: why");
        ck_assert(!tfpb_tf_ok(status, &error) && !tfpb_error_prefix(&error, "step 3: "));
        ck_assert_int_eq(tfpb_tf_code(&error), code);
    }
    TF_SetStatus(status, TF_DEADLINE_EXCEEDED, "late");
    expect_failure(tfpb_tf_ok(status, &error), error, TFPB_ERROR_TENSORFLOW,
                   "DEADLINE_EXCEEDED: late");
    ck_assert(!tfpb_tf_ok(NULL, &error) && tfpb_tf_code(&error) == TF_OK);
    TF_DeleteStatus(status);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("c_api");
    TCase *tests = add_case(suite, "c_api");
    tcase_add_test(tests, tensors_agree_with_the_runtime);
    tcase_add_test(tests, the_constants_of_a_real_graph_agree);
    tcase_add_test(tests, sizes_agree_with_the_runtime);
    tcase_add_test(tests, a_huge_fill_is_refused);
    tcase_add_test(tests, the_most_extreme_shapes_suit_the_runtime);
    tcase_add_test(tests, placeholders_keep_their_rank_in_the_runtime);
    tcase_add_test(tests, ports_are_found_in_the_graph);
    tcase_add_test(tests, null_is_an_error);
    tcase_add_test(tests, a_status_keeps_its_code);
    return suite;
}
