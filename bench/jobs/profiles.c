/* Usage: profiles TYPE FILE [path]
 * Prints the CPU seconds for reading and parsing a run, and for its slowest nodes or its path. */
#include <tfpb/profile.h>
#include <tfpb/tfpb.h>
#include <time.h>

static double seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

int main(int argc, char **argv) {
    if (argc < 3) {
        return 2;
    }
    tfpb_arena *arena = tfpb_arena_new();
    tfpb_error error;
    const tfpb_type *type = tfpb_find_type(&tfpb_schema, argv[1], NULL);
    ProtobufCBinaryData bytes = tfpb_read_file(arena, argv[2], NULL);
    const void *run = tfpb_parse(arena, type, bytes.data, bytes.len, NULL, NULL);
    double parsed = seconds();
    const tfpb_costs *costs =
        (argc > 3 ? tfpb_critical_path : tfpb_slowest_nodes)(arena, run, &error);
    if (costs) {
        printf("%f %f\n", parsed, seconds() - parsed);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    tfpb_arena_free(arena);
    return !costs;
}
