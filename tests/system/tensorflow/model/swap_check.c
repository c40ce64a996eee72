/* The bridge as on a big-endian machine, where TensorFlow's byte order is not that of files. */
#define TFPB_TF_SWAPS_ true
#include <tfpb/c_api.h>

#include "unit/tensorflow/expect.h"

START_TEST(constants_change_order_on_the_way_in_and_out) {
    const char *text =
        "node { name: 'c' op: 'Const' attr { key: 'dtype' value { type: DT_INT32 } } attr {"
        "  key: 'value' value { tensor { dtype: DT_INT32 tensor_content: '\\1\\2\\3\\4' } } } }";
    const Tensorflow__GraphDef *def = parse_text(&tensorflow__graph_def__type, text);
    TF_Graph *graph = tfpb_to_tf_graph(arena, def, NULL);
    TF_Operation *constant = TF_GraphOperationByName(graph, "c");
    TF_Status *status = TF_NewStatus();
    TF_Tensor *held = NULL;
    TF_OperationGetAttrTensor(constant, "value", &held, status);
    ck_assert_mem_eq(TF_TensorData(held), "\4\3\2\1", 4);

    TF_Buffer *bytes = TF_NewBuffer();
    TF_OperationToNodeDef(constant, bytes, status);
    ck_assert(tensorflow__node_def__equal(
        tfpb_from_tf_buffer(arena, &tensorflow__node_def__type, bytes, NULL), def->node[0]));
    expect_message(&tensorflow__graph_def__type, def, text);
    TF_DeleteBuffer(bytes);
    TF_DeleteTensor(held);
    TF_DeleteStatus(status);
    TF_DeleteGraph(graph);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("swap");
    TCase *tests = add_case(suite, "swap");
    tcase_add_test(tests, constants_change_order_on_the_way_in_and_out);
    return suite;
}
