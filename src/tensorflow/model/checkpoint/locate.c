/* From the paths that people have for a checkpoint to its prefix. */
#include <tensorflow/python/training/checkpoint_state.tfpb.h>

#include "containers/basics.h"
#include "tensorflow/failure.h"
#include "tensorflow/model/checkpoint/bundle.h"
#include "tensorflow/model/files.h"

static bool is_prefix(tfpb_arena *arena, const char *prefix) {
    return prefix && tfpb_is_file(tfpb_arena_printf(arena, "%s.index", prefix));
}

/* The text file `checkpoint` names the latest one, often by where it was on another machine. */
static const char *follow_state(tfpb_arena *arena, const char *directory, const char *file,
                                tfpb_error *error) {
    ProtobufCBinaryData text = tfpb_read_file(arena, file, error);
    if (!text.data) {
        return NULL;
    }
    const Tensorflow__CheckpointState *state =
        tensorflow__checkpoint_state__from_text(arena, (char *)text.data, text.len, error);
    if (!state) {
        tfpb_error_prefix(error, "%s: ", file);
        return NULL;
    }
    const char *latest = tensorflow__checkpoint_state__get_model_checkpoint_path(state);
    if (!*latest) {
        tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "%s: it has no model_checkpoint_path", file);
        return NULL;
    }
    const char *beside = tfpb_path_join(arena, directory, tfpb_path_name(latest));
    const char *places[] = {
        tfpb_is_absolute(latest) ? latest : tfpb_path_join(arena, directory, latest), beside};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        if (is_prefix(arena, places[i])) {
            return places[i];
        }
    }
    tfpb_error_set(error, TFPB_ERROR_NOT_FOUND,
                   "%s: it names the checkpoint \"%s\", which has no .index file", file, latest);
    return NULL;
}

static const char *search_directory(tfpb_arena *arena, const char *directory, tfpb_error *error) {
    static const char *const prefixes[] = {"variables/variables", "variables"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        const char *prefix = tfpb_path_join(arena, directory, prefixes[i]);
        if (is_prefix(arena, prefix)) {
            return prefix;
        }
    }
    const char *state = tfpb_path_join(arena, directory, "checkpoint");
    if (tfpb_is_file(state)) {
        return follow_state(arena, directory, state, error);
    }
    tfpb_error_set(error, TFPB_ERROR_NOT_FOUND,
                   "%s: the directory has neither variables/variables.index nor a file named "
                   "checkpoint; if it has another .index file, name that",
                   *directory ? directory : ".");
    return NULL;
}

static const char *locate(tfpb_arena *arena, const char *path, tfpb_error *error) {
    if (is_prefix(arena, path)) {
        return tfpb_arena_copy(arena, path, strlen(path));
    }
    if (tfpb_is_folder(path)) {
        return search_directory(arena, path, error);
    }
    const char *name = tfpb_path_name(path);
    const char *dot = strrchr(name, '.');
    if (dot &&
        (strcmp(dot, ".index") == 0 || strcmp(dot, ".meta") == 0 || starts_with(dot, ".data-"))) {
        return tfpb_arena_copy(arena, path, (size_t)(dot - path));
    }
    const char *directory = tfpb_arena_copy(arena, path, (size_t)(name - path));
    if (!directory || !tfpb_is_file(path)) {
        tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "%s: there is no such file, nor %s.index", path,
                       name);
    } else if (strcmp(name, "checkpoint") == 0) {
        return follow_state(arena, directory, path, error);
    } else if (starts_with(name, "saved_model.pb")) {
        return tfpb_path_join(arena, directory, "variables/variables");
    } else {
        tfpb_error_set(
            error, TFPB_ERROR_NOT_FOUND,
            "%s: there is no %s.index, so it is no checkpoint; a frozen graph holds its weights as "
            "constants, and those of Keras and of TensorFlow before 0.12 cannot be read",
            path, name);
    }
    return NULL;
}

const char *tfpb_locate_checkpoint(tfpb_arena *arena, const char *path, tfpb_error *error) {
    const char *prefix = locate(arena, path, error);
    return tfpb_arena_ok(arena) || fail_memory(error) ? prefix : NULL;
}
