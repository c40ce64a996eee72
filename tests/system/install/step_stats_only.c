/* Uses StepStats in every format, and no other schema. check-library.sh sees what it links. */
#include <string.h>
#include <tensorflow/core/framework/step_stats.tfpb.h>

#include "require.h"

int main(void) {
    static const char text[] = "dev_stats {\n  device: \"cpu\"\n}\n";
    tfpb_arena *arena = tfpb_arena_new();
    Tensorflow__StepStats *stats =
        tensorflow__step_stats__from_text(arena, text, strlen(text), NULL);
    ProtobufCBinaryData wire = tensorflow__step_stats__serialize(arena, stats, NULL);
    stats = tensorflow__step_stats__parse(arena, wire.data, wire.len, NULL);
    const char *json = tensorflow__step_stats__to_json(arena, stats, NULL);
    REQUIRE(json);
    stats = tensorflow__step_stats__from_json(arena, json, strlen(json), NULL);
    const char *printed = tensorflow__step_stats__to_text(arena, stats, NULL);
    REQUIRE(printed && strcmp(printed, text) == 0);
    tfpb_arena_free(arena);
    return 0;
}
