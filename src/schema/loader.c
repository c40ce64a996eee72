#include "schema/loader.h"

#include <stdlib.h>
#include <string.h>

#include "core/checks.h"

enum {
    LONGEST_NAME = 1000 /* with its scope */
};

bool tfpb_refuse(tfpb_loader *loader, const char *subject, const char *fault) {
    if (!subject || !fault || !tfpb_arena_ok(loader->arena) || !tfpb_arena_ok(loader->scratch)) {
        return tfpb_fail(loader->error, TFPB_ERROR_MEMORY);
    }
    return tfpb_error_set(
        loader->error, loader->lacks_type ? TFPB_ERROR_NOT_FOUND : TFPB_ERROR_MALFORMED,
        "%.100s: %.200s %s", loader->file->name, *subject ? subject : "the file", fault);
}

bool tfpb_refuse_field(tfpb_loader *loader, const tfpb_field *field, const char *fault) {
    return tfpb_refuse(loader,
                       tfpb_arena_printf(loader->scratch, "%s.%s", field->owner->name, field->name),
                       fault);
}

void *tfpb_loader_array(tfpb_loader *loader, size_t count, size_t size) {
    void *array = tfpb_arena_alloc_array(loader->arena, count, size);
    if (!array) {
        tfpb_fail(loader->error, TFPB_ERROR_MEMORY);
        return NULL;
    }
    return memset(array, 0, count * size);
}

const char *tfpb_declared_name(tfpb_loader *loader, tfpb_piece proto, const char *scope,
                               const char *what) {
    static const char characters[] =
        "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const char *name = tfpb_piece_string(loader->arena, proto, DECLARED_NAME);
    const char *fault = NULL;
    if (!tfpb_piece_is_well_formed(proto)) {
        fault = "whose descriptor is damaged";
    } else if (!name || *name < 'A' || name[strspn(name, characters)]) {
        fault = "whose name is not an identifier";
    } else if (strlen(scope) + strlen(name) >= LONGEST_NAME) {
        fault = "whose full name is longer than the limit of 1000 characters";
    }
    if (fault) {
        tfpb_refuse(loader, scope, tfpb_arena_printf(loader->scratch, "has %s %s", what, fault));
    }
    return fault ? NULL : name;
}

static int compare_name(const void *name, const void *declaration) {
    return strcmp(name, (*(const tfpb_declaration *const *)declaration)->name);
}

const tfpb_declaration *tfpb_find_declaration(const tfpb_loader *loader, const char *name) {
    const tfpb_declaration **found =
        bsearch(name, loader->by_name, loader->name_count, sizeof(void *), compare_name);
    return found ? *found : NULL;
}
