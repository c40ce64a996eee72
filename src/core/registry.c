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
    for (const tfpb_type *type; (type = next_type(&at));) {
        if (strcmp(type->name, name) == 0) {
            return type;
        }
    }
    return NULL;
}

typedef int string_comparison(const char *, const char *);

static bool has_short_name(const tfpb_type *type, const char *name, string_comparison *compare) {
    size_t full_length = strlen(type->name);
    size_t length = strlen(name);
    return !type->is_map_entry && full_length > length &&
           type->name[full_length - length - 1] == '.' &&
           compare(type->name + full_length - length, name) == 0;
}

typedef struct candidates {
    const tfpb_type *last;
    size_t count;
    size_t dots;
    char names[256];
} candidates;

static size_t count_dots(const char *name) {
    size_t dots = 0;
    for (; *name; name++) {
        dots += *name == '.';
    }
    return dots;
}

/* Those that leave out the fewest parts of their full name. */
static candidates find_by_short_name(const tfpb_registry *registry, const char *name,
                                     string_comparison *compare) {
    candidates found = {.dots = SIZE_MAX};
    type_cursor at = {.registry = registry};
    for (const tfpb_type *type; (type = next_type(&at));) {
        if (has_short_name(type, name, compare) && count_dots(type->name) <= found.dots) {
            if (count_dots(type->name) < found.dots) {
                found = (candidates){.dots = count_dots(type->name)};
            }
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
    const tfpb_type *type = tfpb_find_type_exactly(registry, name);
    if (type) {
        tfpb_error_clear(error);
        return type;
    }
    candidates found = find_by_short_name(registry, name, strcmp);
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
    found = find_by_short_name(registry, last_dot ? last_dot + 1 : name, strcasecmp);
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
