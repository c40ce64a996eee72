/* Usage: copies same|older
 * Uses tfpb on the messages of library.c, built from the same schema or from an older one. */
#include <google/protobuf/timestamp.tfpb.h>
#include <stdlib.h>
#include <tensorflow/core/framework/graph.tfpb.h>
#include <tfpb/attr.h>

#include "system/install/require.h"

void *their_node(const void *data, size_t size);
void *their_timestamp(const void *data, size_t size);
void their_free(void *node);

static const char bytes[] = "\x12\x04Relu\x1a\x01x\x2a\x07\x0a\x01T\x12\x02\x30\x01";
static tfpb_error error;

static void use_same_layout(tfpb_arena *arena, Tensorflow__NodeDef *node) {
    const Tensorflow__NodeDef *ours =
        tensorflow__node_def__parse(arena, bytes, sizeof bytes - 1, NULL);
    REQUIRE(node->base.descriptor != ours->base.descriptor);
    REQUIRE(strcmp(tensorflow__node_def__get_op(node), "Relu") == 0);
    REQUIRE(tensorflow__node_def__equal(node, ours) && tensorflow__node_def__equal(ours, node));
    REQUIRE(tensorflow__node_def__hash(node) == tensorflow__node_def__hash(ours));
    REQUIRE(tensorflow__node_def__clone(arena, node)->base.descriptor == ours->base.descriptor);
    REQUIRE(tensorflow__node_def__serialize(arena, node, NULL).len == sizeof bytes - 1);
    REQUIRE(strcmp(tensorflow__node_def__to_text(arena, node, NULL),
                   tensorflow__node_def__to_text(arena, ours, NULL)) == 0);
    REQUIRE(tfpb_type_of(&tfpb_schema, node) == &tensorflow__node_def__type);
    REQUIRE(tfpb_attr_find(node, "T", NULL) == node->attr[0]->value);

    tfpb_arena *edit = tfpb_edit_begin(node, NULL);
    tensorflow__node_def__clear(node);
    tensorflow__node_def__merge(edit, node, ours);
    tensorflow__node_def__add_input(edit, node, "y");
    REQUIRE(tfpb_edit_end(edit, NULL) && node->n_input == 2);

    Google__Protobuf__Timestamp *time = their_timestamp("\x08\x05", 2);
    REQUIRE(strcmp(google__protobuf__timestamp__to_json(arena, time, NULL),
                   "\"1970-01-01T00:00:05Z\"") == 0);
    protobuf_c_message_free_unpacked(&time->base, NULL);
}

static bool blames_layout(const void *result) {
    return !result && strstr(error.message, "the tensorflow.NodeDef has another layout");
}

static void use_other_layout(tfpb_arena *arena, Tensorflow__NodeDef *node) {
    const tfpb_type *type = &tensorflow__node_def__type;
    REQUIRE(blames_layout(tfpb_clone(arena, type, node, NULL, &error)));
    REQUIRE(blames_layout(tfpb_serialize(arena, type, node, NULL, &error).data));
    REQUIRE(!tensorflow__node_def__mut_experimental_type(arena, node));
    REQUIRE(!tensorflow__node_def__has_experimental_type(node));
    REQUIRE(node->base.descriptor == &tensorflow__node_def__descriptor ||
            tensorflow__node_def__count_input(node) == 0);

    Tensorflow__GraphDef *graphs[2] = {tensorflow__graph_def__new(arena),
                                       tensorflow__graph_def__new(arena)};
    graphs[0]->node = graphs[1]->node = &node;
    graphs[0]->n_node = graphs[1]->n_node = 1;
    type = &tensorflow__graph_def__type;
    REQUIRE(blames_layout(tfpb_clone(arena, type, graphs[0], NULL, &error)));
    REQUIRE(strcmp(error.path, "node[0]") == 0);
    REQUIRE(blames_layout(tfpb_serialize(arena, type, graphs[0], NULL, &error).data));
    REQUIRE(blames_layout(tfpb_to_text(arena, type, graphs[0], NULL, &error)));
    REQUIRE(blames_layout(tfpb_to_json(arena, type, graphs[0], NULL, &error)));
    REQUIRE(!tfpb_equal(type, graphs[0], graphs[1], NULL, &error) && blames_layout(NULL));
    REQUIRE(tfpb_hash(type, graphs[0], NULL, &error) == 0 && blames_layout(NULL));
    REQUIRE(tfpb_size(type, graphs[0], NULL, &error) == SIZE_MAX && blames_layout(NULL));
}

int main(int argc, char **argv) {
    tfpb_arena *arena = tfpb_arena_new();
    Tensorflow__NodeDef *node = their_node(bytes, sizeof bytes - 1);
    REQUIRE(argc == 2 && node);
    (strcmp(argv[1], "same") == 0 ? use_same_layout : use_other_layout)(arena, node);
    their_free(node);
    tfpb_arena_free(arena);
    return 0;
}
