/* Parses a SavedModel, which can hold an Any. check-library.sh measures it. */
#include <tensorflow/core/protobuf/saved_model.tfpb.h>

#include "require.h"

int main(void) {
    tfpb_arena *arena = tfpb_arena_new();
    const Tensorflow__SavedModel *model =
        tensorflow__saved_model__parse(arena, "\x08\x01", 2, NULL);
    REQUIRE(model && model->saved_model_schema_version == 1);
    tfpb_arena_free(arena);
    return 0;
}
