/* Opening a checkpoint, and naming its variables. */
#include <tensorflow/core/protobuf/trackable_object_graph.tfpb.h>

#include "tensorflow/failure.h"
#include "tensorflow/model/checkpoint/bundle.h"

static bool name_from_graph(tfpb_arena *arena, tfpb_arena *scratch, const tfpb_bundle *bundle,
                            tfpb_error *error) {
    size_t count = 0;
    const ProtobufCBinaryData *bytes = tfpb_checkpoint_read(
        scratch, &bundle->visible, TFPB_OBJECT_GRAPH_KEY, TFPB_DT(STRING), &count, error);
    if (!bytes || count == 0) {
        return bytes != NULL;
    }
    const Tensorflow__TrackableObjectGraph *graph =
        tensorflow__trackable_object_graph__parse(scratch, bytes->data, bytes->len, error);
    if (!graph) {
        return tfpb_error_prefix(error, "%s: the object graph: ", bundle->visible.prefix);
    }
    for (size_t i = 0; i < graph->n_nodes; i++) {
        for (size_t j = 0; j < graph->nodes[i]->n_attributes; j++) {
            const Tensorflow__TrackableObjectGraph__TrackableObject__SerializedTensor *tensor =
                graph->nodes[i]->attributes[j];
            tfpb_variable *variable = tfpb_variable_with_key(bundle, tensor->checkpoint_key);
            if (variable && *tensor->full_name) {
                variable->name =
                    tfpb_arena_copy(arena, tensor->full_name, strlen(tensor->full_name));
            }
        }
    }
    return true;
}

static const char *name_from_key(tfpb_arena *arena, const char *key) {
    const size_t suffix = sizeof TFPB_VALUE_SUFFIX - 1;
    size_t length = strlen(key);
    return length > suffix && strcmp(key + length - suffix, TFPB_VALUE_SUFFIX) == 0
               ? tfpb_arena_copy(arena, key, length - suffix)
               : key;
}

static bool name_variables(tfpb_arena *arena, tfpb_arena *scratch, tfpb_bundle *bundle,
                           tfpb_error *error) {
    tfpb_error cause;
    if (tfpb_variable_with_key(bundle, TFPB_OBJECT_GRAPH_KEY) &&
        !name_from_graph(arena, scratch, bundle, &cause)) {
        if (cause.code == TFPB_ERROR_MEMORY) {
            return fail_memory(error);
        }
        bundle->names_error = cause;
        bundle->visible.names_error = &bundle->names_error;
    }
    for (size_t i = 0; i < bundle->visible.variable_count; i++) {
        tfpb_variable *variable = &bundle->variables[i];
        variable->name = variable->name ? variable->name : name_from_key(arena, variable->key);
    }
    return tfpb_arena_ok(arena) || fail_memory(error);
}

static bool open_bundle(tfpb_arena *arena, tfpb_arena *scratch, tfpb_bundle *bundle,
                        tfpb_error *error) {
    const char *file = tfpb_arena_printf(scratch, "%s.index", bundle->visible.prefix);
    if (!file) {
        return fail_memory(error);
    }
    ProtobufCBinaryData index = tfpb_read_file(scratch, file, error);
    tfpb_crc32c_init(&bundle->crc);
    return index.data &&
           (tfpb_read_index(arena, scratch, bundle, index, error) ||
            tfpb_error_prefix(error, "%s: ", file)) &&
           name_variables(arena, scratch, bundle, error);
}

const tfpb_checkpoint *tfpb_checkpoint_open(tfpb_arena *arena, const char *path,
                                            tfpb_error *error) {
    tfpb_bundle *bundle =
        path || fail_null(error, "the path") ? new_zeros(arena, 1, sizeof *bundle, error) : NULL;
    if (!bundle) {
        return NULL;
    }
    bundle->visible.prefix = tfpb_locate_checkpoint(arena, path, error);
    tfpb_arena *scratch = tfpb_arena_new_scratch(arena);
    bool is_open = bundle->visible.prefix && open_bundle(arena, scratch, bundle, error);
    tfpb_arena_free(scratch);
    return is_open && tfpb_error_clear(error) ? &bundle->visible : NULL;
}
