#include "core/registry.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct type_cursor {
    const tfpb_registry *registry;
    size_t file;
    size_t type;
} type_cursor;

static const tfpb_type *next_type(type_cursor *at) {
    for (; at->registry && at->file < at->registry->file_count; at->file++, at->type = 0) {
        const tfpb_file *file = at->registry->files[at->file];
        if (at->type < file->type_count) {
            return file->types[at->type++];
        }
    }
    return NULL;
}

const tfpb_type *tfpb_find_type_exactly(const tfpb_registry *registry, const char *name) {
    type_cursor at = {.registry = registry};
    const tfpb_type *type;
    while ((type = next_type(&at)) && strcmp(type->name, name) != 0) {
    }
    return type;
}

typedef struct candidates {
    const tfpb_type *last;
    size_t count;
    size_t parts_left_out;
    char names[256];
} candidates;

/* The types whose full name ends in `name`, and of those the ones where it leaves out least. */
static candidates find_by_ending(const tfpb_registry *registry, const char *name,
                                 int (*compare)(const char *, const char *)) {
    candidates found = {.parts_left_out = SIZE_MAX};
    type_cursor at = {.registry = registry};
    for (const tfpb_type *type; found.parts_left_out > 0 && (type = next_type(&at));) {
        const char *ending = type->name;
        size_t parts = 0;
        for (; ending && compare(ending, name) != 0; parts++) {
            ending = type->is_map_entry ? NULL : strchr(ending, '.');
            ending = ending ? ending + 1 : NULL;
        }
        if (ending && parts <= found.parts_left_out) {
            found = parts < found.parts_left_out ? (candidates){.parts_left_out = parts} : found;
            size_t used = strlen(found.names);
            snprintf(found.names + used, sizeof found.names - used, "%s%s", used ? " or " : "",
                     type->name);
            found.last = type;
            found.count++;
        }
    }
    return found;
}

const tfpb_type *tfpb_find_type(const tfpb_registry *registry, const char *name,
                                tfpb_error *error) {
    name = name ? name : "";
    candidates found = find_by_ending(registry, name, strcmp);
    if (found.count == 1) {
        tfpb_error_clear(error);
        return found.last;
    }
    if (found.count > 1) {
        tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "the type \"%s\" is ambiguous: it could be %s",
                       name, found.names);
        return NULL;
    }
    const char *last_dot = strrchr(name, '.');
    found = find_by_ending(registry, last_dot ? last_dot + 1 : name, strcasecmp);
    tfpb_error_set(error, TFPB_ERROR_NOT_FOUND, "no message type \"%s\"%s%s%s", name,
                   found.count ? "; did you mean " : "", found.names, found.count ? "?" : "");
    return NULL;
}

const tfpb_type *tfpb_type_of(const tfpb_registry *registry, const void *message) {
    type_cursor at = {.registry = registry};
    for (const tfpb_type *type; message && (type = next_type(&at));) {
        if (tfpb_is_a(type, message)) {
            return type;
        }
    }
    return NULL;
}

const tfpb_enum *tfpb_find_enum(const tfpb_registry *registry, const char *name) {
    for (size_t i = 0; registry && name && i < registry->file_count; i++) {
        const tfpb_file *file = registry->files[i];
        for (size_t j = 0; j < file->enum_count; j++) {
            if (strcmp(file->enums[j]->name, name) == 0) {
                return file->enums[j];
            }
        }
    }
    return NULL;
}

const tfpb_file *tfpb_find_file(const tfpb_registry *registry, const char *name) {
    for (size_t i = 0; registry && name && i < registry->file_count; i++) {
        if (strcmp(registry->files[i]->name, name) == 0) {
            return registry->files[i];
        }
    }
    return NULL;
}
