/* The arena's block is large enough, so no allocation is checked. */
#include "../building.h"

#include <string.h>
#include <tensorflow/core/framework/attr_value.upb.h>
#include <tensorflow/core/framework/graph.upb.h>
#include <tensorflow/core/framework/node_def.upb.h>
#include <tensorflow/core/framework/step_stats.upb.h>
#include <tensorflow/core/framework/tensor_description.upb.h>
#include <tensorflow/core/framework/tensor_shape.upb.h>
#include <tensorflow/core/framework/types.upb.h>

/* upb's setters keep the caller's pointer. */
static upb_StringView copy(upb_Arena *arena, const char *string) {
    size_t size = strlen(string);
    return upb_StringView_FromDataAndSize(memcpy(upb_Arena_Malloc(arena, size), string, size),
                                          size);
}

static void add_output(upb_Arena *arena, tensorflow_NodeExecStats *node, int index) {
    tensorflow_TensorDescription *tensor = tensorflow_NodeOutput_mutable_tensor_description(
        tensorflow_NodeExecStats_add_output(node, arena), arena);
    tensorflow_TensorDescription_set_dtype(tensor, tensorflow_DT_FLOAT);
    tensorflow_TensorShapeProto *shape = tensorflow_TensorDescription_mutable_shape(tensor, arena);
    for (int i = 1; i <= 4; i++) {
        tensorflow_TensorShapeProto_Dim_set_size(tensorflow_TensorShapeProto_add_dim(shape, arena),
                                                 index + i);
    }
}

bool upb_build_step_stats(void *context) {
    session *state = context;
    upb_side.empty_arena(state);
    upb_Arena *arena = state->arena;
    tensorflow_StepStats *stats = tensorflow_StepStats_new(arena);
    tensorflow_DeviceStepStats *device = tensorflow_StepStats_add_dev_stats(stats, arena);
    tensorflow_DeviceStepStats_set_device(device, copy(arena, BUILT_DEVICE));
    for (int i = 0; i < BUILT_NODES; i++) {
        tensorflow_NodeExecStats *node = tensorflow_DeviceStepStats_add_node_stats(device, arena);
        tensorflow_NodeExecStats_set_node_name(node, copy(arena, built_name(state, i)));
        tensorflow_NodeExecStats_set_all_start_micros(node, BUILT_START_MICROS + i);
        tensorflow_NodeExecStats_set_all_end_rel_micros(node, i);
        tensorflow_AllocatorMemoryUsed *memory = tensorflow_NodeExecStats_add_memory(node, arena);
        tensorflow_AllocatorMemoryUsed_set_allocator_name(memory, copy(arena, "cpu"));
        tensorflow_AllocatorMemoryUsed_set_total_bytes(memory, i);
        add_output(arena, node, i);
    }
    state->message = stats;
    return true;
}

/* The map copies its keys. */
static tensorflow_AttrValue *add_attr(upb_Arena *arena, tensorflow_NodeDef *node, const char *key) {
    tensorflow_AttrValue *value = tensorflow_AttrValue_new(arena);
    tensorflow_NodeDef_attr_set(node, upb_StringView_FromString(key), value, arena);
    return value;
}

static void add_attrs(upb_Arena *arena, tensorflow_NodeDef *node) {
    tensorflow_AttrValue_set_type(add_attr(arena, node, "T"), tensorflow_DT_FLOAT);
    tensorflow_AttrValue_set_s(add_attr(arena, node, "padding"), copy(arena, "SAME"));
    tensorflow_AttrValue_ListValue *strides =
        tensorflow_AttrValue_mutable_list(add_attr(arena, node, "strides"), arena);
    for (int i = 1; i <= 4; i++) {
        tensorflow_AttrValue_ListValue_add_i(strides, i, arena);
    }
}

bool upb_build_graph(void *context) {
    session *state = context;
    upb_side.empty_arena(state);
    upb_Arena *arena = state->arena;
    tensorflow_GraphDef *graph = tensorflow_GraphDef_new(arena);
    for (int i = 0; i < BUILT_NODES; i++) {
        tensorflow_NodeDef *node = tensorflow_GraphDef_add_node(graph, arena);
        tensorflow_NodeDef_set_name(node, copy(arena, built_name(state, i)));
        tensorflow_NodeDef_set_op(node, copy(arena, "Conv2D"));
        tensorflow_NodeDef_add_input(node, copy(arena, built_name(state, i + 1)), arena);
        tensorflow_NodeDef_add_input(node, copy(arena, built_name(state, i + 2)), arena);
        add_attrs(arena, node);
    }
    state->message = graph;
    return true;
}
