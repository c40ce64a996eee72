/* Look-ups in a description, whose errors list what there is. */
#include <tfpb/signature.h>

#include "tensorflow/failure.h"

#include <string.h>

#include "tensorflow/choices.h"

static bool is_subset(const char *const *tags, size_t count, const char *const *others,
                      size_t other_count) {
    for (size_t i = 0; i < count; i++) {
        size_t match = 0;
        while (match < other_count && strcmp(tags[i], others[match]) != 0) {
            match++;
        }
        if (match == other_count) {
            return false;
        }
    }
    return true;
}

static void add_tag_set(tfpb_choices *choices, const char *const *tags, size_t count) {
    tfpb_choices_append(choices, choices->length ? ", {" : "{");
    for (size_t i = 0; i < count; i++) {
        tfpb_choices_add(choices, tags[i]);
    }
    tfpb_choices_append(choices, "}");
}

const tfpb_meta_graph *tfpb_model_find_meta_graph(const tfpb_model *model, const char *const *tags,
                                                  size_t tag_count, tfpb_error *error) {
    if (!model) {
        fail_null(error, "the model");
        return NULL;
    }
    for (size_t i = 0; i < tag_count; i++) {
        if (!tags || !tags[i]) {
            fail_null(error, "a tag");
            return NULL;
        }
    }
    tfpb_choices found = {0};
    for (size_t i = 0; i < model->meta_graph_count; i++) {
        const tfpb_meta_graph *graph = &model->meta_graphs[i];
        if (is_subset(tags, tag_count, graph->tags, graph->tag_count) &&
            is_subset(graph->tags, graph->tag_count, tags, tag_count)) {
            tfpb_error_clear(error);
            return graph;
        }
        add_tag_set(&found, graph->tags, graph->tag_count);
    }
    tfpb_choices wanted = {0};
    add_tag_set(&wanted, tags, tag_count);
    tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "no meta graph has the tags %s; the model has %s",
                   wanted.text, tfpb_choices_text(&found));
    return NULL;
}

/* Searches an array of structs that start with their name. */
static const void *find_named(const void *items, size_t count, size_t size, const char *noun,
                              const char *name, tfpb_error *error) {
    _Static_assert(offsetof(tfpb_signature, name) + offsetof(tfpb_port, key) == 0, "names lead");
    if (!name) {
        fail_null(error, "the name");
        return NULL;
    }
    tfpb_choices found = {0};
    for (size_t i = 0; i < count; i++) {
        const char *const *item = (const void *)((const char *)items + i * size);
        if (strcmp(*item, name) == 0) {
            tfpb_error_clear(error);
            return item;
        }
        tfpb_choices_add(&found, *item);
    }
    tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "no %s \"%s\"; found %s", noun, name,
                   tfpb_choices_text(&found));
    return NULL;
}

const tfpb_signature *tfpb_meta_graph_find_signature(const tfpb_meta_graph *meta_graph,
                                                     const char *name, tfpb_error *error) {
    if (!meta_graph) {
        fail_null(error, "the meta graph");
        return NULL;
    }
    return find_named(meta_graph->signatures, meta_graph->signature_count, sizeof(tfpb_signature),
                      "signature", name, error);
}

const tfpb_port *tfpb_signature_find_input(const tfpb_signature *signature, const char *key,
                                           tfpb_error *error) {
    if (!signature) {
        fail_null(error, "the signature");
        return NULL;
    }
    return find_named(signature->inputs, signature->input_count, sizeof(tfpb_port), "input", key,
                      error);
}

const tfpb_port *tfpb_signature_find_output(const tfpb_signature *signature, const char *key,
                                            tfpb_error *error) {
    if (!signature) {
        fail_null(error, "the signature");
        return NULL;
    }
    return find_named(signature->outputs, signature->output_count, sizeof(tfpb_port), "output", key,
                      error);
}
