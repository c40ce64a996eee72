/* Reading a SavedModel's directory. */
#include <tfpb/detect.h>
#include <tfpb/signature.h>

#include "tensorflow/failure.h"
#include "tensorflow/model/files.h"
#include "tensorflow/model/signature_skim.h"

const char *tfpb_model_file(tfpb_arena *arena, const char *path, tfpb_error *error) {
    static const char *const names[] = {"saved_model.pb", "saved_model.pbtxt"};
    if (!path) {
        fail_null(error, "the path");
        return NULL;
    }
    tfpb_error_clear(error);
    if (!tfpb_is_folder(path)) {
        return path;
    }
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *file = tfpb_path_join(arena, path, names[i]);
        if (!file) {
            fail_memory(error);
            return NULL;
        }
        if (tfpb_is_file(file)) {
            return file;
        }
    }
    tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "%s: the directory has neither %s nor %s", path,
                   names[0], names[1]);
    return NULL;
}

/* Other messages can parse as a SavedModel, but then leave fields over and give no signature. */
static bool is_another_message(const Tensorflow__SavedModel *proto) {
    for (size_t i = 0; i < proto->n_meta_graphs; i++) {
        if (proto->meta_graphs[i]->n_signature_def > 0) {
            return false;
        }
    }
    return tfpb_unknown_count(proto) > 0;
}

static bool is_text(const char *file) {
    return tfpb_format_of_name(file) == TFPB_FORMAT_TEXT;
}

static const tfpb_model *describe_file(tfpb_arena *arena, const char *file,
                                       ProtobufCBinaryData content, tfpb_error *error) {
    const tfpb_parse_options in_place = {.alias_bytes = true};
    const Tensorflow__SavedModel *proto =
        is_text(file)
            ? tensorflow__saved_model__from_text(arena, (char *)content.data, content.len, error)
            : tfpb_parse(arena, &tensorflow__saved_model__type, content.data, content.len,
                         &in_place, error);
    if (!proto) {
        return NULL;
    }
    if (proto->n_meta_graphs == 0 || is_another_message(proto)) {
        tfpb_error_set(error, TFPB_ERROR_MALFORMED, "not a SavedModel: it has %s",
                       proto->n_meta_graphs ? "another message's fields" : "no meta graph");
        return NULL;
    }
    return tfpb_model_describe(arena, proto, error);
}

const tfpb_model *tfpb_model_load(tfpb_arena *arena, const char *path, tfpb_error *error) {
    const char *file = tfpb_model_file(arena, path, error);
    if (!file) {
        return NULL;
    }
    ProtobufCBinaryData content = tfpb_read_file(arena, file, error);
    if (!content.data) {
        return NULL;
    }
    const tfpb_model *model = describe_file(arena, file, content, error);
    if (!model) {
        tfpb_error_prefix(error, "%s: ", file);
    }
    return model;
}

const tfpb_model *tfpb_model_load_signatures(tfpb_arena *arena, const char *path,
                                             tfpb_error *error) {
    const char *file = tfpb_model_file(arena, path, error);
    if (!file) {
        return NULL;
    }
    const Tensorflow__SavedModel *part = is_text(file) ? NULL : tfpb_skim_model(arena, file);
    const tfpb_model *model = part ? tfpb_model_describe(arena, part, error) : NULL;
    /* Of a file that is at all unusual, the whole has the last word. */
    tfpb_model *result = (tfpb_model *)(model ? model : tfpb_model_load(arena, file, error));
    if (result) {
        result->proto = NULL;
        for (size_t i = 0; i < result->meta_graph_count; i++) {
            ((tfpb_meta_graph *)result->meta_graphs)[i].proto = NULL;
        }
    }
    return result;
}

const tfpb_signature *tfpb_signature_load(tfpb_arena *arena, const char *path,
                                          const char *const *tags, size_t tag_count,
                                          const char *name, tfpb_error *error) {
    const tfpb_model *model = tfpb_model_load_signatures(arena, path, error);
    if (!model) {
        return NULL;
    }
    const tfpb_meta_graph *graph = tfpb_model_find_meta_graph(model, tags, tag_count, error);
    const tfpb_signature *signature =
        graph ? tfpb_meta_graph_find_signature(graph, name, error) : NULL;
    if (!signature) {
        tfpb_error_prefix(error, "%s: ", path);
    }
    return signature;
}
