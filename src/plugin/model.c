#include "plugin/model.h"

#include <stdlib.h>
#include <string.h>

#include "plugin/names.h"
#include "plugin/pool.h"

typedef struct kind_names {
    const char *kind;
    const char *c_type;
    const char *value_member;
    int width_rank; /* orders the sizes, on 32-bit and 64-bit machines alike */
} kind_names;

static const kind_names kinds[] = {
    [FIELD_TYPE(DOUBLE)] = {"DOUBLE", "double", "float64", 3},
    [FIELD_TYPE(FLOAT)] = {"FLOAT", "float", "float32", 1},
    [FIELD_TYPE(INT64)] = {"INT64", "int64_t", "int64", 3},
    [FIELD_TYPE(UINT64)] = {"UINT64", "uint64_t", "uint64", 3},
    [FIELD_TYPE(INT32)] = {"INT32", "int32_t", "int32", 1},
    [FIELD_TYPE(FIXED64)] = {"FIXED64", "uint64_t", "uint64", 3},
    [FIELD_TYPE(FIXED32)] = {"FIXED32", "uint32_t", "uint32", 1},
    [FIELD_TYPE(BOOL)] = {"BOOL", "bool", "boolean", 1},
    [FIELD_TYPE(STRING)] = {"STRING", "char", "string", 2},
    [FIELD_TYPE(GROUP)] = {"MESSAGE", NULL, "message", 2},
    [FIELD_TYPE(MESSAGE)] = {"MESSAGE", NULL, "message", 2},
    [FIELD_TYPE(BYTES)] = {"BYTES", "ProtobufCBinaryData", "bytes", 4},
    [FIELD_TYPE(UINT32)] = {"UINT32", "uint32_t", "uint32", 1},
    [FIELD_TYPE(ENUM)] = {"ENUM", NULL, "int32", 1},
    [FIELD_TYPE(SFIXED32)] = {"SFIXED32", "int32_t", "int32", 1},
    [FIELD_TYPE(SFIXED64)] = {"SFIXED64", "int64_t", "int64", 3},
    [FIELD_TYPE(SINT32)] = {"SINT32", "int32_t", "int32", 1},
    [FIELD_TYPE(SINT64)] = {"SINT64", "int64_t", "int64", 3},
};

static bool is_proto3(const file_model *file) {
    return file->proto->syntax && strcmp(file->proto->syntax, "proto3") == 0;
}

bool has_code(const char *path) {
    return strcmp(path, "google/protobuf/descriptor.proto") != 0;
}

static const message_model *find_entry(const file_model *file, const field_proto *field) {
    for (size_t i = 0; field->type_name && i < file->message_count; i++) {
        const message_model *message = &file->messages[i];
        if (message->is_map_entry && strcmp(message->name, field->type_name + 1) == 0) {
            return message;
        }
    }
    return NULL;
}

static void choose_form(const file_model *file, const message_model *message, field_model *field) {
    const field_proto *proto = field->proto;
    if (proto->label == FIELD_LABEL(REPEATED)) {
        field->entry = find_entry(file, proto);
        field->form = field->entry ? TFPB_MAP : TFPB_REPEATED;
        field->state_member = format("n_%s", field->member);
        bool is_declared = proto->options && proto->options->has_packed;
        field->is_packed =
            field->is_number && (is_declared ? proto->options->packed : is_proto3(file));
    } else if (proto->has_oneof_index) {
        field->form = TFPB_ONEOF_MEMBER;
        field->oneof = &message->oneofs[proto->oneof_index];
        field->state_member = format("%s_case", field->oneof->prefix);
    } else {
        field->form = is_proto3(file) && !is_message(field) ? TFPB_IMPLICIT : TFPB_OPTIONAL;
        field->form = message->is_map_entry ? TFPB_ENTRY_PART : field->form;
        if (!is_proto3(file) && !is_message(field) && !is_string(field)) {
            field->state_member = format("has_%s", field->member);
        }
    }
}

static field_model model_field(const file_model *file, const message_model *message,
                               const field_proto *proto) {
    const kind_names *names = &kinds[proto->type];
    field_model field = {.proto = proto,
                         .kind = names->kind,
                         .c_type = names->c_type ? names->c_type : type_name_of(proto->type_name),
                         .value_member = names->value_member,
                         .member = member_name_of(proto->name)};
    field.is_number = !is_message(&field) && !is_string(&field) && !is_bytes(&field);
    field.checks_utf8 = is_string(&field) && is_proto3(file);
    choose_form(file, message, &field);
    return field;
}

static oneof_model model_oneof(const message_proto *message, size_t index) {
    const char *name = message->oneof_decl[index]->name;
    oneof_model oneof = {.name = name, .prefix = prefix_of(name)};
    int widest = 0;
    for (size_t i = 0; i < message->n_field; i++) {
        const field_proto *field = message->field[i];
        if (field->has_oneof_index && (size_t)field->oneof_index == index &&
            kinds[field->type].width_rank > widest) {
            widest = kinds[field->type].width_rank;
            oneof.widest_member = member_name_of(field->name);
            oneof.is_synthetic = field->proto3_optional;
        }
    }
    return oneof;
}

static int compare_numbers(const void *left, const void *right) {
    return ((const field_model *)left)->proto->number - ((const field_model *)right)->proto->number;
}

static void model_members(const file_model *file, message_model *message) {
    const message_proto *proto = message->proto;
    message->oneofs = pool_array(proto->n_oneof_decl, sizeof *message->oneofs);
    for (size_t i = 0; i < proto->n_oneof_decl; i++) {
        message->oneofs[i] = model_oneof(proto, i);
    }
    message->fields = pool_array(proto->n_field, sizeof *message->fields);
    for (size_t i = 0; i < proto->n_field; i++) {
        message->fields[i] = model_field(file, message, proto->field[i]);
    }
    qsort(message->fields, proto->n_field, sizeof *message->fields, compare_numbers);
}

static size_t count_declarations(message_proto *const *messages, size_t count) {
    size_t total = count;
    for (size_t i = 0; i < count; i++) {
        total += messages[i]->n_enum_type +
                 count_declarations(messages[i]->nested_type, messages[i]->n_nested_type);
    }
    return total;
}

static void list_enums(file_model *file, const char *scope, enum_proto *const *enums,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        file->enums[file->enum_count++] =
            (enum_model){enums[i], full_name_of(scope, enums[i]->name)};
    }
}

static void list_messages(file_model *file, const char *scope, message_proto *const *messages,
                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        const message_proto *proto = messages[i];
        const char *name = full_name_of(scope, proto->name);
        file->messages[file->message_count++] =
            (message_model){.proto = proto,
                            .name = name,
                            .is_map_entry = proto->options && proto->options->map_entry};
        list_enums(file, name, proto->enum_type, proto->n_enum_type);
        list_messages(file, name, proto->nested_type, proto->n_nested_type);
    }
}

static const file_proto *find_file(const plugin_request *request, const char *path) {
    for (size_t i = 0; i < request->n_proto_file; i++) {
        if (strcmp(request->proto_file[i]->name, path) == 0) {
            return request->proto_file[i];
        }
    }
    die(format("the request lacks %s", path));
}

static void list_visible(file_model *file, const plugin_request *request, const char *path) {
    for (size_t i = 0; i < file->visible_count; i++) {
        if (strcmp(file->visible[i], path) == 0) {
            return;
        }
    }
    const file_proto *proto = find_file(request, path);
    file->visible[file->visible_count++] = path;
    for (size_t i = 0; i < proto->n_dependency; i++) {
        if (has_code(proto->dependency[i])) {
            list_visible(file, request, proto->dependency[i]);
        }
    }
}

file_model model_file(const plugin_request *request, const char *path) {
    const file_proto *proto = find_file(request, path);
    const char *package = proto->package ? proto->package : "";
    size_t most =
        proto->n_enum_type + count_declarations(proto->message_type, proto->n_message_type);
    file_model file = {.proto = proto,
                       .package = package,
                       .messages = pool_array(most, sizeof(message_model)),
                       .enums = pool_array(most, sizeof(enum_model)),
                       .visible = pool_array(request->n_proto_file, sizeof(char *))};
    list_visible(&file, request, path);
    list_enums(&file, package, proto->enum_type, proto->n_enum_type);
    list_messages(&file, package, proto->message_type, proto->n_message_type);
    for (size_t i = 0; i < file.message_count; i++) {
        model_members(&file, &file.messages[i]);
    }
    return file;
}
