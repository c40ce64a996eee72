/* Gives TensorFlow an attr as an AttrValue, and reads it back from the operation's NodeDef. */
#include <tfpb/c_api.h>

#include "must.h"

int main(void) {
    tfpb_arena *arena = tfpb_arena_new();
    Tensorflow__AttrValue *value = tensorflow__attr_value__new(arena);
    Tensorflow__TensorShapeProto *image = tfpb_shape_to_proto(arena, TFPB_SHAPE(-1, 28, 28), NULL);
    tensorflow__attr_value__set_shape(arena, value, image);
    TF_Buffer sent = tfpb_to_tf_buffer(arena, &tensorflow__attr_value__type, value, &error);
    must(sent.data);

    TF_Status *status = TF_NewStatus();
    TF_Graph *graph = TF_NewGraph();
    TF_OperationDescription *description = TF_NewOperation(graph, "Placeholder", "images");
    TF_SetAttrType(description, "dtype", TF_FLOAT);
    TF_SetAttrValueProto(description, "shape", sent.data, sent.length, status);
    must(tfpb_tf_ok(status, &error));
    TF_Operation *operation = TF_FinishOperation(description, status);
    must(tfpb_tf_ok(status, &error));

    TF_Buffer *bytes = TF_NewBuffer();
    TF_OperationToNodeDef(operation, bytes, status);
    must(tfpb_tf_ok(status, &error));
    void *node = need(tfpb_from_tf_buffer(arena, &tensorflow__node_def__type, bytes, &error));
    tfpb_dtype dtype;
    tfpb_shape shape;
    must(tfpb_attr_get_type(node, "dtype", &dtype, &error));
    must(tfpb_attr_get_shape(arena, node, "shape", &shape, &error));
    printf("%s %s\n", tfpb_dtype_name(dtype), tfpb_shape_text(arena, shape));

    TF_DeleteBuffer(bytes);
    TF_DeleteGraph(graph);
    TF_DeleteStatus(status);
    tfpb_arena_free(arena);
}
