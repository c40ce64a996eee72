#include "support/run_time_types.h"

#include <google/protobuf/empty.tfpb.h>
#include <stdlib.h>

ProtobufCBinaryData descriptor_set_of(tfpb_arena *home, const tfpb_registry *files) {
    Google__Protobuf__Empty *set = google__protobuf__empty__new(home);
    for (size_t i = 0; i < files->file_count; i++) {
        const tfpb_file *file = files->files[i];
        tfpb_unknown_add(
            home, set,
            &(tfpb_unknown_field){1, TFPB_WIRE_BYTES, 0, file->descriptor, file->descriptor_size});
    }
    return google__protobuf__empty__serialize(home, set, NULL);
}

const tfpb_type *run_time_twin(const tfpb_type *compiled) {
    static tfpb_arena *home;
    static struct {
        const tfpb_file *file;
        const tfpb_registry *registry;
    } loaded[256];
    size_t i = 0;
    while (loaded[i].file && loaded[i].file != compiled->file) {
        i++;
    }
    tfpb_error error;
    if (!loaded[i].file) {
        home = home ? home : tfpb_arena_new();
        ProtobufCBinaryData set = descriptor_set_of(home, &compiled->file->visible);
        loaded[i].file = compiled->file;
        loaded[i].registry = tfpb_schema_load(home, set.data, set.len, NULL, &error);
    }
    const tfpb_type *twin =
        loaded[i].registry ? tfpb_find_type(loaded[i].registry, compiled->name, &error) : NULL;
    if (!twin || twin == compiled) {
        fprintf(stderr, "cannot load %s: %s\n", compiled->name, error.message);
        abort();
    }
    return twin;
}

const tfpb_type *type_under_test(const tfpb_type *compiled) {
    return compiled && getenv("RUN_TIME_TYPES") ? run_time_twin(compiled) : compiled;
}
