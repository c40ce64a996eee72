#include "plugin/request.h"

#include <ctype.h>
#include <string.h>
#include <tfpb/schema.h>

#include "plugin/names.h"
#include "plugin/pool.h"

/* The plugin comes before the library's own schema, so the text reader finds no Any's type here. */
const tfpb_registry tfpb_schema;

bool has_code(const char *path) {
    return strcmp(path, "google/protobuf/descriptor.proto") != 0;
}

static bool is_listed(file_list files, const tfpb_file *file) {
    while (files.count > 0 && files.items[files.count - 1] != file) {
        files.count--;
    }
    return files.count > 0;
}

static void list_files(const request *asked, file_list *list, tfpb_piece message, uint32_t number) {
    FOR_EACH_PIECE(name, message, number) {
        const char *path = format("%.*s", (int)name.size, name.data);
        const tfpb_file *file = tfpb_find_file(asked->schema, path);
        if (!file) {
            die(format("the request lacks %s", path));
        }
        if (has_code(path) && !is_listed(*list, file)) {
            list->items[list->count++] = file;
        }
    }
}

file_list imports_of(const request *asked, const tfpb_file *file, bool are_all) {
    file_list list = {pool_array(asked->schema->file_count, sizeof(void *)), 1};
    list.items[0] = file;
    for (size_t i = 0; i < (are_all ? list.count : 1); i++) {
        list_files(asked, &list,
                   (tfpb_piece){list.items[i]->descriptor, list.items[i]->descriptor_size},
                   FILE_IMPORT);
    }
    return are_all ? list : (file_list){list.items + 1, list.count - 1};
}

static bool was_made_fast(const request *asked, const tfpb_type *type) {
    size_t i = 0;
    while (i < asked->fast_count && asked->fast_types[i] != type) {
        i++;
    }
    return i < asked->fast_count;
}

/* Only the loops keep track of required fields. */
bool is_fast(const request *asked, const tfpb_type *type) {
    return !type->required_bits && (!asked->is_compact || was_made_fast(asked, type));
}

static void make_fast(request *asked, const tfpb_type *type) {
    if (type && !was_made_fast(asked, type)) {
        asked->fast_types[asked->fast_count++] = type;
        for (uint32_t i = 0; i < type->field_count; i++) {
            make_fast(asked, type->fields[i].message_type);
        }
    }
}

static bool is_identifier(const char *name) {
    bool is_valid = isalpha((unsigned char)*name);
    for (const char *c = name; *c; c++) {
        is_valid = is_valid && (isalnum((unsigned char)*c) || *c == '_');
    }
    return is_valid && !is_keyword(name) && !is_unescaped_keyword(name);
}

static const char *read_option(request *asked, const char *option) {
    const char *value = strchr(option, '=') ? strchr(option, '=') + 1 : option + strlen(option);
    const char *name = format("%.*s", (int)(value - option), option);
    tfpb_error error;
    if (strcmp(name, "structs") == 0) {
        asked->writes_structs = true;
    } else if (strcmp(name, "compact") == 0) {
        asked->is_compact = true;
    } else if (strcmp(name, "registry=") == 0) {
        asked->registry_name = value;
        return is_identifier(value)
                   ? NULL
                   : format("registry=%s: the name must be an identifier in C", value);
    } else if (strcmp(name, "fast=") == 0) {
        const tfpb_type *type = tfpb_find_type(asked->schema, value, &error);
        asked->is_compact = true;
        make_fast(asked, type);
        return type ? NULL : format("fast=%s: %s", value, error.message);
    } else if (*name) {
        return format(
            "unknown option \"%s\"; the options are structs, compact, fast=TYPE and registry=NAME",
            option);
    }
    return NULL;
}

const char *read_request(request *asked, tfpb_piece bytes) {
    buffer set = {0};
    FOR_EACH_PIECE(file, bytes, REQUEST_FILE) {
        append_bytes_field(&set, SET_FILE, file.data, file.size);
    }
    tfpb_error error;
    *asked = (request){.bytes = bytes,
                       .schema = tfpb_schema_load(pool(), set.data, set.size, NULL, &error)};
    if (!asked->schema) {
        return format("%s", error.message);
    }
    asked->wanted.items = pool_array(asked->schema->file_count, sizeof(void *));
    list_files(asked, &asked->wanted, bytes, REQUEST_PATH);
    size_t type_count = 0;
    for (size_t i = 0; i < asked->schema->file_count; i++) {
        type_count += asked->schema->files[i]->type_count;
    }
    asked->fast_types = pool_array(type_count, sizeof(void *));

    tfpb_piece options = tfpb_piece_get(bytes, REQUEST_PARAMETER);
    const char *fault = NULL;
    for (const char *rest =
             format("%.*s", (int)options.size, options.size ? (const char *)options.data : "");
         !fault && *rest;) {
        size_t length = strcspn(rest, ",");
        fault = read_option(asked, format("%.*s", (int)length, rest));
        rest += length + (rest[length] == ',');
    }
    return fault;
}
