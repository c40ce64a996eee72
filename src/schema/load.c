/* From a descriptor set to a registry: listing the declarations, then building each. */
#include <stdlib.h>

#include "core/array.h"
#include "core/budget.h"
#include "core/checks.h"
#include "schema/loader.h"

static bool add(tfpb_loader *loader, tfpb_declaration declared) {
    void *slot =
        tfpb_array_grow(loader->scratch, &loader->declarations, sizeof declared, loader->count, 1);
    if (!slot || !declared.name || (!declared.type && !declared.enum_type)) {
        return tfpb_fail(loader->error, TFPB_ERROR_MEMORY);
    }
    loader->declarations[loader->count++] = declared;
    return true;
}

static bool list_known(tfpb_loader *loader, const tfpb_file *file) {
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < file->type_count; i++) {
        goes_on =
            add(loader, (tfpb_declaration){.name = file->types[i]->name, .type = file->types[i]});
    }
    for (size_t i = 0; goes_on && i < file->enum_count; i++) {
        goes_on = add(
            loader, (tfpb_declaration){.name = file->enums[i]->name, .enum_type = file->enums[i]});
    }
    return goes_on;
}

static const char *full_name(tfpb_arena *arena, const char *scope, const char *name) {
    return tfpb_arena_printf(arena, "%s%s%s", scope, *scope ? "." : "", name);
}

/* Those that declare options are harmless. */
static bool check_extensions(tfpb_loader *loader, const tfpb_declaration *scope, uint32_t number) {
    static const char google[] = ".google.protobuf.";
    FOR_EACH_PIECE(proto, scope->proto, number) {
        tfpb_piece extended = tfpb_piece_get(proto, FIELD_EXTENDEE);
        if (extended.size < strlen(google) || memcmp(extended.data, google, strlen(google)) != 0) {
            const char *name = tfpb_declared_name(loader, proto, scope->name, "an extension");
            return name &&
                   tfpb_refuse(loader, full_name(loader->scratch, scope->name, name),
                               "is an extension, which tfpb does not support; use an Any field");
        }
    }
    return true;
}

/* `scope` is a message or, at depth 0, a file. */
static bool list_within(tfpb_loader *loader, tfpb_declaration scope, int depth) {
    if (depth > TFPB_DEFAULT_DEPTH) {
        return tfpb_refuse(loader, "", "nests its declarations past the limit of 100 levels");
    }
    FOR_EACH_PIECE(proto, scope.proto, depth ? MESSAGE_ENUM : FILE_ENUM) {
        const char *name = tfpb_declared_name(loader, proto, scope.name, "an enum");
        if (!name ||
            !add(loader, (tfpb_declaration){full_name(loader->arena, scope.name, name), NULL,
                                            tfpb_loader_array(loader, 1, sizeof(tfpb_enum)),
                                            scope.file, proto, scope.is_proto3, false})) {
            return false;
        }
    }
    FOR_EACH_PIECE(proto, scope.proto, depth ? MESSAGE_MESSAGE : FILE_MESSAGE) {
        const char *name = tfpb_declared_name(loader, proto, scope.name, "a message");
        tfpb_type *type = name ? tfpb_loader_array(loader, 1, sizeof *type) : NULL;
        if (!type || !(type->descriptor = tfpb_loader_array(loader, 1, sizeof *type->descriptor))) {
            return false;
        }
        type->name = full_name(loader->arena, scope.name, name);
        type->file = scope.file;
        type->is_map_entry =
            tfpb_piece_number(tfpb_piece_get(proto, MESSAGE_OPTIONS), OPTION_MAP_ENTRY, 0) != 0;
        tfpb_declaration message = {type->name,      type, NULL, scope.file, proto,
                                    scope.is_proto3, false};
        if (!add(loader, message) || !list_within(loader, message, depth + 1)) {
            return false;
        }
    }
    return check_extensions(loader, &scope, depth ? MESSAGE_EXTENSION : FILE_EXTENSION);
}

/* A file keeps its descriptor, but not the comments in it. */
static bool keep_descriptor(tfpb_loader *loader, tfpb_file *file, tfpb_piece rest) {
    uint8_t *kept =
        tfpb_loader_array(loader, rest.size - tfpb_piece_get(rest, FILE_SOURCE_INFO).size, 1);
    const uint8_t *start = rest.data;
    for (tfpb_unknown_field field; kept && tfpb_piece_next(&rest, &field); start = rest.data) {
        if (field.number != FILE_SOURCE_INFO) {
            memcpy(kept + file->descriptor_size, start, (size_t)(rest.data - start));
            file->descriptor_size += (size_t)(rest.data - start);
        }
    }
    file->descriptor = kept;
    return kept != NULL;
}

static bool list_file(tfpb_loader *loader, tfpb_file *file, tfpb_piece proto) {
    file->name = tfpb_piece_string(loader->arena, proto, DECLARED_NAME);
    file->package = tfpb_piece_string(loader->arena, proto, FILE_PACKAGE);
    const char *syntax = tfpb_piece_string(loader->scratch, proto, FILE_SYNTAX);
    bool is_whole =
        file->name && *file->name && file->package && syntax && tfpb_piece_is_well_formed(proto);
    file->name = is_whole ? file->name : "not a FileDescriptorSet";
    loader->file = file;
    if (!is_whole) {
        return tfpb_refuse(loader, "a file in it", "is damaged or has no name");
    }
    bool is_proto3 = strcmp(syntax, "proto3") == 0;
    if (!is_proto3 && *syntax && strcmp(syntax, "proto2") != 0) {
        return tfpb_refuse(loader, syntax, "is a syntax that tfpb does not support; use proto3");
    }
    tfpb_declaration scope = {
        .name = file->package, .file = file, .proto = proto, .is_proto3 = is_proto3};
    size_t first = loader->count;
    return keep_descriptor(loader, file, proto) && list_within(loader, scope, 0) &&
           (file->types = tfpb_loader_array(loader, loader->count - first, sizeof(void *))) &&
           (file->enums = tfpb_loader_array(loader, loader->count - first, sizeof(void *)));
}

static int compare_declarations(const void *left, const void *right) {
    const tfpb_declaration *a = *(const tfpb_declaration *const *)left;
    const tfpb_declaration *b = *(const tfpb_declaration *const *)right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a > b) - (a < b);
}

/* The first declaration of a name wins. Sets that were joined may hold the same one twice. */
static bool index_names(tfpb_loader *loader) {
    tfpb_declaration **sorted =
        tfpb_arena_alloc_array(loader->scratch, loader->count, sizeof(void *));
    if (!sorted) {
        return tfpb_fail(loader->error, TFPB_ERROR_MEMORY);
    }
    for (size_t i = 0; i < loader->count; i++) {
        sorted[i] = &loader->declarations[i];
    }
    qsort(sorted, loader->count, sizeof(void *), compare_declarations);
    loader->by_name = (const tfpb_declaration **)sorted;
    for (size_t i = 0; i < loader->count; i++) {
        tfpb_declaration *each = sorted[i];
        const tfpb_declaration *first = i > 0 ? sorted[loader->name_count - 1] : NULL;
        each->is_shadowed = first && strcmp(first->name, each->name) == 0;
        if (!each->is_shadowed) {
            sorted[loader->name_count++] = each;
        } else if (first->file &&
                   (first->proto.size != each->proto.size ||
                    memcmp(first->proto.data, each->proto.data, each->proto.size) != 0)) {
            loader->file = each->file;
            return tfpb_refuse(loader, each->name, "is declared twice");
        }
    }
    return true;
}

static bool build_all(tfpb_loader *loader, bool of_messages,
                      bool (*build)(tfpb_loader *, const tfpb_declaration *)) {
    for (size_t i = 0; i < loader->count; i++) {
        const tfpb_declaration *each = &loader->declarations[i];
        loader->file = each->file;
        if (each->file && !each->is_shadowed && (each->type != NULL) == of_messages &&
            !build(loader, each)) {
            return false;
        }
    }
    return true;
}

static bool put_in_file(tfpb_loader *loader, const tfpb_declaration *declared) {
    (void)loader;
    tfpb_file *file = declared->file;
    if (declared->type) {
        ((const tfpb_type **)file->types)[file->type_count++] = declared->type;
    } else {
        ((const tfpb_enum **)file->enums)[file->enum_count++] = declared->enum_type;
    }
    return true;
}

static const tfpb_registry *load(tfpb_loader *loader, tfpb_piece set, const tfpb_registry *known) {
    size_t count = tfpb_piece_count(set, SET_FILE);
    if (count == 0 || !tfpb_piece_is_well_formed(set)) {
        tfpb_error_set(loader->error, TFPB_ERROR_MALFORMED, "not a FileDescriptorSet: %s",
                       tfpb_piece_is_well_formed(set) ? "it has no file"
                                                      : "it is cut off, damaged or not binary");
        return NULL;
    }
    size_t known_count = known ? known->file_count : 0;
    tfpb_registry *registry = tfpb_loader_array(loader, 1, sizeof *registry);
    const tfpb_file **files =
        registry ? tfpb_loader_array(loader, known_count + count, sizeof(void *)) : NULL;
    if (!files) {
        return NULL;
    }
    *registry = (tfpb_registry){files, known_count + count};
    for (size_t i = 0; i < known_count; i++) {
        if (!list_known(loader, *files++ = known->files[i])) {
            return NULL;
        }
    }
    FOR_EACH_PIECE(proto, set, SET_FILE) {
        tfpb_file *file = tfpb_loader_array(loader, 1, sizeof *file);
        if (!file || !list_file(loader, file, proto)) {
            return NULL;
        }
        file->visible = *registry;
        *files++ = file;
    }
    bool is_built = index_names(loader) && build_all(loader, false, tfpb_build_enum) &&
                    build_all(loader, true, tfpb_build_fields) &&
                    build_all(loader, true, tfpb_build_layout) &&
                    build_all(loader, true, tfpb_build_well_known) &&
                    build_all(loader, false, put_in_file) && build_all(loader, true, put_in_file);
    return is_built && tfpb_error_clear(loader->error) ? registry : NULL;
}

const tfpb_registry *tfpb_schema_load(tfpb_arena *arena, const void *data, size_t size,
                                      const tfpb_registry *known, tfpb_error *error) {
    if (!arena || size > TFPB_MAX_SIZE) {
        tfpb_fail_input(arena, NULL, size, error);
        return NULL;
    }
    tfpb_budget budget = tfpb_budget_begin(arena, size, 0);
    tfpb_scratch scratch;
    tfpb_loader loader = {
        .arena = arena, .scratch = tfpb_scratch_begin(&scratch, arena), .error = error};
    const tfpb_registry *registry = load(&loader, (tfpb_piece){data, data ? size : 0}, known);
    tfpb_scratch_end(loader.scratch, arena);
    return tfpb_budget_end(arena, budget, error) ? registry : NULL;
}
