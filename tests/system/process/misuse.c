/* Usage: misuse MISTAKE
 * Makes one mistake with an arena's memory, or with "none" uses it rightly. */
#include <tensorflow/core/framework/graph.tfpb.h>

static char buffer[8192];

int main(int argc, char **argv) {
    const char *mistake = argc == 2 ? argv[1] : "";
    tfpb_arena_options options = {.buffer = buffer, .buffer_size = sizeof buffer};
    tfpb_arena *arena = tfpb_arena_new_with(
        strcmp(mistake, "buffer") == 0 || strcmp(mistake, "none") == 0 ? &options : NULL);
    Tensorflow__NodeDef *node =
        tensorflow__node_def__parse(arena, "\x12\x04Relu\x1a\x01x\x1a\x01y", 12, NULL);
    volatile char *text = tensorflow__node_def__to_text(arena, node, NULL);
    /* JSON cannot hold an unknown field. The failure must not end the guarding. */
    Tensorflow__NodeDef *newer = tensorflow__node_def__parse(arena, "\xf8\x06\x01", 3, NULL);
    if (tensorflow__node_def__to_json(arena, newer, NULL)) {
        return 1;
    }
    volatile char *odd = tfpb_arena_alloc(arena, 13);
    volatile char *large = tfpb_arena_alloc(arena, 100001);
    volatile char *op = tensorflow__node_def__clone(arena, node)->op;
    char *volatile *inputs = node->input;

    odd[12 + (strcmp(mistake, "alloc") == 0 || strcmp(mistake, "buffer") == 0)] = 0;
    large[100000 + (strcmp(mistake, "large") == 0)] = 0;
    op[4 + (strcmp(mistake, "string") == 0)] = 0;
    text[strlen((const char *)text) + (strcmp(mistake, "text") == 0)] = 0;
    inputs[1 + (strcmp(mistake, "list") == 0)] = NULL;
    tfpb_arena_reset(arena);
    if (strcmp(mistake, "reset") == 0) {
        op[0] = 0;
    }
    tfpb_arena_free(arena);
    memset(buffer, 1, sizeof buffer);
    return 0;
}
