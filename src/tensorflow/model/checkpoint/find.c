/* Finding a variable by its key or its name. */
#include <stdlib.h>

#include "tensorflow/choices.h"
#include "tensorflow/failure.h"
#include "tensorflow/model/checkpoint/bundle.h"

static int compare_to_key(const void *key, const void *variable) {
    return strcmp(key, ((const tfpb_variable *)variable)->key);
}

tfpb_variable *tfpb_variable_with_key(const tfpb_bundle *bundle, const char *key) {
    return bsearch(key, bundle->variables, bundle->visible.variable_count,
                   sizeof *bundle->variables, compare_to_key);
}

static bool is_called(const tfpb_variable *variable, const char *name, size_t length) {
    size_t own = strlen(variable->name);
    return (strncmp(variable->name, name, own) == 0 &&
            (own == length || strcmp(name + own, ":0") == 0)) ||
           (strncmp(variable->key, name, length) == 0 &&
            strcmp(variable->key + length, TFPB_VALUE_SUFFIX) == 0);
}

static void fail_to_find(const tfpb_checkpoint *checkpoint, const char *name, tfpb_error *error) {
    tfpb_choices all = {0};
    tfpb_choices similar = {0};
    for (size_t i = 0; error && i < checkpoint->variable_count && !similar.is_full; i++) {
        const tfpb_variable *variable = &checkpoint->variables[i];
        tfpb_choices_add(&all, variable->name);
        if (strstr(variable->name, name)) {
            tfpb_choices_add(&similar, variable->name);
        }
    }
    if (checkpoint->names_error) {
        tfpb_error_set(error, checkpoint->names_error->code,
                       "no key is \"%s\", and the names cannot be read: %s", name,
                       checkpoint->names_error->message);
    } else {
        tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "%s: no variable is \"%s\"; found %s",
                       checkpoint->prefix, name,
                       tfpb_choices_text(similar.length ? &similar : &all));
    }
}

/* Keras 3 exports each weight twice, under one name. */
static bool is_copy(const tfpb_checkpoint *checkpoint, const tfpb_variable *a,
                    const tfpb_variable *b) {
    const tfpb_piece *const *pieces = ((const tfpb_bundle *)checkpoint)->pieces;
    size_t rank = (size_t)a->shape.rank;
    return a->dtype == b->dtype && a->size == b->size && a->slice_count + b->slice_count == 0 &&
           a->shape.rank == b->shape.rank &&
           (rank == 0 || memcmp(a->shape.dims, b->shape.dims, rank * sizeof *a->shape.dims) == 0) &&
           pieces[a - checkpoint->variables]->checksum ==
               pieces[b - checkpoint->variables]->checksum;
}

static const tfpb_variable *find_by_name(const tfpb_checkpoint *checkpoint, const char *name,
                                         tfpb_error *error) {
    const tfpb_variable *found = NULL;
    size_t count = 0;
    size_t length = strlen(name);
    tfpb_choices keys = {0};
    for (size_t i = 0; i < checkpoint->variable_count; i++) {
        const tfpb_variable *each = &checkpoint->variables[i];
        if (is_called(each, name, length) && !(found && is_copy(checkpoint, found, each))) {
            found = each;
            count++;
            tfpb_choices_add(&keys, found->key);
        }
    }
    if (count == 0) {
        fail_to_find(checkpoint, name, error);
    } else if (count > 1) {
        tfpb_error_set(error, TFPB_ERROR_NOT_FOUND,
                       "%s: %zu variables are named \"%s\"; their keys are %s", checkpoint->prefix,
                       count, name, keys.text);
    }
    return count == 1 ? found : NULL;
}

const tfpb_variable *tfpb_checkpoint_find(const tfpb_checkpoint *checkpoint, const char *key,
                                          tfpb_error *error) {
    if (!checkpoint || !key) {
        fail_null(error, checkpoint ? "the key" : "the checkpoint");
        return NULL;
    }
    tfpb_error_clear(error);
    const tfpb_variable *found = tfpb_variable_with_key((const tfpb_bundle *)checkpoint, key);
    return found ? found : find_by_name(checkpoint, key, error);
}
