#include "cli/schema.h"

#include <string.h>
#include <tfpb/schema.h>

#include "cli/protoc.h"

/* Some projects name them .proto3. */
static bool is_proto_file(const char *path) {
    const char *extension = or_empty(strrchr(path, '.'));
    return strcmp(extension, ".proto") == 0 || strcmp(extension, ".proto3") == 0;
}

static bool load_schema(job *work, const char *path) {
    tfpb_error error;
    ProtobufCBinaryData set = is_proto_file(path)
                                  ? compile_proto(work->arena, path, work->registry, &error)
                                  : tfpb_read_file(work->arena, path, &error);
    if (!set.data) {
        return job_fail(work, "--schema", &error);
    }
    work->registry = tfpb_schema_load(work->arena, set.data, set.len, work->registry, &error);
    if (!work->registry && !is_proto_file(path) && error.code != TFPB_ERROR_MEMORY) {
        doubt("--schema takes a .proto file, or what protoc --include_imports -o writes");
    }
    return work->registry || job_fail(work, path, &error);
}

bool load_schemas(job *work) {
    work->registry = &tfpb_schema;
    for (size_t i = 0; i < work->arguments.given_count; i++) {
        const given_option *given = &work->arguments.given[i];
        if (given->spec == &schema_option && !load_schema(work, given->text)) {
            return false;
        }
    }
    return true;
}
